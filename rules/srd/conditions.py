"""The conditions, one entry each, and which of them a creature is in."""

from msgspec import Struct

from rules.model.ability import Action
from rules.model.amounts import Modifier
from rules.model.creature import Creature
from rules.model.predicates import IsOneOf, Predicate, versus


class Condition(Struct, frozen=True):
    summary: str
    modifiers: tuple[Modifier, ...] = ()
    implies: str | None = None
    denies_dex: bool = False
    no_actions: bool = False
    forbids: tuple[Action, ...] = ()
    ends_on_wound: bool = False
    resisted_by: tuple[str, ...] = ()  # the immunities that keep it off


def _all_rolls(amount: int) -> tuple[Modifier, ...]:
    return Modifier("attack", amount), Modifier("saves", amount), Modifier("checks", amount)


def _str_and_dex(amount: int) -> tuple[Modifier, ...]:
    return Modifier("str", amount), Modifier("dex", amount)


_HALF_SPEED = Modifier("speed", operation="halve")
_EXPOSED = Modifier("ac", -2)
_ALL_BUT_MOVING: tuple[Action, ...] = ("attack", "cast", "use")
_FEAR = ("fear", "mind-affecting")

SRD_CONDITIONS = {
    "ability damaged": Condition("Points are off a score until rest or magic heals them."),
    "ability drained": Condition("Points are off a score until magic restores them."),
    "blinded": Condition(
        "-2 AC, no Dex bonus to AC, half speed; its attacks miss half the time.",
        (_EXPOSED, _HALF_SPEED),
        denies_dex=True,
        resisted_by=("blindness",),
    ),
    "blown away": Condition("Rolled 1d4 x 10 ft. by wind, for 1d4 nonlethal each 10 ft."),
    "checked": Condition("Can't move forward against a force such as wind."),
    "confused": Condition(
        "Each turn d%: 1-10 attacks the caster, 11-20 is normal, 21-50 babbles, "
        "51-70 flees, 71-100 attacks the nearest.",
        resisted_by=("mind-affecting",),
    ),
    "cowering": Condition(
        "-2 AC, no Dex bonus to AC, no actions.", (_EXPOSED,), denies_dex=True, no_actions=True
    ),
    "dazed": Condition("No actions; AC as usual.", no_actions=True),
    "dazzled": Condition("-1 on attacks, Search and Spot.", (Modifier("attack", -1),)),
    "dead": Condition("Only raising brings it back.", no_actions=True),
    "deafened": Condition(
        "-4 initiative; a spell with spoken words fails 20% of the time.",
        (Modifier("init", -4),),
        resisted_by=("deafness",),
    ),
    "disabled": Condition(
        "One action a turn, half speed; a strenuous act costs 1 hp.",
        (_HALF_SPEED,),
        forbids=("full-attack",),
    ),
    "dying": Condition("Each turn it stabilises on d% or loses 1 hp."),
    "energy drained": Condition("Each negative level: -1 on all rolls, -1 level, -5 hp."),
    "entangled": Condition(
        "-2 attack, -4 Dex, half speed; casting needs Concentration.",
        (Modifier("attack", -2), Modifier("dex", -4), _HALF_SPEED),
    ),
    "exhausted": Condition(
        "-6 Str and Dex, half speed.", (*_str_and_dex(-6), _HALF_SPEED), resisted_by=("fatigue",)
    ),
    "fascinated": Condition(
        "Only watches; an obvious threat ends it.",
        forbids=_ALL_BUT_MOVING,
        ends_on_wound=True,
        resisted_by=("mind-affecting",),
    ),
    "fatigued": Condition(
        "-2 Str and Dex; can't run or charge.", _str_and_dex(-2), resisted_by=("fatigue",)
    ),
    "flat-footed": Condition("No Dex or dodge bonus to AC, no attacks of opportunity."),
    "frightened": Condition("-2 on all rolls; flees if it can.", _all_rolls(-2), resisted_by=_FEAR),
    "grappling": Condition(
        "No Dex bonus to AC against others; threatens nothing.", denies_dex=True
    ),
    "helpless": Condition(
        "AC as with Dex 0; melee attackers get +4.",
        (Modifier("ac", -4, when=versus("melee")),),
        forbids=("attack",),
    ),
    "incorporeal": Condition("Only magic touches it, and bodily attacks miss half the time."),
    "invisible": Condition(
        "+2 attack, and targets lose their Dex bonus; attacks on it miss half the time.",
        (Modifier("attack", 2, when=Predicate(tests=(IsOneOf(("perceived",), negated=True),))),),
    ),
    "knocked down": Condition("Thrown prone by wind.", implies="prone"),
    "nauseated": Condition("One move action a turn, and nothing else.", forbids=_ALL_BUT_MOVING),
    "panicked": Condition(
        "-2 on all rolls; drops what it holds and flees.",
        _all_rolls(-2),
        forbids=("attack",),
        resisted_by=_FEAR,
    ),
    "paralyzed": Condition(
        "Str and Dex 0 and helpless; purely mental actions only.",
        (Modifier("str", operation="zero"), Modifier("dex", operation="zero")),
        implies="helpless",
        resisted_by=("paralysis",),
    ),
    "petrified": Condition(
        "Stone, and helpless.", implies="helpless", no_actions=True, resisted_by=("petrification",)
    ),
    "pinned": Condition(
        "Held fast: against others, AC as with Dex 0, and -4.",
        (Modifier("ac", -4),),
        forbids=("attack",),
    ),
    "prone": Condition(
        "-4 melee attack; AC -4 against melee, +4 against ranged.",
        (
            Modifier("melee", -4),
            Modifier("ac", -4, when=versus("melee")),
            Modifier("ac", 4, when=versus("ranged")),
        ),
    ),
    "shaken": Condition("-2 on all rolls.", _all_rolls(-2), resisted_by=_FEAR),
    "sickened": Condition(
        "-2 on all rolls and weapon damage.", (*_all_rolls(-2), Modifier("damage", -2))
    ),
    "stable": Condition("Below 0 hp but not bleeding; new damage makes it dying again."),
    "staggered": Condition("One action a turn.", forbids=("full-attack",)),
    "stunned": Condition(
        "-2 AC, no Dex bonus to AC, no actions; drops what it holds.",
        (_EXPOSED,),
        denies_dex=True,
        no_actions=True,
        resisted_by=("stunning",),
    ),
    "turned": Condition("Flees for 10 rounds, or cowers if it can't.", forbids=_ALL_BUT_MOVING),
    "unconscious": Condition("Helpless, and no actions.", implies="helpless", no_actions=True),
}

