from tests.support import Table

FIGHT = (
    *("pc Brom 20 15 level=4", "add Orc from=- hp=9", "init Orc 10", "start Gate"),
    *("dmg Orc 4", "next", "drain Brom 1 dc=14", "next", "dmg Orc 20", "next"),
    *("dmg Brom 17", "end"),
)


async def test_steps_either_way_by_action_turn_and_round(sit):
    async with sit(*FIGHT, replay=True) as gm:
        assert gm.screen.startswith(" REPLAY, read-only · Gate · Round 1")
        for key, position in (
            *(("right", 5), ("down", 6), ("pagedown", 8), ("pagedown", 10)),
            *(("left", 9), ("up", 8), ("pageup", 4), ("end", 12), ("home", 4)),
        ):
            await gm.press(key)
            assert f"#{position} of 12" in gm.screen, key
        await gm.press("right")
        assert "5/9" in gm.row("Orc")


async def test_jumps_searches_and_explains(sit):
    async with sit(*FIGHT, replay=True) as gm:
        await gm.type("/is dying\n")
        assert "#11 of 12" in gm.screen
        await gm.type("round 2\nwhy brom fort\n")
        assert "from #7 drain Brom 1 dc=14" in gm.screen
        await gm.type("\n2\n")
        assert "#2 add Orc from=- hp=9" in gm.hint


async def test_the_timeline_marks_drains_deaths_and_falls(sit):
    async with sit(*FIGHT, replay=True) as gm:
        track = gm.screen.split("\n")[-4]
        assert [mark for mark in track if mark.isalpha()] == ["D", "X", "F"]
        assert "▆▆▄▄▄▄xxx" in gm.row("Orc")


async def test_autoplay_runs_to_the_end(sit):
    async with sit(*FIGHT, replay=True) as gm:
        await gm.press("+", "+", "+", "space")
        await gm.until("#12 of 12")


async def test_a_replay_never_writes_but_can_branch(sit, table, tmp_path):
    async with sit(*FIGHT, replay=True) as gm:
        before = table.path.read_bytes()
        await gm.press("right", "ctrl+z")
        await gm.type("dmg brom 3\n")
        assert "A replay changes nothing" in gm.hint
        await gm.press("ctrl+c")
        await gm.type("forecast\n")
        assert "A replay can't forecast" in gm.hint
        await gm.press("ctrl+c")
        await gm.type(f"branch {tmp_path}/what-if.jsonl\n")
        assert table.path.read_bytes() == before
    assert Table(tmp_path / "what-if.jsonl")["Orc"].hp == 5


async def test_from_play_a_fight_is_chosen_and_play_is_returned_to(sit):
    async with sit(*FIGHT, "heal Brom 20", "start Cellar") as gm:
        await gm.press("f5")
        await gm.type("gate\n")
        assert "REPLAY, read-only · Gate" in gm.screen
        await gm.type("quit\n")
        assert gm.screen.startswith(" Cellar · Round 1")
