import errno
import os
import re

from rules.model.events import HpChanged, Rolled
from tests.support import ROOT
from tracker.programs.demo import stage
from tracker.store.journal import Journal

DUEL = ("pc Brom 40 15 level=6", "add Orc from=- hp=30 ac=13", "init Orc 10", "start")
FEN_TOMB = (
    'pc Brom 44 20 class=fighter5 ac=18 ref=2 attacks="greataxe +9 1d12+4/x3"',
    "pc Mira 18 16 class=wizard5 int=17",
    "pc Jo 33 8 class=cleric5 cha=14 align=NG",
    "pc Lid 24 1 class=rogue5 ac=5 fort=-9",
    "prepare Mira 3 fireball",
    "add ghoul x2",
    "set g1,g2 max_hp=30 hp=30",
    "add winter wolf",
    "init g1 5 g2 18 w 12",
    "start The Fen Tomb",
)


async def test_an_empty_campaign_says_what_to_type(sit):
    async with sit() as gm:
        assert "pc Brom dwarf fighter 3" in gm.screen


async def test_a_whole_fight_by_keys(sit):
    async with sit() as gm:
        await gm.type("pc Brom 12 15 level=3\nadd wight\ninit w 20\nstart\n")
        assert gm.row("Wight").startswith("▸20")
        await gm.type("attack brom attack=15 damage=4\n")
        assert "1 negative level" in gm.screen
        assert "26/26+5" in gm.row("Wight")
        await gm.type("b -5\n")
        assert "Brom: dead in 7r," in gm.screen
        await gm.type("next stabilise=50\nb +10\nw -31\nend\n")
        assert "debilitated: cap 3, rest 24h" in gm.screen
        assert gm.saved["Brom"].hp == 3
        assert list(gm.saved.now.creatures) == ["Brom"]


async def test_the_standard_fight_takes_the_keys_that_the_manual_shows(sit):
    manual = (ROOT / "docs/screen.md").read_text("utf-8")
    rows = re.findall(r"^\| ([^|]+) \| `([^`]*)`[^|]*\| (\d+) \|$", manual, re.MULTILINE)
    async with sit() as gm:
        for purpose, keys, count in rows:
            before = gm.keys_pressed
            if keys == "ctrl+z":
                turn_before_undo = gm.saved.now.turn
                await gm.press(keys)
            else:
                await gm.type("\n" if keys == "Enter" else f"{keys}\n")
            assert gm.keys_pressed - before == int(count), purpose
            if purpose == "Start":
                to_start = gm.keys_pressed
        assert gm.keys_pressed <= 90
        assert gm.keys_pressed - to_start <= 28
        saved = gm.saved
    party = [saved[name] for name in ("Ann", "Bob", "Cid", "Dee")]
    assert [(each.initiative, each.hp) for each in party] == [(18, 30), (14, 24), (9, 18), (5, 12)]
    assert [saved[f"Goblin {number}"].hp for number in range(1, 5)] == [1, 2, 2, 2]
    assert "shaken" in saved["Bob"].conditions
    assert saved.now.order[:2] == [saved.now.turn, turn_before_undo]


async def test_the_hard_round_takes_56_keys_and_asks_nothing(sit):
    async with sit(*FEN_TOMB) as gm:
        await gm.type("at g1 23 9\n\nf l\n\ncast fireb g*,w\n\nuse bre b,j\n\nturn g*\n\n")
        assert gm.keys_pressed == 56
        assert (gm.line, gm.app.mode.asking) == ("", False)
        saved = gm.saved
    played = Journal.open(saved.path).history.entries[len(FEN_TOMB) :]
    assert [entry.text for entry in played[1::2]] == ["next"] * 5
    blow, claws, fireball, breath, turning = (entry.events for entry in played[::2])

    def rolls(events, key):
        return [each.who for each in events if isinstance(each, Rolled) and each.key == key]

    brom, _, jo, _, ghoul_1, ghoul_2, wolf = saved.state.creatures
    assert [(each.who, each.hp) for each in blow if isinstance(each, HpChanged)] == [(ghoul_1, 21)]
    assert rolls(claws, "attack") == [ghoul_2] * 3
    assert "paralyzed" in saved["Lid"].conditions
    assert rolls(fireball, "save") == [ghoul_1, ghoul_2, wolf]
    assert rolls(breath, "save") == [brom, jo]
    assert rolls(turning, "check") == [jo]
    assert (saved["Mira"].prepared, saved["Jo"].uses["turn undead"]) == ([], 4)
    assert saved.now.turn == "Ghoul 1"


