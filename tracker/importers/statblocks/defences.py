"""Damage reduction, resistances, immunities and the like, from the lists that print them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tracker.sheets.phrases import mask_brackets, split_list
from tracker.sheets.vocabulary import (
    DAMAGE_KINDS,
    ENERGIES,
    IMMUNITIES,
    kind_of,
    one_typo_apart,
    unique,
)

# Worth showing, though no rule acts on them.
_OTHER_IMMUNITIES = ("charm", "compulsion", "magic", "polymorph", "death", "transformation")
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
    "own_resistance": rf"(?<!to )(?<!immune )(?<!immunities ){_ENERGIES}resist(?:ance)? \d+",
    "own_immunity": rf"(?:{_ENERGIES}|(?:poison|magic) )immunity(?! to)",
    "own_vulnerability": rf"(?:{_ENERGY}) vulnerability(?! to)",
    "dr": r"dr|damage reduction",
    "sr": r"sr|(?:spell|power) resistance",
    "fast_healing": r"fast heal(?:ing)?",
    "regeneration": r"regen(?:eration)?",
    "resist": r"(?<!turn )(?<!channel )resist(?:s|ant|ances?)?",
    "immune": r"(?<!not )immun(?:e|ity|ities)",
    "vulnerable": r"vulnerab\w+|weakness(?:es)?",
}
HEADING = re.compile("|".join(rf"\b(?P<{key}>{each})\b" for key, each in _HEADINGS.items()))


class PrintedDefences:
    """The defences in a list. One that no rule acts on is left to the notes."""

    def __init__(self, text: str) -> None:
        self.reductions: list[str] = []
        self.resist: dict[str, str] = {}
        self.immune: list[str] = []
        self.vulnerable: list[str] = []
        self.amounts: dict[str, str] = {}  # of spell resistance, fast healing and regeneration
        self.unread: list[str] = []
        for key, heading, listed in _lists(" ".join(text.lower().replace(":", " ").split())):
            if not self._read(key, heading, listed):
                self.unread.append(f"{heading} {listed}".strip(" ,"))

    def _read(self, key: str, heading: str, listed: str) -> bool:
        """Reads one list, and tells whether it was understood."""
        match key:
            case "dr":
                return self._read_reductions(listed)
            case "resist":
                return self._read_resistances(listed)
            case "immune":
                return _add_kinds(self.immune, listed, (*IMMUNITIES, *_OTHER_IMMUNITIES))
            case "vulnerable":
                return _add_kinds(self.vulnerable, listed, DAMAGE_KINDS)
            case "own_resistance":
                self.resist |= dict.fromkeys(_energies(heading), heading.rpartition(" ")[2])
            case "own_immunity":
                self.immune += _energies(heading) or heading.split()[:1]
            case "own_vulnerability":
                self.vulnerable += _energies(heading)
            case _:
                if amount := re.match(r"\(?(\d+)\b(?!d| ?\+)", listed):
                    self.amounts.setdefault(key, amount[1])
                return bool(amount) or not re.match(r"[^,]*\d", listed)
        return True

    def _read_reductions(self, listed: str) -> bool:
        found = _REDUCTION.match(listed, int(listed.startswith("(")))
        rest = listed
        while found:
            self.reductions.append(f"{found[1]}/{found[2]}")
            rest = listed[found.end() :]
            gap = re.match(r"(?: \([^()]*\))?(?:,? and |, )", rest)
            found = _REDUCTION.match(listed, found.end() + gap.end()) if gap else None
        cut_short = re.match(rf", (?:{_BYPASS})(?:,|$)| (?!and\b)\w", rest)
        return not cut_short and (rest != listed or not re.match(r"[^,]*\w", listed))

    def _read_resistances(self, listed: str) -> bool:
        """Reads resistances, of which several may share an amount: `cold and fire 10`."""
        listed = re.sub(r"(?<=\d) \([^()]*\)", "", listed)
        listed = " ".join(re.sub(r"[()]", " ", listed).split())
        if re.match(r"\d", listed):
            pairs = re.findall(rf"(\d+)[ /](?:to |vs\.? )?({_ENERGIES})", f"{listed} ")
        else:
            pairs = [pair[::-1] for pair in re.findall(rf"\b({_ENERGIES})\+?(\d+)", listed)]
        for amount, kinds in pairs:
            self.resist |= dict.fromkeys(_energies(kinds), amount)
        if re.match(r"(?:all|energy|all energy) \d", listed):
            return False
        words = re.findall(r"([a-z]+) \d", listed)
        return not _has_slip(words, ENERGIES) and bool(pairs or not _energies(listed))

    def values(self) -> dict[str, str]:
        return {
            "dr": ", ".join(unique(self.reductions)),
            "resist": ", ".join(f"{kind}:{amount}" for kind, amount in self.resist.items()),
            **{key: self.amounts.get(key, "") for key in ("fast_healing", "regeneration", "sr")},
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


def _add_kinds(kinds: list[str], listed: str, known: tuple[str, ...]) -> bool:
    if listed.startswith(","):  # a bare "immunities", among other qualities
        return True
    if listed.startswith("("):
        listed = listed[1:].partition(")")[0]
    items = split_list(listed, r"[,&]|(?<!\d)/|\b(?:and|or)\b")
    named = [kind_of(item.partition("(")[0].removeprefix("all ")) for item in items]
    kinds += (kind for kind in named if kind in known)
    return not _has_slip(named, known)


def _has_slip(words: list[str], known: tuple[str, ...]) -> bool:
    return any(one_typo_apart(word, kind) for word in words if word not in known for kind in known)
