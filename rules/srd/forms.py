"""The sheet of a creature that is in another's shape."""

from itertools import chain, filterfalse

from msgspec.structs import replace

from rules.abilities.kinds import inborn_part, is_for_itself
from rules.features.held import held_by
from rules.model.ability import Ability, Attack
from rules.model.base import PHYSICAL_SCORES
from rules.model.keywords import EXTRAORDINARY
from rules.model.predicates import Situation
from rules.model.sheet import Form, Sheet
from rules.monsters.natural_weapons import SECONDARY_PENALTY, innate_kinds
from rules.parts.figures import with_score
from rules.srd.natures import TYPES_WITH_HANDS, size_modifier, size_of
from rules.srd.totals import shift_attacks, shift_base_attack, with_attacks
from rules.srd.weapons import bare_bonus, dice_of, kinds_of, resized, with_dice, with_kinds

_OF_THE_BODY = ("pounce", "stability")
_OF_ATTACKS = ("use", "hit", "all-hit", "grapple", "pin", "charge", "exposure")


def shaped(own: Sheet, form: Form) -> Sheet:
    """Returns the sheet in a form. Hit points, base attack, base saves and mind stay its own."""
    if form.takes == "self":
        return replace(form.body, name=own.name, hp=own.hp, features=own.features)
    body, alike = form.body, form.takes == "looks"
    sheet = own
    for score in PHYSICAL_SCORES:
        if alike:
            body = with_score(body, score, own.score(score))
        elif not (form.innate and own.score(score) is None):
            sheet = with_score(sheet, score, body.score(score))
    keeps_gear = alike or body.type in TYPES_WITH_HANDS  # It melds into any other body.
    hide = own.ac_parts.get("natural", 0) if alike and form.innate else _natural_armor(body)
    sheet = _armored(sheet, body, hide, keeps_gear=keeps_gear)
    sheet = _armed(sheet, body, keeps_gear=keeps_gear)
    sheet = replace(
        sheet, hp=own.hp, size=body.size, reach=body.reach, grapple=None, speed=body.speed
    )
    if form.innate:
        sheet = replace(sheet, abilities=tuple(filterfalse(_needs_own_body, own.abilities)))
    else:
        kept = tuple(each for each in own.abilities if not (inborn_part(each) or _is_bodily(each)))
        sheet = replace(sheet, regeneration=None, fast_healing=0, abilities=kept)
    if not alike:
        traits = tuple(each for each in own.traits if each not in _OF_THE_BODY)
        traits += tuple(each for each in body.traits if each in _OF_THE_BODY)
        kind = own if form.innate else body
        sheet = replace(sheet, type=kind.type, subtypes=kind.subtypes, traits=traits)
    if form.takes == "all":
        qualities = ("dr", "resist", "immune", "vulnerable", "fast_healing", "sr", "senses")
        sheet = replace(sheet, **{name: getattr(body, name) for name in qualities})
        sheet = replace(sheet, traits=(*own.traits, *body.traits))
    return sheet


def _is_bodily(ability: Ability) -> bool:
    """Tells whether it is an extraordinary attack."""
    is_attack = ability.trigger in _OF_ATTACKS and not (ability.harmless or is_for_itself(ability))
    return is_attack and EXTRAORDINARY in ability.tags


def _needs_own_body(ability: Ability) -> bool:
    """Tells whether it is a breath, a gaze or an extraordinary attack."""
    account = (ability.limit and ability.limit.shared_with) or ability.name
    return _is_bodily(ability) or "breath weapon" in account or "gaze" in ability.tags


def _natural_armor(sheet: Sheet) -> int:
    return sheet.ac_parts.get("natural", 0 if sheet.ac_parts else sheet.ac - sheet.touch_ac)


def _armored(sheet: Sheet, body: Sheet, natural: int, *, keeps_gear: bool) -> Sheet:
    """Gives it the body's size, and this natural armor in place of its own."""
    worn = sheet.ac - sheet.touch_ac - sheet.ac_parts.get("natural", 0)
    touch = sheet.touch_ac + size_modifier(size_of(body)) - size_modifier(size_of(sheet))
    parts = sheet.ac_parts | {"natural": natural}
    if not keeps_gear:
        touch += sheet.modifier("dex") - sheet.dex_to_ac(sheet.modifier("dex"))
        parts = {kind: each for kind, each in parts.items() if kind not in ("armor", "shield")}
        sheet, worn = replace(sheet, max_dex=None), 0
    return replace(sheet, ac=touch + natural + worn, touch=touch, flat=None, ac_parts=parts)


def _armed(sheet: Sheet, body: Sheet, *, keeps_gear: bool) -> Sheet:
    """Gives the body's natural weapons, and keeps the made ones if it can still hold them."""

    def refitted(attack: Attack) -> Attack:
        if not attack.damage:
            return attack
        return with_dice(attack, resized(dice_of(attack), size_of(body) - size_of(sheet)))

    def as_its_own(attack: Attack) -> Attack:
        kinds = (*kinds_of(attack), *innate_kinds(sheet, attack))
        return with_kinds(attack, kinds) if attack.damage else attack

    change = size_modifier(size_of(body)) - size_modifier(size_of(sheet))
    held = shift_attacks(with_attacks(sheet, refitted), melee=change, ranged=change)
    held = _with_only(held, natural=False) if keeps_gear else Sheet(sheet.name, sheet.hp)
    grown = _with_only(shift_base_attack(body, sheet.bab - body.bab), natural=True)
    wielder = replace(sheet, size=body.size, gear=sheet.gear if keeps_gear else ())
    grown = with_attacks(_by_own_training(grown, wielder), as_its_own)
    return replace(
        sheet,
        attacks=held.attacks + grown.attacks,
        full_attacks=held.full_attacks + grown.full_attacks,
    )


def _by_own_training(body: Sheet, wielder: Sheet) -> Sheet:
    """Works a body's blows out afresh, as a form doesn't bring the feats of its kind."""
    blows = [each for each in chain(body.attacks, *body.full_attacks) if not each.ranged]
    untrained = body.bab + body.modifier("str") + size_modifier(size_of(body))
    primary = max((untrained, *(each.bonuses[0] for each in blows)))
    multiattack = held_by(wielder).total("attack", situation=Situation.of(using=("secondary",)))
    lesser = SECONDARY_PENALTY + multiattack - held_by(wielder).total("attack")

    def afresh(attack: Attack) -> Attack:
        if attack.ranged:
            return attack
        is_secondary = attack.bonuses[0] < primary - 1  # Weapon Focus makes a gap of 1.
        change = bare_bonus(wielder, attack) + lesser * is_secondary - attack.bonuses[0]
        return replace(attack, bonuses=tuple(each + change for each in attack.bonuses))

    return with_attacks(body, afresh)


def _with_only(sheet: Sheet, *, natural: bool) -> Sheet:
    def kept(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return tuple(each for each in attacks if (each.grip == "natural") == natural)

    routines = tuple(filter(None, map(kept, sheet.full_attacks)))
    return replace(sheet, attacks=kept(sheet.attacks), full_attacks=routines)
