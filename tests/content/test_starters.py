"""The starter set against the SRD, and in play."""

import json
import re
from pathlib import Path

import pytest

from rules.abilities.tree import options_of, walk
from rules.abilities.uses import abilities_of
from rules.model.ability import SavingThrow
from rules.model.base import SAVES, SCORES
from rules.model.creature import Creature
from rules.rulebook import RULES
from rules.srd.weapons import every_attack
from tests.support import SHARED, needs_shared
from tracker.content import building
from tracker.content.bestiary import entry_for
from tracker.content.catalogue import our_catalogue
from tracker.content.equipping import equipped
from tracker.content.starters import starter_sheet, starter_tables
from tracker.grammar.ability_names import abilities_called
from tracker.importers.files import survey_file
from tracker.importers.library import Library
from tracker.importers.names import play_name
from tracker.importers.reading import Reading
from tracker.sheets.abilities import describe_ability

SAMPLES = {"Evil Cleric", "Ghost", "Lich", "Vampire"}  # The SRD prints no figures for these.
PRINTED_AS = {"Skeleton": "Human Warrior Skeleton", "Zombie": "Human Commoner Zombie"}


@pytest.fixture(scope="module")
def starters():
    return {name: starter_sheet(name) for name in starter_tables()}


@pytest.fixture(scope="module")
def printed(starters):
    rows = map(json.loads, (SHARED / "srd/monsters.jsonl").read_text("utf-8").splitlines())
    by_name = {
        play_name(row["name"]): {key: str(text).replace("–", "-") for key, text in row.items()}
        for row in rows
    }
    names = starters.keys() - SAMPLES
    return [(starters[name], by_name[PRINTED_AS.get(name, name)]) for name in sorted(names)]


def numbers(text):
    return [None if each == "—" else int(each) for each in re.findall(r"-?\d+|—", text)]


def figure_pairs(sheet, row):
    """Ours, and the page's."""
    touch, flat = re.search(r"touch (\d+), flat-footed (\d+|—)", row["armor_class"]).groups()
    saves = re.sub(r"\(.*?\)", "", row["saves"])
    yield sheet.hp, int(re.search(r"(\d+) hp", row["hit_dice"])[1])
    yield sheet.init, int(row["initiative"])
    yield (sheet.ac, sheet.touch), (numbers(row["armor_class"])[0], int(touch))
    yield sheet.flat, sheet.ac if flat == "—" else int(flat)
    yield [getattr(sheet, save) for save in SAVES], numbers(saves)
    yield [sheet.score(score) for score in SCORES], numbers(row["abilities"])
    yield [sheet.bab, sheet.grapple], numbers(row["base_attack_grapple"])[:2]
    yield sheet.speed, numbers(row["speed"])[0]
    yield sheet.reach, numbers(row["space_reach"].rpartition("/")[2])[0]
    yield sheet.cr, row["challenge_rating"].split()[0]
    yield f"{sheet.size} {sheet.type}", row["size_type"].partition(" (")[0].lower()
    yield (
        set(sheet.subtypes) - {"demon", "devil"},
        set(re.findall(r"\w+", row["size_type"].lower().partition("(")[2])),
    )
    yield (
        sheet.hit_dice or "1/4d8",
        row["hit_dice"].partition("(")[0].replace("plus", "+").replace(" ", ""),
    )
    for skill, total in sheet.checks.items():
        yield total, int(re.search(rf"(?i){skill} ([+-]\d+)", row["skills"])[1])
    if resistance := re.search(r"spell resistance (\d+)", row["special_qualities"]):
        yield sheet.sr, int(resistance[1])
    if reduction := re.search(r"(?:amage reduction|DR) (\d+)", row["special_qualities"]):
        yield sheet.dr[0].amount, int(reduction[1])
    if turning := re.search(r"\+(\d) turn resistance", row["special_qualities"]):
        yield sheet.turn_resistance, int(turning[1])
    if stated := re.search(
        r"(?i)^\w+ (lawful|neutral|chaotic) (good|neutral|evil)", row.get("alignment", "")
    ):
        yield sheet.align, (stated[1][0] + stated[2][0]).upper()


