import re

import pyte
import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from tracker.players.feed import Feed
from tracker.players.frame import frame
from tracker.players.screen import MAX_COLUMNS, MAX_ROWS, ViewerScreen
from tracker.views.lines import Line


def displayed(output, columns, rows):
    screen = pyte.Screen(columns, rows)
    pyte.ByteStream(screen).feed(output)
    return [row.rstrip() for row in screen.display]


def drawn(table, columns, rows):
    return displayed(
        ViewerScreen({}).update(Feed(table.path).broadcast, columns, rows), columns, rows
    )


def test_it_fits_a_phone(fight):
    fight.play("dmg g1 12", "cond g1 prone", "dmg Mira 20", "next")
    assert drawn(fight, 40, 15) == [
        "Round 1 - Day 1, 08:00",
        "Now:  Goblin 1",
        "Next: Mira",
        "-- Order -------------------------------",
        "  Brom      40/40",
        "> Goblin 1  badly hurt  prone",
        "  Mira      -2/18",
        "    dying, unconscious, debilitated",
        "  Goblin 2  unhurt",
        "-- Log ---------------------------------",
        "Goblin 1 is prone.",
        "Mira loses 20 hp: 18 to -2.",
        "Mira is dying, unconscious and",
        "debilitated.",
        "Goblin 1's turn.",
    ]


def test_a_wide_terminal_adds_bars(fight):
    fight.play("dmg Brom 39", "dmg Mira 9")
    rows = drawn(fight, 80, 24)
    assert "> Brom      [#.........] 1/40" in rows
    assert "  Mira      [#####.....] 9/18" in rows


def test_in_a_crowd_the_party_and_the_coming_turns_stay_in_sight(fight):
    fight.play("add Rat x30 hp=2", "init rat* 12", *["next"] * 21)
    assert drawn(fight, 40, 14)[4:10] == [
        "  Brom      40/40",
        "> Rat 20    unhurt",
        "  Rat 21    unhurt",
        "  Rat 22    unhurt",
        "  Mira      18/18",
        "  and 29 more",
    ]


def test_a_long_name_keeps_its_number(fight):
    fight.play('alias g1,g2 "Hooded figure with a crooked staff"')
    assert "  Hooded figure with a cro~2  unhurt" in drawn(fight, 40, 24)


@pytest.mark.parametrize("size", [(1, 1), (3, 2), (12, 6), (39, 9), (40, 24), (200, 100)])
def test_no_size_overflows(fight, size):
    fight.play("alias g1 小鬼の王様と長い長い長い長い長い名前", f"say {'語' * 90}", "dmg Mira 20")
    rows = frame(Feed(fight.path).broadcast, *size)
    assert len(rows) == size[1]
    assert max(sum(cell_len(each.text) for each in row) for row in rows) <= size[0]


def test_a_vast_terminal_is_drawn_within_the_limit(fight):
    broadcast = Feed(fight.path).broadcast
    assert ViewerScreen({}).update(broadcast, 2**32, 2**32) == ViewerScreen({}).update(
        broadcast, MAX_COLUMNS, MAX_ROWS
    )


def test_only_what_changed_is_sent(fight):
    feed, screen = Feed(fight.path), ViewerScreen({})
    first = screen.update(feed.broadcast, 80, 24)
    fight.play("note a secret", "set g1 ac=30")
    feed.refresh()
    assert screen.update(feed.broadcast, 80, 24) == b""
    fight.play("dmg Brom 5")
    feed.refresh()
    change = screen.update(feed.broadcast, 80, 24)
    assert b"Mira" not in change
    assert displayed(first + change, 80, 24) == drawn(fight, 80, 24)


def test_colour_is_the_basic_palette_and_only_an_extra(fight):
    fight.play("dmg Mira 20", "dmg g1 12")
    broadcast = Feed(fight.path).broadcast
    coloured, plain = (
        ViewerScreen(each).update(broadcast, 80, 24) for each in ({}, {"NO_COLOR": "1"})
    )
    assert set(re.findall(rb"\[([\d;]*)m", coloured)) == {
        b"0",
        b"1",
        b"1;31",
        b"32",
        b"33",
        b"1;36",
    }
    assert set(re.findall(rb"\[([\d;]*)m", plain)) == {b"0", b"1"}
    assert displayed(coloured, 80, 24) == displayed(plain, 80, 24)
    assert plain.isascii()


def test_control_characters_never_reach_the_terminal(fight):
    broadcast = replace(Feed(fight.path).broadcast, log=(Line("a\x1b]0;title\x07b\x9b2J"),))
    assert b"a]0;titleb2J" in ViewerScreen({}).update(broadcast, 80, 24)


def test_a_narrow_screen_never_cuts_a_number(fight):
    for columns in range(1, 30):
        roster = drawn(fight, columns, 24)[4:8]
        assert set(re.findall(r"\d+/\d*", " ".join(roster))) <= {"40/40", "18/18"}, roster


@pytest.mark.parametrize("code", [b"\x1bOQ", b"\x1b[1;2Q", b"\x1bO2Q", b"\x1bOq"])
def test_another_keys_code_is_no_q(code):
    for cut in range(len(code)):
        screen = ViewerScreen({})
        assert not screen.asks_to_quit(code[:cut])
        assert not screen.asks_to_quit(code[cut:])
        assert screen.asks_to_quit(b"\x1bq")
