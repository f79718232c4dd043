"""Things that a creature carries."""

import re
from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from rules.abilities import items
from rules.limits import MAX_LEVEL, MAX_NUMBER
from rules.model import commands as c
from rules.model.ability import ITEM, Ability
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name

VERBS = Verbs()
_VESSELS: dict[str, items.Vessel] = {vessel: vessel for vessel in get_args(items.Vessel)}
_SPELL_ITEM = re.compile(rf"({'|'.join(_VESSELS)})s?(?:[ -]of)?(?:[ -](.+))?")


def _givable(context: Context) -> Iterable[str]:
    return (*_VESSELS, *context.sources.spells.names())


def _carried(context: Context) -> Iterable[str]:
    creatures = context.state.creatures.values()
    return sorted({name for each in creatures for name in items.items_of(each.sheet)})


def _take_count(args: Arguments) -> int | None:
    """Takes `x3` from anywhere, or a number from before the thing."""
    counts = [word[1:] for word in args.take(lambda word: bool(re.fullmatch(r"[xX]\d+", word)))]
    if values.is_number(args.peek()) and not args.left[0].quoted:
        counts.append(args.word("a number"))
    if len(counts) > 1:
        raise Refusal("Give the number once, as in x3.")
    return values.read_number(counts[0], "The number", 1, MAX_NUMBER) if counts else None


@VERBS.add(
    "give TARGETS ITEM [xN] [charges=N] [cl=N] [plain]",
    "Hand over a potion, scroll or wand of any spell, or anything else to be counted.",
    'give Brom "potion of cure light wounds" x2',
    words=_givable,
)
def _give(args: Arguments) -> c.Give:
    targets, count = args.named_targets(), _take_count(args) or 1
    plain = args.flag("plain")
    charges = args.option_number("charges", 1, MAX_NUMBER // count)
    name = read_name(args.phrase("an item")).lower().replace('"', "'")
    found, level = _SPELL_ITEM.fullmatch(name), args.option_number("cl", 1, MAX_LEVEL)
    if found and not plain:
        if not found[2]:
            raise args.missing("a spell")
        vessel = _VESSELS[found[1]]
        count *= charges or (items.WAND_CHARGES if vessel == "wand" else 1)
        return c.Give(targets, items.spell_item(vessel, _spell(args, found[2]), count, level))
    if level:
        raise Refusal("Only a potion, scroll or wand of a spell has a caster level.")
    held = (each for who in targets for each in items.items_of(args.state.creatures[who].sheet))
    name = next((each for each in held if each.removesuffix("s") == name.removesuffix("s")), name)
    item = items.thing(name, count * (charges or 1))
    if not plain and (known := _known_thing(args.context, name)):
        item = replace(known, name=name, limit=item.limit)
    return c.Give(targets, item)


def _known_thing(context: Context, name: str) -> Ability | None:
    """Finds an item in the catalogue, overlooking `flasks of`, a plural and an apostrophe."""

    def bare(text: str) -> str:
        return re.sub(r"^(?:flask|vial)s? of |'|s$", "", text)

    known = context.sources.abilities
    alike = (known.ability(each) for each in known.names() if bare(each) == bare(name))
    return next((each for each in alike if ITEM in each.tags), None)


def _spell(args: Arguments, text: str) -> Ability:
    spells = args.context.sources.spells
    known = list(spells.names())
    try:
        return spells.ability(values.pick(text, known, "spell"))
    except Refusal as refusal:
        if values.matches(text, known):
            raise
        raise Refusal(f"{refusal} To have it only counted, add plain.") from None


@VERBS.add(
    "take NAME ITEM [xN|all]",
    "Take away things, or a wand's charges: one, xN or all.",
    "take Brom potion",
    words=_carried,
)
def _take(args: Arguments) -> c.Take:
    args.require("a name")
    holder = args.state.creatures[args.creature()]
    held = items.items_of(holder.sheet)
    count = None if args.flag("all") else _take_count(args) or 1
    text = args.phrase("an item")
    name = values.pick(text, held, f"thing that {holder.name} carries") if held else read_name(text)
    return c.Take(holder.id, name, count)
