"""What `race=` brings: one of the races that have an entry, or a creature taken as a race."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from rules.model.ability import Attack
from rules.model.base import SCORES, Score
from rules.model.sheet import ClassLevels, Sheet
from rules.parts.figures import follow
from tracker.content.equipping import equipped
from tracker.content.feature_books import books
from tracker.content.kinds import unarmored_speed
from tracker.sheets.keys import read_value
from tracker.system.toml import read_toml

# A race of one Hit Die is printed as a warrior with these scores. Any other has 10s and 11s.
_WARRIOR = dict(zip(SCORES, (13, 11, 12, 10, 9, 8), strict=True))
_WORN = ("armor", "shield", "armor enhancement", "shield enhancement")


@cache
def _bodies() -> Mapping[str, Mapping[str, str]]:
    return read_toml(Path(__file__).with_name("peoples.toml"))


def race_names() -> list[str]:
    return list(books().book("race"))


def with_race_keys(sheet: Sheet, keys: Mapping[str, str]) -> dict[str, str]:
    """Adds the size, senses and subtype of a race that has an entry, in place of the last one's."""
    race = read_value("race", keys["race"]) if "race" in keys else sheet.race
    if race == sheet.race and "subtypes" not in keys:
        return dict(keys)
    typed = read_value("subtypes", keys["subtypes"]) if "subtypes" in keys else sheet.subtypes
    subtypes = [each for each in typed if each != sheet.race]
    if race and race in books().book("race"):
        subtypes.append(race)
    body = dict.fromkeys(_bodies().get(sheet.race or "", ()), "-") | {
        **_bodies().get(race or "", {})
    }
    if race == sheet.race or race in sheet.subtypes:
        body = {}
    return {**body, **keys, "subtypes": ", ".join(subtypes)}


def bare(model: Sheet) -> Sheet:
    """Returns a creature without its gear, its printed armor and its made weapons."""

    def own(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return tuple(each for each in attacks if each.grip in (None, "natural"))

    model = equipped(model)
    parts = {kind: points for kind, points in model.ac_parts.items() if kind not in _WORN}
    routines = (each for each in model.full_attacks if own(each) == each)
    sheet = replace(model, attacks=own(model.attacks), full_attacks=tuple(routines))
    return follow(model, replace(sheet, gear=(), ac_parts=parts, max_dex=None))


def as_race(creature: Sheet) -> Sheet:
    """Returns a member of a creature's kind with plain scores, and no gear, feats or skills."""
    sheet, is_warrior = bare(creature), creature.classes == (ClassLevels("warrior", 1),)
    scores: dict[Score, int | None] = {}
    for score in SCORES:
        if (points := sheet.score(score)) is not None:
            points = points - _WARRIOR[score] + 10 if is_warrior else points - points % 2
        scores[score] = points and max(1, points)
    plain = replace(sheet, scores=scores, feats=(), skills={}, checks={}, heal=None, notes=())
    return replace(follow(sheet, plain), speed=unarmored_speed(creature))
