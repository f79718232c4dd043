from random import Random

import pytest

from rules.refusal import Refusal
from tracker.importers.files import read_text

ROWS = (
    ("Hit Dice", "3d8+3 (16 hp)"),
    ("Initiative", "-1"),
    ("Armor Class", "14"),
    ("Speed", "20 ft."),
)


@pytest.mark.parametrize("row", ["{} - {}", "{} – {}", "{} ........ {}", '"{}:","{}"'])
def test_other_ways_to_join_a_label_to_its_value(row):
    (mole,) = read_text("\n".join(["Giant Mole", *(row.format(*each) for each in ROWS)]))
    assert (mole.sheet.hp, mole.sheet.init, mole.sheet.ac, mole.sheet.speed) == (16, -1, 14, 20)


def test_a_spaced_minus_is_no_leader():
    (mole,) = read_text("Giant Mole\nhp 16\nAC 14\nInitiative - 1\n")
    assert mole.sheet.init == -1


@pytest.mark.parametrize("joint", ["\n", ": "])
def test_hit_points_may_come_before_their_label(joint):
    (mole,) = read_text(f"Giant Mole{joint}16 hp, AC 14, Init -1, Fort +4")
    assert (mole.sheet.name, mole.sheet.hp, mole.sheet.fort) == ("Giant Mole", 16, 4)


def test_a_list_of_hit_points_is_not_passed_over_in_silence():
    (moles,) = read_text("Giant Moles (3): CR 1; hp 16, 12, 19; Init -1; AC 14")
    assert (moles.count, moles.sheet.hp) == (3, 16)
    assert any("own hp" in gap for gap in moles.missing)


def test_a_spreadsheet_may_hold_iteratives_and_wounds():
    (brom,) = read_text("Name,HP,BAB\nBrom,12/48,+6/+1\n")
    assert (brom.sheet.hp, brom.sheet.bab) == (48, 6)


@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_block_is_read_or_refused(seed):
    random, outcomes = Random(seed), set()
    block = "\n".join(["Giant Mole", *(f"{label}: {value}" for label, value in ROWS)])
    block += "\nAttack: 2 claws +4 melee (1d4+1/19-20 plus poison)\nAbilities: Str 14, Con -"
    noise = [*'()[]|;:,.-–"\t\n<>*/ ', "9" * 30, "hp", "<td>", "{{", " - ", "...", ""]
    for _ in range(300):
        letters = list(block)
        for _ in range(random.randint(1, 6)):
            start = random.randrange(len(letters))
            letters[start : start + random.randint(0, 4)] = random.choice(noise)
        try:
            outcomes.add(read_text("".join(letters))[0].sheet.hp == 16)
        except Refusal:
            outcomes.add("refused")
    assert {True, "refused"} <= outcomes
