"""Tripping, bull rushing, disarming, feinting and standing up."""

from msgspec.structs import replace

from rules.abilities.moments import react
from rules.features.unarmed import unarmed_strike
from rules.functions import function
from rules.manoeuvres import contests, holds
from rules.model.ability import Attack, Invoke
from rules.model.base import ROUND, CreatureId, Score, modifier_of
from rules.model.commands import Manoeuvre, Stand
from rules.model.effect import Effect, Link
from rules.model.events import Manoeuvred, Unaffected
from rules.model.keywords import DISARMED
from rules.model.predicates import ANY_TIME, Situation
from rules.model.tactics import Tactics
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.srd import skills
from rules.srd.actions import require_able
from rules.srd.effects import begin_effect, end_conditions, impose
from rules.srd.natures import grapple_size_modifier, size_of
from rules.srd.order import just_after
from rules.srd.stances import take_stances
from rules.srd.strike import strike_at
from rules.srd.weapons import bare_bonus, every_attack, is_called
from rules.stats import Stats
from rules.table import Table

_EDGE = 4  # of stability, and of a weapon's heft
_GRIP_EDGES = {"two-handed": _EDGE, "light": -_EDGE, "unarmed": -_EDGE}
_STEP = 5  # feet, and the points of a check that win them


def _sized_check(
    stats: Stats, manoeuvre: str = "", score: Score = "str", printed: int | None = None
) -> skills.Roller:
    """Returns an ability check with size counted in.

    A printed bonus holds the score, the size and any feat for the manoeuvre already.
    """
    situation = Situation.of(manoeuvre) if printed is None else ANY_TIME
    side, sheet = skills.roller(stats, score, around=situation), stats.sheet
    bonus = side.bonus.plus("size", grapple_size_modifier(stats.size))
    if printed is not None:
        usual = sheet.modifier(score) + grapple_size_modifier(size_of(sheet))
        bonus = stats.check(printed).plus("changes", bonus.value - stats.check(usual).value)
    return replace(side, bonus=bonus)


def _resisting_check(stats: Stats, score: Score, *, stable: bool = False) -> skills.Roller:
    stable = stable or "stability" in stats.traits
    return _sized_check(stats, score=score).plus("stability", _EDGE if stable else 0)


# Trip


