"""Swings, saves and checks, by their results."""

from itertools import groupby

from rules.model import events as e
from rules.model.state import State
from tracker.views.lines import listed
from tracker.views.log.brief.outcomes import defences_text
from tracker.views.log.brief.passages import Deed, Swing
from tracker.views.log.manoeuvres import result_text

# For one weapon, and for a pair such as claws.
_RESULTS = {
    "miss": ("misses", "miss"),
    "hit": ("hits", "hit"),
    "critical": ("crits", "crit"),
    "image": ("pops an image", "pop an image"),
    "sanctuary": ("is stopped by sanctuary", "are stopped by sanctuary"),
    "barrier": ("recoils from a ward", "recoil from a ward"),
}


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _weapon(swing: Swing) -> str:
    return swing.attack.weapon if isinstance(swing.attack, e.Attacked) else ""


def _result(swing: Swing) -> str:
    return swing.attack.outcome if isinstance(swing.attack, e.Attacked) else swing.attack.by


def swings_text(swings: list[Swing], unnamed: str = "") -> str:
    """`bite hits for 4, claws miss twice`. The `unnamed` weapon goes without saying."""
    parts = []
    for weapon, run in groupby(swings, _weapon):
        plural = weapon.endswith("s") and not weapon.endswith("ss") and weapon != unnamed
        alike: dict[str, list[Swing]] = {}
        for swing in run:
            alike.setdefault(_result(swing), []).append(swing)
        results = [_RESULTS[result][plural] + _dealt(each) for result, each in alike.items()]
        parts.append(f"{'' if weapon == unnamed else weapon} {', '.join(results)}".lstrip())
    return ", ".join(parts) + defences_text(wound for each in swings for wound in each.wounds)


def _dealt(swings: list[Swing]) -> str:
    wounds = [wound for each in swings for wound in each.wounds]
    if not wounds:
        return _times(len(swings))
    nonlethal = all(isinstance(wound, e.NonlethalChanged) for wound in wounds)
    return f" for {listed(str(each.dealt) for each in swings)}{' nonlethal' if nonlethal else ''}"


def total_of(roll: e.Rolled) -> str:
    if roll.announced:
        natural = roll.announced.natural
        return f"natural {natural}" if natural else str(roll.announced.total)
    total = sum(roll.faces) + sum(amount for _, amount in roll.bonuses)
    if roll.against is not None and roll.passed != (total >= roll.against):
        return f"natural {sum(roll.faces)}"
    return str(total)


def _score(roll: e.Rolled) -> str:
    return f"({total_of(roll)} vs {roll.against})"


def saves_text(saves: list[e.Rolled], *, with_threats: bool) -> str:
    """`fails Fort (9 vs 12)`. Where some fail, those that were made are no news."""
    failed = [each for each in saves if not each.passed]
    told = failed or saves
    verb = "fails" if failed else "makes"
    kinds = listed(dict.fromkeys(each.save.title() if each.save else "a save" for each in told))
    threats = listed(dict.fromkeys(each.threat for each in told if each.threat))
    against = f" against {threats}" if threats and with_threats else ""
    if len(told) == 1:
        return f"{verb} {kinds}{against} {_score(told[0])}"
    return f"{verb} {kinds}{_times(len(told))}{against}"


def check_text(roll: e.Rolled) -> str:
    """What follows the roller's name."""
    if roll.passed is None:
        return f"rolls {total_of(roll)} on the {roll.purpose}"
    article = "" if roll.purpose.startswith("a ") else "the "
    return f"{'makes' if roll.passed else 'fails'} {article}{roll.purpose} {_score(roll)}"


def deed_text(deed: Deed, state: State) -> str:
    totals = f" ({' vs '.join(map(total_of, deed.checks))})" if len(deed.checks) == 2 else ""
    return result_text(deed.manoeuvre, state) + totals
