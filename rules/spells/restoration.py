"""The three restorations, and raise dead."""

from rules.dice import D4
from rules.model.base import DAY, SCORES, Score
from rules.model.commands import Apply
from rules.model.creature import CreatureId
from rules.model.effect import NEGATIVE_LEVEL
from rules.model.events import Revived
from rules.refusal import Refusal
from rules.srd.abilities import mend, mend_all_damage
from rules.srd.conditions import FATIGUE
from rules.srd.effects import ease_exhaustion, end_conditions, end_effects
from rules.srd.healing import living_among
from rules.srd.hit_points import put_hp_up
from rules.srd.initiative import rejoin
from rules.srd.levels import change_sheet, lose_level, restore_level
from rules.srd.slots import risk_spells
from rules.srd.totals import shift_score
from rules.table import Table

_WEEK = 7 * DAY
_RAISED_LOSES_SPELL_ON = 5  # or less, on a d10


def lesser(table: Table, command: Apply, _: int) -> None:
    for who in living_among(table, command.targets):
        if score := _pick_score(table, command, who, table[who].ability_damage):
            points = table.roll(command.by, "damage", D4, "points restored")
            mend(table, who, score, damage=points)
        ease_exhaustion(table, who)


def standard(table: Table, command: Apply, level: int) -> None:
    for who in living_among(table, command.targets):
        _cleanse(table, who)
        if score := _pick_score(table, command, who, table[who].ability_drain):
            mend(table, who, score, drain=table[who].ability_drain[score])
        _restore_latest_level(table, who, level * DAY)


def greater(table: Table, command: Apply, level: int) -> None:
    for who in living_among(table, command.targets):
        _cleanse(table, who)
        for score, points in table[who].ability_drain.items():
            mend(table, who, score, drain=points)
        while _restore_latest_level(table, who, level * _WEEK):
            pass


def _cleanse(table: Table, who: CreatureId) -> None:
    end_effects(table, who, lambda effect: effect.name == NEGATIVE_LEVEL)
    mend_all_damage(table, who)
    end_conditions(table, who, *FATIGUE)


def _pick_score(
    table: Table, command: Apply, who: CreatureId, harmed: dict[Score, int]
) -> Score | None:
    """The one named, or the player's choice. With no one to ask, the worst hit."""
    if not harmed:
        return None
    worst_last = sorted(harmed, key=harmed.__getitem__)
    chosen = command.variant or table.choose(who, "score", worst_last, "which score is restored")
    for score in worst_last:
        if score == chosen:
            return score
    raise Refusal(f"{table[who].name} needs {' or '.join(worst_last)} restored, not {chosen}.")


def _restore_latest_level(table: Table, who: CreatureId, within: int) -> bool:
    lost = table[who].lost_levels
    if not lost:
        return False
    if table.state.clock - lost[-1].clock > within:
        table.remark(f"{table[who].name}'s level was lost too long ago for this caster.")
        return False
    restore_level(table, who)
    return True


def raise_dead(table: Table, command: Apply, level: int) -> None:
    for who in command.targets:
        _require_raisable(table, who, level)
        # The price is paid before life returns, so that a lost point of Con can't kill again.
        sheet = table[who].sheet
        if sheet.level > 1:
            lose_level(table, who, for_good=True)
        else:
            change_sheet(table, who, shift_score(sheet, "con", -2), "loses 2 Con for good")
        for score in SCORES:
            _lift_to_one(table, who, score)
        hp = min(table[who].sheet.level, table.stats(who).max_hp)
        table.emit(Revived(who, 0))
        put_hp_up(table, who, hp, "raise dead", hp)
        risk_spells(table, who, _RAISED_LOSES_SPELL_ON)
        rejoin(table, who)


def _require_raisable(table: Table, who: CreatureId, level: int) -> None:
    creature, name = table[who], table[who].name
    if not creature.death:
        raise Refusal(f"{name} isn't dead.")
    if creature.sheet.lifeless:
        raise Refusal(f"Raise dead can't bring back {name}, who wasn't alive.")
    if table.state.clock - creature.death.clock > level * DAY:
        days = -(-(table.state.clock - creature.death.clock) // DAY)
        raise Refusal(
            f"{name} has been dead too long for caster level {level}. It takes cl={days}."
        )
    if creature.sheet.level == 1 and (creature.sheet.score("con") or 10) <= 2:
        raise Refusal(f"{name} hasn't the 2 Con to lose, and can't be raised.")


def _lift_to_one(table: Table, who: CreatureId, score: Score) -> None:
    creature, base = table[who], table[who].sheet.score(score)
    damage, drain = creature.ability_damage.get(score, 0), creature.ability_drain.get(score, 0)
    if base is not None and (short := 1 - (base - damage - drain)) > 0:
        mend(table, who, score, damage=short, drain=max(0, short - damage))
