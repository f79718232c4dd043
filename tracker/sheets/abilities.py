"""A whole ability, from the keys of a TOML entry or from one line.

On one line the keys are clauses: `breath: area; recharge 1d4r; ref 16 half: 4d6 cold -- A cone.`
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple, get_args

import msgspec
from msgspec.structs import replace

from rules.abilities.tree import STRIKE_AGAIN, walk
from rules.limits import MAX_BONUS, MAX_LEVEL, MAX_NAME, MAX_NESTING
from rules.model.ability import Ability, Aim, BeginEffect, Invoke, Limit, Outcomes, Trigger
from rules.model.amounts import Scaled
from rules.model.metamagic import Metamagic
from rules.refusal import Refusal, did_you_mean
from rules.scaling import dice_at
from tracker.sheets.amounts import describe_amount, describe_span, read_amount, read_span
from tracker.sheets.details import read_one_of
from tracker.sheets.filters import describe_filter, describe_predicate, read_filter, split_predicate
from tracker.sheets.outcome_text import OutcomeWriter
from tracker.sheets.outcomes import OutcomeReader
from tracker.sheets.phrases import (
    PLAIN_SIGNS,
    cut_all,
    cut_at,
    is_nothing,
    mask_quotes,
    read_number,
)
from tracker.sheets.vocabulary import hyphenated

MAX_NOTATION = 4_000  # characters in one key, but for the text
_TAGGED_BY = {"poisoned": "poison", "diseased": "disease"}
_BLANK = Ability("")
_BRACKETS = (("{", "}"), ("[", "]"), ("(", ")"))
_PERIODS = "round|turn|day|week|ever"
# The triggers whose moment a predicate can test.
TESTED_TRIGGERS = (
    *("hit", "attack", "ally-hit", "incoming", "felling", "drop", "contest", "check"),
    *("failed-save", "cast", "summon", "turn", "mount-hit", "scene", "level"),
)
_SWITCH = {"true": True, "yes": True, "": True, "false": False, "no": False}


class BadKey(Refusal):
    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key = key


def _read_trigger(text: str) -> dict[str, Any]:
    trigger = read_one_of(text.partition(" ")[0], get_args(Trigger))
    if trigger in TESTED_TRIGGERS and (trigger != "hit" or cut_at(text, " (?:vs|if) ")[1]):
        rest, when = split_predicate(text)
        read_one_of(rest, TESTED_TRIGGERS)
        return {"trigger": trigger, "when": when}
    rest, _, weapons = text.partition(" with ")
    if cut_at(text, " (?:vs|if) ")[1]:
        raise Refusal(f"{trigger} takes no vs or if. These do: {', '.join(TESTED_TRIGGERS)}.")
    return {
        "trigger": read_one_of(rest, [trigger]),
        "weapons": tuple(each.strip('"') for each in cut_all(weapons, ",| or ")),
    }


def _read_uses(text: str) -> Limit:
    found = re.fullmatch(rf"(\d+|\[.+\])(?:/({_PERIODS}))?(?: shared with (.+))?", text)
    if not found:
        raise Refusal("give uses as 3/day, 1/round, [3 + cha]/day, or for charges 50.")
    fields = {"per": found[2] or "ever", "shared_with": found[3]}
    if not found[1].isdecimal():
        return replace(msgspec.convert(fields, Limit), uses_sum=_read_sum(found[1]))
    return msgspec.convert(fields | {"uses": int(found[1])}, Limit)


def _read_sum(text: str) -> Scaled:
    amount = read_amount(text)
    if dice_at(amount, MAX_LEVEL).groups:
        raise Refusal(f"'{text[:40]}' must be a sum with no dice in it.")
    return amount


def _read_aim(text: str) -> Aim:
    if not (found := re.fullmatch(r"(touch|ray)(?: ([+-]\d+))?", text)):
        raise Refusal("the aim is touch or ray, with an attack bonus if one is printed.")
    bonus = read_number(found[2], -MAX_BONUS, MAX_BONUS) if found[2] else None
    return Aim(found[1] == "ray", bonus)


def _read_levels(text: str) -> dict[str, int]:
    found = [re.fullmatch(r"([a-z /-]+) (\d)", each) for each in cut_all(text, ",")]
    if not all(found):
        raise Refusal("give each class or domain and a level, as in: wizard 3, fire 4.")
    return {name: int(each[2]) for each in found if each for name in each[1].split("/")}


def _read_metamagic(text: str) -> tuple[str, ...]:
    return tuple(read_one_of(feat, get_args(Metamagic)) for feat in cut_all(text, ","))


def _describe_trigger(ability: Ability) -> str:
    weapons = f" with {', '.join(ability.weapons)}" if ability.weapons else ""
    when = describe_predicate(ability.when)
    return "" if ability.trigger == "use" else ability.trigger + weapons + when


def _describe_uses(ability: Ability) -> str:
    if not (limit := ability.limit) or (limit.uses, limit.uses_sum) == (None, None):
        return ""
    uses = f"[{describe_amount(limit.uses_sum)}]" if limit.uses_sum else limit.uses
    per = "" if limit.per == "ever" else f"/{limit.per}"
    return f"{uses}{per}{f' shared with {limit.shared_with}' if limit.shared_with else ''}"


def _describe_recharge(ability: Ability) -> str:
    if not (limit := ability.limit) or not limit.recharge:
        return ""
    shared = f" shared with {limit.shared_with}" if limit.shared_with and limit.uses is None else ""
    return describe_span(limit.recharge) + shared


def _describe_aim(aim: Aim) -> str:
    return ("ray" if aim.ranged else "touch") + ("" if aim.bonus is None else f" {aim.bonus:+}")


class _Key(NamedTuple):
    """A key that is one field of the ability."""

    field: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def _read_switch(text: str) -> bool:
    if text not in _SWITCH:
        raise Refusal(f"give true or false, and not '{text[:40]}'.")
    return _SWITCH[text]


_PLAIN_KEYS = {
    "levels": _Key("levels", _read_levels, lambda by: ", ".join(f"{n} {by[n]}" for n in by)),
    "casts": _Key("casts", str),
    "metamagic": _Key("metamagic", _read_metamagic, ", ".join),
    "cl": _Key("level", partial(read_number, lowest=1, highest=MAX_LEVEL)),
    "dc": _Key("dc", partial(read_number, lowest=0, highest=MAX_BONUS)),
    "aim": _Key("aim", _read_aim, _describe_aim),
    **{
        name: _Key(name, _read_switch, lambda _: "")
        for name in ("area", "resistible", "harmless", "again")
    },
    **{
        name: _Key(name, read_amount, describe_amount)
        for name in ("targets", "shots", "pool", "charges")
    },
    "affects": _Key("affects", read_filter, describe_filter),
    "tags": _Key("tags", lambda text: tuple(map(hyphenated, cut_all(text, ","))), ", ".join),
    "duration": _Key("duration", read_span, describe_span),
    "immunity": _Key("immunity", partial(read_one_of, words=("on-save", "always"))),
}
_CLAUSE_KEYS = ("on", "uses", "recharge", *_PLAIN_KEYS)
ABILITY_KEYS = (*_CLAUSE_KEYS, "save", "does", "on_save", "text")


def build_ability(name: str, keys: Mapping[str, str], depth: int = 0) -> Ability:
    """Builds an ability from its keys. Raises BadKey."""
    if not 0 < len(name) <= MAX_NAME:
        raise BadKey("", f"an ability's name needs from 1 to {MAX_NAME} characters.")
    ability = Ability(name, text=" ".join(keys.get("text", "").split()))
    # The save goes last, as it holds the outcomes of the other keys.
    for key in sorted((key for key in keys if key != "text"), key=lambda key: key == "save"):
        try:
            ability = _with_key(ability, key, keys, depth)
        except (Refusal, msgspec.ValidationError) as error:
            raise BadKey(key, str(error)) from None
    if ability.trigger in ("kill", "drop") and ability.outcomes == (Invoke("strike"),):
        ability = replace(ability, trigger="drop", outcomes=STRIKE_AGAIN)  # The dead need no blow.
    effects = (each for each in walk(ability.outcomes) if isinstance(each, BeginEffect))
    implied = (_TAGGED_BY.get(name) for effect in effects for name in effect.conditions)
    return replace(ability, tags=tuple(dict.fromkeys((*ability.tags, *filter(None, implied)))))


def _with_key(ability: Ability, key: str, keys: Mapping[str, str], depth: int) -> Ability:
    text, limit = tidy(keys[key]), ability.limit or Limit()
    if key == "dc" and not re.fullmatch(r"[+-]?\d*", text):
        return replace(ability, dc_sum=_read_sum(text))
    if key in _PLAIN_KEYS:
        return replace(ability, **{_PLAIN_KEYS[key].field: _PLAIN_KEYS[key].read(text)})
    match key:
        case "on":
            return replace(ability, **_read_trigger(text))
        case "uses":
            return replace(ability, limit=replace(_read_uses(text), recharge=limit.recharge))
        case "recharge":
            wait, _, other = text.partition(" shared with ")
            limit = replace(limit, recharge=read_span(wait), shared_with=other or limit.shared_with)
            return replace(ability, limit=limit)
        case "on_save" if "save" not in keys:
            raise Refusal("on_save needs a save.")
        case "does" | "on_save" | "save":
            if key == "save":
                does, on_save = tidy(keys.get("does", "")), tidy(keys.get("on_save", ""))
                text = f"{text}: {{{does}}} else {{{on_save}}}"
            outcomes = _read_outcomes(ability.name, text, depth)
            # Under a save, the other two are read here only so that a slip is laid to its own key.
            if key == "save" or "save" not in keys:
                return replace(ability, outcomes=outcomes)
            return ability
    raise Refusal(f"there is no key '{key[:40]}'.{did_you_mean(key, ABILITY_KEYS)}")


def _read_outcomes(name: str, text: str, depth: int) -> Outcomes:
    read_granted = partial(read_ability, depth=depth + MAX_NESTING // 3)
    outcomes = OutcomeReader(name, read_granted, depth).read(text)
    msgspec.convert(msgspec.to_builtins(Ability("", outcomes)), Ability)  # It checks the limits.
    return outcomes


def tidy(text: str) -> str:
    """Checks a key's text, and puts all but what is in quotes in lower case."""
    if len(text) > MAX_NOTATION:
        raise Refusal(f"that is longer than {MAX_NOTATION:,} characters.")
    pieces = " ".join(text.translate(PLAIN_SIGNS).split()).split('"')
    unquoted = "".join(pieces[::2])
    pairs_up = all(unquoted.count(left) == unquoted.count(right) for left, right in _BRACKETS)
    if len(pieces) % 2 == 0 or not pairs_up:
        raise Refusal("a quote or a bracket is left open.")
    return '"'.join(piece if odd % 2 else piece.lower() for odd, piece in enumerate(pieces))


