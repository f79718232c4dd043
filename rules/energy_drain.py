"""Energy drain: negative levels, the save a day later, and what rises from the slain."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from rules import roster
from rules.abilities.amounts import dice_for, roll_span, user_of
from rules.features.held import held_by
from rules.functions import function
from rules.gear.wards import absorbed
from rules.limits import MAX_NAME
from rules.model.ability import Ability, Invoke, SavingThrow
from rules.model.amounts import Modifier
from rules.model.base import DAY, HOUR, CreatureId
from rules.model.commands import Drain, Rise
from rules.model.creature import Creature, Rising
from rules.model.effect import NEGATIVE_LEVEL, Effect, LostPower, Moment, Origin
from rules.model.events import RisingChanged
from rules.model.predicates import IsOneOf, Situation
from rules.model.settings import Settings
from rules.model.sheet import Sheet
from rules.model.state import State
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.scaling import dice_at
from rules.srd.casters import lowest_dc
from rules.srd.effects import begin_effect, end_effect, feed_temp_hp, unaffected
from rules.srd.hit_points import break_rest, kill
from rules.srd.levels import lose_level
from rules.srd.slots import change_slots, known_powers
from rules.table import Deadline, Rank, Rule, Table

_TEMP_HP_A_LEVEL = 5
_NIGHTFALL = 20 * HOUR
ENERGY_DRAIN = "energy drain"
CREATE_SPAWN = "create spawn"
LEVEL_LOSS = "level loss"
SAVE_OR_LOSE_A_LEVEL = (SavingThrow("fort", on_fail=(Invoke("lose-level"),), objects=True),)
# What the figures `drain` and `spawn` on a sheet stand for.
_DRAINING_HIT = Ability(ENERGY_DRAIN, (Invoke("drain"),), trigger="hit")
_CREATE_SPAWN = Ability(
    CREATE_SPAWN, (Invoke("rise"),), trigger="kill", affects=(IsOneOf(("humanoid",)),)
)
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
    focus = held_by(sheet).total("dc", situation=Situation.of(using=(ENERGY_DRAIN,)))
    return 10 + sheet.racial_hit_dice // 2 + sheet.modifier("cha") + focus


def _temp_hp_a_level(sheet: Sheet, settings: Settings, *, critical: bool) -> int:
    if sheet.drain_temp is not None:
        return sheet.drain_temp
    return settings.critical_temp_hp if critical else _TEMP_HP_A_LEVEL


def _drain(table: Table, command: Drain) -> None:
    if command.dc is None and command.by is None:
        raise Refusal("The save a day later needs a DC. Add by=ATTACKER or dc=N.")
    for who in command.targets:
        with table.acting(command.by, "ability", ENERGY_DRAIN):
            _drain_one(table, who, command)


def _drain_one(table: Table, who: CreatureId, command: Drain) -> None:
    attacker = None if command.by is None else table[command.by]
    dc = drain_dc(attacker.sheet) if attacker and command.dc is None else command.dc
    levels = command.levels or (attacker and attacker.sheet.drain) or 1
    levels *= 2 if command.critical else 1
    origin = Origin(LEVEL_LOSS, command.by, dc=dc)
    if bestow(table, who, levels, DAY, origin, attacker.name if attacker else None) and attacker:
        each = _temp_hp_a_level(attacker.sheet, table.settings, critical=command.critical)
        feed_temp_hp(table, attacker.id, levels * each, ENERGY_DRAIN)


@function("drain [AMOUNT] [for TIME]", "{amount} negative levels{for_time}")
def _drain_outcome(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """A creature's drain feeds it. A spell's doesn't, but feeds an undead target."""
    by, origin, levels = user_of(table, use), use.origin, None
    if call.amount:
        levels = table.roll(by, "levels", dice_for(table, use, who, call.amount), "negative levels")
    if origin.spell_level is None and by is not None and not call.lasts:
        _drain_one(table, who, Drain((who,), levels, use.critical, by))
        return
    levels = (levels or 1) * (2 if use.critical else 1)
    if table[who].sheet.type == "undead" and table.settings.energy_drain:
        feed_temp_hp(table, who, levels * _TEMP_HP_A_LEVEL, origin.ability, by_spell=True)
    elif seconds := roll_span(table, use, who, call.lasts):
        bestow(table, who, levels, seconds, Origin(by=by), origin.ability)
    else:
        dc = lowest_dc(origin.spell_level or 0) if origin.dc is None else origin.dc
        bestow(table, who, levels, DAY, Origin(LEVEL_LOSS, by, dc=dc), origin.ability)


