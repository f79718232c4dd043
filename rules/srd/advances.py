"""What one character level is worth on a sheet. Gain, loss and restoration share it."""

from collections.abc import Iterable
from itertools import zip_longest

from msgspec.structs import replace

from rules.model.amounts import Reduction
from rules.model.base import SAVES, SCORES, Save, Score
from rules.model.creature import Advance
from rules.model.sheet import RULE_TRAITS, ClassLevels, LevelRecord, Sheet
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL, CharacterClass
from rules.srd.totals import (
    class_level,
    iterating,
    iteratives_at,
    shift_base_attack,
    shift_iteratives,
    shift_save,
    shift_score,
)

_SAVE_FEATS: dict[Save, str] = {
    "fort": "great fortitude",
    "ref": "lightning reflexes",
    "will": "iron will",
}


def gives_ability(level: int) -> bool:
    return level % 4 == 0


def gives_feat(level: int) -> bool:
    return level == 1 or level % 3 == 0


def starting_xp(level: int) -> int:
    return 500 * level * (level - 1)


def midpoint_xp(level: int) -> int:
    return 500 * level * level


def xp_of(sheet: Sheet) -> int:
    return starting_xp(sheet.level) if sheet.xp is None else sheet.xp


def latest_advance(sheet: Sheet) -> Advance:
    """From the record of that level where there is one, and by the fallbacks where not."""
    record = sheet.record.get(sheet.level, LevelRecord())
    name = sheet.classes[-1].name if sheet.classes else None
    known = CLASSES.get(name or "")
    guessed = replace(
        record,
        hp=sheet.hp // sheet.level if record.hp is None else min(record.hp, sheet.hp - 1),
        ability=record.ability or (_highest_score(sheet) if gives_ability(sheet.level) else None),
        skills=record.skills or _from_highest_skills(sheet, known),
    )
    advance = _advance(sheet, sheet.level, name, class_level(sheet, name or ""), guessed)
    lower = _without_class_level(sheet)
    held = set(sheet.traits).difference(_class_traits(lower))
    return replace(
        advance,
        slots=_slots_lost(sheet, lower, advance.slots) if known and known.spells else (),
        traits=tuple(trait for trait in advance.traits if trait in held),
        dr=min(advance.dr, _unbypassed(sheet)),
        iteratives=_iteratives_moved(sheet, -advance.bab),
        skills={
            skill: min(ranks, sheet.skills.get(skill, ranks))
            for skill, ranks in advance.skills.items()
        },
    )


def next_advance(sheet: Sheet, name: str | None, record: LevelRecord) -> Advance:
    advance = _advance(sheet, sheet.level + 1, name, class_level(sheet, name or "") + 1, record)
    has_slots = sheet.magic in ("prepared", "spontaneous")
    return replace(
        advance,
        slots=advance.slots if has_slots else (),
        iteratives=_iteratives_moved(sheet, advance.bab),
    )


def _iteratives_moved(sheet: Sheet, bab_change: int) -> tuple[int, ...]:
    same = iteratives_at(sheet.bab) == iteratives_at(sheet.bab + bab_change)
    return () if same else iterating(sheet)


def _advance(
    sheet: Sheet, level: int, name: str | None, in_class: int, record: LevelRecord
) -> Advance:
    feats = [feat.lower() for feat in record.feats]
    saves = {save: 2 * (feat in feats) for save, feat in _SAVE_FEATS.items()}
    bab, slots, features = 0, [], []
    if known := CLASSES.get(name or ""):
        features = known.features_at(in_class)
        grace = max(0, sheet.modifier("cha")) if "divine grace" in features else 0
        epic = level > LAST_CLASS_LEVEL
        bab = level % 2 if epic else known.base_attack(in_class) - known.base_attack(in_class - 1)
        for save in SAVES:
            step = known.base_save(save, in_class) - known.base_save(save, in_class - 1)
            saves[save] += grace + (1 - level % 2 if epic else step)
        score = sheet.score(known.casting) if known.casting else None
        before, after = known.daily_slots(in_class - 1, score), known.daily_slots(in_class, score)
        slots = [
            after.get(each, 0) - before.get(each, 0) for each in range(max(after, default=-1) + 1)
        ]
    return Advance(
        level,
        name,
        hp=record.hp or 0,
        bab=bab,
        fort=saves["fort"],
        ref=saves["ref"],
        will=saves["will"],
        init=4 * ("improved initiative" in feats),
        dr=sum(feature.endswith("damage reduction") for feature in features),
        traits=_rule_traits([*feats, *features]),
        slots=tuple(slots),
        ability=record.ability,
        skills=record.skills,
        feats=record.feats,
    )


