"""The readers against other people's stat blocks, and the SRD against its reference conversion."""

import json
import re

import pytest

from rules.model.base import SAVES, SCORES
from tests.support import SHARED
from tracker.importers.files import read_file, read_text, survey_file
from tracker.importers.names import name_words
from tracker.importers.reading import Reading
from tracker.importers.summary import sheet_lines
from tracker.importers.toml_files import party_toml
from tracker.sheets.keys import sheet_values


def figures(sheet):
    plain = ("hp", "init", "ac", "speed", "level", "drain", "drain_dc", *SAVES)
    return (
        {key: getattr(sheet, key) for key in plain}
        | {score: sheet.score(score) for score in SCORES}
        | {"touch": sheet.touch_ac, "flat": sheet.flat_ac}
    )


def printed_figures(row):
    text = {key: str(value).replace("–", "-").replace(",", "") for key, value in row.items()}
    labelled = re.findall(r"(\w+) ([+-]?\d+|—|-)", f"{text['saves']} {text['abilities']}")
    touch = re.search(r"touch (-?\d+)", text["armor_class"])
    return {
        "hp": int(re.search(r"(\d+) hp", text["hit_dice"])[1]),
        "init": int(text["initiative"]),
        "ac": int(text["armor_class"].split()[0]),
        **({"touch": int(touch[1])} if touch else {}),
        **{label.lower(): None if value in "—-" else int(value) for label, value in labelled},
    }


def differs(sheet, row):
    return not printed_figures(row).items() <= figures(sheet).items()


@pytest.fixture(scope="module")
def reference(shared):
    rows = map(json.loads, (shared / "srd/monsters.jsonl").read_text("utf-8").splitlines())
    return {row["name"].replace("’", "'"): row for row in rows}


def samples(folder):
    """The stat blocks among a folder's cases. Other formats have tests of their own."""
    listing = SHARED / folder / "expected.json"
    cases = json.loads(listing.read_text("utf-8")) if listing.exists() else {}
    return [
        pytest.param(SHARED / folder / file, case, id=file)
        for file, case in cases.items()
        if file.endswith(".txt") and not file.startswith(("yaml", "party"))
    ]


@pytest.mark.parametrize(("path", "case"), [*samples("statblocks"), *samples("statblocks/more")])
def test_the_labelled_samples(path, case):
    readings = read_file(path)
    for reading, wanted in zip(readings, case["creatures"], strict=True):
        sheet = reading.sheet
        assert wanted["name"] in sheet.name
        found = figures(sheet) | {"name": wanted["name"], "cr": sheet.cr, "type": sheet.type}
        assert wanted.items() <= found.items()
    printed = "\n".join(line for reading in readings for line in sheet_lines(reading.sheet))
    assert all(re.search(pattern, printed) for pattern in case.get("prints", ()))
    assert not any(re.search(pattern, printed) for pattern in case.get("never_prints", ()))


@pytest.fixture(scope="module")
def later_pages(shared):
    return [page for part in ("epic", "psionics") for page in (shared / "srd" / part).iterdir()]


@pytest.fixture(scope="module")
def later(later_pages):
    return [found for page in later_pages for found in survey_file(page)]


@pytest.mark.slow
def test_epic_and_psionic_creatures_are_named_as_their_pages_name_them(later, later_pages):
    text = "".join(page.read_text("utf-8") for page in later_pages)
    titles = re.findall(r"(?m)^#+ (?:Sample )?(.+)|<t[hd][^>]*>([^<:]+)<", text)
    printed = {frozenset(name_words(heading or cell)) for heading, cell in titles}
    names = [found.sheet.name for found in later if isinstance(found, Reading)]
    assert len(names) == 116
    assert "Worm That Walks" in names
    unknown = [name for name in names if frozenset(name_words(name)) not in printed]
    assert all(name.startswith(("Force Dragon, ", "Prismatic Dragon, ")) for name in unknown)


