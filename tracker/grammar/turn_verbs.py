"""Verbs for turns and time."""

import re

from rules.limits import MAX_BONUS, MAX_NAME
from rules.model import commands as c
from rules.model.base import HOUR, MINUTE
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Verb
from tracker.grammar.requests import Report
from tracker.views.outlook import agenda_lines

_TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])")
_LAST_DAY = 1_000_000


def _init(args: Arguments) -> c.Command:
    together = args.flag("group")
    totals: list[tuple[c.Targets, int | None]] = []
    only_a_total = len(args.left) == 1
    while args.left or not totals:
        targets = args.targets(unless=lambda word: only_a_total and values.is_number(word))
        if args.left and not (args.names_someone() and not values.is_number(args.peek())):
            totals.append((targets, args.number("initiative", -MAX_BONUS)))
        else:
            totals += [(targets, None)] if together else [((who,), None) for who in targets]
    return c.SetInitiative(tuple(totals))


def _move(args: Arguments) -> c.Command:
    who = args.creature(unless=lambda word: word.lower() in ("before", "after"))
    after = values.pick(args.word("before or after"), ("before", "after"), "direction") == "after"
    if not args.left:
        raise args.missing("a second name")
    return c.Move(who, args.creature(), after)


def _act(args: Arguments) -> c.Command:
    holding = [
        each.id for each in args.state.order if each.seat and each.seat.holding and not each.death
    ]
    if not args.left and len(holding) != 1:
        raise args.missing("a name")
    return c.Act(args.creature() if args.left else holding[0])


def _rest(args: Arguments) -> c.Command:
    seconds = args.duration()
    friends = tuple(each.id for each in args.state.creatures.values() if each.side != "foe")
    if not (args.left or friends):
        raise Refusal("There is no party to rest. Name who does, or use wait.")
    return c.Skip(seconds, args.targets() if args.left else friends)


def _time(args: Arguments) -> c.Command:
    args.flag("day")
    day = args.number("the day", 1, _LAST_DAY) if len(args.left) > 1 else None
    text = args.word("a time of day")
    if not (clock := _TIME_OF_DAY.fullmatch(text)):
        raise Refusal(f"'{text[:20]}' is no time of day. Try 21:30.")
    return c.SetCalendar(int(clock[1]) * HOUR + int(clock[2]) * MINUTE, day)


VERBS = (
    Verb(
        "init",
        "TARGETS [TOTAL] … [group]",
        "Give initiative totals, or roll them; group rolls once for all.",
        "init Brom 17 g1-3 12",
        _init,
        ("i",),
    ),
    Verb(
        "start",
        "[TITLE] [surprise=AWARE]",
        "Roll for all who have no initiative, and begin.",
        "start Ambush surprise=foes",
        lambda args: c.Start(args.words()[:MAX_NAME], args.option_targets("surprise") or ()),
        ("s",),
    ),
    Verb(
        "next",
        "",
        "Pass the turn. On the screen, Enter alone does it.",
        "next",
        lambda _: c.Next(),
        ("n",),
    ),
    Verb(
        "delay", "", "The current creature waits to act later.", "delay", lambda _: c.Hold("delay")
    ),
    Verb(
        "ready", "", "The current creature readies an action.", "ready", lambda _: c.Hold("ready")
    ),
    Verb("act", "[NAME]", "One who delayed or readied acts now.", "act Mira", _act),
    Verb(
        "move",
        "[NAME] before|after NAME",
        "Move a creature in the order.",
        "move Brom after g1",
        _move,
        (),
        lambda _: ("before", "after"),
    ),
    Verb("end", "", "End the fight, and remove dead foes.", "end", lambda _: c.End()),
    Verb(
        "wait",
        "DURATION",
        "Let time pass, outside a fight.",
        "wait 10m",
        lambda args: c.Skip(args.duration()),
    ),
    Verb(
        "rest",
        "DURATION [TARGETS]",
        "Let time pass while the party and its allies rest.",
        "rest 8h",
        _rest,
    ),
    Verb("time", "[DAY] HH:MM", "Set the calendar. No time passes.", "time 3 21:30", _time),
    Verb(
        "agenda",
        "",
        "List what is due, and when.",
        "agenda",
        lambda _: Report("Agenda", lambda history: agenda_lines(history.state)),
    ),
)
