"""The labels of a stat block, in their many spellings, and how to tell them from prose."""

import re
from typing import NamedTuple

from tracker.sheets.phrases import mask_brackets
from tracker.sheets.vocabulary import SCORE_NAMES, SIZES, TYPES

_SIGNED = r"[+-]? ?\d"
_DASH = r"(?:-(?! ?\w)|- (?=[a-z])|none\b|n/a\b)"
_KINDS = "|".join((*SIZES, *TYPES))
_SAVE = r"(?: sav(?:e|ing throw))?"

# A figure's label counts wherever a value of the right shape follows it.
_FIGURES: dict[str, tuple[str, str]] = {
    "cr": (r"challenge(?: rating)?|cr", r"\d"),
    "hit_dice": (r"hit dic?e|hd", r"[\d(]"),
    "hp": (r"(?:max(?:imum)? |total )?(?:hit ?points|hps?)", r"\d"),
    "init": (r"init(?:iative)?(?: bonus| mod(?:ifier)?)?", _SIGNED),
    "speed": (r"speed|spd|move(?:ment)?", r"(?:[a-z]{3,6} )?\d"),
    "touch": (r"touch(?: ac)?|tch", r"\d|-\d++(?! ?(?:melee|ranged|\())"),
    "flat": (r"flat(?:[- ]{0,2}foot(?:ed)?)?(?: ac)?|ff", rf"-?\d|{_DASH}"),
    "ac": (r"armou?r class|ac", r"-?\d"),
    "bab": (r"(?:base (?:attack|atk|att)\.?(?: bonus)?|bab)(?: ?/ ?gr[ap]\w*)?", _SIGNED),
    "fort": (rf"fort(?:itude)?{_SAVE}", rf"{_SIGNED}|{_DASH}"),
    "ref": (rf"ref(?:lex)?{_SAVE}", rf"{_SIGNED}|{_DASH}"),
    "will": (rf"(?<!at )will{_SAVE}", rf"{_SIGNED}|{_DASH}"),
    **{
        score: (f"{name}|{score}", rf"(?:- )?\d++(?!d)|{_DASH}")
        for name, score in SCORE_NAMES.items()
    },
    "pp": (r"power points(?:/day)?", r"\d"),
}
# Any other label needs a colon, or to open a line or a clause.
_PASSAGES = {
    "name": r"(?:name|monster|creature)(?= ?[:=\t])",
    "type": rf"size ?(?:/|and|&) ?type|(?:size|type)(?=\W{{1,3}}(?:{_KINDS}|\w\b))",
    "subtypes": r"subtypes?",
    "class": r"class(?:es)?(?= ?[:=\t])",
    "specials": r"special attacks?|special actions|sa|(?:atk|attack) options",
    "qualities": r"special qualit\w+|sq|defensive abilities|special defen[cs]es",
    "full_attack": r"full[ -]?(?:attacks?|atk|att?)",
    "attacks": r"(?:single )?(?:attacks?|atk|att|at(?=:))",
    "melee": r"melee(?: attacks?)?(?! ?[(,;]| touch ?\(| or | and )",
    "ranged": r"ranged(?: attacks?)?(?! ?[(,;]| touch ?\(| or | and )",
    "damage": r"damage(?= ?[:\t])",
    "saves": r"saves|saving throws|sv",
    "skills": r"skills(?: (?:and|&) feats)?",
    "feats": r"(?:epic )?feats",
    "other": (
        r"(?:space|face) ?/ ?reach|space|reach|grapple|grp|cmb|cmd|abilit(?:ies|y scores)|xp"
        r"|environment|climate/terrain|organi[sz]ation|treasure|alignment|al|advancement"
        r"|level adjustment|la(?=\W+\d)|languages?|senses|vision|aura|possessions"
        r"|(?:combat |other )?gear|racial modifiers?"
    ),
    # These say what they are about, so the label stays in the text.
    "defences": (
        r"dr|damage reduction|sr|spell resistance|immun(?:e|ity|ities)|resist(?:ances?)?"
        r"|weakness(?:es)?|vulnerab\w+|fast healing(?=:? \d)|regeneration(?=:? \d)"
    ),
}
_ANYWHERE = (
    *("SA", "SQ", "SV", "AL", "Atk", "Full Atk", "Grp", "Type", "Melee", "Ranged", "Feats"),
    *("Skills", "Full Attack", "Special Attacks", "Special Qualities", "Defensive Abilities"),
)
# A wrapped line may well begin with "vision" or "melee", but hardly with these.
_EVEN_IN_LOWER_CASE = ("attacks", "full_attack", "specials", "qualities", "feats")
FIGURES = frozenset(_FIGURES)

_LABEL = re.compile(
    r"(?<![\w/'-])(?=[a-z])(?:"
    + "|".join(
        rf"(?P<{key}>{label})\.?[ \t]?[:=]?[ \t]*+(?={shape})"
        for key, (label, shape) in _FIGURES.items()
    )
    + "|"
    + "|".join(rf"(?P<{key}>{label})(?![\w/'-])(?: ?[:=])?" for key, label in _PASSAGES.items())
    + ")",
    re.IGNORECASE,
)
_FIGURE_NAMES = "|".join(label for label, _ in _FIGURES.values())
FIGURE_NAME = re.compile(rf"(?:{_FIGURE_NAMES}) ?:?", re.IGNORECASE)
ANY_NAME = re.compile(rf"(?:{_FIGURE_NAMES}|{'|'.join(_PASSAGES.values())}) ?:?", re.IGNORECASE)
ABILITY_MARK = re.compile(r"\((?:Ex|Su|Sp|Ps)\)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[a-z]{4}\. [A-Z][a-z]* [a-z]")
_LONGEST_LEAD = 200


class Field(NamedTuple):
    key: str
    value: str


def opens_with_label(text: str) -> bool:
    found = _LABEL.match(text)
    return found is not None and _counts(found, text)


def split_fields(text: str) -> tuple[str, list[Field]]:
    """What stands before a line's first label, and its fields. Prose has no fields."""
    # Brackets hold asides, such as the AC of a swallower's gut.
    visible = mask_brackets(text)
    opening = (
        found for found in _LABEL.finditer(visible, 0, _LONGEST_LEAD) if _counts(found, text)
    )
    first = next(opening, None)
    lead = text[: first.start()] if first else text
    if not first or ABILITY_MARK.search(lead) or _SENTENCE_END.search(lead):
        return text, []
    labels = [found for found in _LABEL.finditer(visible, first.start()) if _counts(found, text)]
    ends = [*(found.start() for found in labels[1:]), len(text)]
    return lead, [_field(found, text, end) for found, end in zip(labels, ends, strict=False)]


def _counts(found: re.Match[str], text: str) -> bool:
    if found.lastgroup == "hit_dice":  # Not the advancement's "5-8 HD (Medium)".
        return bool(re.match(r"\(?\d", text[found.end() : found.end() + 2]))
    if found.lastgroup in FIGURES or found[0].endswith((":", "=")):
        return True
    if found[0] in _ANYWHERE:
        return True
    before = text[max(0, found.start() - 2) : found.start()]
    opens = not before or before.endswith((";", "; ", ". ", "\t"))
    return opens and (found[0][0].isupper() or found.lastgroup in _EVEN_IN_LOWER_CASE)


def _field(found: re.Match[str], text: str, end: int) -> Field:
    key = str(found.lastgroup)
    start = found.start() if key == "defences" else found.end()
    return Field(key, " ".join(text[start:end].split()).rstrip(";, "))
