"""What spells make of a creature's weapons."""

from collections import Counter

from msgspec.structs import replace

from rules.model.ability import Attack, Enchantment, UseAbility
from rules.srd.natures import ALIGNMENTS
from rules.srd.totals import iterative_bonuses, iteratives_at
from rules.srd.weapons import (
    UNKNOWN_DICE,
    dice_of,
    every_attack,
    is_one_of,
    kinds_of,
    resized,
    situation_of,
    with_dice,
    with_kinds,
)
from rules.stats import Stats

_OF_MAGIC = frozenset({"magic", "epic", "ghost-touch", *ALIGNMENTS})


def suits(enchantment: Enchantment, attack: Attack) -> bool:
    """Returns whether the spell can go on a weapon of that sort."""
    kinds = kinds_of(attack)
    blunt = "bludgeoning" in kinds and not {"piercing", "slashing"}.intersection(kinds)
    sorts = {
        "made": attack.grip != "natural",
        "natural": attack.grip in ("natural", "unarmed", None),
        "melee": not attack.ranged,
        "ranged": attack.ranged,
    }
    if attack.touch or (enchantment.keen and blunt):
        return False
    if enchantment.sizes and (attack.ranged or attack.enhancement or (kinds and not blunt)):
        return False
    return all(sorts[sort] for sort in enchantment.sorts)


def as_enchanted(wielder: Stats, attack: Attack) -> Attack:
    """Returns the attack with its wielder's weapon spells worked in.

    A typed attack that isn't on the sheet is taken to be with the enchanted weapon.
    """
    if "antimagic" in wielder.traits:
        gear = (each for each in wielder.sheet.gear if not each.printed)  # It has lapsed already.
        is_gear = any(each.name == attack.name for each in gear)
        return attack if is_gear else without_magic(wielder, attack)
    for effect in wielder.creature.effects:
        spell = effect.enchantment
        if spell is None or not suits(spell, attack):
            continue
        listed = any(each.name == attack.name for each in every_attack(wielder.sheet))
        is_a_fist = attack.grip == "unarmed" and "made" in spell.sorts
        is_named = _is_named(spell, attack) and attack.count == 1  # A pair is `one_by_one`'s.
        if is_named or (not is_a_fist and not (spell.weapon and listed)):
            attack = _under(wielder, attack, spell)
    return attack


def one_by_one(wielder: Stats, attack: Attack) -> list[Attack]:
    """Parts a set of like weapons, such as two claws, if spells are on single ones.

    Each further casting of one spell goes on the next weapon.
    """
    if attack.count == 1 or "antimagic" in wielder.traits:
        return [attack]
    weapons, castings = [replace(attack, count=1)] * attack.count, Counter[str]()
    for effect in wielder.creature.effects:
        if (spell := effect.enchantment) and _is_named(spell, attack) and suits(spell, attack):
            place = castings[effect.name] % attack.count
            weapons[place] = _under(wielder, weapons[place], spell)
            castings[effect.name] += 1
    return weapons if castings else [attack]


def _is_named(spell: Enchantment, attack: Attack) -> bool:
    return spell.weapon is not None and is_one_of(attack, spell.weapon)


def _under(wielder: Stats, attack: Attack, spell: Enchantment) -> Attack:
    """What an amulet gives is in the attack already, and the spell doesn't add to it."""
    held = wielder.held
    given = held.fitting(held.counted.get("damage", ()), situation_of(attack))
    had = (each.modifier.amount for each in given if each.modifier.type == "enhancement")
    spell = replace(spell, bonus=spell.bonus - max(had, default=0))
    return _with_spell(replace(attack, blessed=attack.blessed or spell.blessed), spell)


def _is_keen_by_magic(wielder: Stats, attack: Attack) -> bool:
    return attack.keen and not wielder.has("keen", situation_of(attack))


