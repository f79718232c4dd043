"""Abilities that add to a creature's blows: rending, charging, smiting, burning and wounding."""

import re

from rules.dice import parse_dice
from rules.model.ability import Attack
from rules.monsters.natural_weapons import natural_damage
from rules.srd.weapons import every_attack
from tracker.content.usual import usual
from tracker.importers.statblocks.specials import circumstances, phrases
from tracker.importers.statblocks.specials.consequences import EACH_ROUND, names_condition
from tracker.importers.statblocks.specials.general import read_general
from tracker.importers.statblocks.specials.holds import aside_damage
from tracker.importers.statblocks.specials.subject import (
    EXTRAORDINARY,
    Draft,
    Subject,
    keyed,
    trigger_with,
)
from tracker.sheets.phrases import first_group
from tracker.sheets.vocabulary import ENERGIES


def read_rend(subject: Subject) -> Draft | None:
    opening = subject.opening
    attacks = subject.attacks_in(opening)
    attacks = attacks or [hit for hit in every_attack(subject.sheet) if hit.count > 1][:1]
    does = _rending(subject, attacks)
    if phrases.saves_in(subject.words):
        return read_general(subject)
    if not does or not attacks:
        return None
    trigger = "on grapple" if "grapple check" in opening else trigger_with("all-hit", attacks)
    return Draft.of(trigger, does, *phrases.harms_in(opening))


def _rending(subject: Subject, attacks: list[Attack]) -> str:
    """Returns the damage, from the list first, as a variety may share another's paragraph."""
    blow = subject.kinds_of_blow(attacks)
    if len(listed := phrases.dice_in(subject.aside)) == 1:
        return f"{listed[0]} {blow}"
    bare = first_group(rf"^[\w ]+, ({phrases.DICE})\.?$", subject.text)
    return (
        aside_damage(subject)
        or phrases.damage_in(subject.text, blow)
        or (bare and f"{bare} {blow}")
    )


def read_charge(subject: Subject) -> Draft | None:
    if len(set(dice := phrases.dice_in(subject.words))) != 1:
        return None
    attacks = subject.attacks_in(subject.words)
    if attacks and (bonus := first_group(r"with an? ([+-]\d+) attack bonus", subject.text)):
        return Draft.of("on charge", f"weapon {{{attacks[0].name} {bonus} {dice[0]}}}")
    return Draft.of(trigger_with("charge", attacks), dice[0])


def read_sneak_attack(subject: Subject) -> Draft | None:
    dice = phrases.dice_in(subject.words)
    return Draft.of("on sneak", dice[0]) if len(set(dice)) == 1 else None


def read_smite(subject: Subject) -> Draft | None:
    text = subject.words
    extra = first_group(r"(\d+) (?:points of )?(?:extra )?damage", text)
    if not extra or not (limits := phrases.limits_in(text)):
        return None
    bonus = first_group(r"(\+\d+) (?:bonus|attack)", text)
    gains = f"{bonus} attack, +{extra} damage" if bonus else f"+{extra} damage"
    return Draft.of("on smite", *limits, f"affects {subject.name.split()[-1]}", gains)


def read_trample(subject: Subject) -> Draft | None:
    """Reads a trample. With no dice printed, it deals a slam's."""
    dc = subject.dc or phrases.dc_in(subject.words)
    printed = phrases.dice_in(subject.words)
    dice = printed[0] if printed else _stamp(subject)
    if not dc or not dice or len(set(printed)) > 1:
        return None
    size = phrases.size_limit_in(subject.text) or usual("trample")["size"]
    does = f"ref {dc} half: {dice} {subject.kinds_of_blow()}"
    return Draft.of("area", f"affects {size}", EXTRAORDINARY, does)


def _stamp(subject: Subject) -> str:
    slams = [hit for hit in every_attack(subject.sheet) if hit.damage and "slam" in hit.name]
    dice = first_group(r"^(\d+d\d+)", slams[0].damage[0].amount) if slams else ""
    strength, halves = subject.sheet.score("str"), usual("trample")["strength"]
    return str(natural_damage(parse_dice(dice), strength, halves)) if dice else ""


def read_burn(subject: Subject) -> Draft | list[Draft] | None:
    text, figures = subject.words, usual("burn")
    if not (dc := subject.dc or phrases.dc_in(text)):
        return None
    if subject.text and not re.search(r"catch(?:es)? (?:on )?fire", text):
        return read_general(subject)
    printed = phrases.damage_in(first_group(r"catch\w* (?:on )?fire(.*)", text), "fire")
    flames = printed or f"{next(iter(phrases.dice_in(subject.aside)), figures['dice'])} fire"
    lasts = phrases.duration_in(text) or figures["lasts"]
    again = figures["putting_out_dc"] if subject.text else dc
    attacks = subject.carriers() or subject.attacks_in(text)
    burning = f'"burning" for {lasts} each turn: ref {again} ends: {flames}'
    catches = f"ref {dc}: {flames} and {burning}"
    burn = Draft.of(trigger_with("hit", attacks), 'affects not "burning"', EXTRAORDINARY, catches)
    heat = [part.amount for hit in attacks for part in hit.damage[1:] if "fire" in part.kinds]
    if not (heat and "natural weapons or unarmed attacks" in text):
        return burn
    scorches = (f"{heat[0]} fire", f"use {subject.name}")
    return [burn, Draft.of("on struck with natural", EXTRAORDINARY, *scorches, name="fiery body")]


