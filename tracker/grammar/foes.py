"""The words and keys that improve a newcomer: `goblin adept 3`, `hd=6`, `companion_of=Fern`."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from rules.srd.bonds import master_level, newly_bound
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.sheets.keys import read_value

_BONDS = ("familiar_of", "companion_of", "mount_of")


def take_level(args: Arguments, name: str) -> str | None:
    """Takes the number after a name if it is a ready-made foe's level, and returns the two.

    It stays hit points after a name of the GM's own, such as Evil Wizard.
    """
    kind, _, class_name = name.rpartition(" ")
    level, sources = args.peek(), args.context.sources
    is_a_level = level.isdecimal() and len(level) < 3 and 1 <= int(level) <= LAST_CLASS_LEVEL
    if not (kind and is_a_level and class_name.lower().removesuffix("s") in CLASSES):
        return None
    is_known = read_value("race", kind) in sources.books.book("race") or sources.has_creature(kind)
    if is_known or (name.islower() and not sources.has_creature(name)):
        return f"{name} {args.word('the level')}"
    return None


def advanced(context: Context, query: str, keys: dict[str, str]) -> Sheet:
    """Returns the library's creature, at any Hit Dice that it takes out of the keys."""
    creature = context.sources.creature(query)
    if "hd" not in keys:
        return creature
    return context.sources.creature(f"{query} {read_value('hd', keys.pop('hd'))} hd")


def bound(context: Context, creature: Sheet | None, keys: dict[str, str]) -> Sheet | None:
    """Returns an animal as the table of the master in its keys makes it, and notes the level.

    With no creature to build on, it was typed whole, and its figures stand.
    """
    from tracker.content.kinds import companion_handicap, with_gift  # The screen starts sooner.

    named = {key: name for key in _BONDS if (name := read_value(key, keys.get(key, "")))}
    if len(named) > 1:
        raise Refusal(f"A creature has one bond: give {' or '.join(f'{key}=' for key in named)}.")
    if not named or "bonded" in keys or (creature and creature.bonded is not None):
        return creature
    ((key, typed),) = named.items()
    masters = _masters(context)
    master = next((name for name in masters if name.casefold() == typed.casefold()), None)
    if creature is None:
        if master:
            keys["bonded"] = str(master_level(key.removesuffix("_of"), masters[master]))
        return creature
    if master is None:
        advice = did_you_mean(typed, masters) or " Add the master first."
        raise Refusal(f"{key}={typed}: there is nobody of that name.{advice}")
    animal = context.sources.equipped(replace(creature, **{key: master}))
    handicap = companion_handicap(creature) if animal.bond == "companion" else 0
    animal = with_gift(animal) if animal.bond == "familiar" else animal
    return newly_bound(animal, masters[master], handicap)


def _masters(context: Context) -> Mapping[str, Sheet]:
    planned = (each.sheet for group in context.state.encounters.values() for each in group)
    present = context.state.creatures.values()
    return {each.name: each for each in planned} | {each.name: each.sheet for each in present}
