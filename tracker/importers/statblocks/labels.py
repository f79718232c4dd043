"""The labels of a stat block, in their many spellings, and how to tell them from prose."""

import re
from itertools import pairwise
from typing import NamedTuple

from tracker.sheets.phrases import first_group, mask_brackets
from tracker.sheets.vocabulary import SCORE_NAMES, SIZES, TYPES

_SIGNED = r"[+-]? ?\d"
_DASH = r"(?:-(?! ?\w)|- (?=[a-z])|none\b|n/a\b)"
_KINDS = "|".join((*SIZES, *TYPES))
_ALIGNED = "always|usually|often|any|true|lawful|chaotic|neutral|good|evil|[lnc][gne]|t?n"
_SAVE = r"(?: sav(?:e|ing throw))?"

# A figure's label counts wherever a value of the right shape follows it.
_FIGURES: dict[str, tuple[str, str]] = {
    "cr": (r"challenge(?: rating)?|cr", r"[.,]?\d"),
    "hit_dice": (r"hit dic?e|hd", r"[\d(]"),
    "hp": (r"(?:max(?:imum)? |total )?(?:hit ?points|hps?)", r"\d"),
    "init": (r"ini(?:t|tiative)?(?: bonus| mod(?:ifier)?)?", _SIGNED),
    "speed": (r"speed|spd|move(?:ment)?", r"(?:[a-z]{3,6} )?\d"),
    "touch": (r"touch(?: ac)?|tch", r"\d++(?!d\d|/[a-z])|-\d++(?! ?(?:melee|ranged|\())"),
    "flat": (r"flat(?:[- ]{0,2}foot(?:ed)?)?(?: ac)?|ff", rf"-?\d|{_DASH}"),
    "ac": (r"armou?r class|ac", r"-?\d"),
    "bab": (r"(?:base (?:attack|atk|att)\.?(?: bonus)?|bab)(?: ?/ ?gr[ap]\w*)?", _SIGNED),
    "fort": (rf"fort(?:itude)?{_SAVE}", rf"{_SIGNED}|{_DASH}"),
    "ref": (rf"ref(?:l|lex)?{_SAVE}", rf"{_SIGNED}|{_DASH}"),
    "will": (rf"(?<!at )(?:will(?:power)?|wil){_SAVE}", rf"{_SIGNED}|{_DASH}"),
    **{
        score: (f"{name}|{score}", rf"(?:- )?\d++(?!d|/[a-z])|{_DASH}")
        for name, score in SCORE_NAMES.items()
    },
    "pp": (r"power points(?:/day)?", r"\d"),
}
_FULL_ATTACK = r"full[ -]?(?:attacks?|atk|att?)"
_OPENS_LIST = r"(?= ?[(:\t]|$)"
# Any other label needs a colon, or to open a line or a clause.
_PASSAGES = {
    "name": r"(?:(?:character |monster |creature |npc )?name|monster|creature)(?= ?[:=\t])",
    "type": (
        rf"size ?(?:/|and|&) ?type|type(?=\t)|(?:size|(?:creature )?type)"
        rf"(?= ?:|\t[^\t]*+$|\W{{1,3}}(?:{_KINDS}|\w\b))"
    ),
    "subtypes": r"subtypes?",
    "class": (
        r"(?:(?<!armor )(?<!armour )class(?:es)?(?: ?(?:/|and|&)? ?levels?)?|clvl)(?= ?[:=\t])"
    ),
    "specials": r"special attacks?|special actions|sa|(?:atk|attack) options|offensive abilities",
    "qualities": (
        r"special qualit\w+|sq|defensive abilities|special defen[cs]es|^(?-i:Traits)"
        r"|(?:special(?: abilities)?|defen[cs]es)(?=:[ \t]\w)"
    ),
    "full_attack": _FULL_ATTACK,
    "attacks": (
        rf"(?:attack|atk)(?: or | and | ?/ ?){_FULL_ATTACK}"
        r"|(?:single )?(?:attacks?|atk|att|at(?=:))|weapons?(?=:)"
    ),
    "melee": r"melee(?: attacks?)?(?! ?[(,;]| touch ?\(| or | and )",
    "ranged": r"ranged(?: attacks?)?(?! ?[(,;]| touch ?\(| or | and )|thrown(?=:)",
    "damage": r"(?:damage|dmg)(?= ?[:\t]| \d+d\d| (?:[a-z]+ ){1,2}\d+d\d)",
    "saves": r"saves|saving throws|sv",
    "scores": r"abilit(?:ies|y scores)",
    "skills_and_feats": r"skills ?(?:and|&|/) ?feats",
    "skills": r"skills",
    "feats": r"(?:epic |bonus )?feats",
    "grapple": r"grapple|grp",
    "alignment": rf"(?:alignment|al)(?= ?[:=\t]|$| (?:{_ALIGNED})\b)|align(?=:)",
    "senses": r"senses?|vision",
    "aura": r"auras?",
    "languages": r"languages?(?: spoken)?",
}
# These say what they are about, so the label stays in the text.
_SELF_NAMING = {
    "defences": (
        r"dr(?!\. [a-z])|damage reduction|sr|(?:spell|power) resistance|immun(?:e|ity|ities)"
        r"|(?:energy )?resist(?:ances?)?|weakness(?:es)?|vulnerab\w+"
        r"|fast healing(?=:? \d)|regeneration(?=:? \d)"
    ),
    "reach": r"(?:space|face) ?/ ?reach|space|face(?=:? \d)|reach",
    "maneuvers": r"cmb|cmd",
    "perception": r"(?:listen|spot|perception)(?=[:\t ]+[+-]?\d)",
    "spell_likes": rf"(?:spell|psi)-like abilit(?:y|ies){_OPENS_LIST}",
    "spells": (
        rf"(?:spells|extracts|powers)(?: (?:prepared|known|per day|memori[sz]ed))?{_OPENS_LIST}"
        r"|^(?:d:? )?domains?(?! spell-like)(?: spells?)?"
        r"|^spellbook|^(?:opposition|prohibited) schools?"
        r"|^(?:bloodline|mystery|patron)(?=:? \w+$)"
    ),
    "spell_row": (
        r"^(?:\d(?:st|nd|rd|th)?(?: \([^()]{1,20}\))?|at[ -]will|constant|\d\d?/(?:day|week))"
        r"(?= ?[-:] ?(?!level)(?:\d ?x ?)?[a-z])"
    ),
    "gear": r"possessions|equipment|(?:combat |other )?gear",
    "tactics": r"(?:before|during) combat|morale|base statistics|tactics(?=:[ \t]\w)",
    "background": (
        r"xp|environment|climate/terrain|organi[sz]ation|treasure|advancement|level adjustment"
        r"|(?:la|ecl)(?=\W+\d)|racial modifiers?|source|^hook|^deity"
        r"|(?:race|gender|sex|age|height|weight|deity|player|description)(?= ?[:\t])"
    ),
}
_ANYWHERE = (
    *("SA", "SQ", "SV", "AL", "Atk", "Full Atk", "Grp", "Type", "Feats", "Skills", "CMB", "CMD"),
    *("Full Attack", "Special Attacks", "Special Qualities", "Defensive Abilities"),
    *("Skills and Feats", "Space/Reach", "Face/Reach", "Combat Gear", "Other Gear"),
)
# A wrapped line may well begin with "vision" or "melee", but hardly with these.
_EVEN_IN_LOWER_CASE = (
    *("attacks", "full_attack", "specials", "qualities", "feats", "spells", "spell_row"),
)
_ONE_CELL = ("name", "size", "type")  # A further cell of their row is no part of them.
# Free text, in which a label's word is seldom a label.
FREE_TEXT = frozenset({"spells", "spell_likes", "spell_row", "gear", "tactics"})
FIGURES = frozenset(_FIGURES)
_NAMES = _PASSAGES | _SELF_NAMING