@needs_shared
def test_every_figure_is_the_printed_one(printed):
    assert [
        (sheet.name, ours, theirs)
        for sheet, row in printed
        for ours, theirs in figure_pairs(sheet, row)
        if ours != theirs
    ] == []


@needs_shared
def test_every_attack_is_a_printed_one(printed):
    def is_printed(attack, row):
        lines = f"{row['attack']} {row.get('full_attack')}"
        bonuses = "/".join(f"{bonus:+}" for bonus in attack.bonuses)
        dice = re.escape(attack.damage[0].amount) if attack.damage else ""
        return re.search(rf"{re.escape(bonuses)}[^(]*\({dice}", lines)

    # A true dragon's row has only a bonus, a swarm's has none, and a drider's has two dice in one.
    assert [
        (sheet.name, attack.name)
        for sheet, row in printed
        for attack in every_attack(sheet)
        if not (attack.automatic or " Dragon" in sheet.name or is_printed(attack, row))
    ] == [("Drider", "dagger")]


@needs_shared
def test_every_dc_and_die_of_an_ability_is_on_the_creatures_page(printed):
    pages = (path.read_text("utf-8") for path in (SHARED / "srd/monsters").iterdir())
    sections = [part.replace("–", "-") for page in pages for part in re.split(r"(?m)^## ", page)]
    missing = []
    for sheet, row in printed:
        hit_dice = row["hit_dice"].split()[0]
        own = (each for each in sections if hit_dice in each and f"{sheet.hp}" in each)
        general = (
            each for each in sections if sheet.type == "dragon" and "Dragon Space/Reach" in each
        )
        text = " ".join((*own, *general, *row.values()))
        for ability in sheet.abilities:
            saves = [each.dc for each in walk(ability.outcomes) if isinstance(each, SavingThrow)]
            dice = re.findall(r"\d+d\d+(?:\+\d+)?", describe_ability(ability))
            wanted = [rf"(?:DC |>|is ){dc}\b" for dc in (ability.dc, *saves) if dc]
            if not all(re.search(each, text) for each in (*wanted, *map(re.escape, dice))):
                missing.append(f"{sheet.name}: {ability.name}")
    # The pages add Strength to a crush in words, and give these summonings as ranges.
    nightshades = (f"Night{kind}: summon undead" for kind in ("crawler", "walker", "wing"))
    assert missing == ["Adult Red Dragon: crush", *nightshades]


@needs_shared
def test_every_printed_special_attack_is_among_the_abilities(printed):
    missing = []
    for sheet, row in printed:
        own = abilities_of(Creature(0, sheet.name, "foe", equipped(sheet), 1), RULES)
        settled = entry.settled if (entry := entry_for(sheet.name)) else ()
        listed = re.sub(r"\(.*?\)|[ +]*\d[^,]*", "", row.get("special_attacks", "")).lower()
        for name in filter(None, map(str.strip, listed.split(","))):
            if not (name in ("—", *settled) or "spell" in name or abilities_called(name, own)):
                missing.append(f"{sheet.name}: {name}")
    assert missing == ["Ghast: paralyis"]  # The page's own slip.


@pytest.mark.slow
@needs_shared
def test_the_imported_srd_changes_no_starters_abilities_or_attacks(starters):
    found = (each for page in (SHARED / "srd/monsters").iterdir() for each in survey_file(page))
    sheets = [each.sheet for each in found if isinstance(each, Reading)]
    twins = [sheet for sheet in sheets if play_name(sheet.name) in starters]
    library = Library()
    list(library.add_all(twins, {sheet.name: Path("srd.md") for sheet in twins}))
    assert len(twins) > 150
    for name, starter in starters.items():
        played = library.find(name)
        own = {each.name: each.outcomes for each in played.abilities}
        assert [own[each.name] for each in starter.abilities] == [
            each.outcomes for each in starter.abilities
        ]
        assert (name, played.attacks, played.full_attacks) == (
            name,
            starter.attacks,
            starter.full_attacks,
        )


