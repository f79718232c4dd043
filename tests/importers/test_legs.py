import pytest

from tracker.importers.files import read_text


@pytest.mark.parametrize(
    ("line", "traits", "immune"),
    [
        ("CMB +3; CMD 20 (24 vs. trip)", ("stability",), ()),
        ("CMB +3; CMD 20 (22 vs. bull rush, 32 vs. trip)", ("stability",), ()),
        ("CMB +3; CMD 20 (24 vs. bull rush and trip)", ("stability",), ()),
        ("CMB +3 (+7 trip); CMD 20 (22 vs. trip)", (), ()),
        ("CMB +3; CMD 20 (24 vs. grapple)", (), ()),
        ("CMB +3; CMD 20 (can't be tripped)", (), ("tripping",)),
        ("Special Qualities: Stability", ("stability",), ()),
        ("Attack: 2 hooves +2 melee (1d4)", (), ()),
    ],
)
def test_footing_comes_only_from_what_the_block_prints(line, traits, immune):
    (found,) = read_text(f"Cave Lion\nMedium Vermin\nhp 16\nAC 14\nInitiative +1\n{line}\n")
    assert (found.sheet.traits, found.sheet.immune) == (traits, immune)
