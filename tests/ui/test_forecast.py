DUEL = ('pc Brom hp=20 attacks="axe +5 1d12+3"', "add orc")


async def test_a_forecast_opens_over_the_panes_and_saves_nothing(sit, table):
    async with sit(*DUEL) as gm:
        saved = table.path.read_bytes()
        await gm.type("forecast runs=20\n")
        await gm.until("Party wins")
        assert "Orc against the party" in gm.screen
        assert "and is then no win." in " ".join(gm.screen.split())
        assert table.path.read_bytes() == saved


async def test_play_goes_on_during_a_forecast_and_ctrl_c_stops_it(sit):
    async with sit(*DUEL) as gm:
        await gm.type("forecast runs=100000\n")
        await gm.until("of 100,000 fights played")
        await gm.type("dmg Brom 3\n")
        assert gm.saved["Brom"].hp == 17
        await gm.press("ctrl+c")
        assert "Stopped." in gm.hint
        await gm.type("x")
        await gm.press("backspace")
        assert "fights played" not in gm.screen


async def test_a_forecast_is_plain_ascii_in_that_theme(sit):
    async with sit(*DUEL, theme="ascii") as gm:
        await gm.type("forecast runs=20\n")
        await gm.until("Party wins")
        assert gm.screen.isascii()


async def test_a_forecast_with_nobody_to_fight_is_refused_at_once(sit):
    async with sit(DUEL[0]) as gm:
        await gm.type("forecast\n")
        assert "There are no foes" in gm.hint


async def test_figures_show_while_it_runs_and_a_bad_fight_can_be_replayed(sit):
    async with sit(*DUEL, "start") as gm:
        await gm.type("forecast runs=100000\n")
        await gm.until("Wins ")
        await gm.press("ctrl+c")
        await gm.type("forecast runs=20\n")
        await gm.until("replay bad")
        await gm.type("replay bad\n")
        await gm.press("end")
        assert "REPLAY" in gm.screen
        assert gm.saved["Brom"].hp == 20