def _passage(key: str, label: str) -> str:
    whole_word = "" if key == "spell_row" else r"(?![\w/'-])"
    return rf"(?P<{key}>{label}){whole_word}(?: ?[:=])?"


_LABEL = re.compile(
    r"(?<![\w/'-])(?=\w)(?:"
    + "|".join(
        rf"(?P<{key}>{label})\.?[ \t]?[:=]?[ \t]*+(?={shape})"
        for key, (label, shape) in _FIGURES.items()
    )
    + "|"
    + "|".join(_passage(key, label) for key, label in _NAMES.items())
    + ")",
    re.IGNORECASE,
)
_FIGURE_NAMES = "|".join(label for label, _ in _FIGURES.values())
# As in `Str 12, Dex, 8`
STRAY_COMMA = re.compile(
    rf"(?i)((?:^|[,;:] |\t)(?:{_FIGURE_NAMES})) ?, ?(?=(?:[+-]?\d++|-)(?:[,;.]| \(| ft|$))"
)
FIGURE_NAME = re.compile(rf"(?:{_FIGURE_NAMES}) ?:?", re.IGNORECASE)
ANY_NAME = re.compile(rf"(?:{_FIGURE_NAMES}|{'|'.join(_NAMES.values())}) ?:?", re.IGNORECASE)
SECTION = re.compile(
    r"(?i)(?:defen[cs]es?|offen[cs]e|statistics|stats|ecology|tactics|combat|description"
    r"|special abilities|tracked resources|abilities|saves|attacks|skills|feats):?"
)
ABILITY_MARK = re.compile(r"\((?:Ex|Su|Sp|Ps)\)", re.IGNORECASE)
ABILITY_TITLE = re.compile(
    r"(?!S[AQ]\b|Special (?:Att|Qual))([^\W\d][^.:;,()\t]{0,50}?) ?"
    r"\(((?i:Ex|Su|Sp|Ps))\)(?! ?[,;])[:. ]*"
)
_SENTENCE_END = re.compile(r"[a-z]{4}\. [A-Z][a-z]* [a-z]")
_LONGEST_LEAD = 200


