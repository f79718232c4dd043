"""`roundkeeper demo`: a sample fight in a scratch campaign."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from tracker.programs.play import PLAIN_PROMPT, play
from tracker.system.terminal import require_terminal

GREETING = (
    "A scratch fight. Try: cast cure brom, turn w*, why brom fort. "
    "Tab suggests commands, and Enter is the next turn."
)


def configure(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    require_terminal(PLAIN_PROMPT)
    with TemporaryDirectory(prefix="roundkeeper-") as folder:
        return play(stage(Path(folder) / "demo.jsonl"), greeting=GREETING, remember=False)


def stage(path: Path) -> Path:
    from tracker.session import Session
    from tracker.store.journal import Journal

    session = Session(Journal.open_or_create(path), seed=1)
    for line in Path(__file__).with_name("demo.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            session.run(line)
    return path
