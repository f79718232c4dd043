"""Abilities that take hold of a foe: grabbing, constricting, swallowing, tripping and webs."""

import re

from rules.model.ability import Attack
from tracker.content.usual import usual
from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.consequences import EACH_ROUND, consequence
from tracker.importers.statblocks.specials.general import read_general
from tracker.importers.statblocks.specials.subject import (
    EXTRAORDINARY,
    Draft,
    Subject,
    keyed,
    trigger_with,
)
from tracker.sheets.phrases import first_group


def _size_test(text: str, otherwise: str) -> str:
    limit = phrases.size_limit_in(text) or otherwise
    return "" if limit == "any" else keyed("affects", limit)


def _damage_of(attack: Attack) -> str:
    return " plus ".join(" ".join((part.amount, *part.kinds)) for part in attack.damage)


def read_grab(subject: Subject) -> Draft | None:
    opening = subject.opening
    attacks = subject.attacks_in(opening) or subject.carriers()
    if not attacks:
        return None
    trigger = "all-hit" if re.search(circumstances.TWO_HITS, opening) else "hit"
    size = first_group(rf"^({phrases.SIZE})$", subject.aside)
    limit = f"size <= {size}" if size else usual(subject.name)["size"]
    limiting = r"use (?:improved grab|this ability) on|\bworks? (?:only )?(?:on|against)"
    told = (each for each in phrases.sentences(subject.text) if re.search(limiting, each))
    limit = phrases.size_limit_in(next(told, "")) or limit
    follows = first_group(r"establishes a hold and (?:can )?(sting|bite)s?\b", subject.text)
    grab = f"grab: strike {follows}" if follows and subject.attacks_in(follows) else "grab"
    return Draft.of(trigger_with(trigger, attacks), _size_test(opening, limit), grab)


def read_constrict(subject: Subject) -> Draft | None:
    opening = subject.opening
    if any(save.dc for save in phrases.saves_in(subject.text)):
        return read_general(subject)
    if " or " in subject.aside:  # It depends on the limb that holds the victim.
        return Draft.of("on grapple", "held-damage") if "automatic" in opening else None
    does = _own_damage(subject, opening)
    if not does and (named := first_group(r"automatic ([a-z ]+?) damage", opening)):
        does = next(map(_damage_of, subject.attacks_in(named)), "")
    harms = phrases.harms_in(opening)
    return Draft.of("on grapple", _size_test(opening, "any"), does, *harms) if does else None


def _own_damage(subject: Subject, told: str) -> str:
    """Returns the paragraph's damage, unless a variety's list gives other dice."""
    listed, described = aside_damage(subject), phrases.damage_in(told, subject.kinds_of_blow())
    agreed = set(phrases.dice_in(listed)) <= set(phrases.dice_in(described))
    return described if described and agreed else listed


def aside_damage(subject: Subject) -> str:
    """Reads the damage in an aside such as `2 claws, 1d6+7 plus 1d6 fire`."""
    found = re.findall(rf"\b({phrases.DICE})((?: [a-z]+)?)", subject.aside)
    blow = subject.kinds_of_blow(subject.attacks_in(subject.aside))
    if phrases.harms_in(subject.aside):
        return ""
    return " plus ".join(
        f"{phrases.number(dice)} {' '.join(phrases.kinds_in(word)) or blow}" for dice, word in found
    )


def read_swallow(subject: Subject) -> Draft | None:
    text = subject.words
    inside = next(
        (each for each in phrases.sentences(subject.text or text) if phrases.dice_in(each)), ""
    )
    does = phrases.damage_in(inside, subject.kinds_of_blow()) or aside_damage(subject)
    if not does or phrases.dice_in(does) != phrases.dice_in(inside) or phrases.saves_in(text):
        return None
    if "energy drain" in inside:
        does += " and use energy drain"
    way_out = first_group(r"(?:deal|dealing) (?:at least )?(\d+) (?:points of )?damage", text)
    way_out = way_out or first_group(r"\b(\d+) (?:hp|hit points)\b", text)
    armor = keyed("ac", first_group(r"\bac (\d+)", text))
    head = " ".join(filter(None, ("swallow", way_out, armor)))
    size = phrases.size_limit_in(". ".join(phrases.sentences(subject.text)[:2]))
    return Draft.of(
        _size_test(subject.opening, size or usual("swallow")["size"]), f"{head}: {does}"
    )


