"""Foes from three words, and the dragons that are finished in the same way."""

import pytest
from msgspec.structs import replace

from rules.abilities.tree import options_of
from rules.gear.wielding import unfamiliar_armor_penalty
from rules.model.base import SCORES
from rules.model.keywords import PERSONAL
from rules.srd.classes import CLASSES
from tracker.content.catalogue import catalogue
from tracker.content.prerequisites import unmet, unmet_for_class
from tracker.content.starters import starter_sheet
from tracker.importers.library import Library

READY_MADE = [name for name, known in CLASSES.items() if known.kind != "prestige"]
KINDS = ("human", "dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling", "goblin", "ogre")


@pytest.mark.slow
@pytest.mark.parametrize("name", READY_MADE)
def test_every_level_of_a_class_fights_a_round(table, name):
    table.play("pc Post hp=9000 ac=5 fort=50", "init Post 1")
    for level in range(1, 21):
        table.play(f'add L{level:02} from="{KINDS[level % len(KINDS)]} {name} {level}"')
    table.play("init foes 20", "start")
    while (foe := table.now.turn) != "Post":
        sheet, hp = table.creature(foe).sheet, table["Post"].hp
        table.play(f"full {foe} Post attack=19,19,19,19,19 confirm=1,1,1,1,1 save=9,9,9,9")
        assert table["Post"].hp < hp
        if spells := sheet.prepared.get(max(sheet.prepared, default=0)):
            slots = sum(table[foe].slots)
            table.play(f"{casting(foe, spells[0])} save=20,20")
            assert sum(table[foe].slots) == slots - 1
        assert_legal(sheet, name)
        table.play("next")


def casting(caster, spell):
    ability = catalogue("spells").ability(spell)
    target = caster if ability.harmless or PERSONAL in ability.tags else "Post"
    choice = "".join(f' as="{each}"' for each in options_of(ability)[:1])
    return f"cast {caster} {spell} on={target}{choice}"


def assert_legal(sheet, name):
    assert not [each.name for each in sheet.features if each.unknown]
    assert not [feat for feat in sheet.feats if unmet(sheet, feat)]
    assert not unmet_for_class(sheet, name)
    assert len(sheet.feats) >= 1 + sheet.level // 3 - (2 if sheet.racial_hit_dice else 0)
    assert not [each.name for each in sheet.gear if each.stowed]
    assert not unfamiliar_armor_penalty(sheet)


def test_three_words_make_a_named_foe(table):
    table.play("add goblin adept 3 x2", "plan camp dwarf fighter 2", "ally half-elf bard 1 hp=9")
    assert (table["Goblin Adept 2"].cr, table["Goblin Adept 2"].hp) == ("1", 16)
    assert table.state.encounters["camp"][0].sheet.name == "Dwarf Fighter"
    assert table["Half-Elf Bard"].max_hp == 9


def test_the_elite_array_goes_over_the_race_and_grows_with_the_levels():
    sheet = Library().find("half-orc barbarian 8")
    assert [sheet.score(each) for each in SCORES] == [15 + 2 + 2, 13, 14, 8, 12, 6]


def test_a_monster_keeps_its_weapon_and_gets_back_the_speed_that_its_armor_took():
    ogre = Library().find("ogre fighter 1")
    assert ogre.attacks[0].weapon == "greatclub"
    assert "shield" not in ogre.ac_parts
    assert Library().find("ogre rogue 1").speed == 40


def test_a_template_goes_on_after_the_levels():
    lich = Library().find("lich wizard 11")
    assert (lich.name, lich.cr, lich.hp) == ("Lich Wizard", "13", 71)
    assert tuple(map(len, lich.prepared.values())) == lich.slots
    assert Library().find("fiendish orc fighter 8").sr == 13


def test_a_number_after_a_name_of_your_own_is_still_hit_points(table):
    table.play("add Evil Wizard 12", "add Fighter 20", 'add "Orc Warrior" 9', "add Orc Bard 30")
    assert [each.hp for each in table.state.creatures.values()] == [12, 20, 9, 30]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("add gobln adept 3", "Goblin"),
        ("add wolf fighter 3", "Intelligence of 3"),
        ("add orc assassin 3", "no ready-made assassin"),
        ('add Boss from="orc fighter 21"', "from 1 to 20"),
    ],
)
def test_what_cannot_be_made_is_refused(table, line, reason):
    assert reason in table.refuses(line)


def test_a_class_of_your_own_choosing(tmp_path):
    folder = tmp_path / "config/roundkeeper"
    folder.mkdir(parents=True)
    (folder / "ready_made.toml").write_text('[warrior]\nweapon = "halberd"\n')
    orc = Library().find("orc warrior 2")
    assert (orc.attacks[0].weapon, orc.feats) == ("halberd", ("Weapon Focus (halberd)",))


def test_a_dragon_gains_feats_skills_and_spells_and_keeps_its_printed_figures():
    dragon, printed = Library().find("adult red dragon"), starter_sheet("Adult Red Dragon")
    assert (len(dragon.feats), dragon.skills["spot"], len(dragon.skills)) == (8, 25, 9)
    assert [len(each) for each in dragon.prepared.values()] == [7, 5, 3, 2]
    assert replace(dragon, feats=(), features=(), skills={}, prepared={}) == printed
    assert Library().find("wyvern").feats == starter_sheet("Wyvern").feats
