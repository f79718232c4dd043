"""Secrets, as the GM handles them on the screen."""

from threading import Event

import tracker.export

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
    async with sit("add Lich from=- hp=74", "keep Lich") as gm:
        await gm.paste(LICH)
        await gm.type("library\n")
        assert library.find("lich").hp == 74
        await gm.type(" replace\n")
        assert library.find("lich").hp == 120


async def test_an_import_in_a_fight_asks_for_the_side(sit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "l.csv").write_text("Name,HP\nLich,120\n")
    async with sit(*FIGHT) as gm:
        await gm.type("import l.csv\n\n")
        assert "Lich could be party or foes." in gm.screen
        assert "Lich" not in gm.saved.now.creatures
        await gm.type("f\n")
        assert gm.saved["Lich"].side == "foe"


async def test_the_gm_is_shown_the_players_number(sit):
    async with sit("add wight x3", "hide w1", "start") as gm:
        assert "as Wight 1" in gm.screen
        assert "as Wight 2" in gm.screen


async def test_play_goes_on_while_a_recap_is_written(sit, tmp_path, monkeypatch):
    go_on, recap_of = Event(), tracker.export.recap_of

    def slow_recap_of(*arguments, **options):
        go_on.wait(20)
        return recap_of(*arguments, **options)

    monkeypatch.setattr(tracker.export, "recap_of", slow_recap_of)
    monkeypatch.chdir(tmp_path)
    async with sit(*FIGHT) as gm:
        await gm.type("export r.md\nbrom -5\n")
        assert (gm.saved["Brom"].hp, (tmp_path / "r.md").exists()) == (35, False)
        go_on.set()
        await gm.until("The GM's recap, with every secret, is in r.md.")
        await gm.type("export no/r.md\n")
        await gm.until("Can't write no/r.md")
