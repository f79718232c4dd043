"""The link, the seats and the limits."""

import asyncio
import subprocess
import sys

import pytest

from tests.phones.client import Phone
from tracker.phones import server, site
from tracker.system.folders import data_folder


def test_nothing_of_it_is_loaded_before_invite():
    script = (
        "import sys, tracker.ui.launch, tracker.ui.modes.questions, tracker.ui.modes.play;"
        "print({'starlette', 'uvicorn', 'segno', 'tracker.phones'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


async def test_nothing_is_served_without_the_secret_or_to_another_site(invited):
    async with invited() as gm:
        phone, sit = await gm.phone(), b'{"does": "sit", "name": "Brom"}'
        refused = [
            await phone.request("/"),
            await phone.request("/page.js"),
            await phone.request(f"/{'a' * 22}/events"),
            await phone.request("/%C3%A9/"),
            await phone.request("", Host="rebound.example"),
            await phone.request("events", Origin="http://other.example"),
            await phone.request("send", sit, Origin="http://127.0.0.1:1"),
            await phone.request("send", sit, Origin=""),
        ]
        assert set(refused) == {(404, "Ask the GM for the link.")}
        assert "Brom" in phone.views[-1]["free"]


async def test_the_page_is_small_and_strict(invited):
    async with invited() as gm:
        phone, size = await gm.phone(), 0
        for path in site.PAGE:
            status, text = await phone.request(path)
            assert status == 200
            assert "content-security-policy: default-src 'none'" in phone.head
            size += len(text.encode())
        assert size < 60_000
        assert (await phone.request(phone.link.path.rstrip("/")))[0] == 307


@pytest.mark.parametrize("kept", ["/game", ""])
async def test_a_proxy_may_keep_the_start_of_the_path_or_take_it_off(invited, kept):
    async with invited(options="port=0 url=https://table.example/game") as gm:
        await gm.type("invite\n")
        port = gm.screen.partition("127.0.0.1, port ")[2].partition(".")[0]
        secret = gm.link.removeprefix("https://table.example/game/")
        phone = Phone(f"http://127.0.0.1:{port}{kept}/{secret}")
        assert (await phone.request("", Host="table.example"))[0] == 200


async def test_a_seat_belongs_to_one_device_until_unseat(invited):
    async with invited() as gm:
        first, second = await gm.phone("Brom"), await gm.phone()
        assert await first.send("sit", name="Brom") == (204, "")
        assert (await first.send("sit", name="Mira"))[0] == 409
        assert (await second.send("sit", name="Brom"))[0] == 409
        assert (await second.send("sit", name="Orc"))[0] == 409
        await gm.type("unseat Brom\n")
        await first.until(lambda view: view["you"] is None)
        assert (await second.send("sit", name="Brom"))[0] == 204
        assert (await first.request("moves"))[0] == 409


async def test_reopening_brings_back_the_link_and_the_seats(invited):
    async with invited() as gm:
        link, phone = gm.link, await gm.phone("Brom")
        await gm.type("rename Brom Bram\n")
    async with invited(staging=(), options="") as gm:
        assert gm.link == link
        await phone.connect()
        assert phone.views[-1]["you"]["cards"][0]["name"] == "Bram"
        phone.close()
    (kept,) = (data_folder() / "invitations").iterdir()
    assert kept.stat().st_mode & 0o777 == 0o600


async def test_invite_off_ends_the_link_for_good(invited):
    async with invited() as gm:
        phone = await gm.phone("Brom")
        await gm.type("invite off\n")
        with pytest.raises(ConnectionRefusedError):
            await phone.request("")
        await gm.type(f"invite listen=127.0.0.1 port={phone.link.port}\n")
        assert "Brom: free" in gm.screen
        assert (await phone.request(""))[0] == 404


async def test_a_port_that_is_taken_is_refused_and_the_old_one_stays(invited):
    async with invited() as gm, await asyncio.start_server(print, "127.0.0.1") as taken:
        await gm.type(f"invite port={taken.sockets[0].getsockname()[1]}\n")
        assert "Address already in use" in gm.hint
        await gm.phone("Brom")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"x" * (site.MAX_BODY + 1), 413),
        (b'{"does": "sit", "name": "\xff"}', 400),
        (b"[" * 2000, 400),
        (b'{"does": "run", "text": "dmg Orc 99"}', 400),
        (b'{"does": "withdraw", "line": "quit"}', 400),
    ],
    ids=["long", "bytes", "deep", "unknown", "extra"],
)
async def test_what_is_no_request_is_refused(invited, body, status):
    async with invited() as gm:
        assert (await (await gm.phone("Brom")).request("send", body))[0] == status
        assert "Warnings" not in gm.screen


async def test_one_phone_tapping_too_fast_holds_up_no_other(invited):
    async with invited() as gm:
        brom, mira = await gm.phone("Brom"), await gm.phone("Mira")
        taps = [brom.send("withdraw") for _ in range(site.MAX_REQUESTS + 1)]
        assert sorted(each[0] for each in await asyncio.gather(*taps))[-2:] == [204, 409]
        assert (await mira.send("withdraw"))[0] == 204


@pytest.mark.parametrize(("limit", "value"), [("MAX_CONNECTIONS", 0), ("MAX_AGE", 0.1)])
async def test_a_silent_connection_is_closed_at_either_limit(invited, monkeypatch, limit, value):
    monkeypatch.setattr(server, limit, value)
    async with invited() as gm:
        reader, writer = await asyncio.open_connection("127.0.0.1", Phone(gm.link).link.port)
        assert await asyncio.wait_for(reader.read(), 20) == b""
        writer.close()


async def test_a_fault_goes_to_the_gm_and_not_to_the_phone(invited, monkeypatch):
    async with invited() as gm:
        phone = await gm.phone("Brom")
        monkeypatch.setattr("tracker.phones.room.offers", lambda *_: {}["the lich's name"])
        assert await phone.request("moves") == (500, "Internal Server Error")
        await gm.until("The players' page: That hit a bug")


async def test_a_phone_follows_what_is_said_undone_and_written_elsewhere(invited):
    def last_line(text):
        return lambda view: view["log"][-1]["text"] == text

    async with invited() as gm:
        phone = await gm.phone()
        await gm.type("say Thunder.\n")
        await phone.until(last_line("Thunder."))
        await gm.press("ctrl+z")
        await phone.until(last_line("Brom's turn."))
        gm.saved.play("say Rain.")
        await phone.until(last_line("Rain."))
