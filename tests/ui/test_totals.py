import pytest

CAST = (
    'pc Brom hp=40 fort=5 attacks="axe +9/+4 1d8+3"',
    "pc Ann hp=9",
    "add Orc from=- hp=60 ac=15",
)


@pytest.mark.parametrize(
    ("answers", "lost"),
    [
        ("15\n9\n14\n", 9),
        ("12 9\n18 7\n", 7),
        ("12 9 18 7\n", 7),
        ("23 20 crit\nnat1\n", 20),
        ("nat20\n15\n20\nnat1\n", 20),
    ],
)
async def test_the_questions_ask_for_totals(sit, answers, lost):
    async with sit("setting dice totals", *CAST) as gm:
        await gm.type("full brom orc\n")
        assert "What is the total?" in gm.screen
        await gm.type(answers)
        assert gm.saved["Orc"].hp == 60 - lost


async def test_a_question_for_a_face_says_so_and_takes_a_total_after_an_equals_sign(sit):
    async with sit("setting dice players", *CAST) as gm:
        await gm.type("dmg brom 10 fort=20\n")
        assert "What does the die show?" in gm.screen
        await gm.type("=17\n")
        assert gm.saved["Brom"].hp == 30


async def test_an_unknown_weapons_damage_is_asked_for(sit):
    async with sit("setting dice players", *CAST) as gm:
        await gm.type("at ann orc\n18\n")
        assert "What is the total?" in gm.screen
        await gm.type("9\n")
        assert gm.saved["Orc"].hp == 51
