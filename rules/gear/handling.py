"""Giving, taking, wearing and stowing."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.abilities import items
from rules.gear.charges import charges_of, recharged
from rules.gear.wielding import attacks_with, weapons_ready
from rules.gear.worn import in_the_way
from rules.limits import MAX_GEAR, MAX_NUMBER
from rules.model.base import CreatureId
from rules.model.commands import Give, Take, Wear
from rules.model.creature import Creature
from rules.model.gear import Gear
from rules.model.sheet import Sheet
from rules.refusal import Refusal
from rules.srd.effects import effect_with_trait
from rules.srd.forms import has_hands
from rules.srd.levels import change_parts
from rules.table import Table


def is_melded(creature: Creature) -> bool:
    """Tells whether it has taken a body that can't wear or hold its gear."""
    forms = (each.form for each in creature.effects if each.form)
    return any(each.takes in ("body", "all", "mind") and not has_hands(each.body) for each in forms)


def as_it_stands(creature: Creature, gear: Iterable[Gear]) -> tuple[Gear, ...]:
    """Marks what antimagic, a dispelling or another shape has put out of use."""
    in_field, melded = bool(effect_with_trait(creature, "antimagic")), is_melded(creature)
    dispelled = {name for effect in creature.effects for name in effect.suppresses}
    return tuple(
        replace(
            each,
            dormant=each.caster_level > 0 and (in_field or each.name in dispelled),
            melded=melded,
        )
        for each in gear
    )


def set_gear(table: Table, who: CreatureId, gear: Iterable[Gear], summary: str) -> None:
    """Changes a creature's gear, and moves every figure with it, current hit points too."""
    change_parts(
        table, who, replace(table[who].sheet, gear=as_it_stands(table[who], gear)), summary
    )


def piece_of(table: Table, who: CreatureId, name: str) -> Gear | None:
    return next((each for each in table[who].sheet.gear if each.name == name), None)


def lose(table: Table, who: CreatureId, name: str) -> None:
    """Takes one of a piece of gear away, if the creature has it."""
    if piece := piece_of(table, who, name):
        _swap(table, who, piece, replace(piece, count=piece.count - 1), f"loses {name}")


def _swap(table: Table, who: CreatureId, old: Gear, new: Gear, summary: str) -> None:
    gear = (new if each == old else each for each in table[who].sheet.gear)
    set_gear(table, who, (each for each in gear if each.count), summary)


def give(table: Table, command: Give) -> None:
    for who in command.targets:
        if command.item:
            items.give_thing(table, who, command.item)
        if command.gear:
            _give_piece(table, who, command.gear)


def _give_piece(table: Table, who: CreatureId, piece: Gear) -> None:
    gear, charges = table[who].sheet.gear, charges_of(piece)
    # An earlier release only counted these, under the same name.
    counted = next((each for each in table[who].sheet.abilities if each.name == piece.name), None)
    if counted and piece.ammunition:
        items.restock(table, who, counted, charges[piece.name])
        return
    if counted and counted.limit:
        items.restock(table, who, counted, -items.count_of(counted))
    if held := piece_of(table, who, piece.name):
        more = {name: left + charges.get(name, 0) for name, left in charges_of(held).items()}
        merged = recharged(held, more) if more else replace(held, count=held.count + piece.count)
        if max([merged.count, *more.values()]) > MAX_NUMBER:
            raise Refusal(f"Nobody carries more than {MAX_NUMBER:,} of one thing.")
        _swap(table, who, held, merged, f"gets {_amount(piece)}, and has {_amount(merged)}")
    elif len(gear) >= MAX_GEAR:
        raise Refusal(f"Nobody has more than {MAX_GEAR} pieces of gear.")
    elif rivals := in_the_way(gear, piece):
        summary = f"gets {_amount(piece)}, stowed while {rivals[0].name} has its place"
        set_gear(table, who, (*gear, replace(piece, stowed=True)), summary)
    else:
        set_gear(table, who, (*gear, piece), f"gets {_amount(piece)}")


def _amount(piece: Gear) -> str:
    count = sum(charges_of(piece).values()) or piece.count
    return f"{piece.name} x{count}" if count > 1 else piece.name


def take(table: Table, command: Take) -> None:
    who, count = command.who, command.count
    piece = piece_of(table, who, command.name)
    accounts = list(charges_of(piece)) if piece else [command.name]
    if piece is None or (count and len(accounts) == 1):
        items.take_thing(table, who, accounts[0], count)
    elif (count or 0) > piece.count:
        raise Refusal(f"{table[who].name} has only {piece.count} of {piece.name}.")
    else:
        left = replace(piece, count=piece.count - (count or piece.count))
        _swap(
            table,
            who,
            piece,
            left,
            f"gives up {_amount(replace(piece, count=count or piece.count))}",
        )


def wear(table: Table, command: Wear) -> None:
    who, name = command.who, table[command.who].name
    if (piece := piece_of(table, who, command.name)) is None:
        raise Refusal(f"{name} carries no {command.name}.")
    if command.stow:
        _swap(table, who, piece, replace(piece, stowed=True), f"stows {piece.name}")
        return
    others = [each for each in table[who].sheet.gear if each != piece]
    rivals, piece = in_the_way(others, piece), replace(piece, stowed=False)
    others = [replace(each, stowed=True) if each in rivals else each for each in others]
    summary = f"{'readies' if piece.place in ('held', None) else 'puts on'} {piece.name}"
    summary += "".join(f", in place of {each.name}" for each in rivals)
    sheet = table[who].sheet
    after = replace(sheet, gear=as_it_stands(table[who], (*others, piece)))
    change_parts(table, who, _with_first_choice(sheet, after, piece.name), summary)
    if (
        piece.weapon
        and not piece.armor
        and table[who].seat
        and table.stats(who).has("draws-freely")
    ):
        table.tell("draws", who)


def _with_first_choice(before: Sheet, after: Sheet, name: str) -> Sheet:
    """Puts a weapon's attacks first, so that it is the one used unless another is named."""
    pieces = (each for each in weapons_ready(after) if each.name == name)
    ways = [way for piece in pieces for way in attacks_with(before, piece)]
    names = {name, *(each.name for each in ways)}
    own = [each for each in before.attacks if each.name in names]
    return replace(after, attacks=(*(own or ways), *(a for a in before.attacks if a not in own)))
