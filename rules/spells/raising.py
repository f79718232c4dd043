"""The spells that bring back the dead."""

from math import ceil

from rules.abilities.outcomes import resolve
from rules.dice import D100
from rules.functions import function
from rules.model.ability import Invoke, Slay
from rules.model.base import DAY, SCORES, CreatureId, Score
from rules.model.effect import Effect
from rules.model.events import Revived
from rules.parts.figures import shift_score
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.spells.remedies import wake_afflictions
from rules.srd.effects import begin_effect, effect_with_trait, end_effects
from rules.srd.hit_points import put_hp_up
from rules.srd.initiative import rejoin
from rules.srd.levels import change_sheet, lose_level
from rules.srd.scores import mend, mend_all_damage, mend_all_drain
from rules.srd.slots import risk_spells
from rules.table import Table

_RAISED_LOSES_SPELL_ON = 5  # or less, on a d10
_NEVER_RAISED = ("undead", "construct")
_NOT_RAISED = (*_NEVER_RAISED, "outsider", "elemental")
_DUST, _CONSUMED, _PRESERVED = "dust", "consumed", "preserved"
_DAYS_IN_TEN_YEARS = 3650
_DAYS_TO_REINCARNATE = 7
# The highest d% of each new body, and what it adds to Str, Dex and Con.
_INCARNATIONS = (
    *((1, "bugbear", 4, 2, 2), (13, "dwarf", 0, 0, 2), (25, "elf", 0, 2, -2)),
    *((26, "gnoll", 4, 0, 2), (38, "gnome", -2, 0, 2), (42, "goblin", -2, 2, 0)),
    *((52, "half-elf", 0, 0, 0), (62, "half-orc", 2, 0, 0), (74, "halfling", -2, 2, 0)),
    *((89, "human", 0, 0, 0), (93, "kobold", -4, 2, -2), (94, "lizardfolk", 2, 0, 2)),
    *((98, "orc", 4, 0, 0), (99, "troglodyte", 0, -2, 4), (100, "your choice", 0, 0, 0)),
)


