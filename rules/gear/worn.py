"""Which of a sheet's gear is in use, and what its armor comes to."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.model.base import SIZES
from rules.model.feature import Feature
from rules.model.gear import Armor, BodyPlace, Gear
from rules.model.sheet import Sheet
from rules.srd.natures import groups_of, size_of

_ROOM: dict[BodyPlace | None, int | None] = {"finger": 2, "held": None, None: None}

_STEEL_HARDNESS = 10


def in_use(sheet: Sheet) -> list[Gear]:
    """Returns what is worn or ready, each piece in the form that it has for this owner now."""
    forms = (present_form(sheet, piece) for piece in sheet.gear if not piece.stowed)
    return [form for form in forms if form and form.count]


def present_form(sheet: Sheet, piece: Gear) -> Gear | None:
    if piece.melded:
        return None
    if piece.dormant:
        return piece.mundane and replace(piece.mundane, count=piece.count)
    if piece.attuned and not words_of_owner(sheet).isdisjoint(piece.attuned_to):
        return replace(piece.attuned, count=piece.count)
    return piece


def item_features(sheet: Sheet) -> Iterator[Feature]:
    """Yields what its gear in use gives it. Several of a thing each have their daily uses."""
    for piece in in_use(sheet):
        for feature in piece.features:
            abilities = tuple(_times(each, piece.count) for each in feature.abilities)
            yield replace(feature, abilities=abilities) if piece.count > 1 else feature


def _times(ability: Ability, count: int) -> Ability:
    limit = ability.limit
    return (
        replace(ability, limit=replace(limit, uses=limit.uses * count))
        if limit and limit.uses
        else ability
    )


def words_of_owner(sheet: Sheet) -> frozenset[str]:
    """Returns what an item may ask of its owner: a type, race, alignment, class or feat."""
    return groups_of(sheet).union(
        (each.name for each in sheet.classes), map(str.lower, sheet.feats)
    )


def in_the_way(gear: Iterable[Gear], piece: Gear) -> list[Gear]:
    """Returns what must come off before a piece can go on, the longest worn first."""
    worn = [each for each in gear if not each.stowed]
    if piece.ammunition:
        return [each for each in worn if each.ammunition == piece.ammunition]
    if (room := _ROOM.get(piece.place, 1)) is None:
        return []
    room += sum(each.holds == piece.place for each in worn)
    rivals = [each for each in worn if each.place == piece.place]
    return rivals[: max(0, len(rivals) + 1 - room)]


def put_on(pieces: Iterable[Gear]) -> tuple[Gear, ...]:
    """Returns the pieces in order, each stowed if an earlier one has taken its place."""
    gear: list[Gear] = []
    for piece in pieces:
        gear.append(replace(piece, stowed=True) if in_the_way(gear, piece) else piece)
    return tuple(gear)


def armor_worn(sheet: Sheet) -> Iterator[tuple[Gear, Armor]]:
    """Yields its suit and its shield."""
    share = 2 if size_of(sheet) <= SIZES.index("tiny") else 1  # The tiny get half of the bonus.
    worn = ((piece, piece.armor) for piece in in_use(sheet) if piece.armor)
    return ((piece, replace(armor, bonus=armor.bonus // share)) for piece, armor in worn)


def check_penalty(sheet: Sheet) -> int:
    return sum(armor.check_penalty for _, armor in armor_worn(sheet))


def is_of_metal(piece: Gear) -> bool:
    """Tells whether a suit or a shield is of metal, by its hardness before any magic."""
    is_hard = piece.hardness - 2 * piece.enhancement >= _STEEL_HARDNESS
    return is_hard and piece.material not in ("darkwood", "dragonhide")
