"""Attack lines: `2 claws +9 melee (1d6+6) and bite +4 melee (1d6+3)`, or `axe +9/+4 1d8+3/x3`."""

import re
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_NAME
from rules.model.ability import Attack
from rules.refusal import Refusal
from tracker.sheets.hits import describe_hit, with_hit
from tracker.sheets.phrases import mask_brackets, read_number, split_list
from tracker.sheets.weapons import (
    grip_of,
    increment_of,
    is_for_one_hand,
    is_natural,
    is_ranged,
    is_touch,
    rating_of,
    weapon_of,
)

Routine = tuple[Attack, ...]

# What follows tells an attack bonus from the "+1" of "+1 battleaxe" and the "+3" of "1d8+3".
_BONUSES = (
    r"(?<![\d/])([+-] ?\d+(?: ?/ ?[+-]?\d+){0,19})"
    r"(?:((?: ?(?:melee|ranged|incorporeal|touch|attacks?|each|to hit)\b)++)|(?= ?\(| \d| d\d|$))"
)
# A swarm needs no attack roll, and nor does a weapon with `auto` in place of its bonus.
_AUTOMATIC = r"^(swarm|troop|[^()]+?(?= auto\b))(?: auto)?(?= ?\(| \d*d\d)"
# Equipment lists put the kind of weapon first: "crossbow, light".
_INVERTED = (
    r"\b((?!melee|ranged|touch)[a-z]+), ((?:(?:light|heavy|hand|repeating|composite|short|long"
    r"|great|bastard|two-bladed|double|dire|spiked|throwing|punching|dwarven|orc|gnome|hooked"
    r"|elven|unarmed) ){1,3})(?=[+-] ?\d|\()"
)


def read_routines(text: str) -> tuple[Routine, ...]:
    """Reads full attacks. `or` parts the routines, and `and` or a comma their weapons."""
    return tuple(tuple(map(read_attack, routine)) for routine in split_routines(text))


def read_attacks(text: str) -> tuple[Attack, ...]:
    return tuple(attack for routine in read_routines(text) for attack in routine)


def joins_attacks(text: str) -> bool:
    """Tells whether `and` makes a full attack of them. A sword and a bow make none."""
    routines = read_routines(text)
    is_mixed = any(len({attack.ranged for attack in each}) > 1 for each in routines)
    has_and = re.search(r"\band\b", mask_brackets(text.lower()))
    return bool(has_and) and any(len(each) > 1 for each in routines) and not is_mixed


def split_routines(text: str) -> list[list[str]]:
    """Returns the text of each attack, by routine."""
    text = re.sub(_INVERTED, r"\2\1 ", text.lower().replace("*", ""))
    alternatives = (each for part in split_list(text, r"\bor\b") for each in _unjoined(part))
    return [routine for routine in map(_split_routine, alternatives) if routine]


def _unjoined(text: str) -> list[str]:
    """Weapons with no word between them, as when each had a line, are alternatives."""
    masked = mask_brackets(text)
    cuts = [0]
    for before, after in pairwise(re.finditer(_BONUSES, masked)):
        between = masked[before.end() : after.start()]
        gap = re.fullmatch(r"( ?\(_*\)(?: melee| ranged)?+(?: touch(?= \S))?+\.? )[^,;]*", between)
        if gap and not re.search(r"\b(?:and|plus)\b", between):
            cuts.append(before.end() + gap.end(1))
    return [text[start:end] for start, end in pairwise((*cuts, len(text)))]


def _split_routine(text: str) -> list[str]:
    attacks: list[str] = []
    for piece in split_list(text, r"[,;]|(?<!\bsword )(?<!\bball )\band\b"):
        is_attack = re.search(_BONUSES, mask_brackets(piece)) or re.match(_AUTOMATIC, piece)
        if attacks and not is_attack:
            attacks[-1] += f" {piece}" if piece.startswith("(") else f", {piece}"
        else:
            attacks.append(piece)
    return attacks


@lru_cache(maxsize=256)  # An import reads each one to check it, and again to keep it.
def read_attack(text: str) -> Attack:
    if automatic := re.match(_AUTOMATIC, text):
        attack = Attack(automatic[1][:MAX_NAME], (0,), grip="mechanical", automatic=True)
        return with_hit(attack, _unbracketed(text[automatic.end() :]))
    # Before a natural weapon, a number can only be the attack bonus: `+8 claw (1d6+4)`.
    first = re.fullmatch(r"([+-]\d+) ([a-z ]+) (\(\d.*)", text)
    if first and is_natural(first[2]):
        text = f"{first[2]} {first[1]} {first[3]}"
    found = re.search(_BONUSES, mask_brackets(text))
    if not found:
        raise Refusal(f"'{text[:MAX_NAME]}' has no attack bonus, such as +4.")
    name, hit = text[: found.start()].strip(), _unbracketed(text[found.end() :])
    if not name:
        name, hit = _name_from(hit)
    counted = re.fullmatch(r"(\d+) (.+)", name)
    name = counted[2] if counted else name
    name = re.sub(r"^\+(?=[a-z])|[:,]$", "", " ".join(name.split()))
    # The epic pages put the mode last: `bite +61 (4d6+20) melee`.
    last = re.search(r", ((?:melee|ranged)(?: touch)?)(?: attack)?(?=$|,)", hit)
    mode, hit = (last[1], hit.replace(last[0], "", 1)) if last else (found[2] or "", hit)
    attack = Attack(
        name,
        tuple(read_number(bonus.strip(), -MAX_BONUS, MAX_BONUS) for bonus in found[1].split("/")),
        count=read_number(counted[1], 1, 100) if counted else 1,
        ranged="ranged" in mode or ("melee" not in mode and is_ranged(name)),
        touch="touch" in mode or is_touch(name),
    )
    grip = grip_of(name, ranged=attack.ranged, touch=attack.touch)
    known = replace(attack, weapon=weapon_of(name), increment=increment_of(name))
    known = replace(known, one_hand_only=is_for_one_hand(name))
    return with_hit(replace(known, grip=grip, rating=rating_of(name)), hit)


def _unbracketed(hit: str) -> str:
    """Brackets only group, so `(1d6)/x3 (see text)` reads as `1d6/x3, see text`."""
    parts = (part.strip(" ,.;") for part in re.split(r"[()]", hit))
    return ", ".join(part for part in parts if part).replace(", /", "/")


def _name_from(hit: str) -> tuple[str, str]:
    """Splits off a weapon that is named last, as in `+5 melee (1d8+2, longsword)`."""
    rest, comma, name = hit.rpartition(", ")
    return (name, rest) if comma else ("attack", hit)


def describe_attack(attack: Attack) -> str:
    if attack.automatic:
        name = attack.name if attack.name in ("swarm", "troop") else f"{attack.name} auto"
        return f"{name} ({describe_hit(replace(attack, grip=None))})"
    count = f"{attack.count} " if attack.count > 1 else ""
    bonuses = "/".join(f"{bonus:+}" for bonus in attack.bonuses)
    mode = "ranged" if attack.ranged else "melee"
    touch = " touch" if attack.touch and not is_touch(attack.name) else ""
    hit = describe_hit(attack)
    return f"{count}{attack.name} {bonuses} {mode}{touch}" + (f" ({hit})" if hit else "")


def describe_attacks(attacks: tuple[Attack, ...]) -> str:
    return " or ".join(map(describe_attack, attacks))


def describe_routines(routines: tuple[Routine, ...]) -> str:
    return " or ".join(" and ".join(map(describe_attack, routine)) for routine in routines)
