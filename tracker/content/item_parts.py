"""Building a piece of gear from its entries: its armor and weapon figures."""

from collections.abc import Iterator
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from rules.abilities.items import thing
from rules.limits import MAX_BONUS, MAX_LEVEL, MAX_NESTING
from rules.model.ability import Attack, Grip, WeaponQuality
from rules.model.amounts import Damage
from rules.model.feature import Feature
from rules.model.gear import Armor, BodyPlace, Gear, Loading, Training, Weapon, Weight
from rules.model.predicates import IsOneOf
from rules.refusal import Refusal, did_you_mean
from rules.srd.weapons import (
    OTHER_END,
    dice_of,
    kinds_of,
    kinds_of_enhancement,
    resized,
    with_dice,
    with_kinds,
)
from tracker.content.item_entries import ItemBook, ItemEntry
from tracker.content.item_names import Recipe, recipe_for
from tracker.content.item_powers import POWER_KEYS, with_powers, with_stored_spells
from tracker.sheets.abilities import BadKey
from tracker.sheets.details import read_one_of
from tracker.sheets.filters import read_filter
from tracker.sheets.hits import with_hit, with_parts
from tracker.sheets.phrases import read_number
from tracker.sheets.vocabulary import read_damage_kinds
from tracker.system.text import either

_ARMOR_FIGURES = ("bonus", "max_dex", "check_penalty", "spell_failure")
_KEYS = (
    *("summary", "called", "like", "goes_on", "worn", "cl", "material", "masterwork", "sturdiness"),
    *("burdens", "used_up", "attuned", "holds", "forms", "weight", *_ARMOR_FIGURES, "ghost_touch"),
    *(
        "training",
        "grip",
        "hit",
        "other_end",
        "range",
        "thrown",
        "touch",
        "rated",
        "one_hand_only",
        "loading",
    ),
    *("shoots", "ammunition", "counts_as", "also_counts_as", "familiar", "martial_in_two_hands"),
    *("adds", "kinds", "loses", "damage", "sizes", "keen", "quality", "bane", "strikes_as"),
    *("thrown_adds", "artifact"),
    *POWER_KEYS,
)
_LIGHTER: dict[Weight, Weight] = {"heavy": "medium", "medium": "light"}
_HARDNESS_A_PLUS, _HP_A_PLUS, _LEVELS_A_PLUS = 2, 10, 3


def build(recipe: Recipe, book: ItemBook) -> Gear:
    piece = _built(recipe, book, magic=True)
    assert piece
    if piece.ammunition:
        bows = (each for each in book.entries if each.text("shoots") == piece.ammunition)
        piece = replace(piece, shot_from=tuple(each.name for each in bows))
    if piece.armor and piece.armor.ghost_touch:
        kind = "shield" if piece.armor.is_shield else "armor"
        gives = f"+{piece.armor.bonus + piece.enhancement} {kind} ac vs incorporeal"
        piece = with_powers(piece, ItemEntry(piece.name, {"gives": gives}, recipe.base.path, ""))
    if recipe.store and recipe.stored:
        piece = with_stored_spells(piece, recipe.store, recipe.stored)
    for form in recipe.base.lines("forms"):
        with recipe.base.reading("forms"):
            piece = _with_form(piece, recipe_for(form, book), book)
    if recipe.base.keys.get("artifact"):  # No antimagic or dispelling stops it.
        piece = replace(piece, caster_level=0)
    if piece.caster_level:
        piece = replace(piece, mundane=_built(recipe, book, magic=False))
    if better := recipe.base.keys.get("attuned"):
        with recipe.base.reading("attuned"):
            if not isinstance(better, dict) or "to" not in better:
                raise Refusal("attuned is a table of keys, and its key to says for whom.")
        keys = {**recipe.base.keys, **better}
        entry = ItemEntry(recipe.base.name, keys, recipe.base.path, recipe.base.title)
        owners = entry.words("to")
        del keys["to"]
        attuned = _built(replace(recipe, base=entry), book, magic=True)
        piece = replace(piece, attuned_to=owners, attuned=attuned)
    try:
        return msgspec.convert(msgspec.to_builtins(piece), Gear)  # It checks the limits.
    except msgspec.ValidationError as error:
        with recipe.base.reading(""):
            raise Refusal(str(error)) from None


