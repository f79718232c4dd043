"""The SRD's classed, advanced and templated samples, rebuilt from their parts.

A sample's feats are taken as printed, and so are its scores unless only a template made them.
Each figure in which we differ is listed with our value, and with the reason.
"""

import pytest

from rules.abilities.tree import walk
from rules.model.ability import SavingThrow
from rules.model.base import SAVES, SCORES
from rules.monsters.advancement import with_hit_dice
from rules.parts.figures import parts_of
from rules.srd.weapons import every_attack
from tests.support import SHARED, needs_shared
from tracker.content.building import built
from tracker.content.made import Maker
from tracker.content.peoples import bare
from tracker.importers.files import survey_file
from tracker.importers.names import name_words, play_name
from tracker.importers.reading import Reading

pytestmark = [pytest.mark.slow, needs_shared]

_FIELDS = ("level", "size", "hp", "init", "ac", "bab", "grapple", *SAVES, "cr")

# The sample, what it is made from, its classes and its gear.
IMPROVED = [
    ("Ogre Barbarian", "ogre", "barbarian4", "+1 greatclub, +1 hide armor, ring of protection +1"),
    ("Troll Hunter", "troll", "ranger6", "+1 chain shirt, +1 battleaxe"),
    (
        *("Harpy Archer", "harpy", "fighter7"),
        "+1 frost composite longbow (+1 Str bonus), +3 studded leather, lesser bracers of archery, "
        "cloak of resistance +2, ring of protection +1",
    ),
    ("Mummy Lord", "mummy", "cleric10", "+2 half-plate, cloak of resistance +2"),
    ("Aboleth Mage", "aboleth", "wizard10", ""),
    ("Hound Archon Hero", "hound archon", "paladin11", "+2 cold iron greatsword, +3 full plate"),
    ("Frost Giant Jarl", "frost giant", "blackguard8", "+2 frost greataxe, +2 full plate"),
    ("Celestial Charger", "unicorn 8 hd", "cleric7", "bracers of armor +5"),
    (
        *("Golden Protector", "celestial gold half-dragon lammasu 10 hd", ""),
        "bracers of armor +2, ring of protection +1",
    ),
    ("Abyssal Greater Basilisk", "fiendish basilisk 18 hd", "", ""),
    ("Nessian Warhound", "hellhound 12 hd", "", "+2 chain shirt"),
    ("Cauchemar Nightmare", "nightmare 15 hd", "", ""),
    ("Greater Shadow", "shadow 9 hd", "", ""),
    ("Greater Stone Golem", "stone golem 42 hd", "", ""),
    ("Elder Black Pudding", "black pudding 20 hd", "", ""),
]
# The sample, and the name that makes it.
TEMPLATED = [
    ("Advanced Megaraptor Skeleton", "megaraptor skeleton 12 hd"),
    *(
        (f"{name} {kind}", f"{name} {kind}")
        for kind, names in {
            "Skeleton": "Wolf/Owlbear/Troll/Chimera/Ettin/Cloud Giant/Young Adult Red Dragon",
            "Zombie": "Kobold/Troglodyte/Bugbear/Ogre/Minotaur/Wyvern/Gray Render",
        }.items()
        for name in names.split("/")
    ),
    ("Hill Giant Dire Wereboar Giant Form", "hill giant dire wereboar"),
    ("Hill Giant Dire Wereboar Hybrid Boar Form", "hill giant dire wereboar hybrid form"),
    ("Hill Giant Dire Wereboar Dire Boar Form", "hill giant dire wereboar animal form"),
]
# Each is on a human warrior of level 1, whose scores are the same in all.
LYCANTHROPES = {
    "werewolf": "Wolf", "werebear": "Bear", "wereboar": "Boar", "wererat": "Dire Rat",
    "weretiger": "Tiger",
}  # fmt: skip

DIFFERENCES = {
    # The sample has one Hit Die at its highest, as only a party member does here.
    "Troll Hunter": {"hp": 126},
    "Harpy Archer": {"hp": 98},
    # So have these two. From here on, each rating was judged, and we follow the guidelines.
    "Hound Archon Hero": {"hp": 138, "cr": "15"},
    "Celestial Charger": {"hp": 150, "cr": "7"},
    "Nessian Warhound": {"cr": "8"},
    "Cauchemar Nightmare": {"cr": "10"},
    "Greater Shadow": {"cr": "4"},
    "Greater Stone Golem": {"cr": "19"},
    # The sample counts a Dex bonus, which half-plate doesn't allow.
    "Mummy Lord": {"ac": 29, "touch": 10, "cr": "11"},
    # Its own dice add up to 187, and its own parts to these saves.
    "Aboleth Mage": {"hp": 187, "fort": 14, "will": 16, "cr": "13"},
    # Its own dice add up to 239. Past 20 Hit Dice we follow the epic tables, and it doesn't.
    "Frost Giant Jarl": {
        "hp": 239,
        "cr": "13",
        "bab": 17,
        "grapple": 32,
        "attack": 29,
        "ref": 14,
        "will": 14,
    },
    # Growth and Improved Natural Attack each enlarge the bite.
    "Abyssal Greater Basilisk": {"damage": "3d6+10"},
    # The sample lacks the natural armor that growth brings.
    "Elder Black Pudding": {"ac": 5, "flat": 5, "cr": "10"},
    # These break their template's own rules.
    "Young Adult Red Dragon Skeleton": {"will": 11},
    "Kobold Zombie": {"str": 11, "grapple": -3, "attack": 2, "damage": "1d6"},
    "Wyvern Zombie": {"touch": 9, "damage": "1d8+5"},
    "Gray Render Zombie": {"ac": 21, "flat": 21},
    "Wererat Hybrid Form": {"cr": "3"},
    "Wererat Dire Rat Form": {"cr": "3", "attack": 5},
    "Weretiger Hybrid Form": {"con": 18, "hp": 56, "fort": 11},
    "Weretiger Tiger Form": {"con": 18, "hp": 56, "fort": 11},
    # The sample's dice hold 3 hit points for Toughness, which it doesn't have.
    "Hill Giant Dire Wereboar Giant Form": {"hp": 182},
    "Hill Giant Dire Wereboar Hybrid Boar Form": {"hp": 182},
    "Hill Giant Dire Wereboar Dire Boar Form": {"hp": 182},
}


