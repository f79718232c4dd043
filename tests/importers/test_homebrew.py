"""The invented creatures of `homebrew.toml` are read as meant or left to the GM, in any layout."""

import tomllib
from itertools import cycle
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.importers.layouts import LAYOUTS
from tracker.content.completeness import runs_whole
from tracker.importers.files import read_text
from tracker.sheets.abilities import describe_ability, read_ability

CREATURES = tomllib.loads(Path(__file__).with_name("homebrew.toml").read_text("utf-8"))
CLAWS_AND_BITE = "2 claws +10 melee (1d6+5) and bite +5 melee (1d8+2)"


def paragraphs(entry):
    return {title: pair for title, pair in entry.items() if isinstance(pair, list)}


def name_of(title):
    return title.partition(" (")[0].lower()


def printed(name, entry, layout):
    texts = {title: text for title, (text, _) in paragraphs(entry).items()}
    listed = entry.get("listed", ", ".join(map(name_of, texts)))
    return layout(name, entry.get("attacks", CLAWS_AND_BITE), listed, texts)


def notation(ability):
    """Without the tag that its mark gives, and with one word for a weapon and its plural."""
    tags = tuple(sorted(set(ability.tags) - {"extraordinary", "supernatural", "spell-like"}))
    weapons = tuple(sorted({weapon.removesuffix("s") for weapon in ability.weapons}))
    return describe_ability(replace(ability, text="", tags=tags, weapons=weapons))


def meant(entry, name):
    (line,) = (line for title, (_, line) in paragraphs(entry).items() if name_of(title) == name)
    return notation(read_ability(f"{name}: {line}".strip(": ")))


def test_each_ability_that_runs_is_read_as_meant():
    run = [
        (notation(ability), meant(entry, ability.name))
        for (name, entry), layout in zip(CREATURES.items(), cycle(LAYOUTS))
        for ability in read_text(printed(name, entry, layout))[0].sheet.abilities
        if ability.outcomes and runs_whole(ability)
    ]
    assert [(found, wanted) for found, wanted in run if found != wanted] == []
    assert len(run) >= 100


@pytest.fixture
def meet(table, tmp_path):
    def meet(name):
        (tmp_path / "foe.txt").write_text(printed(name, CREATURES[name], LAYOUTS[0]))
        table.play("pc Ann hp=90", "pc Bob hp=90", f"import {tmp_path / 'foe.txt'}")
        return table

    return meet


def test_a_breath_sickens_those_who_fail_and_must_recharge(meet):
    table = meet("Bile Wyrm")
    table.play("use Bile breath on=Ann,Bob damage=20 save=15,16 duration=2")
    assert (table["Ann"].hp, table["Bob"].hp) == (70, 80)
    assert ["sickened" in table[who].conditions for who in ("Ann", "Bob")] == [True, False]
    assert table.refuses("use Bile breath on=Ann")
    table.play("wait 2r")
    assert "sickened" not in table["Ann"].conditions


def test_damage_that_the_attack_prints_is_dealt_once(meet):
    table = meet("Spark Hound")
    table.play("attack Spark Ann attack=19 damage=2,4 save=12")
    assert (table["Ann"].hp, "dazed" in table["Ann"].conditions) == (81, True)


def test_one_who_is_knocked_down_and_dazed_stays_down(meet):
    table = meet("Dire Shrike")
    table.play("attack Dire Ann tail attack=15 damage=2 save=2", "wait 2r")
    assert table["Ann"].conditions == ["prone"]