def _rule_traits(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(trait for name in names if (trait := name.replace(" ", "-")) in RULE_TRAITS)


def _known_classes(sheet: Sheet) -> list[tuple[CharacterClass, int]]:
    names = dict.fromkeys(taken.name for taken in sheet.classes if taken.name in CLASSES)
    return [(CLASSES[name], class_level(sheet, name)) for name in names]


def _class_traits(sheet: Sheet) -> tuple[str, ...]:
    return _rule_traits(
        feature
        for known, levels in _known_classes(sheet)
        for feature, gained in known.features.items()
        if min(gained) <= levels
    )


def _highest_score(sheet: Sheet) -> Score:
    return max(SCORES, key=lambda score: sheet.score(score) or 0)


def skill_points(sheet: Sheet, known: CharacterClass | None) -> int:
    return max(1, (known.skill_points if known else 2) + sheet.modifier("int"))


def _from_highest_skills(sheet: Sheet, known: CharacterClass | None) -> dict[str, int]:
    left = dict(sheet.skills)
    for _ in range(min(skill_points(sheet, known), sum(left.values()))):
        left[max(left, key=left.__getitem__)] -= 1
    return {
        skill: ranks - left[skill] for skill, ranks in sheet.skills.items() if ranks > left[skill]
    }


def _slots_lost(sheet: Sheet, lower: Sheet, by_table: tuple[int, ...]) -> tuple[int, ...]:
    """A spell level that goes out of reach takes all its slots along, however they were earned."""
    in_reach = {
        spell_level
        for known, levels in _known_classes(lower)
        for spell_level in known.table_slots(levels)
    }
    all_known = all(taken.name in CLASSES for taken in lower.classes)
    gone = set(range(len(by_table))) - in_reach if all_known else set()
    return tuple(
        held if spell_level in gone else min(held, step)
        for spell_level, (held, step) in enumerate(zip_longest(sheet.slots, by_table, fillvalue=0))
    )[: len(sheet.slots)]


def _unbypassed(sheet: Sheet) -> int:
    return max((each.amount for each in sheet.dr if not each.bypass), default=0)


def _without_class_level(sheet: Sheet) -> Sheet:
    classes = sheet.classes[:-1]
    if sheet.classes and sheet.classes[-1].levels > 1:
        classes += (replace(sheet.classes[-1], levels=sheet.classes[-1].levels - 1),)
    return replace(sheet, level=sheet.level - 1, classes=classes)


def with_advance(sheet: Sheet, advance: Advance) -> Sheet:
    if advance.ability:
        sheet = shift_score(sheet, advance.ability, 1)
    classes = sheet.classes
    if classes and classes[-1].name == advance.class_name:
        classes = (*classes[:-1], replace(classes[-1], levels=classes[-1].levels + 1))
    elif advance.class_name:
        classes = (*classes, ClassLevels(advance.class_name, 1))
    sheet = replace(
        sheet,
        level=sheet.level + 1,
        classes=classes,
        feats=tuple(dict.fromkeys(sheet.feats + advance.feats)),
        traits=tuple(dict.fromkeys(sheet.traits + advance.traits)),
    )
    return _shifted(sheet, advance, 1)


def without_advance(sheet: Sheet, advance: Advance) -> Sheet:
    lost_feats = {feat.lower() for feat in advance.feats}
    sheet = replace(
        _without_class_level(sheet),
        feats=tuple(feat for feat in sheet.feats if feat.lower() not in lost_feats),
        traits=tuple(trait for trait in sheet.traits if trait not in advance.traits),
    )
    sheet = _shifted(sheet, advance, -1)
    return shift_score(sheet, advance.ability, -1) if advance.ability else sheet


def _shifted(sheet: Sheet, advance: Advance, sign: int) -> Sheet:
    sheet = shift_iteratives(shift_base_attack(sheet, sign * advance.bab), advance.iteratives, sign)
    for save in SAVES:
        sheet = shift_save(sheet, save, sign * getattr(advance, save))
    if advance.dr:
        left = _unbypassed(sheet) + sign * advance.dr
        others = tuple(each for each in sheet.dr if each.bypass)
        sheet = replace(sheet, dr=(*others, Reduction(left)) if left > 0 else others)
    skills = dict(sheet.skills)
    for skill, ranks in advance.skills.items():
        skills[skill] = skills.get(skill, 0) + sign * ranks
    if any(advance.slots):
        slots = zip_longest(sheet.slots, advance.slots, fillvalue=0)
        sheet = replace(sheet, slots=tuple(max(0, held + sign * step) for held, step in slots))
    return replace(
        sheet,
        hp=max(1, sheet.hp + sign * advance.hp),
        init=sheet.init + sign * advance.init,
        heal=None if sheet.heal is None else sheet.heal + sign * advance.skills.get("heal", 0),
        skills={skill: ranks for skill, ranks in skills.items() if ranks > 0},
    )
