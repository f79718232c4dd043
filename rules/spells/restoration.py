"""Heal and the three restorations: the spells that undo what lasts."""

from rules.abilities.amounts import roll_amount, user_of
from rules.abilities.filters import on_one_side
from rules.dice import D4
from rules.functions import function
from rules.model.ability import Invoke
from rules.model.amounts import Scaled
from rules.model.base import DAY, SCORES, CreatureId, Score
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.keywords import SUPERNATURAL
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.srd.conditions import FATIGUE
from rules.srd.effects import ease_exhaustion, end_conditions, end_effects
from rules.srd.healing import cure
from rules.srd.levels import restore_level
from rules.srd.scores import mend, mend_all_damage, mend_all_drain
from rules.table import Rule, Table

_WEEK = 7 * DAY


@function("make-whole AMOUNT", "cures {amount}, and all ability damage", roles=("heals",))
def _make_whole(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    points = roll_amount(table, use, who, call.amount or Scaled(), use.origin.ability)
    mend_all_damage(table, who)
    for rule in table.rules_at(Rule.made_whole):
        points = rule.made_whole(table, who, points)
    cure(table, who, points)


@function("restore [WORD]", "{restores}", words=("lesser", "greater"), roles=("score",))
def _restore(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    if "lesser" in call.words:
        _restore_a_little(table, use, who)
        return
    _cleanse(table, who)
    if "greater" in call.words:
        mend_all_drain(table, who)
        while _restore_latest_level(table, who, use.origin.level * _WEEK):
            pass
        return
    if score := _pick_score(table, use, who, table[who].ability_drain):
        mend(table, who, score, drain=table[who].ability_drain[score])
    _restore_latest_level(table, who, use.origin.level * DAY)


def _restore_a_little(table: Table, use: Resolution, who: CreatureId) -> None:
    """Ends a spell that lowers a score, or else cures damage to one."""
    cursed = {score: 0 for each in table[who].effects for score in _lowered(table, who, each)}
    if score := _pick_score(table, use, who, cursed | table[who].ability_damage):
        if score in cursed:
            end_effects(table, who, lambda effect: score in _lowered(table, who, effect))
        else:
            points = table.roll(user_of(table, use), "damage", D4, "points restored")
            mend(table, who, score, damage=points)
    ease_exhaustion(table, who)


def _lowered(table: Table, who: CreatureId, effect: Effect) -> list[Score]:
    """Returns the scores that a hostile magic lowers. The price of a gift like growth is spared."""
    origin = effect.origin
    is_magic = origin.spell_level is not None or SUPERNATURAL in origin.tags
    if not is_magic or not {"curse", "undispellable"}.isdisjoint(origin.tags):
        return []
    changes = [each for each in effect.modifiers if each.stat in SCORES]
    caster = table.state.creatures.get(origin.by or 0)
    is_forced = caster is not None and not on_one_side(caster, table[who])
    if not is_forced and any(each.amount >= 0 for each in changes):
        return []
    return [x for x in SCORES if any(each.stat == x and each.amount < 0 for each in changes)]


def _cleanse(table: Table, who: CreatureId) -> None:
    end_effects(table, who, lambda effect: effect.name == NEGATIVE_LEVEL)
    end_effects(table, who, lambda effect: bool(_lowered(table, who, effect)))
    mend_all_damage(table, who)
    end_conditions(table, who, *FATIGUE)


def _pick_score(
    table: Table, use: Resolution, who: CreatureId, harmed: dict[Score, int]
) -> Score | None:
    """Returns the score named, or the player's choice, or with no one to ask the worst hit."""
    if not harmed:
        return None
    worst_last = sorted(harmed, key=harmed.__getitem__)
    chosen = use.choice or table.choose(who, "score", worst_last, "which score is restored")
    for score in worst_last:
        if score == chosen:
            return score
    raise Refusal(f"{table[who].name} needs {' or '.join(worst_last)} restored, not {chosen}.")


def _restore_latest_level(table: Table, who: CreatureId, within: int) -> bool:
    lost = table[who].lost_levels
    if not lost:
        return False
    if table.state.clock - lost[-1].clock > within:
        table.tell("lost-too-long-ago", who)
        return False
    restore_level(table, who)
    return True
