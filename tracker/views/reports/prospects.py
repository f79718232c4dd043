"""A spell's dice and DC, or a contest's bonuses, and the chances before anything is rolled."""

from collections.abc import Iterator

from rules.model.commands import Apply, Cast, Check, Escape, Manoeuvre, Turn, Use
from rules.model.creature import CreatureId
from rules.model.events import Defence
from rules.model.metamagic import with_adjectives
from rules.model.state import State
from rules.prospects import Chances, contest, prospect, turning_chances
from tracker.views.abilities.outcomes import gist_of
from tracker.views.groups import runs_of_kin
from tracker.views.lines import name_of, percent, sentence
from tracker.views.reports.outlook import cast_odds_text

_MOST_TARGETS = 8  # more than a hint line has room for
_UNAFFECTED: dict[Defence, str] = {"dead": "dead", "immune": "immune", "pool": "past the pool"}


def prospect_parts(
    state: State, command: Cast | Apply | Use, most_targets: int = _MOST_TARGETS
) -> Iterator[str]:
    if found := prospect(state, command, most_targets):
        origin = found.use.origin
        name = sentence(with_adjectives(found.ability.name, origin.metamagic))
        does = gist_of(found.ability, origin, found.use.choice)
        yield f"{name}: {does}" if does else name
        alike: dict[str, list[CreatureId]] = {}
        for who, chances in found.chances.items():
            alike.setdefault(_chances_text(chances), []).append(who)
        yield from (f"{_names(state, group)}: {text}" for text, group in alike.items() if text)
        if more := len(found.targets) - len(found.chances):
            yield f"{more} more"
    if isinstance(command, Cast) and risks_drain(state, command):
        yield cast_odds_text(state, command)


def contest_parts(state: State, command: Manoeuvre | Escape | Check) -> Iterator[str]:
    found = contest(state, command)
    if found.touch is not None:
        yield f"touch {percent(found.touch)}"
    verb = "passes" if not found.rivals else "wins" if len(found.rivals) == 1 else "beats all"
    for roll, chance in found.actors:
        odds = "" if chance is None else f" {verb} {percent(chance)}"
        yield f"{name_of(state, roll.who)} {roll.bonus:+}{odds}"
    if found.rivals:
        bonuses = (f"{name_of(state, each.who)} {each.bonus:+}" for each in found.rivals)
        yield f"against {', '.join(bonuses)}"


def turning_parts(state: State, command: Turn) -> Iterator[str]:
    alike: dict[str, list[CreatureId]] = {}
    for who, chance in turning_chances(state, command).items():
        alike.setdefault(percent(chance), []).append(who)
    for chance_text, group in alike.items():
        yield f"The check reaches {_names(state, group)}: {chance_text}"


def risks_drain(state: State, command: Cast) -> bool:
    return state.creatures[command.who].sheet.magic == "dynamic" and state.settings.spell_drain


def _chances_text(chances: Chances) -> str:
    if chances.unaffected:
        return _UNAFFECTED.get(chances.unaffected, "unaffected")
    rolls = {"hit": chances.hit, "resist": chances.resists, "save": chances.saves}
    return ", ".join(f"{word} {percent(each)}" for word, each in rolls.items() if each is not None)


def _names(state: State, group: list[CreatureId]) -> str:
    """Names them as tightly as a hint needs: `Goblin 1,2,3`."""
    return ", ".join(map(",".join, runs_of_kin(state.creatures[who].name for who in group)))
