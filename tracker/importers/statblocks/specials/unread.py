"""An ability that isn't understood: using it shows its words, and rolls what was found in them."""

from tracker.importers.statblocks.specials.subject import Subject, names_of, pattern
from tracker.sheets.phrases import first_group

_MOST_ROLLS = 4
_DICE = r"(?<!every )(?<!onset )\b$dice\b"
_SAVE = r"\bdc (\d{1,3}) $save\b|\b$save(?: save| half| negates)?,? \(?dc (\d{1,3})\b"
_DEATH = r"(?:when|if) (?:it is )?(?:killed|slain|destroyed),"


def unread(subject: Subject, text: str) -> list[str]:
    """Returns its clauses. They harm nobody, and its trigger only tells the GM when to look."""
    dice = list(dict.fromkeys(pattern(_DICE).findall(text)))[:_MOST_ROLLS]
    saves = [f"{a or b} {dc or other}" for dc, a, b, other in pattern(_SAVE).findall(text)]
    if "save" in subject.universal and (dc := first_group(r"\bdc (\d{1,3})\b", text)):
        saves.append(f"{subject.universal['save']} {dc}")
    trigger = subject.universal.get("on", "")
    if carriers := subject.carriers() or subject.dealers():
        trigger = f"on hit with {names_of(carriers)}"
    elif subject.is_exposure:
        trigger = "on exposure"
    elif pattern(_DEATH).match(subject.spelled(subject.text)):
        trigger = "on death"
    if not (dice or saves):
        return [trigger]
    once = "; ".join(("by-hand", *(f"roll {each}" for each in dice)))
    return [trigger, f"once: {{{once}}}", *(f"{each} objects" for each in saves[:1])]
