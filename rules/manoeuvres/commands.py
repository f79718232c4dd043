"""The one command behind every manoeuvre that has a target."""

from rules.abilities.moments import remind
from rules.hazards import traps
from rules.manoeuvres import contests, grappling, helping, moves, weapon_contests
from rules.model.commands import Manoeuvre
from rules.model.predicates import Situation
from rules.refusal import Refusal
from rules.spells.allegiance import turn_on
from rules.srd.actions import strenuous_act
from rules.srd.effects import end_effects_on, spared_by_a_blow
from rules.srd.single_actions import take_action
from rules.table import Table

_MANOEUVRES = {
    "grapple": grappling.grapple,
    "pin": grappling.pin,
    "unpin": grappling.break_pin,
    "trip": moves.trip,
    "disarm": weapon_contests.disarm,
    "sunder": weapon_contests.sunder,
    "overrun": moves.overrun,
    "assist": helping.assist,
    "guard": helping.assist,
    "bullrush": moves.bull_rush,
    "feint": moves.feint,
}
_WITH_NO_TOUCH = ("disarm", "sunder", "overrun", "bullrush")  # A ward stops the others' touch.


def manoeuvre(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, table[command.target]
    if target.death:
        raise Refusal(f"{target.name} is already dead.")
    if who == target.id and command.kind != "sunder":  # One may cut oneself free.
        raise Refusal(f"It takes two to {command.kind}.")
    if target.sheet.trap:
        if command.kind != "disarm":
            raise Refusal(f"{target.name} is a trap. Use disarm, for a Disable Device check.")
        with strenuous_act(table, who):
            traps.disable(table, command)
        return
    with strenuous_act(table, who, "attack"), table.acting(who, "manoeuvre", command.kind):
        take_action(table, who)
        if who != target.id:
            turn_on(table, who, target.id)
        remind(table, who, "contest", Situation.of(command.kind))
        spared = spared_by_a_blow(table, who, target.id)
        if not (command.kind in _WITH_NO_TOUCH and contests.is_kept_off(table, who, target.id)):
            _MANOEUVRES[command.kind](table, command)
        if command.kind != "feint":
            end_effects_on(table, who, "attacking", spared)
