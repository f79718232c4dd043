"""Commands about the campaign as a whole: settings, the calendar, notes and free rolls."""

import msgspec

from rules.dice import parse_dice
from rules.model.base import DAY
from rules.model.commands import ChangeSetting, Note, Roll, SetCalendar
from rules.model.events import CalendarSet, Noted, SettingChanged
from rules.model.settings import Settings
from rules.refusal import Refusal
from rules.srd.hit_points import die_if_spent
from rules.table import Rule, Table


def change_setting(table: Table, command: ChangeSetting) -> None:
    try:
        settings = msgspec.convert(
            {**msgspec.to_builtins(table.settings), command.name: command.value}, Settings
        )
    except msgspec.ValidationError as error:
        raise Refusal(f"That isn't a value for {command.name}: {error}.") from error
    table.emit(SettingChanged(command.name, settings))
    for who in list(table.state.creatures):
        die_if_spent(table, who)
    table.notify(Rule.campaign_changed)


def set_calendar(table: Table, command: SetCalendar) -> None:
    """Relabels the present. No time passes, so what is due stays as far off as it was."""
    state = table.state
    day = command.day or state.calendar(state.clock)[0]
    table.emit(CalendarSet((day - 1) * DAY + command.seconds - state.clock))
    table.notify(Rule.campaign_changed)


def note(table: Table, command: Note) -> None:
    table.emit(Noted(command.text, command.public))


def roll(table: Table, command: Roll) -> None:
    dice = parse_dice(command.dice)
    if not dice.groups:
        raise Refusal(f"{command.dice} has no dice in it. Try roll 2d6+3.")
    table.roll(None, "damage", dice, "roll")
