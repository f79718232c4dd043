"""Templates on the starter set, and against the SRD's printed samples."""

import pytest
from msgspec.structs import replace

from rules.model.base import SAVES, SCORES
from rules.refusal import Refusal
from rules.srd.weapons import every_attack
from tests.support import SHARED, needs_shared
from tracker.content.starters import starter_sheet, starter_tables
from tracker.content.templates import templates, with_template
from tracker.importers.files import survey_file
from tracker.importers.library import Library
from tracker.importers.names import play_name
from tracker.importers.reading import Reading
from tracker.sheets.keys import build_sheet, sheet_values


def templated(base, name):
    return with_template(base, name, Library().find)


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
    made, sample = templated(fighter, "vampire"), starter_sheet("Vampire")
    assert figures(made) == figures(sample)
    assert (made.dr, made.drain_dc, made.resist) == (sample.dr, 14, sample.resist)
    assert (made.abilities, set(made.attacks)) == (sample.abilities, set(sample.attacks))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("celestial orc", "is not evil"),
        ("fiendish unicorn", "is not good"),
        ("ghoul zombie", "is not undead"),
        ("rat swarm skeleton", "is not swarm"),
        ("vampire wolf", "is humanoid or monstrous humanoid"),
        ("half-fiend wolf", "int >= 4"),
        ("wererat ogre", "so far from its own size"),
        ("fiendish", "There is no"),
        ("fiendish fiendish wolf", "There is no"),
    ],
)
def test_a_template_that_does_not_fit_is_refused(query, reason):
    with pytest.raises(Refusal, match=reason):
        Library().find(query)


def test_a_template_is_told_from_another_within_its_name():
    names = (
        "half-celestial human warrior 1",
        "celestial gold half-dragon lion",
        "fiendish werewolf orc",
    )
    assert [Library().find(each).name for each in names] == [
        *("Half-Celestial Human Warrior", "Celestial Half-Dragon Lion", "Fiendish Orc Werewolf")
    ]


def test_templates_add_up():
    assert keys_of("fiendish vampire orc", "type", "sr", "drain") == ["undead", "6", "2"]


@pytest.mark.parametrize("template", sorted({each.title for each in templates().values()}))
def test_whatever_a_template_makes_can_be_kept(template):
    made, reasons = [], []
    peoples = "Orc", "Gnoll", "Bugbear", "Harpy", "Minotaur", "Medusa"
    for name in [*peoples, *list(starter_tables())[::5]]:
        try:
            made.append(templated(starter_sheet(name), template))
        except Refusal as refusal:
            reasons.append(str(refusal))
    assert all("can't take" in reason for reason in reasons)
    assert len(made) >= 3
    kept = (build_sheet(sheet.name, sheet_values(sheet)) for sheet in made)
    assert [
        a.name for a, b in zip(made, kept, strict=True) if sheet_values(a) != sheet_values(b)
    ] == []


def test_a_half_dragon_breathes_as_its_colour_does(table):
    table.play("add half-blue-dragon ogre", "pc Ann hp=60")
    ogre = table["Half-Dragon Ogre"]
    assert (ogre.type, ogre.align, ogre.cr, ogre.str, ogre.ac) == ("dragon", "LE", "5", 29, 20)
    assert ogre.max_hp == 29 + 4 + 4  # d10s, and 2 more Con
    assert "DC 15" in table.play("use Half-Dragon breath on=Ann save=1 damage=20")
    table.play("dmg Half-Dragon 9 electricity")
    assert (table["Ann"].hp, table["Half-Dragon Ogre"].hp) == (40, 37)


def test_a_colour_that_belongs_to_the_creature_stays_with_it():
    assert Library().find("half-dragon black bear").name == "Half-Dragon Black Bear"


def test_a_half_fiend_gains_claws_a_bite_and_the_spells_of_its_hit_dice():
    fiend = Library().find("half-fiend ogre")
    assert [each.name for each in fiend.abilities] == ["smite good", "darkness", "desecrate"]
    assert sheet_values(fiend)["full_attack"].endswith(
        "2 claws +9 melee (1d6+7 magic) and bite +4 melee (1d8+3 magic)"
    )
    assert (fiend.cr, fiend.sr, fiend.bab, fiend.will) == ("4", 14, 3, 1)


def test_a_half_celestial_resists_poison(table):
    table.play('add Seraph from="half-celestial human warrior 1"')
    table.play(f"poison Seraph arsenic save={9 - table['Seraph'].fort}")
    assert table["Seraph"].con == 16


def test_a_ghost_leaves_its_armor_and_weapons_behind():
    assert keys_of("ogre ghost", "ac", "touch", "hp", "con", "attacks") == [
        *("9", "9", "29", "-", "incorporeal touch +1 melee (corrupting touch)")
    ]


def test_a_lich_paralyzes_with_a_touch(table):
    table.play("add gnoll lich", "pc Ann hp=30")
    table.play("attack Gnoll Ann touch attack=15 save=1,1 damage=3")
    assert (table["Ann"].hp, "paralyzed" in table["Ann"].conditions) == (22, True)


def test_a_lycanthrope_of_any_base_changes_its_form(table):
    table.play("add ogre werewolf")
    assert (table["Ogre Werewolf"].level, table["Ogre Werewolf"].str) == (6, 21)
    table.play('use Ogre alternate form creature="ogre werewolf hybrid form"', "dmg Ogre 12")
    wolf = table["Ogre Werewolf"]
    assert (wolf.str, wolf.max_hp - wolf.hp) == (23, 2)


def write_templates(tmp_path, text):
    folder = tmp_path / "config/roundkeeper"
    folder.mkdir(parents=True)
    (folder / "templates.toml").write_text(text)


def test_a_template_of_your_own(tmp_path):
    write_templates(
        tmp_path,
        """[stony]
        needs = "living"
        cr = { 1 = "+1", 4 = "+2" }
        dex = "-2"
        natural_armor = "+4"
        speed = "at most 20"
        dr.large = "5/adamantine"
        abilities = ["dust: area; fort ${10 + 1/2 levels + con}: blinded for 1r"]
        """,
    )
    assert keys_of("stony wolf", "cr", "ac", "ref", "speed", "dr") == ["2", "17", "4", "20", None]
    assert keys_of("ogre stony", "cr", "dr") == ["5", "5/adamantine"]
    assert "fort 14" in keys_of("stony ogre", "abilities")[0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('strr = "+2"', "template's strr: There is no key 'strr'"),
        ('str = "more"', "template's str:"),
        ('needs = "undaed"', "template's needs: .*undead"),
        ('weapons = ["bite 1d4/1d6"]', "or nine from Fine"),
        ('sr = "${lots}"', "template's sr: 'lots' isn't an amount"),
        ('like = "vampyre"', "vampire"),
        ("varieties = 3", "a table of blanks"),
        ('animal = "odd wolf"', "the name of a creature in the library"),
        ("cr = ", "not valid TOML"),
    ],
)
def test_a_broken_template_is_refused_with_its_cause(tmp_path, line, reason):
    write_templates(tmp_path, f"[odd]\n{line}\n")
    with pytest.raises(Refusal, match=reason):
        Library().find("odd wolf")
    assert Library().find("wolf").name == "Wolf"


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


@pytest.mark.slow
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
    made = templated(srd[base], template.lower())
    assert (
        dict(figures(made).items() - figures(srd[sample]).items()),
        swings(made) - swings(srd[sample]),
    ) == (other_figures, other_swings)
