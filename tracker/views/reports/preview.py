"""What a command would change, in brief."""

from collections.abc import Iterable, Iterator

from rules.decide import Decided
from rules.dice import D100
from rules.evolve import fold
from rules.model.commands import Apply, Cast, Check, Command, Escape, Manoeuvre, Turn, Use
from rules.model.creature import CreatureId
from rules.model.events import Event, HpChanged, Remarked
from rules.model.state import State
from rules.questions import Asking, ChoiceNeeded, Question
from tracker.views.lines import name_of
from tracker.views.log import narrate
from tracker.views.log.arithmetic import working_text
from tracker.views.log.remarks import remark_text
from tracker.views.log.rolls import ROLLED_TO

_PREVIEWED_EVENTS = 40  # more than any hint line has room for


def preview_text(state: State, command: Command, outcome: Decided | Asking) -> str:
    """Says what Enter would do. Only typed dice are in the outcome, so no roll is given away."""
    events = outcome.events if isinstance(outcome, Decided) else outcome.events_so_far
    events = events[:_PREVIEWED_EVENTS]
    question = outcome.question if isinstance(outcome, Asking) else None
    # It comes last and in brief, as nearly every spell and shot brings it.
    provoking = [e for e in events if isinstance(e, Remarked) and e.topic == "provokes-anyone"]
    warning = ["provokes, if in a foe's reach"] * bool(provoking)
    if question and (ahead := _prospect_parts(state, command)):
        # An attack of opportunity comes before the manoeuvre, so it must be known before Enter.
        warnings = (remark_text(each, state) for each in events if isinstance(each, Remarked))
        return " · ".join((*ahead, *(warnings if isinstance(command, Manoeuvre) else warning)))
    parts = list(_hit_point_parts(state, events))
    told = narrate(
        state, events, lambda e: not (e in provoking or (parts and isinstance(e, HpChanged)))
    )
    parts += [line.text.removesuffix(".") for line in told]
    if question:
        parts.append(question_text(fold(state, events), question))
    return " · ".join(parts + warning)


def _hit_point_parts(state: State, events: Iterable[Event]) -> Iterator[str]:
    """Yields `Orc 30 → 18: 25 fire, halved by the save`, once for each creature."""
    changes: dict[CreatureId, list[HpChanged]] = {}
    for event in events:
        if isinstance(event, HpChanged) and event.who in state.creatures:
            changes.setdefault(event.who, []).append(event)
    for who, (*earlier, last) in changes.items():
        sums = f": {working_text(last.working)}" if last.working and not earlier else ""
        yield f"{name_of(state, who)} {state.creatures[who].hp} → {last.hp}{sums}"


def _prospect_parts(state: State, command: Command) -> list[str]:
    from tracker.views.reports import prospects  # The start doesn't need it.

    match command:
        case Manoeuvre() | Escape() | Check():
            return list(prospects.contest_parts(state, command))
        case Turn():
            return list(prospects.turning_parts(state, command))
        case Apply() if not command.ability.name:
            return []
        case Cast() | Use() | Apply():
            return list(prospects.prospect_parts(state, command))
    return []


def question_text(state: State, question: Question) -> str:
    if isinstance(question, ChoiceNeeded):
        return f"{name_of(state, question.who)} chooses {question.purpose}"
    if not question.dice.groups and question.who is not None:
        return f"{name_of(state, question.who)} rolls {question.purpose}"
    dice = "d%" if question.dice == D100 else str(question.dice).replace("1d20", "d20")
    link = " " if question.key in ROLLED_TO and question.key != "initiative" else ": "
    roller = "Rolls" if question.who is None else f"{name_of(state, question.who)} rolls"
    bonus = f"{question.bonus:+}" if question.bonus else ""
    if question.dice == D100 and question.against is not None:
        result = "hits" if question.key == "miss" else "succeeds"
        return f"{roller} {dice}{link}{question.purpose}: {question.against} or less {result}"
    target = "" if question.against is None else f" against {question.against}"
    return f"{roller} {dice}{bonus}{target}{link}{question.purpose}"
