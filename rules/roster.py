"""Who is in the campaign: adding, naming, overriding and removing creatures."""

import re

import msgspec
from msgspec.structs import replace

from rules.abilities.lingering import user_gone
from rules.dice import parse_dice
from rules.encounters import with_count
from rules.limits import MAX_CREATURES, MAX_NAME
from rules.model import commands as c
from rules.model.base import CreatureId
from rules.model.creature import Creature
from rules.model.effect import Effect
from rules.model.events import Added, EncounterSet, Relabelled, Removed, Revived
from rules.model.sheet import Sheet
from rules.model.state import Recruit
from rules.monsters.advancement import rated_anew
from rules.parts.figures import follow
from rules.refusal import Refusal, did_you_mean
from rules.srd.effects import TEMP_HP, begin_effect, give_away, spend_temp_hp
from rules.srd.experience import note_defeats
from rules.srd.hit_points import (
    change_nonlethal,
    death_threshold,
    give_back_hp,
    healing_room,
    lose_hp,
    put_hp_up,
)
from rules.srd.initiative import rejoin, roll_for_unseated, seat_group
from rules.srd.levels import change_parts, change_sheet
from rules.srd.slots import put_power_points_at, unspend
from rules.srd.turns import pass_turn
from rules.table import Rule, Table

_RESERVED_NAMES = ("party", "foes", "allies", "all")


def add(table: Table, command: c.Add) -> None:
    for who, edits in command.updates:
        _update(table, who, edits)
    for recruit in command.recruits:
        enlist(table, recruit)


def _update(table: Table, who: CreatureId, edits: c.SheetEdits) -> None:
    """Takes a newer copy of a character's sheet. The wounds stay as deep as they were."""
    before = table[who]
    sheet = edited(before.sheet, edits)
    change_sheet(table, who, sheet, f"sheet updated: {', '.join(edits) or 'no changes'}")
    table.notify(Rule.renewed, who, before.sheet)
    gain = sheet.hp - before.sheet.hp
    if gain > 0 and before.hp > 0 and not table[who].death and healing_room(table, who):
        give_back_hp(table, who, gain, "maximum")


def renew(table: Table, command: c.Renew) -> None:
    """Passes over those whom a correction has taken out since."""
    for who, edits in command.present:
        if who in table.state.creatures:
            before = table[who].sheet
            change_sheet(table, who, edited(before, edits), "renewed from the library")
            table.notify(Rule.renewed, who, before)
    for encounter, name, position, edits in command.planned:
        recruits = list(table.state.encounters.get(encounter, ()))
        if position < len(recruits) and (old := recruits[position]).sheet.name == name:
            recruits[position] = replace(old, sheet=edited(old.sheet, edits))
            table.emit(EncounterSet(encounter, tuple(recruits)))


def enlist(
    table: Table, recruit: Recruit, *, summoned: bool = False, seated: bool = True
) -> list[CreatureId]:
    if len(table.state.creatures) + recruit.count > MAX_CREATURES:
        raise Refusal(f"A campaign holds at most {MAX_CREATURES} creatures at once.")
    newcomers = []
    for name in _names_for(table, recruit):
        sheet, who = recruit.sheet, table.new_creature_id()
        if recruit.roll_hp:
            if not sheet.hit_dice:
                raise Refusal(f"{sheet.name} has no Hit Dice to roll. Give hp=N or hit_dice=2d8+2.")
            rolled = table.roll(None, "damage", parse_dice(sheet.hit_dice), f"{name}'s hit points")
            sheet = replace(sheet, hp=max(1, rolled))
        table.emit(Added(who, name, recruit.side, sheet, recruit.hidden, summoned))
        table.notify(Rule.renewed, who, None)
        for spell in recruit.running:
            from rules.precasting import cast_ahead  # The screen starts without the spells.

            cast_ahead(table, who, spell)
        newcomers.append(who)
    if recruit.initiative is not None:
        seat_group(table, tuple(newcomers), recruit.initiative)
    elif table.state.fight and seated:
        roll_for_unseated(table, tuple(newcomers))
    return newcomers


def _names_for(table: Table, recruit: Recruit) -> list[str]:
    """Names the newcomers. A number isn't used again while others of that name are present."""
    name = recruit.sheet.name
    if recruit.side == "party" and recruit.count == 1:
        _require_free(table, name)
        return [name]
    kin = re.compile(rf"{re.escape(name.casefold())}(?: ([0-9]{{1,9}}))?")
    matches = (kin.fullmatch(creature.name.casefold()) for creature in table.creatures)
    taken = [int(match[1] or 1) for match in matches if match]
    if not taken and recruit.count == 1:
        _require_free(table, name)
        return [name]
    first = max([*taken, table.state.numbered.get(name.casefold(), 0)]) + 1 if taken else 1
    return [_numbered(name, number) for number in range(first, first + recruit.count)]


def _numbered(name: str, number: int) -> str:
    return f"{name[: MAX_NAME - 10]} {number}"


def _require_free(table: Table, name: str, owner: CreatureId | None = None) -> None:
    if name.casefold() in _RESERVED_NAMES:
        raise Refusal(f"'{name}' stands for a whole group in commands. Choose another name.")
    for other in table.creatures:
        if other.name.casefold() == name.casefold() and other.id != owner:
            raise Refusal(f"{other.name} is here already. Choose another name, or use set.")


