"""Energy drain: negative levels, the save a day later, and what rises from the slain."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules.dice import parse_dice
from rules.model.base import DAY, HOUR
from rules.model.commands import Drain
from rules.model.creature import Creature, CreatureId, Rising
from rules.model.effect import NEGATIVE_LEVEL, Effect, LostPower, Modifier, Moment
from rules.model.events import RisingChanged
from rules.model.settings import Settings
from rules.model.sheet import Attack, Sheet
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd.checks import saving_throw
from rules.srd.effects import TEMP_HP, begin_effect, end_effect, unaffected
from rules.srd.hit_points import break_rest, kill
from rules.srd.levels import lose_level
from rules.srd.slots import change_slots, known_powers
from rules.table import Deadline, HouseRule, Rank, Table

TEMP_HP_A_LEVEL = 5
_NIGHTFALL = 20 * HOUR
_ONE_LEVEL = Effect(
    NEGATIVE_LEVEL,
    conditions=("energy drained",),
    stacks=True,
    modifiers=(
        Modifier("attack", -1),
        Modifier("saves", -1),
        Modifier("checks", -1),
        Modifier("level", -1),
        Modifier("max_hp", -5),
    ),
)


def drain_dc(sheet: Sheet) -> int:
    if sheet.drain_dc is not None:
        return sheet.drain_dc
    return 10 + sheet.racial_hit_dice // 2 + sheet.modifier("cha")


def temp_hp_a_level(sheet: Sheet, settings: Settings, *, critical: bool) -> int:
    if sheet.drain_temp is not None:
        return sheet.drain_temp
    return settings.critical_temp_hp if critical else TEMP_HP_A_LEVEL


def drain(table: Table, command: Drain) -> None:
    attacker = None if command.by is None else table[command.by]
    dc = command.dc
    if dc is None and attacker is None:
        raise Refusal("The save a day later needs a DC. Add by=ATTACKER or dc=N.")
    if dc is None and attacker:
        dc = drain_dc(attacker.sheet)
    levels = command.levels or (attacker and attacker.sheet.drain) or 1
    levels *= 2 if command.critical else 1
    for who in command.targets:
        took_hold = bestow(table, who, levels, DAY, dc, attacker)
        if took_hold and attacker and not table[attacker.id].death:
            each = temp_hp_a_level(attacker.sheet, table.settings, critical=command.critical)
            feed(table, attacker.id, levels * each)


def feed(table: Table, who: CreatureId, temp_hp: int) -> None:
    """Each hit adds its own pool, with its own hour."""
    if temp_hp:
        begin_effect(table, who, Effect(TEMP_HP, source="energy drain", temp_hp=temp_hp), HOUR)


def bestow(
    table: Table,
    who: CreatureId,
    levels: int,
    seconds: int,
    dc: int | None,
    attacker: Creature | None,
    source: str | None = None,
) -> bool:
    """Negative levels that end in a save if there is a DC. False if none take hold."""
    if not table.settings.energy_drain:
        table.remark(
            f"Energy drain is off in this campaign: {table[who].name} takes no negative levels."
        )
        return False
    if unaffected(table, who, "negative levels", "energy-drain"):
        return False
    break_rest(table, who)
    level = replace(_ONE_LEVEL, source=attacker.name if attacker else source, save_dc=dc)
    slays = len(table[who].negative_levels) + levels >= table[who].sheet.level
    for _ in range(levels):
        if table[who].death or _drained_out(table[who]):
            break
        # Nobody is asked which spell a dead character loses.
        power = None if slays else _choose_power(table, who)
        effect_id = begin_effect(table, who, replace(level, power=power), seconds)
        if not slays and not table[who].death:
            _take_slot(table, who, effect_id, ask=True)
    if slays:
        _slay(table, who, attacker.sheet if attacker else None)
    return True


def _drained_out(creature: Creature) -> bool:
    return len(creature.negative_levels) >= creature.sheet.level


def _choose_power(table: Table, who: CreatureId) -> LostPower | None:
    sheet, powers = table[who].sheet, known_powers(table[who])
    if sheet.magic == "psionic" and not sheet.powers:
        table.remark(f"{table[who].name} should lose a power, but none is named. Use powers.")
    if not powers:
        return None
    highest = powers[-1].level
    names = [power.name for power in powers if power.level == highest]
    return LostPower(
        table.choose(who, "lose", names, f"which level {highest} power is lost"), highest
    )


def _take_slot(table: Table, who: CreatureId, effect_id: int, *, ask: bool) -> None:
    """From the highest spell level that still has slots, an unspent one first."""
    held = {
        position: slot for position, slot in enumerate(table[who].slots) if slot.drained_by is None
    }
    if not held:
        return
    highest = max(slot.level for slot in held.values())
    of_level = {position: slot for position, slot in held.items() if slot.level == highest}
    equals = {position: slot for position, slot in of_level.items() if not slot.spent} or of_level
    position = max(equals)
    if ask and not equals[position].spent:
        labels = [slot.label for slot in equals.values()]
        chosen = table.choose(who, "lose", labels, f"which level {highest} spell is lost")
        position = max(position for position, slot in equals.items() if slot.label == chosen)
    change_slots(table, who, {position: replace(equals[position], drained_by=effect_id)}, "drained")


def _slay(table: Table, who: CreatureId, killer: Sheet | None) -> None:
    if not table[who].death:
        kill(table, who, "energy drain")
    kind = (killer and killer.spawn) or "wight"
    if killer and killer.spawn_time:
        wait = killer.spawn_time
        units = max(1, table.roll(None, "spawn", parse_dice(wait.amount), "time to rise"))
        table.emit(RisingChanged(who, Rising(kind, table.after(units * wait.unit))))
    else:
        table.emit(RisingChanged(who, Rising(kind, _next_nightfall(table.state), at_night=True)))


def _next_nightfall(state: State) -> Moment:
    _, seconds = state.calendar(state.clock)
    return Moment(state.clock + ((_NIGHTFALL - seconds) % DAY or DAY))


def save_against_loss(table: Table, who: CreatureId, effect: Effect, dc: int) -> None:
    """The negative level still counts on its own save, and goes either way."""
    kept = saving_throw(table, who, "fort", dc, ["level loss"])
    end_effect(table, who, effect)
    # Nobody is drained below level 1 here: that many negative levels have slain already.
    if not kept and table[who].sheet.level > 1:
        lose_level(table, who)


def _time_to_rise(table: Table, who: CreatureId, rising: Rising) -> None:
    table.emit(RisingChanged(who, replace(rising, due=None)))


class EnergyDrain(HouseRule):
    def hit(
        self, table: Table, who: CreatureId, target: CreatureId, attack: Attack, critical: bool
    ) -> None:
        if attack.drains and not table[target].death:
            drain(table, Drain((target,), critical=critical, by=who))

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        slots = enumerate(table[who].slots)
        freed = {
            position: replace(slot, drained_by=None)
            for position, slot in slots
            if slot.drained_by == effect.id
        }
        change_slots(table, who, freed, "returned")

    def sheet_changed(self, table: Table, who: CreatureId) -> None:
        if _drained_out(table[who]):
            _slay(table, who, None)
        # A lost level can take away the very slot that a negative level was holding.
        for effect in table[who].negative_levels:
            if all(slot.drained_by != effect.id for slot in table[who].slots):
                _take_slot(table, who, effect.id, ask=False)

    def campaign_changed(self, table: Table) -> None:
        nightfall = _next_nightfall(table.state)
        for creature in table.creatures:
            rising = creature.rising
            if rising and rising.at_night and rising.due not in (None, nightfall):
                table.emit(RisingChanged(creature.id, replace(rising, due=nightfall)))

    def deadlines(self, state: State, creature: Creature) -> Iterator[Deadline]:
        who = creature.id
        for effect in creature.negative_levels:
            if effect.ends and effect.save_dc is not None:
                fire = partial(save_against_loss, who=who, effect=effect, dc=effect.save_dc)
                what = f"save against level loss, DC {effect.save_dc}"
                yield Deadline(effect.ends, Rank.EFFECT, who, what, fire)
        if (rising := creature.rising) and rising.due:
            fire = partial(_time_to_rise, who=who, rising=rising)
            yield Deadline(rising.due, Rank.EFFECT, who, f"rises as a {rising.kind}", fire)
