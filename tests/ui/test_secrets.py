"""Secrets, as the GM handles them on the screen."""

FIGHT = ("pc Brom 40", "add orc", "start")
LICH = "Name,HP\rLich,120\r"


async def test_a_paste_in_a_fight_asks_for_the_side(sit):
    async with sit(*FIGHT) as gm:
        await gm.paste(LICH)
        assert "which side is Lich on?" in gm.hint
        await gm.type("\n")
        assert "Lich" not in gm.saved.now.creatures
        await gm.type("foes\n")
        assert gm.saved["Lich"].side == "foe"


async def test_a_paste_can_come_hidden(sit):
    async with sit(*FIGHT) as gm:
        await gm.paste(LICH)
        await gm.type("hidden\n")
        lich = gm.saved.creature("Lich")
        assert (lich.side, lich.hidden) == ("foe", True)


async def test_a_paste_replaces_a_library_entry_only_when_asked(sit, table):
    library = table.session.user_files.library
    async with sit("add Lich hp=74", "keep Lich") as gm:
        await gm.paste(LICH)
        await gm.type("library\n")
        assert library.find("lich").hp == 74
        await gm.type(" replace\n")
        assert library.find("lich").hp == 120
