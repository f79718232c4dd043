"""The number to beat, where it depends on the attack."""

from collections.abc import Iterator

from rules.model.state import State
from rules.srd.links import facing
from rules.stats import Stats
from tracker.views.lines import name_of

_MELEE = ("melee",)


def melee_ac(stats: Stats, *, touch: bool = False, unready: bool = False) -> int:
    return stats.armor_class(touch=touch, unready=unready, against=_MELEE).value


def other_acs(state: State, stats: Stats) -> list[str]:
    """Lists each AC that differs from the one against melee: `19 ranged`, `17 vs evil`."""
    if not (stats.creature.effects or stats.conditions):
        return []
    usual = melee_ac(stats)
    return list(dict.fromkeys(f"{ac} {case}" for case, ac in _cases(state, stats) if ac != usual))


def _cases(state: State, stats: Stats) -> Iterator[tuple[str, int]]:
    yield "ranged", stats.armor_class(against=("ranged",)).value
    for effect in stats.creature.effects:
        for modifier in effect.modifiers:
            if modifier.stat == "ac" and modifier.against and modifier.against != "ranged":
                against = (*_MELEE, modifier.against)
                yield f"vs {modifier.against}", stats.armor_class(against=against).value
        if effect.link and (other := effect.link.other) is not None:
            yield f"vs {name_of(state, other)}", melee_ac(facing(stats, other, ranged=False))
