import pytest

from tracker.importers.files import read_text


@pytest.mark.parametrize(
    ("name", "kind", "stable"),
    [
        ("Cave Lion", "Animal", True),
        ("Marsh Spiders", "Vermin", True),
        ("Cave Ape", "Animal", False),
        ("Wolf Cultist", "Humanoid", False),
        ("Hound Archon", "Outsider", False),
    ],
)
def test_a_creature_on_many_legs_has_stability(name, kind, stable):
    (found,) = read_text(f"{name}\nMedium {kind}\nhp 16\nAC 14\nInitiative +1\n")
    assert ("stability" in found.sheet.traits) == stable
