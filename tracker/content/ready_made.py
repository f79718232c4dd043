"""Ready-made foes: a race or a creature with class levels, and scores, gear, feats and spells."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import get_args

from msgspec.structs import replace

from rules.model.base import SCORES, Score
from rules.model.sheet import Alignment, Sheet
from rules.monsters.advancement import with_abilities_moved
from rules.monsters.bodies import has_hands, is_wielded
from rules.parts.figures import follow
from rules.refusal import Refusal
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL, TYPES
from rules.srd.skill_list import figure_for
from rules.srd.weapons import every_attack
from tracker.content.bestiary import entry_for
from tracker.content.building import built, changed
from tracker.content.equipping import equipped
from tracker.content.gear import describe_gear, gear_named, read_gear
from tracker.content.peoples import as_race
from tracker.content.prerequisites import unmet, unmet_for_class
from tracker.content.stepped import filled, reached, tables_of
from tracker.content.usual_spells import usual_spells
from tracker.sheets.implications import with_innate_kinds
from tracker.sheets.keys import read_value
from tracker.sheets.phrases import split_list

_ELITE, _NONELITE = (15, 14, 13, 12, 10, 8), (13, 12, 11, 10, 9, 8)
_LEAST_INT = 3  # of one who can learn a class


class _Kit:
    """One entry of `ready_made.toml`, as it is at a level."""

    def __init__(self, name: str, level: int) -> None:
        tables = tables_of("ready_made")
        self._keys, self._level = tables["any"] | tables[name], level
        self.blanks: dict[str, str] = {}

    def items(self, key: str) -> list[str]:
        steps = reached(self._keys.get(key, []), self._is_reached)
        return [item for text in steps for item in split_list(filled(text, self._blank))]

    def _is_reached(self, step: str) -> bool:
        if not step.isdecimal():
            raise Refusal(f"In ready_made.toml, a step is a level, and '{step[:40]}' isn't one.")
        return int(step) <= self._level

    def _blank(self, key: str) -> str:
        steps = reached(self._keys.get(key, []), self._is_reached)
        return self.blanks.get(key, "".join(steps))


def ready_made(kind: Sheet | str, class_name: str, level: int) -> Sheet:
    """Returns a foe of one class. `kind` is a creature, or a race that has an entry."""
    if class_name not in tables_of("ready_made"):
        raise Refusal(f"There is no ready-made {class_name}. Give its levels with class=.")
    if not 1 <= level <= LAST_CLASS_LEVEL:
        raise Refusal(f"A ready-made {class_name} has from 1 to {LAST_CLASS_LEVEL} levels.")
    is_npc = CLASSES[class_name].kind == "npc"
    kit = _Kit(class_name, (level + 1) // 2 if is_npc else level)
    sheet = _with_levels(kind, class_name, level)
    keys = _scores(sheet, kit, _NONELITE if is_npc else _ELITE)
    keys |= {key: ", ".join(kit.items(key)) for key in ("domains", "favored")}
    sheet = changed(sheet, keys | {"align": _alignment(sheet, class_name)})
    is_handless = isinstance(kind, Sheet) and not has_hands(kind)
    kit.blanks = _own_weapon(kind, kit) if isinstance(kind, Sheet) else {}
    gear = [*([] if is_handless else _arms(kit)), *kit.items("items"), *kit.items("trinkets")]
    worn = describe_gear(tuple(each for each in read_gear(", ".join(gear)) if not each.stowed))
    sheet = built(sheet.name, {"gear": worn}, _trained(sheet, kit))
    sheet = with_innate_kinds(replace(sheet, prepared=usual_spells(sheet)))
    return sheet if isinstance(kind, str) else with_abilities_moved(kind, sheet)


def _with_levels(kind: Sheet | str, class_name: str, level: int) -> Sheet:
    """Returns a member of the kind with plain scores. A monster keeps its own feats and skills."""
    keys, title = {"class": f"{class_name}{level}"}, class_name.title()
    if isinstance(kind, str):
        return built(f"{kind.title()} {title}", keys | {"race": kind})
    if (kind.score("int") or 0) < _LEAST_INT:
        raise Refusal(f"{kind.name} needs an Intelligence of {_LEAST_INT} to learn a class.")
    plain = as_race(kind)
    if kind.racial_hit_dice > 1 and not kind.classes:
        skilled = follow(equipped(kind), replace(equipped(kind), scores=plain.scores))
        plain = replace(follow(plain, replace(plain, feats=kind.feats)), checks=skilled.checks)
    if kind.class_level(kind.casts_as or ""):  # Its magic was of the class that it gives up.
        plain = replace(plain, magic=None, casting=None, casts_as=None, caster_level=None, slots=())
    return built(f"{kind.name} {title}", keys, replace(plain, prepared={}))


def _scores(sheet: Sheet, kit: _Kit, array: Iterable[int]) -> dict[str, str]:
    """Deals out an array over the race's adjustments, with a point at every fourth level."""
    order: list[Score] = [read_value("casting", each) for each in kit.items("scores")]
    had = {score: points for score in order if (points := sheet.score(score)) is not None}
    scores = {score: had[score] - 10 + points for score, points in zip(had, array, strict=False)}
    scores[next(iter(scores))] += sheet.level // 4 - sheet.racial_hit_dice // 4
    least = dict.fromkeys(SCORES, 1) | {"int": _LEAST_INT}
    return {score: str(max(least[score], points)) for score, points in scores.items()}


