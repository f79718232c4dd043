"""Carries out the request for a forecast."""

from functools import partial

from rules.model.state import State
from tracker.forecast.report import progress, report_lines
from tracker.forecast.runner import Forecast
from tracker.forecast.scenario import scenario_for
from tracker.grammar.requests import RunForecast
from tracker.session.replies import SlowReport, Told


def forecast_report(request: RunForecast, state: State) -> SlowReport:
    """Refuses at once a fight that can't be played."""
    forecast = Forecast(scenario_for(state, request.encounter), request.runs, request.seed)

    def work() -> Told:
        forecast.run()
        return Told("Forecast", report_lines(forecast))

    return SlowReport(work, partial(progress, forecast), forecast.stop)
