"""The number to beat, where it depends on the attack."""

from collections.abc import Iterator

from rules.model.circumstances import SAID
from rules.model.predicates import IsOneOf, Predicate, Situation
from rules.model.state import State
from rules.srd.links import facing
from rules.stats import Stats
from tracker.sheets.filters import describe_predicate
from tracker.views.lines import name_of

_MELEE, _RANGED = (Situation.of(mode, against=(mode,)) for mode in ("melee", "ranged"))


def melee_ac(stats: Stats, *, touch: bool = False, unready: bool = False) -> int:
    return stats.armor_class(touch=touch, unready=unready, situation=_MELEE).value


def other_acs(state: State, stats: Stats) -> list[str]:
    """Lists each AC that differs from the one against melee: `19 ranged`, `17 vs evil`."""
    if not (stats.creature.effects or stats.all_modifiers("ac")):
        return []
    usual = melee_ac(stats)
    return list(dict.fromkeys(f"{ac} {case}" for case, ac in _cases(state, stats) if ac != usual))


def _cases(state: State, stats: Stats) -> Iterator[tuple[str, int]]:
    yield "ranged", stats.armor_class(situation=_RANGED).value
    for when in (each.modifier.when for each in stats.all_modifiers("ac")):
        if when and "ranged" not in when.against and (case := _case_of(when)):
            yield describe_predicate(when).strip(), stats.armor_class(situation=case).value
    for link in (effect.link for effect in stats.creature.effects):
        if link and link.other is not None:
            case = _MELEE.plus("chosen-foe") if link.role == "watching" else _MELEE
            found = facing(stats, link.other, ranged=False).armor_class(situation=case)
            yield f"vs {name_of(state, link.other)}", found.value


def _case_of(when: Predicate) -> Situation | None:
    """Returns a melee attack that the predicate holds for, if the attacker alone decides that."""
    words = [test.words[0] for test in when.tests if isinstance(test, IsOneOf) and not test.negated]
    if not set(words) <= {*SAID, "opportunity"} or "trap" in when.against:
        return None
    return Situation.of("melee", *words, against=("melee", *when.against))