@lru_cache(maxsize=256)  # An import reads each one to check it, and again to keep it.
def read_ability(line: str, depth: int = 0) -> Ability:
    """Reads an ability from one line. A name alone is one for the GM to run."""
    notation, text = cut_at(line, " -- ")
    name, clauses = cut_at(notation, ":(?: |$)")
    keys, does = {"text": (text or "").replace("||", "|")}, []
    for clause in cut_all(clauses or "", ";"):
        key, _, value = _as_keyed(clause.lower()).partition(" ")
        if key not in _CLAUSE_KEYS or ": " in mask_quotes(clause):
            does.append(clause)
        elif key in keys:
            raise Refusal(f"{name}: {key} is given twice.")
        else:
            keys[key] = value
    try:
        return build_ability(name.strip('"').lower(), keys | {"does": "; ".join(does)}, depth)
    except BadKey as bad:
        raise Refusal(f"{name[:MAX_NAME]}: {bad}") from None


def _as_keyed(clause: str) -> str:
    """Uses and an aim need no key word before them."""
    if re.match(rf"(?:\d+|\[.+\])/(?:{_PERIODS})\b", clause):
        return f"uses {clause}"
    return f"aim {clause}" if re.fullmatch(r"(?:touch|ray)(?: [+-]\d+)?", clause) else clause


