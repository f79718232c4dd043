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


async def test_dying_and_fled_foes_each_share_a_row(sit):
    async with sit(*PARTY, "add goblin x4", "init party 20 foes 1", "start") as gm:
        await gm.type("dmg g1,g2 7\naid g2 bonus=20\nflee g3\n")
        assert "dying: g1 -2, g2 -2 stable" in gm.screen
        assert "fled: g3" in gm.screen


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


@pytest.mark.parametrize("level", [10, 17])
async def test_a_small_card_has_every_spell_level(sit, level):
    wizard = f"pc Mira 30 20 class=wizard{level} int=20"
    spells = [f"prepare Mira {n} magic missile,mage armor,burning hands" for n in (1, 2, 3, 4, 5)]
    hurt = ("pc Jo 9 1", "pc Al 9 1", "add goblin", "dmg Jo,Al 12")
    async with sit(wizard, *spells, *hurt, "start") as gm:
        await gm.type("select Mira\n")
        for ordinal in ("1st", "2nd", "3rd", "4th", "5th"):
            assert ordinal in gm.screen, gm.screen


async def test_a_crowded_card_cuts_no_figure_of_a_breath(sit):
    routine = "bite +31 2d8+11 and 2 claws +26 2d6+5 and 2 wings +26 1d8+5 and tail +26 2d6+16"
    others = "".join(f"\nroar {letter}: 1/day; will 20: shaken" for letter in "abcdefgh")
    breath = "breath weapon: recharge 1d4r; ref 26 half: 12d10 fire"
    dragon = f'add Wyrm 250 30 full_attack="{routine}" abilities="{breath}{others}"'.replace(
        "\n", " | "
    )
    async with sit("pc Jo 900 1", dragon, "start", "use breath on=Jo duration=3") as gm:
        card = " ".join(row.partition("│")[2].strip() for row in gm.screen.split("\n"))
        assert "12d10, Ref 26, back in 3r" in card
        assert "Full: +31/+26/+26/+26/+26/+26" in card


async def test_a_long_command_wraps_and_a_long_refusal_is_whole(sit):
    async with sit("pc Jo 9 1") as gm:
        words = [f"word{n}" for n in range(30)]
        await gm.type(f"note {' '.join(words)}")
        assert "".join(words) in "".join(gm.screen.split())
        await gm.press("ctrl+c")
        await gm.pilot.resize_terminal(40, 24)
        await gm.type("Jo\n")
        assert gm.hint.endswith("imposes a condition.")


async def test_a_miss_chance_says_that_low_hits_and_why_it_missed(sit):
    lines = ('pc Jo 9 20 attacks="axe +5 1d8"', "add Orc 9 1", "setting dice players", "start")
    async with sit(*lines) as gm:
        await gm.type("at Orc conceal=20\n19\n")
        assert "80 or less hits" in gm.screen
        await gm.type("95\n")
        assert "Jo misses Orc (axe): it fails to beat concealment." in gm.screen


async def test_a_spell_is_said_to_provoke_before_it_is_cast_and_not_after(sit):
    async with sit("pc Mira 20 1 class=wizard3 int=14", "add Orc 9 20", "start", "next") as gm:
        await gm.type("cast shield")
        assert "provokes" in gm.hint
        await gm.type("\n")
        assert "opportunity" not in gm.screen


async def test_the_card_and_tab_offer_a_creatures_own_words(sit):
    feats = 'feats="power attack, cleave, point blank shot, rapid shot"'
    brom = f'pc Brom 40 20 class=fighter4 {feats} attacks="axe +7 1d8; longbow +5 ranged 1d8"'
    async with sit(brom, "add Orc x2 hp=5", "init Orc* 1", "start") as gm:
        assert "rapid" in gm.screen.partition("─ Log")[0]
        assert "full rapid" in gm.hint
        await gm.type("at o1 25 9\n")
        assert "Cleave?" in gm.screen
        await gm.press("tab")
        assert gm.line == "cleave "
