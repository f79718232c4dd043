"""The sheet of a creature that is in another's shape."""

from itertools import filterfalse

from msgspec.structs import replace

from rules.abilities.kinds import inborn_part, is_for_itself, is_supernatural
from rules.features.held import held_by
from rules.model.ability import Ability, Attack
from rules.model.base import PHYSICAL_SCORES
from rules.model.feature import Feature
from rules.model.keywords import EXTRAORDINARY, SPELL_LIKE, SUPERNATURAL
from rules.model.predicates import Situation
from rules.model.sheet import Form, Sheet, Sight
from rules.monsters.natural_weapons import SECONDARY_PENALTY, innate_kinds, is_secondary
from rules.parts.figures import follow, with_score
from rules.srd.natures import (
    MEDIUM,
    TYPES_WITH_HANDS,
    grapple_size_modifier,
    size_modifier,
    size_of,
)
from rules.srd.totals import shift_attacks, with_attacks
from rules.srd.weapons import (
    bare_bonus,
    dice_of,
    every_attack,
    kinds_of,
    resized,
    situation_of,
    with_dice,
    with_kinds,
)

INBORN = "body"  # the source of the features that a body brings to one who takes its shape
_FASTEST_LOOKS, _LEAST_INT_TO_SPEAK = 60, 3
_QUALITIES = (
    "dr", "resist", "immune", "vulnerable", "fast_healing", "regeneration", "sr", "senses",
    "sight",
)  # fmt: skip
_OF_THE_BODY = ("pounce", "stability")
_SWIMS = "swims"
_NATURAL_TRAINING = ("sneak_dice", "unarmed_dice")
_TALL_REACH, _LONG_REACH = (0, 0, 0, 5, 5, 10, 15, 20, 30), (0, 0, 0, 5, 5, 5, 10, 15, 20)
_OF_ATTACKS = ("use", "hit", "all-hit", "grapple", "pin", "charge", "exposure")


def shaped(own: Sheet, form: Form) -> Sheet:
    """Returns the sheet in a form. Hit points, base attack, base saves and mind stay its own."""
    if form.takes == "self":
        return replace(form.body, name=own.name, hp=own.hp, features=own.features)
    body, alike = form.body, form.takes == "looks"
    sheet = own if form.innate else _with_inborn(_without_nature(own, form), body)
    for score in PHYSICAL_SCORES:
        if alike:
            body = with_score(body, score, own.score(score))
        elif not (form.innate and own.score(score) is None):
            sheet = with_score(sheet, score, body.score(score))
    keeps_gear = alike or has_hands(body)  # It melds into any other body.
    hide = own.ac_parts.get("natural", 0) if alike and form.innate else _natural_armor(body)
    sheet = _armored(sheet, body, hide, keeps_gear=keeps_gear)
    sheet = _armed(sheet, body, keeps_gear=has_hands(body))
    speed = min(body.speed, _FASTEST_LOOKS) if alike and not form.innate else body.speed
    sheet = replace(sheet, hp=own.hp, size=body.size, reach=body.reach, grapple=None, speed=speed)
    sheet = replace(sheet, fly=body.fly, swim=body.swim)
    if alike and not form.innate:
        fly, swim = min(body.fly, 2 * _FASTEST_LOOKS), min(body.swim, _FASTEST_LOOKS)
        sheet = replace(sheet, fly=fly, swim=swim)
    sheet = _with_skills_following(own, sheet)
    if form.innate:
        sheet = replace(sheet, abilities=tuple(filterfalse(_needs_own_body, own.abilities)))
    if not alike:
        traits = tuple(each for each in sheet.traits if each not in _OF_THE_BODY)
        traits += tuple(each for each in body.traits if each in _OF_THE_BODY)
        kind = own if form.innate else body
        sheet = replace(sheet, type=kind.type, subtypes=kind.subtypes, traits=traits)
    afoot = tuple(each for each in sheet.traits if each != _SWIMS)
    sheet = replace(sheet, traits=(*afoot, _SWIMS) if _SWIMS in body.traits else afoot)
    if form.takes in ("all", "mind"):
        sheet = replace(sheet, **{name: getattr(body, name) for name in _QUALITIES})
        abilities = (*sheet.abilities, *body.abilities)
        sheet = replace(sheet, traits=(*sheet.traits, *body.traits), abilities=abilities)
    return replace(sheet, align=body.align) if form.takes == "mind" else sheet


def has_hands(body: Sheet) -> bool:
    wields = any(each.grip not in ("natural", None) for each in every_attack(body))
    return wields or body.type in TYPES_WITH_HANDS


