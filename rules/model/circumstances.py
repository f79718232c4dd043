"""The words that can be true of a roll, which a predicate tests after `if`."""

from rules.model.metamagic import EXTRA_LEVELS
from rules.model.scene import SCENE_WORDS

# The GM says these of an attack.
SAID = {
    "flank": "an ally is on the far side",
    "charge": "the attack ends a charge",
    "dive": "the charge is a flier's dive",
    "cover": "the target has cover",
    "engaged": "a shot goes into a melee",
    "above": "the attacker has the higher ground",
    "two-handed": "a one-handed weapon is held in both hands",
    "limb": "a grab holds with one part of the body, at -20 and without grappling",
    "smite": "the attack is a smite",
    "coup": "the attack is a coup de grace",
    "defensive": "the creature fights or casts defensively",
    "touch": "it is a touch attack",
    "ranged": "it is a ranged attack",
    "moving": "the target of an attack of opportunity is leaving a square",
    "hustling": "the attacker's mount makes a double move",
    "running": "the attacker's mount runs",
}
# The GM says these too, and each is refused unless a feat `allows` it.
NEED_A_FEAT = {
    "rapid": "one more shot in a full attack",
    "manyshot": "several arrows go with one roll",
    "whirlwind": "a full attack strikes each target once",
    "awesome": "a blow is meant to knock the target flying",
    "spring": "the attacker moves before and after a blow",
    "on-the-run": "the attacker moves before and after a shot",
    "flyby": "the attack comes in the middle of a flight",
}
# The GM says these of a check.
OF_A_CHECK = {
    "overheard": "the creature reads the mind of the one that it deals with",
    "stone": "it concerns stonework, or a thing of stone",
    "metal": "it concerns a thing of metal",
    "hardship": "it is to run, march, swim or hold the breath for longer",
    "terrain": "it is in the terrain that hides it best, such as rocks or tall grass",
    "run-up": "a jump has a running start",
}
# A feat `allows` these too: two keys of an attack, a verb, and the words of `meta=`.
NOT_ATTACK_WORDS = ("pa", "expertise", "dodge", *EXTRA_LEVELS)
# The rules work these out.
WORKED_OUT: dict[str, str] = {
    "melee": "it is a melee attack",
    "full": "it is part of a full attack",
    "opportunity": "it is an attack of opportunity",
    "spell": "a spell or another ability makes the attack",
    "massive": "the missile is a rock or the like",
    "thrown": "the weapon is thrown, and not shot",
    "main-hand": "it is the first of two weapons",
    "off-hand": "it is the second of two weapons",
    "light-off-hand": "the second of two weapons is light",
    "cramped": "the attack is made within a grapple",
    "perceived": "being invisible is no help against this target",
    "chosen-foe": "the attacker is the one named with `dodge`",
    "off-guard": "the target has lost its Dex bonus to AC",
    "sneak": "the hit was a sneak attack",
    "critical": "the hit was critical",
    "wounded": "the hit's damage got through",
    "enlarge": "the spell is enlarged",
    "widen": "the spell is widened",
    "part-neutral": "the creature's alignment is neutral in either respect",
    "first-turn": "it is the creature's first turn of the fight",
    "won": "the manoeuvre has been won",
    "grapple": "the roll is to grapple",
    "trip": "the roll is to trip",
    "disarm": "the roll is to disarm",
    "bullrush": "the roll is to bull rush",
    "feint": "the roll is to feint",
    "sunder": "the roll is to sunder",
    "overrun": "the roll is to overrun",
    "mounted": "the creature is in the saddle",
    **{word: f"the scene is {word}" for word in SCENE_WORDS},
    "unarmored": "the creature has no armor and no shield",
    **{
        f"{each}-armor": f"the creature wears {each} armor" for each in ("light", "medium", "heavy")
    },
    "metal-armor": "the creature's armor or shield is of metal",
    "two-weapons": "the creature has fought with two weapons in this fight",
}
CIRCUMSTANCES = SAID | NEED_A_FEAT | OF_A_CHECK | WORKED_OUT
