"""The notation's functions in plain words: `blow 0 + wis bab` is an attack at such a bonus."""

from pathlib import Path

from rules.model.ability import Invoke
from rules.rulebook import FUNCTIONS
from tracker import content
from tracker.sheets.attacks import describe_attacks
from tracker.system.text import either
from tracker.system.toml import read_toml

_SCORES = {"casting": "casting modifier", "wis": "Wis", "int": "Int", "cha": "Cha", "con": "Con"}
_SILENT_WORDS = ("made", "melee", "natural", "ranged", "or-all")  # They say which weapons suit.
_QUALITIES = {"cudgel": "two sizes larger", "blessed": "good and magic"}
_MEASURES = {"hp": "hp", "bulk": "Medium creatures", "passengers": "Medium passengers"}
_RESTORES = {
    "lesser": "ends a penalty to a score or 1d4 of its damage, and eases fatigue",
    "": "ends negative levels, and restores one score and one level",
    "greater": "ends negative levels, and restores all scores and levels",
}


def function_rows() -> dict[str, str]:
    """Returns each function's form, with what it does."""
    meanings = read_toml(Path(content.__file__).with_name("functions.toml"))
    return {each.form: meanings.get(name, "") for name, each in sorted(FUNCTIONS.items())}


def phrase_of(call: Invoke, amount: str, lasts: str) -> str:
    """Words a call by filling the blanks of its function's wording. An unknown one is named."""
    amount = " + ".join(_SCORES.get(term, term) for term in amount.split(" + "))
    for_time = f" for {lasts}" if lasts else ""
    if call.function not in FUNCTIONS:
        parts = (call.function.replace("-", " "), amount, ", ".join(call.words))
        return " ".join(filter(None, parts)) + for_time
    bonus = _bonus(call, amount)
    phrase = FUNCTIONS[call.function].says.format(
        amount=amount,
        bonus=bonus,
        at_level=f", at level {amount}" if amount else "",
        at_bonus=f" at {bonus}" if amount else "",
        lasts=lasts,
        for_time=for_time,
        words=either(list(call.words)) if call.words else "",
        scores="/".join(call.words).title(),
        creatures=either(list(call.words) or ["any creature"]),
        how="".join(f"{word} " for word in ("ranged", "touch") if word in call.words),
        measure=next((_MEASURES[word] for word in call.words if word in _MEASURES), "HD"),
        each_turn=", and each turn" if call.outcomes else "",
        spawn=" ".join(call.words) or "its spawn",
        attacks=describe_attacks(call.attacks) or " ".join(("attack", amount, *call.words)),
        gear=" ".join(call.words),
        price="with nothing lost" if call.words else "a level lower",
        restores=_RESTORES.get(" ".join(call.words)),
        weapon=_enchantment(call, amount),
    )
    return " ".join(phrase.split())


def _bonus(call: Invoke, amount: str) -> str:
    own = {"bab": "base attack", "by hand": "the user's bonus"}
    terms = [own[word] for word in call.words if word in own]
    terms += [term for term in amount.split(" + ") if term not in ("", "0")]
    text = " + ".join(terms) or "0"
    return f"+{text}" if text[0].isdigit() else text


def _enchantment(call: Invoke, amount: str) -> str:
    qualities = [_QUALITIES.get(word, word) for word in call.words if word not in _SILENT_WORDS]
    return " and ".join([f"+{amount}", *qualities] if amount else qualities) or "enchanted"
