"""Gaining, losing and restoring levels, and experience."""

from collections.abc import Collection, Iterator
from itertools import pairwise, zip_longest
from typing import Literal

from msgspec.structs import replace

from rules.dice import Dice
from rules.features.held import gained_at
from rules.kept import kept_by_identity
from rules.limits import MAX_LEVEL, MAX_NUMBER
from rules.model.base import SAVES, SCORES, CreatureId
from rules.model.commands import ClearChecklist, GainLevel, GainXp
from rules.model.creature import Advance, Chore, LostLevel
from rules.model.events import ChecklistChanged, LevelChanged, SheetChanged
from rules.model.feature import Feature
from rules.model.sheet import Sheet
from rules.monsters.advancement import rated_anew
from rules.parts.figures import follow, shift_score
from rules.refusal import Refusal
from rules.srd import advances
from rules.srd.bonds import following
from rules.srd.classes import class_table, progression_of
from rules.srd.hit_points import die_if_spent, give_back_hp, keep_within_maximum, lose_hp
from rules.srd.slots import refit_slots
from rules.table import Rule, Table


def _follow_sheet(table: Table, who: CreatureId) -> None:
    """Brings the rest of a creature into line with its changed sheet."""
    refit_slots(table, who)
    keep_within_maximum(table, who, "maximum")
    die_if_spent(table, who)
    table.notify(Rule.sheet_changed, who)


def change_sheet(table: Table, who: CreatureId, sheet: Sheet, summary: str) -> None:
    table.emit(SheetChanged(who, sheet, summary))
    _follow_sheet(table, who)


def change_parts(
    table: Table, who: CreatureId, after: Sheet, summary: str, given: Collection[str] = ()
) -> None:
    """Changes a creature's parts, such as its gear or a score, and all that follows from them."""
    before = table[who]
    change_sheet(table, who, follow(before.sheet, after, given), summary)
    # Current hit points move with a maximum that wasn't typed.
    shift = table[who].sheet.hp - before.sheet.hp
    if shift and "hp" not in given and not table[who].death:
        if shift > 0:
            give_back_hp(table, who, shift, "constitution")
        elif loss := max(0, table[who].hp - before.hp - shift):
            lose_hp(table, who, loss, "constitution")


@kept_by_identity  # A forecast takes the same level away in fight after fight.
def _one_level_down(before: Sheet) -> tuple[Advance, Sheet, str, list[str]]:
    """Returns the latest level, the sheet without it, a summary, and the player's chores."""
    advance = advances.latest_advance(before)
    sheet = advances.without_advance(before, advance)
    sheet = replace(sheet, xp=advances.midpoint_xp(sheet.level))
    chores = list(_left_to_the_player(before, sheet, advance))
    return advance, sheet, _summary(advance, sheet, before, "-"), chores


def lose_level(table: Table, who: CreatureId, *, for_good: bool = False) -> None:
    creature = table[who]
    advance, sheet, summary, chores = _one_level_down(creature.sheet)
    lost = (*creature.lost_levels, LostLevel(advance, table.state.clock))
    if for_good:
        # Earlier losses can still be restored, each now bringing back the level below its own.
        lost = tuple(LostLevel(lower.advance, loss.clock) for loss, lower in pairwise(lost))
    _change_level(table, who, sheet, "lost", summary, lost)
    if items := [Chore(advance.level, chore) for chore in chores]:
        table.emit(ChecklistChanged(who, (*creature.checklist, *items)))


def restore_level(table: Table, who: CreatureId) -> None:
    """Gives back the level that was lost last, at that level's starting XP."""
    creature = table[who]
    advance = creature.lost_levels[-1].advance
    sheet = advances.with_advance(creature.sheet, advance)
    sheet = replace(
        sheet, xp=max(advances.xp_of(creature.sheet), advances.starting_xp(sheet.level))
    )
    _change_level(
        table,
        who,
        sheet,
        "restored",
        _summary(advance, creature.sheet, sheet, "+"),
        creature.lost_levels[:-1],
    )
    undone = tuple(item for item in creature.checklist if item.level != advance.level)
    if undone != creature.checklist:
        table.emit(ChecklistChanged(who, undone))


def gain_level(table: Table, command: GainLevel) -> None:
    who, record = command.who, command.record
    creature = table[who]
    sheet = creature.sheet.with_features(command.features)
    if sheet.level >= MAX_LEVEL:
        raise Refusal(f"Level {MAX_LEVEL} is the limit.")
    name = command.class_name or (sheet.classes[-1].name if sheet.classes else None)
    if record.hp is None:
        if (known := progression_of(sheet, name)) is None:
            raise Refusal(
                f"How many hit points does {creature.name} gain? Add hp=N, or name an SRD class."
            )
        raised = shift_score(sheet, record.ability, 1) if record.ability else sheet
        die = Dice(((1, known.hit_die),), raised.modifier("con"))
        rolled = table.roll(who, "damage", die, "hit points for the new level")
        record = replace(record, hp=max(1, rolled))
    advance = advances.next_advance(sheet, name, record)
    higher = advances.with_advance(sheet, advance)
    xp = max(advances.xp_of(sheet), advances.starting_xp(higher.level))
    higher = replace(higher, xp=xp, record={**sheet.record, higher.level: record})
    higher = higher if creature.side == "party" else rated_anew(sheet, higher)
    # A level earned again can't also be restored.
    _change_level(
        table,
        who,
        higher,
        "gained",
        _summary(advance, sheet, higher, "+"),
        creature.lost_levels[:-1],
    )
    table.notify(Rule.renewed, who, creature.sheet)
    if advances.gives_ability(higher.level) and not record.ability:
        table.tell("raises-a-score", figures=(higher.level,))


