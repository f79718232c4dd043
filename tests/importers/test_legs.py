import pytest

from tracker.importers.files import read_text


@pytest.mark.parametrize(
    ("kind", "line", "stable"),
    [
        ("Vermin", "Attack: Bite +2 melee (1d4)", True),
        ("Outsider", "Attack: 2 hooves +2 melee (1d4)", True),
        ("Animal", "Attack: Gore +2 melee (1d4)", True),
        ("Magical Beast", "Special Attacks: Trip", True),
        ("Dragon", "Attack: 2 claws +2 melee (1d4)", True),
        ("Dragon", "Attack: 2 talons +2 melee (1d4)", False),
        ("Monstrous Humanoid", "Attack: Gore +2 melee (1d4)", False),
        ("Animal", "Attack: 2 claws +2 melee (1d4)", False),
        ("Humanoid", "Special Qualities: Stability", True),
    ],
)
def test_stability_follows_from_what_the_block_prints_and_not_from_the_name(kind, line, stable):
    (found,) = read_text(f"Cave Lion\nMedium {kind}\nhp 16\nAC 14\nInitiative +1\n{line}\n")
    assert ("stability" in found.sheet.traits) == stable
