"""What one character level is worth on a sheet. Gain, loss and restoration share it."""

from collections.abc import Iterable
from itertools import chain, repeat, zip_longest

from msgspec.structs import replace

from rules.features.held import held_by
from rules.model.amounts import Reduction
from rules.model.base import SCORES, Score
from rules.model.creature import Advance
from rules.model.sheet import ClassLevels, LevelRecord, Sheet
from rules.parts.figures import follow, shift_score
from rules.srd.classes import class_table, progression_of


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
    ranks = record.skills or _from_highest_skills(sheet, name)
    advance = Advance(
        sheet.level,
        name,
        ability=record.ability or (_highest_score(sheet) if gives_ability(sheet.level) else None),
        skills={skill: min(n, sheet.skills.get(skill, n)) for skill, n in ranks.items()},
        feats=record.feats,
    )
    lower = follow(sheet, _below(sheet, advance))
    if record.hp is not None:
        hp = min(record.hp, sheet.hp - 1) + _hp_besides_the_die(lower, sheet)
    elif sheet.hp_by:
        hp = sheet.hp - lower.hp
    else:
        hp = sheet.hp // sheet.level + _hp_besides_the_die(lower, sheet)
    left = shift_score(lower, advance.ability, -1).slots if advance.ability else lower.slots
    lost_traits = _traits_by_features(sheet) - _traits_by_features(lower)
    return replace(
        advance,
        hp=hp,
        slots=tuple(
            held - kept for held, kept in zip(sheet.slots, chain(left, repeat(0)), strict=False)
        ),
        traits=tuple(each for each in sheet.traits if each in lost_traits),
        dr=min(_dr_by_features(sheet) - _dr_by_features(lower), _plain_dr(sheet.dr)),
    )


def next_advance(sheet: Sheet, name: str | None, record: LevelRecord) -> Advance:
    advance = Advance(
        sheet.level + 1, name, ability=record.ability, skills=record.skills, feats=record.feats
    )
    higher = follow(sheet, _above(sheet, advance))
    return replace(
        advance,
        hp=(record.hp or 0) + _hp_besides_the_die(sheet, higher),
        dr=_dr_by_features(higher) - _dr_by_features(sheet) if _plain_dr(sheet.dr) else 0,
    )


def with_advance(sheet: Sheet, advance: Advance) -> Sheet:
    lower = sheet.with_features(advance.features)
    if advance.ability:
        lower = shift_score(lower, advance.ability, 1)
    higher = follow(lower, _above(lower, advance))
    return replace(
        higher,
        hp=max(1, lower.hp + advance.hp),
        traits=tuple(dict.fromkeys(sheet.traits + advance.traits)),
        dr=_with_plain_dr(sheet.dr, advance.dr),
        slots=_added(sheet.slots, advance.slots) if advance.slots else higher.slots,
    )


def without_advance(sheet: Sheet, advance: Advance) -> Sheet:
    lower = replace(
        follow(sheet, _below(sheet, advance)),
        hp=max(1, sheet.hp - advance.hp),
        traits=tuple(trait for trait in sheet.traits if trait not in advance.traits),
        dr=_with_plain_dr(sheet.dr, -advance.dr),
    )
    return shift_score(lower, advance.ability, -1) if advance.ability else lower


def _above(sheet: Sheet, advance: Advance) -> Sheet:
    """Returns the sheet with the level's class, feats and ranks, and its totals not yet moved."""
    higher = _with_feats(_with_class_level(sheet, advance.class_name), advance.feats)
    return _with_ranks(higher, advance.skills, 1)


def _below(sheet: Sheet, advance: Advance) -> Sheet:
    lower = _without_feats(_without_class_level(sheet), advance.feats)
    return _with_ranks(lower, advance.skills, -1)


def _hp_besides_the_die(lower: Sheet, higher: Sheet) -> int:
    """Returns what a level's features add to the hit points, as Toughness does."""
    by_con = lower.level * (higher.modifier("con") - lower.modifier("con"))
    return by_con + held_by(higher).total("max_hp") - held_by(lower).total("max_hp")


def _added(slots: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    added = tuple(max(0, a + b) for a, b in zip_longest(slots, more, fillvalue=0))
    return added if any(added[len(more) :]) else added[: len(more)]


# A printed sheet may list a trait or a damage reduction that a class gives it anyway.


def _traits_by_features(sheet: Sheet) -> set[str]:
    return {trait for source in held_by(sheet).sources for trait in source.traits}


def _dr_by_features(sheet: Sheet) -> int:
    return _plain_dr(source.dr for source in held_by(sheet).sources if source.dr)


def _plain_dr(reductions: Iterable[Reduction]) -> int:
    """Returns the damage reduction that nothing bypasses."""
    return max((each.amount for each in reductions if not each.bypass), default=0)


def _with_plain_dr(reductions: tuple[Reduction, ...], change: int) -> tuple[Reduction, ...]:
    if not change:
        return reductions
    left, others = _plain_dr(reductions) + change, tuple(r for r in reductions if r.bypass)
    return (*others, Reduction(left)) if left > 0 else others


def _highest_score(sheet: Sheet) -> Score:
    return max(SCORES, key=lambda score: sheet.score(score) or 0)


def skill_points(sheet: Sheet, class_name: str | None) -> int:
    table = progression_of(sheet, class_name) or class_table(class_name)
    return max(1, table.skill_points + sheet.modifier("int"))


def _from_highest_skills(sheet: Sheet, class_name: str | None) -> dict[str, int]:
    left = dict(sheet.skills)
    for _ in range(min(skill_points(sheet, class_name), sum(left.values()))):
        left[max(left, key=left.__getitem__)] -= 1
    return {
        skill: ranks - left[skill] for skill, ranks in sheet.skills.items() if ranks > left[skill]
    }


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


def _with_ranks(sheet: Sheet, ranks: dict[str, int], sign: int) -> Sheet:
    skills = sheet.skills | {
        name: sheet.skills.get(name, 0) + sign * n for name, n in ranks.items()
    }
    return replace(sheet, skills={name: n for name, n in skills.items() if n > 0})
