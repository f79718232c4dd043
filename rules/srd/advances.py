"""What one character level is worth on a sheet. Gain, loss and restoration share it."""

from collections import Counter
from itertools import zip_longest

from msgspec.structs import replace

from rules.features.held import held_by
from rules.features.unarmed import with_unarmed_dice
from rules.limits import MAX_LEVEL
from rules.model.amounts import Reduction
from rules.model.base import SAVES, SCORES, Save, Score
from rules.model.creature import Advance
from rules.model.effect import Effect
from rules.model.sheet import ClassLevels, LevelRecord, Sheet
from rules.srd.classes import CLASSES, LAST_CLASS_LEVEL, CharacterClass
from rules.srd.totals import (
    follow_features,
    iterating,
    iteratives_at,
    shift_base_attack,
    shift_every_ac,
    shift_iteratives,
    shift_save,
    shift_score,
)

# An `Advance` holds what its level's features add to these.
_IN_AN_ADVANCE = (*SAVES, "hp", "init", "speed", "ac")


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
    """Returns what the highest level brought, by its record or else by the fallbacks."""
    record = sheet.record.get(sheet.level, LevelRecord())
    name = sheet.classes[-1].name if sheet.classes else None
    known = CLASSES.get(name or "")
    guessed = replace(
        record,
        hp=sheet.hp // sheet.level if record.hp is None else min(record.hp, sheet.hp - 1),
        ability=record.ability or (_highest_score(sheet) if gives_ability(sheet.level) else None),
        skills=record.skills or _from_highest_skills(sheet, known),
    )
    lower = _without_feats(_without_class_level(sheet), record.feats)
    if guessed.ability:
        lower = shift_score(lower, guessed.ability, -1)
    advance = _advance(lower, sheet, name, guessed)
    casts = any(advance.slots) or (known and known.spells)
    return replace(
        advance,
        slots=_slots_lost(sheet, lower, advance.slots) if casts else (),
        traits=tuple(each for each in advance.traits if each in sheet.traits),
        speed=min(advance.speed, sheet.speed),
        dr=min(advance.dr, _unbypassable_dr(sheet)),
        iteratives=_iteratives_moved(sheet, -advance.bab),
        skills={
            skill: min(ranks, sheet.skills.get(skill, ranks))
            for skill, ranks in advance.skills.items()
        },
    )


def next_advance(sheet: Sheet, name: str | None, record: LevelRecord) -> Advance:
    raised = shift_score(sheet, record.ability, 1) if record.ability else sheet
    advance = _advance(
        sheet, _with_feats(_with_class_level(raised, name), record.feats), name, record
    )
    begins_to_cast = sheet.magic is None and not any(
        count > 0 for count in _daily_slots(sheet).values()
    )
    has_slots = begins_to_cast or sheet.magic in ("prepared", "spontaneous")
    return replace(
        advance,
        slots=advance.slots if has_slots else (),
        iteratives=_iteratives_moved(sheet, advance.bab),
    )


def _iteratives_moved(sheet: Sheet, bab_change: int) -> tuple[int, ...]:
    same = iteratives_at(sheet.bab) == iteratives_at(sheet.bab + bab_change)
    return () if same else iterating(sheet)


def _advance(lower: Sheet, higher: Sheet, name: str | None, record: LevelRecord) -> Advance:
    """Returns the step between two sheets that differ only in level, classes, feats and scores."""
    # What a raised score adds through a feature is shifted with that score.
    old, new = held_by(replace(lower, scores=higher.scores)), held_by(higher)

    def gain(*stats: str) -> int:
        return new.total(*stats) - old.total(*stats)

    def reduction(sources: list[Effect]) -> int:
        return max(
            (each.dr.amount for each in sources if each.dr and not each.dr.bypass), default=0
        )

    bab, saves = _table_steps(CLASSES.get(name or ""), higher.class_level(name or ""), higher.level)
    for save in SAVES:
        saves[save] += gain(save, "saves")
    had = {trait for source in old.sources for trait in source.traits}
    before, after = _daily_slots(lower), _daily_slots(higher)
    return Advance(
        higher.level,
        name,
        hp=(record.hp or 0) + gain("max_hp"),
        bab=bab,
        fort=saves["fort"],
        ref=saves["ref"],
        will=saves["will"],
        init=gain("init"),
        speed=max(0, gain("speed")),
        ac=gain("ac"),
        dr=reduction(new.sources) - reduction(old.sources),
        traits=tuple(trait for each in new.sources for trait in each.traits if trait not in had),
        slots=tuple(after[level] - before[level] for level in range(max(after, default=-1) + 1)),
        ability=record.ability,
        skills=record.skills,
        feats=record.feats,
    )


def _table_steps(
    known: CharacterClass | None, in_class: int, level: int
) -> tuple[int, dict[Save, int]]:
    """Returns what the level adds to base attack and to each base save."""
    if known is None:
        return 0, dict.fromkeys(SAVES, 0)
    if level > LAST_CLASS_LEVEL:
        return level % 2, dict.fromkeys(SAVES, 1 - level % 2)
    return known.base_attack(in_class) - known.base_attack(in_class - 1), {
        save: known.base_save(save, in_class) - known.base_save(save, in_class - 1)
        for save in SAVES
    }


