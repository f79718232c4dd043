"""From a blow to lost hit points: saves, defences, temporary hit points and massive damage."""

from collections.abc import Sequence

from msgspec import Struct

from rules.dice import parse_dice
from rules.model.commands import Hurt, SaveForHalf
from rules.model.creature import Creature, CreatureId
from rules.model.sheet import Damage, Reduction
from rules.srd.checks import save_with, saving_throw
from rules.srd.effects import spend_temp_hp, unaffected
from rules.srd.hit_points import break_rest, change_nonlethal, kill, lose_hp
from rules.stats import Stats
from rules.table import Table

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
WEAPON_TYPES = ("bludgeoning", "piercing", "slashing")
NOT_WEAPONS = (*ENERGIES, "force", "positive", "negative", "spell")
MASSIVE_DAMAGE, MASSIVE_DAMAGE_DC = 50, 15


class Blow(Struct, frozen=True):
    """A part of one hit, with its dice rolled."""

    amount: int
    kinds: tuple[str, ...] = ()

    @property
    def from_weapon(self) -> bool:
        return set(self.kinds).isdisjoint(NOT_WEAPONS)


def roll_blows(table: Table, who: CreatureId | None, parts: Sequence[Damage]) -> list[Blow]:
    def rolled(part: Damage) -> int:
        return table.roll(
            who, "damage", parse_dice(part.amount), " ".join((*_telling(part.kinds), "damage"))
        )

    return [Blow(max(0, rolled(part)), part.kinds) for part in parts]


def shrugs_off(creature: Creature, damage: Damage) -> bool:
    """Whether not even the highest roll would get through."""
    dice = parse_dice(damage.amount)
    worst = Blow(max(0, dice.highest + dice.bonus), damage.kinds)
    return not _Defences(Stats(creature)).filter(worst)[0]


def hurt(table: Table, command: Hurt) -> None:
    blows = roll_blows(table, None, command.parts)
    living = [who for who in command.targets if not unaffected(table, who, "damage")]
    # The table rolls all the saves at once, so they come before anyone's massive-damage save.
    shares = [_share(table, who, command.half, blows) for who in living]
    for who, (halves, reason) in zip(living, shares, strict=True):
        deal(table, who, blows, halves=halves, reason=reason, by=command.by)


def _share(
    table: Table, who: CreatureId, half: SaveForHalf | None, blows: list[Blow]
) -> tuple[int, str]:
    """How many halves of the damage get through, and why."""
    if half is None:
        return 2, ""
    stats = table.stats(who)
    kinds = list(dict.fromkeys(kind for blow in blows for kind in blow.kinds))
    saved = saving_throw(table, who, half.save, half.dc, kinds)
    traits = stats.sheet.traits if half.save == "ref" and "helpless" not in stats.conditions else ()
    if saved and ("evasion" in traits or "improved-evasion" in traits):
        return 0, "evaded"
    if saved:
        return 1, "halved by the save"
    return (1, "halved by improved evasion") if "improved-evasion" in traits else (2, "")


def deal(
    table: Table,
    who: CreatureId,
    blows: Sequence[Blow],
    *,
    halves: int = 2,
    reason: str = "",
    by: CreatureId | None = None,
    cause: str = "damage",
) -> int:
    """One hit. Returns the damage that got through the creature's defences."""
    stats = table.stats(who)
    defences = _Defences(stats)
    lethal = nonlethal = 0
    sums = []
    for blow in _merged(blows):
        amount, steps = defences.filter(Blow(blow.amount * halves // 2, blow.kinds))
        steps = [reason, *steps] if reason else steps
        if steps or len(blows) > 1 or _telling(blow.kinds):
            sums.append(", ".join([" ".join((str(blow.amount), *_telling(blow.kinds))), *steps]))
        if defences.is_lethal(blow):
            lethal += amount
        else:
            nonlethal += amount
    working = "; ".join(sums)
    if lethal or nonlethal:
        break_rest(table, who)
    change_nonlethal(table, who, nonlethal, cause, working, by)
    if lethal or not nonlethal:
        _wound(table, stats, lethal, cause, "" if nonlethal else working, by)
    return lethal + nonlethal


def _telling(kinds: tuple[str, ...]) -> list[str]:
    """The kinds worth a word in the log. A bite alone is all three weapon types."""
    return [kind for kind in kinds if kind not in (*WEAPON_TYPES, "nonlethal")]


def _merged(blows: Sequence[Blow]) -> list[Blow]:
    totals: dict[tuple[str, ...], int] = {}
    for blow in blows:
        totals[blow.kinds] = totals.get(blow.kinds, 0) + blow.amount
    return [Blow(amount, kinds) for kinds, amount in totals.items()]


def _wound(
    table: Table, before: Stats, amount: int, cause: str, working: str, by: CreatureId | None
) -> None:
    who = before.creature.id
    if absorbed := spend_temp_hp(table, who, amount):
        working = "; ".join(filter(None, (working, f"{absorbed} from temporary hp")))
    lose_hp(table, who, amount - absorbed, cause, dealt=amount, working=working, by=by)
    massive = amount >= MASSIVE_DAMAGE and table.settings.massive_damage
    if massive and not before.immune_to("massive-damage") and not table[who].death:
        fortitude = before.save("fort")
        if not save_with(table, who, "fort", fortitude, MASSIVE_DAMAGE_DC, "massive damage"):
            kill(table, who, "massive damage")


class _Defences:
    """One creature's defences against one hit: reduction and each resistance count once."""

    def __init__(self, stats: Stats) -> None:
        self._stats = stats
        sheet, effects = stats.sheet, stats.creature.effects
        self._reductions = [*sheet.dr, *(effect.dr for effect in effects if effect.dr)]
        self._reduced = 0
        self._resistance = dict(sheet.resist)
        for effect in effects:
            for kind, points in effect.resist.items():
                self._resistance[kind] = max(points, self._resistance.get(kind, 0))

    def is_lethal(self, blow: Blow) -> bool:
        if "nonlethal" in blow.kinds:
            return False
        regeneration = self._stats.sheet.regeneration
        if regeneration is None or self._stats.immune_to("nonlethal"):
            return True
        return not set(blow.kinds).isdisjoint(regeneration.lethal)

    def filter(self, blow: Blow) -> tuple[int, list[str]]:
        amount, steps = blow.amount, []
        if not amount:
            return 0, []
        if self._stats.immune_to(*blow.kinds):
            return 0, ["immune"]
        if blow.from_weapon:
            holding = (each.amount for each in self._reductions if not _bypasses(blow.kinds, each))
            if stopped := min(amount, max(0, max(holding, default=0) - self._reduced)):
                self._reduced += stopped
                amount -= stopped
                steps.append(f"-{stopped} damage reduction")
        kind = max(blow.kinds, key=lambda kind: self._resistance.get(kind, 0), default="")
        if stopped := min(amount, self._resistance.get(kind, 0)):
            self._resistance[kind] -= stopped
            amount -= stopped
            steps.append(f"-{stopped} resistance")
        if amount and not set(blow.kinds).isdisjoint(self._stats.sheet.vulnerable):
            steps.append(f"+{amount // 2} vulnerable")
            amount += amount // 2
        if not self.is_lethal(blow) and "nonlethal" not in blow.kinds:
            steps.append("nonlethal by regeneration")
        return amount, steps


def _bypasses(kinds: tuple[str, ...], reduction: Reduction) -> bool:
    held = {*kinds, "magic"} if "epic" in kinds else set(kinds)
    return any(held.issuperset(needed) for needed in reduction.bypass)
