"""What immunity, reduction, resistance, wards and vulnerability make of a blow."""

from msgspec import Struct

from rules.abilities.kinds import is_supernatural
from rules.kept import kept
from rules.model.amounts import Reduction
from rules.model.base import SIZES
from rules.model.events import Adjustment
from rules.model.keywords import OUT_OF_THE_FIGHT, RANGED_ONLY, UNWARDED
from rules.stats import Stats

BASIC_ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
NOT_WEAPONS = (*BASIC_ENERGIES, "force", "positive", "negative", "divine", "falling", "spell")
_TINY = SIZES.index("tiny")


class Blow(Struct, frozen=True):
    """A part of one hit, with its dice rolled."""

    amount: int
    kinds: tuple[str, ...] = ()

    @property
    def from_weapon(self) -> bool:
        return set(self.kinds).isdisjoint(NOT_WEAPONS)


@kept
def _resistances(stats: Stats) -> dict[str, int]:
    found = dict(stats.sheet.resist)
    for effect in stats.sources:
        for kind, points in effect.resist.items():
            found[kind] = max(points, found.get(kind, 0))
    return found


@kept
def _has_any(stats: Stats) -> bool:
    """Tells whether anything but immunity or regeneration can change a blow."""
    sheet = stats.sheet
    return bool(
        sheet.dr or sheet.vulnerable or stats.nature.vulnerable or _resistances(stats)
        or "swarm" in sheet.subtypes or not stats.traits.isdisjoint(("blinking", "inanimate"))
        or any(x.dr or x.vulnerable or x.halved or x.absorbs for x in stats.sources)
    )  # fmt: skip


@kept
def _is_immune(stats: Stats, kinds: tuple[str, ...], area: bool) -> bool:
    if OUT_OF_THE_FIGHT in stats.traits:
        return True
    is_too_fine = "swarm" in stats.sheet.subtypes and stats.size < _TINY
    if is_too_fine and Blow(0, kinds).from_weapon and not (area or "loose-swarm" in stats.traits):
        return True
    # A bite is of three types, and hurts unless none of them does. Immunity to magic is to
    # spells, and not to enchanted weapons.
    types = set(kinds).intersection(WEAPON_TYPES)
    others = set(kinds).difference(types, ["magic"])
    return stats.immune_to(*others) or (bool(types) and types <= stats.immunities)