# Not in the SRD's list, but its immunities and the heal spell name them.
CONDITIONS = SRD_CONDITIONS | {
    "hampered": Condition("Can't run, charge or take a 5-ft. step."),
    "asleep": Condition(
        "Helpless until woken.",
        implies="helpless",
        no_actions=True,
        ends_on_wound=True,
        resisted_by=("sleep", "magic-sleep"),
    ),
    "diseased": Condition("Carries a disease.", resisted_by=("disease",)),
    "swimming": Condition("In water, and off the bottom.", resisted_by=("immersion",)),
    "wading": Condition("In water, and on the bottom.", resisted_by=("immersion",)),
    "flying": Condition("On the wing. It falls if it becomes helpless."),
    "gaseous": Condition("A cloud, with no voice or hands. It can't attack.", forbids=("attack",)),
    "off guard": Condition("No Dex bonus to AC, as after a feint.", denies_dex=True),
    "rebuked": Condition("Cowers before a cleric for 10 rounds.", implies="cowering"),
    "poisoned": Condition("Carries a poison.", resisted_by=("poison",)),
}

MARKS = frozenset(
    {"energy drained", "diseased", "poisoned"}
)  # Their effects hold all that they do.
FATIGUE = ("fatigued", "exhausted")
FEAR = ("shaken", "frightened", "panicked")
LADDERS = (FATIGUE, FEAR)


def step_on(ladder: tuple[str, ...], causes: list[str]) -> str | None:
    """Causes add up: shaken counts one step and frightened two, so together they panic."""
    height = sum(ladder.index(cause) + 1 for cause in causes if cause in ladder)
    return ladder[min(height, len(ladder)) - 1] if height else None


def conditions_of(creature: Creature, zeroed_scores: list[str]) -> list[str]:
    """Lists the conditions, the gravest first. Only the highest step of a ladder shows."""
    if creature.death:
        return ["dead"]
    causes = [name for effect in creature.effects for name in effect.conditions]
    found = _from_wounds(creature)
    if {"int", "wis", "cha"}.intersection(zeroed_scores):
        found.append("unconscious")
    if causes:
        found += [name for name in causes if not any(name in ladder for ladder in LADDERS)]
        found += [step for ladder in LADDERS if (step := step_on(ladder, causes))]
    if creature.ability_damage:
        found.append("ability damaged")
    if creature.ability_drain:
        found.append("ability drained")
    if creature.awaits_first_turn and not (
        is_forewarned(creature) or creature.sheet.has_trait("never-flat-footed")
    ):
        found.append("flat-footed")
    if {"str", "dex"}.intersection(zeroed_scores):
        found.append("helpless")
    found += [then for name in found if name in CONDITIONS and (then := CONDITIONS[name].implies)]
    return list(dict.fromkeys(found))


def is_forewarned(creature: Creature) -> bool:
    return any("forewarned" in effect.traits for effect in creature.effects)


def plight_of(creature: Creature) -> object:
    """Returns all that its conditions take from its wounds and its place in the fight."""
    if creature.hp > 0 and not (creature.nonlethal or creature.stability or creature.death):
        return creature.awaits_first_turn
    return bool(creature.death), creature.awaits_first_turn, *_from_wounds(creature)


def _from_wounds(creature: Creature) -> list[str]:
    found: list[str] = []
    if creature.hp > 0 and not (creature.nonlethal or creature.stability):
        return found
    if creature.dying:
        found.append("dying")
    elif creature.stability and (not creature.stability.awake or creature.fights_on):
        found.append("stable")
    if creature.out_cold:
        found.append("unconscious")
    elif creature.hp <= 0 and not (creature.sheet.has_trait("ferocity") or creature.sheet.lifeless):
        found.append("disabled")
    if creature.nonlethal:
        if creature.nonlethal_to_spare < 0:
            found.append("unconscious")
        elif creature.nonlethal_to_spare == 0 and "swarm" not in creature.sheet.subtypes:
            found.append("staggered")
    return found
