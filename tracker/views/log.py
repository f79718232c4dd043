"""A command's events in plain words, with the dice and the arithmetic."""

from collections.abc import Iterable, Iterator

from rules.evolve import evolve
from rules.model import events as e
from rules.model.creature import Creature, CreatureId
from rules.model.state import State
from rules.stats import Stats
from tracker.views.creature_log import creature_lines
from tracker.views.lines import Line, counted, date, headcount, listed, round_name, span
from tracker.views.rolls import roll_text
from tracker.views.settings import setting_value

# Conditions that follow from numbers have no event of their own, so their changes are reported.
_DERIVED = (
    "dying",
    "disabled",
    "staggered",
    "unconscious",
    "helpless",
    "exhausted",
    "frightened",
    "panicked",
)


def narrate(state: State, events: Iterable[e.Event]) -> list[Line]:
    """`state` is the one before the events."""
    lines: list[Line] = []
    untold: dict[CreatureId, Creature] = {}  # as each stood when its conditions were last told
    named: set[tuple[CreatureId, str]] = set()
    skipping, stamp = False, date(state)
    previous: e.Event | None = None
    for event in events:
        if isinstance(event, e.TurnBegan | e.RoundBegan | e.ClockAdvanced):
            lines += _condition_changes(state, untold, named)
        after = evolve(state, event)
        if (
            isinstance(event, e.CreatureFact)
            and (before := state.creatures.get(event.who))
            and event.who in after.creatures
        ):
            untold.setdefault(event.who, before)
            if isinstance(event, e.EffectBegan):
                named.add((event.who, event.effect.name))
            told = list(creature_lines(event, before, after.creatures[event.who], after))
        else:
            told = list(_campaign_lines(event, state, after))
        if isinstance(event, e.Attacked) and event.outcome != "critical" and _told_by(previous):
            told = []
        if told and skipping and date(after) != stamp:
            stamp = date(after)
            lines.append(Line(f"{stamp}:", "turn"))
        lines += told
        skipping |= isinstance(event, e.ClockAdvanced)
        state, previous = after, event
    lines += _condition_changes(state, untold, named)
    return [*lines, Line(f"It is now {date(state)}.", "quiet")] if skipping else lines


def _told_by(previous: e.Event | None) -> bool:
    """An attack roll's own line says whether it hit."""
    return isinstance(previous, e.Rolled) and previous.key == "attack"


def _condition_changes(
    state: State, untold: dict[CreatureId, Creature], named: set[tuple[CreatureId, str]]
) -> list[Line]:
    lines = []
    for who, before in untold.items():
        now = state.creatures.get(who)
        if now is None or now.death or now is before:
            continue
        had, has = Stats(before).conditions, Stats(now).conditions
        began = [
            name
            for name in _DERIVED
            if name in has and name not in had and (who, name) not in named
        ]
        began = [
            name
            for name in began
            if name != "helpless"
            or not {"unconscious", "paralyzed", "petrified", "asleep"} & {*has}
        ]
        if began:
            lines.append(
                Line(f"{now.name} is {listed(began)}.", "danger" if "dying" in began else "warning")
            )
        if "unconscious" in had and "unconscious" not in has:
            lines.append(Line(f"{now.name} wakes.", "good"))
    untold.clear()
    named.clear()
    return lines


def name_of(state: State, who: CreatureId | None) -> str:
    return state.creatures[who].name if who in state.creatures else "Someone"


def _campaign_lines(event: e.Event, before: State, after: State) -> Iterator[Line]:
    match event:
        case e.Rolled():
            yield Line(
                roll_text(event, name_of(before, event.who)),
                "plain" if event.who is None or event.passed is not None else "quiet",
            )
        case e.Remarked(text):
            yield Line(text, "quiet")
        case e.Noted(text, public):
            yield Line(f"{'Told to all' if public else 'Note'}: {text}")
        case e.Added(who, name, side, sheet):
            role = {"party": "joins the party", "ally": "joins as an ally", "foe": "enters"}[side]
            level = f"level {sheet.level}, " * (side == "party")  # One drain slays at level 1.
            drains = f", drains {counted(sheet.drain, 'level')}" if sheet.drain else ""
            yield Line(f"{name} {role}: {level}{sheet.hp} hp, AC {sheet.ac}{drains}.")
        case e.Removed(who):
            yield Line(f"{name_of(before, who)} is removed.", "quiet")
        case e.FightBegan(title):
            yield Line(f"{title} begins.", "heading")
        case e.RoundBegan(number):
            yield Line(round_name(number), "heading")
        case e.TurnBegan(who):
            yield Line(
                "Nobody is left to act." if who is None else f"{name_of(after, who)}'s turn.",
                "turn",
            )
        case e.FightEnded() if before.fight:
            yield Line(
                f"{before.fight.title} ends after {counted(before.fight.round, 'round')}.",
                "heading",
            )
            if left := sum(
                each.side == "foe" and not each.death for each in after.creatures.values()
            ):
                yield Line(
                    f"Still here: {counted(left, 'foe')}. To clear the field, type remove foes.",
                    "quiet",
                )
        case e.SkipBegan(seconds, ()):
            yield Line(f"Waiting for {span(seconds)}.", "heading")
        case e.SkipBegan(seconds, resting):
            yield Line(
                f"Rest for {span(seconds)}: {listed(name_of(before, who) for who in resting)}.",
                "heading",
            )
        case e.CalendarSet():
            yield Line(f"It is now {date(after)}.")
        case e.SettingChanged(name, settings):
            yield Line(f"Setting {name} is now {setting_value(settings, name)}.")
        case e.EncounterSet(name, ()):
            yield Line(f"Encounter {name} is discarded.")
        case e.EncounterSet(name, recruits):
            yield Line(f"Encounter {name} holds {headcount(recruits)}.")
        case e.Resumed():
            yield Line(
                f"The campaign so far: {date(after)}, {counted(len(after.creatures), 'creature')}."
            )
