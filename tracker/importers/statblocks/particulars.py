"""A creature's alignment, grapple bonus, reach, senses, skills, turn resistance and advancement."""

import re

from rules.model.base import SIZES
from tracker.importers.findings import Findings
from tracker.sheets.phrases import describe_counts, first_group, split_list

_SENSE = re.compile(
    r"(?i)(?:darkvision|low-?light vision|blindsight|blindsense|tremorsense|(?:keen )?scent"
    r"|keen senses|see in darkness|all-around vision|lifesense|true seeing)\b"
)
_AXES = r"(?:true )?(?:(lawful|neutral|chaotic) ?)?(good|evil|neutral)?(?: ?\(any\))?"
_SKILL = re.compile(r"([A-Za-z][A-Za-z ]+?(?: ?\([A-Za-z ,]+\))?):? ?([+-]) ?(\d{1,3})(.*)")
_REACH = r"(?i)(?:(?:ft|feet)\.? ?/ ?|(?<!/)(?<!/ )\breach:? )(\d+) ?(?:ft|feet|')\.?"


def take_particulars(fields: dict[str, str], found: Findings) -> set[str]:
    """Returns the fields, and the items of lists, that the keys now hold whole."""
    taken: set[str] = set()

    def take(key: str, text: str, *printed: str, whole: bool = True) -> None:
        found.take(key, text)
        taken.update(printed if text and whole else ())

    alignment = fields.get("alignment", "")
    take("align", _alignment(alignment), alignment, whole="any" not in alignment.lower())
    # Pathfinder's CMB is another sum, so it stays in the notes.
    grapple = fields.get("grapple") or first_group(r"/ ?(.+)", fields.get("bab", ""))
    total = first_group(r"^([+-] ?\d+)", grapple)
    take("grapple", total, grapple, whole=total == grapple)
    if reach := re.search(_REACH, text := fields.get("reach", "")):
        take("reach", reach[1], *split_list(text), whole=reach.end() == len(text))
    for key in ("senses", "perception", "qualities", "defences", "skills"):
        for item in split_list(fields.get(key, "")):
            if _SENSE.match(item):
                take("senses", item.lower().rstrip("."), item)
            if turning := re.fullmatch(r"(?i)(\+\d+ )?(?:turn|channel) resistance( \+?\d+)?", item):
                take("turn_resistance", (turning[1] or turning[2] or "").strip(), item)
    found.take("advancement", _advancement(fields.get("background", ""), found.values.get("size")))
    totals: dict[str, str] = {}
    for key in ("skills", "perception", "senses"):
        for item in split_list(fields.get(key, "")):
            if (skill := _SKILL.fullmatch(item)) and not _SENSE.match(item):
                totals.setdefault(skill[1].lower().replace(",", ""), skill[2] + skill[3])
                if not skill[4].strip("."):  # One with a second total stays in the notes.
                    taken.add(item)
    found.take("checks", describe_counts(totals))
    return taken


def _advancement(background: str, own_size: str | None) -> str:
    """Reads the fewest Hit Dice at which the creature has each other size."""
    steps = re.findall(
        rf"(\d{{1,2}})(?:-\d+|\+)? (?:hd )?\(({'|'.join(SIZES)})\)", background.lower()
    )
    least = {size: dice for dice, size in reversed(steps) if size != (own_size or "").lower()}
    return describe_counts(dict(reversed(least.items())))


def _alignment(text: str) -> str:
    """Reads an alignment. "Any evil" becomes neutral evil, so wards against evil count."""
    text = re.sub(r"^(?:always|usually|often|any) ", "", text.lower().strip(" ."))
    if re.fullmatch(r"[lnc][gne]|t?n", text):
        return text.upper()
    axes = re.fullmatch(_AXES, text)
    return f"{(axes[1] or 'n')[0]}{(axes[2] or 'n')[0]}" if axes and any(axes.groups()) else ""