def test_a_fiend_and_a_vampire_call_for_help(table):
    table.play("add dretch", "use Dretch summon chance=35", "add orc vampire")
    table.play("use Orc children as=wolf duration=2", "wait 2r damage=3")
    assert [each.sheet.name for each in table.state.creatures.values()] == [
        *("Dretch", "Dretch", "Orc Vampire", "Wolf", "Wolf", "Wolf")
    ]


def test_every_starter_survives_being_kept(starters):
    for name, sheet in starters.items():
        assert building.printed(name, building.keys_of(sheet)) == sheet, name


def test_every_spell_that_a_starter_casts_is_known(starters):
    sheets = starters.values()
    named = {ability.casts for sheet in sheets for ability in sheet.abilities if ability.casts}
    named |= {name.rstrip("*") for s in sheets for names in s.prepared.values() for name in names}
    known = {frozenset(re.findall(r"[\w']+", name)) for name in our_catalogue("spells").names()}
    assert {name for name in named if frozenset(re.findall(r"[\w']+", name)) not in known} == set()


@needs_shared
def test_all_that_the_summoning_spells_call_up_to_level_4_is_here():
    page = (SHARED / "srd/spells/spells-s.md").read_text("utf-8")
    tables = [line for line in page.splitlines() if "<table" in line and "9th Level" in line]
    cells = (re.findall(r"<td[^>]*>(.*?)</td>", each.partition("5th Level")[0]) for each in tables)
    names = [re.sub(r"<sup.*|<.*?>| [(\[].*", "", cell) for table in cells for cell in table]
    names = [
        name.replace("Mephit", "Salt mephit").replace("Elemental", "Air elemental")
        for name in names
        if len(name) > 2 and "Level" not in name
    ]
    assert len(names) > 90
    assert all(Library().find(name).hp for name in names)


@pytest.mark.slow
@pytest.mark.parametrize("save", [1, 20])
def test_every_starter_can_attack_and_use_all_that_it_has(table, starters, save):
    table.play("pc Ann hp=9000 level=30 con=900 str=900 dex=900 wis=900 ac=0 size=tiny")
    saves = f"save={','.join([str(save)] * 4)}"
    for name, sheet in starters.items():
        if not sheet.abilities:
            continue
        table.play(f'add Foe from="{name}"', f"full Foe Ann anyway attack=19 {saves}", "undo")
        assert "yours to run" not in table.log
        for ability in sheet.abilities:
            chosen = ability.trigger in ("use", "exposure") and not ability.casts
            if chosen and "summon" not in describe_ability(ability):
                for option in [f"as={each}" for each in options_of(ability)] or [""]:
                    table.play(f'use Foe "{ability.name}" on=Ann {option} anyway {saves}', "undo")
        table.play("undo")


@pytest.mark.parametrize(("level", "kind"), [(4, "vampire spawn"), (5, "vampire")])
def test_one_whom_a_vampire_bleeds_dry_rises_by_hit_dice(table, level, kind):
    table.play("add vampire", f"pc Ann hp=50 con=1 level={level}", "use Vampire blood on=Ann")
    assert table["Ann"].rises_as == kind


def test_a_stirge_grapples_well_only_while_it_is_attached(table):
    table.play("add stirge", "pc Ann hp=50")
    assert table["Stirge"].grapple == -11
    table.play("attack Stirge Ann attack=15")
    assert table["Stirge"].grapple == 1
    table.play("wait 1r damage=4")
    assert table["Stirge"].grapple == -11


def test_a_succubus_drains_by_her_kiss(table):
    table.play("add succubus", "pc Ann hp=50 level=5")
    table.play("use Succubus kiss on=Ann attack=15 check=19,1")
    assert table["Ann"].negative_levels == 1


def test_a_whirlwind_ends_with_the_elemental_that_it_is(table):
    table.play("pc Lid hp=30 size=small", 'add Air from="medium air elemental"', "start")
    table.play("use Air whirlwind on=Lid save=1,1")
    assert table["Lid"].effects
    table.play("dmg Air 49")
    assert not table["Lid"].effects
