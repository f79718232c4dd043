"""What a hit does: `1d8+3/19-20 silver plus 1d6 cold plus poison`."""

import re
from typing import get_args

from msgspec.structs import replace

from rules.abilities.afflictions import poison
from rules.energy_drain import ENERGY_DRAIN
from rules.limits import MAX_BONUS, MAX_NAME
from rules.model.ability import Ability, Attack, Grip, HarmScore, UseAbility
from rules.model.amounts import Damage, Scaled
from rules.refusal import Refusal
from rules.srd.defences import WEAPON_TYPES
from tracker.sheets.enchantments import (
    FOES,
    as_named,
    conditional_damage,
    enchanted,
    is_qualities,
    weapon_qualities,
    with_rider,
)
from tracker.sheets.phrases import DICE, is_nothing, read_dice, read_number, split_list
from tracker.sheets.vocabulary import (
    DAMAGE_KINDS,
    ENERGIES,
    SCORE_WORDS,
    kind_of,
    read_kind,
    unique,
)
from tracker.sheets.weapons import grip_of, increment_of, weapon_types

_GRIPS: dict[str, Grip] = {grip: grip for grip in get_args(Grip)}
_AND = r",|\b(?:plus|and)\b"
_DRAIN = r"(?:energy[ -]|level[ -])?drains?|(?:\w+ )?negative levels?"
_THREAT = r"(?:[/, ] ?(?:crit )?(?:(\d\d?) ?- ?)?20(?![\dd]))?"
_MULTIPLIER = r"(?:(?:[/, ]? ?(?:crit )?x ?|/)(\d\d?)\b)?"
_HARM = (
    rf"({DICE}) (?:points? of )?(?:permanent |temporary )?({'|'.join(SCORE_WORDS)})"
    r"(?: damage| (drain))?"
)


def with_hit(attack: Attack, text: str) -> Attack:
    """Returns the attack, doing what the lower-case text says."""
    # Dice that count only against some foes are a part of their own, however they are spaced.
    text = re.sub(r" ?\+ ?(?=\d*d\d+ (?:vs|against|bane)\b)", " plus ", text)
    if "bane" in attack.name:
        text = re.sub(r"\b2d6 bane\b", "2d6", text)
    if critical := re.match(rf"({DICE}){_THREAT}{_MULTIPLIER}", text):
        threat = read_number(critical[2] or "20", 2, 20)
        multiplier = read_number(critical[3] or "2", 1, 10)
        attack = replace(attack, threat=threat, multiplier=multiplier)
        text = critical[1] + text[critical.end() :]
    # A kind belongs to the dice just before it, so spaced dice are a part of their own.
    text = re.sub(r" \+ (?=\d*d\d+ [a-z])", " plus ", text)
    # A second amount after a comma is the other hand's, not more damage.
    text = re.sub(rf", (?={DICE}(?:/|$))", ", off hand ", text)
    attack = with_parts(attack, text)
    # Qualities come last, when it is known what dice the hit lists by itself.
    return as_named(_with_listed_qualities(attack) if attack.damage else attack)


def with_parts(attack: Attack, text: str) -> Attack:
    """Adds each part of the text to the hit: dice, or the name of what rides on it."""
    for part in split_list(text, rf"{_AND}| (?=or )"):
        attack = _with_part(attack, part)
    return attack


def _with_listed_qualities(attack: Attack) -> Attack:
    """Turns riders such as `plus flaming` into the enchantments that they name."""
    words = [each.name for each in attack.riders if isinstance(each, UseAbility)]
    for qualities in filter(is_qualities, words):
        others = tuple(each for each in attack.riders if each != UseAbility(qualities))
        attack = enchanted(replace(attack, riders=others), qualities)
        attack = with_added_kinds(attack, weapon_qualities(qualities))
    return attack


def _with_part(attack: Attack, part: str) -> Attack:
    if re.fullmatch(_DRAIN, part):
        return with_rider(attack, UseAbility(ENERGY_DRAIN))
    if part in _GRIPS:
        return replace(attack, grip=_GRIPS[part])
    if increment := re.fullmatch(r"(?:range )?increment (\d{1,4})(?: ?ft)?", part):
        return replace(attack, increment=int(increment[1]))
    if harm := _harm(part):
        return with_rider(attack, harm)
    if attack.damage and (extra := conditional_damage(part)):
        return replace(attack, damage=(*attack.damage, extra))
    if dealt := re.fullmatch(rf"({DICE})( .*)?", part):
        kinds, rest = _kinds_and_rest(dealt[2] or "")
        if not attack.damage:
            first = Damage(read_dice(dealt[1]), _with_implied(attack, kinds))
            attack = replace(attack, damage=(first,))
            read_kind(rest)  # refuses a misspelt kind
            return _with_part(attack, rest) if rest else attack
        if not rest:
            return replace(attack, damage=(*attack.damage, Damage(read_dice(dealt[1]), kinds)))
    if re.match(r"d?\d", part) and not (attack.damage or attack.riders):
        raise Refusal(f"'{part}' is not damage, such as 1d8+3/19-20/x3.")
    return with_rider(attack, UseAbility(part[:MAX_NAME]))


