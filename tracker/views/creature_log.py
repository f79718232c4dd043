"""What happened to one creature, in plain words."""

import re
from collections.abc import Iterator

from rules import near_death
from rules.model import events as e
from rules.model.creature import Creature, Slot
from rules.model.effect import NEGATIVE_LEVEL, Effect
from rules.model.state import State
from rules.srd.effects import TEMP_HP
from rules.srd.slots import power_cost, power_points, ready_slots
from rules.stats import Stats
from tracker.views.effects import describe_effect
from tracker.views.lines import Line, counted, date, listed, sentence, span


def creature_lines(
    event: e.CreatureFact, before: Creature, after: Creature, state: State
) -> Iterator[Line]:
    """`state` is the one after the event."""
    name = after.name
    match event:
        case e.HpChanged():
            yield _hp(event, before)
        case e.NonlethalChanged(total=total, cause=cause, working=working) if not after.death:
            change, sums = total - before.nonlethal, f" ({working})" if working else ""
            source = "" if cause == "damage" else f" from {cause}"
            verb = f"takes {change}" if change > 0 else f"sheds {-change}"
            yield Line(
                f"{name} {verb} nonlethal{source}{sums}: now {total}.",
                "warning" if change > 0 else "good",
            )
        case e.StabilityChanged():
            yield from _stability(before, after)
        case e.Died(death=death):
            yield Line(
                f"{name} is {'destroyed' if after.sheet.lifeless else 'dead'} ({death.cause}).",
                "danger",
            )
        case e.Revived():
            yield Line(f"{name} lives again.", "good")
        case e.EffectBegan(effect=effect):
            yield _effect_began(effect, after, state)
        case e.EffectEnded(effect=ended) if not after.death:
            yield from (
                line
                for effect in before.effects
                if effect.id == ended
                for line in _effect_ended(effect, after)
            )
        case e.AbilityChanged(score=score):
            yield _ability(score.title(), event, before, after)
        case e.SlotsChanged():
            yield from _slots(event, before, after)
        case e.PowerPointsChanged():
            yield Line(f"{name}'s power points: {power_points(before)} → {power_points(after)}.")
        case e.SpellCast(spell=spell, works=works):
            yield Line(
                f"{name} casts {spell}{'' if works else ', but loses control: it does not work'}.",
                "plain" if works else "warning",
            )
        case e.Attacked(target=target, weapon=weapon, outcome=outcome):
            victim = state.creatures[target].name if target in state.creatures else "someone"
            verb = {"miss": "misses", "hit": "hits", "critical": "scores a critical hit on"}[
                outcome
            ]
            yield Line(
                f"{name} {verb} {victim} ({weapon}).", "quiet" if outcome == "miss" else "plain"
            )
        case e.Seated(seat=seat, cause=cause) if cause in _SEAT_PHRASES:
            yield Line(f"{name} {_SEAT_PHRASES[cause].format(seat.initiative)}.")
        case e.SheetChanged(summary=summary):
            yield Line(f"{name}{' is' if summary.startswith('set') else ':'} {summary}.")
        case e.LevelChanged(cause=cause, summary=summary, sheet=sheet):
            verb = {
                "gained": "gains a level",
                "lost": "loses a level",
                "restored": "has a level restored",
            }[cause]
            text = f"{name} {verb}: now level {sheet.level}, {sheet.xp or 0:,} XP ({summary})."
            yield Line(text, "danger" if cause == "lost" else "good")
        case e.ChecklistChanged(items=items):
            yield from (
                Line(f"For {name}'s player: {item}.", "warning")
                for item in items[len(before.checklist) :]
            )
            yield from [Line(f"{name}'s checklist is clear.", "quiet")] * (not items)
        case e.Relabelled():
            yield Line(_relabelled(before, after))
        case e.RestChanged():
            yield from _rest(before, after, state)
        case e.FallChanged():
            yield from _fall(before, after, state)
        case e.RisingChanged(rising=rising) if rising and rising.due:
            when = (
                f"at {date(state, rising.due.clock)}"
                if rising.at_night
                else f"in {span(rising.due.clock - state.clock)}"
            )
            yield Line(f"{name} will rise as a {rising.kind} {when}.", "danger")
        case e.RisingChanged(rising=rising) if rising:
            yield Line(f"{name} rises as a {rising.kind}! Type rise to add it.", "danger")


_SEAT_PHRASES = {
    "initiative": "has initiative {}",
    "moved": "moves to initiative {}",
    "delay": "delays",
    "ready": "readies an action",
    "acted": "takes the readied action, and moves to initiative {}",
    "unaware": "is surprised",
    "alert": "is on guard",
}


def _hp(event: e.HpChanged, before: Creature) -> Line:
    name, cause, sums = before.name, event.cause, f" ({event.working})" if event.working else ""
    cause = cause.replace(NEGATIVE_LEVEL, f"the {NEGATIVE_LEVEL}").replace("end of", "the end of")
    change = f"{before.hp} → {event.hp}" if event.hp != before.hp else f"stays at {event.hp}"
    if cause == "healing":
        return Line(f"{name} is healed for {event.amount}{sums}: {change}.", "good")
    if cause == "damage" and re.fullmatch(rf"{event.amount}[a-z -]+", event.working):
        return Line(f"{name} takes {event.working} damage: {change}.", "warning")
    if cause == "damage":
        return Line(
            f"{name} takes {event.amount or 'no'} damage{sums}: {change}.",
            "warning" if event.amount else "plain",
        )
    if cause == "the GM's word":
        return Line(f"{name}'s hp are set: {change}.")
    if cause == "bleeding":
        return Line(f"{name} bleeds: {change}.", "danger")
    if event.hp > before.hp or (
        event.hp == before.hp and not event.working.endswith("temporary hp") and event.amount
    ):
        return Line(f"{name} gains {event.amount} hp from {cause}{sums}: {change}.", "good")
    return Line(f"{name} loses {event.amount} hp to {cause}{sums}: {change}.", "warning")


