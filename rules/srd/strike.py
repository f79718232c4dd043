"""The one description of an attack roll: who, at whom, with what, and how.

Weapons, rays, touches and manoeuvres all get their bonus and their target's AC from it.
"""

from functools import lru_cache

from msgspec import Struct

from rules.model.ability import Attack
from rules.model.base import CreatureId, modifier_of
from rules.model.keywords import BLINKING
from rules.model.predicates import Situation
from rules.model.sheet import UNLIMITED, Sheet, plain_name
from rules.model.tactics import Tactics
from rules.srd.links import (
    are_parted,
    armor_class_within,
    caught_off_guard,
    facing,
    help_against,
    link_to,
)
from rules.srd.senses import TRUE_SIGHT
from rules.srd.surroundings import water_terms
from rules.srd.weapons import is_too_stiff, kinds_of, situation_of
from rules.stacking import Term, Total, total_of
from rules.stats import Stats

PLAIN = Tactics()
BANE, CRAMPED = 2, -4
_COVER, _BEHIND = 4, "behind-cover"
_AGAINST_THE_GRAIN = -4  # for a nonlethal blow with a lethal weapon, and the reverse
_TOO_WEAK = _EACH_INCREMENT = -2
_WORN = ("armor", "shield", "armor enhancement", "shield enhancement")  # types of bonus
_SEE_THE_ETHEREAL = ("see-invisible", "true-seeing")
_FIND_THE_INVISIBLE = (*_SEE_THE_ETHEREAL, "blindsight")
# What a circumstance adds to anyone's attack.
_CIRCUMSTANCES = {
    "flank": Term("flanking", 2),
    "charge": Term("charge", 2),
    "above": Term("higher ground", 1),
    "engaged": Term("into melee", -4),
    "cramped": Term("grappling", CRAMPED),
    "main-hand": Term("two weapons", -6),
    "off-hand": Term("off hand", -10),
    "light-off-hand": Term("light off-hand weapon", 2),
}


@lru_cache(maxsize=256)
def _terms_for(words: frozenset[str]) -> list[Term]:
    return [term for word, term in _CIRCUMSTANCES.items() if word in words]


def is_unseen(creature: Stats, by: Stats, feet: int | None = None) -> bool:
    if "ethereal" in creature.traits:
        return by.traits.isdisjoint((*_FIND_THE_INVISIBLE, "ethereal", BLINKING))
    if "invisible" not in creature.conditions:
        return False
    reach = {"blindsight": by.senses.blindsight, "true-seeing": TRUE_SIGHT}
    if any((feet or 0) <= reach.get(x, UNLIMITED) for x in _FIND_THE_INVISIBLE if x in by.traits):
        return False
    shared = [each.origin for each in by.creature.effects if "shares-veil" in each.traits]
    veils = (each for each in creature.creature.effects if "invisible" in each.conditions)
    return not (shared and all(each.origin in shared for each in veils))