def _with_form(piece: Gear, form: Recipe, book: ItemBook) -> Gear:
    """Adds the attacks of another weapon that the piece can turn into."""
    other = _built(form, book, magic=True)
    if not (piece.weapon and other and other.weapon):
        raise Refusal("a weapon's forms are other weapons.")
    name = f"{piece.name} as {form.base.name}"
    ways = (replace(way, name=name) for way in other.weapon.attacks)
    return replace(piece, weapon=replace(piece.weapon, attacks=(*piece.weapon.attacks, *ways)))


def _built(recipe: Recipe, book: ItemBook, *, magic: bool) -> Gear | None:
    """Returns the piece, or without `magic` what is left of it when its magic stops."""
    recipes = list(_unfolded(recipe, book))
    if not magic and "cl" in recipes[0].base.keys:
        return None
    size = next((step.size for step in reversed(recipes) if step.size), None)
    piece, masterwork = Gear(recipe.name, size=size), False
    for step in recipes:
        for named in ([step.base], *step.additions):
            entry = _fitting(piece, named) if named[0].is_addition else named[0]
            masterwork = masterwork or bool(entry.keys.get("masterwork"))
            if magic or "cl" not in entry.keys:
                piece = _with_entry(piece, entry)
        if step.rating is not None:
            piece = _rated(piece, step.rating)
    enhancement = max(step.enhancement for step in recipes)
    if (enhancement or recipe.size) and not (piece.armor or piece.weapon):
        raise Refusal(
            f"Only a weapon or armor has a size or a plus, and {recipes[0].name} is neither."
        )
    if (
        enhancement
        or masterwork
        or (piece.caster_level and len(recipes) + len(recipe.additions) > 1)
    ):
        piece = _finely_made(piece, enhancement if magic else 0)
    return piece


def _unfolded(recipe: Recipe, book: ItemBook, depth: int = 0) -> Iterator[Recipe]:
    """Yields what a named item is `like`, and then its own recipe."""
    if like := recipe.base.text("like"):
        with recipe.base.reading("like"):
            if depth > MAX_NESTING:
                raise Refusal("it is like itself.")
            inner = recipe_for(like, book)
        yield from _unfolded(inner, book, depth + 1)
    yield recipe


def _fitting(piece: Gear, named: list[ItemEntry]) -> ItemEntry:
    sorts = set(_sorts_of(piece))
    if found := next((each for each in named if sorts.intersection(each.words("goes_on"))), None):
        return found
    places = sorted({word for each in named for word in each.words("goes_on")})
    raise Refusal(f"{named[0].name.capitalize()} can't go on that. It is for: {either(places)}.")


def _sorts_of(piece: Gear) -> Iterator[str]:
    if piece.armor:
        yield from (
            ("shield",) if piece.armor.is_shield else ("armor", f"{piece.armor.weight} armor")
        )
    elif piece.ammunition:
        yield from ("weapon", "ammunition", "piercing")
    elif piece.weapon:
        yield "weapon"
        for way in piece.weapon.attacks:
            yield "melee" if not way.ranged else "ranged" if piece.weapon.shoots else "thrown"
            yield from kinds_of(way)


def _with_entry(piece: Gear, entry: ItemEntry) -> Gear:
    with entry.reading(""):
        if unknown := next((key for key in entry.keys if key not in _KEYS), None):
            raise BadKey(
                unknown, f"there is no key '{unknown[:40]}'.{did_you_mean(unknown, _KEYS)}"
            )
    for key in (key for key in _KEYS if key in entry.keys):
        with entry.reading(key):
            piece = _with_key(piece, key, entry)
    return with_powers(piece, entry)


