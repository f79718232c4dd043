"""What a question wants, a face, a total or a choice, and how the answer is read."""

from rules.model.announced import Given
from rules.model.settings import Settings
from rules.questions import ChoiceNeeded, RollNeeded
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.totals import is_total, read_swings, read_total

_TOTAL_HINTS = {
    "hit": "Type 23, or 23 14 with damage. Also miss, 23 crit, 23 threat, nat20, nat1.",
    "confirmed": "Type the total, with every bonus, or nat20 or nat1.",
    "saved": "Type the total, with every bonus. Also pass, fail, nat20 or nat1.",
}


def wants_total(question: RollNeeded, settings: Settings) -> bool:
    """Tells whether to ask for a total, as the settings say or as there are no dice."""
    return bool(question.total_key) and (settings.dice == "totals" or not question.dice.groups)


def prompt(question: RollNeeded, *, total: bool) -> str:
    if total and question.extras:
        return f"What is the total, with {' and '.join(question.extras)}?"
    if total:
        return "What is the total?"
    is_one_die = sum(abs(count) for count, _ in question.dice.groups) == 1
    return "What does the die show?" if is_one_die else "What do the dice add up to?"


def advice(question: RollNeeded, *, total: bool) -> str:
    if total and question.extras:
        return "Type the total, with every bonus. 10+4 keeps a second kind of damage apart."
    if total:
        return _TOTAL_HINTS.get(question.total_key or "", "Type the total, with every bonus.")
    faces = f"Type what was rolled, {question.dice.lowest} to {question.dice.highest}"
    return f"{faces}, without modifiers{', or =17 for a total' if question.total_key else ''}."


def read_choice(question: ChoiceNeeded, text: str) -> str:
    """Returns the option with that number or name."""
    if values.is_number(text):
        number = values.read_number(text, "The choice", 1, len(question.options))
        return question.options[number - 1]
    return values.pick(text, question.options, "choice")


def read_roll(question: RollNeeded, text: str, *, total: bool) -> tuple[Given, str]:
    """Returns the answer, and what was typed ahead for the next questions."""
    first, *rest = text.lower().replace(",", " ").split() or [text]
    is_no_face = first.startswith("=") or (first[:1].isalpha() and is_total(first))
    if question.total_key and (total or is_no_face):
        first = first.removeprefix("=")
        if question.total_key == "hit":
            return _read_attack(first, rest)
        return read_total(question.total_key, first), " ".join(rest)
    if not values.is_number(first):
        raise Refusal(f"'{first[:20]}' isn't a roll. Type a number, or have it rolled.")
    face = 100 if first == "00" else int(first)
    dice = question.dice
    if not dice.lowest <= face <= dice.highest:
        raise Refusal(
            f"{face} can't be rolled on {dice}. "
            f"Give {dice.lowest} to {dice.highest}, without modifiers."
        )
    return face, " ".join(rest)


def _read_attack(first: str, rest: list[str]) -> tuple[Given, str]:
    """Reads an attack with any damage said with it, so that a miss can't pass that on."""
    if rest[:1] == ["threat"] or (first == "nat20" and not rest):
        first, rest = f"{first}threat", rest[1:]
    if first.endswith("threat") and rest:
        raise Refusal("After a threat, wait for the next question.")
    if (said := read_total("hit", first)).passes is False:
        return said, " ".join(rest)
    words, totals = [first], 1
    while rest and (rest[0] == "crit" or (totals == 1 and is_total(rest[0].removeprefix("=")))):
        words.append(rest.pop(0).removeprefix("="))
        totals += words[-1] != "crit"
    return read_swings(words)[0], " ".join(rest)
