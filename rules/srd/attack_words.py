"""Which of the GM's words suit an attack, and which need a feat."""

from msgspec.structs import replace

from rules.gear.wielding import needs_reloading
from rules.model.ability import Attack
from rules.model.circumstances import CIRCUMSTANCES, SAID, WORKED_OUT
from rules.model.predicates import ANY_TIME, IsOneOf, Situation
from rules.model.tactics import Tactics
from rules.srd.forms import reach_at
from rules.srd.weapons import situation_of
from rules.stats import Stats
from rules.table import Table

_IN_MELEE = {
    "flank": "Flanking",
    "charge": "A charge",
    "smite": "A smite",
    "above": "Higher ground",
    "two-handed": "Two hands",
    "opportunity": "An attack of opportunity",
    "whirlwind": "A whirlwind attack",
    "awesome": "An awesome blow",
    "spring": "Spring Attack",
    "limb": "A grab with one limb",
}
_AT_RANGE = {"engaged": "A shot into melee", "rapid": "A rapid shot", "manyshot": "Manyshot"}
_AT_RANGE |= dict.fromkeys(("hustling", "running"), "A penalty for the mount's pace")
_AT_RANGE |= {"on-the-run": "Shot on the Run"}
_MANYSHOT_RANGE = 30


def melee_reason(tactics: Tactics) -> str | None:
    """Returns what makes it a melee attack, if anything does."""
    if tactics.power_attack or tactics.expertise:
        return "Power Attack" if tactics.power_attack else "Combat Expertise"
    return next((_IN_MELEE[word] for word in tactics.words if word in _IN_MELEE), None)


def ranged_reason(tactics: Tactics) -> str | None:
    reasons = (_AT_RANGE[word] for word in tactics.words if word in _AT_RANGE)
    return next(reasons, None if tactics.feet is None else "A range")


def suits_a_dive(weapon: Attack, tactics: Tactics) -> bool:
    return "dive" not in tactics or "diving" in situation_of(weapon).using


def require_fitting_words(
    table: Table, attacker: Stats, weapon: Attack, tactics: Tactics, *, full: bool = False
) -> None:
    name = attacker.creature.name
    if not (full or suits_a_dive(weapon, tactics)):  # A pounce bites too.
        table.object_to(f"A dive needs claws or talons, and not {name}'s {weapon.name}.")
    blow = "A nonlethal blow" if tactics.nonlethal else None
    if weapon.ranged and (what := melee_reason(tactics) or blow):
        table.object_to(f"{what} needs a melee attack, and {name}'s {weapon.name} is ranged.")
    # A blow from 10 ft. off matters in a fog. A long weapon doubles a reach.
    in_reach = tactics.feet and tactics.feet <= 2 * (reach_at(attacker.sheet, attacker.size) or 5)
    said = replace(tactics, feet=None) if in_reach else tactics
    if not weapon.ranged and (what := ranged_reason(said)):
        table.object_to(f"{what} needs a ranged attack, and {name}'s {weapon.name} is not.")
    words = (*tactics.words, "full") if full else tactics.words
    for word in tactics.words:
        if word not in SAID and word not in WORKED_OUT:
            require_allowed(table, attacker, word, situation_of(weapon).plus(*words))
    if "two-handed" in tactics and weapon.grip in ("light", "natural", "unarmed"):
        table.object_to(f"A second hand adds nothing to a {weapon.grip} weapon.")
    if "rapid" in tactics and needs_reloading(attacker.sheet, weapon):
        table.object_to(f"{name}'s {weapon.name} is too slow to load for a rapid shot.")
    if tactics.arrows > 1:
        most = 1 + attacker.total("arrows", situation_of(weapon))
        if weapon.grip != "bow" or (tactics.feet or 0) > _MANYSHOT_RANGE:
            table.object_to(f"Manyshot needs a bow, and a target within {_MANYSHOT_RANGE} ft.")
        if tactics.arrows > most:
            table.object_to(f"{name}'s base attack allows only {most} arrows at once.")


def feat_words(stats: Stats) -> list[str]:
    """Returns every word that its feats allow, in any situation."""
    return [each.modifier.type for each in stats.all_modifiers("allows")]


def require_allowed(
    table: Table, stats: Stats, word: str, situation: Situation = ANY_TIME, trusting: bool = False
) -> None:
    """Objects to a word that no feat allows now. When `trusting`, a sheet with none may use it."""
    if word in stats.words_of("allows", situation) or (trusting and not stats.sheet.feats):
        return
    name, true_now = stats.creature.name, situation.words | stats.own_words
    feats = (each for each in stats.all_modifiers("allows") if each.modifier.type == word)
    if (feat := next(feats, None)) is None:
        table.object_to(f"{name} has no feat that allows {word}.")
        return
    tests = feat.modifier.when.tests if feat.modifier.when else ()
    ruled_out = (t.words for t in tests if isinstance(t, IsOneOf) and t.negated)
    bar = next((each for words in ruled_out for each in words if each in true_now), None)
    when = f"when {CIRCUMSTANCES.get(bar, f'it is {bar}')}" if bar else "here"
    table.object_to(f"{name}'s {feat.label} doesn't work {when}.")
