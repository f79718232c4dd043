"""Tripping, overrunning, bull rushing, feinting, standing up and running."""

from msgspec.structs import replace

from rules.abilities.moments import react
from rules.functions import function
from rules.manoeuvres import contests, holds
from rules.manoeuvres.weapon_contests import weapon_in_hand
from rules.model.ability import Invoke
from rules.model.base import ROUND, CreatureId, Score, modifier_of
from rules.model.commands import Manoeuvre, Stand
from rules.model.effect import Effect, Link
from rules.model.events import Manoeuvred, ManoeuvreKind, Unaffected
from rules.model.predicates import ANY_TIME, Situation
from rules.model.tactics import Tactics
from rules.refusal import Refusal
from rules.resolution import Occasion, Resolution
from rules.srd import skills
from rules.srd.actions import require_able
from rules.srd.effects import begin_effect, end_conditions, impose
from rules.srd.group_checks import can_use
from rules.srd.natures import grapple_size_modifier, size_of
from rules.srd.order import moment_after
from rules.srd.saddle import mount_of
from rules.srd.single_actions import take_action
from rules.srd.stances import run, take_stances
from rules.stats import Stats
from rules.table import Table

_STABILITY = 4
_STEP = 5  # feet, and the points of a check that win them


def _sized_check(
    stats: Stats,
    manoeuvre: str = "",
    score: Score = "str",
    printed: int | None = None,
    against: frozenset[str] = frozenset(),
) -> skills.Roller:
    """Returns an ability check with size counted in.

    A printed bonus holds the score, the size and any feat for the manoeuvre already.
    """
    situation = Situation.of(manoeuvre, against=against) if printed is None else ANY_TIME
    side, sheet = skills.roller(stats, score, around=situation), stats.sheet
    bonus = side.bonus.plus("size", grapple_size_modifier(stats.size))
    if printed is not None:
        usual = sheet.modifier(score) + grapple_size_modifier(size_of(sheet))
        bonus = stats.check(printed).plus("changes", bonus.value - stats.check(usual).value)
    return replace(side, bonus=bonus)


def _resisting_check(stats: Stats, score: Score, *, stable: bool = False) -> skills.Roller:
    is_afoot = stats.own_words.isdisjoint(("flying", "mounted"))
    stable = stable or ("stability" in stats.traits and is_afoot)
    return _sized_check(stats, score=score).plus("stability", _STABILITY if stable else 0)


# Trip


def trip(table: Table, command: Manoeuvre) -> None:
    who, target = command.who, command.target
    if "prone" in table.stats(target).conditions:
        raise Refusal(f"{table[target].name} is already prone.")
    if contests.is_beyond(table, target, "tripping"):
        return
    contests.require_a_match(table, who, target, "trip")
    weapon = weapon_in_hand(table.stats(who), command.weapon) if command.weapon else None
    if weapon is None or weapon.grip == "unarmed":
        contests.provoke(table, who, target, "trip")
    if not contests.touches(table, who, target, weapon):
        return
    stats = table.stats(who)
    actor = _sized_check(stats, "trip").plus("circumstances", command.bonus)
    if _topple(table, actor, who, target, stable=command.stable):
        won = Situation.of("trip", "won", using=(weapon.name,) if weapon else ())
        react(table, who, "contest", Occasion(won), target)
    elif "prone" not in stats.conditions and contests.can_react(table.stats(target)):
        fell = _topple(table, _sized_check(table.stats(target), "trip"), target, who)
        if fell and weapon:
            table.tell("drop-weapon", who, text=weapon.name)


