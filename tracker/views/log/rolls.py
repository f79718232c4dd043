"""One roll, with its arithmetic."""

from rules.model.announced import Announced
from rules.model.events import Rolled
from tracker.views.lines import sentence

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
        is_d20 = event.key in ("initiative", "check")
        return f"{subject}: {_with_bonuses(event) if is_d20 else _sum(event)}."
    face = sum(event.faces)
    working = f"{_with_bonuses(event)}{_TARGETS.get(event.key, ' vs DC')} {event.against}"
    if event.dice == "1d100":
        working = f"d% {face}, needs {event.against} or less"
    verdict = _VERDICTS.get(event.key, ("fails", "passes"))[event.passed]
    natural = event.key in ("save", "attack", "confirm") and face in (1, 20)
    return f"{subject}: {working}, {verdict}{f' (natural {face})' if natural else ''}."


def _announced_text(event: Rolled, announced: Announced) -> str:
    said = f"natural {announced.natural}" if announced.natural else f"total {announced.total}"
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
