"""A finished forecast, as lines for the GM and as JSON for scripts."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil, sqrt
from statistics import median_low
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from rules.model.creature import Creature
from rules.sightings import without_number
from rules.srd.experience import encounter_level
from rules.stats import Stats
from tracker.forecast.caveats import Caveats
from tracker.forecast.fight import ROUND_LIMIT
from tracker.forecast.runner import Forecast
from tracker.forecast.scenario import starting_state
from tracker.forecast.standing import Standing, standing_of
from tracker.forecast.tactics import TACTICS
from tracker.forecast.tally import Risks, Totals
from tracker.views.lines import Line, Tone, counted, listed

_BARS = "▁▂▃▄▅▆"
_COLUMNS = 78
_WIDEST_NAME = 28
_Z = 1.96  # standard errors, for 95% confidence


def progress(forecast: Forecast) -> str:
    return f"Forecast: {forecast.tally.runs:,} of {counted(forecast.runs, 'fight')} played"


def report_json(forecast: Forecast) -> dict[str, object]:
    tally, creatures = forecast.tally, forecast.scenario.state.creatures
    runs, caveats = tally.runs, tally.caveats
    return {
        "runs": runs,
        "win": tally.verdicts["won"] / runs,
        "any_fall": tally.anyone.falls / runs,
        "any_death": tally.anyone.deaths / runs,
        "any_level_loss": tally.anyone.level_losses / runs,
        "rounds": tally.rounds / runs,
        "undecided": tally.verdicts["undecided"] / runs,
        "round_limit": ROUND_LIMIT,
        "seed": forecast.seed,
        "encounter_level": _encounter_level(_foes(forecast)),
        "characters": {
            creatures[who].name: {
                "fall": risks.falls / runs,
                "death": risks.deaths / runs,
                "level_loss": risks.level_losses / runs,
                "hp_left": median_low(tally.hp_left[who].elements()),
            }
            for who, risks in tally.risks.items()
        },
        "sound": caveats.is_sound,
        "no_attack": caveats.unarmed,
        "harmless": caveats.harmless,
        "spells_guessed": caveats.guessed,
        "unused": caveats.unused,
        "tactics": TACTICS,
    }


def report_lines(forecast: Forecast) -> list[Line]:
    tally = forecast.tally
    lines = [
        Line(_heading(forecast), "heading"),
        *_warning(tally.caveats),
        *_summary(tally),
        *_table(forecast),
        *_notes(tally.caveats),
        Line("Tactics", "heading"),
        *(Line(f"  {each}", "quiet") for each in TACTICS),
        Line(f"  A fight stops after {ROUND_LIMIT} rounds, and is then no win.", "quiet"),
    ]
    return [
        Line(row, line.tone)
        for line in lines
        for row in wrap(line.text, _COLUMNS, subsequent_indent="  ", break_on_hyphens=False)
    ]


def _foes(forecast: Forecast) -> list[Creature]:
    foes = (
        each for each in starting_state(forecast.scenario).creatures.values() if each.side == "foe"
    )
    return [each for each in foes if standing_of(each) is not Standing.OUT]


def _encounter_level(foes: list[Creature]) -> int | None:
    """Returns the level if every foe has a CR. Summoned ones add nothing to it."""
    ratings = [each.sheet.cr for each in foes if not each.summoned]
    known = [Fraction(each) for each in ratings if each]
    return encounter_level(known) if known and len(known) == len(ratings) else None


def _heading(forecast: Forecast) -> str:
    foes, title = _foes(forecast), forecast.scenario.title
    kinds = Counter(without_number(each.name) for each in foes)
    who = listed(name if count == 1 else f"{name} x{count}" for name, count in kinds.items())
    level = _encounter_level(foes)
    rating = "" if level is None else f" (encounter level {level or 'below 1'})"
    heading = f"{who} against the party{rating} · {counted(forecast.runs, 'fight')}"
    return f"{title}: {heading}" if title else heading


def _warning(caveats: Caveats) -> Iterator[Line]:
    if names := caveats.unarmed:
        yield Line(
            f"This forecast is unsound: {listed(names)} {'has' if len(names) == 1 else 'have'} "
            'no attack on the sheet. Give one with set NAME attacks="sword +5 1d8+3".',
            "danger",
        )


def _percent(count: int, runs: int) -> str:
    """Words a share, so that only what happened always or never reads as 100% or 0%."""
    rounded = round(100 * count / runs)
    if rounded == 0 and count:
        return "<1%"
    return ">99%" if rounded == 100 and count < runs else f"{rounded}%"


def margin(count: int, runs: int) -> int:
    """Returns the points to the far end of Wilson's interval, which holds near 0% and 100% too."""
    share, weight = count / runs, _Z**2 / runs
    centre = (share + weight / 2) / (1 + weight)
    half = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(1, round(100 * (abs(centre - share) + half)))


def _summary(tally: Totals) -> Iterator[Line]:
    runs, wins = tally.runs, tally.verdicts["won"]
    parts = [
        f"Party wins {_percent(wins, runs)} ±{margin(wins, runs)}",
        f"{tally.rounds / runs:.1f} rounds on average",
    ]
    if undecided := tally.verdicts["undecided"]:
        parts.append(f"undecided {_percent(undecided, runs)}")
    tone: Tone = "plain" if tally.caveats.is_sound else "quiet"
    yield Line(" · ".join(parts), tone)
    falls, dies, loses = _shares(tally.anyone, runs)
    yield Line(f"Someone falls {falls} · dies {dies} · loses a level {loses}", tone)


def _shares(risks: Risks, runs: int) -> list[str]:
    return [_percent(each, runs) for each in (risks.falls, risks.deaths, risks.level_losses)]


def _table(forecast: Forecast) -> Iterator[Line]:
    tally, creatures = forecast.tally, forecast.scenario.state.creatures
    width = min(_WIDEST_NAME, max(cell_len(creatures[who].name) for who in tally.risks))
    yield Line(f"{'':{width}}  falls  dies  loses a level  hp left  0…full", "quiet")
    for who, risks in tally.risks.items():
        falls, dies, loses = _shares(risks, tally.runs)
        left, most = tally.hp_left[who], Stats(creatures[who]).max_hp
        hp = f"{median_low(left.elements())}/{most}"
        name = set_cell_size(creatures[who].name, width)
        yield Line(f"{name}  {falls:>5}  {dies:>4}  {loses:>13}  {hp:>7}  {_chart(left, most)}")


def _chart(hp_left: Counter[int], most: int) -> str:
    """Draws a bar for none left, and one for each fifth of the maximum."""
    fights = [0] * 6
    for hp, count in hp_left.items():
        fights[min(5, ceil(5 * hp / most))] += count
    return "".join(_BARS[ceil((len(_BARS) - 1) * each / max(fights))] for each in fights)


def _notes(caveats: Caveats) -> Iterator[Line]:
    if caveats.harmless:
        yield Line(f"{listed(caveats.harmless)} can hurt no enemy here.", "warning")
    if caveats.guessed:
        yield Line(
            f"Spells aren't all named for {listed(caveats.guessed)}, so the best evocations and "
            "cures of the class list stand in. Name them with prepare.",
            "warning",
        )
    for name, unused in caveats.unused.items():
        yield Line(f"Not used by {name}: {', '.join(unused)}.", "quiet")