class Defences:
    """One creature's defences against one hit: reduction and each resistance count once."""

    def __init__(
        self, stats: Stats, *, touch: bool = False, area: bool = False, ranged: bool = False
    ) -> None:
        self.points_used: dict[int, int] = {}  # by the id of each ward that gets used up
        self._stats, self._touch, self._area, self._ranged = stats, touch, area, ranged
        self._reduced = 0
        self._resistance = dict(_resistances(stats))

    def is_lethal(self, blow: Blow) -> bool:
        if "nonlethal" in blow.kinds:
            return False
        regeneration = self._stats.sheet.regeneration
        if regeneration is None or self._stats.immune_to("nonlethal"):
            return True
        return any(set(blow.kinds).issuperset(each.split("+")) for each in regeneration.lethal)

    def filter(self, blow: Blow) -> tuple[int, list[Adjustment]]:
        """Returns what gets through, and the steps on the way."""
        if not blow.amount:
            return 0, []
        if _is_immune(self._stats, blow.kinds, self._area):
            return 0, [Adjustment("immune")]
        amount, steps = blow.amount, []
        defences = (
            self._swarm,
            self._halve,
            self._absorb,
            self._reduce,
            self._resist,
            self._vulnerable,
        )
        for defence in defences if _has_any(self._stats) else ():
            if amount and (step := defence(amount, blow)) and step.amount:
                amount += step.amount
                steps.append(step)
        if not self.is_lethal(blow) and "nonlethal" not in blow.kinds:
            steps.append(Adjustment("regeneration"))
        return amount, steps

    @property
    def _is_swarm(self) -> bool:
        return "swarm" in self._stats.sheet.subtypes

    def _swarm(self, amount: int, blow: Blow) -> Adjustment | None:
        if self._is_swarm and self._area:
            return Adjustment("area", amount // 2)
        edged = "slashing" in blow.kinds or "piercing" in blow.kinds
        if self._is_swarm and blow.from_weapon and edged and "bludgeoning" not in blow.kinds:
            return Adjustment("swarm", amount // 2 - amount)
        return None

    def _halve(self, amount: int, blow: Blow) -> Adjustment | None:
        if "inanimate" in self._stats.traits:
            if "cold" in blow.kinds:
                return Adjustment("resistance", amount // 4 - amount)
            if self._ranged and blow.from_weapon:
                return Adjustment("resistance", amount // 2 - amount)
        kinds = (kind for effect in self._stats.sources for kind in effect.halved)
        blinks = self._area and "blinking" in self._stats.traits and "force" not in blow.kinds
        if blinks or not set(kinds).isdisjoint(blow.kinds):
            return Adjustment("resistance", amount // 2 - amount)
        return None

    def _absorb(self, amount: int, blow: Blow) -> Adjustment:
        left = amount
        for ward in self._stats.sources:
            if not set(ward.absorbs).isdisjoint(blow.kinds):
                left -= self._draw_on_ward(ward.id, ward.points, left)
        return Adjustment("absorbed", left - amount)

    def _reduce(self, amount: int, blow: Blow) -> Adjustment | None:
        stats, stopped, is_a_blow = self._stats, 0, blow.from_weapon and not self._touch
        if not is_a_blow and "hardness" not in stats.traits:
            return None
        own = stats.sheet.dr if is_a_blow and UNWARDED not in stats.traits else ()
        if "antimagic" in stats.traits:
            own = tuple(each for each in own if not is_supernatural(each))
        layers: list[tuple[Reduction, int, int | None]] = [(each, 0, None) for each in own]
        # Wards come last, so that they pay only for what its own reduction wouldn't have stopped.
        for ward in stats.sources:
            meets = is_a_blow or "hardness" in ward.traits
            if ward.dr and meets and (self._ranged or RANGED_ONLY not in ward.traits):
                layers.append((ward.dr, ward.id, ward.points))
        for reduction, effect_id, points in layers:
            if not _bypasses(blow.kinds, reduction):
                more = max(0, min(amount - stopped, reduction.amount - self._reduced - stopped))
                stopped += self._draw_on_ward(effect_id, points, more)
        self._reduced += stopped
        return Adjustment("reduction", -stopped)

    def _draw_on_ward(self, effect_id: int, points: int | None, wanted: int) -> int:
        """Returns how many of the points wanted a ward can still stop, and counts them as used."""
        if points is None or not wanted:
            return wanted
        used = self.points_used.get(effect_id, 0)
        self.points_used[effect_id] = min(points, used + wanted)
        return self.points_used[effect_id] - used

    def _resist(self, amount: int, blow: Blow) -> Adjustment:
        kind = max(blow.kinds, key=lambda kind: self._resistance.get(kind, 0), default="")
        if stopped := min(amount, self._resistance.get(kind, 0)):
            self._resistance[kind] -= stopped
        return Adjustment("resistance", -stopped)

    def _vulnerable(self, amount: int, blow: Blow) -> Adjustment | None:
        stats = self._stats
        given = (kind for effect in stats.sources for kind in effect.vulnerable)
        if stats.nature.vulnerable.union(stats.sheet.vulnerable, given).isdisjoint(blow.kinds):
            return None
        return Adjustment("vulnerable", amount // 2)


def _bypasses(kinds: tuple[str, ...], reduction: Reduction) -> bool:
    held = {*kinds, "magic"} if "epic" in kinds else set(kinds)
    return any(held.issuperset(needed) for needed in reduction.bypass)