async def test_undo_says_what_it_undid_and_leaves_the_line_alone(sit):
    async with sit(*DUEL) as gm:
        await gm.type("o -7\nheal b")
        await gm.press("ctrl+z")
        assert "Undid: o -7" in gm.hint
        assert (gm.line, gm.saved["Orc"].hp) == ("heal b", 30)
        await gm.press("ctrl+y")
        assert "23/30" in gm.row("Orc")


async def test_a_refused_command_stays_with_its_reason(sit):
    async with sit(*DUEL) as gm:
        await gm.type("dmg Bron 5\n")
        assert gm.line == "dmg Bron 5"
        assert "Did you mean Brom?" in gm.hint


async def test_the_hint_shows_the_syntax_and_then_the_result(sit):
    async with sit(*DUEL, "dmg Brom 46") as gm:
        await gm.type("heal ")
        assert "(h) heal [TARGETS] AMOUNT" in gm.hint
        await gm.type("brom 10")
        assert "Brom -6 → 2: 6 in full, 4 halved" in gm.hint
        assert gm.saved["Brom"].hp == -6


async def test_completion_and_history(sit):
    async with sit(*DUEL) as gm:
        await gm.type("cond o")
        await gm.press("tab", "s", "t", "tab")
        assert gm.line == "cond Orc stable "
        await gm.press("tab", "tab", "enter")
        assert "stunned" in gm.row("Orc")
        await gm.type("dm")
        await gm.press("up", "up")
        assert gm.line == "start"
        await gm.press("down", "down")
        assert gm.line == "dm"


async def test_a_selected_creature_is_the_default_until_the_turn_passes(sit):
    async with sit(*DUEL) as gm:
        await gm.press("shift+down")
        assert "AC 13, touch 10, flat 13" in gm.screen
        assert gm.row("Orc").startswith(" 10◂")
        await gm.type("-4\n\n\n-1\n")
        assert (gm.saved["Orc"].hp, gm.saved["Brom"].hp) == (26, 39)


async def test_a_click_selects(sit):
    async with sit(*DUEL) as gm:
        await gm.pilot.click("#initiative", offset=(8, 2))
        await gm.type("-4\n")
        assert gm.saved["Orc"].hp == 26


async def test_enter_closes_help_and_passes_no_turn(sit):
    async with sit(*DUEL) as gm:
        await gm.press("f1")
        assert "Hot keys" in gm.screen
        await gm.press("enter")
        assert "Hot keys" not in gm.screen
        assert gm.saved.now.turn == "Brom"


async def test_the_palette_and_the_library_fill_the_line(sit):
    async with sit() as gm:
        await gm.press("ctrl+p")
        await gm.type("negative levels\n")
        assert gm.line == "drain "
        await gm.press("ctrl+c", "f3")
        await gm.type("undead cr 7 sp")
        assert "Wight" not in gm.screen
        await gm.type("\nx2\n")
        assert gm.saved["Spectre 2"].drain == 2


async def test_the_log_scrolls_to_its_start_and_back(sit):
    async with sit(*DUEL, *["next"] * 30) as gm:
        await gm.press(*["pageup"] * 9)
        assert "Brom joins the party" in gm.screen
        await gm.press(*["pagedown"] * 9)
        assert "── Round 16 ──" in gm.screen


async def test_names_show_as_typed(sit):
    async with sit() as gm:
        await gm.type('add "Orc [elite]" hp=5\npc [/] 9\npc Žofie 7\nstart [b]old[/]\nselect [/]\n')
        for text in ("Orc [elite]", "┬ [/] ─", "Žofie", "[b]old[/] · Round 1"):
            assert text in gm.screen


