"""Every key of the notation: what it means, and how it is read and written."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, get_args

from rules.limits import MAX_BONUS, MAX_LEVEL, MAX_NUMBER
from rules.model.sheet import Magic
from tracker.sheets import (
    abilities,
    amounts,
    attacks,
    career,
    defences,
    details,
    hits,
    phrases,
    vocabulary,
)


class Key(NamedTuple):
    help: str
    example: str  # a value, without the key or quotes
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    return partial(phrases.read_number, lowest=lowest, highest=highest)


_bonus = _number(-MAX_BONUS, MAX_BONUS)
_count = _number(0, MAX_BONUS)
_level = _number(1, MAX_LEVEL)
_listed = ", ".join
_magic = partial(details.read_one_of, words=get_args(Magic))
_score_name = partial(details.read_choice, choices=vocabulary.SCORE_WORDS)
_counts = partial(phrases.read_counts, highest=MAX_BONUS)
_kinds = (vocabulary.read_kinds, vocabulary.describe_words)
_spells = (career.read_spells, career.describe_spells)

KEYS: Mapping[str, Key] = {
    "hp": Key("hit points", "26", _number(1, MAX_NUMBER)),
    "level": Key("Hit Dice, racial and class", "4", _level),
    "race": Key("a race, or a creature such as goblin", "dwarf", details.read_race),
    "class": Key(
        "class levels, the latest last",
        "fighter2/wizard3",
        career.read_classes,
        career.describe_classes,
    ),
    "hd": Key("racial Hit Dice, to advance a monster", "6", _level),
    "advancement": Key(
        "the fewest Hit Dice at which it has each size",
        "large:7,huge:13",
        details.read_advancement,
        phrases.describe_counts,
    ),
    "hit_dice": Key("the dice for rolled hit points", "4d12+3", phrases.read_dice),
    "xp": Key("experience points", "10500", _number(0, 100 * MAX_NUMBER)),
    "cr": Key("challenge rating", "1/2", details.read_cr),
    "size": Key("size, from fine to colossal", "large", details.read_size),
    "type": Key("creature type", "undead", vocabulary.read_type),
    "subtypes": Key("creature subtypes", "evil,extraplanar", details.read_subtypes, _listed),
    "align": Key("alignment", "CE", details.read_alignment),
    "scores": Key("all six scores, from Str to Cha", "16/12/16/10/10/6", details.read_scores),
    **{
        score: Key(f"{name.title()} score, or - for none", "14", _count)
        for name, score in vocabulary.SCORE_NAMES.items()
    },
    "inherent": Key(
        "inherent bonuses within the scores, so that they don't add up",
        "str:2",
        details.read_inherent,
        phrases.describe_counts,
    ),
    "init": Key("initiative modifier", "2", _bonus),
    "speed": Key("speed in feet", "20", details.read_speed),
    "fly": Key("fly speed in feet", "60", details.read_speed),
    "swim": Key("swim speed in feet", "30", details.read_speed),
    "reach": Key("reach in feet", "10", details.read_speed),
    "senses": Key("senses", "darkvision 60 ft,scent", details.read_names, _listed),
    "ac": Key("Armor Class", "18", _bonus),
    "touch": Key("touch AC, if it doesn't follow from Dex", "12", _bonus),
    "flat": Key("flat-footed AC, if it doesn't follow from Dex", "16", _bonus),
    "ac_parts": Key(
        "bonuses within the AC, so that like ones don't stack",
        "armor:4,shield:2",
        _counts,
        phrases.describe_counts,
    ),
    "max_dex": Key("the most Dex bonus to AC that its armor allows", "4", _count),
    "fort": Key("Fortitude save, the total", "5", _bonus),
    "ref": Key("Reflex save, the total", "2", _bonus),
    "will": Key("Will save, the total", "3", _bonus),
    "bab": Key("base attack bonus", "4", _bonus),
    "grapple": Key(
        "grapple total, if it doesn't follow from base attack, Str and size", "9", _bonus
    ),
    "gear": Key(
        "weapons, armor and items", "+1 full plate, heavy steel shield", details.read_names, _listed
    ),
    "attacks": Key(
        "attacks, parted by 'or'; 'and' joins those of a full attack",
        "longsword +9/+4 1d8+3/19-20 silver",
        attacks.read_attacks,
        attacks.describe_attacks,
    ),
    "full_attack": Key(
        "full attacks, joined by 'and', parted by 'or'",
        "2 claws +9 (1d6+6) and bite +4 (1d6+3)",
        attacks.read_routines,
        attacks.describe_routines,
    ),
    "abilities": Key(
        "special abilities, parted by |, or one as ability=; each replaces any of its name",
        "chill: on hit; fort 12: 1d6 cold",
        abilities.read_abilities,
        abilities.describe_abilities,
    ),
    "poison": Key(
        "poison: DC, initial/secondary damage", "DC 14 1d6 con/2d6 con", hits.read_poison
    ),
    "traits": Key(
        "traits, such as ferocity",
        "diehard,evasion",
        vocabulary.read_traits,
        vocabulary.describe_words,
    ),
    "dr": Key(
        "damage reduction", "5/silver", defences.read_reductions, defences.describe_reductions
    ),
    "resist": Key(
        "energy resistance", "fire:10,cold:5", defences.read_resistances, phrases.describe_counts
    ),
    "immune": Key("immunities", "fire,poison", *_kinds),
    "vulnerable": Key("kinds that deal half as much again", "cold", *_kinds),
    "fast_healing": Key("hit points healed each turn", "5", _count),
    "regeneration": Key(
        "regeneration, and the kinds that stay lethal",
        "5/fire,acid",
        defences.read_regeneration,
        defences.describe_regeneration,
    ),
    "sr": Key("spell resistance", "18", _count),
    "turn_resistance": Key("Hit Dice added against turning", "2", _count),
    "drain": Key("negative levels a hit", "1", _level),
    "drain_by": Key(
        "the attacks that drain, or none (else all melee)", "slam", details.read_names, _listed
    ),
    "drain_dc": Key("DC to remove its negative levels", "14", _count),
    "drain_temp": Key("temporary hp it gains a negative level", "5", _count),
    "spawn": Key("the kind its victims rise as", "wight", str.lower),
    "spawn_time": Key(
        "how long its victims take to rise", "1d4r", amounts.read_span, amounts.describe_span
    ),
    "magic": Key("prepared, spontaneous, dynamic or psionic", "prepared", _magic),
    "casting": Key("the casting ability", "int", _score_name),
    "casts_as": Key("the class whose spells a monster casts", "cleric", career.read_spell_list),
    "cl": Key("caster level, if it doesn't follow from the classes", "9", _level),
    "spell_dc": Key("a printed save DC, before the spell's level is added", "13", _count),
    "printed_dcs": Key(
        "the save DCs that are printed for single spells",
        "color spray:15",
        _counts,
        phrases.describe_counts,
    ),
    "domains": Key("a cleric's domains", "fire,war", details.read_subtypes, _listed),
    "school": Key("a specialist wizard's school", "evocation", career.read_school),
    "barred": Key(
        "a specialist's barred schools", "illusion,necromancy", career.read_schools, _listed
    ),
    "spellbook": Key(
        "the only spells above level 0 that a wizard prepares",
        "sleep,shield",
        career.read_spellbook,
        _listed,
    ),
    "slots": Key("spell slots, from level 0", "4/3/2", career.read_slots, career.describe_slots),
    "prepared": Key("prepared spells, by level", "1: shield, sleep x2; 2: web", *_spells),
    "powers": Key("psionic powers known, by level", "1: mind thrust; 2: ego whip", *_spells),
    "pp": Key("power points", "25", _number(0, MAX_NUMBER)),
    "control": Key("bonus on Control checks", "9", _bonus),
    "heal": Key("Heal skill, the total", "6", _bonus),
    "skills": Key("skill ranks", "climb:4,spot:2", _counts, phrases.describe_counts),
    "checks": Key("skill totals", "spot:7,hide:4", details.read_totals, phrases.describe_counts),
    "feats": Key(
        "feats, the latest last; put one of your own in quotes",
        "Dodge,Diehard",
        details.read_feats,
        _listed,
    ),
    "favored": Key(
        "a ranger's favored enemies in the order chosen, with any higher bonus",
        "undead:4,goblinoid",
        career.read_favored,
        career.describe_favored,
    ),
    "record": Key(
        "each level's hp, score, skill ranks and feats",
        "3: hp 5, Dodge; 4: hp 7, str, climb 2",
        career.read_record,
        career.describe_record,
    ),
    "familiar_of": Key("the master of this familiar", "Mira", str),
    "companion_of": Key("the master of this animal companion", "Kai", str),
    "mount_of": Key("the paladin whose special mount this is", "Ser", str),
    "bonded": Key("the master's level that a companion's typed figures already count", "6", _bonus),
    "notes": Key("notes for the GM alone", "Flees at half hp", details.read_lines, "\n".join),
}
