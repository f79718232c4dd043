"""Sheets from `KEY=VALUE` text, and back."""

import unicodedata
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.energy_drain import ENERGY_DRAIN
from rules.limits import MAX_NAME
from rules.model.ability import Ability, UseAbility
from rules.model.base import SAVES, SCORES
from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from rules.srd.weapons import every_attack
from tracker.sheets import implications
from tracker.sheets.ability_edits import with_edits
from tracker.sheets.attacks import joins_attacks
from tracker.sheets.key_list import KEYS
from tracker.sheets.phrases import PLAIN_SIGNS, is_nothing
from tracker.system.text import plain_text, printable

__all__ = [
    "KEYS",
    "build_sheet",
    "example_of",
    "given_by",
    "read_name",
    "read_value",
    "revise_sheet",
    "sheet_values",
    "spelt_out",
    "validated",
]

MAX_VALUE = 4_000  # characters, in any key but the notes and the abilities

_BLANK = Sheet("?", 1)
_BY_LINE = ("notes", "abilities")
# These set no field here. `content.building` reads the last two, which need the content.
_SHORTHANDS = ("drain_by", "poison", "scores", "gear", "hd")
_FIELDS = {"class": "classes", "cl": "caster_level", "full_attack": "full_attacks"}


def build_sheet(name: str, values: Mapping[str, str]) -> Sheet:
    sheet = revise_sheet(replace(_BLANK, name=read_name(name)), values)
    if "hp" not in map(str.lower, values):
        raise Refusal(f"{sheet.name} needs hit points. Try hp={KEYS['hp'].example}.")
    return sheet


def revise_sheet(sheet: Sheet, values: Mapping[str, str]) -> Sheet:
    """Changes the keys given, and what follows from them. `hp` is the maximum."""
    texts = spelt_out(values)
    typed = {key: read_value(key, text) for key, text in texts.items()}
    if (
        typed.get("attacks")
        and "full_attack" not in typed
        and joins_attacks(_tidy(texts["attacks"]))
    ):
        typed["full_attack"] = read_value("full_attack", texts["attacks"])
    revised = _assigned(sheet, typed)
    if "ac" in typed and "flat" not in typed and sheet.flat is not None:
        revised = replace(revised, flat=sheet.flat + revised.ac - sheet.ac)
    if "senses" in typed:
        revised = implications.with_sense_traits(sheet, revised)
    if not typed.keys().isdisjoint(("attacks", "full_attack", "subtypes", "dr")):
        revised = implications.with_innate_kinds(revised)
    revised = implications.with_riders(sheet, revised, typed)
    revised = implications.with_level(sheet, revised, typed)
    revised = implications.with_class_slots(sheet, revised, typed)
    revised = implications.with_magic(revised, typed)
    revised = implications.with_room_for_spells(revised, typed)
    try:
        return validated(revised)
    except Refusal as refusal:
        raise Refusal(f"{sheet.name}: {refusal}") from None


def sheet_values(sheet: Sheet) -> dict[str, str]:
    """Returns the keys from which `build_sheet` makes this sheet again."""
    carried = (implications.as_carried(sheet, each) for each in sheet.abilities)
    sheet, values = replace(sheet, abilities=tuple(carried)), {}
    for key, notation in KEYS.items():
        value = _value_on(sheet, key)
        if key == "hp" or value != _value_on(_BLANK, key):
            values[key] = "-" if value is None else notation.write(value)
    # Silence would let these be implied otherwise.
    if sheet.hit_dice and not sheet.classes:
        values["level"] = str(sheet.level)
    elif sheet.classes and not sheet.racial_hit_dice:
        values.pop("level", None)
    implied = implications.with_magic(sheet, ("class",))
    values |= {
        key: "-" for key in ("magic", "casting") if _value_on(implied, key) != _value_on(sheet, key)
    }
    if not sheet.slots and implications.with_class_slots(_BLANK, sheet, ("class",)).slots:
        values["slots"] = "-"
    attacks = every_attack(sheet)
    draining = [attack for attack in attacks if UseAbility(ENERGY_DRAIN) in attack.riders]
    if sheet.drain and attacks and not draining:
        values["drain_by"] = "none"
    return {key: values[key] for key in KEYS if key in values}


