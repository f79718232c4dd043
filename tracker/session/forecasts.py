"""Carries out the request for a forecast or a tuning."""

from functools import partial

from rules.model.state import State
from tracker.forecast.report import progress, report_lines
from tracker.forecast.runner import EXAMPLES, Forecast
from tracker.forecast.scenario import scenario_for
from tracker.forecast.tuning import Goal, Tuning
from tracker.forecast.tuning_report import tuning_lines, tuning_progress
from tracker.grammar.requests import RunForecast, Tune
from tracker.grammar.tokens import quoted
from tracker.session.replies import SlowReport, Told
from tracker.store.history import History


def forecast_report(request: RunForecast, state: State, examples: dict[str, History]) -> SlowReport:
    """Refuses at once a fight that can't be played. Its example fights go into `examples`."""
    if isinstance(request, Tune):
        return _tuning_report(request, state)
    forecast = Forecast(scenario_for(state, request.encounters), request.runs, request.seed)

    def work() -> Told:
        forecast.run()
        examples.update({name: forecast.example(name) for name in EXAMPLES})
        advice = "type replay typical or replay bad"
        return Told("Forecast", report_lines(forecast, how_to_replay=advice))

    return SlowReport(work, partial(progress, forecast), forecast.pool.stop)


def _tuning_report(request: Tune, state: State) -> SlowReport:
    goal = Goal(request.encounters[0], request.recruit, request.risk, request.limit)
    tuning = Tuning(state, goal, request.runs, request.seed)

    def work() -> Told:
        tuning.run()
        return Told("Tuning", tuning_lines(tuning, plan_command(tuning)))

    return SlowReport(work, partial(tuning_progress, tuning), tuning.pool.stop)


def plan_command(tuning: Tuning) -> str:
    encounter, name = tuning.goal.encounter, tuning.goal.recruit.sheet.name.lower()
    return f"plan {quoted(encounter)} {quoted(name)} x{tuning.count} replace"