def _stability(before: Creature, after: Creature) -> Iterator[Line]:
    was, now = before.stability, after.stability
    if now and not was:
        yield Line(f"{after.name} is stable{', and tended' * now.tended}.", "good")
    elif now and was and now.tended and not was.tended:
        yield Line(f"{after.name} will now heal naturally.", "good")


def _effect_began(effect: Effect, bearer: Creature, state: State) -> Line:
    name, lasts = (
        bearer.name,
        f" for {span(effect.ends.clock - state.clock)}" if effect.ends else "",
    )
    if effect.name == NEGATIVE_LEVEL:
        until = lasts if effect.save_dc is None else f": a DC {effect.save_dc} save is due in a day"
        power = effect.power
        cost = counted(power_cost(power.level), "power point") if power else ""
        held = f" It holds back {power.name} and {cost}." if power else ""
        total = len(bearer.negative_levels)
        return Line(f"{name} takes a negative level (now {total}){until}.{held}", "danger")
    if effect.name == TEMP_HP:
        return Line(f"{name} gains {effect.temp_hp} temporary hp{lasts}.", "good")
    if effect.name == near_death.DEBILITATED:
        return Line(
            f"{name} is debilitated: healing is halved, up to {near_death.healing_cap(bearer)} hp.",
            "danger",
        )
    if effect.save_dc is not None:
        return Line(f"{name} is {effect.name}: a second save is due in a minute.", "warning")
    if effect.conditions == (effect.name.lower(),):
        return Line(f"{name} is {effect.name}{lasts}.", "warning")
    does = describe_effect(effect)
    return Line(f"{name} has {effect.name}{lasts}{f': {does}' if does else ''}.")


def _effect_ended(effect: Effect, bearer: Creature) -> Iterator[Line]:
    name = bearer.name
    if effect.name == NEGATIVE_LEVEL:
        back = f", and {effect.power.name} returns" if effect.power else ""
        yield Line(f"A negative level leaves {name}{back}.", "good")
    elif effect.name == TEMP_HP:
        yield from [Line(f"{name}'s {effect.temp_hp} temporary hp end.", "quiet")] * bool(
            effect.temp_hp
        )
    elif effect.conditions != (effect.name.lower(),):
        yield Line(f"{sentence(effect.name)} ends on {name}.")
    elif effect.name.lower() in Stats(bearer).conditions:
        yield Line(f"One cause ends, but {name} is still {effect.name}.")
    else:
        yield Line(f"{name} is no longer {effect.name}.", "good")


def _ability(score: str, event: e.AbilityChanged, before: Creature, after: Creature) -> Line:
    damage = event.damage - before.ability_damage.get(event.score, 0)
    drain = event.drain - before.ability_drain.get(event.score, 0)
    change = f"{Stats(before).score(event.score)} → {Stats(after).score(event.score)}"
    if damage + drain < 0:
        return Line(f"{after.name} regains {-damage - drain} {score}: {change}.", "good")
    return Line(
        f"{after.name} takes {damage + drain} {score} {'drain' if drain else 'damage'}: {change}.",
        "warning",
    )


def _slots(event: e.SlotsChanged, before: Creature, after: Creature) -> Iterator[Line]:
    changed: list[Slot] = [
        new for old, new in zip(before.slots, after.slots, strict=False) if old != new
    ]
    spells, left = listed(slot.label for slot in changed), "/".join(map(str, ready_slots(after)))
    match event.cause:
        case "cast":
            yield Line(f"{after.name}'s slots: {left}.", "quiet")
        case "lost" | "drained":
            yield Line(f"{after.name} loses {spells}; slots {left}.", "warning")
        case "returned" if not after.death:
            yield Line(f"{after.name} gets back {spells}; slots {left}.", "good")
        case "rested":
            yield Line(f"{after.name}'s spells are back; slots {left}.", "good")


def _relabelled(before: Creature, after: Creature) -> str:
    if after.name != before.name:
        return f"{before.name} is now called {after.name}."
    if after.side != before.side:
        return f"{after.name} is now on the {after.side} side."
    seen = f"seen by the players as {after.public_name or after.name}"
    return f"{after.name} is {'hidden from the players' if after.hidden else seen}."


def _rest(before: Creature, after: Creature, state: State) -> Iterator[Line]:
    if after.nursed and not before.nursed:
        yield Line(f"{after.name} is in long-term care: the coming rest heals double.", "good")
    elif before.rest and not after.rest and after.fall and not after.death:
        to_go = near_death.rest_to_go(after, state.clock)
        if (
            to_go - near_death.rest_to_go(before, state.clock) >= 600
        ):  # Rounds lost in a fight aren't news.
            yield Line(f"{after.name}'s rest is broken: {span(to_go)} to go.", "warning")


def _fall(before: Creature, after: Creature, state: State) -> Iterator[Line]:
    was, now = before.fall, after.fall
    if not (was and now):
        return
    if (
        before.hp < 0
        and now.clock == state.clock
        and (now.clock != was.clock or (was.spells_rolled and not now.spells_rolled))
    ):
        yield Line(f"{after.name} falls again: the day of rest starts anew.", "danger")
    elif now.care_hours is not None and was.care_hours is None:
        to_go = span(near_death.rest_to_go(after, state.clock))
        yield Line(f"{after.name} needs {to_go} of rest.", "good" if now.care_hours else "plain")
