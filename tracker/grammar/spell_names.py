"""Which spell a few typed words mean, in one caster's hands."""

from collections.abc import Iterable

from msgspec import Struct

from rules.abilities.uses import abilities_of
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.metamagic import BY_ADJECTIVE, Metamagic, name_key
from rules.refusal import Refusal
from rules.rulebook import RULES
from rules.srd.casters import casting_classes
from tracker.grammar import values
from tracker.grammar.context import Content, Context
from tracker.system.text import either

_NUMERALS = dict(
    zip("123456789", ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"], strict=True)
)


class NamedSpell(Struct, frozen=True):
    name: str
    entry: str | None  # in the catalogue
    metamagic: tuple[Metamagic, ...] = ()


def spell_likes(caster: Creature) -> list[Ability]:
    """Returns its spell-like abilities. Items are left out, as they are for `use`."""
    # A spell that it holds goes by the name of the ability that cast it.
    printed = {each.name: each for each in caster.sheet.abilities}
    found = abilities_of(caster, RULES).values()
    own = (printed.get(each.name, each) if each.again else each for each in found)
    return [each for each in own if each.casts and "item" not in each.tags]


def own_names(context: Context, caster: Creature) -> list[str]:
    """Returns the spells that its sheet or the settings name, spelled as in the catalogue."""
    sheet, spells = caster.sheet, context.sources.spells
    lists = (*sheet.prepared.values(), *sheet.powers.values())
    held = (name.removesuffix("*").strip() for names in lists for name in names)
    found = [
        *(_without_adjectives(name, spells)[0] for name in held),
        *(each.casts or "" for each in spell_likes(caster)),
        *dict(context.state.settings.spell_dcs),
    ]
    ours = {name_key(name): name for name in spells.names()} if found else {}
    return list(dict.fromkeys(ours.get(name_key(name), name) for name in found))


def whole_name(typed: str, known: Iterable[str]) -> str | None:
    key = name_key(typed)
    return next((name for name in known if name_key(name) == key), None)


def listings_of(spells: Content, names: Iterable[str]) -> tuple[Ability, ...]:
    """Returns the catalogue's spells among prepared names, each with only its levels and tags."""
    plain = (_without_adjectives(name.removesuffix("*").strip(), spells)[0] for name in names)
    entries = dict.fromkeys(whole_name(name, spells.names()) for name in plain)
    return tuple(
        Ability(entry, levels=spells.levels(entry), tags=spells.ability(entry).tags)
        for entry in filter(None, entries)
    )


def _without_adjectives(typed: str, spells: Content) -> tuple[str, tuple[Metamagic, ...]]:
    """Splits the metamagic off `empowered fireball`, but leaves `silent image` whole."""
    first, _, rest = typed.partition(" ")
    if rest and first.lower() in BY_ADJECTIVE and not values.matches(typed, spells.names()):
        name, feats = _without_adjectives(rest, spells)
        return name, (BY_ADJECTIVE[first.lower()], *feats)
    return typed, ()


def could_be_a_spell(
    context: Context, caster: Creature | None, typed: str, *, in_part: bool = True
) -> bool:
    """Tells whether a spell fits. With `in_part`, words may be left out: `prot evil`."""
    spells = context.sources.spells
    name = _without_adjectives(typed, spells)[0]
    if name in spells.names():
        return True
    known = (*(own_names(context, caster) if caster else ()), *spells.names())
    return bool(values.matches(name, known) or (in_part and _with_words(name, known)))


def _with_words(typed: str, known: Iterable[str]) -> list[str]:
    starts = values.words_of(typed)
    holding = (name for name in known if starts[0] in name.casefold().replace("'", ""))
    return [name for name in holding if values.start_words_of(starts, name.replace("/", " "))]


def numbered_spell(typed: str, known: Iterable[str]) -> str | None:
    """Finds a spell whose numeral is typed as a digit, as in `summon monster 3`."""
    words, _, number = typed.rpartition(" ")
    if not words or (numeral := _NUMERALS.get(number)) is None:
        return None
    found = values.matches(f"{words} {numeral}", known)
    return next((name for name in found if name.endswith(f" {numeral}")), None)


def find_spell(context: Context, caster: Creature, typed: str, *, loosely: bool) -> NamedSpell:
    """Finds the spell by its whole name or, `loosely`, by the starts of its words.

    A name that fits nothing stands as typed, since it may be the GM's own spell.
    """
    spells, own = context.sources.spells, own_names(context, caster)
    typed, feats = _without_adjectives(typed, spells)
    if typed in spells.names() and not whole_name(typed, own):
        return NamedSpell(typed, typed, feats)
    name = whole_name(typed, (*own, *spells.names()))
    if name is None and loosely:
        name = (
            _only(typed, values.matches(typed, own))
            or _from_catalogue(typed, values.matches(typed, spells.names()), spells, caster)
            or _only(typed, _with_words(typed, own))
            or _from_catalogue(typed, _with_words(typed, spells.names()), spells, caster)
        )
    if name is None:
        return NamedSpell(typed, None, feats)
    entry = whole_name(name, spells.names())
    # A sheet may hold the short form that `prepare` was given.
    if entry is None and loosely:
        found = values.matches(name, spells.names()) or _with_words(name, spells.names())
        entry = found[0] if len(found) == 1 else None
    return NamedSpell(name, entry, feats)


def on_own_lists(spells: Content, caster: Creature, names: Iterable[str]) -> list[str]:
    """Returns those that the caster's classes and domains give it, the lowest level first."""
    own = {*casting_classes(caster.sheet), *caster.sheet.domains}
    if not own:
        return []
    levels = {}
    for name in names:
        if found := [level for group, level in spells.levels(name).items() if group in own]:
            levels[name] = min(found)
    return sorted(levels, key=levels.__getitem__)


def _from_catalogue(typed: str, found: list[str], spells: Content, caster: Creature) -> str | None:
    draws_on_any = caster.sheet.magic == "dynamic"
    listed = [] if draws_on_any or len(found) < 2 else on_own_lists(spells, caster, found)
    return _only(typed, listed or found)


def _only(typed: str, found: list[str]) -> str | None:
    """Returns the one name that is meant, and refuses if there are several.

    A name with which all the others begin wins, so `invis` is invisibility.
    """
    shortest = min(found, key=len, default=None)
    if not all(name == shortest or name.startswith(f"{shortest} ") for name in found):
        raise Refusal(f"'{typed}' could be {either(found)}.")
    return shortest
