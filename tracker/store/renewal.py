"""Works out what stored creatures would gain if they were taken from today's library."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.model.commands import Add, BringEncounter, PrepareEncounter, Renew, SheetEdits
from rules.model.events import Added, EncounterSet, Resumed, SheetChanged
from rules.model.sheet import Sheet
from rules.roster import sheet_edits
from tracker.store.history import History
from tracker.store.merging import merged
from tracker.store.records import command_of

SheetFor = Callable[[str], Sheet | None]


class _Arrival(Struct):
    line: str  # that added or planned the creature, if the log has it
    sheet: Sheet  # without what has been set or lost since


def renewal(history: History, for_line: SheetFor, for_name: SheetFor) -> Renew:
    """Returns the command that renews every creature, given the library's sheets of today."""

    def edits(arrival: _Arrival, sheet: Sheet, hp: int | None = None) -> SheetEdits:
        fresh = _fresh(arrival, for_line, for_name)
        renewed = merged(fresh, was=arrival.sheet, now=sheet)
        return sheet_edits(sheet, replace(renewed, name=sheet.name, hp=hp or renewed.hp))

    state, (arrivals, lines) = history.state, _arrivals(history)
    present = (
        (each.id, edits(arrivals[each.id], each.sheet, each.sheet.hp))
        for each in state.creatures.values()
        if each.side != "party" and not (each.death or each.summoned)
    )
    planned = (
        (name, each.sheet.name, position, edits(_Arrival(line, each.sheet), each.sheet))
        for name, recruits in state.encounters.items()
        for position, (each, line) in enumerate(zip(recruits, lines[name], strict=True))
    )
    return Renew(
        tuple(each for each in present if each[-1]), tuple(each for each in planned if each[-1])
    )


def _fresh(arrival: _Arrival, for_line: SheetFor, for_name: SheetFor) -> Sheet:
    """Returns the sheet that the creature would arrive with today.

    Only one with Hit Dice or a CR can be told from a creature that the GM made up under its name.
    """
    old = arrival.sheet
    if arrival.line and (sheet := for_line(arrival.line)):
        alike = (bool(old.hit_dice), bool(old.cr)) == (bool(sheet.hit_dice), bool(sheet.cr))
        return sheet if alike and (old.hit_dice or old.cr) else old
    if old.hit_dice and (sheet := for_name(old.name)) and sheet.hit_dice == old.hit_dice:
        # What the GM typed isn't known, so the library fills only what the sheet leaves empty.
        filled = merged(sheet, was=Sheet(old.name, old.hp), now=old)
        return replace(filled, hp=old.hp, attacks=old.attacks, full_attacks=old.full_attacks)
    return old


def _arrivals(history: History) -> tuple[dict[int, _Arrival], dict[str, list[str]]]:
    """Returns how each creature came, and the line that planned each part of each encounter."""
    arrivals: dict[int, _Arrival] = {}
    plans: dict[str, list[str]] = {}
    for position, entry in enumerate(history.entries):
        kinds = Added | EncounterSet | Resumed | SheetChanged
        if not (events := [each for each in entry.events if isinstance(each, kinds)]):
            continue
        command, before = command_of(entry), history.state_at(position)
        typed = entry.text if isinstance(command, Add | PrepareEncounter) else ""
        brought: list[str] = []
        if isinstance(command, BringEncounter) and command.name in before.encounters:
            for recruit, line in zip(
                before.encounters[command.name], plans[command.name], strict=True
            ):
                brought += [line] * recruit.count
        for event in events:
            match event:
                case Resumed(state):
                    arrivals = {
                        who: _Arrival("", each.sheet) for who, each in state.creatures.items()
                    }
                    plans = {name: [""] * len(each) for name, each in state.encounters.items()}
                case Added(who=who, sheet=sheet):
                    arrivals[who] = _Arrival(brought.pop(0) if brought else typed, sheet)
                case EncounterSet(name, recruits):
                    plans[name] = (plans.get(name, []) + [typed] * len(recruits))[: len(recruits)]
                case SheetChanged(who, sheet) if isinstance(command, Renew):
                    was = before.creatures[who].sheet
                    arrivals[who].sheet = merged(arrivals[who].sheet, was=was, now=sheet)
    return arrivals, plans