@function("to-dust: OUTCOMES", "dust at 0 hp")
def _to_dust(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    resolve(table, use, who, call.outcomes)
    if table.is_alive(who) and table[who].hp <= 0:
        resolve(table, use, who, (Slay(),))
    if who in table.state.creatures and table[who].death:
        begin_effect(table, who, Effect("turned to dust", traits=(_DUST,)))


@function("raise", "back to life, a level lower")
def _raise_dead(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    _require_dead(table, use, who, _NOT_RAISED)
    _require_raisable(table, use, who)
    if effect_with_trait(table[who], _DUST):
        table.object_to(f"{table[who].name} is dust, and {use.origin.ability} needs a whole body.")
    _require_recent(table, use, who, days_a_level=1)
    _pay_a_level(table, who)
    _come_back(table, who, table[who].sheet.level)
    risk_spells(table, who, _RAISED_LOSES_SPELL_ON)


@function("resurrect [WORD]", "back to life in full health, {price}", words=("whole",))
def _resurrect(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    whole = "whole" in call.words
    _require_dead(table, use, who, _NEVER_RAISED if whole else _NOT_RAISED)
    _require_spawn_destroyed(table, who)
    _require_recent(table, use, who, days_a_level=_DAYS_IN_TEN_YEARS)
    if not whole:
        _pay_a_level(table, who)
    _come_back_in_health(table, who)


@function("reincarnate", "back to life in a new body, a level lower")
def _reincarnate(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    _require_dead(table, use, who, _NOT_RAISED)
    _require_raisable(table, use, who)
    if _days_dead(table, who) > _DAYS_TO_REINCARNATE:
        raise Refusal(f"{table[who].name} has been dead for more than a week.")
    _pay_a_level(table, who)
    _come_back_in_health(table, who)
    if table[who].sheet.type == "humanoid":
        face = table.roll(None, "check", D100, "the new body")
        race, strength, dex, con = next(row[1:] for row in _INCARNATIONS if face <= row[0])
        table.tell("new-body", text=race, figures=(strength, dex, con))


def _require_dead(table: Table, use: Resolution, who: CreatureId, barred: tuple[str, ...]) -> None:
    name, spell = table[who].name, use.origin.ability.capitalize()
    if not table[who].death:
        raise Refusal(f"{name} isn't dead.")
    if effect_with_trait(table[who], "soul-bound"):
        table.object_to(f"{name}'s soul is bound, and must be freed first.")
    if barred != _NEVER_RAISED and effect_with_trait(table[who], _CONSUMED):
        table.object_to(f"Nothing is left of {name}, whom only true resurrection can bring back.")
    if table[who].sheet.type in barred:
        raise Refusal(f"{spell} can't bring back {name}: it doesn't work on that type.")


def _require_raisable(table: Table, use: Resolution, who: CreatureId) -> None:
    body = table[who]
    is_undead = effect_with_trait(body, "animated") or (body.death and body.death.risen)
    if is_undead or (body.rising and not body.rising.due):
        raise Refusal(f"{body.name} has risen as undead, and {use.origin.ability} can't undo that.")
    if body.death and body.death.by_death_effect:
        table.object_to(f"{body.name} died of a death effect, which takes resurrection.")


def _require_spawn_destroyed(table: Table, who: CreatureId) -> None:
    death = table[who].death
    spawn = table.state.creatures.get(death.spawn or 0) if death else None
    if spawn and not spawn.death:
        table.object_to(f"{spawn.name} must be destroyed first.")


def _days_dead(table: Table, who: CreatureId) -> int:
    """Returns the days since its death, with one that has begun, less those of gentle repose."""
    if not (death := table[who].death):
        return 0
    now, decayed, kept_until = table.state.clock, 0, death.clock
    for each in table[who].effects:
        if _PRESERVED in each.traits:
            days = each.origin.level * (2 if "extend" in each.origin.metamagic else 1)
            decayed += max(0, each.began - kept_until)
            kept_until = max(kept_until, each.began + days * DAY)
    return ceil((decayed + max(0, now - kept_until)) / DAY)


@function("preserve", "its days don't count against raising")
def _preserve(table: Table, use: Resolution, who: CreatureId, _: Invoke) -> None:
    """The mark outlasts the spell, since the days that it saved stay saved."""
    if table[who].death:
        mark = Effect("laid in repose", origin=use.origin, traits=(_PRESERVED,), stacks=True)
        begin_effect(table, who, mark)


def _require_recent(table: Table, use: Resolution, who: CreatureId, days_a_level: int) -> None:
    needed, level = ceil(_days_dead(table, who) / days_a_level), use.origin.level
    if needed > level:
        name = table[who].name
        raise Refusal(
            f"{name} has been dead too long for caster level {level}. It takes cl={needed}. "
            "Give that if gentle repose has kept the body."
        )


def _pay_a_level(table: Table, who: CreatureId) -> None:
    """The price is paid before life returns, so that a lost point of Con can't kill again."""
    sheet = table[who].sheet
    if sheet.level > 1:
        lose_level(table, who, for_good=True)
    elif (sheet.score("con") or 10) <= 2:
        raise Refusal(f"{table[who].name} hasn't the 2 Con to lose, and can't be raised.")
    else:
        change_sheet(table, who, shift_score(sheet, "con", -2), "loses 2 Con for good")


def _come_back_in_health(table: Table, who: CreatureId) -> None:
    mend_all_damage(table, who)
    mend_all_drain(table, who)
    _come_back(table, who, table.stats(who).max_hp)


def _come_back(table: Table, who: CreatureId, hp: int) -> None:
    for score in SCORES:
        _lift_to_one(table, who, score)
    hp = min(hp, table.stats(who).max_hp)
    of_a_corpse = {_DUST, _CONSUMED, _PRESERVED}
    end_effects(table, who, lambda effect: not of_a_corpse.isdisjoint(effect.traits))
    table.emit(Revived(who, 0))
    put_hp_up(table, who, hp, "raised", hp)
    wake_afflictions(table, who)
    rejoin(table, who)


def _lift_to_one(table: Table, who: CreatureId, score: Score) -> None:
    creature, base = table[who], table[who].sheet.score(score)
    damage, drain = creature.ability_damage.get(score, 0), creature.ability_drain.get(score, 0)
    if base is not None and (short := 1 - (base - damage - drain)) > 0:
        mend(table, who, score, damage=short, drain=max(0, short - damage))