def _topple(
    table: Table,
    actor: skills.Roller,
    who: CreatureId,
    target: CreatureId,
    kind: ManoeuvreKind = "trip",
    *,
    stable: bool = False,
) -> bool:
    other = table.stats(target)
    nimble = modifier_of(other.score("dex")) > modifier_of(other.score("str"))
    checks = [_resisting_check(other, "dex" if nimble else "str", stable=stable)]
    if mount_of(table.state, other.creature):
        checks.append(skills.roller(other, "ride"))
    won = skills.opposed(table, actor, max(checks, key=lambda each: each.bonus.value))
    table.emit(Manoeuvred(who, target, kind, won))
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
    if _topple(table, _sized_check(table.stats(by), "trip", printed=bonus), by, who):
        react(table, by, "contest", Occasion(Situation.of("trip", "won")), who)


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
        for order in table[who].effects:
            if "prone" in order.conditions and order.ends and "compulsion" in order.origin.tags:
                table.object_to(f"{name} stays down because of {order.name}.")
        take_action(table, who)
        table.emit(Manoeuvred(who, None, "stand", True))
        end_conditions(table, who, "prone", "knocked down")


@function("run", "runs")
def _run(table: Table, _: Resolution, who: CreatureId, __: Invoke) -> None:
    run(table, who)


# Overrun


def overrun(table: Table, command: Manoeuvre) -> None:
    """Rolls an overrun, which the target always blocks. A rider's mount makes the check."""
    who, target = command.who, command.target
    runner = (mount_of(table.state, table[who]) or table[who]).id
    if runner == target:
        raise Refusal(f"{table[who].name} is riding {table[target].name}.")
    if "prone" in table.stats(target).conditions:
        raise Refusal(f"{table[target].name} is already prone.")
    if contests.is_beyond(table, target, "overrunning"):
        return
    contests.require_a_match(table, runner, target, "overrun")
    contests.provoke(table, who, target, "overrun")
    actor = _sized_check(table.stats(runner), "overrun").plus("circumstances", command.bonus)
    if _topple(table, actor, runner, target, "overrun", stable=command.stable):
        react(table, who, "contest", Occasion(Situation.of("overrun", "won")), target)
    elif contests.can_react(table.stats(target)):
        _topple(table, _sized_check(table.stats(target)), target, runner)


# Bull rush


def bull_rush(table: Table, command: Manoeuvre) -> None:
    who, target, stats = command.who, command.target, table.stats(command.who)
    if contests.is_beyond(table, target, "bull rushes"):
        return
    contests.require_a_match(table, who, target, "bull rush")
    contests.provoke(table, who, target, "bullrush")
    take_stances(table, who, Tactics(("charge",) if command.charge else ()))
    actor = _sized_check(stats, "bullrush", against=table.stats(target).own_words)
    actor = actor.plus("charge", 2 if command.charge else 0).plus("circumstances", command.bonus)
    _shove(table, actor, who, target, stable=command.stable)


def _shove(
    table: Table,
    actor: skills.Roller,
    who: CreatureId,
    target: CreatureId,
    *,
    stable: bool = False,
    spell: str = "",
) -> None:
    """A spell pushes by itself, so its caster neither follows nor steps back."""
    other = _resisting_check(table.stats(target), "str", stable=stable)
    lead = skills.roll(table, actor) - skills.roll(table, other)
    won = skills.wins(table, actor, other, lead)
    feet = _STEP + _STEP * (lead // _STEP) if won else 0
    table.emit(Manoeuvred(None if spell else who, target, "bullrush", won, spell, feet))


@function("push [NUMBER]", "bull rush{at_bonus}")
def _push(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None:
    by = contests.required_user(table, use, call)
    if not contests.is_beyond(table, who, "bull rushes"):
        bonus = contests.printed_bonus(table, use, who, call)
        foe = table.stats(who).own_words
        actor = _sized_check(table.stats(by), "bullrush", printed=bonus, against=foe)
        _shove(table, actor, by, who, spell=use.origin.ability if use.origin.spell_level else "")


# Feint


def feint(table: Table, command: Manoeuvre) -> None:
    who, target, other = command.who, command.target, table.stats(command.target)
    if not can_use(table.stats(who), "bluff"):
        table.object_to(f"{table[who].name} is in no state to bluff.")
    if (wits := other.score("int")) is None:
        table.emit(Unaffected(target, "feints", "immune"))
        return
    actor = skills.roller(table.stats(who), "bluff", around=Situation.of(against=other.own_words))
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
            ends = moment_after(table.state, ends)
        begin_effect(
            table, target, replace(holds.link_effect(table, Link("feinted", who)), ends=ends)
        )
