"""The many ways to word a figure, brought to the one that the readers look for."""

import re
from functools import lru_cache

from rules.model.sheet import Sheet
from tracker.importers.statblocks.specials.phrases import AMOUNT, COUNT, SCORE, UNIT, number
from tracker.sheets.vocabulary import SCORE_WORDS

_SAVES = r"fort(?:itude)?|ref(?:lex)?|(?<!at )will"
# Each pattern with its plain form, in the order in which they are tried.
_PLAIN_FORMS = (
    (r"\bdmg\b", "damage"),
    (r"\bpts?\b", "points"),
    (r"(?<=\d)(?: rd| ?rds| ?rnds?)\b", " rounds"),
    (r"(?<=\d) ?mins?\b\.?(?!$)", " minutes"),
    (r"(?<=\d) ?hrs?\b", " hours"),
    (r"(?<=\d)(?:'|[ -]?ft\b(?:\.(?= ?[^ A-Z]))?)", " feet"),
    (r"\bcan't", "cannot"),
    (r"(?<=\w)n't", " not"),
    (r"(?<=they|.you)'re", " are"),
    (r"\bprimary(?= damage| effect|:| and sec|,| \d)", "initial"),
    (r"\bthrice\b|\b3 ?x(?=[ /])", "3 times"),
    (r"\b(\d) ?x(?=[ /])", r"\1 times"),
    (r" times ?/ ?|(?<=\d)/ (?=day|week)", "/"),
    (r"\b(once|twice|times) daily", r"\1 per day"),
    (r"\bevery other round", "every 2 rounds"),
    (r"(?<![\dd])1-([23468]|1[02])(?= (?:round|minute|hour|day|point))", r"1d\1"),
    (r"\buntil the (?:end|start|beginning) of [\w' ]{1,25} next turn", "for 1 round"),
    (r"\binit\b\.?(?=.{1,40}\bsec\b)", "initial"),
    (r"\bsec\b\.?(?=:? \d)", "secondary"),
    (r"\b(\d+)-(\d+)(?= (?:round|minute|hour|day|point))", r"\1 to \2"),
    (r"(?<=\d) ?[x×] ?10 (?=round|minute)", "x10 "),
    (r"\bdc(?::| ?=)? ?(?=\d)", "dc "),
    (rf"\b({_SAVES})((?: save)?):? (?=\d\d?(?:$|[.,;)]| half| neg| or | for ))", r"\1\2 dc "),
    (r"\bsave (?:vs\.?|versus|against) (fort|ref|will)\w*", r"\1 save"),
    (r"(?<=touch attack) (?:with an? |at an? |\()(\+\d+)(?: attack)? bonus\)?", r" \1"),
    (r"; (?=(?:on a )?success|(?:those|an? \w+) (?:who|that) (?:succeed|save))", ". "),
    (r"; (?=a successful save halves)", ". "),
    (r"\b(sorcerer|wizard|cleric|druid) of (\d+)\w\w level", r"\2th-level \1"),
    (r"\bha(?:ve|s) \w+ (?:land |base )?speed reduced by (\d+) feet", r"takes -\1 to speed"),
    (rf"\b1/({AMOUNT}) rounds", r"once every \1 rounds"),
    (r"\b(creatures?) without the (\w+) (?:sub)?type", r"non-\2 \1"),
    (r"-aligned(?= creature)", ""),
    (r"\b(creatures?) (?:with|of) the (\w+) (?:sub)?type", r"\2 \1"),
    (r"[,;] (?:\w+)-based(?=\))", ""),
    (r"(?<=\. )the (?:save |check )?dcs? (?:is|are) \w+[- ]+[bd]ased[^.]*\.? ?", ""),
    (
        rf"permanently (?:reduce|lower)s? [\w' ]{{0,30}}?({SCORE})(?: score)? by ({AMOUNT})"
        r"(?: points?)?",
        r"deals \2 points of \1 drain",
    ),
)
_REWRITES = tuple((re.compile(each, re.IGNORECASE), plain) for each, plain in _PLAIN_FORMS)
_COUNTED_TIME = re.compile(rf"\b({COUNT}|(?<=for )an?) (?:full )?(?={UNIT})")
_USUAL_DC = re.compile(
    r"\bdc 10 ?\+ ?(?:1/2|half)[a-z' -]{0,30}? ?\b(?:hd|hit dice) ?\+[a-z' -]{0,30}? ?"
    rf"\b({SCORE}) mod(?:ifier)?\b(?! ?\+)"
)


@lru_cache(maxsize=2048)
def plainly(text: str) -> str:
    """Rewords the text in the forms that the readers look for, in lower case."""
    text = re.sub(r"(?<=[a-z)])\.(?=[A-Z])", ". ", text)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
    return _COUNTED_TIME.sub(lambda found: f"{number(found[1])} ", text.lower()).strip()


def with_dc_worked_out(text: str, sheet: Sheet) -> str:
    """Works out `DC 10 + 1/2 HD + Con modifier`, unless class levels cloud the HD."""
    if sheet.classes or not (sheet.hit_dice or sheet.level > 1):
        return text
    return _USUAL_DC.sub(
        lambda found: f"dc {10 + sheet.level // 2 + sheet.modifier(SCORE_WORDS[found[1]])}", text
    )