def read_wound(subject: Subject) -> Draft | None:
    """Reads a wound that bleeds, or that resists healing, or both."""
    text = subject.words
    if phrases.saves_in(text):
        return read_general(subject)
    lost = r"(?:additional )?(?:hit points?|hp|(?:points? of )?(?:bleed )?damage)"
    loss = first_group(rf"\b({phrases.AMOUNT}) {lost} {EACH_ROUND}", text)
    if subject.name == "bleed" and not loss:
        loss = first_group(rf"^({phrases.AMOUNT})$", subject.aside)
    cursed = "resists healing spells" in text
    dc = phrases.check_dc("heal", text) or phrases.check_dc("caster level", text)
    only_healing = bool(loss) and "magical healing" in text and "check" not in text
    if not (loss or cursed) or (subject.text and not (dc or only_healing)):
        return None
    opening = subject.opening
    trigger = trigger_with("hit", subject.carriers() or subject.attacks_in(opening))
    if not loss:
        return Draft.of(trigger, f"dc {dc}", "marked, trait cursed-wound")
    alone = re.search(r"\bnot (?:stack|(?:result in )?cumulative)", text) or not subject.text
    tests = (*circumstances.affected_by(subject, opening), 'not "bleeding"' if alone else "")
    items = ('"bleeding"', "" if alone else "stacks", "trait cursed-wound" if cursed else "")
    ends, dc = ("healing", "") if only_healing else ("healing/aid", dc or usual("bleed")["heal_dc"])
    does = f"{', '.join(filter(None, items))}, until {ends} each turn: bleed {loss}"
    return Draft.of(trigger, keyed("dc", dc), keyed("affects", *tests), does)


def read_energy_drain(subject: Subject) -> Draft | None:
    """Reads how the drain comes. Its levels and its DC are keys of the sheet."""
    if not subject.sheet.drain:
        return None
    if subject.carriers():
        once = "recharge 1r" if re.search(r"once per round", subject.text) else ""
        return Draft.of("on hit", once, "drain")
    if "start a grapple" in subject.text:
        return Draft.of("touch", "grab: drain")
    return Draft.of("drain")


def read_spawn(subject: Subject) -> Draft | None:
    if not subject.sheet.spawn:
        return None
    victims = first_group(
        r"^(?:any|an?) (humanoid(?: or (?:monstrous humanoid|giant))?)", subject.text
    )
    victims = victims or usual(subject.name)["victims"]
    anyone = subject.text.startswith(("creatures", "any creature"))
    return Draft.of("on kill", "" if anyone else f"affects {victims}", "rise")


def read_mastery(subject: Subject) -> Draft | None:
    """Reads an elemental's mastery as a choice for the GM, since there is no map."""
    changes = re.findall(r"([+-]\d+) (?:bonus|penalty) on attack and damage rolls", subject.text)
    if len(changes) == 2:
        bonus, penalty = (f"{change} attack/damage for 1r" for change in changes)
        return Draft.of("harmless", f"as bonus: {bonus}", f"as penalty: {penalty}")
    element = subject.name.split()[0]
    if changes and element in subject.sheet.subtypes and "creatures take" in subject.text:
        against = f"{changes[0]} attack/damage vs {element}"
        return Draft.of(EXTRAORDINARY, f"{against}, until fight-end/user-gone")
    return None


def is_in_attack_lines(subject: Subject) -> bool:
    """Tells whether the attack lines print all that it does, as of a fiery bite."""
    attacks = list(every_attack(subject.sheet))
    if phrases.saves_in(subject.words) or re.search(r"unarmed or|grappling", subject.text):
        return False
    if re.search(r"\bidentical\b|\bcheck\b", subject.text):
        return False
    if threat := first_group(r"threatens a critical hit [^.]*\b(\d\d)-20", subject.text):
        return any(hit.threat == int(threat) for hit in subject.attacks_in(subject.text))
    dice = phrases.dice_in(subject.words)
    if not dice and (named := subject.attacks_in(subject.name) or _thrown(subject, attacks)):
        printed = (hit.damage[1:] or (hit.ranged and (hit.damage or hit.riders)) for hit in named)
        return any(printed) and not names_condition(subject.text)
    if _reaches_without_a_hit(subject):
        return False
    meant = subject.attacks_in(subject.opening) or attacks
    extras = [part for hit in meant for part in hit.damage[1:]]
    if dice:
        return all(any(part.amount == each for part in extras) for each in dice)
    energies = {kind for part in extras for kind in part.kinds if kind in ENERGIES}
    shared = energies.intersection(phrases.kinds_in(f"{subject.name} {subject.text}"))
    return bool(shared and re.search(r"damage|does not harm|alight", subject.text))


def _reaches_without_a_hit(subject: Subject) -> bool:
    """Tells whether it is an aura, a ray or the like, whose dice match an attack's by chance."""
    text = subject.opening
    return bool(
        circumstances.fills_area(text)
        or circumstances.aim_in(text)
        or re.search(rf"\bwithin \d+ f|^(?:any )?{circumstances.STRIKING}", text)
    )


def _thrown(subject: Subject, attacks: list[Attack]) -> list[Attack]:
    return [hit for hit in attacks if "rock" in hit.name] if "rock" in subject.name else []
