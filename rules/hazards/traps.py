"""Springing a trap, disabling one, and the turn of one that strikes each round."""

from msgspec.structs import replace

from rules import roster
from rules.abilities.amounts import roll_amount
from rules.abilities.outcomes import resolve
from rules.abilities.rehearsal import require_complete
from rules.abilities.spell_uses import applied_use
from rules.abilities.targets import resolve_on
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.amounts import Scaled
from rules.model.base import CreatureId
from rules.model.commands import Apply, Manoeuvre, Spring
from rules.model.events import AbilityUsed, Removed
from rules.model.sheet import Sheet
from rules.model.state import Recruit
from rules.model.trap import Trap
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd import skills
from rules.srd.experience import note_defeats
from rules.srd.initiative import seat_for_next_round
from rules.srd.turns import pass_turn
from rules.table import Rule, Table

_BOTCHED = 5  # A Disable Device check that fails by this much springs the trap.


def spring(table: Table, command: Spring) -> None:
    if isinstance(command.trap, Sheet):
        (who,) = roster.enlist(table, Recruit(command.trap, hidden=True), seated=False)
    else:
        who = command.trap
    sheet = table[who].sheet
    trap = sheet.trap or Trap()
    table.emit(AbilityUsed(sheet.name.lower(), command.targets, who, applied=True))
    for ability in (each for each in sheet.abilities if each.trigger == "use"):
        choice, targets = command.choice or trap.choice, command.targets
        applied = Apply(ability, targets, who, ability.level, ability.dc, choice)
        use = applied_use(table, replace(applied, creature=command.creature))
        use = replace(use, tactics=command.tactics)
        require_complete(table, use, ability, targets)
        resolve_on(table, use, ability, targets, aimed=True)
    note_defeats(table, (who,), overcome=True)
    if trap.each_round and table.state.fight:
        seat_for_next_round(table, who)
    elif isinstance(command.trap, Sheet) or not trap.resets:
        _clear_away(table, who)


def disable(table: Table, command: Manoeuvre) -> None:
    trap = table[command.target]
    if (dc := (trap.sheet.trap or Trap()).disable) is None:
        raise Refusal(f"{trap.name} has no Disable Device DC. To take it out, use remove.")
    user, is_magic = table.stats(command.who), any(each.levels for each in trap.sheet.abilities)
    if is_magic and user.sheet.classes and not user.sheet.class_level("rogue"):
        table.object_to(f"{trap.name} is magic, so only a rogue can disable it.")
    roller = skills.roller(user, "disable device", [trap.sheet])
    short = dc - skills.roll(table, roller.plus("circumstances", command.bonus), dc)
    if short <= 0:
        table.tell("trap-disabled", trap.id)
        note_defeats(table, (trap.id,), overcome=True)
        _clear_away(table, trap.id)
    elif short < _BOTCHED:
        table.tell("trap-holds", trap.id)
    else:
        spring(table, Spring(trap.id, (command.who,)))


def _clear_away(table: Table, who: CreatureId) -> None:
    """Takes a trap out. What it has set going runs on without it."""
    had_turn = table.state.fight and table.state.fight.turn == who
    table.emit(Removed(who))
    if had_turn:
        pass_turn(table)


@function("repeat AMOUNT [WORD]: OUTCOMES", "{amount} times", words=("together", "shots"))
def _repeat(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    """With `together` it is one hit, and with `shots` there is at most one for each shot."""
    purpose = f"how many strike {table[who].name}"
    times = roll_amount(table, use, who, call.amount or Scaled("1"), purpose)
    if "together" in call.words:
        resolve(table, replace(use, copies=times), who, call.outcomes)
        return
    for _ in range(min(times, use.copies) if "shots" in call.words else times):
        if table.is_alive(who):
            resolve(table, replace(use, copies=1, rolled={}), who, call.outcomes)


class Traps(Rule):
    commands = {Spring: spring}

    def turn_started(self, table: Table, who: CreatureId) -> None:
        if table[who].sheet.trap:
            table.tell("trap-acts", who)
            note_defeats(table, (who,), overcome=True)
