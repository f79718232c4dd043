import pytest

from rules.dice import parse_dice
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "written", "lowest", "highest"),
    [
        ("7", "7", 0, 0),
        ("d%", "1d100", 1, 100),
        ("2D6+3-1", "2d6+2", 2, 12),
        ("d8-d4", "1d8-1d4", -3, 7),
    ],
)
def test_notation(text, written, lowest, highest):
    dice = parse_dice(text)
    assert (str(dice), dice.lowest, dice.highest) == (written, lowest, highest)


@pytest.mark.parametrize("text", ["", "d", "2d6+", "0d6", "1d0", "1001d6", "600d6+600d4", "٣"])
def test_what_cannot_be_rolled_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)
