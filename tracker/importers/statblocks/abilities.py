"""What the paragraphs under a block say of energy drain, spawn and regeneration."""

import re

from tracker.importers.names import name_words, singular
from tracker.importers.statblocks.specials.subject import COUNT, number
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import DAMAGE_KINDS, kind_of, unique


def energy_drain(listed: str, paragraph: str) -> dict[str, str]:
    """Reads the drain's keys from `energy drain (2 levels, DC 16)` or from its paragraph."""
    aside = first_group(r"energy drain \(([^()]*)", listed)
    bestowing = re.sub(r"remov\w+ an? negative", "", paragraph)
    described = first_group(rf"\b(a|{COUNT}) negative levels?\b", bestowing)
    levels = first_group(r"\b(\d+|[a-z]+) levels?\b", aside.replace("negative ", "")) or described
    dc = r"\bdc(?: is| of)? (\d+)"
    removal = (sentence for sentence in paragraph.split(". ") if re.search("fort|remov", sentence))
    return {
        "drain": number(levels),
        "drain_dc": first_group(dc, aside) or first_group(dc, " ".join(removal)),
        "drain_temp": first_group(r"gains (\d+) temporary", paragraph),
    }


def draining_attacks(paragraph: str) -> set[str]:
    """Returns the words between "hit by a devourer's" and "gain one negative level"."""
    means = first_group(
        r"\b(?:hit|struck) by ([^.]{0,150}?)(?:gain|take|suffer|receive)", paragraph
    )
    return set(name_words(means))


def spawn(name: str, paragraph: str) -> dict[str, str]:
    """Reads what its victims rise as. The keys hold only that slain humanoids rise."""
    is_wider = "humanoid" not in paragraph and re.search(r"\bcreatures?\b", paragraph[:80])
    if paragraph and (is_wider or not re.search(r"\b(?:becomes?|rises?)\b", paragraph)):
        return {}
    rises = r"(?:becomes?|rises?\b[^.]{0,40}? as) (?:an? )?(?:free-willed )?"
    ends = r" (?:in|under|within|after|and|if|itself|themselves)\b| \d|[.,]"
    kind = first_group(rf"{rises}([a-z' -]{{1,40}}?)(?={ends})", paragraph)
    delay = re.search(r"\b(\d+d\d+(?:\+\d+)?|\d+) (round|minute|hour|day)", paragraph)
    return {
        "spawn": singular(kind) or name.lower(),
        "spawn_time": f"{delay[1]}{delay[2][0]}" if delay else "",
    }


def lethal_kinds(listed: str, paragraph: str) -> tuple[str, ...] | None:
    """Returns the kinds that overcome regeneration, or None if the text doesn't say."""
    told = (sentence for sentence in paragraph.split(". ") if re.search(r"\bdamage\b", sentence))
    text = first_group(r"regeneration \d+ \(([^()]*)", listed) or next(told, "")
    # A sheet can't ask for two kinds at once, so of "good-aligned silvered" the rarer stays.
    text = re.sub(r"spell|(?<=aligned )silvered|epic(?= \w+-aligned)", "", text)
    words = re.findall(r"cold iron|[a-z]+", text)
    kinds = unique(kind for kind in map(kind_of, words) if kind in DAMAGE_KINDS)
    return kinds if text else None
