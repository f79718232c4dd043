"""The brief forms of later books, such as `paralysis (1d4+1 rounds, DC 13)`."""

import re

from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.subject import Draft, Subject, keyed, trigger_with

# What each brings on a failed Fortitude save, by the rule for all of its name.
_CONDITIONS = {"paralysis": "paralyzed", "stench": "sickened", "distraction": "nauseated"}


def read_one_line(subject: Subject) -> Draft | None:
    if subject.text or subject.name not in _CONDITIONS or not (dc := phrases.dc_in(subject.aside)):
        return None
    time = re.search(rf"\b({phrases.AMOUNT}) {phrases.UNIT}", subject.aside)
    usual = "1r" if subject.name == "distraction" else ""
    if not (lasts := phrases.span(time[1], time[2]) if time else usual):
        return None
    does = f"fort {dc}: {_CONDITIONS[subject.name]} for {lasts}"
    if subject.name == "paralysis":
        trigger = trigger_with("hit", subject.carriers()) if subject.carriers() else ""
        spared = "not elf" if re.search(r"elves are immune", subject.aside) else ""
        return Draft.of(trigger, keyed("affects", spared), does)
    if subject.name == "stench":
        return Draft.of("on exposure", "affects living", "tags poison", "immunity on-save", does)
    return Draft.of(circumstances.trigger_of(subject, ""), "affects living", does)