@pytest.fixture(scope="module")
def srd():
    found = (each for page in (SHARED / "srd/monsters").iterdir() for each in survey_file(page))
    sheets = (each.sheet for each in found if isinstance(each, Reading))
    return {name_words(play_name(sheet.name)): sheet for sheet in sheets}


def made(srd, name, without):
    def listed(query):
        return None if name_words(query) == name_words(without) else srd.get(name_words(query))

    return Maker(listed, name_words).made(name)


def figures(sheet):
    found = {field: getattr(sheet, field) for field in _FIELDS}
    if sheet.grapple is None:
        found["grapple"] = parts_of(sheet)["grapple"].value
    return found | {"touch": sheet.touch_ac, "flat": sheet.flat_ac}


def check(sample, ours, printed, *, with_scores=False):
    """Compares the figures, and the first printed attack with a weapon that both have."""
    weapon, own = next(
        (one, other)
        for one in every_attack(printed)
        for other in every_attack(ours)
        if one.weapon == other.weapon
    )
    theirs = figures(printed) | {"attack": weapon.bonuses[0], "damage": swing(weapon)}
    mine = figures(ours) | {"attack": own.bonuses[0], "damage": swing(own)}
    if with_scores:
        theirs |= {score: printed.score(score) for score in SCORES}
        mine |= {score: ours.score(score) for score in SCORES}
    assert dict(mine.items() - theirs.items()) == DIFFERENCES.get(sample, {})


def swing(attack):
    return attack.damage[0].amount if attack.damage else None


@pytest.mark.parametrize(("sample", "base", "classes", "gear"), IMPROVED)
def test_an_improved_monster(srd, sample, base, classes, gear):
    printed, model = srd[name_words(sample)], made(srd, base, sample)
    keys = {score: str(printed.score(score) or "-") for score in SCORES}
    keys |= {"feats": ", ".join(printed.feats), "gear": gear}
    keys |= {"class": classes} if classes else {}
    check(sample, built(sample, keys, bare(model)), printed)


@pytest.mark.parametrize(("sample", "name"), TEMPLATED)
def test_a_templated_monster(srd, sample, name):
    check(sample, made(srd, name, sample), srd[name_words(sample)], with_scores=True)


@pytest.mark.parametrize("form", ["hybrid", "animal"])
@pytest.mark.parametrize("kind", LYCANTHROPES)
def test_a_lycanthrope(srd, kind, form):
    sample = f"{kind} {LYCANTHROPES[kind] if form == 'animal' else form} form".title()
    printed = srd[name_words(sample)]
    keys = {"race": "human", "class": "warrior1", "scores": "13/11/12/10/9/8"}
    villager = built("Villager", keys | {"feats": ", ".join(printed.feats)})
    ours = made(srd | {("villager",): villager}, f"villager {kind} {form} form", sample)
    check(sample, ours, printed, with_scores=True)


@pytest.mark.parametrize("name", ["earth mephit", "water mephit", "behir", "gorgon"])
def test_a_breath_s_dc_follows_hit_dice_and_constitution(srd, name):
    def saves(sheet):
        (breath,) = (each for each in sheet.abilities if each.name == "breath weapon")
        return {each.dc for each in walk(breath.outcomes) if isinstance(each, SavingThrow)}

    small = srd[name_words(name)]
    big = with_hit_dice(small, small.racial_hit_dice + 6)
    gain = 3 + big.modifier("con") - small.modifier("con")
    assert saves(big) == {dc + gain for dc in saves(small)} != set()


def test_the_werewolf_lord(srd):
    printed = srd[name_words("Werewolf Lord Human Form")]
    keys = {"race": "human", "class": "fighter10", "scores": "18/14/14/10/10/12"}
    keys["gear"] = "+2 bastard sword, +2 mithral chain shirt, +3 heavy steel shield"
    keys["gear"] += ", cloak of resistance +2"
    lord = built("Lord", keys | {"feats": ", ".join(printed.feats)})
    ours = made(srd | {("lord",): lord}, "lord dire werewolf", "")
    check("Werewolf Lord", ours, printed, with_scores=True)
