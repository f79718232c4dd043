"""Changes to a number: `+2 morale attack/saves vs fear`, or for short `attack+2:morale`."""

import re
from itertools import groupby

from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model.amounts import STATS, Modifier, Operation, Scaled, ScaledModifier, Stat
from rules.refusal import Refusal, did_you_mean
from tracker.sheets.amounts import AMOUNT, describe_amount, read_amount
from tracker.sheets.phrases import read_number
from tracker.system.text import either

SHORT_MODIFIER = r"([a-z_]+)([+-][0-9]{1,9})(?::([a-z-]+))?"
BONUS_TYPES = (
    *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement"),
    *("insight", "luck", "morale", "natural", "natural-enhancement", "profane", "racial", "rage"),
    *("armor-enhancement", "shield-enhancement", "natural-increase"),
    *("resistance", "sacred", "shield", "size", "untyped"),
)
_STATS: dict[str, Stat] = {stat: stat for stat in STATS}
_OPERATIONS: dict[str, Operation] = {"half": "halve", "zero": "zero"}
_DOUBLE = " up to double"
_LONG = rf"([+-])(\[[^\]]*\]|{AMOUNT}) (?:([a-z-]+) )?([a-z_/]+)(?: vs (.+))?"


def read_modifiers(text: str) -> tuple[ScaledModifier, ...] | None:
    """Reads modifiers in the long or the short form. Returns None for any other text."""
    if slowest := re.fullmatch(r"speed at most (\d{1,4})", text):
        return (
            ScaledModifier(Modifier("speed", 1, operation="at-most"), Scaled(str(int(slowest[1])))),
        )
    if text.endswith(f" speed{_DOUBLE}") and (made := read_modifiers(text.removesuffix(_DOUBLE))):
        return tuple(replace(each, at_most_doubles=True) for each in made)
    if short := re.fullmatch(SHORT_MODIFIER, text):
        amount = read_number(short[2], -MAX_BONUS, MAX_BONUS)
        return _one_for_each(short[2][0], Scaled(str(abs(amount))), short[3], short[1], None)
    if long := re.fullmatch(_LONG, text):
        return _one_for_each(long[1], read_amount(long[2]), long[3], long[4], long[5])
    word, _, stats = text.partition(" ")
    if word not in _OPERATIONS:
        return None
    return tuple(
        ScaledModifier(Modifier(_read_stat(stat), operation=_OPERATIONS[word]), Scaled())
        for stat in stats.split("/")
    )


def _one_for_each(
    sign: str, size: Scaled, kind: str | None, stats: str, against: str | None
) -> tuple[ScaledModifier, ...]:
    kind = _by_start(kind or "untyped", BONUS_TYPES, "type of bonus").replace("-", " ")
    threats = against.split("/") if against else [None]
    return tuple(
        ScaledModifier(Modifier(_read_stat(stat), int(f"{sign}1"), kind, against=threat), size)
        for threat in threats
        for stat in stats.split("/")
    )


def _read_stat(word: str) -> Stat:
    return _STATS[_by_start(word, tuple(_STATS), "number that an effect can change")]


def _by_start(word: str, known: tuple[str, ...], what: str) -> str:
    found = [word] if word in known else [each for each in known if each.startswith(word)]
    found = [each for each in found if each.partition("-")[0] not in found or "-" not in each]
    if len(found) == 1:
        return found[0]
    if found and word:
        raise Refusal(f"'{word}' could be {either(found)}.")
    advice = did_you_mean(word, known) or f" Try {either(list(known))}."
    raise Refusal(f"There is no {what} called '{word[:40]}'.{advice}")


def describe_modifiers(modifiers: tuple[ScaledModifier, ...], level: int | None) -> list[str]:
    """Neighbours that differ only in the number they change are written as one."""

    def alike(each: ScaledModifier) -> tuple[str, str]:
        modifier = each.modifier
        against = f" vs {modifier.against}" if modifier.against else ""
        size = describe_amount(each.size, level)
        if modifier.operation == "at-most":
            return "", f" at most {size}"
        if modifier.operation != "add":
            return ("half" if modifier.operation == "halve" else "zero"), against
        if each.at_most_doubles:
            against += _DOUBLE
        size = size if re.fullmatch(r"\w+", size) else f"[{size}]"
        kind = "" if modifier.type == "untyped" else f" {modifier.type.replace(' ', '-')}"
        return f"{'-' if modifier.amount < 0 else '+'}{size}{kind}", against

    return [
        f"{change} {'/'.join(each.modifier.stat for each in group)}{against}".strip()
        for (change, against), group in groupby(modifiers, alike)
    ]
