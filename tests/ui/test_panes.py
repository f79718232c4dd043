import re

import pytest

PARTY = tuple(f"pc {name} 30 {20 - n}" for n, name in enumerate(("Brom", "Mira", "Jo", "Lid")))
FOUR_AGAINST_TWELVE = (*PARTY, "add goblin x11", "add ogre", "init g* 12 o 11", "start")


async def test_the_gravest_condition_is_never_cut_for_a_lesser_one(sit):
    lesser = ("effect g1 charging 1r ac-2", "cond g1 shaken,prone 3r", "dmg g1 9 nonlethal")
    async with sit(*FOUR_AGAINST_TWELVE, *lesser) as gm:
        assert re.search(r"UNCONSCIOUS \+\d", gm.row("Goblin 1"))


async def test_the_order_shows_the_number_to_beat(sit):
    async with sit("add goblin x2", "cond g1 prone") as gm:
        assert "AC11*" in gm.row("Goblin 1")
        assert "AC15 " in gm.row("Goblin 2")


async def test_the_order_shows_who_grapples_whom_and_what_is_secret(sit):
    hold = "grapple ogre Brom attack=19 check=20,1"
    async with sit(*PARTY, "add ogre", hold, "cond Jo cursed secret") as gm:
        assert "held by o" in gm.row("Brom")
        assert "holds b" in gm.row("Ogre")
        assert "cursed (secret)" in gm.row("Jo")


async def test_dead_foes_share_a_row_until_one_is_selected(sit):
    async with sit(*PARTY, "add goblin x3", "dmg g1,g3,Lid 50") as gm:
        assert "dead: g1, g3" in gm.screen
        assert "dead" in gm.row("Lid")
        await gm.type("select g3\n")
        assert "dead" in gm.row("Goblin 3")


async def test_the_party_pane_takes_only_the_rows_of_its_threats(sit):
    async with sit(*FOUR_AGAINST_TWELVE) as gm:
        assert "Party" not in gm.screen
        await gm.type("j -32\n")
        rows = gm.screen.split("\n")
        title = next(place for place, row in enumerate(rows) if "├ Party" in row)
        assert "Jo: dead in 8r" in rows[title + 1]
        assert "debilitated" in rows[title + 2]
        assert "─ Log" in rows[title + 3]


async def test_a_short_card_keeps_the_pressing_facts_and_counts_the_rest(sit):
    async with sit("add balor", "cond balor nauseated", "start") as gm:
        for text in ("nauseated", "AC 35, touch 16, flat 28", "Fort +22", "more: sheet"):
            assert text in gm.screen
        await gm.press("f2")
        assert "CR 20" in gm.screen


async def test_tab_steps_through_the_likely_commands(sit):
    async with sit(*PARTY, "add winter wolf", "init w 25", "start") as gm:
        assert "tab: attack · use breath weapon" in gm.hint
        await gm.press("tab", "tab")
        await gm.type("b,j\n")
        assert gm.saved["Jo"].hp < 30
        assert "back in" in gm.screen


@pytest.mark.parametrize("keys", [["f7"], [*"details", "enter"]])
@pytest.mark.parametrize("replay", [False, True])
async def test_one_key_shows_the_dice_and_hides_them_again(sit, keys, replay):
    async with sit(*PARTY, "add ogre", "attack ogre Brom attack=11", replay=replay) as gm:
        await gm.press("end")
        assert "d20 11" not in gm.screen
        await gm.press(*keys)
        assert "d20 11" in gm.screen
        await gm.press(*keys)
        assert "d20 11" not in gm.screen


async def test_a_command_that_is_partly_out_of_sight_is_summed_up(sit):
    async with sit(*FOUR_AGAINST_TWELVE) as gm:
        await gm.press("f7")
        await gm.type("d Brom,g* 45 fire\n\n")
        assert re.search(r"\n +\d+ ↑ Brom.*dead", gm.screen), gm.screen


@pytest.mark.parametrize("verb", ["attack", "full", "cast", "add", "apply", "use"])
async def test_a_long_syntax_keeps_to_one_row(sit, verb):
    async with sit(*PARTY) as gm:
        await gm.type(f"{verb} ")
        syntax, keys = gm.screen.split("\n")[-2:]
        assert f"{verb} " in syntax
        assert syntax.count("[") == syntax.count("]") > 1
        assert keys.startswith(" options: ")


async def test_a_tall_screen_has_a_second_card(sit):
    async with sit(*FOUR_AGAINST_TWELVE, "dmg Mira 99", size=(160, 48)) as gm:
        assert "┬ Brom" in gm.screen
        assert "├ Next: Jo" in gm.screen
        await gm.type("select ogre\n")
        assert "┬ Ogre" in gm.screen
        assert "├ Now: Brom" in gm.screen


def figures(text):
    """Sums such as `1d12+14` are one figure, and `290/290` is two."""
    return set(re.findall(r"\d(?:[\d,.:+d-]*\d)?", text))


async def test_a_narrow_screen_cuts_no_number(sit):
    brom = 'pc Brom 1234 25 class=fighter12 ac=123 attacks="greataxe +117/+112 11d12+114"'
    lines = (brom, "add balor", "init balor 12", "start", "cond Brom shaken 15r", "dmg Brom 111")
    async with sit(*lines, size=(300, 100)) as gm:
        await gm.type("at balor 123 ")
        whole = figures(gm.screen)
        for width in range(24, 80, 5):
            await gm.pilot.resize_terminal(width, 24)
            await gm.settle()
            assert figures(re.sub(r"\d+ more|\+\d+ ─", "", gm.screen)) <= whole, gm.screen


async def test_a_selected_foe_shows_its_defences_on_a_small_card(sit):
    async with sit(*PARTY, "add balor", "init balor 1", "start", "j -32") as gm:
        await gm.type("select balor\n")
        assert "DR 15/" in gm.screen
        assert "immune to electricity" in gm.screen


async def test_between_fights_the_log_takes_the_rows_of_the_card(sit):
    async with sit(*PARTY, "dmg Jo 32", *["note more"] * 20) as gm:
        assert "Jo: dead in 8r" in gm.screen
        assert gm.screen.count("Note: more") > 10


async def test_the_party_pane_puts_the_dying_before_the_drained(sit):
    party = [f"pc {name} 30 9 level=6" for name in ("Ann", "Bob", "Cid", "Dee", "Eve")]
    async with sit(*party, "add wight", "start", "drain Ann,Bob,Cid,Dee dc=14", "dmg Eve 34") as gm:
        assert "Eve: dead in" in gm.screen
