"""Swings, saves and contests, by their results."""

from collections import Counter
from collections.abc import Iterator

from rules.model import events as e
from rules.model.state import State
from tracker.views.english import is_plural, times
from tracker.views.lines import counted, listed
from tracker.views.log.brief.passages import Deed, Swing
from tracker.views.log.brief.wounds import defences_met, defences_text
from tracker.views.log.manoeuvres import result_text
from tracker.views.log.phrases import Phrase
from tracker.views.log.rolls import total_text

_NO_NAME = "attack"  # as an attack is called that was typed, or is on no sheet
# For one weapon, and for a pair such as claws.
_RESULTS = {
    "miss": ("misses", "miss"),
    "hit": ("hits", "hit"),
    "critical": ("crits", "crit"),
    "sanctuary": ("is stopped by sanctuary",) * 2,
    "barrier": ("recoils from a ward",) * 2,
}


def swings_text(swings: list[Swing], unnamed: str = "") -> str:
    """Words swings as in `bite hits for 4, claws miss twice`, leaving one weapon `unnamed`."""
    by_weapon: dict[str, dict[str, list[Swing]]] = {}
    for swing in swings:
        match swing.attack:
            case e.Attacked(weapon=weapon, outcome=outcome):
                name, result = "" if weapon in (unnamed, _NO_NAME) else weapon, str(outcome)
                if swing.foiled and outcome == "miss":
                    result = swing.foiled.purpose
            case e.Thwarted(by=by):
                name, result = "", by
        by_weapon.setdefault(name, {}).setdefault(result, []).append(swing)
    parts = [
        f"{weapon} {', '.join(_results(weapon, alike))}".lstrip()
        for weapon, alike in by_weapon.items()
    ]
    joiner = "; " if any(", " in part for part in parts) else ", "
    return joiner.join(parts) + defences_text([wound for each in swings for wound in each.wounds])


def single_swing_text(swing: Swing, attacker: str, target: str) -> str | None:
    """Words it as in `Brom hits Orc for 7 (axe, DR)`, unless it was stopped short."""
    if not isinstance(attack := swing.attack, e.Attacked):
        return None
    dealt = _dealt([swing]) if swing.wounds else ""
    weapon = [] if attack.weapon == _NO_NAME else [attack.weapon]
    notes = ", ".join(weapon + defences_met(swing.wounds))
    text = f"{attacker} {_RESULTS[attack.outcome][0]} {target}{dealt}"
    text = f"{text} ({notes})" if notes else text
    if swing.foiled and attack.outcome == "miss":
        return f"{text}: it fails {swing.foiled.purpose}"
    return text


def _dealt(swings: list[Swing]) -> str:
    wounds = (wound for each in swings for wound in each.wounds)
    nonlethal = " nonlethal" if all(isinstance(each, e.NonlethalChanged) for each in wounds) else ""
    return f" for {listed(str(each.dealt) for each in swings)}{nonlethal}"


def _results(weapon: str, by_result: dict[str, list[Swing]]) -> Iterator[str]:
    plural = is_plural(weapon)
    for result, swings in by_result.items():
        if result == "image":
            yield f"destroys {counted(len(swings), 'image')}"
        elif result not in _RESULTS:  # It is what a miss chance was rolled for.
            yield f"{('fails', 'fail')[plural]}{times(len(swings))} {result}"
        elif any(each.wounds for each in swings):
            yield _RESULTS[result][plural] + _dealt(swings)
        else:
            once = " once" if len(by_result) > 1 else ""
            yield _RESULTS[result][plural] + (times(len(swings)) or once)


def saves(rolls: list[e.Rolled], obvious: str | None) -> Iterator[Phrase]:
    """Yields phrases such as `fails Fort (9 vs 12)`.

    Each names its threat, unless that is the `obvious` one. With None, no threat is named.
    """
    by_result: dict[tuple[bool | None, str], list[e.Rolled]] = {}
    for roll in sorted(rolls, key=lambda each: bool(each.passed)):
        kind = roll.save.title() if roll.save else f"the {roll.purpose}"
        by_result.setdefault((roll.passed, kind), []).append(roll)
    for (passed, kind), alike in by_result.items():
        threats = listed(
            dict.fromkeys(each.threat for each in alike if each.threat not in ("", obvious))
        )
        against = f" against {threats}" if threats and obvious is not None else ""
        score = f" ({total_text(alike[0])} vs {alike[0].against})" if len(alike) == 1 else ""
        yield Phrase("makes" if passed else "fails", f"{kind}{times(len(alike))}{against}{score}")


def deeds_text(deeds: list[Deed], state: State) -> str:
    """Tells of the manoeuvres in sentences, the last without its full stop."""
    told = Counter(result_text(deed.manoeuvre, state) + _contest(deed) for deed in deeds)
    return ". ".join(text + times(count) for text, count in told.items())


def _contest(deed: Deed) -> str:
    """Gives the totals that decided: the actor's against each rival's, or the last after a tie."""
    own, opposing = deed.own, deed.opposing
    if len(own) > 1 and len({each.who for each in opposing}) == 1:
        own, opposing = own[-1:], opposing[-1:]
    if len(own) != 1 or not opposing:
        return ""
    return f" ({total_text(own[0])} vs {listed(map(total_text, opposing))})"