async def test_the_current_creature_stays_in_sight_in_a_crowd(sit):
    async with sit("add Rat x60 hp=1", "init r* 10", "start") as gm:
        await gm.press(*["enter"] * 41)
        assert gm.row("Rat 42").startswith("▸")


async def test_a_resize_keeps_the_fight_and_the_line(sit):
    async with sit(*DUEL) as gm:
        await gm.type("dmg o")
        for size in ((160, 48), (20, 6), (3, 2), (80, 24)):
            await gm.pilot.resize_terminal(*size)
            await gm.settle()
            assert ("Fort +0" in gm.screen) == (size[0] >= 80)
        assert gm.row("Brom").startswith("▸15")
        assert gm.line == "dmg o"


async def test_the_screen_follows_another_writer(sit, table):
    async with sit(*DUEL) as gm:
        table.play("dmg Orc 9")
        await gm.until("21/30")


async def test_a_failed_write_is_reported_and_never_shown_as_saved(sit, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with sit(*DUEL) as gm:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            await gm.type("o -7\n")
        assert "Not saved: No space left" in gm.hint
        assert "30/30" in gm.row("Orc")
        await gm.press("enter")
        assert gm.saved["Orc"].hp == 23


async def test_a_bug_in_one_command_leaves_the_fight_running(sit, monkeypatch, tmp_path):
    async with sit(*DUEL) as gm:
        with monkeypatch.context() as patch:
            patch.setattr("rules.decide.decide", lambda *_: 1 / 0)
            await gm.type("o -7\n")
        assert "hit a bug" in gm.hint
        assert "ZeroDivisionError" in (tmp_path / "data/roundkeeper/last-error.txt").read_text()
        await gm.press("enter")
        assert "23/30" in gm.row("Orc")


async def test_one_key_adds_what_rises(sit):
    async with sit("pc Pip 9", "drain Pip 1 dc=14", "wait 12h") as gm:
        assert "Pip rises as a wight: f6 adds it." in gm.hint
        await gm.press("f6")
        assert gm.saved["Pip the wight"].drain == 1


async def test_a_lost_level_is_not_buried_under_a_days_routine(sit):
    others = (
        f"pc Hero{letter} {30 + ord(letter)} level={ord(letter) - 96}" for letter in "abcdefgh"
    )
    async with sit("pc Mira 30 level=5", *others, "dmg party 20", "drain Mira dc=14") as gm:
        await gm.type("rest 2d save=1\ny\n")
        assert re.search(r"↑ .*Mira.*level 4", gm.screen), gm.screen


async def test_a_crowded_party_pane_keeps_the_dying_in_sight(sit):
    async with sit(*(f"pc {name} 9" for name in "ABCDEFGHIJKLMN"), "dmg N 10") as gm:
        assert "dead in 9r" in gm.screen
        await gm.type("status\n")
        assert "M  9/9" in gm.screen


async def test_a_narrow_screen_shows_hit_points_whole_or_not_at_all(sit):
    async with sit("pc Bartholomew 40 15", "pc Ann 140 9", "start") as gm:
        for width in range(24, 64, 3):
            await gm.pilot.resize_terminal(width, 24)
            await gm.settle()
            shown = re.findall(r"\d+/\d+", gm.screen)
            assert set(shown) <= {"40/40", "140/140"}, gm.screen
            if width >= 30:
                assert re.search(r"9 an A.*140/140.*│", gm.screen), gm.screen


async def test_the_demo_shows_a_spell_an_ability_and_the_house_rules(sit, table):
    stage(table.path)
    async with sit(size=(124, 40)) as gm:
        assert "Round 2" in gm.screen.split("\n")[0]
        for text in ("magic missile", "uses breath", "spell drain", "negative level", "dead in 9r"):
            assert text in gm.screen
        await gm.type("cast cure brom\nturn w*\nwhy brom fort\n")
        assert gm.line == ""
        assert gm.saved["Mira"].uses["turn undead"] == 4
