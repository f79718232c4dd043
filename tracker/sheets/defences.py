"""Damage reduction, resistance and regeneration."""

import re

from rules.limits import MAX_BONUS
from rules.model.amounts import Reduction
from rules.model.sheet import Regeneration
from tracker.sheets.phrases import is_nothing, read_counts, read_number, split_list
from tracker.sheets.vocabulary import read_kind, read_kinds, unique


def read_reductions(text: str) -> tuple[Reduction, ...]:
    return tuple(map(_read_reduction, split_list(text, r"(?:[,;]| and )(?= ?\d)")))


def _read_reduction(text: str) -> Reduction:
    amount, _, bypass = text.partition("/")
    bypass = re.sub(r"\+\d+", "magic", bypass)  # as the older edition wrote it
    if re.search(r",.* and ", bypass) and not re.search(r"\bor\b", bypass):
        bypass = re.sub(r",(?: and)?", " and", bypass)  # "epic, good, and silver" needs all three
    choices = [] if is_nothing(bypass) else split_list(bypass, r"[ -]or[ -]|[|/,]")
    needs = (read_kinds(re.sub(r"-and-|[+&]", ",", choice)) for choice in choices)
    return Reduction(read_number(amount.strip(), 0, MAX_BONUS), tuple(filter(None, needs)))


def describe_reduction(reduction: Reduction) -> str:
    bypass = " or ".join(" and ".join(kinds) for kinds in reduction.bypass)
    return f"{reduction.amount}/{bypass.replace('cold-iron', 'cold iron') or '-'}"


def describe_reductions(reductions: tuple[Reduction, ...]) -> str:
    return ", ".join(map(describe_reduction, reductions))


def read_resistances(text: str) -> dict[str, int]:
    return {read_kind(kind): amount for kind, amount in read_counts(text, MAX_BONUS).items()}


def read_regeneration(text: str) -> Regeneration:
    amount, _, lethal = text.partition("/")
    choices = split_list(lethal, r"[,;]| (?:and|or) ")
    kinds = unique("+".join(read_kinds(choice.replace("+", ","))) for choice in choices)
    return Regeneration(read_number(amount.strip(), 0, MAX_BONUS), kinds)


def describe_regeneration(regeneration: Regeneration) -> str:
    lethal = ", ".join(regeneration.lethal)
    return f"{regeneration.amount}/{lethal}" if lethal else str(regeneration.amount)
