"""The real screen in a terminal, and real pages in Chromium, all on loopback."""

import os
import re
import shutil
import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock, Thread

from playwright.sync_api import sync_playwright

from tests.support import PROGRAM
from tests.terminal import Terminal

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# Browsers count 127.0.0.1 as secure, which would hide what plain HTTP lacks.
HOST = "table.test"
_FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND",
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--no-proxy-server"),
]
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
ACCEPT, EDIT, DECLINE = "\x07", "\x0f", "\x12"
PARTY = (
    'pc Brom hp=52 class=fighter6 ac=19 fort=7 ref=3 will=3 attacks="greataxe +10/+5 1d12+4"',
    "pc Mira hp=38 class=cleric5 wis=16 ac=17 fort=5 ref=1 will=7 align=NG slots=0/3/2/1"
    ' attacks="mace +4 1d8+1"',
    'prepare Mira 1 bless,"cure light wounds x2"',
    "prepare Mira 2 sound burst,bull's strength",
    "prepare Mira 3 searing light",
    "pc Kai hp=30 class=wizard5 int=17 ac=14 fort=2 ref=3 will=5 slots=0/2/0/1",
    "prepare Kai 1 magic missile,shield",
    "prepare Kai 3 fireball",
    'pc Pip hp=33 class=rogue5 ac=18 fort=2 ref=8 will=1 attacks="shortbow +8 ranged 1d6"',
    'give Brom "potion of cure light wounds" x2',
)


class Screen(Terminal):
    """The GM's terminal. A thread reads it, since one that nobody reads stalls the program."""

    def __init__(self, campaign):
        super().__init__([*PROGRAM, campaign])
        self.keys, self._reading = 0, Lock()
        Thread(target=self._follow, daemon=True).start()
        self.wait_for("undo")

    def _follow(self):
        with suppress(OSError, ValueError):
            while self.process.poll() is None:
                with self._reading:
                    super().read(0.01)
                time.sleep(0.002)

    def read(self, patience):
        time.sleep(patience)
        return False

    @property
    def text(self):
        with self._reading:
            return super().text

    def send(self, keys):
        self.keys += len(keys)
        os.write(self.master, keys.encode())

    def invite(self, options=""):
        self.send(f"invite {options}\r")
        self.wait_for("tap their name")
        return re.search(r"http://\S+/", self.text)[0]


class Wire:
    """Stands between the pages and the program, and keeps every byte that the program sends."""

    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._to = free.getsockname()
        url = f"http://{HOST}:{self._listener.getsockname()[1]}"
        self.options = f"listen=127.0.0.1 port={self._to[1]} url={url}"
        self.sent, self._ends = [], []  # one bytearray for each connection
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection(self._to)
                except ConnectionError:
                    near.close()
                    continue
                self._ends += [near, far]
                self.sent.append(kept := bytearray())
                Thread(target=_copy, args=(far, near, kept), daemon=True).start()
                Thread(target=_copy, args=(near, far, bytearray()), daemon=True).start()

    def cut(self):
        while self._ends:
            with self._ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.close()
        self.cut()


def _copy(source, sink, kept):
    with suppress(OSError):
        while data := source.recv(65536):
            kept += data
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Game:
    def __init__(self, browser, gm, wire):
        self._browser, self.gm, self.wire = browser, gm, wire
        self.link, self.errors = gm.invite(wire.options), []
        gm.send("\r")

    def open(self, link=None, **device):
        page = self._browser.new_context(**(device or PHONE)).new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)
        page.goto(link or self.link)
        return page

    def _heard(self, message):
        if "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def seat(self, name, **device):
        page = self.open(**device)
        tap(page, name)
        page.get_by_role("region", name=name).wait_for()
        return page


@contextmanager
def game_at(campaign):
    with ExitStack() as stack:
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = stack.enter_context(chromium.launch(executable_path=CHROMIUM, args=_FLAGS))
        stack.callback((wire := Wire()).close)
        gm = stack.enter_context(Screen(campaign))
        try:
            yield Game(browser, gm, wire)
        except Exception as error:
            error.add_note(f"The GM's screen:\n{gm.text}")
            raise


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def answer(page, title, roll):
    page.get_by_role("alert").filter(has_text=title).wait_for()
    page.keyboard.type(f"{roll}\n")


def compose(page, move, *targets, **totals):
    """Fills in a move. Each of the totals is a field's label, and the text for each row."""
    tap(page, re.compile("Take your turn|Make a move"))
    tap(page, move)
    for target in targets:
        page.get_by_label(target, exact=True).check()
    for label, rows in totals.items():
        fields = page.get_by_label(label.replace("_", " "))
        for row, text in enumerate(rows.split()):
            if fields.count() <= row:
                tap(page, "Add an attack")
            fields.nth(row).fill(text)
