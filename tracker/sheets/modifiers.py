"""Changes to a number: `+2 morale attack/saves vs fear`, or for short `attack+2:morale`."""

import re
from itertools import groupby

from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model.amounts import (
    STATS,
    SWITCHES,
    Modifier,
    Operation,
    Scaled,
    ScaledModifier,
    Stat,
    Switch,
)
from rules.model.base import SCORES
from rules.model.circumstances import NEED_A_FEAT, NOT_ATTACK_WORDS
from rules.model.predicates import Predicate
from rules.model.sheet import plain_name
from rules.refusal import Refusal, did_you_mean
from rules.srd.skills import SKILLS, WITH_FIELDS
from tracker.sheets.amounts import AMOUNT, describe_amount, read_amount
from tracker.sheets.details import read_one_of
from tracker.sheets.filters import describe_predicate, split_predicate
from tracker.sheets.phrases import cut_all, read_number
from tracker.sheets.vocabulary import read_damage_kinds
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
_LONG = rf"([+-])(\[[^\]]*\]|{AMOUNT}) (.+)"
_OTHER_FORMS = rf"speed at most|{SHORT_MODIFIER}"
_NEVER_ROLLED = (
    "speed",
    "flight",
    "other_speeds",
    "level",
    "max_hp",
    "size",
    "fast_healing",
    "init",
)
_WITH_A_WORD: tuple[Switch, ...] = ("allows", "counts-as")
_ALLOWED = (*NEED_A_FEAT, *NOT_ATTACK_WORDS)


def read_modifiers(text: str) -> tuple[ScaledModifier, ...] | None:
    """Reads modifiers in the long or the short form. Returns None for any other text."""
    if not (text.startswith(("+", "-", *_OPERATIONS, *SWITCHES)) or re.match(_OTHER_FORMS, text)):
        return None
    phrase, when = split_predicate(text)
    if (found := _read_phrase(phrase)) is None or when is None:
        return found
    if any(each.modifier.stat in (*SCORES, *_NEVER_ROLLED) for each in found):
        raise Refusal(f"'{phrase[:40]}' holds at all times, and can't depend on a roll.")
    return tuple(replace(each, modifier=_only(each.modifier, when)) for each in found)


def _only(modifier: Modifier, when: Predicate) -> Modifier:
    """Adds a predicate. A bonus that names its skills has those for its `with`."""
    return replace(
        modifier, when=replace(when, using=modifier.when.using) if modifier.when else when
    )


def _read_phrase(text: str) -> tuple[ScaledModifier, ...] | None:
    if slowest := re.fullmatch(r"speed at most (\d{1,4})", text):
        return (
            ScaledModifier(Modifier("speed", 1, operation="at-most"), Scaled(str(int(slowest[1])))),
        )
    if text.endswith(f" speed{_DOUBLE}") and (made := _read_phrase(text.removesuffix(_DOUBLE))):
        return tuple(replace(each, at_most_doubles=True) for each in made)
    if short := re.fullmatch(SHORT_MODIFIER, text):
        amount = read_number(short[2], -MAX_BONUS, MAX_BONUS)
        return _one_for_each(short[2][0], Scaled(str(abs(amount))), short[3], short[1])
    if long := re.fullmatch(_LONG, text):
        kind, _, stats = ("", "", long[3]) if _skills_in(long[3]) else long[3].partition(" ")
        return _one_for_each(long[1], read_amount(long[2]), stats and kind, stats or kind)
    word, _, rest = text.partition(" ")
    if switch := next((each for each in SWITCHES if each == word), None):
        words = _switch_words(switch, rest)
        return tuple(ScaledModifier(Modifier(switch, 1, each), Scaled("1")) for each in words)
    if word not in _OPERATIONS:
        return None
    return tuple(
        ScaledModifier(Modifier(_read_stat(stat), operation=_OPERATIONS[word]), Scaled())
        for stat in rest.split("/")
    )


def _switch_words(switch: Switch, text: str) -> tuple[str, ...]:
    if bool(text) != (switch in _WITH_A_WORD):
        raise Refusal(f"{switch} takes {'no' if text else 'a'} word after it.")
    if switch == "counts-as":
        return read_damage_kinds(text.replace("/", " "))
    if switch == "allows":
        words = cut_all(text, "/")
        return tuple(w.strip('"') if w[0] == '"' else read_one_of(w, _ALLOWED) for w in words)
    return ("untyped",)


def _skills_in(text: str) -> tuple[str, ...]:
    """Returns the skills of a list that holds nothing else."""
    names = tuple(plain_name(each.strip('"')) for each in text.split("/"))
    is_skill = (each in SKILLS or each.partition(" ")[0] in WITH_FIELDS for each in names)
    return names if all(is_skill) else ()


def _one_for_each(
    sign: str, size: Scaled, kind: str | None, stats: str
) -> tuple[ScaledModifier, ...]:
    kind = _by_start(kind or "untyped", BONUS_TYPES, "type of bonus").replace("-", " ")
    if skills := _skills_in(stats):
        return (
            ScaledModifier(Modifier("skills", int(f"{sign}1"), kind, when=Predicate(skills)), size),
        )
    return tuple(
        ScaledModifier(Modifier(_read_stat(stat), int(f"{sign}1"), kind), size)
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
        against = describe_predicate(modifier.when)
        if modifier.stat in SWITCHES:
            is_own = modifier.stat == "allows" and modifier.type not in _ALLOWED
            word = f' "{modifier.type}"' if is_own else f" {modifier.type}"
            return f"{modifier.stat}{word if modifier.stat in _WITH_A_WORD else ''}", against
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

    written = []
    for (change, when), group in groupby(modifiers, alike):
        stats = "/".join(each.modifier.stat for each in group if each.modifier.stat in STATS)
        text = f"{change} {stats}".strip() + when
        written.append(f"{{{text}}}" if " if " in when else text)  # or its tests would run on
    return written
