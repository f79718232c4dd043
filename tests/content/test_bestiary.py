"""The SRD creatures' entries: how they are read, and that each is taken by its page."""

import pytest

from rules.model.keywords import EXTRAORDINARY, SPELL_LIKE, SUPERNATURAL
from tests.support import SHARED, needs_shared
from tracker.content.bestiary import entry_for, varieties, written_names
from tracker.content.completeness import left_to_gm
from tracker.content.starters import starter_sheet, starter_tables
from tracker.importers.files import read_text, survey_file
from tracker.importers.names import play_name
from tracker.importers.reading import Reading
from tracker.sheets.abilities import describe_ability

HARPY = """Harpy
Medium Monstrous Humanoid
Hit Dice: {dice}d8 (31 hp)
Armor Class: 13, touch 12, flat-footed 11
Attack: Club +7 melee (1d6)
Special Attacks: Captivating song (DC {dc}){more}
"""


@pytest.fixture(scope="module")
def printed():
    folders = (SHARED / "srd" / name for name in ("monsters", "epic", "psionics"))
    results = (
        each for folder in folders for page in folder.iterdir() for each in survey_file(page)
    )
    return {play_name(each.sheet.name): each.sheet for each in results if isinstance(each, Reading)}


def abilities(sheet):
    return {each.name: each for each in sheet.abilities}


def harpy(dice=7, dc=16, more=""):
    return read_text(HARPY.format(dice=dice, dc=dc, more=more))[0].sheet


def test_a_block_with_no_paragraphs_gets_the_abilities_of_its_entry():
    song = abilities(harpy())["captivating song"]
    assert song.outcomes == abilities(starter_sheet("Harpy"))["captivating song"].outcomes
    assert SUPERNATURAL in song.tags


@pytest.mark.parametrize("other", [{"dice": 12}, {"dc": 19}, {"more": "\nCMB +7; CMD 20"}])
def test_a_creature_that_only_shares_the_name_does_not(other):
    assert "will 16" not in describe_ability(abilities(harpy(**other))["captivating song"])


def test_a_special_attack_that_the_entry_lacks_is_left_to_the_gm():
    assert "shriek" in left_to_gm(harpy(more=", shriek"))


def test_a_table_gives_each_age_its_figures_and_all_that_the_younger_have():
    young, adult = (abilities(starter_sheet(f"{age} Red Dragon")) for age in ("Young", "Adult"))
    assert list(young) == ["breath weapon"]
    assert "ref 26 half: 12d10 fire" in describe_ability(adult["breath weapon"])
    assert "2d8+16" in describe_ability(adult["crush"])
    assert adult["locate object"].limit.uses == 6


@pytest.mark.slow
@needs_shared
def test_every_entry_is_of_a_printed_creature_and_is_taken_by_it(printed):
    def is_taken(name):
        entry, sheet = entry_for(name), printed[name]
        ours = entry.abilities_for(sheet)
        return entry.hit_dice == sheet.level and all(
            each.name in abilities(sheet) and each.outcomes == abilities(sheet)[each.name].outcomes
            for each in ours
        )

    unprinted = {*varieties(), *starter_tables().keys() - printed.keys()}
    assert [name for name in written_names() if name not in unprinted and not is_taken(name)] == []


@pytest.mark.slow
@needs_shared
def test_every_entry_accounts_for_all_that_its_page_lists(printed):
    def unaccounted(name):
        ours = {each.name for each in entry_for(name).abilities_for(printed[name])}
        own = printed[name].abilities
        return [each.name for each in own if each.name not in ours and each.trigger != "always"]

    written = printed.keys() & written_names()
    assert {name: left for name in written if (left := unaccounted(name))} == {}


def test_every_ability_of_a_written_starter_is_of_one_kind():
    kinds = {EXTRAORDINARY, SUPERNATURAL, SPELL_LIKE}
    sheets = map(starter_sheet, starter_tables().keys() & written_names())
    running = (each for sheet in sheets for each in sheet.abilities if each.outcomes or each.casts)
    assert [each.name for each in running if len(kinds.intersection(each.tags)) > 1] == []