class Strike(Struct, frozen=True):
    attacker: Stats
    defender: Stats  # as this attacker finds it
    attack: Attack
    tactics: Tactics
    situation: Situation  # for the attacker's predicates
    incoming: Situation  # for the defender's
    who: CreatureId
    target: CreatureId

    @property
    def is_against_its_bane(self) -> bool:
        return self.attack.bane in self.situation.against

    @property
    def is_off_guard(self) -> bool:
        return "off-guard" in self.situation.words

    def bonus(self, printed: int) -> Total:
        """Returns the attack bonus of a creature that makes the attack itself."""
        attacker, attack = self.attacker, self.attack
        found = attacker.attack(printed, self.situation).joined(self.circumstances())
        if attacker.creature.scene:
            found = found.joined(water_terms(attacker, attack, self.tactics.feet))
        if attacker.has_special_effects:
            found = found.joined(help_against(attacker.creature, self.target, "assisted"))
        if attack.ranged and is_too_stiff(
            attacker.sheet, attack, modifier_of(attacker.score("str"))
        ):
            found = found.plus("too weak for the bow", _TOO_WEAK)
        if self.is_against_the_grain:
            found = found.plus(
                "nonlethal" if self.tactics.nonlethal else "lethal", _AGAINST_THE_GRAIN
            )
        return found.plus("bane", BANE) if self.is_against_its_bane else found

    def circumstances(self) -> list[Term]:
        """Returns the terms that would count whoever made the attack."""
        words, tactics = self.situation.words, self.tactics
        terms = [*_terms_for(words)]
        if tactics.bonus:
            terms.append(Term("circumstances", tactics.bonus))
        increment = tactics.feet and self.attack.ranged and self.increment
        if tactics.feet and increment and tactics.feet >= increment:
            terms.append(Term("range", _EACH_INCREMENT * (tactics.feet // increment)))
        return terms

    @property
    def threat(self) -> int:
        """Returns the lowest face that threatens. A weapon's own counts its wielder's feats."""
        attack = self.attack
        is_keen = attack.weapon is None and self.attacker.has("keen", self.situation)
        return 2 * attack.threat - 21 if is_keen else attack.threat

    @property
    def increment(self) -> int | None:
        longer = self.attacker.total("increment", self.situation)
        return self.attack.increment and self.attack.increment * (100 + longer) // 100

    @property
    def is_against_the_grain(self) -> bool:
        """Tells whether the weapon is made to deal the other sort of damage, lethal or not."""
        wanted, attack = self.tactics.nonlethal, self.attack
        if wanted is None or wanted == ("nonlethal" in kinds_of(attack)):
            return False
        return attack.grip != "unarmed" or not (wanted or self.attacker.has("lethal-hands"))

    @property
    def has_cover(self) -> bool:
        one, other = self.attacker, self.defender
        is_near = _BEHIND in one.traits or _BEHIND in other.traits
        is_parted = is_near and are_parted(one.creature, other.creature, _BEHIND)
        return is_parted or "cover" in self.tactics.words

    def armor_class(self) -> Total:
        attack, defender = self.attack, self.defender
        is_linked = self.attacker.has_special_effects
        within = armor_class_within(self.attacker.creature, self.target) if is_linked else None
        if within is not None:
            return total_of("from inside", within)
        found = defender.armor_class(
            touch=attack.touch, unready=self.is_off_guard, situation=self.incoming
        )
        if defender.has_special_effects:
            found = found.joined(help_against(defender.creature, self.who, "guarded"))
        if "brilliant energy" in attack.qualities and not attack.touch:
            found = found.plus("brilliant energy", -_armor_and_shield(defender.sheet, found))
        if self.has_cover and not self.attacker.has("ignores-cover", self.situation):
            found = found.plus("cover", _COVER)
        return found


def strike_at(
    attacker: Stats,
    defender: Stats,
    attack: Attack,
    tactics: Tactics = PLAIN,
    words: tuple[str, ...] = (),
    against: tuple[str, ...] = (),
) -> Strike:
    """Describes an attack. `words` and `against` are what only the caller knows of it."""
    who, weapon = attacker.creature.id, situation_of(attack)
    words += tactics.words
    if defender.has_special_effects:
        words += ("chosen-foe",) if link_to(defender.creature, who, "watching") else ()
        defender = facing(defender, who, ranged=attack.ranged)
    if "unforeseen" in attacker.traits:
        defender = caught_off_guard(defender)
    unready = BLINKING in attacker.traits and defender.traits.isdisjoint(_SEE_THE_ETHEREAL)
    if "invisible" in attacker.conditions:
        unseen = is_unseen(attacker, defender, tactics.feet)
        unseen = unseen and not defender.has("ignores-unseen", weapon)
        words, unready = words if unseen else (*words, "perceived"), unready or unseen
    if defender.dex_denied_by(unready):
        words += ("off-guard",)
    sides = attacker.own_words, defender.own_words
    situations = _situations(weapon, *sides, words, against, tactics.feet or 0, tactics.arrows)
    return Strike(attacker, defender, attack, tactics, *situations, who, defender.creature.id)


@lru_cache(maxsize=1024)
def _situations(
    weapon: Situation,
    attacker: frozenset[str],
    defender: frozenset[str],
    words: tuple[str, ...],
    against: tuple[str, ...],
    feet: int,
    arrows: int,
) -> tuple[Situation, Situation]:
    circumstances = weapon.words.union(words)
    return (
        Situation(
            weapon.using, weapon.against.union(defender, against), circumstances, feet, arrows
        ),
        Situation(frozenset(), weapon.against | attacker, circumstances, feet, arrows),
    )


def _armor_and_shield(sheet: Sheet, armor_class: Total) -> int:
    """Returns how much of an AC comes from armor and shields.

    If the sheet gives no parts, only a humanoid is taken to wear any.
    """
    printed = sum(points for kind, points in sheet.ac_parts.items() if plain_name(kind) in _WORN)
    if not sheet.ac_parts and sheet.type == "humanoid":
        printed = sheet.ac - sheet.touch_ac
    counted = (step for step in armor_class.steps if not step.left_out)
    return printed + sum(step.amount for step in counted if step.type in _WORN)
