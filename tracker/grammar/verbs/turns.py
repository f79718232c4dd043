"""Turns and time."""

import re

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_NAME
from rules.model import commands as c
from rules.model.amounts import Scaled, Span
from rules.model.base import HOUR, MINUTE
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.verb import Verbs

VERBS = Verbs()
_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
_HOUR_OF_TWELVE = re.compile(r"(1[0-2]|[1-9])([ap]m)")
_LAST_DAY = 1_000_000
_NIGHT = 8 * HOUR
_HOURS = {
    "morning": 6,
    "tomorrow": 6,
    "dawn": 6,
    "noon": 12,
    "evening": 18,
    "dusk": 18,
    "midnight": 0,
}
_DIRECTIONS = ("before", "after")


@VERBS.add(
    "init TARGETS [TOTAL] … [group]",
    "Set initiative totals, or roll them. With group, one roll serves all.",
    "init Brom 17 g1-3 12",
    aliases=("i",),
)
def _init(args: Arguments) -> c.SetInitiative:
    together = args.flag("group")
    only_a_total = len(args.left) == 1
    totals: list[tuple[c.Targets, int | None]] = []
    while args.left or not totals:
        targets = args.targets(unless=lambda word: only_a_total and values.is_number(word))
        if values.is_number(args.peek()) or (args.left and not args.names_someone()):
            totals.append((targets, args.number("initiative", -MAX_BONUS)))
        else:
            totals += [(targets, None)] if together else [((who,), None) for who in targets]
    return c.SetInitiative(tuple(totals))


@VERBS.add(
    "start [TITLE] [surprise=AWARE]",
    "Begin a fight, rolling initiative for all who have none.",
    "start Ambush surprise=foes",
    aliases=("s",),
)
def _start(args: Arguments) -> c.Start:
    title = args.words()
    if title.lower() == "surprise" and "surprise" not in args.options:
        raise args.missing("to know who is aware")
    if len(title) > MAX_NAME:
        raise Refusal(f"A title holds at most {MAX_NAME} characters.")
    return c.Start(title, args.option_targets("surprise") or ())


@VERBS.add("next", "Pass the turn. On the screen, Enter alone does it.", aliases=("n",))
def _next(_: Arguments) -> c.Next:
    return c.Next()


@VERBS.add("delay [anyway]", "Delay the current creature. Type act when it goes.")
def _delay(_: Arguments) -> c.Hold:
    return c.Hold("delay")


@VERBS.add(
    "ready [TRIGGER] [anyway]",
    "Ready an action for the current creature. Type act to set it off.",
    "ready shoot if he casts",
)
def _ready(args: Arguments) -> c.Hold:
    return c.Hold("ready", args.words())


@VERBS.add("act [NAME] [anyway]", "Let a creature that delayed or readied act now.", "act Mira")
def _act(args: Arguments) -> c.Act:
    living = (each for each in args.state.order if not each.death)
    holding = [each.id for each in living if each.seat and each.seat.holding]
    if not args.left and len(holding) != 1:
        raise args.missing("a name")
    return c.Act(args.creature() if args.left else holding[0])


@VERBS.add(
    "move [NAME] before|after NAME",
    "Move a creature in the initiative order.",
    "move Brom after g1",
    words=_DIRECTIONS,
)
def _move(args: Arguments) -> c.Move:
    who = args.creature(unless=lambda word: word.lower() in _DIRECTIONS)
    direction = values.pick(args.word("before or after"), _DIRECTIONS, "direction")
    args.require("a second name")
    return c.Move(who, args.creature(), after=direction == "after")


@VERBS.add("end", "End the fight, and remove dead foes.")
def _end(_: Arguments) -> c.End:
    return c.End()


@VERBS.add("flee [TARGETS] [anyway]", "Leave the fight. A foe counts as defeated.", "flee g1-3")
def _flee(args: Arguments) -> c.Withdraw:
    return c.Withdraw(args.targets(), "fled")


@VERBS.add(
    "surrender [TARGETS] [anyway]", "Give up, and stay. A foe counts as defeated.", "surrender foes"
)
def _surrender(args: Arguments) -> c.Withdraw:
    return c.Withdraw(args.targets(), "surrendered")


@VERBS.add(
    "wait DURATION | until TIME", "Let time pass, outside a fight.", "wait 10m", words=_HOURS
)
def _wait(args: Arguments) -> c.Skip:
    args.flag("for")
    return _until(args) or _skip(args.duration())


@VERBS.add(
    "rest [DURATION | until TIME] [TARGETS]",
    "Let time pass while the party and its allies rest: 8 hours, unless you say.",
    "rest until morning",
    words=_HOURS,
)
def _rest(args: Arguments) -> c.Skip:
    args.flag("for")
    is_timed = args.left and not args.names_someone()
    skip = _until(args) or _skip(args.duration() if is_timed else Span.of(_NIGHT))
    friends = tuple(each.id for each in args.state.friends)
    if not (args.left or friends):
        raise Refusal("There is no party to rest. Name who does, or use wait.")
    return replace(skip, resting=args.targets() if args.left else friends)


def _until(args: Arguments) -> c.Skip | None:
    if not args.flag("until", "till"):
        return None
    text = args.word("a time of day")
    if values.starts_with_digit(text):
        return c.Skip(_time_of_day(text), until=True)
    return c.Skip(_HOURS[values.pick(text, _HOURS, "time of day")] * HOUR, until=True)


def _skip(span: Span) -> c.Skip:
    if not span.unit or span.length != Scaled(span.length.base):
        raise Refusal("Time passes by a number or by dice. Try 10m or 1d4h.")
    return c.Skip(span.unit, times=span.length.base)


@VERBS.add("time [DAY] HH:MM", "Set the calendar. No time passes.", "time 3 21:30")
def _time(args: Arguments) -> c.SetCalendar:
    args.flag("day")
    day = args.number("the day", 1, _LAST_DAY) if len(args.left) > 1 else None
    return c.SetCalendar(_time_of_day(args.word("a time of day")), day)


def _time_of_day(text: str) -> int:
    if hour := _HOUR_OF_TWELVE.fullmatch(text.lower()):
        return (int(hour[1]) % 12 + (12 if hour[2] == "pm" else 0)) * HOUR
    if not (clock := _TIME_OF_DAY.fullmatch(text)):
        raise Refusal(f"'{text[:20]}' isn't a time of day. Try 21:30.")
    return int(clock[1]) * HOUR + int(clock[2]) * MINUTE