def _kinds_and_rest(text: str) -> tuple[tuple[str, ...], str]:
    """Sorts the words after some dice into kinds of damage, and the text that is left."""
    kinds, rest = [], []
    for word in re.findall(rf"cold iron|ghost touch|{_DRAIN}|\w+ energy(?! drain)|\S+", text):
        if kind_of(word) in DAMAGE_KINDS:
            kinds.append(kind_of(word))
        elif word not in ("points", "of", "damage"):
            rest.append(word)
    return unique(kinds), " ".join(rest)


def _with_implied(attack: Attack, kinds: tuple[str, ...]) -> tuple[str, ...]:
    """Adds the kinds that a weapon's name implies, unless a type or an energy was typed."""
    if not any(kind in ENERGIES for kind in kinds):
        kinds += weapon_qualities(attack.name)
        if not any(kind in WEAPON_TYPES for kind in kinds):
            kinds += weapon_types(attack.name, touch=attack.touch)
    known = [kind for kind in DAMAGE_KINDS if kind in kinds]
    return tuple(dict.fromkeys((*known, *kinds)))


def with_added_kinds(attack: Attack, kinds: tuple[str, ...]) -> Attack:
    """Returns the attack, with its weapon damage counting as these kinds too."""
    if not attack.damage or any(kind in ENERGIES for kind in attack.damage[0].kinds):
        return attack
    first, *extras = attack.damage
    first = replace(first, kinds=_with_implied(attack, first.kinds + kinds))
    return replace(attack, damage=(first, *extras))


def describe_hit(attack: Attack) -> str:
    """Writes all that a hit does, without what the weapon's name implies."""
    parts = _parts(attack, _said_kinds(attack) if attack.damage else ())
    if attack.increment and attack.increment != increment_of(attack.name):
        parts.append(f"increment {attack.increment}")
    usual = grip_of(attack.name, ranged=attack.ranged, touch=attack.touch)
    return " plus ".join(parts) + ("" if attack.grip in (usual, None) else f", {attack.grip}")


def hit_in_brief(attack: Attack) -> str:
    """Writes a hit for a card, without the kinds that only damage reduction asks about."""
    kinds = attack.damage[0].kinds if attack.damage else ()
    told = (each for each in kinds if each in (*ENERGIES, "nonlethal") and each not in attack.name)
    return " + ".join(_parts(attack, tuple(told)))


def _parts(attack: Attack, kinds: tuple[str, ...]) -> list[str]:
    parts = [_describe_extra(extra) for extra in attack.damage[1:]]
    if attack.damage:
        threat = f"/{attack.threat}-20" if attack.threat < 20 else ""
        multiplier = f"/x{attack.multiplier}" if attack.multiplier != 2 else ""
        parts.insert(0, " ".join((attack.damage[0].amount + threat + multiplier, *kinds)))
    for rider in attack.riders:
        if isinstance(rider, HarmScore):
            parts.append(
                f"{rider.amount.base} {rider.score.title()}{' drain' if rider.drain else ''}"
            )
        elif isinstance(rider, UseAbility):
            parts.append(rider.name)
    if attack.bane and as_named(replace(attack, bane=None)).bane != attack.bane:
        parts.append(f"{attack.bane} bane")
    return [*parts, *(each for each in attack.qualities if each not in attack.name)]


def _describe_extra(extra: Damage) -> str:
    words = [extra.amount, *extra.kinds]
    if extra.against:
        words.append(
            f"vs {extra.against}" if re.fullmatch(FOES, extra.against) else f'vs "{extra.against}"'
        )
    if extra.on_critical:
        words.append("on a crit")
    return " ".join(words)


def _said_kinds(attack: Attack) -> tuple[str, ...]:
    """Returns the kinds of the weapon's own damage, without those that its name implies."""
    kinds, implied = attack.damage[0].kinds, _with_implied(attack, ())
    said = tuple(kind for kind in kinds if kind not in implied)
    return said if set(_with_implied(attack, said)) == set(kinds) else kinds


def _harm(text: str) -> HarmScore | None:
    found = re.fullmatch(_HARM, text)
    if not found:
        return None
    return HarmScore(SCORE_WORDS[found[2]], Scaled(read_dice(found[1])), drain=bool(found[3]))


def read_poison(text: str) -> Ability:
    found = re.fullmatch(r"(?:dc ?)?(\d+)\b[ ,:;]*([^/]*)(?:/([^/]*))?", text.lower())
    if not found:
        raise Refusal("give the DC, then the initial and the secondary damage.")
    return poison(
        read_number(found[1], 0, MAX_BONUS), _poison_stage(found[2]), _poison_stage(found[3] or "")
    )


def _poison_stage(text: str) -> tuple[HarmScore, ...]:
    if is_nothing(text):
        return ()
    harms = []
    for part in split_list(text, _AND):
        harm = _harm(part)
        if not harm:
            raise Refusal(f"'{part}' is not an amount and a score.")
        harms.append(harm)
    return tuple(harms)
