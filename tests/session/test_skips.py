import pytest

from tracker.session import Confirming, Saved, Session

GROG = "pc Grog hp=40 class=barbarian level=4 con=14"


def asked(table, line):
    reply = Session(table.session.journal, asks=True).run(line)
    return [each.text for each in reply.lines] if isinstance(reply, Confirming) else reply


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (["use Grog rage", "dmg Grog 45"], "will drop in 7 rounds, with the end of rage"),
        (["use Grog rage", "set Grog hp=-2", "cond Grog stable"], "Grog will die in 7 rounds"),
        (["temp Grog 9 3r", "dmg Grog 45 nonlethal"], "Grog will drop in 3 rounds"),
        (["dmg Grog 30", "ongoing Grog 2d4 acid 3r"], "may drop in 2 rounds, from ongoing acid"),
        (
            ["set Grog con=3", "poison Grog 12 1 con / 1d6 con save=20"],
            "may die in 10 rounds, from poison",
        ),
    ],
)
def test_a_skip_that_could_fell_a_character_asks_first(table, lines, warning):
    table.play(GROG, *lines)
    assert warning in asked(table, "wait 1m")[0]
    assert table.state.clock == 0


def test_a_skip_that_fells_nobody_asks_nothing(table):
    table.play(GROG, "use Grog rage", "dmg Grog 20")
    assert isinstance(asked(table, "wait 1m"), Saved)