def bestow(
    table: Table,
    who: CreatureId,
    levels: int,
    seconds: int | None,
    origin: Origin,
    source: str | None,
) -> bool:
    """Gives negative levels, and returns whether any took hold.

    They end in a save if the origin has a DC.
    """
    if not table.settings.energy_drain:
        table.tell("drain-off", who)
        return False
    if unaffected(table, who, "negative levels", "energy-drain"):
        return False
    if seconds and absorbed(table, who, "ward-stops-drain", "energy-drain"):
        return False
    break_rest(table, who)
    then = () if origin.dc is None else SAVE_OR_LOSE_A_LEVEL
    level = replace(_ONE_LEVEL, source=source, origin=origin, then=then)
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
        _slay(table, who, None if table.actor is None else table[table.actor].sheet)
    return True


def _drained_out(creature: Creature) -> bool:
    return len(creature.negative_levels) >= creature.sheet.level


def _choose_power(table: Table, who: CreatureId) -> LostPower | None:
    sheet, powers = table[who].sheet, known_powers(table[who])
    if sheet.magic == "psionic" and not sheet.powers:
        table.tell("no-power-named", who)
    if not powers:
        return None
    highest = powers[-1].level
    names = [power.name for power in powers if power.level == highest]
    return LostPower(
        table.choose(who, "lose", names, f"which level {highest} power is lost"), highest
    )


def _take_slot(table: Table, who: CreatureId, effect_id: int, *, ask: bool) -> None:
    """Holds back a slot of the highest level that still has any, an unspent one first."""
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
        kill(table, who, ENERGY_DRAIN)
    if not table[who].rising:
        _doom_to_rise(table, who, killer)


@function("rise [WORDS]", "rises as {spawn}")
def _rise_outcome(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = user_of(table, use)
    if table.settings.energy_drain and not table[who].rising and not table[who].sheet.lifeless:
        _doom_to_rise(table, who, None if by is None else table[by].sheet, " ".join(call.words))


def _doom_to_rise(table: Table, who: CreatureId, killer: Sheet | None, kind: str = "") -> None:
    kind = kind or (killer and killer.spawn) or "wight"
    if killer and killer.spawn_time:
        wait = killer.spawn_time
        units = max(
            1, table.roll(None, "spawn", dice_at(wait.length, killer.level), "time to rise")
        )
        table.emit(RisingChanged(who, Rising(kind, table.after(units * wait.unit))))
    else:
        table.emit(RisingChanged(who, Rising(kind, _next_nightfall(table.state), at_night=True)))


def _next_nightfall(state: State) -> Moment:
    _, seconds = state.calendar(state.clock)
    return Moment(state.clock + ((_NIGHTFALL - seconds) % DAY or DAY))


@function("lose-level", "loses a level")
def _lose_level(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """Takes a level. The negative level ends first, or the two together could slay."""
    if use.effect:
        end_effect(table, who, use.effect)
    # Nobody is drained below level 1 here: that many negative levels have slain already.
    if table[who].sheet.level > 1:
        lose_level(table, who)


def _time_to_rise(table: Table, who: CreatureId, rising: Rising) -> None:
    table.emit(RisingChanged(who, replace(rising, due=None)))


def _rise(table: Table, command: Rise) -> None:
    """Adds the risen body as a foe. The one who died stays in the campaign, dead."""
    victim = table[command.who]
    if not victim.rising:
        raise Refusal(f"{victim.name} isn't about to rise.")
    title = f" the {victim.rising.kind[: MAX_NAME // 4]}"
    sheet = replace(command.recruit.sheet, name=victim.name[: MAX_NAME // 2] + title)
    # It stays hidden until it has its public name, or its entrance would give the real one away.
    disguised = victim.public_name is not None
    (who,) = roster.enlist(
        table, replace(command.recruit, sheet=sheet, hidden=victim.hidden or disguised)
    )
    table.emit(RisingChanged(victim.id, spawn=who))
    if victim.public_name:
        public_name = victim.public_name[: MAX_NAME // 2] + title
        roster.relabel(table, replace(table[who], hidden=victim.hidden, public_name=public_name))


class EnergyDrain(Rule):
    commands = {Drain: _drain, Rise: _rise}
    conditions = {NEGATIVE_LEVEL: "drain", "energy drained": "drain"}

    def abilities(self, sheet: Sheet) -> Iterator[Ability]:
        if sheet.drain:
            yield _DRAINING_HIT
        if sheet.spawn:
            yield _CREATE_SPAWN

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

    def deadlines(self, state: State, creatures: Iterable[Creature]) -> Iterator[Deadline]:
        for each in creatures:
            if (rising := each.rising) and rising.due:
                fire = partial(_time_to_rise, who=each.id, rising=rising)
                yield Deadline(rising.due, Rank.EFFECT, each.id, f"rises as a {rising.kind}", fire)
