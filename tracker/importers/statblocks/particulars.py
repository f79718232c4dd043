"""A creature's alignment, grapple bonus, reach, senses, skills and turn resistance."""

import re
from typing import NamedTuple

from tracker.sheets.phrases import describe_counts, first_group, is_nothing, split_list

_SENSE = re.compile(
    r"(?i)(?:darkvision|low-?light vision|blindsight|blindsense|tremorsense|(?:keen )?scent"
    r"|keen senses|see in darkness|all-around vision|lifesense|true seeing)\b"
)
_AXES = r"(?:(lawful|neutral|chaotic) ?)?(good|evil|neutral)?"
_SKILL = re.compile(r"([A-Za-z][A-Za-z ]+?(?: ?\([A-Za-z ,]+\))?):? ?([+-]) ?(\d{1,3})(.*)")


class Particulars(NamedTuple):
    values: dict[str, str]
    taken: set[str]  # the fields, and items of lists, that the values hold whole


def particulars_in(fields: dict[str, str]) -> Particulars:
    found = Particulars({}, set())
    _read_alignment(fields.get("alignment", ""), found)
    _read_grapple(fields, found)
    _read_reach(fields.get("reach", ""), found)
    listed = [
        item
        for key in ("senses", "perception", "qualities", "defences", "skills")
        for item in split_list(fields.get(key, ""))
    ]
    senses = [item for item in listed if _SENSE.match(item)]
    found.values["senses"] = ", ".join(dict.fromkeys(each.lower().rstrip(".") for each in senses))
    found.taken.update(senses)
    for item in listed:
        if turning := re.fullmatch(r"(?i)(\+\d+ )?(?:turn|channel) resistance( \+?\d+)?", item):
            found.values["turn_resistance"] = (turning[1] or turning[2] or "").strip()
            found.taken.add(item)
    _read_skills(fields, found)
    return found


def alignment_of(text: str) -> str:
    """Reads an alignment. "Any evil" becomes neutral evil, so wards against evil count."""
    text = re.sub(r"^(?:always|usually|often|any) ", "", text.lower().strip(" ."))
    if re.fullmatch(r"[lnc][gne]|n", text):
        return text.upper()
    axes = re.fullmatch(rf"(?:true )?{_AXES}(?: ?\(any\))?", text)
    if not axes or not (axes[1] or axes[2]):
        return ""
    return f"{(axes[1] or 'n')[0]}{(axes[2] or 'n')[0]}".upper().replace("NN", "N")


def _read_alignment(text: str, found: Particulars) -> None:
    found.values["align"] = alignment_of(text)
    if found.values["align"] and "any" not in text.lower():
        found.taken.add(text)


def _read_grapple(fields: dict[str, str], found: Particulars) -> None:
    printed = fields.get("grapple") or first_group(r"/ ?(.+)", fields.get("bab", ""))
    maneuver = re.search(
        r"(?i)cmb:? ([+-]\d+)(?: \(([+-]\d+) grapple)?", fields.get("maneuvers", "")
    )
    total = first_group(r"^([+-] ?\d+)", printed) or (
        maneuver[2] or maneuver[1] if maneuver else ""
    )
    found.values["grapple"] = total
    if total == printed.rstrip("*"):
        found.taken.add(printed)


def _read_reach(text: str, found: Particulars) -> None:
    reach = re.search(
        r"(?i)(?:(?:ft|feet)\.? ?/ ?|(?<!/)(?<!/ )\breach:? )(\d+) ?(?:ft|feet|')\.?", text
    )
    if reach:
        found.values["reach"] = reach[1]
        if reach.end() == len(text):
            found.taken.update(split_list(text))


def _read_skills(fields: dict[str, str], found: Particulars) -> None:
    """Reads each skill's total. One with a second total for some case stays in the notes."""
    totals: dict[str, str] = {}
    for key in ("skills", "perception", "senses"):
        for item in split_list(fields.get(key, "")):
            skill = _SKILL.fullmatch(item)
            if skill and not is_nothing(item) and not _SENSE.match(item):
                totals.setdefault(skill[1].lower().replace(",", ""), skill[2] + skill[3])
                if not skill[4].strip("*."):
                    found.taken.add(item)
    found.values["checks"] = describe_counts(totals)
