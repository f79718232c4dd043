"""`roundkeeper [FILE]`: a campaign on the screen."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from rules.refusal import Refusal
from tracker.programs import VERBS
from tracker.system import remembered
from tracker.system.folders import data_folder
from tracker.system.terminal import require_terminal
from tracker.system.text import printable

PLAIN_PROMPT = "roundkeeper do FILE, which is a plain prompt, and roundkeeper show FILE"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="the campaign to open or create; without it, the last one used",
    )


def run(arguments: Namespace) -> int:
    if arguments.file and not arguments.file.exists():
        _require_no_mistyped_verb(str(arguments.file))
    require_terminal(PLAIN_PROMPT)
    path = arguments.file or _last_used()
    return play(
        path,
        greeting="" if path.exists() else f"A new campaign, saved as you go in {path}",
        remember=True,
    )


def _require_no_mistyped_verb(word: str) -> None:
    from tracker.sheets.vocabulary import one_typo_apart

    for verb in (*VERBS, "--help"):
        if one_typo_apart(word, verb.lstrip("-")):
            raise Refusal(f"Did you mean roundkeeper {verb}? For a new campaign, use {word}.jsonl.")


def _last_used() -> Path:
    last = remembered.recall("campaign")
    if last and not Path(last).exists():
        raise Refusal(
            f"The last campaign, {last}, is gone. Name one to open or create: roundkeeper FILE"
        )
    return Path(last) if last else data_folder() / "campaign.jsonl"


def play(path: Path, *, greeting: str, remember: bool) -> int:
    gc.disable()  # Start-up only builds, and collecting meanwhile costs a tenth of its time.
    from tracker.session import Session
    from tracker.store.journal import Journal
    from tracker.ui.launch import launch
    from tracker.ui.modes.background import BackgroundWork
    from tracker.ui.modes.play import PlayMode

    session = Session(Journal.open_or_create(path), asks=True)
    if remember:
        with suppress(OSError):  # A read-only home is no reason not to play.
            remembered.remember("campaign", str(path.resolve()))
    background = BackgroundWork()
    try:
        status = launch(lambda app: PlayMode(app, session, printable(greeting), background))
    finally:
        # This last look at the file rescues a campaign that was deleted a moment ago.
        trouble = session.journal.trouble()
        for text in filter(None, [*session.journal.notices, trouble]):
            print(printable(text), file=sys.stderr)
    told, failed = background.finish()
    for text in told:
        print(printable(text), file=sys.stderr)
    return status or int(failed)
