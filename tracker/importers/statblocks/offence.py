"""A block's attack lines, with what its prose adds to them."""

import re
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from rules.energy_drain import ENERGY_DRAIN
from rules.model.ability import Attack, UseAbility
from rules.model.amounts import Damage
from rules.refusal import Refusal
from tracker.importers.names import name_words
from tracker.importers.statblocks.damage_line import DamageLine
from tracker.importers.statblocks.parts import ATTACK_KEYS
from tracker.sheets.attacks import Routine, read_attack, split_routines
from tracker.sheets.enchantments import with_rider
from tracker.sheets.phrases import is_nothing, mask_brackets
from tracker.sheets.vocabulary import ENERGIES

# What may follow the bracket of an attack's damage.
_AFTER_DAMAGE = re.compile(
    r"[+-] ?\d[^()]{0,40}\(_*\)(?: ?\(_*\)|/[x\d/-]+|,? ?(?:melee|ranged|touch|attack|each)\b"
    r"|,? (?:plus|and) [^,;:()]{1,40}|, [a-z]+(?=$|,)| ?\d$)*+"
    r"(?![^,;]*[+-] ?\d+ (?:melee|ranged|\())"
)
# `1d6+6 + 1d6 cold + poison` has three parts, and only one of them is cold.
_PLUS_SIGN = re.compile(r"(?<=[\da-z]) ?\+ ?(?=[A-Za-z]{3}|\d+d\d+ [A-Za-z]{3})")
# Slips of typesetting: `(1d8 plus grab/19-20)`, and `(1d8) ortongue +5`.
_LATE_CRITICAL = re.compile(r"( plus [^()/]{1,60})((?:/(?:\d\d-20|x\d))+)(?=\))")
_JOINED_OR = re.compile(r"(?:(?<=\) )|(?<=\) or ))or(?!c\b|b)(?=\w)")
_SWARM = re.compile(r"(?:swarm|troop)\b")


class Offence(NamedTuple):
    single: tuple[Attack, ...]
    full: tuple[Routine, ...]
    automatic: list[str]  # a swarm's damage, which needs no attack roll
    unread: list[str]

    def with_each(self, change: Callable[[Attack], Attack]) -> "Offence":
        full = tuple(tuple(map(change, routine)) for routine in self.full)
        return self._replace(single=tuple(map(change, self.single)), full=full)


def offence_in(fields: dict[str, str]) -> Offence:
    damage = DamageLine(fields.get("damage", ""))
    unread: list[str] = []
    single, full, melee, ranged = (
        _routines(fields.get(key, ""), damage, unread) for key in ATTACK_KEYS
    )
    by_mode = melee + tuple(tuple(replace(hit, ranged=True) for hit in hits) for hits in ranged)
    if not full and (by_mode or any(hits != (_once(hits[0]),) for hits in single)):
        single, full = (), single
    choices = [hit for routine in single for hit in routine] or [_once(hits[0]) for hits in full]
    choices = [_with_damage(hit, full) for hit in choices]
    choices += (_once(hits[0]) for hits in by_mode)
    choices = [each for hit in choices for each in _of_either_kind(hit)]
    full = tuple(tuple(chain.from_iterable(map(_one_of_each, hits))) for hits in full)
    unread = list(dict.fromkeys((*unread, *damage.unused)))
    return Offence(
        tuple(dict.fromkeys(choices)),
        full + by_mode,
        [text for text in unread if _SWARM.match(text)],
        [text for text in unread if not _SWARM.match(text)],
    )


def with_drain(offence: Offence, draining: set[str]) -> Offence:
    """Marks the attacks whose names end in one of those words."""

    def marked(attack: Attack) -> Attack:
        drains = not draining.isdisjoint(name_words(attack.name)[-1:])
        return with_rider(attack, UseAbility(ENERGY_DRAIN)) if drains else attack

    return offence.with_each(marked)


def _with_damage(attack: Attack, full: tuple[Routine, ...]) -> Attack:
    """Gives an attack that prints no damage that of the same weapon in the full attack."""
    if attack.damage or attack.riders:
        return attack
    twins = (hit for routine in full for hit in routine if _once(hit).name == attack.name)
    return next((replace(_once(hit), bonuses=attack.bonuses) for hit in twins), attack)


def _of_either_kind(attack: Attack) -> tuple[Attack, ...]:
    """Makes two weapons of `slam (2d6 plus 3d6 sonic or 3d6 electricity)`."""
    match attack.damage, attack.riders:
        case (blow, Damage(kinds=(kind,)) as extra), (UseAbility(words), *riders) if (
            other := re.fullmatch(rf"or (\d+d\d+) ({'|'.join(ENERGIES)})", words)
        ):
            one = replace(_once(attack), riders=tuple(riders))
            return (
                replace(one, name=f"{kind} {one.name}", damage=(blow, extra)),
                replace(
                    one, name=f"{other[2]} {one.name}", damage=(blow, Damage(other[1], (other[2],)))
                ),
            )
    return (attack,)


def _one_of_each(attack: Attack) -> tuple[Attack, ...]:
    return _of_either_kind(attack) if attack.count == 2 else (attack,)


def _once(attack: Attack) -> Attack:
    name = re.sub(r"(?<!s)s$", "", attack.name.replace("hooves", "hoof"))
    return replace(
        attack, name=name if attack.count > 1 else attack.name, count=1, bonuses=attack.bonuses[:1]
    )


def _routines(text: str, damage: DamageLine, unread: list[str]) -> tuple[Routine, ...]:
    routines = []
    text = _LATE_CRITICAL.sub(r"\2\1", _PLUS_SIGN.sub(" plus ", text))
    text = _JOINED_OR.sub("or ", text).replace(" or or ", " or ")
    printed = [] if is_nothing(text.rstrip(".")) else split_routines(text.rstrip("."))
    for pieces in damage.added_to(printed):
        attacks = []
        for piece in pieces:
            found = _AFTER_DAMAGE.search(mask_brackets(piece))
            end = found.end() if found else len(piece)
            try:
                attacks.append(read_attack(re.sub(r"(?<=\)) ?\d$", "", piece[:end])))  # a footnote
            except Refusal:
                end = 0
            if rest := piece[end:].strip(" ,.)"):
                unread.append(rest)
        routines.append(tuple(attacks))
    return tuple(filter(None, routines))
