"""Fleeing and surrendering, and coming back into the fight."""

from rules.abilities.lingering import user_gone
from rules.manoeuvres.holds import break_free
from rules.model.base import CreatureId
from rules.model.commands import Withdraw
from rules.model.effect import Effect
from rules.model.events import Removed, Unaffected, Unseated
from rules.model.keywords import FLED, OUT_OF_THE_FIGHT, SURRENDERED
from rules.refusal import Refusal
from rules.srd.actions import require_able
from rules.srd.effects import begin_effect, end_conditions
from rules.srd.experience import note_defeats
from rules.srd.initiative import has_withdrawn, is_a_withdrawal, seat_group
from rules.srd.links import HELD, links_of
from rules.srd.saddle import mount_of
from rules.srd.turns import pass_turn
from rules.table import Rule, Table


def withdraw(table: Table, command: Withdraw) -> None:
    """Takes creatures out of the fight, with their mounts. In a group, the helpless stay."""
    current, leaving = table.state.current, list(command.targets)
    if len(leaving) > 1 and not command.anyway:
        able = [who for who in leaving if "helpless" not in table.stats(who).conditions]
        leaving = able or leaving
    mounts = (mount_of(table.state, table[who]) for who in tuple(leaving))
    leaving += [each.id for each in mounts if each and each.id not in leaving]
    for who in leaving:
        if command.how in table.stats(who).conditions:
            table.emit(Unaffected(who, command.how, "already"))
        else:
            _leave(table, who, command.how)
    if current and current.id in leaving:
        pass_turn(table)


def _leave(table: Table, who: CreatureId, how: str) -> None:
    creature, fled = table[who], how == FLED
    if creature.sheet.trap:
        raise Refusal(f"{creature.name} is a trap. Use disarm NAME TRAP, or remove.")
    if creature.side != "foe" and not table.state.fight:
        raise Refusal(f"No fight is running, so {creature.name} has none to leave.")
    require_able(table, who)
    if fled and links_of(creature, *HELD):
        table.object_to(f"{creature.name} is held, and must escape first.")
    stats = table.stats(who)
    if fled and ("fascinated" in stats.conditions or stats.sheet.speed > stats.speed().value == 0):
        table.object_to(f"{creature.name} stays where it is, and can't flee.")
    note_defeats(table, (who,), overcome=True)
    break_free(table, who)
    if fled:
        user_gone(table, who)
    had_withdrawn = [each for each in (FLED, SURRENDERED) if each != how]
    effect = Effect(
        "left the fight" if fled else "given up",
        conditions=(how,),
        traits=(OUT_OF_THE_FIGHT,) if fled else (),
        forbids=("attack",),
        ends_on=() if creature.side == "foe" else ("fight-end",),
    )
    begin_effect(table, who, effect)
    end_conditions(table, who, *had_withdrawn)
    if table[who].seat:
        table.emit(Unseated(who))
    if fled and not table.state.fight:
        table.emit(Removed(who))


class Withdrawal(Rule):
    commands = {Withdraw: withdraw}

    def effect_ended(self, table: Table, who: CreatureId, effect: Effect) -> None:
        is_back = is_a_withdrawal(effect) and table.state.fight and table.is_alive(who)
        if is_back and not (table[who].seat or has_withdrawn(table[who])):
            seat_group(table, (who,), None)
