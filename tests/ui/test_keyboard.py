"""How a terminal's bytes become keys and pastes, however the network divides them."""

import pytest
from textual import events

from tracker.ui.keyboard import Keyboard

START, END = "\x1b[200~", "\x1b[201~"
PAUSE, STALL = [None], [None] * 10


def heard(*reads):
    """Each read is text, or None for a tenth of a second's silence."""
    keyboard, messages = Keyboard({"alt+n": "next"}.get), []
    for read in (*reads, None):
        messages += keyboard.pause() if read is None else keyboard.receive(read.encode())
    return [named(each) for each in messages]


def named(message):
    if isinstance(message, events.Paste):
        return f"<{message.text}>"
    return message.key if isinstance(message, events.Key) else type(message).__name__


@pytest.mark.parametrize(
    "typed", ["\r", "\n", "\t", "\x7f", "b -5\r", "f", "-5", "1", "Orc", "[\r"]
)
def test_an_escape_is_never_lost_to_the_keys_after_it(typed):
    assert heard(f"\x1b{typed}") == heard("\x1b", typed) == ["escape", *heard(typed)]


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("\x1b\x1b\x1b[A", ["escape", "escape", "up"]),
        ("\x1bOQ\x1b[15~\x1b[[A\x1b[1;2B", ["f2", "f5", "f1", "shift+down"]),
        ("\x1bn\x1bm", ["alt+n", "escape", "m"]),
        ("\x1b[<0;3;3M\x1b[<0;3;3m", ["MouseDown", "MouseUp"]),
        ("\x1b[?99;1zž\r", ["ž", "enter"]),
        (f"a{START}\x1b[31mb\x1b[0m\x1b\r{END}c", ["a", "<\x1b[31mb\x1b[0m\x1b\r>", "c"]),
    ],
)
def test_it_makes_no_difference_where_a_read_ends(sent, meant):
    assert heard(sent) == heard(*sent) == meant


def test_keys_work_again_after_a_paste_that_never_ends():
    assert heard(f"{START}brom -5\r", *STALL, "u\r") == ["PasteCutShort", "u", "enter"]
    assert heard(f"{START}one", *STALL, f"{START}two{END}") == ["PasteCutShort", "<two>"]


@pytest.mark.parametrize("rest", [[f"\rtwo\r{END}"], ["\rtwo\r" * 99, *PAUSE, END]])
def test_the_rest_of_a_stalled_paste_is_never_taken_for_keys(rest):
    whole = "".join(filter(None, rest)).removesuffix(END)
    assert heard(f"{START}one", *STALL, *rest) == ["PasteCutShort", f"<one{whole}>"]
