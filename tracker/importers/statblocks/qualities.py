"""Defences and traits, from a block's special qualities and from its type."""

import re

from rules.model.sheet import RULE_TRAITS
from tracker.sheets.phrases import first_group, split_list
from tracker.sheets.vocabulary import DAMAGE_KINDS, ENERGIES, IMMUNITIES, kind_of, unique

_BODILESS = ("poison", "sleep", "paralysis", "stunning", "critical-hits")
_IMMUNE_BY_KIND = {
    "dragon": ("sleep", "paralysis"),
    "elemental": _BODILESS,
    "ooze": (*_BODILESS, "mind-affecting"),
    "plant": (*_BODILESS, "mind-affecting"),
    "vermin": ("mind-affecting",),
}
_IMMUNE_BY_SUBTYPE = {
    "cold": ("cold",),
    "elf": ("sleep",),
    "fire": ("fire",),
    "swarm": ("critical-hits",),
}
_OPPOSITES = {"cold": "fire", "fire": "cold"}
# Worth showing, though no rule acts on them.
_OTHER_IMMUNITIES = ("charm", "compulsion", "magic", "polymorph", "death", "transformation")
_ENERGY = "|".join((*ENERGIES, "electrical", "lightning"))
_BYPASS = "|".join((*DAMAGE_KINDS, "cold iron", "silvered", r"\+\d")).replace("cold|", "")


def qualities_in(text: str, kind: str, subtypes: str) -> dict[str, str]:
    text = text.lower().replace(":", " ").replace("  ", " ")
    marks = [*split_list(subtypes.lower()), *re.findall(r"\b(fire|cold) subtype", text)]
    immune = (
        *_listed_after(r"immun(?:e|ity|ities)", text, (*IMMUNITIES, *_OTHER_IMMUNITIES)),
        *re.findall(rf"\b({_ENERGY}|poison) immunity", text),
        *_IMMUNE_BY_KIND.get(kind.lower(), ()),
        *(immunity for mark in marks for immunity in _IMMUNE_BY_SUBTYPE.get(mark, ())),
    )
    if re.search(r"immun\w+ (?:to )?weapon damage", text):
        immune += ("bludgeoning", "piercing", "slashing")
    vulnerable = (
        *_listed_after(r"vulnerab\w+|weakness(?:es)?", text, DAMAGE_KINDS),
        *re.findall(rf"\b({_ENERGY}) vulnerability", text),
        *(_OPPOSITES[mark] for mark in marks if mark in _OPPOSITES),
    )
    return {
        "dr": _reductions(text),
        "resist": _resistances(text),
        "immune": ", ".join(unique(immune)),
        "vulnerable": ", ".join(unique(vulnerable)),
        "traits": ", ".join(_traits(f"{text}, {subtypes.lower()}")),
        "fast_healing": _amount("fast healing", text),
        "regeneration": _amount("regeneration", text),
        "sr": _amount("sr|spell resistance", text),
    }


def _amount(label: str, text: str) -> str:
    return first_group(rf"\b(?:{label}) (\d+)", text)


def _listed_after(label: str, text: str, known: tuple[str, ...]) -> list[str]:
    """The list has no clear end, so only known words count, and a clause of its own stops it."""
    kinds = []
    for found in re.finditer(rf"\b(?:{label}) (?:to )?(?=([^;]{{0,300}}))", text):
        listed = re.split(r"immun|resist|vulnerab|damage reduction|\bdr\b", found[1])[0]
        for item in split_list(listed, r",|\b(?:and|or)\b"):
            if (kind := kind_of(item.partition("(")[0].rstrip("."))) in known:
                kinds.append(kind)
    return kinds


def _reductions(text: str) -> str:
    reduction = rf"(\d+) ?/ ?((?:{_BYPASS})\b(?: (?:and|or) (?:{_BYPASS})\b)*|-|none|[a-z]+)"
    listed = re.finditer(rf"\b(?:dr|damage reduction) ((?:{reduction}(?:, | and )?)+)", text)
    found = (pair for entry in listed for pair in re.findall(reduction, entry[1]))
    return ", ".join(unique(f"{amount}/{bypass}" for amount, bypass in found))


def _resistances(text: str) -> str:
    amounts: dict[str, str] = {}
    # Several kinds may share one amount: "cold and fire 10".
    group = rf"((?:(?:{_ENERGY})(?:,? and |, | )){{1,8}})"
    for listed in re.finditer(rf"\bresist\w* (?:to )?((?:{group}\d+(?:,? and |, )?)+)", text):
        for kinds, amount in re.findall(rf"{group}(\d+)", listed[1]):
            amounts |= dict.fromkeys(re.findall(_ENERGY, kinds), amount)
    for kinds, amount in re.findall(rf"\b{group}resistance (\d+)", text):
        amounts |= dict.fromkeys(re.findall(_ENERGY, kinds), amount)
    return ", ".join(f"{kind}:{amount}" for kind, amount in amounts.items())


def _traits(text: str) -> list[str]:
    pattern = "|".join(trait.replace("-", "[ -]") for trait in RULE_TRAITS)
    found = re.findall(rf"\b({pattern})\b(?! touch)", text)
    return [*found, *["uncanny-dodge"] * ("natural cunning" in text)]
