"""A git repository's files, fetched into a folder that lasts while they are read."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.refusal import Refusal

SRD_ADDRESS = "https://github.com/olimot/srd-v3.5-md"
SRD_COMMIT = "c7f30a0ce11a579f75456746f278a4c75f67b4c1"  # the edition that the reader is tested on
_MOST_MINUTES = 10
_ADDRESS = re.compile(r"(?:https?|ssh|git|file)://.|[\w.-]+@[\w.-]+:.")
_UNREACHABLE = re.compile(
    r"resolve (?:host|proxy)|unable to look up|(?:failed|unable) to connect|unreachable"
    r"|timed out|too slow",
    re.IGNORECASE,
)


def address_of(word: str) -> str | None:
    """Returns the repository that the word names. A file or folder of that name comes first."""
    if os.path.lexists(word):
        is_bare = word.rstrip("/").endswith(".git") and os.path.lexists(Path(word, "HEAD"))
        return word if is_bare else None
    if word.lower() == "srd":
        return SRD_ADDRESS
    return word if _ADDRESS.match(word) else None


def without_login(text: str) -> str:
    """Removes any password or token from the addresses in a message."""
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


@contextmanager
def fetched(address: str) -> Iterator[Path]:
    with TemporaryDirectory(prefix="roundkeeper-") as folder:
        # The address may be a relative path, so git works where we do, and is told its folder.
        inside = (f"--git-dir={folder}/.git", f"--work-tree={folder}")
        commit = SRD_COMMIT if address == SRD_ADDRESS else "HEAD"
        _git(address, "init", "--quiet", folder)
        _git(address, *inside, "fetch", "--quiet", "--depth=1", "--", address, commit)
        # A link in the repository must not lead to the user's own files.
        _git(address, *inside, "-c", "core.symlinks=false", "checkout", "--quiet", "FETCH_HEAD")
        yield Path(folder)


def _git(address: str, *words: str) -> None:
    # Git would ask for a password under the progress bar, and its words are matched in English.
    environment = os.environ | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"}
    failure = f"{without_login(address)} was not fetched"
    by_hand = "Or download it another way, and name its folder."
    try:
        git = subprocess.run(
            ["git", *words],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            timeout=60 * _MOST_MINUTES,
        )
    except FileNotFoundError:
        raise Refusal(f"{failure}, as git is not installed. Install git. {by_hand}") from None
    except OSError as error:
        raise Refusal(f"{failure}, as git could not be run: {error.strerror}.") from None
    except subprocess.TimeoutExpired:
        raise Refusal(f"{failure} within {_MOST_MINUTES} minutes. Try again. {by_hand}") from None
    if _UNREACHABLE.search(git.stderr) and git.returncode:
        raise Refusal(f"{failure}, as it can't be reached. Check the network. {by_hand}")
    if git.returncode:
        cause = re.search(r"fatal: (.*)", git.stderr)
        said = without_login(cause[1] if cause else git.stderr.strip())
        raise Refusal(f"{failure}. Git says: {said[:300]}")
