"""Joins the phrases of a paragraph into the notation, if they fit together in a known way."""

import re
from itertools import groupby

from rules.model.ability import Attack
from rules.srd.weapons import word_for
from tracker.importers.statblocks.specials.phrases import EFFECTS, Phrase, phrases_in
from tracker.importers.statblocks.specials.subject import NotUnderstood, Subject, names_of, pattern

# E is some effects, S a save, and a dot a sentence's end. The other letters are the joints.
_SHAPES = {
    r"(E)": "{0}",
    r"(S)(?:o|\.?f)(E)": "{0}: {{{1}}}",
    r"(S)(?:o|\.?f)(E)\.?p(E)": "{0}: {{{1}}} else {{{2}}}",
    r"(E)\.?(S)(?:o|\.?f)(E)": "{0}; {1}: {{{2}}}",
    r"(E)(?:\.?(?=Sn)|u(?=S$))(S)n?": "{1}: {{{0}}}",
    r"(E)(S)n\.p(E)": "{1}: {{{0}}} else {{{2}}}",
    r"(D)\.?(S)h": "{1} half: {0}",
    r"(E)\.(S)b": "{1} half: {{{0}}}",
    r"(D)\.?(S)h\.f(L)": "{1} half: {{{0}; {2}}}",
    r"(D)(S)h(S)o(E)": "{1} half: {0}; {2}: {{{3}}}",
}
_UNTIMED = {"fatigued": "", "exhausted": "", "petrified": " for good"}
_FEARS = {"shaken", "frightened", "panicked", "cowering"}
_STUFF = r"\b(?:cone|line|burst|cloud|blast) of ($energy)\b"


def read_paragraph(subject: Subject, text: str) -> list[str]:
    """Returns the ability's clauses, or none if the attack lines print all that it does."""
    phrases = list(phrases_in(text))
    said = {
        kind: [p.meaning for p in phrases if p.kind == kind] for kind in {p.kind for p in phrases}
    }
    keys = list(dict.fromkeys(said.get("keys", ())))
    trigger, attacks = _trigger(subject, said.get("triggers", []), keys)
    if trigger.startswith("on hit"):
        phrases = _without_printed_damage(phrases, attacks)
        if not any(each.kind in (*EFFECTS, "saves") for each in phrases) and "harm" in said:
            return []
    stuff = pattern(_STUFF).search(text)
    is_a_blow = trigger.startswith(("on grapple", "on all-hit"))
    does = _outcomes(
        phrases, subject.blow(attacks) if is_a_blow else stuff[1] if stuff else "spell"
    )
    if not (trigger or "saves" in said or {"area", "ray", "touch"} & {k.split()[0] for k in keys}):
        raise NotUnderstood  # Nothing says whom it befalls.
    tags = [tag for each in said.get("tags", ()) for tag in re.findall(r"[\w-]+", each)]
    tags += (key.removeprefix("tags ") for key in keys if key.startswith("tags "))
    tags += ["fear"] * any(each in _FEARS for each in said.get("lasting", ()))
    tags += ["gaze"] * ("gaze" in f"{subject.name} {text}".split())
    tags += ["death"] * ("death" in subject.name.split() and "dies" in said.get("effects", ()))
    tests = said.get("tests", [])
    if "grab" in said.get("effects", ()) and not any(each.startswith("size") for each in tests):
        tests.append("size < user")
    tests = [each for each in tests if each != "size >= fine"]
    tests += ["not self"] * ("breath" in subject.name.split())
    keys = [key for key in keys if not key.startswith("tags ") and (key != "area" or not trigger)]
    keys += ["area"] * (trigger == "on death")
    return [trigger, *keys, _listed("affects", tests), _listed("tags", tags), does]


def _listed(key: str, values: list[str]) -> str:
    return f"{key} {', '.join(dict.fromkeys(values))}" if values else ""


def _trigger(subject: Subject, told: list[str], keys: list[str]) -> tuple[str, list[Attack]]:
    """Returns the one trigger that its words and the block's lists agree on, and its weapons."""
    carriers, found = subject.carriers(), {each.partition(" with <")[0] for each in told if each}
    if carriers:
        found.add("on hit")
    keys_of_choice = [key for key in keys if not key.startswith(("tags", "immunity", "area"))]
    if not found and (subject.is_exposure or "tags sight" in keys) and not keys_of_choice:
        found.add("on exposure")
    trigger = found.pop() if found else ""
    if found or (trigger and keys_of_choice) or (trigger == "on hit" and "area" in keys):
        raise NotUnderstood
    if trigger not in ("on hit", "on all-hit"):
        return trigger, []
    attacks = [*carriers, *subject.attacks_in(" ".join(told))]
    weapons = names_of(attacks)
    if any(each.endswith(" if wounded") for each in told):
        weapons = f"{'/'.join(map(word_for, weapons.split(', ')))} if wounded"
    return f"{trigger} with {weapons}", attacks


def _without_printed_damage(phrases: list[Phrase], attacks: list[Attack]) -> list[Phrase]:
    """Drops damage that the attack's line deals already. A save against that can't be run."""
    printed = {part.amount for hit in attacks for part in hit.damage}
    same = [each for each in phrases if each.kind == "harm" and each.meaning.split()[0] in printed]
    is_saved_against = (each.kind == "joints" and each.meaning != "o" for each in phrases)
    first = next((each for each in phrases if each.kind in ("harm", "saves")), None)
    if same and (same != [first] or any(is_saved_against)):
        raise NotUnderstood
    return [each for each in phrases if each not in same]


def _outcomes(phrases: list[Phrase], untyped: str) -> str:
    """Matches the order of saves, joints and effects against the shapes."""
    acting = (each for each in phrases if each.kind in (*EFFECTS, "saves", "joints", "stop"))
    letters, parts = "", []
    for is_effect, group in groupby(acting, lambda each: each.kind in EFFECTS):
        run = list(group)
        if is_effect:
            kinds = {each.kind for each in run}
            letters += "D" if kinds == {"harm"} else "L" if kinds <= {"lasting", "times"} else "E"
            parts.append(effects_of(run, untyped))
        for each in () if is_effect else run:
            letters += {"saves": "S", "stop": "."}.get(each.kind, each.meaning)
            parts += [each.meaning] * (each.kind == "saves")
    letters = re.sub(r"\.+", ".", letters).strip(".")
    for shape, notation in _SHAPES.items():
        if re.fullmatch(shape.replace("E", "[EDL]"), letters):
            return notation.format(*parts)
    raise NotUnderstood


def effects_of(run: list[Phrase], untyped: str = "spell") -> str:
    """Writes effects that come together. Damage is one hit, and a time is for those before it."""
    if not run or any(each.kind not in EFFECTS for each in run):
        raise NotUnderstood
    blows = (each.meaning.replace("?", untyped) for each in run if each.kind == "harm")
    outcomes, waiting = [" plus ".join(blows)], []
    for kind, meaning in run:
        if kind == "effects" or meaning == "prone":
            outcomes.append(meaning)
        elif kind == "lasting":
            waiting.append(meaning)
        elif kind == "times":
            if not waiting or ("slowed" in waiting and waiting[1:]):
                raise NotUnderstood
            outcomes.append(f"{', '.join(waiting)} for {meaning}")
            waiting = []
    if not set(waiting) <= _UNTIMED.keys():
        raise NotUnderstood
    return "; ".join(filter(None, (*outcomes, *(each + _UNTIMED[each] for each in waiting))))