def _with_key(piece: Gear, key: str, entry: ItemEntry) -> Gear:
    text = entry.text(key).lower()
    match key:
        case "worn":
            return replace(piece, place=_one_of(text, BodyPlace))
        case "cl":
            return replace(
                piece, caster_level=max(piece.caster_level, read_number(text, 1, MAX_LEVEL))
            )
        case "material":
            if piece.material:
                raise Refusal(f"it is of {piece.material} already.")
            return replace(piece, material=text)
        case "used_up":
            return replace(piece, used_up=text == "true")
        case "burdens":
            return replace(piece, burdens=(*piece.burdens, *_owner_tests(text)))
        case "holds":
            return replace(piece, holds=_one_of(text, BodyPlace))
        case "sturdiness":
            hardness, _, points = text.partition("/")
            hit_points = _changed(piece.hit_points, points) if points else piece.hit_points
            return replace(
                piece, hardness=_changed(piece.hardness, hardness), hit_points=hit_points
            )
        case "weight" if text != "lighter":
            armor = replace(piece.armor or Armor("light", 0), weight=_one_of(text, Weight))
            return replace(piece, armor=armor, place="shield" if armor.is_shield else "body")
        case "weight" | "ghost_touch" | "bonus" | "max_dex" | "check_penalty" | "spell_failure":
            if piece.armor is None:
                raise Refusal(f"only armor has {key}. Give its weight too.")
            return replace(piece, armor=_with_armor_key(piece.armor, key, text))
        case "training":
            return replace(piece, weapon=_weapon(piece.name, entry), place=piece.place or "held")
        case "ammunition":
            shot = Attack(piece.name, (0,), (Damage("0"),), ranged=True)
            stock = Feature(piece.name, "item", piece.name, abilities=(thing(piece.name, 1),))
            piece = replace(piece, ammunition=text, weapon=Weapon((shot,)))
            return replace(piece, place="held", features=(stock,))
        case (
            "counts_as"
            | "also_counts_as"
            | "thrown"
            | "range"
            | "adds"
            | "kinds"
            | "loses"
            | "damage"
            | "sizes"
            | "keen"
            | "quality"
            | "bane"
            | "strikes_as"
            | "thrown_adds"
        ):
            if piece.weapon is None:
                raise Refusal(f"only a weapon has {key}. Give its training, or what it is like.")
            return replace(piece, weapon=_with_weapon_key(piece.weapon, key, text))
    return piece


def _owner_tests(text: str) -> Iterator[IsOneOf]:
    for test in read_filter(text):
        if not isinstance(test, IsOneOf):
            raise Refusal("give an alignment or a type for each negative level.")
        yield test


def _one_of(text: str, choices: object) -> Any:
    return read_one_of(text, get_args(choices))


def _changed(figure: int, text: str) -> int:
    """Reads a new figure, or a change to the old one: `15`, `-2`, `+100%`."""
    number = read_number(text.removesuffix("%"), -MAX_BONUS, MAX_BONUS)
    if text.endswith("%"):
        return figure + round(figure * number / 100)
    return max(0, figure + number) if text.startswith(("+", "-")) else number


def _with_armor_key(armor: Armor, key: str, text: str) -> Armor:
    if key == "weight":
        return replace(armor, weight=_LIGHTER.get(armor.weight, armor.weight))
    if key == "ghost_touch":
        return replace(armor, ghost_touch=text == "true")
    if (figure := getattr(armor, key)) is None and text.startswith(("+", "-")):
        return armor
    return replace(armor, **{key: _changed(figure or 0, text)})


def _weapon(name: str, entry: ItemEntry) -> Weapon:
    keys, grip = entry.keys, _one_of(entry.text("grip").lower(), Grip)
    bare = Attack(
        "weapon", (0,), ranged="range" in keys, touch="touch" in keys, grip=grip, weapon=entry.name
    )
    bare = replace(bare, one_hand_only="one_hand_only" in keys)
    ways = [replace(with_hit(bare, entry.text("hit").lower()), name=name)]
    if other := entry.text("other_end").lower():
        ways.append(replace(with_hit(bare, other), name=f"{name[:60]}{OTHER_END}", grip="light"))
    # Another of a thrown weapon must be drawn, which is as slow as loading a sling.
    is_thrown = "thrown" in keys or ("range" in keys and "shoots" not in keys)
    return Weapon(
        tuple(ways),
        _one_of(entry.text("training").lower(), Training),
        familiar=entry.text("familiar").lower() or None,
        martial_in_two_hands="martial_in_two_hands" in keys,
        shoots=entry.text("shoots").lower() or None,
        loading=_one_of(
            entry.text("loading").lower() or ("move" if is_thrown else "free"), Loading
        ),
        rated="rated" in keys,
    )


