"""What a magic weapon's qualities add to its hit: `flaming`, `keen`, `holy`, `undead bane`."""

import re
from functools import cache
from typing import Any

from msgspec.structs import replace

from rules.model.ability import Attack, Outcome, UseAbility
from rules.model.amounts import Damage
from rules.srd.natures import ALIGNMENTS
from rules.srd.weapons import kinds_of_enhancement
from tracker.sheets.phrases import DICE, read_dice, split_list
from tracker.sheets.vocabulary import DAMAGE_KINDS, SUBTYPES, TYPES, kind_of, unique
from tracker.sheets.weapons import is_natural, table_of, usual_threat, weapon_types

_FOE = "|".join((*TYPES, *SUBTYPES, *ALIGNMENTS))
FOES = rf"(?:(?:{'|'.join((*SUBTYPES, *ALIGNMENTS))}) )?(?:{_FOE})"
_BANE = rf"\b({FOES})s?[ -]?bane\b|\bbane,? \(?(?:(?:vs\.?|of) )?({FOES})s?\b\)?"
_BANE_DICE = Damage("2d6")
_CONDITION = rf'(?:vs\.?|against) (?:({FOES})s?|"([a-z ]+)")|(on (?:a )?crit(?:ical(?: hit)?)?)'


@cache
def _qualities() -> dict[str, dict[str, Any]]:
    """Returns the entry of each material and magic that changes a hit, the longer names first."""
    found = {
        name: keys
        for title, keys in table_of("items/weapon_abilities").items()
        if not keys.keys().isdisjoint(("adds", "kinds", "keen", "quality"))
        for name in (title, *split_list(keys.get("called", "")))
    }
    return dict(sorted(found.items(), key=lambda each: -len(each[0])))


def _entries_in(words: str) -> list[dict[str, Any]]:
    names = re.findall(
        rf"\b(?:{'|'.join(_qualities())})\b", words.replace("cold-iron", "cold iron")
    )
    return [_qualities()[name] for name in names]


def is_qualities(text: str) -> bool:
    """Tells whether the text only names magic that adds to a hit, as `flaming keen` does."""
    acting = (
        name for name, keys in _qualities().items() if keys.keys() & {"adds", "keen", "quality"}
    )
    return bool(re.fullmatch(rf"(?:(?:{'|'.join(acting)}|{_BANE})(?: |$))+", text))


def weapon_qualities(name: str) -> tuple[str, ...]:
    """Returns the magic, material and alignment in a name. A bow's "(+4 Str bonus)" is none."""
    bare = name.partition("(")[0]
    plus = max(map(int, re.findall(r"\+(\d{1,9})", bare)), default=None)
    by_plus = () if plus is None else kinds_of_enhancement(max(1, plus))
    return unique((*by_plus, *(keys.get("kinds", "") for keys in _entries_in(bare))))


def conditional_damage(part: str) -> Damage | None:
    """Reads `2d6 vs evil`, `2d6 holy` or `1d10 fire on a crit`."""
    dice, _, word = part.partition(" ")
    if "burdens" in (keys := _qualities().get(word, {})):
        part = f"{dice} vs {keys['burdens']}"
    found = re.fullmatch(rf"({DICE})((?: [a-z-]+)*?) (?:{_CONDITION})", part)
    if not found or any(kind_of(word) not in DAMAGE_KINDS for word in found[2].split()):
        return None
    kinds = unique(map(kind_of, found[2].split()))
    return Damage(read_dice(found[1]), kinds, found[3] or found[4], on_critical=bool(found[5]))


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
    if "bane" in attack.name and not attack.bane:  # Its foe is unknown, so the GM is reminded.
        attack = with_rider(attack, UseAbility("bane"))
    return attack


def enchanted(attack: Attack, words: str) -> Attack:
    """Gives an attack those qualities. What its printed figures hold is not added again."""
    if not attack.damage:
        return attack
    if bane := re.search(_BANE, words):
        attack = _with_bane(attack, bane[1] or bane[2])
    for keys in _entries_in(words):
        for part in split_list(keys.get("adds", ""), " plus "):
            attack = _with_added(attack, part)
        if "keen" in keys:
            attack = replace(attack, threat=_keen_threat(attack))
        if "quality" in keys and keys["quality"] not in attack.qualities:
            attack = replace(attack, qualities=(*attack.qualities, keys["quality"]))
    return attack


def _with_added(attack: Attack, part: str) -> Attack:
    dice, *kinds = part.split()
    if not re.fullmatch(DICE, dice):
        return with_rider(attack, UseAbility(part))
    return with_extra(attack, conditional_damage(part) or Damage(dice, tuple(kinds)))


def with_extra(attack: Attack, extra: Damage) -> Attack:
    """Adds dice to a hit, unless it lists some of that sort already."""
    is_listed = any(_alike(extra, each) for each in attack.damage[1:])
    return attack if is_listed else replace(attack, damage=(*attack.damage, extra))


def _with_bane(attack: Attack, foe: str) -> Attack:
    """Takes a plain 2d6 that the hit lists for the bane's own, unless other magic deals that."""
    main, *extras = attack.damage
    riders = (each.name for each in attack.riders if isinstance(each, UseAbility))
    others = _entries_in(" ".join((attack.name, *riders)))
    is_taken = any(
        _BANE_DICE.amount in split_list(keys.get("adds", ""), " plus ") for keys in others
    )
    own = replace(_BANE_DICE, against=foe)
    if _BANE_DICE in extras and not is_taken and own not in extras:
        extras[extras.index(_BANE_DICE)] = own
    return replace(attack, bane=foe, damage=(main, *extras))


def _alike(one: Damage, other: Damage) -> bool:
    return replace(one, amount=other.amount) == other


def _keen_threat(attack: Attack) -> int:
    """Returns a keen weapon's threat: its usual range doubled, unless the sheet's is wider."""
    return max(2, min(attack.threat, 2 * _usual_threat(attack) - 21))


def _usual_threat(attack: Attack) -> int:
    return usual_threat(attack.name) if weapon_types(attack.name, touch=False) else attack.threat


def with_rider(attack: Attack, rider: Outcome) -> Attack:
    return attack if rider in attack.riders else replace(attack, riders=(*attack.riders, rider))
