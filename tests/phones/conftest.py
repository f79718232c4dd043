import re
from contextlib import asynccontextmanager

import pytest

from tests.phones.client import Phone
from tests.phones.game import PARTY
from tests.ui.conftest import sit  # noqa: F401

FIGHT = ("add Orc from=- hp=30 ac=15", "init Brom 20 Mira 15 Kai 10 Pip 5 Orc 1", "start")


@pytest.fixture
def invited(sit):  # noqa: F811
    """Yields the GM at the real app, whose `phone` opens the link and may take a seat."""

    @asynccontextmanager
    async def opened(*lines, staging=(*PARTY, *FIGHT), options="listen=127.0.0.1 port=0"):
        async with sit(*staging, *lines) as gm:
            phones = []

            async def phone(name=None):
                phones.append(new := await Phone(gm.link).connect())
                if name:
                    assert await new.send("sit", name=name) == (204, "")
                    await new.until(lambda view: view["you"])
                return new

            await gm.type(f"invite {options}\n")
            gm.link, gm.phone = re.search(r"https?://\S+/", gm.screen)[0], phone
            await gm.press("enter")
            try:
                yield gm
            finally:
                for each in phones:
                    each.close()

    return opened
