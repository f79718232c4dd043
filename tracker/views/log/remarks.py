"""The words of each remark, with the command that the GM may want next."""

from rules.model.creature import Creature
from rules.model.events import Remarked, Topic
from rules.model.state import State
from rules.srd.actions import hindrance
from rules.stats import Stats
from tracker.views.lines import name_of, sentence

# {name} is the first creature that it is about, {typed} that name in a command, and {0} a figure.
_WORDS: dict[Topic, str] = {
    "text": "{text}",
    # Attacks and manoeuvres
    "attacks-left": "{name} has {0} of {1} attacks left. "
    "For another target, use full with skip={2}.",
    "beheads": "A confirmed natural 20 beheads. If that kills {name}: cond {typed} dead",
    "check-word": "{name} has {0:+} on this if you add the word {text}.",
    "has-struck": "The {text} has already struck, and waits for its caster's next turn.",
    "misses-gap": "The {text} bursts at the gap. Apply it to those on the near side.",
    "wades": "{name} makes {0} ft. of way.",
    "carried-by-wind": "The wind carries {name} {0} ft. at the end of its turn.",
    "plummets": "{name} can't fly on, and drops. For the damage, type fall {typed} FEET",
    "sinks": "{name} can't swim, and goes under. If it needs air, type hazard {typed} drowning",
    "runs": "{name} runs up to {0} ft.",
    "runs-aloft": "{name} flies straight on, at up to {0} times its flying speed.",
    "moves-around": "{name} moves before and after the attack: one move in all, at its speed.",
    "draws": "That takes {name} no action, or a move action if the weapon was hidden.",
    "casting-time": "Casting it takes {text}, and this is the moment when that ends.",
    "holds-charge": "{name} holds the charge. To try again, type use {typed} {text} on=NAME",
    "slow-casting": "Unprepared metamagic takes a full-round action, or adds one to a long spell.",
    "misread": "{name} fails to cast from the {text}, and may try again.",
    "mishap": "The {text} is spent in a mishap of your choice, such as 1d6 damage a spell level.",
    "countersung": "The countersong's {0} stands for {name}'s save, and passes.",
    "countered": "{name} counters {text}. To spend its caster's slot, cast it with no target.",
    "undismissable": "By the book {name} can't dismiss {text}, as its duration has no (D).",
    "into-a-grapple": "{name} is grappling, so pick at random which grappler the shot is at.",
    "dodges": "{name} guards against {text}, with Dodge.",
    "drops-all": "{name} drops what it holds.",
    "new-orders": "Giving {name} a new order is a move action.",
    "picks-up": "{name} first picks up the {text}: a move action, which provokes.",
    "drop-weapon": "To drop the {text} instead: uncond {typed} prone",
    "fortified": "{name}'s fortification turns the {text} into a plain hit.",
    "holds-with-a-limb": "{name} now holds with one limb, and takes -20 on its grapple checks.",
    "in-the-saddle": "{name} slumps, and stays in the saddle.",
    "cursed-healing": "A spell needs a DC {0} caster level check to heal it. If that fails, undo.",
    "hive-watch": "{name} isn't flanked unless all of its hive are. Mark those with cond flanked.",
    "item-damaged": "{name}'s {text} takes {0} past hardness {1}, and has {2} hp left.",
    "item-destroyed": "{name}'s {text} takes {0} past hardness {1}, and is destroyed.",
    "item-unknown": "{name}'s {text} takes {0}, less a hardness that is yours to say.",
    "item-unharmed": "{name}'s {text} has hardness {1}, and takes no harm.",
    "scatters": "It splashes {0} ft off, in direction {1} of 8, where 1 is back at {name}.",
    "unhorsed": "{name} falls from the saddle.",
    "no-answer": "{name}'s {text} doesn't answer a blow that it provoked.",
    "no-increment": "The {text}'s range increment isn't on the sheet, so no penalty is counted.",
    "no-sneak-attack": "There is no sneak attack through concealment.",
    "out-of-the-fight": "{name} is out of the fight, and takes no harm.",
    "provokes": "{name} may first make an attack of opportunity.",
    "provokes-anyone": "If {name} is in a foe's reach, that allows an attack of opportunity.",
    "provokes-to-foil": "{name} may first make an attack of opportunity, whose damage foils this.",
    "unable": "{hindrance}",
    "unknown-damage": "The weapon's damage isn't on the sheet: use dmg.",
    "yet-to-attack": "Yet to attack: {names}.",
    # Abilities and spells
    "ward-absorbs": "{name}'s {text} absorbs it.",
    "ward-soaks": "{name}'s {text} absorbs {0} damage.",
    "ward-stops-drain": "{name}'s {text} absorbs the drain.",
    "also-brings": "It also brings {text}.",
    "always-on": "{Text} is counted already, and needs no command.",
    "averting": (
        "One who averts its eyes, as its allies do, is exposed half the time and has conceal=20"
        " against it. One who shuts them is safe, with conceal=50. It may also gaze as an attack."
    ),
    "beam": "The {text} beam strikes {name}.",
    "by-hand": "This is yours to run. {text}",
    "cannot-command": "Commanding {name} too would pass {0} Hit Dice. "
    "To give one up: uncond NAME commanded.",
    "enchanted": "It is on the {text}.",
    "exposure": "For those exposed to its {text}, type use {typed} {text} on=NAMES",
    "free-rounds": "{name} acts for {0} rounds before the turn passes.",
    "hit-brings": "The hit also brings {text}.",
    "left-to-gm": "{name}'s {text}",
    "effect-reminds": "{name}'s {text}",
    "name-the-skill": "It counts for one skill only. Name it with as=climb.",
    "level-too-low": "By the book, {text} needs level {0}. It stands as you typed it.",
    "lost-too-long-ago": "{name}'s level was lost too long ago for this caster.",
    "new-body": "The new body: {text}. In place of the old race's adjustments, "
    "set Str {0:+}, Dex {1:+} and Con {2:+}.",
    "no-dc": "No DC is known for {name}'s {text}. The save is at {0:+}.",
    "no-form": "With creature=wolf or the like, the form's figures count too.",
    "no-save": "{name} has no {text} save, and fails.",
    "no-target": "No target is named, so nothing more is resolved.",
    "off-list": "By the book, {text} isn't on {name}'s list. It stands as you typed it.",
    "spell-gone": "{name} reaches for {text}, and it is gone.",
    "seared-stump": "For each stump that this reached, type use {typed} seared stump.",
    "yours-to-run": "Yours to run for {name}: {text}. To read one, type use {typed} and its name.",
    "to-complete": 'To have it run by itself, type set {typed} ability="{text}: WHAT IT DOES"',
    "throes": "For those caught in its {text}, type use {typed} {text} on=NAMES",
    "throes-to-come": "{name} stays until you use its {text}, or remove it.",
    "unseen-target": "{text} can't see {name}, so this works only if it can touch {name}.",
    "command-word": "If the {text} needs a command word, {name} can't use it in a rage.",
    "unknown-spell": "No spell called {text} is known, so it is yours to run.",
    # Traps and hazards
    "doused": "{Text} comes to nothing under water.",
    "soft-landing": "{name} takes no harm from it.",
    "trap-acts": "{name} strikes now. For those in its way, type trap NAMES",
    "trap-disabled": "{name} is disabled, and counts for award.",
    "trapfinding": "A trap above DC 20 takes a rogue, so these find none: {names}.",
    "trap-holds": "{name} is still set.",
    # Harm and help
    "already-nursed": "{name} is already in long-term care.",
    "drain-off": "Energy drain is off in this campaign: {name} takes no negative levels.",
    "exerts": "{name} makes a strenuous effort.",
    "feels-no-drain": "{name} feels no drain.",
    "had-care": "{name} has had the one care check for this fall.",
    "higher-pool": "{name} keeps the higher {0} temporary hp. "
    "Only different sources add up: source=NAME.",
    "is-not": "{name} isn't {text}.",
    "needs-no-aid": "{name} needs no first aid.",
    "needs-no-healing": "{name} needs no healing, so nothing is spent.",
    "no-power-named": "{name} should lose a power, but none is named. Use powers.",
    "no-temp-hp": "{name} gains no temporary hp.",
    "only-a-label": "That is only a label. For its dice and saves, type hazard {name} {text}.",
    "not-below-0": "{name} isn't below 0 hp.",
    "sleeps-in-armor": "Sleeping in their armor would leave these fatigued for a day: {names}.",
    "past-help": "{name} is dead, and past help.",
    # Turns and levels
    "aware": "For the surprise round: start surprise={targets}",
    "no-surprise": "Nobody is surprised. Begin with: start",
    "no-xp": "No XP is due. Name foes who count all the same, or give a CR: award cr 3.",
    "plan": "The plan: {text}",
    "familiar-gift": "What {name} gives {text}, such as a toad's 3 hp, isn't added. Use set.",
    "raises-a-score": "Level {0} also raises one score. Undo, and add ability=str or another.",
}
_GROUPS = {"party": "party", "foe": "foes"}


def remark_text(remark: Remarked, state: State) -> str:
    names = [name_of(state, who) for who in remark.about]
    present = [state.creatures[who] for who in remark.about if who in state.creatures]
    name = names[0] if names else ""
    is_unable = remark.topic == "unable" and present
    return (
        _WORDS[remark.topic]
        .format(
            *(*remark.figures, 0, 0, 0),  # A log that was edited by hand may lack some.
            text=remark.text,
            Text=sentence(remark.text),
            name=name,
            names=", ".join(names),
            typed=f'"{name}"' if " " in name else name,
            targets=_as_targets(present, state),
            hindrance=(is_unable and hindrance(Stats(present[0]), "attack"))
            or f"{name} can't attack.",
        )
        .rstrip()
    )


def _as_targets(group: list[Creature], state: State) -> str:
    """Returns the creatures as a command takes them, with one word for a whole side."""
    ids = {each.id for each in group}
    living = (each for each in state.creatures.values() if not each.death)
    whole = _GROUPS.keys() - {each.side for each in living if each.id not in ids}
    words = (_GROUPS[x.side] if x.side in whole else x.name.replace(" ", "") for x in group)
    return ",".join(dict.fromkeys(words))
