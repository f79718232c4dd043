"""Near death: a fall below 0 hit points debilitates until a full day's rest."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from rules.dice import D12
from rules.model.amounts import Modifier, Operation
from rules.model.base import DAY, HOUR, MENTAL_SCORES, PHYSICAL_SCORES, CreatureId
from rules.model.commands import Healer, Treat
from rules.model.creature import Creature, Fall
from rules.model.effect import Effect, Moment
from rules.model.events import Adjustment, Cause, EffectChanged, FallChanged, Working
from rules.model.settings import Settings
from rules.model.state import State
from rules.refusal import Refusal
from rules.srd.effects import begin_effect, end_conditions
from rules.srd.healing import patients_of, treat
from rules.srd.hit_points import stabilise
from rules.srd.skills import heal_check
from rules.srd.slots import risk_spells
from rules.stats import stats_of
from rules.table import Deadline, HealingKind, Rank, Rule, Table

DEBILITATED = "debilitated"
_CARE_BASE_DC = 10


def _applies_to(creature: Creature, settings: Settings) -> bool:
    return settings.near_death == "everyone" or (
        settings.near_death == "party" and creature.side == "party"
    )


def effective_healing(hp: int, amount: int) -> tuple[int, int]:
    """Healing has full value up to 0 hp, and half beyond. Returns what each part gives."""
    to_zero = min(amount, max(0, -hp))
    return to_zero, (amount - to_zero) // 2


def healing_cap(creature: Creature) -> int | None:
    return stats_of(creature).max_hp // 2 if creature.fall else None


def spells_at_risk(creature: Creature) -> int:
    """Returns how many slots have yet to be rolled for."""
    fall = creature.fall
    if not fall or fall.spells_rolled or creature.sheet.magic in ("dynamic", "psionic"):
        return 0
    return sum(slot.ready for slot in creature.slots)


def rest_to_go(creature: Creature, clock: int) -> int:
    """Returns the seconds of rest that the creature still needs to recover."""
    fall = creature.fall
    if not fall:
        return 0
    return max(0, DAY - (fall.care_hours or 0) * HOUR - _rest_had(creature, fall, clock))


def _rest_had(creature: Creature, fall: Fall, clock: int) -> int:
    return fall.rested + (clock - max(creature.rest.since, fall.clock) if creature.rest else 0)


def _debilitation(settings: Settings) -> tuple[Modifier, ...]:
    # Hit points ignore a halved Con: the cap stands for that, or nearly every fall would kill.
    mental: Operation = "lose-third" if settings.mental_rounding == "loss" else "keep-two-thirds"
    return (
        *(Modifier(score, operation="halve") for score in PHYSICAL_SCORES),
        *(Modifier(score, operation=mental) for score in MENTAL_SCORES),
        Modifier("speed", operation="halve"),
    )


def _treat(table: Table, command: Treat) -> None:
    """Gives care to those of a group whom it can help, and refuses if there are none."""
    if command.treatment != "care":
        treat(table, command)
        return
    patients = [table[who] for who in patients_of(table, command)]
    if all(not each.fall or each.fall.care_hours is not None for each in patients):
        name, fall = patients[0].name, patients[0].fall
        bar = "has had the one care check for this fall" if fall else "isn't debilitated"
        raise Refusal(f"{name} {bar}. For long-term care, use tend {name}.")
    for patient in patients:
        _care(table, patient.id, command.healer)


class NearDeath(Rule):
    commands = {Treat: _treat}
    conditions = {DEBILITATED: "dmg"}

    def awaits_rest(self, creature: Creature) -> bool:
        return creature.fall is not None

    def hp_fell(self, table: Table, who: CreatureId, before: int) -> None:
        creature, fall = table[who], table[who].fall
        depth = -creature.hp
        if depth <= 0 or not _applies_to(creature, table.settings):
            return
        deepest = max(depth, fall.deepest if fall else 0)
        if before >= 0 or not fall:
            table.emit(FallChanged(who, Fall(table.state.clock, depth, deepest)))
        elif depth > fall.depth:
            table.emit(FallChanged(who, replace(fall, depth=depth, deepest=deepest)))
        if not fall:
            modifiers = _debilitation(table.settings)
            begin_effect(
                table, who, Effect(DEBILITATED, modifiers=modifiers, conditions=(DEBILITATED,))
            )

    def rallied(self, table: Table, who: CreatureId, cause: Cause | None = None) -> None:
        creature = table[who]
        # One who fights on never wakes, so the depth is final only at 0 hp or the first spell.
        woke = creature.stability and creature.stability.awake and not creature.fights_on
        if creature.hp >= 0 or woke:
            _roll_spell_loss(table, who)
        _recover_if_rested(table, who)

    def limit_healing(
        self, creature: Creature, amount: int, kind: HealingKind
    ) -> tuple[int, Working]:
        full, halved = effective_healing(creature.hp, amount)
        if not creature.fall or kind == "natural" or full == amount:
            return amount, ()
        past_zero = Adjustment("halved-past-0", amount - full)
        return full + halved, (Adjustment("in-full", full), past_zero) if full else (past_zero,)

    def made_whole(self, table: Table, who: CreatureId, points: int) -> int:
        in_full = table[who].fall and table.settings.heal_spell == "full"
        _roll_spell_loss(table, who)
        _recover(table, who)
        missing = table.stats(who).max_hp - table[who].hp
        return max(points, missing, table[who].nonlethal) if in_full else points

    def healing_cap(self, creature: Creature) -> int | None:
        return healing_cap(creature)

    def reaching_for_spells(self, table: Table, who: CreatureId) -> None:
        _roll_spell_loss(table, who)

    def rest_ending(self, table: Table, who: CreatureId) -> None:
        creature, fall, clock = table[who], table[who].fall, table.state.clock
        # A full day's rest stays had, while the creature waits to be back at 0 hp.
        if fall and (table.settings.broken_rest == "add" or not rest_to_go(creature, clock)):
            table.emit(FallChanged(who, replace(fall, rested=_rest_had(creature, fall, clock))))

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        if DEBILITATED in effect.conditions:
            table.emit(FallChanged(who, None))

    def campaign_changed(self, table: Table) -> None:
        modifiers = _debilitation(table.settings)
        for creature in table.creatures:
            for effect in creature.effects:
                if DEBILITATED not in effect.conditions:
                    continue
                if not _applies_to(creature, table.settings):
                    _recover(table, creature.id)
                elif effect.modifiers != modifiers:
                    table.emit(EffectChanged(creature.id, replace(effect, modifiers=modifiers)))

    def deadlines(self, state: State, creatures: Iterable[Creature]) -> Iterator[Deadline]:
        for creature in creatures:
            if creature.fall and creature.rest and creature.hp >= 0:
                due = Moment(state.clock + rest_to_go(creature, state.clock))
                fire = partial(_recover, who=creature.id)
                yield Deadline(due, Rank.RECOVERY, creature.id, "recovers from near death", fire)


def _roll_spell_loss(table: Table, who: CreatureId) -> None:
    """Rolls a d10 for each unspent slot, once a fall. A roll up to the depth loses it."""
    creature, fall = table[who], table[who].fall
    if not fall or fall.spells_rolled:
        return
    if spells_at_risk(creature):
        risk_spells(table, who, fall.depth)
    table.emit(FallChanged(who, replace(fall, spells_rolled=True)))


def _recover(table: Table, who: CreatureId) -> None:
    end_conditions(table, who, DEBILITATED)


def _recover_if_rested(table: Table, who: CreatureId) -> None:
    if table[who].fall and table[who].hp >= 0 and not rest_to_go(table[who], table.state.clock):
        _recover(table, who)


def _care(table: Table, who: CreatureId, healer: Healer) -> None:
    """Rolls the one Heal check that a fall allows. A pass takes 1d12 hours off the rest."""
    fall = table[who].fall
    if not fall or fall.care_hours is not None:
        table.tell("had-care" if fall else "is-not", who, text=DEBILITATED)
        return
    hours = 0
    if heal_check(table, who, healer, _CARE_BASE_DC + fall.deepest, "care"):
        roller = who if healer.by is None else healer.by
        hours = table.roll(roller, "hours", D12, "hours off the rest")
    table.emit(FallChanged(who, replace(fall, care_hours=hours)))
    if hours and table[who].stability:
        stabilise(table, who, tended=True)
    _recover_if_rested(table, who)
