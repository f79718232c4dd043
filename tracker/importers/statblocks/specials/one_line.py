"""The brief forms of later books, such as `paralysis (1d4+1 rounds, DC 13)`."""

import re

from tracker.content.usual import usual
from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.subject import Draft, Subject


def read_one_line(subject: Subject) -> Draft | None:
    rule, dc = usual(subject.name), phrases.dc_in(subject.aside)
    time = re.search(rf"\b({phrases.AMOUNT}) {phrases.UNIT}", subject.aside)
    lasts = phrases.span(time[1], time[2]) if time else rule.get("lasts")
    if subject.text or not ("condition" in rule and dc and lasts):
        return None
    return Draft.of(
        circumstances.trigger_of(subject, ""),
        rule.get("clauses") or ("affects not elf" if "elves are immune" in subject.aside else ""),
        f"fort {dc}: {rule['condition']} for {lasts}",
    )
