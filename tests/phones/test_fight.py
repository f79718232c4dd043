"""A whole fight in Chromium, with four phones and the real screen."""

import re
import time

import pytest

from tests.phones.game import (
    ACCEPT,
    CHROMIUM,
    PARTY,
    Screen,
    answer,
    compose,
    game_at,
    tap,
)
from tests.support import Table

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="no Chromium")]

FOES = (
    "add Vexmoor from=- hp=787 ac=317 class=wizard9 int=20 sr=1 will=419",
    "set Vexmoor notes=phylactery",
    "alias Vexmoor Stranger",
    "add Lurker from=- hp=653 ac=541 hidden abilities='whisper: will 911: \"enthralled\" for 1h'",
    'add "<b>Rat</b>" from=- hp=5 ac=5',
    "init Vexmoor 2 Lurker 1 <b>Rat</b> 0",
)
# No figure here could be anything else, such as a character's hit points or a time.
SECRET_WORDS = "vexmoor lurker phylactery whisper enthralled ambush charm"
SECRET_FIGURES = "787 773 752 731 317 419 653 541 911 433"


def without_framing(sent):
    """Leaves out what may hold any figure by chance: sizes, dates and random ids."""
    text = re.sub(r"(?m)^(?:[0-9a-f]+|(?:content-length|date): .*)\r$", "", sent.decode())
    return re.sub(r'device=[\w-]+|Path=/[\w-]+|"id":"\w+"|"share":[\d.]+', "", text)


def take_turn(gm, page, move, *targets, **totals):
    """The player sends a move, and the GM accepts it."""
    page.get_by_role("heading", name="Your turn").wait_for()
    compose(page, move, *targets, **totals)
    page.get_by_role("button", name="Send to the GM").dblclick()
    gm.wait_for("From a phone")
    gm.send(ACCEPT)


def pass_turn(gm, page):
    page.get_by_text("The GM accepted your move.").wait_for()
    gm.send("\r")


def test_a_whole_fight(table):
    table.play(*PARTY, *FOES)
    with game_at(table.path) as game:
        gm, television = game.gm, game.open(viewport={"width": 1920, "height": 1080})
        pages = brom, mira, kai, pip = [game.seat(n) for n in ("Brom", "Mira", "Kai", "Pip")]
        gm.send("start Ambush\r")
        for page, roll in ((pip, 8), (kai, 12), (mira, 16), (brom, 20)):
            answer(page, "Initiative", roll)
        mira.get_by_role("heading", name="You're next").wait_for()

        before = gm.keys
        take_turn(gm, brom, "Greataxe", "Stranger", To_hit="400", Damage="14")
        pass_turn(gm, brom)
        take_turn(gm, mira, "Bless")
        pass_turn(gm, mira)
        take_turn(gm, kai, "Fireball", "Stranger", Damage="42")
        answer(kai, "Caster level check", 10)
        gm.wait_for("Kai casts fireball")
        gm.send("\r")
        take_turn(gm, pip, "Shortbow", "<b>Rat</b>", To_hit="19", Damage="20")
        pass_turn(gm, pip)
        gm.wait_for("Vexmoor's turn")
        assert gm.keys - before == 2 * len(pages)

        gm.send("cast Vexmoor fireball on=party save_dc=433 damage=20\r")
        before = gm.keys
        for page in pages:
            page.get_by_role("alert").wait_for()
        mira.reload()
        game.wire.cut()
        tap(pip, "Roll d20 for me")
        for page in (kai, mira, brom):
            answer(page, "Reflex save", 20)
        brom.get_by_role("region", name="Brom").get_by_text("42", exact=True).wait_for()
        assert gm.keys == before

        gm.send("\ruse Lurker whisper on=Brom\r")
        answer(brom, "Will save", 3)
        gm.wait_for("enthralled")
        gm.send("apply charm-person Mira by=Lurker dc=433\r")
        answer(mira, "Will save", 3)
        gm.wait_for("Mira fails Will")
        gm.send("cond Vexmoor dead\rend\r")
        for page in (*pages, television):
            page.locator("#log").get_by_text("The fight is over.").wait_for()
            assert page.locator("#log").get_by_text("Pip attacks <b>Rat</b>.").count() == 1
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert game.errors == []

    saved = Table(table.path)
    assert [saved[name].hp for name in ("Brom", "Mira", "Kai")] == [42, 28, 20]
    assert [each.text for each in saved.session.journal.history.entries].count(
        "cast Mira bless"
    ) == 1
    sent = "\n".join(map(without_framing, game.wire.sent)).lower()
    assert sent.count("stranger") > 100
    assert re.findall("|".join(SECRET_WORDS.split()), sent) == []
    assert set(re.findall(r"\b\d+\b", sent)) & set(SECRET_FIGURES.split()) == set()


def test_a_page_catches_up_by_itself_when_the_gm_comes_back(table):
    table.play(*PARTY)
    with game_at(table.path) as game:
        brom = game.seat("Brom")
        game.gm.close()
        brom.get_by_text("Out of touch with the GM").wait_for()
        table.play("dmg Brom 9")
        with Screen(table.path) as again:
            assert again.invite() == game.link
            brom.get_by_role("region", name="Brom").get_by_text("43", exact=True).wait_for()
            again.send("quit\r")
            assert again.wait_for_exit() == 0
            assert b"Traceback" not in again.output


def test_every_control_has_a_label_and_room_for_a_thumb(table):
    table.play(*PARTY, "add wight", "start")
    with game_at(table.path) as game:
        compose(brom := game.seat("Brom"), "Greataxe", "Wight", To_hit="9 9")
        controls = brom.locator("button, input, select").evaluate_all(
            """all => all.map(each => [
                (each.labels[0] ?? each).innerText || each.ariaLabel,
                (each.labels[0] ?? each).getBoundingClientRect().height])"""
        )
        assert len(controls) > 10
        assert [each for each in controls if not each[0] or each[1] < 44] == []


def test_a_doubled_tap_does_not_roll_the_next_die_too(table):
    table.play(*PARTY, "dmg Kai 32")
    with game_at(table.path) as game:
        kai = game.seat("Kai")
        game.gm.send("heal Kai 9\r")
        roll = kai.get_by_role("button", name="Roll d10 for me")
        roll.hover()
        kai.clock.install()
        kai.clock.pause_at(time.time() + 1)  # So the second tap is quick, however slow the machine.
        roll.click()
        kai.get_by_text("Roll to keep shield").wait_for()
        roll.click(force=True)
        kai.get_by_role("textbox").fill("10")
        kai.keyboard.press("Enter")
        game.gm.wait_for("to keep shield: d10 10")