def remove(table: Table, command: c.Remove) -> None:
    had_turn = table.state.current
    note_defeats(table, command.targets)
    for who in command.targets:
        table.emit(Removed(table[who].id))
        user_gone(table, who)
    if had_turn and had_turn.id in command.targets:
        pass_turn(table)


def sheet_edits(old: Sheet, new: Sheet) -> c.SheetEdits:
    return {
        field: msgspec.to_builtins(getattr(new, field), str_keys=True)
        for field in Sheet.__struct_fields__
        if getattr(old, field) != getattr(new, field)
    }


def edited(sheet: Sheet, edits: c.SheetEdits) -> Sheet:
    try:
        new = msgspec.convert({**msgspec.to_builtins(sheet), **edits}, Sheet, str_keys=True)
    except msgspec.ValidationError as error:
        raise Refusal(f"That doesn't fit on a sheet: {error}.") from error
    return replace(new, features=sheet.with_features(new.features).features)


def override(table: Table, command: c.Override) -> None:
    for who, edits in command.edits:
        if command.side:
            relabel(table, replace(table[who], side=command.side))
        if command.hp is not None and table[who].death:
            _revive(table, who, command.hp)
        _change_figures(table, who, edits, command)
        if command.hp is not None and not table[who].death:
            _put_hp_at(table, who, command.hp)
        if command.refill:
            unspend(table, who)
        if command.pp is not None:
            put_power_points_at(table, who, command.pp)
        if command.nonlethal is not None:
            change_nonlethal(table, who, command.nonlethal - table[who].nonlethal, "set")
        if command.temp_hp is not None:
            spend_temp_hp(table, who, table[who].temp_hp)
            if command.temp_hp:
                begin_effect(table, who, Effect(TEMP_HP, temp_hp=command.temp_hp))


def _change_figures(
    table: Table, who: CreatureId, edits: c.SheetEdits, command: c.Override
) -> None:
    before, given = table[who].sheet, command.given
    summary = f"{command.summary}, set by the GM"
    after = edited(before, edits)
    after = after if "cr" in given else rated_anew(before, after)
    if command.hp is None:
        change_parts(table, who, after, summary, given)
    else:  # The current hit points are typed too, so they don't move with the maximum.
        change_sheet(table, who, follow(before, after, given), summary)
    table.notify(Rule.renewed, who, before)


def _revive(table: Table, who: CreatureId, hp: int) -> None:
    creature = table[who]
    if table.stats(who).points_left("con") == 0:
        raise Refusal(f"{creature.name} has Con 0. Use apply raise-dead, or undo.")
    if hp > death_threshold(creature, table.settings):
        table.emit(Revived(who, 1))
        rejoin(table, who)
        table.notify(Rule.renewed, who, None)


def _put_hp_at(table: Table, who: CreatureId, hp: int) -> None:
    if (short := hp - table.stats(who).max_hp) > 0:
        sheet = edited(table[who].sheet, {"hp": table[who].sheet.hp + short})
        change_sheet(table, who, sheet, f"maximum hp raised to {hp}")
    creature, hp = table[who], min(hp, table.stats(who).max_hp)
    if hp < creature.hp:
        lose_hp(table, who, creature.hp - hp, "set")
    elif hp > creature.hp:
        put_hp_up(table, who, hp, "set", hp - creature.hp)


def relabel(table: Table, creature: Creature) -> None:
    table.emit(
        Relabelled(creature.id, creature.name, creature.side, creature.hidden, creature.public_name)
    )


def rename(table: Table, command: c.Rename) -> None:
    old = table[command.who].name.casefold()
    _require_free(table, command.name, command.who)
    relabel(table, replace(table[command.who], name=command.name))
    for other in table.creatures:
        for bond in ("familiar_of", "companion_of", "mount_of"):
            if (getattr(other.sheet, bond) or "").casefold() == old:
                sheet = replace(other.sheet, **{bond: command.name})
                change_sheet(table, other.id, sheet, f"belongs to {command.name}")


def conceal(table: Table, command: c.Conceal) -> None:
    for who in command.targets:
        relabel(table, replace(table[who], hidden=command.hidden))
        if not command.hidden:
            give_away(table, who)


def disguise(table: Table, command: c.Disguise) -> None:
    name = command.public_name
    for number, who in enumerate(command.targets, start=1):
        numbered = _numbered(name, number) if name and len(command.targets) > 1 else name
        relabel(table, replace(table[who], public_name=numbered))


def prepare_encounter(table: Table, command: c.PrepareEncounter) -> None:
    if not command.recruits:
        _planned(table, command.name)
    earlier = table.state.encounters.get(command.name, ())
    planned = earlier + command.recruits
    if command.replacing:
        planned = with_count(earlier, command.recruits[0], command.recruits[0].count)
    if sum(recruit.count for recruit in planned) > MAX_CREATURES:
        raise Refusal(f"An encounter holds at most {MAX_CREATURES} creatures.")
    table.emit(EncounterSet(command.name, planned if command.recruits else ()))


def bring_encounter(table: Table, command: c.BringEncounter) -> None:
    for recruit in _planned(table, command.name):
        enlist(table, recruit)


def _planned(table: Table, name: str) -> tuple[Recruit, ...]:
    if name not in table.state.encounters:
        advice = (
            did_you_mean(name, table.state.encounters) or f" Make one with plan {name} goblin x4."
        )
        raise Refusal(f"There is no encounter '{name}'.{advice}")
    return table.state.encounters[name]
