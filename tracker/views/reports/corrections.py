"""What a correction of the past would change, for the GM to check."""

from collections.abc import Iterator

from rules.model.commands import Renew
from rules.model.state import State
from tracker.store.corrections import Correction, Improvised, Redecided
from tracker.views.lines import Line, listed, sentence
from tracker.views.reports.preview import question_text
from tracker.views.reports.snapshot import creature_json, state_json


def correction_lines(before: State, correction: Correction) -> list[Line]:
    lines = [Line(text) for text in _differences(before, correction.state)]
    lines = lines or [Line("The present stays as it is.")]
    lines += [
        Line(f"No longer applies: #{each.number} {each.text} ({each.reason})", "warning")
        for each in correction.dropped
    ]
    for each in correction.improvised:
        lines += _improvised_lines(each)
    for changed in correction.redecided:
        lines += _redecided_lines(changed)
    return lines


def renewal_lines(state: State, command: Renew) -> list[Line]:
    present = [(state.creatures[who].name, edits) for who, edits in command.present]
    planned = [(f"{name}, planned for {plan}", edits) for plan, name, _, edits in command.planned]
    return [
        Line(f"{name}: new {listed([field.replace('_', ' ') for field in edits])}.")
        for name, edits in present + planned
    ]


def _improvised_lines(command: Improvised) -> Iterator[Line]:
    name = f"#{command.number} {command.text}"
    if command.rolls:
        yield Line(f"Needs new dice, rolled by the program: {name}", "warning")
    for roll, faces in command.rolls:
        yield Line(f"  {question_text(command.state, roll)} ({roll.key}={sum(faces)})", "quiet")
    if command.choices:
        yield Line(f"Needs a new choice, made by the program: {name}", "warning")
    for choice, option in command.choices:
        yield Line(f"  {question_text(command.state, choice)}: {option}", "quiet")


def _redecided_lines(command: Redecided) -> Iterator[Line]:
    """Warns where the rules have changed since a command that must now be decided again."""
    states = command.recorded, command.today
    for who in sorted(command.creatures):
        if all(who in state.creatures for state in states):
            was, now = (creature_json(state.creatures[who], state) for state in states)
            if changes := _changes(was, now):
                name = f"#{command.number} {command.text}"
                yield Line(f"Decided for {was['name']} by today's rules: {name}", "warning")
                yield Line(f"  These alone would have given {changes}", "quiet")


def _changes(was: dict[str, object], now: dict[str, object]) -> str:
    changed = (key for key in was if was[key] != now[key])
    return "; ".join(f"{key} {_plain(was[key])} → {_plain(now[key])}" for key in changed)


def _differences(before: State, after: State) -> Iterator[str]:
    old, new = state_json(before), state_json(after)
    for key in ("round", "turn", "order", "clock"):
        if old[key] != new[key]:
            yield f"{sentence(key)}: {_plain(old[key])} → {_plain(new[key])}"
    for name in {**old["creatures"], **new["creatures"]}:
        was, now = old["creatures"].get(name), new["creatures"].get(name)
        if not was or not now:
            yield f"{name} is {'now' if now else 'no longer'} in the campaign."
        elif changes := _changes(was, now):
            yield f"{name}: {changes}"


def _plain(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {_plain(each)}" for key, each in value.items()]
    if isinstance(value, list):
        return ", ".join(map(_plain, value)) or "none"
    return "none" if value is None else str(value)