def _alignment(sheet: Sheet, class_name: str) -> str:
    """Returns its own alignment or, if its class bars that, the nearest."""

    def distance(other: str) -> tuple[bool, bool]:
        return other[-1] != own[-1], other[0] != own[0]

    own = sheet.align or "N"
    every = get_args(Alignment)
    allowed = [
        each for each in every if not unmet_for_class(replace(sheet, align=each), class_name)
    ]
    return min(allowed, key=distance, default=own)


def _own_weapon(creature: Sheet, kit: _Kit) -> dict[str, str]:
    """Returns the weapon that a monster trains in, in place of its class's, if there is one."""
    attacks = every_attack(creature)
    if not has_hands(creature):
        return {"weapon": next((each.weapon for each in attacks if each.weapon), "bite")}
    if creature.racial_hit_dice > 1 and kit.items("scores")[0] == "str":
        for attack in (each for each in attacks if is_wielded(each) and not each.ranged):
            with suppress(Refusal):  # A stat block may print a weapon that no table has.
                return {"weapon": gear_named(attack.weapon or attack.name).name}
    return {}


def _arms(kit: _Kit) -> list[str]:
    """Returns its weapons and armor, with no shield if the first weapon takes both hands."""
    pieces = {name: gear_named(name) for name in kit.items("arms_and_armor")}
    first = next((each.weapon for each in pieces.values() if each.weapon), None)
    if not first or first.attacks[0].grip != "two-handed":
        return list(pieces)
    return [name for name, each in pieces.items() if not (each.armor and each.armor.is_shield)]


def _trained(sheet: Sheet, kit: _Kit) -> Sheet:
    (taken,), racial, is_human = sheet.classes, sheet.racial_hit_dice, sheet.race == "human"
    skills = max(1, CLASSES[taken.name].skill_points + sheet.modifier("int")) + is_human
    sheet = _with_ranks(sheet, kit.items("skills")[:skills], taken.levels + (0 if racial else 3))
    feats = _feats_by(sheet.level) - _feats_by(racial) + is_human
    feats += sum(read_value("level", each) <= taken.levels for each in kit.items("bonus_feats"))
    sheet = _with_feats(sheet, kit.items("class_feats"))
    wishes = [*kit.items("feats"), *kit.items("spare_feats")]
    return _with_feats(sheet, _chosen(sheet, wishes, feats))


def _feats_by(hit_dice: int) -> int:
    return 1 + hit_dice // 3 if hit_dice else 0


def _chosen(sheet: Sheet, wishes: list[str], count: int) -> Iterator[str]:
    """Yields that many feats, each the first wish whose prerequisites it meets by then."""
    for _ in range(count):
        had = set(map(str.lower, sheet.feats))
        open_to_it = (each for each in wishes if each.lower() not in had and not unmet(sheet, each))
        if feat := next(open_to_it, None):
            sheet = replace(sheet, feats=(*sheet.feats, feat))
            yield feat


def _with_feats(sheet: Sheet, feats: Iterable[str]) -> Sheet:
    more = tuple(each for each in feats if each not in sheet.feats)
    return follow(sheet, equipped(replace(sheet, feats=sheet.feats + more))) if more else sheet


def _with_ranks(sheet: Sheet, skills: list[str], ranks: int) -> Sheet:
    gained = {skill: (figure_for(sheet.skills, skill) or 0) + ranks for skill in skills}
    return follow(sheet, replace(sheet, skills=sheet.skills | gained))


def completed(creature: Sheet) -> Sheet:
    """Gives an SRD dragon the feats, skills and spells that its tables leave open."""
    is_from_a_table = creature.type == "dragon" and not (creature.feats or creature.checks)
    if not (is_from_a_table and entry_for(creature.name)):
        return creature
    kit, sheet = _Kit("dragon", creature.level), equipped(creature)
    count = max(1, TYPES["dragon"].skill_points + sheet.modifier("int"))
    sheet = _with_ranks(sheet, kit.items("skills")[:count], sheet.level + 3)
    sheet = _with_feats(sheet, _chosen(sheet, kit.items("feats"), _feats_by(sheet.level)))
    return replace(sheet, prepared=sheet.prepared or usual_spells(sheet))