class Field(NamedTuple):
    key: str
    value: str
    label: str = ""  # as printed, unless the value begins with it


def opens_with_label(text: str) -> bool:
    found = _LABEL.match(text)
    return found is not None and _counts(found, text, None)


def split_fields(text: str) -> tuple[str, list[Field]]:
    """Returns what stands before a line's first label, and its fields. Prose has none."""
    if ABILITY_TITLE.match(text):
        return text, []
    # Brackets hold asides, such as the AC of a swallower's gut.
    visible = mask_brackets(text)
    opening = (
        found for found in _LABEL.finditer(visible, 0, _LONGEST_LEAD) if _counts(found, text, None)
    )
    first = next(opening, None)
    lead = text[: _start(first, text, 0)] if first else text
    if not first or ABILITY_MARK.search(lead) or _SENTENCE_END.search(lead):
        return text, []
    labels = [first]
    for found in _LABEL.finditer(visible, first.end()):
        if _counts(found, text, labels[-1]):
            labels.append(found)
    starts = [len(lead), *(_start(found, text, last.end()) for last, found in pairwise(labels))]
    spans = zip(labels, pairwise((*starts, len(text))), strict=True)
    return lead, [field for found, span in spans for field in _fields(found, text, *span)]


def _start(found: re.Match[str], text: str, floor: int) -> int:
    """Returns where a label begins, which for `Cleric Spells Prepared` is at the class."""
    if found.lastgroup not in ("spells", "spell_likes"):
        return found.start()
    before = text[max(floor, found.start() - 60) : found.start()]
    return found.start() - len(first_group(r"\b((?:[A-Z][a-z]+ (?:\(\w+\) )?){1,3})$", before))


def _counts(found: re.Match[str], text: str, last: re.Match[str] | None) -> bool:
    """Tells whether a label's word is a label here, after the last one that was."""
    key, within = str(found.lastgroup), last.lastgroup if last else None
    start = _start(found, text, last.end() if last else 0)
    before = text[max(0, start - 20) : start]
    opens = not before or before.endswith((";", "; ", ". ", "\t"))
    has_colon = found[0].rstrip().endswith((":", "="))
    capital = found[0][0].isupper()
    in_passage = within is not None and within not in (*FIGURES, "saves", "scores")
    if key == "hit_dice" and not re.match(r"\(?\d", text[found.end() : found.end() + 2]):
        return False  # the advancement's "5-8 HD (Medium)"
    if key == within == "speed":  # "base speed 30 ft."
        return False
    if within == "tactics":
        return key == "tactics" and capital
    if within in FREE_TEXT and not capital and not opens:
        return False
    if has_colon and (key != "perception" or not in_passage):
        return True
    if key in FIGURES:
        plain = key == "hp" or (capital and key not in ("touch", "flat"))
        return not in_passage or opens or (plain and within not in FREE_TEXT)
    if found[0] in _ANYWHERE:
        return True
    if key == "perception":
        return capital and not in_passage and (opens or within is not None)
    if last and in_passage and start - last.end() < 3 and not text[last.end() : start].strip():
        # "Special Qualities: Aura of menace" opens with a quality.
        return key in ("melee", "ranged") and within in ("attacks", "full_attack") and capital
    if opens and not (within in FREE_TEXT and key == "defences"):
        return capital or (key in _EVEN_IN_LOWER_CASE and (key != "spells" or not before))
    return capital and _follows_lost_break(
        key, before, text[found.end() : found.end() + 80], within
    )


def _follows_lost_break(key: str, before: str, after: str, within: str | None) -> bool:
    """Tells whether two lines ran together here, by the capital that follows."""
    in_title = bool(re.search(r"\b[A-Z][A-Za-z-]* $", before))  # "Spring Attack"
    if key in ("melee", "ranged", "attacks"):
        return bool(re.match(r"[^,;]*[+-] ?\d", after)) and not (in_title and key == "attacks")
    if within is None or within in FREE_TEXT or key == "damage":
        return False
    if within in FIGURES:
        return not in_title
    return bool(re.search(r"(?:\b[a-z][a-z-]*|[\d)]) $", before))


def _fields(found: re.Match[str], text: str, start: int, end: int) -> list[Field]:
    key = str(found.lastgroup)
    label = "" if key in _SELF_NAMING else found[key]
    value = text[found.end() if label else start : end]
    extra = ""
    if label.lower() in _ONE_CELL:
        value, _, extra = value.strip().partition("\t")
    field = Field(key, " ".join(value.split()).rstrip(";, "), label)
    return [field, Field("stray", extra)] if extra else [field]
