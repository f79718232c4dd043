import pytest

from tracker.content.building import built
from tracker.content.feature_books import books
from tracker.content.prerequisites import unmet, unmet_for_class
from tracker.content.stepped import tables_of


def sheet(levels, **keys):
    return built("Ann", {"class": levels, **keys})


@pytest.mark.parametrize(
    ("levels", "keys", "feat", "lacking"),
    [
        ("fighter1", {}, "Great Cleave", ["Str 13", "Cleave", "Power Attack", "base attack +4"]),
        ("fighter1", {"str": "13", "feats": "power attack"}, "Cleave", []),
        ("fighter4", {"feats": "Weapon Focus (axe)"}, "Weapon Specialization (axe)", []),
        ("rogue9", {}, "Greater Weapon Focus (sap)", ["Weapon Focus (sap)", "fighter level 8"]),
        ("monk1", {}, "Stunning Fist", []),
        ("ranger3", {}, "Diehard", []),
        ("druid4", {"wis": "13"}, "Natural Spell", ["wild shape"]),
        ("cleric1", {}, "Extra Turning", []),
        ("wizard2", {}, "Brew Potion", ["caster level 3"]),
        ("fighter1", {"skills": "climb:4"}, "Mounted Combat", ["Ride 1 rank"]),
        ("fighter1", {}, "Snatch", ["size Huge"]),
        ("fighter1", {}, "A Feat of My Own", []),
    ],
)
def test_what_a_feat_lacks(levels, keys, feat, lacking):
    assert unmet(sheet(levels, **keys), feat) == lacking


def test_what_a_class_lacks():
    assert unmet_for_class(sheet("paladin1", align="LN"), "paladin") == ["good"]
    assert unmet_for_class(sheet("druid1", align="NE"), "druid") == []
    assert unmet_for_class(sheet("cleric3/wizard2"), "mystic theurge") == [
        "arcane spells of level 2"
    ]


def test_every_feat_with_prerequisites_has_an_entry():
    assert tables_of("prerequisites")["feats"].keys() <= books().book("feat").keys()
