"""Writes the command reference and the screenshots: python docs/generate.py"""

import asyncio
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.grammar.parser import VERBS_BY_SUBJECT
from tracker.grammar.verbs.settings import SETTINGS
from tracker.programs.demo import stage
from tracker.session import Session
from tracker.session.help import BASICS, topic_rows
from tracker.store.journal import Journal
from tracker.ui.app import Roundkeeper
from tracker.ui.keymap import ACTIONS
from tracker.ui.modes.play import PlayMode

DOCS = Path(__file__).parent
SCREENSHOTS = {"fight": list("heal brom 10"), "replay": ["f5", *["down"] * 5]}
TOPICS = {
    "keys": (
        "Creature keys",
        "These are for `pc`, `add`, `ally`, `plan`, `set` and party files. "
        "Saves, AC and initiative are totals.",
    ),
    "dice": (
        "Dice from the table",
        "Add these to any command to use dice that were really rolled. Give each die without "
        "its modifiers, and several in the order they are needed: `save=15,9`. "
        "The last five keys take [announced totals](attacks.md#announced-totals) instead. "
        "A die that isn't needed is ignored, and the log says so.",
    ),
}


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (headers, ["---"] * len(headers), *rows)
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines
    )


def reference() -> Iterator[str]:
    yield "# Commands"
    yield (
        "`python docs/generate.py` makes this page. On the screen, `help` and a command's name "
        "adds an example, and `help conditions` lists the conditions."
    )
    yield "\n".join(f"- {line}".replace("*", "\\*") for line in BASICS)
    for title, verbs in VERBS_BY_SUBJECT.items():
        rows = (
            (f"`{verb.usage}`", verb.summary + "".join(f" Also `{a}`." for a in verb.aliases))
            for verb in verbs
        )
        yield from (f"## {title}", table(("Command", "Does"), rows))
    keys = (
        (held.replace(",", ", "), meaning, f"`{action}`")
        for action, (held, meaning) in ACTIONS.items()
    )
    yield from ("## Hot keys", table(("Keys", "Does", "Name in keys.toml"), keys))
    settings = (
        (f"`{name}`", f"`{values}`", meaning) for name, (values, meaning) in SETTINGS.items()
    )
    yield from ("## Settings", table(("Setting", "Values, the default first", "Meaning"), settings))
    for topic, (title, lead) in TOPICS.items():
        entries = ((f"`{name}`", meaning) for name, meaning in topic_rows(topic).items())
        yield from (f"## {title}", lead, table(("Key", "Gives"), entries))


def reference_page() -> str:
    return "\n\n".join(reference()) + "\n"


async def screenshot(keys: list[str]) -> str:
    with TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        session = Session(Journal.open(stage(Path(folder) / "demo.jsonl")), asks=True)
        app = Roundkeeper(lambda app: PlayMode(app, session))
        async with app.run_test(size=(124, 32)) as pilot:
            await pilot.press(*keys)
            await pilot.pause()
            picture = app.export_screenshot(simplify=True)
    # Without the web font, the picture needs nothing from elsewhere.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    return picture.replace("<svg ", '<svg xml:space="preserve" ', 1)


def main() -> None:
    (DOCS / "commands.md").write_text(reference_page(), "utf-8")
    for name, keys in SCREENSHOTS.items():
        (DOCS / f"{name}.svg").write_text(asyncio.run(screenshot(keys)), "utf-8")


if __name__ == "__main__":
    main()