def reach_at(sheet: Sheet, size: int) -> int:
    """Returns its natural reach in feet, once it has grown or shrunk to that size."""
    old = size_of(sheet)
    is_tall = sheet.reach >= _TALL_REACH[old] if old > MEDIUM and sheet.reach else has_hands(sheet)
    reaches = _TALL_REACH if is_tall else _LONG_REACH
    beyond_its_size = 0 if sheet.reach is None else sheet.reach - reaches[old]
    return max(0, reaches[size] + beyond_its_size)


def can_speak(body: Sheet) -> bool:
    return (body.score("int") or 0) >= _LEAST_INT_TO_SPEAK


def lost_kinds(form: Form) -> tuple[str, ...]:
    """Returns the kinds of its own abilities that a creature can't use in a spell's form."""
    lost = {"all": (SUPERNATURAL,), "mind": (EXTRAORDINARY, SUPERNATURAL, SPELL_LIKE)}
    return lost.get(form.takes, ())


def _without_nature(own: Sheet, form: Form) -> Sheet:
    """Takes away the extraordinary attacks and qualities that come from no class."""

    def stays(ability: Ability) -> bool:
        is_lost = not set(ability.tags).isdisjoint(lost_kinds(form))
        return not (is_lost or inborn_part(ability) or _is_bodily(ability))

    if form.takes == "mind":
        own = follow(own, replace(own, features=tuple(filter(_outlasts_the_mind, own.features))))
    return replace(
        own,
        abilities=tuple(filter(stays, own.abilities)),
        features=tuple(each for each in own.features if each.kind != "race"),
        dr=tuple(filter(is_supernatural, own.dr)),
        regeneration=None,
        fast_healing=0,
        resist={},
        immune=(),
        sr=None,
        senses=(),
        sight=Sight(),
    )


def _outlasts_the_mind(feature: Feature) -> bool:
    """Tells whether it is no extraordinary, supernatural or spell-like gift of a class."""
    if feature.kind not in ("class", "domain") or not (feature.gives or feature.abilities):
        return True
    given = feature.gives.modifiers if feature.gives else ()
    return any(each.modifier.stat in _NATURAL_TRAINING for each in given)


def _with_inborn(own: Sheet, body: Sheet) -> Sheet:
    """Adds the body's racial skill bonuses and bonus feats."""
    had = {each.lower() for each in own.feats}
    born_with = {each.name: each for each in body.features if each.of == INBORN}
    inborn = [each for name, each in born_with.items() if name not in had]
    if not inborn:
        return own
    feats = tuple(replace(each, kind="feat", of=each.name) for each in inborn)
    names = tuple(each.name for each in inborn)
    return follow(own, replace(own, feats=own.feats + names, features=own.features + feats))


def _with_skills_following(own: Sheet, sheet: Sheet) -> Sheet:
    """Moves a printed Hide total with the size. The scores have moved the totals already."""
    if "hide" not in sheet.checks:
        return sheet
    change = grapple_size_modifier(size_of(own)) - grapple_size_modifier(size_of(sheet))
    return replace(sheet, checks=sheet.checks | {"hide": sheet.checks["hide"] + change})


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
    wielder = replace(sheet, size=body.size, gear=sheet.gear if keeps_gear else ())
    grown = with_attacks(_with_only(_by_own_training(body, wielder), natural=True), as_its_own)
    return replace(
        sheet,
        attacks=held.attacks + grown.attacks,
        full_attacks=held.full_attacks + grown.full_attacks,
    )


def _by_own_training(body: Sheet, wielder: Sheet) -> Sheet:
    """Works a body's blows out afresh, as a form doesn't bring the feats of its kind."""
    trained, born = held_by(wielder), held_by(body)
    multiattack = trained.total("attack", situation=Situation.of(using=("secondary",)))
    lesser = SECONDARY_PENALTY + multiattack - trained.total("attack")

    def afresh(attack: Attack, routine: tuple[Attack, ...] = ()) -> Attack:
        bonus = bare_bonus(wielder, attack) + lesser * is_secondary(body, attack, routine)
        attack = replace(
            attack, bonuses=tuple(bonus + b - attack.bonuses[0] for b in attack.bonuses)
        )
        sizes, was = (
            each.total("weapon_size", situation=situation_of(attack)) for each in (trained, born)
        )
        return with_dice(attack, resized(dice_of(attack), sizes - was)) if attack.damage else attack

    # Beside a made weapon every natural one is secondary, and the form has none of those.
    natural = [each for each in body.full_attacks if each[0].grip == "natural"]
    routines = (
        tuple(afresh(attack, each) for attack in each) for each in natural or body.full_attacks
    )
    return replace(body, attacks=tuple(map(afresh, body.attacks)), full_attacks=tuple(routines))


def _with_only(sheet: Sheet, *, natural: bool) -> Sheet:
    def kept(attacks: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return tuple(each for each in attacks if (each.grip == "natural") == natural)

    routines = tuple(filter(None, map(kept, sheet.full_attacks)))
    return replace(sheet, attacks=kept(sheet.attacks), full_attacks=routines)
