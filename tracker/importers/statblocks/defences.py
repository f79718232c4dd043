"""Damage reduction, resistances, immunities and the like, from the lists that print them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from tracker.content.usual import usual
from tracker.importers.findings import Findings
from tracker.sheets.phrases import first_group, mask_brackets, split_list
from tracker.sheets.vocabulary import DAMAGE_KINDS, ENERGIES, IMMUNITIES, kind_of, one_typo_apart

# Worth showing, though no rule acts on them.
_OTHER_IMMUNITIES = ("charm", "compulsion", "magic", "polymorph", "death", "transformation")
_MORE_LEGS = 4  # what they add to CMD, where a feat adds 2
_ENERGY = "|".join((*ENERGIES, "electrical", "electric", "elec", "lightning"))
_ENERGIES = rf"(?:(?:{_ENERGY})(?: energy)?(?:,? and |, | ?/ ?| )){{1,8}}"
_BYPASS = "|".join(("cold[ -]iron", "silvered", "magical", *DAMAGE_KINDS, r"\+\d"))
_REDUCTION = re.compile(
    rf"(\d+) ?/ ?((?:(?:{_BYPASS}), )+(?:{_BYPASS}),? (?:and|or) (?:{_BYPASS})\b"
    rf"|(?:{_BYPASS}|[a-z]+)(?:(?: and | or | & | ?[/+] ?)(?:{_BYPASS}|[a-z]+(?=$|,))\b)*\b|-)"
    r"(?: weapons?)?"
)
# A list runs from its heading to the next heading or semicolon. Some have the heading last.
_HEADINGS = {
    "own_resist": rf"(?<!to )(?<!immune )(?<!immunities ){_ENERGIES}resist(?:ance)? \d+",
    "own_immune": rf"(?:{_ENERGIES}|(?:poison|magic) )immunity(?! to)",
    "own_vulnerable": rf"(?:{_ENERGY}) vulnerability(?! to)",
    "dr": r"dr|damage reduction",
    "sr": r"sr|(?:spell|power) resistance",
    "fast_healing": r"fast heal(?:ing)?",
    "regeneration": r"regen(?:eration)?",
    "resist": r"(?<!turn )(?<!channel )resist(?:s|ant|ances?)?",
    "immune": r"(?<!not )immun(?:e|ity|ities)",
    "vulnerable": r"vulnerab\w+|weakness(?:es)?",
}
HEADING = re.compile("|".join(rf"\b(?P<{key}>{each})\b" for key, each in _HEADINGS.items()))
_PRINTED_TRAITS = (
    *("blindsight", "evasion", "ferocity", "improved-evasion", "improved-uncanny-dodge"),
    *("incorporeal", "pounce", "see-invisible", "stability", "true-seeing", "uncanny-dodge"),
)


def take_qualities(text: str, found: Findings) -> str:
    """Takes the defences and traits in a list, and returns any amount of regeneration.

    One that no rule acts on is left to the notes, and what a type brings is left to the rules.
    """
    text = " ".join(text.replace(":", " ").split())
    amounts: dict[str, str] = {}
    for key, heading, listed in _lists(text):
        if key in _READERS:
            items, understood = _READERS[key](listed)
        elif key.startswith("own_"):
            key, understood = key.removeprefix("own_"), True
            amount = f":{heading.rpartition(' ')[2]}" if key == "resist" else ""
            items = [kind + amount for kind in _energies(heading) or heading.split()[:1]]
        else:
            items, amount = [], first_group(r"^\(?(\d+)\b(?!d| ?\+)", listed)
            amounts[key] = amounts.get(key) or amount
            understood = bool(amount) or not re.match(r"[^,]*\d", listed)
        found.take_each(key, items)
        if not understood:
            found.unread.append(f"{heading} {listed}".strip(" ,"))
    traits = rf"\b({'|'.join(_PRINTED_TRAITS).replace('-', '[ -]')})\b(?! touch)"
    found.take_each(
        "traits", re.findall(traits, f"{text}, {found.values.get('subtypes', '')}".lower())
    )
    for words, values in usual("qualities").items():
        if re.search(words, text):
            found.take_all(values)
    regeneration = amounts.pop("regeneration", "")
    found.take_all(amounts)
    return regeneration


def take_footing(maneuvers: str, found: Findings) -> None:
    """Reads Pathfinder's `CMD 20 (24 vs. trip)` and `CMD 20 (can't be tripped)`."""
    if re.search(r"can(?:'t|not) be tripped", maneuvers):
        found.take("immune", "tripping")
    elif printed := re.search(r"cmd:? (\d{1,3}) \([^()]*?(\d{1,3})[a-z., ]* trip", maneuvers):
        found.take("traits", "stability" * (int(printed[2]) - int(printed[1]) >= _MORE_LEGS))


def _reductions(listed: str) -> tuple[list[str], bool]:
    """Like each reader of a list, it returns the items and whether all was understood."""
    found = _REDUCTION.match(listed, int(listed.startswith("(")))
    items, rest = [], listed
    while found:
        items.append(f"{found[1]}/{found[2]}")
        rest = listed[found.end() :]
        gap = re.match(r"(?: \([^()]*\))?(?:,? and |, )", rest)
        found = _REDUCTION.match(listed, found.end() + gap.end()) if gap else None
    cut_short = re.match(rf", (?:{_BYPASS})(?:,|$)| (?!and\b)\w", rest)
    return items, not cut_short and bool(items or not re.match(r"[^,]*\w", listed))


def _resistances(listed: str) -> tuple[list[str], bool]:
    """Reads resistances, of which several may share an amount: `cold and fire 10`."""
    listed = re.sub(r"(?<=\d) \([^()]*\)", "", listed)
    listed = " ".join(re.sub(r"[()]", " ", listed).split())
    if re.match(r"\d", listed):
        pairs = re.findall(rf"(\d+)[ /](?:to |vs\.? )?({_ENERGIES})", f"{listed} ")
    else:
        pairs = [pair[::-1] for pair in re.findall(rf"\b({_ENERGIES})\+?(\d+)", listed)]
    items = [f"{kind}:{amount}" for amount, kinds in pairs for kind in _energies(kinds)]
    vague = re.match(r"(?:all|energy|all energy) \d", listed) or (_energies(listed) and not pairs)
    return items, not (vague or _has_slip(re.findall(r"([a-z]+) \d", listed), ENERGIES))


def _kinds(listed: str, known: tuple[str, ...]) -> tuple[list[str], bool]:
    if listed.startswith(","):  # a bare "immunities", among other qualities
        return [], True
    if listed.startswith("("):
        listed = listed[1:].partition(")")[0]
    items = split_list(listed, r"[,&]|(?<!\d)/|\b(?:and|or)\b")
    named = [kind_of(item.partition("(")[0].removeprefix("all ")) for item in items]
    return [kind for kind in named if kind in known], not _has_slip(named, known)


_READERS: dict[str, Callable[[str], tuple[list[str], bool]]] = {
    "dr": _reductions,
    "resist": _resistances,
    "immune": partial(_kinds, known=(*IMMUNITIES, *_OTHER_IMMUNITIES)),
    "vulnerable": partial(_kinds, known=DAMAGE_KINDS),
}


def _lists(text: str) -> Iterator[tuple[str, str, str]]:
    """Yields each list's key, heading and entries, passing over asides in brackets."""
    for clause in split_list(text, r";(?! ?\d+ ?/)"):
        headings = list(HEADING.finditer(mask_brackets(clause)))
        spans = pairwise((*(found.start() for found in headings), len(clause)))
        for found, (_, end) in zip(headings, spans, strict=True):
            listed = clause[found.end() : end].replace(";", ",").strip(" .")
            yield str(found.lastgroup), found[0], re.sub(r"^(?:to|vs\.?|against) ", "", listed)


def _energies(text: str) -> list[str]:
    found = re.findall(rf"\b(?:{_ENERGY})\b", text)
    return [kind_of("electric" if word == "elec" else word) for word in found]


def _has_slip(words: list[str], known: tuple[str, ...]) -> bool:
    return any(one_typo_apart(word, kind) for word in words if word not in known for kind in known)
