"""A block's attack lines, with what its type and its prose add to them."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from rules.model.sheet import Attack
from rules.refusal import Refusal
from tracker.importers.names import name_words
from tracker.sheets.attacks import Routine, read_attack, split_routines
from tracker.sheets.hits import with_kinds
from tracker.sheets.phrases import DICE, is_nothing, split_list
from tracker.sheets.vocabulary import ALIGNMENTS
from tracker.sheets.weapons import is_natural

# PCGen: `*+3 mace +22/+17 0'/B (1d8+12 19-20/x2 Primary M (...))`
_PCGEN_WEAPON = re.compile(
    rf"([^;]{{1,80}}?) ([+-]\d[\d/+-]*) (\d+)'/([BPS]*) \(({DICE}) (\d+(?:-20)?)/(x\d)"
)
_PCGEN_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}


class Offence(NamedTuple):
    single: tuple[Attack, ...]
    full: tuple[Routine, ...]
    unread: list[str]  # such as a swarm's damage, which needs no attack roll


def offence_in(fields: dict[str, str]) -> Offence:
    unread: list[str] = []
    single = _routines(_with_damage(fields.get("attacks", ""), fields.get("damage", "")), unread)
    full = _routines(fields.get("full_attack", "") or _pcgen_weapons(fields), unread)
    if not full:
        ranged = _routines(fields.get("ranged", ""), unread)
        full = _routines(fields.get("melee", ""), unread)
        full += tuple(tuple(replace(hit, ranged=True) for hit in routine) for routine in ranged)
    if not full and any(len(hits) > 1 or hits[0] != _once(hits[0]) for hits in single):
        single, full = (), single
    choices = [hit for routine in single for hit in routine] or [_once(hits[0]) for hits in full]
    return Offence(tuple(dict.fromkeys(choices)), full, list(dict.fromkeys(unread)))


def finished(offence: Offence, subtypes: str, reduction: str, draining: set[str]) -> Offence:
    """Blows count as the creature's alignment, and natural ones as the magic that harms it."""
    aligned = tuple(kind for kind in ALIGNMENTS if kind in subtypes.lower())
    magical = ("magic", "epic") if "epic" in reduction else ("magic",) * ("magic" in reduction)

    def finish(attack: Attack) -> Attack:
        drains = attack.drains or not draining.isdisjoint(name_words(attack.name)[-1:])
        kinds = aligned + magical * is_natural(attack.name)
        return replace(with_kinds(attack, kinds), drains=drains)

    full = tuple(tuple(map(finish, routine)) for routine in offence.full)
    return offence._replace(single=tuple(map(finish, offence.single)), full=full)


def _once(attack: Attack) -> Attack:
    name = re.sub(r"(?<!s)s$", "", attack.name.replace("hooves", "hoof"))
    return replace(
        attack, name=name if attack.count > 1 else attack.name, count=1, bonuses=attack.bonuses[:1]
    )


def _routines(text: str, unread: list[str]) -> tuple[Routine, ...]:
    routines = []
    for pieces in [] if is_nothing(text) else split_routines(text.rstrip(".")):
        attacks = []
        for piece in pieces:
            try:
                attacks.append(read_attack(re.sub(r"(?<=\)) ?\d$", "", piece)))  # a footnote's mark
            except Refusal:
                unread.append(piece)
        routines.append(tuple(attacks))
    return tuple(filter(None, routines))


def _with_damage(attacks: str, damage: str) -> str:
    """The older edition gives damage a line of its own, in the order of the attacks."""
    amounts = [re.search(r"\d+d\d.*|\b\d+$", part) for part in split_list(damage, r"[,;]| or ")]
    pieces = re.split(r"(?i)(?<=melee)|(?<=ranged)", attacks)
    if not amounts or len(pieces) != len(amounts) + 1:
        return attacks
    hits = (f" ({amount[0]})" if amount else "" for amount in amounts)
    return "".join(piece + hit for piece, hit in zip(pieces, hits, strict=False))


def _pcgen_weapons(fields: dict[str, str]) -> str:
    """PCGen lists weapons after the AC, with no label."""
    weapons = []
    for piece in split_list(fields.get("ac", ""), r",|\bor\b"):
        if found := _PCGEN_WEAPON.match(piece):
            name, bonuses, reach, types, dice, threat, multiplier = found.groups()
            mode = "melee" if reach == "0" else "ranged"
            critical = f"/{threat}/{multiplier}".replace("/20/", "/")
            kinds = " ".join(_PCGEN_TYPES[letter] for letter in types)
            weapons.append(f"{name} {bonuses} {mode} ({dice}{critical} {kinds})")
    return " or ".join(weapons)
