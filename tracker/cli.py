"""The `roundkeeper` command: picks a verb and hands over to its module in `tracker.programs`.

Each of those has `configure(parser)` and `run(arguments) -> exit status`.
"""

import argparse
import os
import sys
from importlib import import_module
from io import TextIOWrapper

from rules.refusal import Refusal
from tracker.programs import VERBS
from tracker.system.faults import guarded
from tracker.system.text import printable

VERSION = "0.3.0"


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, TextIOWrapper):
        # A name must not stop a report in an ASCII locale.
        sys.stdout.reconfigure(errors="replace")
    if "--version" in words:
        print(f"roundkeeper {VERSION}")
        return 0
    if sys.platform == "win32":
        return _fail("This program needs Linux or macOS. On Windows, use WSL: run wsl --install.")
    named = bool(words) and words[0] in VERBS
    verb = words[0] if named else "play"
    program = import_module(f"tracker.programs.{verb}")
    parser = _parser(verb) if named else _front_parser()
    parser.add_argument("--version", action="store_true", help="print the version")
    program.configure(parser)
    try:
        with guarded():
            status: int = program.run(_parse(parser, words[1:] if named else words))
            sys.stdout.flush()
    except Refusal as refusal:
        return _fail(str(refusal))
    except BrokenPipeError:
        # The reader has gone. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser(verb: str) -> argparse.ArgumentParser:
    summary = VERBS[verb]
    return argparse.ArgumentParser(
        f"roundkeeper {verb}", description=f"{summary[0].upper()}{summary[1:]}."
    )


def _front_parser() -> argparse.ArgumentParser:
    verbs = "\n".join(f"  {verb:<10} {summary}" for verb, summary in VERBS.items())
    return argparse.ArgumentParser(
        "roundkeeper",
        usage="roundkeeper [FILE]\n       roundkeeper VERB [--help] ...",
        description="A combat tracker for game masters of the 3.5 SRD.",
        epilog=f"verbs:\n{verbs}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def _parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Lets options stand between the other words, except where argparse has sub-verbs to read."""
    if parser.get_default("has_subverbs"):
        return parser.parse_args(words)
    return parser.parse_intermixed_args(words)


def _fail(reason: str) -> int:
    print(f"roundkeeper: {printable(reason)}", file=sys.stderr)
    return 1