def read_engulf(subject: Subject) -> Draft | None:
    """Reads an attack that takes in one who fails the save, and harms them each round."""
    text = subject.words
    saves = phrases.saves_in(text)
    inside = first_group(rf"(?:^|\. )(?:an )?engulfed ([^.]*){EACH_ROUND}", text)
    does = consequence(inside, subject.kinds_of_blow())
    if not (does and len(saves) == 1 and saves[0].dc):
        return read_general(subject)
    head = f"{saves[0].kind} {saves[0].dc}"
    return Draft.of(_size_test(text, "any"), EXTRAORDINARY, f"{head}: engulf: {does}")


def read_trip(subject: Subject) -> Draft | None:
    attacks = subject.attacks_in(subject.opening) or subject.carriers()
    bonus = first_group(r"(?<![\dd])([+-]\d+)\b(?! (?:\w+ )?(?:bonus|penalty))", subject.words)
    return Draft.of(trigger_with("hit", attacks), f"trip {bonus}".strip()) if attacks else None


def read_push(subject: Subject) -> Draft | None:
    return Draft.of(EXTRAORDINARY, "push") if "bull rush" in subject.text else None


def read_rake(subject: Subject) -> Draft | None:
    text = subject.words
    bonus = first_group(r"(?<![\dd])([+-]\d+)\b", text)
    dice = phrases.dice_in(text)
    if not bonus or len(set(dice)) != 1:
        return None
    count = phrases.number(first_group(rf"(?:^|\. )({phrases.COUNT}) (?:claw|talon)", text))
    return Draft.of(f"rake {{{count or usual('rake')['attacks']} claws {bonus} {dice[0]}}}")


def read_attach(subject: Subject, drain: Subject | None) -> Draft | None:
    """Reads how it latches on, and what it or its blood drain then does each round."""
    attacks = subject.attacks_in(subject.opening) or subject.carriers()
    if not attacks:
        return None
    text = drain.words if drain else ""
    does = " and ".join(phrases.harms_in(drain.opening)) if drain else ""
    if re.search(r"automatically deals \w+ damage", subject.text):
        does = _damage_of(attacks[0])
    sated = first_group(r"once it has (?:dealt|drained) (\d+) points", text)
    head = f"attach {sated}".strip()
    return Draft.of(trigger_with("hit", attacks), f"{head}: {does}" if does else head)


def read_blood_drain(subject: Subject) -> Draft | None:
    text = subject.words
    told = next((each for each in phrases.sentences(text) if phrases.harms_in(each)), "")
    if not (does := " and ".join(phrases.harms_in(told))):
        return None
    if gain := first_group(r"gains (\d+) temporary", text):
        fed = f"and user: {gain} temp hp for {usual('blood drain')['temporary_hp_last']}"
        does += f" feeding {gain}" if does.endswith("drain") else f" {fed}"
    if re.search(r"\bpins?\b", text):
        return Draft.of("on pin", "affects living", does)
    if re.search(r"\bgrab|\bgrappl", text) or not subject.text:
        held = f"marked, until release each turn of the user: {does}"
        return Draft.of("on grapple", f'affects living, not "{subject.name}"', held)
    return Draft.of("affects living", does)


def read_web(subject: Subject) -> Draft | None:
    text = subject.words
    bonus = first_group(r"([+-]\d+) ranged", subject.aside)
    aim = f"ray {bonus}" if bonus else "ray" if "with a net" in text else circumstances.aim_in(text)
    if not aim:
        return read_general(subject)
    both = first_group(r"\bdc (\d+)", subject.aside)
    escape = subject.dc or phrases.check_dc("escape artist", text) or both
    burst = subject.dice or phrases.check_dc("strength", text) or both
    items = ("entangled", keyed("escape", escape), keyed("break", burst))
    return Draft.of(
        *phrases.limits_in(text),
        "" if subject.text else usual("web")["uses"],
        aim,
        _size_test(text, usual("web")["size"]),
        EXTRAORDINARY,
        ", ".join(filter(None, items)),
    )
