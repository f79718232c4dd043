"""Announced totals as they are typed: `23`, `nat20`, `23crit`, `miss`, and `10+4` for damage."""

import re
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_NUMBER
from rules.model.announced import Announced
from rules.refusal import Refusal
from tracker.grammar import values

_D20 = re.compile(r"(?:n(?:at|atural)?(1|20)|(-?[0-9]{1,12}))(crit|threat)?", re.IGNORECASE)
_DAMAGE = re.compile(r"[0-9]{1,12}(?:\+[0-9]{1,12}){0,9}")
_NATURALS: dict[str | None, Literal[1, 20]] = {"1": 1, "20": 20}
_RESULT = re.compile(r"(hit|miss|pass|fail)(?:e?s|ed)?(crit|threat)?", re.IGNORECASE)
_THREATS: dict[str, Literal["threat", "crit"]] = {"threat": "threat", "crit": "crit"}


def is_total(text: str) -> bool:
    return bool(_D20.fullmatch(text) or _RESULT.fullmatch(text) or _DAMAGE.fullmatch(text))


def read_total(key: str, text: str) -> Announced:
    """Reads the value of one of the `TOTAL_KEYS`."""
    return _read_damage(text) if key == "dealt" else _read_d20(key, text.removeprefix("+"))


def _read_d20(key: str, text: str) -> Announced:
    if (result := _RESULT.fullmatch(text)) and key in ("hit", "confirmed", "saved"):
        passes, threat = result[1].lower() in ("hit", "pass"), _THREATS.get(result[2] or "")
        if threat and not (passes and key == "hit"):
            raise Refusal(f"Only an attack that hits can be a {threat}, so leave that out.")
        return Announced(threat=threat, passes=passes)
    if not (found := _D20.fullmatch(text)):
        raise Refusal(f"'{text[:30]}' isn't a total. Try {key}=17, or nat1 or nat20.")
    natural, threat = _NATURALS.get(found[1]), _THREATS.get((found[3] or "").lower())
    if threat and (key != "hit" or natural == 1):
        raise Refusal(f"Only an attack that hits can be a {threat}, so leave that out.")
    total = 0 if natural else values.read_number(found[2], "A total", -MAX_BONUS, MAX_BONUS)
    return Announced(total, natural, threat)


def _read_damage(text: str) -> Announced:
    if not _DAMAGE.fullmatch(text):
        raise Refusal(f"'{text[:30]}' isn't a total of damage. Try 14, or 10+4 for two kinds.")
    parts = [values.read_number(part, "Damage", 0, MAX_NUMBER) for part in text.split("+")]
    return Announced(sum(parts), extras=tuple(parts[1:]))


def read_swings(words: Iterable[str]) -> tuple[Announced, ...]:
    """Reads each attack's total and then its damage. `crit` marks the attack before it."""
    swings: list[Announced] = []
    for word in words:
        if word.lower() == "crit":
            if not swings:
                raise Refusal("crit comes after the attack's total: 23 14 crit.")
            said = read_total("hit", f"{replace(swings[-1], threat=None, damage=None)}crit")
            swings[-1] = replace(said, damage=swings[-1].damage)
        elif swings and _awaits_damage(swings[-1]) and not _RESULT.fullmatch(word):
            swings[-1] = replace(swings[-1], damage=read_total("dealt", word))
        else:
            swings.append(read_total("hit", word))
    return tuple(swings)


def _awaits_damage(swing: Announced) -> bool:
    return swing.damage is None and swing.passes is not False