def _daily_slots(sheet: Sheet) -> Counter[int]:
    """Returns the slots by the tables of all the sheet's classes, with bonus spells."""
    slots: Counter[int] = Counter()
    for known, levels in _known_classes(sheet):
        if known.casting:
            slots.update(known.daily_slots(levels, sheet.score(known.casting)))
    return slots


def _known_classes(sheet: Sheet) -> list[tuple[CharacterClass, int]]:
    names = dict.fromkeys(taken.name for taken in sheet.classes if taken.name in CLASSES)
    return [(CLASSES[name], sheet.class_level(name)) for name in names]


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
    """Returns the slots lost with a level.

    A spell level that goes out of reach takes all of its slots along, however they were earned.
    """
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


def _unbypassable_dr(sheet: Sheet) -> int:
    return max((each.amount for each in sheet.dr if not each.bypass), default=0)


def _without_class_level(sheet: Sheet) -> Sheet:
    classes = sheet.classes[:-1]
    if sheet.classes and sheet.classes[-1].levels > 1:
        classes += (replace(sheet.classes[-1], levels=sheet.classes[-1].levels - 1),)
    return replace(sheet, level=sheet.level - 1, classes=classes)


def _with_class_level(sheet: Sheet, name: str | None) -> Sheet:
    classes = sheet.classes
    if classes and classes[-1].name == name:
        classes = (*classes[:-1], replace(classes[-1], levels=classes[-1].levels + 1))
    elif name:
        classes = (*classes, ClassLevels(name, 1))
    return replace(sheet, level=sheet.level + 1, classes=classes)


def _with_feats(sheet: Sheet, feats: tuple[str, ...]) -> Sheet:
    """Adds the feats that it lacks, and those that it may take again."""
    repeatable = {each.of for each in sheet.features if each.gives and each.gives.stacks}
    new = (each for each in feats if each not in sheet.feats or each in repeatable)
    return replace(sheet, feats=(*sheet.feats, *new))


def _without_feats(sheet: Sheet, feats: tuple[str, ...]) -> Sheet:
    left = list(reversed(sheet.feats))
    for lost in feats:
        if listed := next((each for each in left if each.lower() == lost.lower()), None):
            left.remove(listed)
    return replace(sheet, feats=tuple(reversed(left)))


def with_advance(sheet: Sheet, advance: Advance) -> Sheet:
    sheet = sheet.with_features(advance.features)
    if advance.ability:
        sheet = shift_score(sheet, advance.ability, 1)
    higher = replace(
        _with_feats(_with_class_level(sheet, advance.class_name), advance.feats),
        traits=tuple(dict.fromkeys(sheet.traits + advance.traits)),
    )
    if higher.magic is None and any(advance.slots):
        known = CLASSES.get(advance.class_name or "")
        score = known.casting if known else None
        higher = replace(
            higher,
            magic="spontaneous" if score == "cha" else "prepared",  # Only they cast by Charisma.
            casting=higher.casting or (score if score in higher.scores else None),
        )
    return _shifted(sheet, higher, advance, 1)


def without_advance(sheet: Sheet, advance: Advance) -> Sheet:
    lower = replace(
        _without_feats(_without_class_level(sheet), advance.feats),
        traits=tuple(trait for trait in sheet.traits if trait not in advance.traits),
    )
    sheet = _shifted(sheet, lower, advance, -1)
    return shift_score(sheet, advance.ability, -1) if advance.ability else sheet


def _shifted(before: Sheet, sheet: Sheet, advance: Advance, sign: int) -> Sheet:
    sheet = follow_features(before, with_unarmed_dice(sheet, before), given=_IN_AN_ADVANCE)
    sheet = shift_iteratives(shift_base_attack(sheet, sign * advance.bab), advance.iteratives, sign)
    for save in SAVES:
        sheet = shift_save(sheet, save, sign * getattr(advance, save))
    sheet = shift_every_ac(sheet, sign * advance.ac)
    if advance.dr:
        left = _unbypassable_dr(sheet) + sign * advance.dr
        others = tuple(each for each in sheet.dr if each.bypass)
        sheet = replace(sheet, dr=(*others, Reduction(left)) if left > 0 else others)
    skills = dict(sheet.skills)
    for skill, ranks in advance.skills.items():
        skills[skill] = skills.get(skill, 0) + sign * ranks
    if any(advance.slots):
        slots = zip_longest(sheet.slots, advance.slots, fillvalue=0)
        sheet = replace(sheet, slots=tuple(max(0, held + sign * step) for held, step in slots))
        if sheet.caster_level:
            sheet = replace(sheet, caster_level=min(MAX_LEVEL, max(1, sheet.caster_level + sign)))
    return replace(
        sheet,
        hp=max(1, sheet.hp + sign * advance.hp),
        init=sheet.init + sign * advance.init,
        speed=max(0, sheet.speed + sign * advance.speed),
        heal=None if sheet.heal is None else sheet.heal + sign * advance.skills.get("heal", 0),
        skills={skill: ranks for skill, ranks in skills.items() if ranks > 0},
    )