def _change_level(
    table: Table,
    who: CreatureId,
    sheet: Sheet,
    cause: Literal["gained", "lost", "restored"],
    summary: str,
    lost_levels: tuple[LostLevel, ...],
) -> None:
    master = table[who]
    table.emit(LevelChanged(who, sheet, cause, summary, lost_levels))
    _follow_hp(table, who, master.sheet)
    for other in table.creatures:
        followed = following(other.sheet, master.name, master.sheet, sheet)
        if other.id != who and followed != other.sheet:
            table.emit(
                SheetChanged(other.id, followed, f"follows {master.name} to level {sheet.level}")
            )
            _follow_hp(table, other.id, other.sheet)


def _follow_hp(table: Table, who: CreatureId, before: Sheet) -> None:
    _follow_sheet(table, who)
    gain = table[who].sheet.hp - before.hp
    if gain > 0 and not table[who].death:
        give_back_hp(table, who, gain, "level")


def _summary(advance: Advance, lower: Sheet, higher: Sheet, sign: str) -> str:
    def step(field: str) -> int:
        return int((getattr(higher, field) or 0) - (getattr(lower, field) or 0))

    figures = {"maximum hp": step("hp"), "base attack": step("bab"), "initiative": step("init")}
    figures |= {save.title(): step(save) for save in SAVES}
    figures |= {
        each.title(): (higher.score(each) or 0) - (lower.score(each) or 0) for each in SCORES
    }
    slots = zip_longest(higher.slots, lower.slots, fillvalue=0)
    figures |= {f"level {level} slots": more - fewer for level, (more, fewer) in enumerate(slots)}
    figures |= {"AC": step("ac"), "ft. of speed": step("speed"), "damage reduction": advance.dr}
    figures |= advance.skills
    parts = [f"{sign}{amount} {name}" for name, amount in figures.items() if amount > 0]
    in_class = higher.class_level(advance.class_name or "")
    earlier = {
        each.name
        for each in higher.features
        if each.of == advance.class_name and each.levels[0] < in_class
    }
    features = (
        f"a step of {feature.name}" if feature.name in earlier else feature.name
        for feature in gained_at(higher, advance.class_name, in_class)
        if feature.runs and not feature.progression and not _only_moves_totals(feature)
    )
    return ", ".join([*parts, *dict.fromkeys((*map(str.lower, advance.feats), *features))])


def _only_moves_totals(feature: Feature) -> bool:
    moved = {each.modifier.stat for each in feature.gives.modifiers} if feature.gives else set()
    return bool(moved) and moved <= {"speed", "ac", "proficient"}


def _left_to_the_player(sheet: Sheet, lower: Sheet, advance: Advance) -> Iterator[str]:
    """Yields what a lost level takes that our sheet doesn't hold."""
    if progression_of(sheet, advance.class_name):
        gained = gained_at(sheet, advance.class_name, sheet.class_level(advance.class_name or ""))
        yield from (f"give up {feature.name}" for feature in gained if not feature.runs)
    elif advance.class_name or not sheet.hit_dice:
        yield "lower base attack, base saves and class abilities"
        if sheet.slots:
            yield "give up the slots that level brought"
    if advances.gives_feat(advance.level) and not advance.feats:
        yield "give up the feat taken at that level"
    if not advance.skills:
        ranks = advances.skill_points(sheet, advance.class_name)
        yield f"take {ranks} ranks off the highest-ranked skills"
    by_table = any(class_table(taken.name).spells for taken in sheet.classes)
    score = None if by_table else sheet.casting
    if sheet.slots and score and lower.modifier(score) < sheet.modifier(score):
        yield f"give up any bonus spell that the higher {score.title()} gave"
    if sheet.magic == "spontaneous":
        yield "give up the spells learned"
    if sheet.magic == "psionic":
        yield "lower powers known and power points"


def clear_checklist(table: Table, command: ClearChecklist) -> None:
    table.emit(ChecklistChanged(table[command.who].id))


def gain_xp(table: Table, command: GainXp) -> None:
    for who in command.targets:
        add_xp(table, who, command.amount)


def require_xp(table: Table, who: CreatureId, cost: int) -> None:
    """Objects to a cost that would take a level. One whose XP isn't counted can always pay."""
    payer, xp = table[who], table[who].sheet.xp
    if xp is not None and xp - cost < advances.starting_xp(payer.sheet.level):
        table.object_to(f"That costs {cost:,} XP, and {payer.name} would lose a level.")


def add_xp(table: Table, who: CreatureId, amount: int) -> None:
    sheet = table[who].sheet
    xp = min(max(0, advances.xp_of(sheet) + amount), 100 * MAX_NUMBER)
    summary = f"{amount:+,} XP, now {xp:,}"
    if xp >= advances.starting_xp(sheet.level + 1):
        summary += f", enough for level {sheet.level + 1}"
    table.emit(SheetChanged(who, replace(sheet, xp=xp), summary))
