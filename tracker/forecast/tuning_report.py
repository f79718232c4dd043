"""A finished tuning, as lines for the GM and as JSON for scripts."""

from tracker.forecast.chances import with_margin
from tracker.forecast.report import notes, warning, wrapped
from tracker.forecast.tuning import Tuning
from tracker.views.lines import Line, counted

_EVENTS = {"falls": "someone falls", "dies": "someone dies", "loses-level": "someone loses a level"}


def tuning_progress(tuning: Tuning) -> str:
    played = sum(each.runs for each in [*tuning.tried.values()])
    return f"Tuning: {counted(played, 'fight')} played"


def tuning_json(tuning: Tuning) -> dict[str, object]:
    tried = sorted(tuning.tried.items())
    return {
        "count": tuning.count,
        "tried": {str(count): tuning.happened(count) / each.runs for count, each in tried},
        "runs": {str(count): each.runs for count, each in tried},
    }


def tuning_lines(tuning: Tuning, plan_command: str) -> list[Line]:
    goal, best, name = tuning.goal, tuning.count, tuning.goal.recruit.sheet.name
    chance = f"the chance that {_EVENTS[goal.risk]}"
    verdict = f"{name} x{best} is the most that keeps {chance} within {goal.limit}%"
    if not best:
        verdict = f"even one {name} takes {chance} past {goal.limit}%"
    lines = [Line(f"{goal.encounter}: {verdict}.", "heading"), *warning(tuning.caveats)]
    for count, tally in sorted(tuning.tried.items()):
        if abs(count - best) <= 1:
            figure = with_margin(tuning.happened(count), tally.runs)
            row = f"{f'x{count}':>5}  {figure:<9} in {counted(tally.runs, 'fight')}"
            lines.append(Line(row, "good" if count == best > 0 else "plain"))
    if best == tuning.most:
        lines.append(Line("A forecast plays no more creatures than that.", "warning"))
    lines += notes(tuning.caveats)
    return wrapped([*lines, Line(f"To use it: {plan_command}")] if best else lines)
