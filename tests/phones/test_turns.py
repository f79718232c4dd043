"""A move from a phone, and what the GM does with it."""

import pytest

AXE = {"who": "Brom", "kind": "attack", "name": "greataxe", "targets": ["Orc"]}
HIT = {"id": "1", **AXE, "totals": [{"hit": 23, "dealt": 14}]}


async def notice(phone):
    return await phone.until(lambda view: view["you"]["notice"])


async def test_a_move_waits_for_one_key_and_leaves_the_typing_alone(invited):
    async with invited() as gm:
        brom = await gm.phone("Brom")
        await gm.type("note a th")
        await brom.send("propose", **HIT)
        await gm.until("attack Brom Orc greataxe 23 14")
        await gm.until("Orc 30 → 16")
        assert (gm.line, gm.saved["Orc"].hp) == ("note a th", 30)
        await gm.press("ctrl+g")
        await brom.send("propose", **HIT)  # The same tap, come late.
        await gm.press("ctrl+g")
        assert (gm.line, gm.saved["Orc"].hp) == ("note a th", 16)


async def test_what_is_left_empty_is_asked_for_and_the_typing_comes_back(invited):
    async with invited() as gm:
        brom = await gm.phone("Brom")
        await brom.send("propose", id="1", **AXE)
        await gm.type("note a th")
        await gm.press("ctrl+g")
        await brom.answer("Attack roll", "15")
        await brom.answer("Damage", "6")
        assert (gm.line, gm.saved["Orc"].hp) == ("note a th", 20)


async def test_the_gm_may_edit_it_or_decline_it(invited):
    async with invited() as gm:
        brom = await gm.phone("Brom")
        await brom.send("propose", **HIT)
        await gm.press("ctrl+r")
        assert await notice(brom) == "The GM declined your move."
        await brom.send("propose", **HIT | {"id": "2"})
        await gm.press("ctrl+o", "backspace", "enter")
        assert gm.saved["Orc"].hp == 29


async def test_a_move_lapses_with_its_turn(invited):
    async with invited() as gm:
        brom = await gm.phone("Brom")
        await brom.send("propose", **HIT)
        await gm.press("enter", "ctrl+g")
        assert "No move is waiting" in gm.hint
        assert "without your move" in await notice(brom)


async def test_a_refusal_of_the_rules_goes_to_the_gm_alone(invited):
    async with invited("cond Brom dazed secret") as gm:
        brom = await gm.phone("Brom")
        assert await brom.send("propose", **HIT) == (204, "")
        await gm.press("ctrl+g")
        assert "Brom is dazed" in gm.hint
        assert await brom.until(lambda view: view["you"]["sent"]) == "Greataxe on Orc"
        assert "dazed" not in str(brom.views).lower()


async def test_a_phone_can_say_only_what_it_was_offered(invited):
    async with invited("add Spy from=- hp=9 hidden", "alias Orc Shape") as gm:
        brom = await gm.phone("Brom")
        for change in (
            {"who": "Mira", "name": "mace"},
            {"name": "greataxe +99 9d9"},
            {"targets": ["Orc"]},
            {"targets": ["Spy"]},
            {"targets": ["foes"]},
            {"targets": []},
            {"words": ["anyway"]},
            {"option": "x"},
            {"totals": [{"hit": 20}, {"hit": 20}]},
        ):
            status, _ = await brom.send("propose", **HIT | {"targets": ["Shape"]} | change)
            assert status == 409, change
        assert "From a phone" not in gm.screen


@pytest.mark.parametrize(
    "follower",
    [
        "ally Wolf companion_of=Kai",
        "apply summon-monster-ii Kai creature=wolf by=Kai",
    ],
    ids=["companion", "summons"],
)
async def test_a_seat_acts_for_its_followers(invited, follower):
    async with invited(follower) as gm:
        kai, brom = await gm.phone("Kai"), await gm.phone("Brom")
        wolf = kai.views[-1]["you"]["cards"][1]["name"]
        bite = HIT | {"who": wolf, "name": "bite", "totals": [{"hit": 2}]}
        assert (await brom.send("propose", **bite))[0] == 409
        assert (await kai.send("propose", **bite))[0] == 204
        await gm.press("ctrl+g")
        await kai.until(lambda view: view["log"][-1]["text"] == f"{wolf} attacks Orc.")


async def test_nothing_is_sent_through_a_hidden_foes_turn(invited):
    spy = ("add Spy from=- hp=9 hidden", "init Spy 30", "next", "next", "next", "next")
    async with invited(*spy, "effect Brom chant 3r") as gm:
        brom = await gm.phone("Brom")
        await gm.settle()
        heard = len(brom.views)
        await gm.type("\napply slow Brom by=Spy dc=30 save=1\nspy -3\n")
        assert gm.saved.now.turn == "Spy"
        await gm.press("enter")
        await brom.until(lambda view: view["you"]["has_turn"])
        assert len(brom.views) == heard + 1
