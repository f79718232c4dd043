"""Carries out the requests for something to read."""

from rules.model.commands import Cast, Use
from rules.model.settings import Settings
from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar import requests as r
from tracker.grammar.verbs.settings import SETTINGS
from tracker.session.help import help_lines
from tracker.session.replies import Told
from tracker.store.history import History
from tracker.views.creatures.party import party_lines
from tracker.views.creatures.sheet import sheet_lines
from tracker.views.lines import Line
from tracker.views.reports.outlook import agenda_lines, odds_lines
from tracker.views.reports.plans import plan_lines
from tracker.views.reports.why import why_lines
from tracker.views.settings import setting_value

_HISTORY_SHOWN = 40


def report(request: r.Report, history: History) -> Told:
    state = history.state
    match request:
        case r.ShowSheet(who):
            return Told(state.creatures[who].name, sheet_lines(state, state.creatures[who]))
        case r.ShowStatus():
            lines = [line for each in state.friends for line in party_lines(state, each)]
            return Told("Party", lines or [Line("Nobody yet.", "quiet")])
        case r.Explain(who, topic):
            return Told("Why", why_lines(history, state.creatures[who], topic))
        case r.ShowOdds(targets):
            return Told("Odds", odds_lines(state, [state.creatures[who] for who in targets]))
        case r.ShowCastOdds(cast):
            return Told("Odds", _cast_odds(state, cast))
        case r.ListAgenda():
            return Told("Agenda", agenda_lines(state))
        case r.ListPlans():
            return Told("Plans", list(plan_lines(state)))
        case r.ListHistory(words):
            return Told("History, newest first", _history_lines(history, words))
        case r.ListSettings():
            return Told("Settings", _settings_lines(state.settings))
        case r.ShowHelp(topic):
            return Told("Help", help_lines(topic))
        case r.ShowInfo():
            from tracker.session.info import info  # It brings the importers along.

            return info(state, request)
    raise NotImplementedError(request)


def _cast_odds(state: State, cast: Cast | Use) -> list[Line]:
    from tracker.views.reports.prospects import prospect_parts, risks_drain

    name = state.creatures[cast.who].name
    parts = list(prospect_parts(state, cast, len(state.creatures)))
    if not parts:
        raise Refusal(f"{name} risks no spell drain: only dynamic casters do, if it is on.")
    if isinstance(cast, Cast) and risks_drain(state, cast):
        parts[-1] = f"{name}, {parts[-1]}"
    return [Line(f"{part}.") for part in parts]


def _history_lines(history: History, words: str) -> list[Line]:
    numbered = (f"#{number} {entry.text}" for number, entry in enumerate(history.entries, 1))
    found = [Line(text) for text in numbered if words.casefold() in text.casefold()]
    return found[::-1][:_HISTORY_SHOWN] or [Line("No such commands.", "quiet")]


def _settings_lines(settings: Settings) -> list[Line]:
    return [
        line
        for name, (values, meaning) in SETTINGS.items()
        for line in (
            Line(f"{name} = {setting_value(settings, name)}"),
            Line(f"  {values}: {meaning}", "quiet"),
        )
    ]
