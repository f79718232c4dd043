from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import NOTATION, parse_dice
from rules.limits import MAX_DICE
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


@given(st.text("0123456789dD%+- ٣²", max_size=30) | st.from_regex(NOTATION, fullmatch=True))
@settings(max_examples=500)
def test_any_text_is_dice_within_the_limits_or_is_refused(text):
    with suppress(Refusal):
        dice = parse_dice(text)
        assert sum(abs(count) for count, _ in dice.groups) <= MAX_DICE
        assert dice.lowest <= dice.highest
        assert parse_dice(str(dice)) == dice
