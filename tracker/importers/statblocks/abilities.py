"""What the paragraphs under a block say of energy drain, spawn, poison and regeneration."""

import re
from typing import NamedTuple

from tracker.importers.names import name_words, singular
from tracker.importers.statblocks.labels import SECTION
from tracker.importers.statblocks.lines import SourceLine
from tracker.sheets.hits import harms_in
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import DAMAGE_KINDS, kind_of, unique

_LONGEST_PARAGRAPH = 1_500
_NEXT_ABILITY = re.compile(r"(?i)\((?:ex|su|sp|ps)\)|\n\n(?=.)|\n#")
_NUMBER_WORDS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}


class Prose(NamedTuple):
    """The text under a block, and the creature that is being looked for in it."""

    name: str
    lines: list[SourceLine]

    def paragraph(self, title: str) -> str:
        """The ability's text. Where a family shares a page, the one that names this creature."""
        opening = re.compile(rf"(?i)(?:^|(?<=\. ))(?:{title})(?: ?\((?:ex|su|sp)\)[:.]?|:|$)")
        wanted = set(name_words(self.name))
        best, best_score, heading = "", -1.0, ""
        for index, line in enumerate(self.lines):
            if found := opening.search(line.text, 0, 4 * _LONGEST_PARAGRAPH):
                text = self._following(index, found.end())
                named = set(name_words(heading))
                score = len(wanted & {*named, *name_words(text)}) + (named <= wanted) / 2
                if score > best_score:
                    best, best_score = text, score
            elif line.heading and not SECTION.fullmatch(line.text):
                heading = line.text[:100]
        return best

    def _following(self, index: int, offset: int) -> str:
        below = (
            "#" * bool(line.heading) + line.text for line in self.lines[index + 1 : index + 30]
        )
        pieces = (self.lines[index].text[offset:], *below)
        text = "\n".join(piece[:_LONGEST_PARAGRAPH] for piece in pieces).strip()
        return " ".join(_NEXT_ABILITY.split(text[:_LONGEST_PARAGRAPH], 1)[0].lower().split())


def energy_drain(listed: str, paragraph: str) -> dict[str, str]:
    """From `energy drain (2 levels, DC 16)` or the paragraph, which may hold other DCs too."""
    aside = first_group(r"energy drain \(([^()]*)", listed)
    levels = first_group(r"\b(\w+) (?:negative )?levels?\b", aside) or first_group(
        rf"\b(\d+|{'|'.join(_NUMBER_WORDS)}) negative levels?\b",
        re.sub(r"remov\w+ an? negative", "", paragraph),
    )
    dc = r"\bdc(?: is| of)? (\d+)"
    removal = (sentence for sentence in paragraph.split(". ") if re.search("fort|remov", sentence))
    return {
        "drain": _NUMBER_WORDS.get(levels, levels),
        "drain_dc": first_group(dc, aside) or first_group(dc, " ".join(removal)),
        "drain_temp": first_group(r"gains (\d+) temporary", paragraph),
    }


def draining_attacks(paragraph: str) -> set[str]:
    """The words between "hit by a devourer's" and "gain one negative level"."""
    means = first_group(
        r"\b(?:hit|struck) by ([^.]{0,150}?)(?:gain|take|suffer|receive)", paragraph
    )
    return set(name_words(means))


def spawn(name: str, paragraph: str) -> dict[str, str]:
    rises = r"(?:becomes?|rises?\b[^.]{0,40}? as) (?:an? )?(?:free-willed )?"
    kind = first_group(
        rf"{rises}([a-z' -]{{1,40}}?)(?= (?:in|under|within|after|and|if)\b| \d|[.,])", paragraph
    )
    delay = re.search(r"\b(\d+d\d+(?:\+\d+)?|\d+) (round|minute|hour|day)", paragraph)
    return {
        "spawn": singular(kind) or name.lower(),
        "spawn_time": f"{delay[1]}{delay[2][0]}" if delay else "",
    }


def poison(text: str) -> str:
    """The DC, and such of the damage as is to ability scores."""
    dc = first_group(r"\bdc (\d+)", text)
    initial, _, secondary = text.partition("secondary")
    if "initial and secondary" in text:
        initial = secondary
    stages = (harms_in(stage.partition(". ")[0]) or "none" for stage in (initial, secondary))
    return f"DC {dc} {'/'.join(stages)}" if dc else ""


def poison_by_size(size: str, paragraph: str, lines: list[SourceLine]) -> str:
    """Vermin and vipers have theirs in a table of size, DC and perhaps damage."""
    row = re.compile(rf"(?i)\b{size}\t(\d+)(?:\t(\d\w* (?:str|dex|con))\b|$)")
    found = next(filter(None, (row.search(line.text, 0, 200) for line in lines)), None)
    if not (size and found):
        return ""
    damage = found[2] or harms_in(paragraph) or "none"
    return f"DC {found[1]} {damage}/{damage}"


def lethal_kinds(listed: str, paragraph: str) -> tuple[str, ...] | None:
    """What regeneration doesn't turn into nonlethal damage, or None if the text doesn't say."""
    told = (sentence for sentence in paragraph.split(". ") if re.search(r"\bdamage\b", sentence))
    text = first_group(r"regeneration \d+ \(([^()]*)", listed) or next(told, "")
    # A sheet can't ask for two kinds at once, so of "good-aligned silvered" the rarer stays.
    text = re.sub(r"spell|(?<=aligned )silvered|epic(?= \w+-aligned)", "", text)
    words = re.findall(r"cold iron|[a-z]+", text)
    kinds = unique(kind for kind in map(kind_of, words) if kind in DAMAGE_KINDS)
    return kinds if text else None
