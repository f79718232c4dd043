"""Gear, and the other things that a creature carries."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.abilities import items
from rules.gear.charges import charges_of, with_charges
from rules.limits import MAX_LEVEL, MAX_NUMBER
from rules.model import commands as c
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.gear import Gear
from rules.refusal import Refusal
from tracker.content.gear import counted_piece, gear_named, item_names
from tracker.content.item_names import UnknownItem
from tracker.content.things import SPELL_ITEM, VESSELS, known_thing
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name
from tracker.sheets.weapon_table import name_words
from tracker.system.text import either

VERBS = Verbs()


def _givable(context: Context) -> Iterable[str]:
    return (*VESSELS, *item_names(), *context.sources.spells.names())


def _names_carried(holder: Creature) -> list[str]:
    gear = [each.name for each in holder.sheet.gear]
    return [
        *gear,
        *(
            each.name
            for each in holder.sheet.abilities
            if each.name in items.items_of(holder.sheet)
        ),
    ]


def _carried(context: Context) -> Iterable[str]:
    return sorted(
        {name for each in context.state.creatures.values() for name in _names_carried(each)}
    )


def _take_count(args: Arguments) -> int | None:
    """Takes `x3` from anywhere, or a number from before the thing."""
    counts = [word[1:] for word in args.take(lambda word: bool(re.fullmatch(r"[xX]\d+", word)))]
    if args.peek().isdecimal() and not args.left[0].quoted:
        counts.append(args.word("a number"))
    if len(counts) > 1:
        raise Refusal("Give the number once, as in x3.")
    return values.read_number(counts[0], "The number", 1, MAX_NUMBER) if counts else None


@VERBS.add(
    "give TARGETS ITEM [xN] [charges=N] [cl=N] [plain]",
    "Hand over a weapon, armor, a magic item, or a potion, scroll or wand of any spell.",
    "give Brom cloak of resistance +2",
    words=_givable,
)
def _give(args: Arguments) -> c.Give:
    targets, count = args.named_targets(), _take_count(args) or 1
    plain = args.flag("plain")
    charges = args.option_number("charges", 1, MAX_NUMBER // count)
    name = read_name(args.phrase("an item")).lower().replace('"', "'")
    found, level = SPELL_ITEM.fullmatch(name), args.option_number("cl", 1, MAX_LEVEL)
    if found and not plain:
        if not found[2]:
            raise args.missing("a spell")
        vessel = VESSELS[found[1]]
        count *= charges or (items.WAND_CHARGES if vessel == "wand" else 1)
        return c.Give(targets, items.spell_item(vessel, _spell(args, found[2]), count, level))
    if level:
        raise Refusal("Only a potion, scroll or wand of a spell has a caster level.")
    # More of what is carried goes under the name that it has.
    held = [each for who in targets for each in _names_carried(args.state.creatures[who])]
    name = next(
        (each for each in held if sorted(name_words(each)) == sorted(name_words(name))), name
    )
    thing = items.thing(name, count * (charges or 1))
    if plain:
        return c.Give(targets, thing)
    if known := known_thing(name):
        return c.Give(targets, replace(known, name=name, limit=thing.limit))
    try:
        piece = gear_named(name)
    except UnknownItem as unknown:
        if name not in held:
            raise Refusal(f"{unknown} To have it only counted, add plain.") from None
        piece = Gear(name)
    if piece == Gear(piece.name):  # Mere goods are counted, unless they are listed as gear.
        listed = (each.name for who in targets for each in args.state.creatures[who].sheet.gear)
        if piece.name not in listed:
            return c.Give(targets, thing)
    return c.Give(
        targets, gear=counted_piece(with_charges(piece, [charges]) if charges else piece, count)
    )


def _spell(args: Arguments, text: str) -> Ability:
    spells = args.context.sources.spells
    known = list(spells.names())
    try:
        return spells.ability(values.pick(text, known, "spell"))
    except Refusal as refusal:
        if values.matches(text, known):
            raise
        raise Refusal(f"{refusal} To have it only counted, add plain.") from None


def _take_carried(args: Arguments, holder: Creature, names: list[str], sort: str = "thing") -> str:
    """Takes the name of one of these things, or any words of it."""
    text = args.phrase("an item")
    by_words = [name for name in names if values.start_words_of(name_words(text), name_words(name))]
    found = values.matches(text, names) or (by_words if name_words(text) else [])
    if len(found) > 1:
        raise Refusal(f"'{text}' could be {either(found)}.")
    if found or not names:
        return found[0] if found else read_name(text)
    return values.pick(text, names, f"{sort} that {holder.name} carries")


def _take_holder(args: Arguments) -> Creature:
    args.require("a name")
    return args.state.creatures[args.creature()]


@VERBS.add(
    "take NAME ITEM [xN|all]",
    "Take away gear, things, or a wand's charges: one, xN or all.",
    "take Brom potion",
    words=_carried,
)
def _take(args: Arguments) -> c.Take:
    holder = _take_holder(args)
    takes_all, count = args.flag("all"), _take_count(args)
    if takes_all and count:
        raise Refusal("Give a number or all, and not both.")
    name = _take_carried(args, holder, _names_carried(holder))
    piece = next((each for each in holder.sheet.gear if each.name == name), None)
    # A staff goes whole, and potions and arrows one by one.
    is_whole = (
        piece and charges_of(piece) and not piece.ammunition and (piece.place or not piece.used_up)
    )
    return c.Take(holder.id, name, None if takes_all else count or (None if is_whole else 1))


def _read_wear(args: Arguments, *, stow: bool) -> c.Wear:
    holder = _take_holder(args)
    # Of two cloaks, the one that the verb would change is meant.
    changed = [each.name for each in holder.sheet.gear if each.stowed != stow]
    typed = name_words(args.peek_words())
    is_plain = sum(values.start_words_of(typed, name_words(name)) for name in changed) == 1
    whole = any(name_words(each.name) == typed for each in holder.sheet.gear)
    names = changed if is_plain and not whole else [each.name for each in holder.sheet.gear]
    return c.Wear(holder.id, _take_carried(args, holder, names, "gear"), stow)


@VERBS.add(
    "wear NAME ITEM",
    "Put on or ready what is carried, in place of what was there.",
    "wear Brom cloak",
    aliases=("wield",),
    words=_carried,
)
def _wear(args: Arguments) -> c.Wear:
    return _read_wear(args, stow=False)


@VERBS.add(
    "stow NAME ITEM", "Take off or put away a piece of gear.", "stow Brom shield", words=_carried
)
def _stow(args: Arguments) -> c.Wear:
    return _read_wear(args, stow=True)
