"""Questions, as the phones and the GM share them."""

import asyncio

from tests.phones.game import PARTY
from tracker.phones import room

BLAST = "dmg party 10 fire ref=15\n"


def hit_points(gm, *names):
    return [gm.saved[name].hp for name in names]


async def test_all_are_asked_at_once_and_may_answer_in_any_order(invited):
    async with invited() as gm:
        brom, mira, kai = [await gm.phone(name) for name in ("Brom", "Mira", "Kai")]
        await gm.type(BLAST)
        assert gm.screen.count("(asked by phone)") == 3
        await kai.answer("Reflex save", "20")
        await mira.answer("Reflex save", "1")
        await gm.settle()
        assert gm.screen.count("(asked by phone)") == 1
        assert hit_points(gm, "Kai") == [30]
        await brom.answer("Reflex save", "20")
        assert hit_points(gm, "Brom", "Mira", "Kai") == [47, 28, 25]


async def test_the_first_answer_counts(invited):
    async with invited() as gm:
        brom, mira, kai = [await gm.phone(name) for name in ("Brom", "Mira", "Kai")]
        await gm.type(BLAST)
        late = await kai.asked("Reflex save")
        await gm.type("kai 1\n1")
        await kai.send("reply", id=late["id"], text="20")
        await brom.answer("Reflex save", "20")
        await gm.settle()
        assert gm.line == "1"
        await gm.press("enter")
        assert "Brom answered first" in gm.hint
        await mira.answer("Reflex save", "20")
        assert hit_points(gm, "Brom", "Mira", "Kai") == [47, 33, 20]


async def test_a_doubled_tap_answers_one_of_two_like_questions(invited):
    async with invited("drain Brom 2 dc=14", "end") as gm:
        brom = await gm.phone("Brom")
        await gm.type("wait 1d\ny\n")
        first = await brom.asked("Fortitude save")
        await asyncio.gather(*[brom.send("reply", id=first["id"], text="20") for _ in range(2)])
        await brom.until(lambda view: view["you"]["ask"]["id"] != first["id"])
        await brom.answer("Fortitude save", "1")
        assert gm.saved["Brom"].level == 5


async def test_a_phone_answers_only_for_its_own_and_only_what_is_possible(invited):
    async with invited() as gm:
        brom, mira = await gm.phone("Brom"), await gm.phone("Mira")
        await gm.type("dmg Brom 10 ref=15\n")
        await mira.send("reply", id=(await brom.asked("Reflex save"))["id"], text="1")
        for text in ("99", "0", "5 6", "=99", "next"):
            assert (await brom.answer("Reflex save", text))[0] == 409
        assert hit_points(gm, "Brom") == [52]
        await brom.answer("Reflex save", "")
        notice = await brom.until(lambda view: view["you"]["notice"])
        rolled = int(notice.removeprefix("You rolled ").removesuffix("."))
        assert hit_points(gm, "Brom") == [47 if rolled >= 12 else 42]


async def test_a_cancelled_question_leaves_the_phone(invited):
    async with invited() as gm:
        brom = await gm.phone("Brom")
        await gm.type(BLAST)
        ask = await brom.asked("Reflex save")
        await gm.press("ctrl+c")
        await brom.until(lambda view: not view["you"]["ask"])
        await brom.send("reply", id=ask["id"], text="1")
        assert hit_points(gm, "Brom") == [52]


async def test_a_lost_phone_is_rolled_for(invited, monkeypatch):
    monkeypatch.setattr(room, "GRACE", 0.2)
    async with invited() as gm:
        brom = await gm.phone("Brom")
        await gm.type(BLAST)
        await brom.asked("Reflex save")
        brom.close()
        await gm.until("52 → ")


async def test_each_kind_of_question_reaches_its_player(invited):
    async with invited(staging=(*PARTY, "add Orc", "set Kai slots=0/0/0/2")) as gm:
        kai = await gm.phone("Kai")
        await gm.type("prepare Kai 3 haste,fireball\ninit Brom 1 Mira 2 Pip 3 Orc 4\nstart\n")
        await kai.answer("Initiative", "20")
        await gm.type("drain Kai dc=14\n")
        await kai.answer("Choose which level 3 spell is lost", "1")
        await gm.type("dmg Kai 27\n" + "next\n" * 5)
        await kai.answer("Roll to stabilise", "5")
        await gm.type("heal Kai 9\n")
        await kai.answer("Roll to keep fireball", "10")
        await gm.type("check Kai spot 15\n")
        await kai.answer("Spot check", "10")
        assert gm.saved["Kai"].prepared == ["fireball"]


async def test_with_totals_the_phone_is_asked_for_a_total(invited):
    async with invited("setting dice totals") as gm:
        brom = await gm.phone("Brom")
        await gm.type("dmg Brom 10 ref=25\n")
        assert (await brom.asked("Reflex save"))["naturals"]
        await brom.answer("Reflex save", "25")
        assert hit_points(gm, "Brom") == [47]
