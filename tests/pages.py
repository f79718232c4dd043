"""Reads the examples out of the manual."""

import re

from tests.support import ROOT
from tracker.system.folders import config_folder

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def transcript(page):
    """Returns each line that follows a `>`, with the lines that are shown as its answer."""
    lines = "".join(block for block in blocks(page, "text") if block.startswith("> "))
    steps = (step.splitlines() for step in re.split(r"^> ", lines, flags=re.M)[1:])
    return [(typed, [line.strip() for line in answer]) for typed, *answer in steps]


def write_files(page):
    """Puts each TOML block that begins with a file's name in the config folder."""
    for block in blocks(page, "toml"):
        if named := re.match(r"# (\S+)\n", block):
            path = config_folder() / named[1]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block, "utf-8")
