"""A Hero Lab portfolio: a zip that holds a stat block in text for each character."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rules.refusal import Refusal
from tracker.importers.disk import MAX_BYTES, decoded, load_bytes
from tracker.importers.reading import Reading, Results, check_total, or_refusal
from tracker.importers.statblocks.reader import read_statblocks
from tracker.system.text import plain_text

_MOST_BYTES = 50_000_000  # Portraits make up most of it.
_STAT_BLOCK = re.compile(r"statblocks_text[/\\][^/\\]+\.txt", re.IGNORECASE)
_NOTICE = re.compile(r"(?m)^Hero Lab and the Hero Lab logo(?s:.*)")
# Other methods can't be unpacked a limited amount at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_SAVE_AGAIN = "Open it in Hero Lab and save it again, or paste its stat block as text."


def read_portfolio(path: Path) -> Results:
    results: list[Reading | Refusal] = []
    for name, block in _stat_blocks(load_bytes(path, _MOST_BYTES)):
        found = or_refusal(partial(read_statblocks, _NOTICE.sub("", plain_text(decoded(block)))))
        results += (Refusal(f"{name}: {one}") if isinstance(one, Refusal) else one for one in found)
        check_total(len(results))
    return results


def _stat_blocks(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yields each block's name and bytes, without unpacking anything to the disk."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as portfolio:
            members = [one for one in portfolio.infolist() if _STAT_BLOCK.fullmatch(one.filename)]
            check_total(len(members))
            if not members:
                raise Refusal(f"it has no stat blocks in statblocks_text. {_SAVE_AGAIN}")
            if sum(member.file_size for member in members) > MAX_BYTES:
                raise Refusal(f"its stat blocks unpack to more than {MAX_BYTES // 1_000_000} MB.")
            if any(member.compress_type not in _METHODS for member in members):
                raise Refusal(f"this portfolio was packed by another program. {_SAVE_AGAIN}")
            for member in members:
                with portfolio.open(member) as file:
                    yield member.filename[-80:], file.read(member.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError):
        raise Refusal(f"this is no portfolio, or a damaged or locked one. {_SAVE_AGAIN}") from None
