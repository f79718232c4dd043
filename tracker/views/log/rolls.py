"""One roll, with its arithmetic."""

from collections.abc import Iterator

from rules.model.announced import Announced
from rules.model.events import Rolled
from rules.model.state import State
from tracker.views.english import times
from tracker.views.lines import listed, name_of, sentence

_MOST_FACES = 20
# The purposes of these dice are worded to follow "rolls".
ROLLED_TO = ("stabilise", "wake", "confirm", "miss", "spells", "sr", "initiative")
_TARGETS = {"attack": " vs AC", "confirm": " vs AC", "spells": ", needs", "sr": " vs"}
_VERDICTS = {"attack": ("misses", "hits"), "spells": ("lost", "kept")}


def roll_text(event: Rolled, roller: str) -> str:
    subject = sentence(event.purpose)
    if event.who is not None:
        link = " rolls " if event.key in ROLLED_TO else ", "
        subject = f"{roller}{link}{event.purpose}"
    if event.announced:
        return f"{subject}: {_announced_text(event, event.announced)}."
    if event.passed is None:
        is_d20 = event.key in ("initiative", "check") and event.dice == "1d20"
        return f"{subject}: {_with_bonuses(event) if is_d20 else _sum(event)}."
    face = sum(event.faces)
    working = f"{_with_bonuses(event)}{_TARGETS.get(event.key, ' vs DC')} {event.against}"
    if event.dice == "1d100":
        working = f"d% {face}, needs {event.against} or less"
    verdict = _VERDICTS.get(event.key, ("fails", "passes"))[event.passed]
    natural = event.key in ("save", "attack", "confirm") and face in (1, 20)
    return f"{subject}: {working}, {verdict}{f' (natural {face})' if natural else ''}."


def repeated_text(rolls: list[Rolled], state: State) -> str:
    """Returns one line for several rolls to keep like spells."""
    first, lost = rolls[0], sum(not each.passed for each in rolls)
    subject = f"{name_of(state, first.who)} rolls{times(len(rolls))} {first.purpose}"
    faces = listed(str(sum(each.faces)) for each in rolls)
    die = first.dice.removeprefix("1")
    return f"{subject}: {die} {faces}, needs {first.against}, {lost or 'none'} lost."


def total_text(roll: Rolled) -> str:
    """Words a d20's total, or its face if that overruled the total."""
    if roll.announced:
        if roll.announced.passes is not None:
            return "announced"
        natural = roll.announced.natural
        return f"natural {natural}" if natural else str(roll.announced.total)
    total = sum(roll.faces) + sum(amount for _, amount in roll.bonuses)
    if roll.against is not None and roll.passed != (total >= roll.against):
        return f"natural {sum(roll.faces)}"
    return str(total)


def check_text(roll: Rolled, state: State) -> str:
    """Tells a check against a DC by its result alone."""
    roller = name_of(state, roll.who)
    subject = sentence(roll.purpose) if roll.who is None else f"{roller}: {roll.purpose}"
    verdict = "succeeds" if roll.passed else "fails"
    return f"{subject} {verdict} ({total_text(roll)} vs {roll.against})."


def totals_texts(rolls: list[Rolled], state: State) -> Iterator[str]:
    """Yields lines such as `Spot check: Brom 13, Mira 20.` A d% is told in full."""
    totals: dict[str, list[str]] = {}
    for roll in rolls:
        if roll.dice == "1d100":
            yield roll_text(roll, name_of(state, roll.who))
        else:
            roller = "" if roll.who is None else f"{name_of(state, roll.who)} "
            totals.setdefault(roll.purpose, []).append(roller + total_text(roll))
    yield from (f"{sentence(purpose)}: {', '.join(each)}." for purpose, each in totals.items())


def _announced_text(event: Rolled, announced: Announced) -> str:
    said = f"natural {announced.natural}" if announced.natural else f"total {announced.total}"
    said = said if announced.passes is None else "announced"
    if event.passed is None:
        return said
    verdict = _VERDICTS.get(event.key, ("fails", "passes"))[event.passed]
    return f"{said}{_TARGETS.get(event.key, ' vs DC')} {event.against}, {verdict}"


def _with_bonuses(event: Rolled) -> str:
    bonuses: dict[str, int] = {}
    for label, amount in event.bonuses:
        bonuses[label] = bonuses.get(label, 0) + amount
    terms = (
        f"{amount:+}" if label == "sheet" else f"{amount:+} ({label})"
        for label, amount in bonuses.items()
    )
    face = sum(event.faces)
    total = [f"= {face + sum(bonuses.values())}"] if bonuses else []
    return " ".join((event.dice.removeprefix("1"), str(face), *terms, *total))


def _sum(event: Rolled) -> str:
    _, _, last_term = event.dice.replace("-", "+-").rpartition("+")
    bonus = int(last_term) if last_term.removeprefix("-").isdecimal() and len(last_term) < 12 else 0
    faces = event.faces if len(event.faces) <= _MOST_FACES else (sum(event.faces),)
    shown, total = "+".join(map(str, faces)).replace("+-", "-"), sum(faces) + bonus
    text = f"{event.dice} = {total}" if shown == str(total) else f"{event.dice} ({shown}) = {total}"
    for label, amount in event.bonuses:
        total += amount
        text += f", {label} {total}"
    return text
