"""The manual's transcripts are typed into the real screen, which must show their answers."""

import pytest

from tests.pages import PAGES, transcript, write_files
from tests.support import ROOT

FOLLOWS = {"evening.md": "docs/party.md"}
WIDE_ENOUGH_NOT_TO_WRAP = (240, 70)


@pytest.mark.slow
@pytest.mark.parametrize("page", [*filter(transcript, PAGES)], ids=lambda page: page.name)
async def test_the_screen_answers_as_the_page_says(sit, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(page)
    earlier = [typed for typed, _ in transcript(FOLLOWS[page.name])] if page.name in FOLLOWS else []
    steps = transcript(page)
    async with sit(*earlier, size=WIDE_ENOUGH_NOT_TO_WRAP) as gm:
        for (typed, answer), (following, _) in zip(steps, [*steps[1:], ("", [])], strict=True):
            await gm.type(f"{typed}\n")
            assert gm.line == "", f"{typed} was refused:\n{gm.screen}"
            assert gm.app.mode.asking == (following == "y"), f"{typed}:\n{gm.screen}"
            for line in answer:
                await gm.until(line)
            assert "Not needed" not in gm.screen


async def test_the_first_fight_can_be_finished_on_the_smallest_screen(sit):
    async with sit() as gm:
        for typed, _ in transcript(ROOT / "docs/first-fight.md"):
            await gm.type(f"{typed}\n")
        assert (gm.saved["Brom"].level, gm.saved["Brom"].xp) == (6, 15_900)
