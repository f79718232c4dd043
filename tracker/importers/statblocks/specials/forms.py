"""Texts that are known whole: the brief forms of later books, poisons and diseases."""

import re

from rules.model.ability import Attack, HarmScore, UseAbility
from rules.srd.conditions import CONDITIONS
from rules.srd.weapons import bare_bonus, every_attack
from tracker.content.usual import wordings
from tracker.importers.statblocks.specials.paragraphs import effects_of
from tracker.importers.statblocks.specials.phrases import is_limiting, phrases_in
from tracker.importers.statblocks.specials.subject import NotUnderstood, Subject, names_of, pattern


def read_form(subject: Subject, text: str) -> list[str] | None:
    """Returns the clauses of a known form, or None if the text is of none."""
    text = text.rstrip(". ")
    for source, meant in wordings("forms").get(subject.name, {}).items():
        if found := pattern(source).fullmatch(text):
            _require_usual(subject, found)
            return [_filled(subject, found.expand(re.sub(r"\\\n *", "", meant)))]
    return _affliction(subject, text)


def _require_usual(subject: Subject, found: re.Match[str]) -> None:
    """Refuses a form that takes for granted what isn't so of this creature."""
    sheet = subject.sheet
    if subject.name == "web":  # It is thrown at the bonus that the sheet gives.
        thrown = Attack("web", (0,), ranged=True, touch=True)
        if int(found[1]) != bare_bonus(sheet, thrown):
            raise NotUnderstood
    elif subject.name == "swallow whole" and not subject.text:  # Any hold counts as its mouth.
        grabs = {hit.weapon for hit in every_attack(sheet) if UseAbility("grab") in hit.riders}
        if "bite" in grabs and len(grabs) > 1:
            raise NotUnderstood
    elif subject.drains_without_hold:
        raise NotUnderstood


def _filled(subject: Subject, notation: str) -> str:
    attacks = subject.attacks_in(notation)
    if "{hit}" in notation:
        carriers = subject.carriers() or [hit for hit in subject.sheet.attacks if hit.automatic]
        if any(part.amount in subject.aside for hit in carriers for part in hit.damage[1:]):
            raise NotUnderstood  # The attack's line may deal these very dice.
        riders = (rider for hit in carriers for rider in hit.riders)
        if subject.name == "grab" and any(isinstance(each, HarmScore) for each in riders):
            raise NotUnderstood  # A hold deals the attack's damage, but not what rides on it.
        notation = notation.replace("{hit}", f"on hit with {names_of(carriers)}")
    notation = re.sub(r"{(\d+)\+(\d+)}", lambda sum_: str(int(sum_[1]) + int(sum_[2])), notation)
    notation = re.sub(r"<\w+>", lambda _: names_of(attacks), notation)
    return notation.replace("{blow}", subject.blow(attacks)).replace("{innate}", subject.innate())


def _affliction(subject: Subject, text: str) -> list[str] | None:
    forms = wordings("afflictions")
    for ending in (*forms["two_stages"], forms["repeated"], forms["disease"]):
        if found := pattern(forms["label"] + forms["dc"] + ending).fullmatch(text):
            break
    else:
        return None
    attacks = [*subject.carriers(), *subject.attacks_in(found["by"] or "")]
    trigger, parts = f"on hit with {names_of(attacks)}" if attacks else "", found.groupdict()
    if not attacks and (parts["means"] or "unit" in parts or parts.get("daily")):
        raise NotUnderstood  # It comes by something other than a hit.
    if parts["way"] == "contact" and any(hit.damage for hit in attacks):
        raise NotUnderstood  # Damage reduction would stop it, as it does what needs a wound.
    if "unit" in parts:
        return [trigger, "tags poison", f"dc {parts['dc']}", _repeated(parts)]
    first = effects_of(list(phrases_in(parts["first"])))
    if "onset" in parts:
        onset = parts["onset"].replace(" ", "")
        if parts["daily"]:
            name = re.sub(r"[<>,']", "", parts["title"] or subject.name)
            return [trigger, "tags disease", _daily(name, parts, onset, first)]
        return [trigger, f"disease {parts['dc']} after {onset}: {{{first}}}"]
    second = effects_of(list(phrases_in(parts["second"]))) if "second" in parts else first
    return [trigger, f"poison {parts['dc']}: {{{first}}} then {{{second}}}"]


def _repeated(parts: dict[str, str]) -> str:
    """Writes a poison that strikes again and again. A condition with no time lasts as it does."""
    phrases = list(phrases_in(parts["first"]))
    is_timed = any(each.kind == "times" for each in phrases)
    kept_up = [] if is_timed else [each for each in phrases if each.meaning in CONDITIONS]
    others = [each for each in phrases if each not in kept_up]
    harm = effects_of(others) if others or not kept_up else "nothing"
    unit, times = parts["unit"], int(parts["times"] or 0)
    if times == 1:
        raise NotUnderstood
    items = ", ".join(("poisoned", *(each.meaning for each in kept_up)))
    lasts = f" for {times - 1}{unit}" if times else ""
    again = "each turn" if unit == "r" else "every 1m"
    repeat = f"fort {parts['cure']} passes end: {{{harm}}}"
    course = f'{items}, named "poisoned"{lasts} {again}: {repeat}'
    longer = f" for {times // 2}{unit}" if times else ""
    return f"doses{longer}: {{fort: {{{harm}; {course}}}}}"


def _daily(name: str, parts: dict[str, str], onset: str, harm: str) -> str:
    """Writes a Pathfinder disease, which is saved against even when it first strikes."""
    save, cure, label = f"fort {parts['dc']}", int(parts["cure"]), f'diseased, named "{name}"'
    course = f"{label}, trait wasting every 1d: {save} {cure} passes end: {{{harm}}}"
    strikes = f"{save}: {{{harm}; {course}}}"
    # Passes before the first failure count towards the cure.
    saves = f" else {label}, secret for 1d then: ".join([strikes] * cure)
    return f'affects not "{name}"; {save}: {{{label}, secret for {onset} then: {saves}}}'


def is_held_by_sheet(subject: Subject, text: str) -> bool:
    """Tells whether the sheet's keys run it, and its paragraph adds no limit to them."""
    held = wordings("held")
    return bool(pattern(held["names"]).fullmatch(subject.name)) and all(
        not is_limiting(sentence) or any(pattern(s).fullmatch(sentence) for s in held["sentences"])
        for sentence in text.rstrip(". ").split(". ")
    )
