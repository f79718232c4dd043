"""What a magic weapon's qualities add to its hit: `flaming`, `keen`, `holy`, `undead bane`."""

import re
from typing import get_args

from msgspec.structs import replace

from rules.model.ability import Attack, Outcome, UseAbility, WeaponQuality
from rules.model.amounts import Damage
from rules.srd.natures import ALIGNMENTS
from tracker.sheets.vocabulary import SUBTYPES, TYPES
from tracker.sheets.weapons import is_natural, weapon_types

_FIRE, _COLD, _SHOCK = (("fire",), ("cold",), ("electricity",))
OPPOSED = {"holy": "evil", "unholy": "good", "axiomatic": "chaotic", "anarchic": "lawful"}
# The longer names stand first.
_EXTRA_DICE = {
    "flaming burst": (Damage("1d6", _FIRE), Damage("1d10", _FIRE, on_critical=True)),
    "icy burst": (Damage("1d6", _COLD), Damage("1d10", _COLD, on_critical=True)),
    "shocking burst": (Damage("1d6", _SHOCK), Damage("1d10", _SHOCK, on_critical=True)),
    "flaming": (Damage("1d6", _FIRE),),
    "frost": (Damage("1d6", _COLD),),
    "shocking": (Damage("1d6", _SHOCK),),
    "shock": (Damage("1d6", _SHOCK),),
    "thundering": (Damage("1d8", ("sonic",), on_critical=True),),
    "merciful": (Damage("1d6"),),
    "vicious": (Damage("2d6"),),
    **{quality: (Damage("2d6", against=foe),) for quality, foe in OPPOSED.items()},
}
# What these do besides rides on the hit, as the ability of that name.
_RIDING = ("disruption", "thundering", "vicious", "vorpal")
_QUALITY = "|".join((*_EXTRA_DICE, *_RIDING, *get_args(WeaponQuality), "keen"))
_FOE = "|".join((*TYPES, *SUBTYPES, *ALIGNMENTS))
FOES = rf"(?:(?:{'|'.join((*SUBTYPES, *ALIGNMENTS))}) )?(?:{_FOE})"
_BANE = rf"\b({FOES})s?[ -]?bane\b|\bbane,? \(?(?:(?:vs\.?|of) )?({FOES})s?\b\)?"
_USUAL_THREATS = (
    (r"rapier|scimitar|falchion|kukri", 18),
    (r"sword|(?<!punching )dagger|crossbow|heavy flail", 19),
)


def is_qualities(text: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{_QUALITY}|{_BANE})(?: |$))+", text))


def as_named(attack: Attack) -> Attack:
    """Gives an attack the enchantments that its name tells of.

    A frost worm's bite and a flask of holy water are no magic weapons.
    """
    if plus := re.search(r"(?:^| )\+(\d{1,2})\b(?! str)", re.sub(r"\(.*", "", attack.name)):
        attack = replace(attack, enhancement=int(plus[1]))
    if re.search(r"\b(?:masterwork|mwk?)\b", attack.name):
        attack = replace(attack, masterwork=True)
    if is_natural(attack.name) or not weapon_types(attack.name, touch=attack.touch):
        return attack
    attack = enchanted(attack, re.sub(r"\b\w+ giant\S*(?! ?bane)", "", attack.name))
    if attack.threat < _usual_threat(attack):
        attack = replace(attack, keen=True)
    if re.search(r"\bwounding\b", attack.name):
        attack = with_rider(attack, UseAbility("wounding"))
    if "bane" in attack.name and not attack.bane:  # Its foe is unknown, so the GM is reminded.
        attack = with_rider(attack, UseAbility("bane"))
    return attack


def enchanted(attack: Attack, words: str) -> Attack:
    """Gives an attack those qualities. What its printed figures hold is not added again."""
    if not attack.damage:
        return attack
    if bane := re.search(_BANE, words):
        attack = _with_bane(attack, bane[1] or bane[2])
    for quality in re.findall(rf"\b(?:{_QUALITY})\b", words):
        for extra in _EXTRA_DICE.get(quality, ()):
            if not any(_alike(extra, part) for part in attack.damage[1:]):
                attack = replace(attack, damage=(*attack.damage, extra))
        if quality == "keen":
            attack = replace(attack, threat=_keen_threat(attack))
        if quality in get_args(WeaponQuality) and quality not in attack.qualities:
            attack = replace(attack, qualities=(*attack.qualities, quality))
        if quality in _RIDING:
            attack = with_rider(attack, UseAbility(quality))
    return attack


def _with_bane(attack: Attack, foe: str) -> Attack:
    """Takes a plain 2d6 that the hit lists for the bane's own, unless the weapon is vicious."""
    main, *extras = attack.damage
    (plain,) = _EXTRA_DICE["vicious"]
    is_vicious = "vicious" in attack.name or UseAbility("vicious") in attack.riders
    if plain in extras and not is_vicious and replace(plain, against=foe) not in extras:
        extras[extras.index(plain)] = replace(plain, against=foe)
    return replace(attack, bane=foe, damage=(main, *extras))


def _alike(one: Damage, other: Damage) -> bool:
    return replace(one, amount=other.amount) == other


def _keen_threat(attack: Attack) -> int:
    """A known weapon's range is doubled once, whether or not the sheet has done so."""
    return max(2, min(attack.threat, 2 * _usual_threat(attack) - 21))


def _usual_threat(attack: Attack) -> int:
    if not weapon_types(attack.name, touch=False):
        return attack.threat
    return next((low for name, low in _USUAL_THREATS if re.search(name, attack.name)), 20)


def with_rider(attack: Attack, rider: Outcome) -> Attack:
    return attack if rider in attack.riders else replace(attack, riders=(*attack.riders, rider))
