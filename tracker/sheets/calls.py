"""A call of a function: `NAME [AMOUNT] [WORD, …] [ac N] [for TIME]`, or `NAME {ATTACKS}`."""

import re

from rules.functions import PARTS, Function
from rules.limits import MAX_BONUS, MAX_LEVEL
from rules.model.ability import Choice, Invoke, Outcomes
from rules.refusal import Refusal
from rules.rulebook import FUNCTIONS
from rules.scaling import dice_at
from tracker.sheets.amounts import AMOUNT, describe_amount, describe_span, read_amount, read_span
from tracker.sheets.attacks import read_attacks
from tracker.sheets.filters import read_filter
from tracker.sheets.phrases import cut_all, cut_at, mask_quotes, read_number

# Functions that stored logs and users' files may name, and how each is written today.
FORMER = {
    "delay-poison": "immune poison, trait delays-poison{for_time}",
    "end-nonlethal": "remove nonlethal",
    "images": "trait mirror-images, {amount} points",
    "per-hd": "per hd{for_time}/level",
    "restore-greater": "restore greater",
    "restore-lesser": "restore lesser",
    "resurrect-whole": "resurrect whole",
    "thorns": "per ac: {amount} - 1/level slashing",
}
_NAMES = {"lasts": "duration", "armor_class": "AC"}


def is_call(text: str) -> bool:
    name = text.partition(" ")[0]
    return name in FUNCTIONS or name in FORMER


def read_call(text: str, outcomes: Outcomes) -> Invoke:
    call, span = cut_at(text, " for ")
    name, _, rest = call.partition(" ")
    function = FUNCTIONS.get(name)
    attacks = read_attacks(rest[1:-1]) if re.fullmatch(r"\{_*\}", mask_quotes(rest)) else ()
    rest = "" if attacks else rest
    armor = re.search(r"\bac (\S+)$", rest) if function and "AC" in function.parts else None
    rest = rest[: armor.start()].rstrip() if armor else rest
    amount = re.match(rf"[+-]?{AMOUNT}(?= |$)", rest)
    words = cut_all(rest[amount.end() :] if amount else rest, ",")
    found = Invoke(
        name,
        read_amount(amount[0]) if amount else None,
        tuple(word.strip('"') for word in words),
        read_span(span) if span else None,
        outcomes,
        attacks,
        read_number(armor[1], 0, MAX_BONUS) if armor else None,
    )
    if function:
        _require_form(found, function)
        _require_words(name, words, function)
    return found


def as_written_today(call: Invoke) -> str:
    """Returns the notation that does what a former function did, less the outcomes inside it."""
    amount = describe_amount(call.amount) if call.amount else "1"
    for_time = f" for {describe_span(call.lasts)}" if call.lasts else ""
    return FORMER[call.function].format(amount=amount, for_time=for_time)


def _require_form(call: Invoke, function: Function) -> None:
    parts, advice = function.parts, f"It is written: {function.form}"
    for field in dict.fromkeys(PARTS.values()):
        if getattr(call, field) and all(PARTS[part] != field for part in parts):
            raise Refusal(f"{call.function} takes no {_NAMES.get(field, field)}. {advice}")
    for part in function.required_parts:
        if not getattr(call, PARTS[part]):
            raise Refusal(f"{call.function} needs its {part.lower()}. {advice}")
    if "NUMBER" in parts and call.amount and dice_at(call.amount, MAX_LEVEL).groups:
        raise Refusal(f"{call.function} takes a number with no dice in it.")
    if "WORD" in parts and len(call.words) > 1:
        raise Refusal(f"{call.function} takes one word. {advice}")
    if "OPTIONS" in parts and [type(each) for each in call.outcomes] != [Choice]:
        example = "{as red: 20 fire; as blue: 20 cold}"
        raise Refusal(f"{call.function} takes options, as in: {call.function}: {example}.")


def _require_words(name: str, words: list[str], function: Function) -> None:
    for word in words:
        if function.words == "tests":
            read_filter(word)
        elif function.words and word.strip('"') not in function.words:
            raise Refusal(f"{name} takes {', '.join(function.words)}, and not {word}.")