def has_critical_magic(wielder: Stats, attack: Attack) -> bool:
    bursts = any(each.on_critical for each in attack.damage)
    return bursts or _is_keen_by_magic(wielder, attack) or "vorpal" in attack.qualities


def without_magic(wielder: Stats, attack: Attack) -> Attack:
    """Returns the attack as it is in antimagic, where a magic weapon is only masterwork."""
    if not attack.damage:
        return attack
    lost = _OF_MAGIC.difference(wielder.sheet.subtypes)
    attack = with_kinds(attack, tuple(kind for kind in kinds_of(attack) if kind not in lost))
    attack = replace(attack, blessed=False)
    if not (bonus := attack.enhancement):
        return attack
    if attack.damage[0].amount != UNKNOWN_DICE:
        attack = with_dice(attack, dice_of(attack).plus(-bonus))
    is_made = attack.grip not in ("natural", "unarmed")
    own = {UseAbility(each.name) for each in wielder.sheet.abilities}
    return replace(
        attack,
        riders=tuple(x for x in attack.riders if not isinstance(x, UseAbility) or x in own),
        bonuses=tuple(each - bonus + is_made for each in attack.bonuses),
        damage=attack.damage[:1] if is_made else attack.damage,
        threat=(attack.threat + 21) // 2 if _is_keen_by_magic(wielder, attack) else attack.threat,
        enhancement=0,
        masterwork=is_made,
        bane=None,
        qualities=(),
    )


def as_counted(wielder: Stats, attack: Attack) -> Attack:
    """Returns the attack with the kinds that its wielder lends it, as by a monk's ki."""
    is_lent = attack.damage and "antimagic" not in wielder.traits
    lent = wielder.words_of("counts-as", situation_of(attack)) if is_lent else ()
    return with_kinds(attack, (*kinds_of(attack), *lent)) if lent else attack


def _with_spell(attack: Attack, spell: Enchantment) -> Attack:
    """Enhancements don't add up, nor does one add to a masterwork weapon's +1."""
    to_damage = max(0, spell.bonus - attack.enhancement)
    to_hit = max(0, spell.bonus - max(attack.enhancement, int(attack.masterwork)))
    attack = replace(
        attack,
        bonuses=tuple(bonus + to_hit for bonus in attack.bonuses),
        enhancement=attack.enhancement + to_damage,
        riders=(*attack.riders, *(each for each in spell.riders if each not in attack.riders)),
    )
    if spell.keen and not attack.keen:
        attack = replace(attack, threat=max(2, 2 * attack.threat - 21), keen=True)
    if not attack.damage:
        return attack
    if attack.damage[0].amount != UNKNOWN_DICE:
        attack = with_dice(attack, resized(dice_of(attack), spell.sizes).plus(to_damage))
    attack = with_kinds(attack, _kinds_under(spell, kinds_of(attack)))
    more = (each for each in spell.extras if each not in attack.damage[1:])
    return replace(attack, damage=(*attack.damage, *more))


def _kinds_under(spell: Enchantment, own: tuple[str, ...]) -> tuple[str, ...]:
    """Adds a spell's kinds. An aligned weapon takes no second alignment, but for a blessing."""
    unaligned = tuple(kind for kind in own if kind not in ALIGNMENTS)
    if spell.blessed or unaligned == own:
        return (*unaligned, *spell.kinds)
    return (*own, *(kind for kind in spell.kinds if kind not in ALIGNMENTS))


def with_raised_base_attack(wielder: Stats, attack: Attack) -> Attack:
    """Adds the swings that a raised base attack gives a weapon."""
    had = iteratives_at(wielder.sheet.bab)
    more = iteratives_at(wielder.base_attack) - had
    if more <= 0 or attack.grip in ("natural", "off-hand") or len(attack.bonuses) < had:
        return attack
    *earlier, last = attack.bonuses
    return replace(attack, bonuses=(*earlier, *iterative_bonuses(last, 1 + more)))