def test_a_block_that_leans_on_another_creature_is_named_and_costs_only_itself(shared):
    first, *others = read_file(shared / "srd/psionics/psionic-monsters.md")
    skipped = [re.search(r"line \d+, ([^:]*)", why)[1] for why in first.skipped]
    assert skipped == ["Aboleth, Psionic", "Couatl, Psionic", "Duergar, Psionic", "Psicrystal"]
    assert len(others) > 25


@pytest.mark.slow
def test_epic_and_psionic_hit_dice_are_whole(later, later_pages):
    text = "".join(page.read_text("utf-8") for page in later_pages)
    text = re.sub(r"[, ]", "", text).replace("–", "-")
    printed = set(re.findall(r"(\d+d\d+(?:[+-]\d+)?)\((\d+)(?:hp)?\)", text))
    sheets = [found.sheet for found in later if isinstance(found, Reading)]
    odd = [sheet.name for sheet in sheets if (sheet.hit_dice, str(sheet.hp)) not in printed]
    assert odd == ["Puppeteer"]  # A quarter of a die isn't rolled.


@pytest.mark.slow
def test_an_epic_dragon_has_what_its_age_has_brought(later):
    sheets = {found.sheet.name: found.sheet for found in later if isinstance(found, Reading)}
    juvenile, wyrm = sheets["Force Dragon, Juvenile"], sheets["Force Dragon, Wyrm"]
    assert [(each.casts, each.level) for each in juvenile.abilities if each.casts] == [
        ("resilient sphere", 12)
    ]
    assert ([each.amount for each in juvenile.dr], wyrm.attacks[0].damage[0].amount) == (
        [15],
        "8d6+30",
    )


@pytest.mark.slow
def test_epic_touch_ac_follows_from_the_printed_parts(later):
    touch = {found.sheet.name: found.sheet.touch for found in later if isinstance(found, Reading)}
    assert None not in touch.values()
    wanted = {"Atropal": 11, "Hecatoncheires": 28, "Phane": 50, "Xixecal": 3, "Worm That Walks": 37}
    assert wanted.items() <= touch.items()


@pytest.mark.slow
def test_next_to_nothing_in_the_srd_goes_unexplained(srd):
    assert [name for name, reading in srd.items() if reading.unread] == ["Ghaele"]


@pytest.mark.slow
def test_every_creature_has_its_printed_figures(srd, reference):
    assert srd.keys() == reference.keys()
    assert [name for name in srd if differs(srd[name].sheet, reference[name])] == []


@pytest.mark.slow
def test_every_creature_has_its_printed_challenge_rating(srd, reference):
    printed = {name: row["challenge_rating"].split()[0] for name, row in reference.items()}
    assert {name: srd[name].sheet.cr for name in srd} == {
        name: rating.replace("½", "1/2") for name, rating in printed.items()
    }


@pytest.mark.slow
def test_every_creature_survives_being_saved(srd):
    sheets = [reading.sheet for reading in srd.values()]
    assert [reading.sheet for reading in read_text(party_toml(sheets))] == sheets


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "key", "value"),
    [
        ("Devourer", "full_attack", "2 claws +15 melee (1d6+9 plus energy drain)"),
        ("Succubus", "attacks", "claw +7 melee (1d6+1 chaotic evil)"),
        ("Dread Wraith", "spawn", "wraith"),
        ("Troll Hunter, 6th-Level Ranger", "regeneration", "5/fire, acid"),
        ("Pit Fiend", "regeneration", "5/good+silver, good+spell"),
        ("Weretiger, Hybrid Form", "attacks", "claw +11 melee (1d8+7)"),
        ("Black Dragon, Old", "dr", "10/magic"),
        ("Black Dragon, Old", "attacks", "bite +32 melee (2d8+9 magic)"),
        ("Bugbear", "ac_parts", "natural:3, armor:2, shield:1"),
        ("Trumpet Archon", "sr", "29"),
        ("Lantern Archon", "dr", "10/evil and magic"),
        ("Rakshasa", "slots", "6/7/7/5"),
    ],
)
def test_what_the_prose_and_side_tables_add(srd, name, key, value):
    assert sheet_values(srd[name].sheet)[key] == value