def _with_weapon_key(weapon: Weapon, key: str, text: str) -> Weapon:
    if key == "also_counts_as":
        return replace(weapon, also_counts_as=text)
    if key == "thrown":
        in_hand = tuple(way for way in weapon.attacks if not way.ranged)
        increment = read_number(text, 1, MAX_BONUS)
        thrown = (
            replace(way, ranged=True, grip="one-handed", increment=increment) for way in in_hand[:1]
        )
        return replace(weapon, attacks=(*in_hand, *thrown))
    return replace(
        weapon, attacks=tuple(_with_attack_key(way, key, text) for way in weapon.attacks)
    )


def _with_attack_key(way: Attack, key: str, text: str) -> Attack:
    match key:
        case "counts_as":
            return replace(way, weapon=text)
        case "range":
            return replace(way, increment=_changed(way.increment or 0, text)) if way.ranged else way
        case "keen":
            return way if way.keen else replace(way, threat=max(2, 2 * way.threat - 21), keen=True)
        case "quality":
            return replace(way, qualities=(*way.qualities, _one_of(text, WeaponQuality)))
        case "bane":
            return replace(way, bane=text)
        case "strikes_as":
            return _enhanced(way, read_number(text, 0, MAX_BONUS))
        case _ if not way.damage:
            return way
        case "thrown_adds":
            return with_parts(way, text) if way.ranged else way
        case "adds":
            added = with_parts(way, text)  # A flaming burst is flaming already.
            return replace(added, damage=tuple(dict.fromkeys(added.damage)))
        case "kinds":
            return with_kinds(way, (*kinds_of(way), *read_damage_kinds(text)))
        case "loses":
            return with_kinds(way, tuple(kind for kind in kinds_of(way) if kind != text))
        case "sizes":
            return with_dice(way, resized(dice_of(way), read_number(text, -8, 8)))
    return with_dice(way, dice_of(way).plus(read_number(text, -MAX_BONUS, MAX_BONUS)))


def _rated(piece: Gear, rating: int) -> Gear:
    if not (piece.weapon and piece.weapon.rated):
        raise Refusal("Only a composite bow has a Strength rating.")
    ways = tuple(replace(way, rating=rating) for way in piece.weapon.attacks)
    return replace(piece, weapon=replace(piece.weapon, attacks=ways))


def _finely_made(piece: Gear, enhancement: int) -> Gear:
    """Counts in masterwork and an enhancement. Neither helps a shield's bash."""
    piece = replace(
        piece,
        enhancement=enhancement,
        caster_level=max(piece.caster_level, _LEVELS_A_PLUS * enhancement),
        hardness=piece.hardness + _HARDNESS_A_PLUS * enhancement,
        hit_points=piece.hit_points + _HP_A_PLUS * enhancement,
    )
    if armor := piece.armor:
        return replace(piece, armor=replace(armor, check_penalty=max(0, armor.check_penalty - 1)))
    if weapon := piece.weapon:
        ways = tuple(_enhanced(way, enhancement) for way in weapon.attacks)
        return replace(piece, weapon=replace(weapon, attacks=ways))
    return piece


def _enhanced(way: Attack, bonus: int) -> Attack:
    way = replace(way, bonuses=(max(1, bonus),), enhancement=bonus, masterwork=True)
    if not (bonus and way.damage):
        return way
    kinds = (*kinds_of(way), *kinds_of_enhancement(bonus))
    return with_kinds(with_dice(way, dice_of(way).plus(bonus)), kinds)
