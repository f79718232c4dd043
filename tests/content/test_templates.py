"""Templates on the starter set, and against the SRD's printed samples."""

import pytest
from msgspec.structs import replace

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from rules.srd.weapons import every_attack
from tests.support import SHARED, needs_shared
from tracker.content.starters import starter_sheet, starter_tables
from tracker.content.templates import TEMPLATES, with_template
from tracker.importers.files import survey_file
from tracker.importers.library import Library
from tracker.importers.names import play_name
from tracker.importers.reading import Reading
from tracker.sheets.keys import build_sheet, sheet_values


def keys_of(query, *keys):
    values = sheet_values(Library().find(query))
    return [values.get(key) for key in keys]


def test_a_fiendish_dire_wolf():
    assert keys_of("fiendish dire wolf", "type", "align", "int", "cr", "sr", "dr", "resist") == [
        *("magical beast", "NE", "3", "4", "11", "5/magic", "cold:5, fire:5")
    ]
    assert keys_of("dire wolf, fiendish", "attacks") == ["bite +11 melee (1d8+10 magic plus trip)"]


def test_a_small_celestial_has_no_damage_reduction_and_a_great_one_has_more():
    assert keys_of("celestial dog", "cr", "sr", "dr") == ["1/3", "6", None]
    assert keys_of("celestial purple worm", "cr", "sr", "dr") == ["14", "21", "10/magic"]


def test_a_celestial_lion_smites_the_evil(table):
    table.play("add celestial lion", "add Fiend hp=50 align=CE")
    table.play("attack Celestial Fiend claw smite attack=15 damage=1")
    assert table["Fiend"].hp == 50 - 6 - 5


def test_a_zombie_makes_no_full_attack(table):
    table.play("pc Ann hp=50", "add owlbear zombies x2")
    assert "single actions only" in table.refuses("full 'Owlbear Zombie 1' Ann")


def test_the_vampire_template_makes_the_sample_vampire():
    fighter = build_sheet(
        "Fighter",
        {"hp": "42", "class": "fighter5", "cr": "5", "bab": "5", "ac": "15", "ac_parts": "armor:4"}
        | {"str": "16", "dex": "13", "con": "14", "wis": "12", "init": "1", "max_dex": "4"}
        | {"fort": "6", "ref": "2", "will": "2", "attacks": "longsword +8 1d8+3/19-20"},
    )
    made, sample = with_template(fighter, "vampire"), starter_sheet("Vampire")
    assert figures(made) == figures(sample)
    assert (made.dr, made.drain_dc, made.resist) == (sample.dr, 14, sample.resist)
    assert (made.abilities, set(made.attacks)) == (sample.abilities, set(sample.attacks))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("celestial orc", "is evil"),
        ("fiendish unicorn", "is good"),
        ("ghoul zombie", "undead type"),
        ("rat swarm skeleton", "is a swarm"),
        ("vampire wolf", "animal type"),
        ("fiendish", "There is no"),
        ("fiendish fiendish wolf", "There is no"),
    ],
)
def test_a_template_that_does_not_fit_is_refused(query, reason):
    with pytest.raises(Refusal, match=reason):
        Library().find(query)


def test_templates_add_up():
    assert keys_of("fiendish vampire orc", "type", "sr", "drain") == ["undead", "6", "2"]


@pytest.mark.parametrize("template", TEMPLATES)
def test_whatever_a_template_makes_can_be_kept(template):
    made, reasons = [], []
    for name in starter_tables():
        try:
            made.append(with_template(starter_sheet(name), template))
        except Refusal as refusal:
            reasons.append(str(refusal))
    assert all("can't be" in reason for reason in reasons)
    assert len(made) > 9
    kept = (build_sheet(sheet.name, sheet_values(sheet)) for sheet in made)
    assert [
        a.name for a, b in zip(made, kept, strict=True) if sheet_values(a) != sheet_values(b)
    ] == []


def figures(sheet):
    plain = {key: getattr(sheet, key) for key in ("hp", "level", "cr", "init", "ac", "bab", *SAVES)}
    scores = {score: sheet.score(score) for score in SCORES}
    return plain | scores | {"touch": sheet.touch_ac, "flat": sheet.flat_ac}


def swings(sheet):
    return {(each.bonuses, each.damage[0].amount) for each in every_attack(sheet)}


@pytest.fixture(scope="module")
def srd():
    found = (each for page in (SHARED / "srd/monsters").iterdir() for each in survey_file(page))
    sheets = (each.sheet for each in found if isinstance(each, Reading))
    return {play_name(sheet.name): replace(sheet, name=play_name(sheet.name)) for sheet in sheets}


@needs_shared
@pytest.mark.parametrize(
    ("sample", "other_figures", "other_swings"),
    [
        *(
            (f"{name} Skeleton", {}, set())
            for name in ("Wolf", "Owlbear", "Troll", "Chimera", "Ettin")
        ),
        *((f"{name} Zombie", {}, set()) for name in ("Troglodyte", "Ogre", "Minotaur")),
        # These samples break the template's own rules, which we follow.
        ("Cloud Giant Skeleton", {}, {((18,), "1d6+12")}),  # It lost its slam.
        ("Young Adult Red Dragon Skeleton", {"will": 11}, set()),
        ("Kobold Zombie", {"str": 11}, {((2,), "1d4"), ((2,), "1d3+1")}),
        ("Bugbear Zombie", {}, {((3,), "1d6+3"), ((6,), "1d6+4")}),  # Strength isn't all counted.
        ("Wyvern Zombie", {"touch": 9}, {((11,), "2d8+5"), ((11,), "1d6+5"), ((11,), "1d8+5")}),
        ("Gray Render Zombie", {"ac": 21, "flat": 21}, {((16,), "1d8+7")}),
    ],
)
def test_the_printed_samples(srd, sample, other_figures, other_swings):
    base, _, template = sample.rpartition(" ")
    made = with_template(srd[base], template.lower())
    assert (
        dict(figures(made).items() - figures(srd[sample]).items()),
        swings(made) - swings(srd[sample]),
    ) == (other_figures, other_swings)