def trip(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, command.target
    if "prone" in table.stats(target).conditions:
        raise Refusal(f"{table[target].name} is already prone.")
    if contests.is_beyond(table, target, "tripping"):
        return
    contests.require_a_match(table, who, target, "trip")
    weapon = _weapon(table.stats(who), command.weapon) if command.weapon else None
    if weapon is None or weapon.grip == "unarmed":
        contests.provoke(table, who, target, "trip")
    if not contests.touches(table, who, target, weapon):
        return
    stats = table.stats(who)
    actor = _sized_check(stats, "trip").plus("circumstances", command.bonus)
    if _topple(table, actor, who, target, stable=command.stable):
        react(table, who, "contest", Occasion(Situation.of("trip", "won")), target)
    elif "prone" not in stats.conditions and contests.can_react(table.stats(target)):
        fell = _topple(table, _sized_check(table.stats(target), "trip"), target, who)
        if fell and weapon:
            table.tell("drop-weapon", who, text=weapon.name)


def _topple(
    table: Table, actor: skills.Roller, who: CreatureId, target: CreatureId, *, stable: bool = False
) -> bool:
    other = table.stats(target)
    nimble = modifier_of(other.score("dex")) > modifier_of(other.score("str"))
    won = skills.opposed(
        table, actor, _resisting_check(other, "dex" if nimble else "str", stable=stable)
    )
    table.emit(Manoeuvred(who, target, "trip", won))
    if won:
        impose(table, target, Effect("prone"))
    return won


@function("trip [NUMBER]", "trip{at_bonus}", roles=("bodily",))
def _trip_freely(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by, target = contests.required_user(table, use, call), table.stats(who)
    if "prone" in target.conditions or contests.is_beyond(table, who, "tripping"):
        return
    if target.size > table.stats(by).size + 1:
        table.emit(Unaffected(who, use.origin.ability, "not-subject"))
        return
    bonus = contests.printed_bonus(table, use, who, call)
    _topple(table, _sized_check(table.stats(by), "trip", printed=bonus), by, who)


def stand(table: Table, command: Stand) -> None:
    for who in command.targets:
        name, conditions = table[who].name, table.stats(who).conditions
        if "prone" not in conditions:
            table.emit(Unaffected(who, "standing", "already"))
            continue
        require_able(table, who)
        for condition in ("helpless", "pinned"):
            if condition in conditions:
                table.object_to(f"{name} is {condition} and can't stand up.")
        table.emit(Manoeuvred(who, None, "stand", True))
        end_conditions(table, who, "prone", "knocked down")


# Bull rush


def bull_rush(table: Table, command: Manoeuvre) -> None:
    who, target, stats = command.who, command.target, table.stats(command.who)
    if contests.is_beyond(table, target, "bull rushes"):
        return
    contests.require_a_match(table, who, target, "bull rush")
    contests.provoke(table, who, target, "bullrush")
    take_stances(table, who, Tactics(("charge",) if command.charge else ()))
    actor = _sized_check(stats, "bullrush")
    actor = actor.plus("charge", 2 if command.charge else 0).plus("circumstances", command.bonus)
    _shove(table, actor, who, target, stable=command.stable)


def _shove(
    table: Table, actor: skills.Roller, who: CreatureId, target: CreatureId, *, stable: bool = False
) -> None:
    other = _resisting_check(table.stats(target), "str", stable=stable)
    lead = skills.roll(table, actor) - skills.roll(table, other)
    won = skills.wins(table, actor, other, lead)
    feet = _STEP + _STEP * (lead // _STEP) if won else 0
    table.emit(Manoeuvred(who, target, "bullrush", won, feet=feet))


@function("push [NUMBER]", "bull rush{at_bonus}")
def _push(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if not contests.is_beyond(table, who, "bull rushes"):
        bonus = contests.printed_bonus(table, use, who, call)
        actor = _sized_check(table.stats(by), "bullrush", printed=bonus)
        _shove(table, actor, by, who)


# Disarm


def disarm(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, command.target
    if contests.is_beyond(table, target, "disarming"):
        return
    own = _weapon(table.stats(who), command.weapon)
    theirs = _weapon(table.stats(target), command.their_weapon)
    if theirs.grip in ("natural", "unarmed"):
        table.object_to(f"{table[target].name} has no weapon in hand.")
    contests.provoke(table, who, target, "disarm", foils=True)
    actor = _disarm_roll(table, who, own, target, "disarm").plus("circumstances", command.bonus)
    if _knock_away(table, actor, who, target, theirs):
        return
    empty_handed = own.grip in ("natural", "unarmed")
    safe = (
        empty_handed or theirs.ranged or table.stats(who).has("no-counter", Situation.of("disarm"))
    )
    if not safe and contests.can_react(table.stats(target)):
        _knock_away(table, _disarm_roll(table, target, theirs, who, "disarm"), target, who, own)


def _weapon(stats: Stats, wanted: str | None) -> Attack:
    """Returns the weapon named, or else the first in hand, with those for melee first."""
    sheet = stats.sheet
    dropped = {each.source for each in stats.creature.effects if each.name == DISARMED}
    own = [each for each in every_attack(sheet) if each.name not in dropped]
    if wanted:
        own.append(unarmed_strike(sheet))
        own = [each for each in own if is_called(each, wanted)]
        if not own:
            raise Refusal(f"{stats.creature.name} has no {wanted} in hand.")
    unknown = Attack("weapon", (0,), grip="natural" if dropped else None)
    unknown = replace(unknown, bonuses=(bare_bonus(sheet, unknown),))
    return min(own, key=lambda each: (each.grip == "natural", each.ranged), default=unknown)


def _disarm_roll(
    table: Table, who: CreatureId, weapon: Attack, rival: CreatureId, *words: str
) -> skills.Roller:
    stats, in_melee = table.stats(who), replace(weapon, ranged=False)
    bonus = strike_at(stats, table.stats(rival), in_melee, words=words).bonus(weapon.bonuses[0])
    if weapon.ranged:
        to_melee = stats.sheet.modifier("str") - stats.sheet.modifier("dex")
        bonus = bonus.plus("Str for Dex", to_melee).plus("no melee weapon", -_EDGE)
    else:
        grip = "light" if weapon.grip == "natural" else weapon.grip or ""
        bonus = bonus.plus(grip, _GRIP_EDGES.get(grip, 0))
    bonus = bonus.plus("size", _EDGE * max(0, stats.size - table.stats(rival).size))
    return skills.Roller(who, f"opposed {weapon.name} roll", bonus)


def _knock_away(
    table: Table, actor: skills.Roller, who: CreatureId, target: CreatureId, weapon: Attack
) -> bool:
    won = skills.opposed(table, actor, _disarm_roll(table, target, weapon, who))
    table.emit(Manoeuvred(who, target, "disarm", won, weapon.name))
    if won:
        impose(table, target, Effect(DISARMED, source=weapon.name, ends_on=("fight-end",)))
    return won


# Feint


def feint(table: Table, command: Manoeuvre) -> None:
    who, target, other = command.who, command.target, table.stats(command.target)
    if (wits := other.score("int")) is None:
        table.emit(Unaffected(target, "feints", "immune"))
        return
    actor = skills.roller(table.stats(who), "bluff", [other.sheet])
    actor = actor.plus("circumstances", command.bonus)
    if wits <= 2:
        actor = actor.plus("animal mind", -8)
    elif other.sheet.type != "humanoid":
        actor = actor.plus("no humanoid", -4)
    wary = skills.roller(other, "sense motive", [table[who].sheet])
    wary = wary.plus("base attack", other.base_attack)
    won = skills.opposed(table, actor, wary)
    table.emit(Manoeuvred(who, target, "feint", won))
    if won:
        # It lasts through the feinter's next turn.
        ends = table.after(ROUND)
        if table.state.fight:
            ends = replace(ends, place=just_after(table.state, ends.place))
        begin_effect(
            table, target, replace(holds.link_effect(table, Link("feinted", who)), ends=ends)
        )
