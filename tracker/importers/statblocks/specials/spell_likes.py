"""Spell-like abilities, from their lists by frequency."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.model.ability import Ability
from rules.refusal import Refusal
from tracker.importers.names import singular
from tracker.importers.statblocks.specials.spell_names import plain_spell
from tracker.importers.statblocks.specials.subject import pattern
from tracker.sheets.abilities import read_ability
from tracker.sheets.phrases import first_group, mask_brackets, split_list

# A dash at the end of a wrapped line is taken for a hyphen, and lost.
_FREQUENCY = re.compile(
    r"\b(at[ -]will|constant|always active|\d+/(?:hour|day|week|month|year))(?: each)?"
    r"(?: ?[-:] ?|(?=[a-z]{3}))"
)
_LEVEL = r"\b(?:caster level|manifester level|cl) (\d+)\w*"
_DC = r"(?:save )?\bdc (\d+)"
_SELF = r"self only|self plus [\w. ]+ only"
_SUMMONED = r"($amount) ([a-z ]+?),? (\d+)%"
_NAME = r"[a-z][a-z'/-]*(?: [a-z'/-]+){0,5}"


def read_spell_likes(text: str) -> list[Ability]:
    """Returns an ability for each spell, and a reminder for each remark that isn't understood."""
    found: dict[str, Ability] = {}
    for one_list in re.split(r"; (?=[\w ]{0,40}spell-like abilities)", text.lower()):
        masked = mask_brackets(one_list)
        marks = list(_FREQUENCY.finditer(masked))
        outside = (one_list[: marks[0].start()] if marks else "") + re.sub(r"\(_*\)", "", masked)
        for mark, following in zip(marks, [*marks[1:], None], strict=False):
            end = following.start() if following else len(masked)
            stop = re.search(r"\.(?: |$)|[;,] (?:caster level|cl) ", masked[mark.end() : end])
            listed = one_list[mark.end() : mark.end() + stop.start() if stop else end]
            for item in split_list(listed, r"[,;](?! (?:greater|lesser|mass)(?: \(|[,;]|$))"):
                for ability in _abilities(item, mark[1], first_group(_LEVEL, outside)):
                    found.setdefault(ability.name, ability)
    return list(found.values())


def _abilities(item: str, frequency: str, level: str) -> Iterator[Ability]:
    name, _, aside = re.sub(r"^(?:and|or) |[*\"]", "", item).partition("(")
    name, aside = " ".join(reversed(name.strip().split(", "))), aside.rstrip(") ")
    uses = re.sub(r"/(?:month|year)", "", f"uses {frequency}") if frequency[0].isdigit() else ""
    uses = uses.replace("uses 1/hour", "recharge 1h")
    remark = re.sub(f"{_LEVEL}|{_DC}|{_SELF}", "", aside).strip(" ,;")
    spell, metamagic = plain_spell(name)
    level, dc = first_group(_LEVEL, aside) or level, first_group(_DC, aside)
    clauses = [
        f"casts {spell}",
        f"metamagic {', '.join(metamagic)}" if metamagic else "",
        f"cl {level}" if level else "",
        f"dc {dc}" if dc else "",
        "affects self" if re.search(_SELF, aside) else "",
    ]
    if name == "summon" and (summoning := _summoning(aside)):
        clauses, remark = ["harmless", summoning], ""
    with suppress(Refusal):
        if re.fullmatch(_NAME, name):
            yield read_ability(
                f"{name}: {'; '.join(filter(None, (uses, *clauses)))}; tags spell-like"
            )
            if frequency.startswith(("constant", "always")):
                yield read_ability(f"constant {name}: on turn if first-turn -- It is in force.")
            if remark:
                reminder = read_ability(f'limit on {name}: on cast with "{spell}"')
                yield replace(reminder, text=f"{remark.capitalize()}.")
            return
    yield Ability("other spell-like abilities", text=item)


def _summoning(aside: str) -> str:
    """Reads `level 4, 1d4 dire apes 50% or 1 girallon 35%`."""
    offers = [pattern(_SUMMONED).fullmatch(each) for each in re.split(",? or ", aside[9:])]
    options = {singular(each[2]): each for each in offers if each}
    if not re.match(r"level \d, ", aside) or len(options) < len(offers):
        return ""
    calls = {
        kind: f"once: chance {x[3]}: summon {x[1]} {kind} for 1h" for kind, x in options.items()
    }
    return "; ".join(
        f"as {kind}: {{{call}}}" if offers[1:] else call for kind, call in calls.items()
    )