def read_name(name: str) -> str:
    tidy = " ".join(unicodedata.normalize("NFC", printable(plain_text(name))).split())
    if not 0 < len(tidy) <= MAX_NAME:
        raise Refusal(f"A name needs from 1 to {MAX_NAME} characters.")
    return tidy


def read_value(key: str, text: str) -> Any:
    """Returns what one key's text stands for, as the sheet holds it."""
    if key not in KEYS:
        raise Refusal(f"There is no key '{_brief(key)}'.{did_you_mean(key, KEYS)} See help keys.")
    text = "\n".join(map(_tidy, text.split("\n"))) if key in _BY_LINE else _tidy(text)
    if is_nothing(text) and key != "hp":
        return None if text and key in (*SCORES, *SAVES) else _value_on(_BLANK, key)
    try:
        if len(text) > MAX_VALUE and key not in _BY_LINE:
            raise Refusal(f"that is longer than {MAX_VALUE:,} characters.")
        value = KEYS[key].read(text)
        if key == "abilities":  # An edit makes sense only on the sheet that it is for.
            validated(replace(_BLANK, abilities=tuple(filter(None, value.values()))))
        else:
            validated(_assigned(_BLANK, {key: value}))
    except Refusal as refusal:
        example = example_of(key)
        reason = _brief(str(refusal), 200)
        raise Refusal(f"{key}={_quoted(_brief(text))}: {reason} Example: {example}") from None
    return value


def given_by(values: Mapping[str, str]) -> tuple[str, ...]:
    """Returns the fields and scores that these keys set."""
    return tuple(_FIELDS.get(key, key) for key in spelt_out(values))


def example_of(key: str) -> str:
    return f"{key}={_quoted(KEYS[key].example)}"


def spelt_out(values: Mapping[str, str]) -> dict[str, str]:
    """Returns the keys with `scores` as six, and `class=fighter level=5` as `class=fighter5`."""
    texts = {key.lower(): text for key, text in values.items()}
    for score, points in (read_value("scores", texts.pop("scores", "")) or {}).items():
        if score in texts:
            raise Refusal(f"{score}= is one of the six scores, which are given already.")
        texts[score] = "-" if points is None else str(points)
    name, level = texts.get("class", "").strip(), texts.get("level", "").strip()
    if level.isdecimal() and name.replace(" ", "").isalpha() and not is_nothing(name):
        return texts | {"class": f"{name}{read_value('level', level)}"}
    return texts


def _value_on(sheet: Sheet, key: str) -> Any:
    if key in SCORES:
        return sheet.score(key)
    return () if key in _SHORTHANDS else getattr(sheet, _FIELDS.get(key, key))


def _assigned(sheet: Sheet, typed: Mapping[str, Any]) -> Sheet:
    plain = (key for key in typed if key not in (*SCORES, *_SHORTHANDS, "abilities"))
    sheet = replace(sheet, **{_FIELDS.get(key, key): typed[key] for key in plain})
    if typed.get("abilities") == ():
        sheet = replace(sheet, abilities=())
    sheet = with_edits(sheet, typed.get("abilities") or {})
    abilities: dict[str, Ability | None] = {each.name: each for each in sheet.abilities}
    if "poison" in typed:
        abilities["poison"] = typed["poison"]
    sheet = replace(sheet, abilities=tuple(filter(None, abilities.values())))
    scores = {score: typed.get(score, sheet.score(score)) for score in SCORES}
    if sheet.lifeless:
        scores["con"] = None
    return replace(sheet, scores={score: value for score, value in scores.items() if value != 10})


def validated(sheet: Sheet) -> Sheet:
    try:
        return msgspec.convert(msgspec.to_builtins(sheet), Sheet)
    except msgspec.ValidationError as error:
        bound, _, place = str(error).replace("`", "").partition(" - at $.")
        raise Refusal(f"{place} is past its limit ({bound.lower()}).") from None


def _tidy(text: str) -> str:
    return " ".join(printable(text).translate(PLAIN_SIGNS).split())


def _brief(text: str, most: int = 60) -> str:
    return printable(text if len(text) <= most else f"{text[: most - 3]}...")


def _quoted(text: str) -> str:
    return f'"{text}"' if " " in text else text
