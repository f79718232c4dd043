"""A finished forecast, as lines for the GM and as JSON for scripts."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from statistics import median_low
from textwrap import wrap

from rich.cells import cell_len, set_cell_size

from rules.model.creature import Creature
from rules.sightings import without_number
from rules.srd.experience import encounter_level
from rules.stats import Stats
from tracker.forecast.blame import Blame
from tracker.forecast.caveats import Caveats
from tracker.forecast.chances import percent, with_margin
from tracker.forecast.fight import ROUND_LIMIT
from tracker.forecast.recovery import MINUTES_BETWEEN_FIGHTS, WELL_ENOUGH
from tracker.forecast.runner import Forecast
from tracker.forecast.scenario import Scenario, starting_state
from tracker.forecast.standing import Standing, standing_of
from tracker.forecast.tactics import TACTICS
from tracker.forecast.tally import Risks, Stage, Totals
from tracker.views.lines import Line, Tone, counted, listed

_BARS = "▁▂▃▄▅▆"
_COLUMNS = 78
_WIDEST_NAME = 28
_MOST_CAUSES = 3


def progress(forecast: Forecast) -> str:
    """Gives the figures so far, which firm up as more fights end."""
    tally, planned = forecast.tally, counted(forecast.runs, _unit(forecast.scenario))
    runs, wins, deaths = tally.runs, tally.verdicts["won"], tally.anyone.deaths
    played = f"{runs:,} of {planned} played"
    if not runs:
        return f"Forecast: trying out each creature's moves · {played}"
    wins, deaths = min(wins, runs), min(deaths, runs)  # A fight may be half added up.
    return f"Wins {with_margin(wins, runs)} · a death {with_margin(deaths, runs)} · {played}"


def _unit(scenario: Scenario) -> str:
    return "day" if scenario.later else "fight"


def report_json(forecast: Forecast) -> dict[str, object]:
    tally, creatures = forecast.tally, forecast.scenario.state.creatures
    runs, caveats = tally.runs, tally.caveats
    return {
        "runs": runs,
        "win": tally.verdicts["won"] / runs,
        "any_fall": tally.anyone.falls / runs,
        "any_death": tally.anyone.deaths / runs,
        "any_level_loss": tally.anyone.level_losses / runs,
        "rounds": tally.mean_rounds,
        "undecided": tally.verdicts["undecided"] / runs,
        "round_limit": ROUND_LIMIT,
        "seed": forecast.seed,
        "encounter_level": _encounter_level(_foes(forecast.scenario)),
        "encounters": [_stage_json(name, stage, runs) for name, stage in _stages(forecast)],
        "deaths_by": _shares_by_cause(tally.deaths),
        "falls_by": _shares_by_cause(tally.falls),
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


def _stage_json(name: str, stage: Stage, runs: int) -> dict[str, object]:
    return {
        "name": name,
        "reached": stage.reached / runs,
        "win": stage.won / stage.reached,
        "hp": stage.hp / stage.reached,
        "slots": stage.slots / stage.reached,
        "negative_levels": stage.negative_levels / stage.reached,
    }


def report_lines(forecast: Forecast, *, how_to_replay: str) -> list[Line]:
    tally = forecast.tally
    lines = [
        Line(_heading(forecast), "heading"),
        *warning(tally.caveats),
        *_summary(tally),
        *notes(tally.caveats),
        *_table(forecast),
        *(_day(forecast) if forecast.scenario.later else ()),
        *_causes(tally),
        Line(f"To see why, {how_to_replay}.", "quiet"),
        Line("Tactics", "heading"),
        *(Line(f"  {each}", "quiet") for each in TACTICS),
        Line(f"  A fight stops after {ROUND_LIMIT} rounds, and is then no win.", "quiet"),
    ]
    return wrapped(lines)


def wrapped(lines: list[Line]) -> list[Line]:
    return [
        Line(row, line.tone)
        for line in lines
        for row in wrap(line.text, _COLUMNS, subsequent_indent="  ", break_on_hyphens=False)
    ]


def _foes(scenario: Scenario) -> list[Creature]:
    foes = (each for each in starting_state(scenario).creatures.values() if each.side == "foe")
    return [each for each in foes if standing_of(each) is not Standing.OUT]


def _encounter_level(foes: list[Creature]) -> int | None:
    """Returns the level if every foe has a CR. Summoned ones add nothing to it."""
    ratings = [each.sheet.cr for each in foes if not each.summoned]
    known = [Fraction(each) for each in ratings if each]
    return encounter_level(known) if known and len(known) == len(ratings) else None


def _heading(forecast: Forecast) -> str:
    foes, title = _foes(forecast.scenario), forecast.scenario.title
    if later := forecast.scenario.later:
        return f"{', then '.join((title, *later))} · {counted(forecast.runs, 'day')}"
    kinds = Counter(without_number(each.name) for each in foes)
    who = listed(name if count == 1 else f"{name} x{count}" for name, count in kinds.items())
    level = _encounter_level(foes)
    rating = "" if level is None else f" (encounter level {level or 'below 1'})"
    heading = f"{who} against the party{rating} · {counted(forecast.runs, 'fight')}"
    return f"{title}: {heading}" if title else heading


def warning(caveats: Caveats) -> Iterator[Line]:
    if names := caveats.unarmed:
        yield Line(
            f"This forecast is unsound: {listed(names)} {'has' if len(names) == 1 else 'have'} "
            'no attack on the sheet. Give one with set NAME attacks="sword +5 1d8+3".',
            "danger",
        )


def _summary(tally: Totals) -> Iterator[Line]:
    runs, wins = tally.runs, tally.verdicts["won"]
    parts = [
        f"Party wins {'them all ' * (len(tally.stages) > 1)}{with_margin(wins, runs)}",
        f"{tally.mean_rounds:.1f} rounds on average",
    ]
    if undecided := tally.verdicts["undecided"]:
        parts.append(f"undecided {percent(undecided, runs)}")
    tone: Tone = "plain" if tally.caveats.is_sound else "quiet"
    yield Line(" · ".join(parts), tone)
    falls, dies, loses = _shares(tally.anyone, runs)
    yield Line(f"Someone falls {falls} · dies {dies} · loses a level {loses}", tone)


def _shares(risks: Risks, runs: int) -> list[str]:
    return [percent(each, runs) for each in (risks.falls, risks.deaths, risks.level_losses)]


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


def _stages(forecast: Forecast) -> Iterator[tuple[str, Stage]]:
    names = (forecast.scenario.title, *forecast.scenario.later)
    return ((names[place], stage) for place, stage in sorted(forecast.tally.stages.items()))


def _day(forecast: Forecast) -> Iterator[Line]:
    """Shows what the party has as it goes into each encounter, on the days that get so far."""
    party = [each for each in forecast.scenario.state.party if not each.death]
    full, stages = sum(Stats(each).max_hp for each in party), list(_stages(forecast))
    width = min(_WIDEST_NAME // 2, max(len("going into"), *(cell_len(name) for name, _ in stages)))
    heads = "gets there    hp  slots  negative levels  a death  wins"
    yield Line(f"{'going into':{width}}  {heads}", "quiet")
    for name, stage in stages:
        days = stage.reached
        yield Line(
            f"{set_cell_size(name, width)}  {percent(days, forecast.tally.runs):>10}"
            f"  {percent(stage.hp / days, full):>4}  {stage.slots / days:>5.1f}"
            f"  {stage.negative_levels / days:>15.1f}  {percent(stage.with_a_death, days):>7}"
            f"  {percent(stage.won, days):>4}"
        )
    yield Line(
        f"Between fights {MINUTES_BETWEEN_FIGHTS} minutes pass, and the cheapest cures bring "
        f"everyone up to {WELL_ENOUGH}% of their hp.",
        "quiet",
    )


def _shares_by_cause(causes: Counter[Blame]) -> dict[str, float]:
    ranked = sorted(causes.items(), key=lambda each: (-each[1], each[0]))
    return {f"{who}'s {what}": count / causes.total() for (who, what), count in ranked}


def _causes(tally: Totals) -> Iterator[Line]:
    for what, causes in (("Deaths", tally.deaths), ("Falls", tally.falls)):
        if shares := [*_shares_by_cause(causes).items()][:_MOST_CAUSES]:
            named = (f"{cause} {percent(share, 1)}" for cause, share in shares)
            yield Line(f"{what} come from: {', '.join(named)}")


def _chart(hp_left: Counter[int], most: int) -> str:
    """Draws a bar for none left, and one for each fifth of the maximum."""
    fights = [0] * 6
    for hp, count in hp_left.items():
        fights[min(5, ceil(5 * hp / most))] += count
    return "".join(_BARS[ceil((len(_BARS) - 1) * each / max(fights))] for each in fights)


def notes(caveats: Caveats) -> Iterator[Line]:
    if caveats.harmless:
        yield Line(f"{listed(caveats.harmless)} can hurt no enemy here.", "warning")
    if caveats.guessed:
        yield Line(
            f"Spells aren't all named for {listed(caveats.guessed)}, so a ready-made caster's "
            "stand in. Name them with prepare.",
            "warning",
        )
    if caveats.traps:
        yield Line(f"Nobody springs a trap here: {listed(caveats.traps)}.", "warning")
    for name, unused in caveats.unused.items():
        yield Line(f"Not used by {name}: {', '.join(unused)}.", "quiet")