def describe_ability(ability: Ability) -> str:
    """Returns the line from which `read_ability` makes it again."""
    clauses = "; ".join(filter(None, (*_clauses(ability), describe_outcomes(ability))))
    is_plain = re.fullmatch(r"[\w '/-]+", ability.name) and not is_nothing(ability.name)
    name = ability.name if is_plain else f'"{ability.name}"'
    line = f"{name}: {clauses}" if clauses else name
    return f"{line} -- {ability.text.replace('|', '||')}" if ability.text else line


def _clauses(ability: Ability) -> Iterator[str]:
    written = {
        "on": _describe_trigger(ability),
        "uses": _describe_uses(ability),
        "recharge": _describe_recharge(ability),
        "dc": describe_amount(ability.dc_sum) if ability.dc_sum and ability.dc is None else "",
    }
    yield from (f"{key} {text}" for key, text in written.items() if text)
    for key, (field, _, write) in _PLAIN_KEYS.items():
        if (value := getattr(ability, field)) != getattr(_BLANK, field):
            yield f"{key} {write(value)}".strip()


def describe_outcomes(ability: Ability, level: int | None = None, dc: int | None = None) -> str:
    """Writes an ability's outcomes, in the figures that any level and DC give."""
    return OutcomeWriter(describe_ability, level, dc).write(ability.outcomes)


def read_abilities(text: str) -> dict[str, Ability | None]:
    """Reads abilities, parted by lines or bars. `NAME: -` gives None, to remove one."""
    found: dict[str, Ability | None] = {}
    for each in filter(None, (each for line in text.split("\n") for each in _parted(line))):
        if removal := re.fullmatch(r"([^:]+): ?-", each):
            found[removal[1].lower()] = None
        else:
            ability = read_ability(each)
            found[ability.name] = ability
    return found


def _parted(line: str) -> Iterator[str]:
    """Cuts a line at its bars. The words after `--` are free text, so no bracket hides a bar."""
    while line:
        notation, words = cut_at(line, " -- ")
        *others, last = cut_all(notation, r"\|") or [""]
        words, *rest = re.split(r"(?<!\|)\|(?!\|)", words or "", maxsplit=1)
        yield from (*others, f"{last} -- {words}" if words else last)
        line = "".join(rest)


def describe_abilities(abilities: tuple[Ability, ...]) -> str:
    return "\n".join(map(describe_ability, abilities))
