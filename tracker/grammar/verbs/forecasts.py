"""Asking how a fight tends to go, and how large it may be."""

from collections.abc import Iterable, Sequence

from rules.model.state import Recruit, State
from rules.refusal import Refusal
from tracker.grammar import requests as r
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.creatures import encounter_named

VERBS = Verbs()
_HOW = "[runs=N] [seed=N]"


def _encounters(context: Context) -> Iterable[str]:
    return context.state.encounters


@VERBS.add(
    f"forecast [ENCOUNTER…] {_HOW}",
    "Play a fight, or a day's fights, out many times, and show the party's chances.",
    "forecast runs=20",
    words=_encounters,
)
def _forecast(args: Arguments) -> r.RunForecast:
    words = args.words().replace(",", " ").split()
    return r.RunForecast(encounters_named(args.state, words), *_runs_and_seed(args))


@VERBS.add(
    f"tune ENCOUNTER CREATURE [dies=N | falls=N | loses-level=N] {_HOW}",
    "Find the most of a creature that keeps one risk within N per cent.",
    "tune crypt wight dies=10 runs=20",
    words=_encounters,
)
def _tune(args: Arguments) -> r.Tune:
    limits = {
        risk: values.read_number(text.removesuffix("%"), f"{risk}=", 0, 99)
        for risk in r.RISKS
        if (text := args.option(risk.replace("-", "_"))) is not None
    }
    encounter, recruit = tuned_part(args.context, args.phrase("an encounter").split())
    if len(limits) != 1:
        raise args.missing("one risk, such as dies=10")
    ((risk, limit),) = limits.items()
    return r.Tune((encounter,), *_runs_and_seed(args), recruit=recruit, risk=risk, limit=limit)


def _runs_and_seed(args: Arguments) -> tuple[int, int]:
    usual = r.RunForecast()
    runs = args.option_number("runs", 1, r.MAX_RUNS)
    seed = args.option_number("seed", 0, r.MAX_SEED)
    return runs or usual.runs, usual.seed if seed is None else seed


def encounters_named(state: State, words: Sequence[str]) -> tuple[str, ...]:
    found = []
    while words:
        name, words = _first_encounter(state, words)
        found.append(name)
    return tuple(found)


def _first_encounter(state: State, words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """Takes as many words as name one planned encounter, and else one."""
    longest = max((len(name.split()) for name in state.encounters), default=1)
    for count in range(min(longest, len(words)), 1, -1):
        if (name := encounter_named(state, " ".join(words[:count]))) in state.encounters:
            return name, words[count:]
    return encounter_named(state, words[0]), words[1:]


def tuned_part(context: Context, words: Sequence[str]) -> tuple[str, Recruit]:
    """Reads an encounter and a creature: one that it holds, or else the library's."""
    encounter, rest = _first_encounter(context.state, words)
    if not rest:
        raise Refusal("Name the encounter and then the creature, as in: tune crypt wight dies=10.")
    return encounter, planned_or_new(context, encounter, " ".join(rest))


def planned_or_new(context: Context, encounter: str, typed: str) -> Recruit:
    planned = {each.sheet.name: each for each in context.state.encounters.get(encounter, ())}
    for spelling in (typed, typed.removesuffix("s")):
        if values.matches(spelling, planned):
            return planned[values.pick(spelling, planned, "planned creature")]
    return Recruit(context.sources.equipped(context.sources.creature(typed)))
