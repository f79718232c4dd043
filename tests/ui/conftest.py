from contextlib import asynccontextmanager

import pytest
from textual import events

from tests.support import Table
from tracker.session import Session
from tracker.store.journal import Journal
from tracker.ui.app import Roundkeeper
from tracker.ui.modes.play import PlayMode
from tracker.ui.modes.replay import ReplayMode


class Seat:
    """The GM's place at the real app: keys go in, and the screen comes out as text."""

    def __init__(self, pilot, path):
        self.pilot, self.app, self._path = pilot, pilot.app, path
        self.keys_pressed = 0

    async def press(self, *keys):
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            names = {" ": "space", "+": "plus", "-": "minus"}
            self.app.post_message(events.Key(names.get(key, key), character))
        self.keys_pressed += len(keys)
        await self.settle()

    async def type(self, text):
        await self.press(*("enter" if key == "\n" else key for key in text))

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        await self.pilot.pause()
        while self.app.message_queue_size:
            await self.pilot.pause()
        await self.pilot.pause()

    async def until(self, text):
        for _ in range(600):
            if text in self.screen:
                return
            await self.pilot.pause(0.05)
        raise AssertionError(f"{text!r} never showed on:\n{self.screen}")

    @property
    def screen(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    @property
    def line(self):
        return self.app.main_screen.command_line.value

    @property
    def hint(self):
        rows = self.app.main_screen.query_one("#hints").size.height
        return " ".join(row.strip() for row in self.screen.split("\n")[-rows:])

    def row(self, name):
        return next(row for row in self.screen.split("\n") if f" {name} " in row and " AC" in row)

    @property
    def saved(self):
        """What is on the disk."""
        return Table(self._path)


@pytest.fixture
def sit(table):
    @asynccontextmanager
    async def seated(*lines, size=(80, 24), replay=False, theme="dark"):
        table.play(*lines)
        session = Session(Journal.open(table.path), seed=1, asks=True)

        def first_mode(app):
            return ReplayMode(app, session.journal.history) if replay else PlayMode(app, session)

        async with Roundkeeper(first_mode, theme).run_test(size=size) as pilot:
            seat = Seat(pilot, table.path)
            await seat.settle()
            yield seat

    return seated
