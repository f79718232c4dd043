"""A log's bytes, checked line by line and built into a history."""

from codecs import BOM_UTF8
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zlib import crc32

import msgspec

from rules.refusal import Refusal
from tracker.store import records
from tracker.store.history import History
from tracker.store.records import FORMAT, SEAL, SEAL_LENGTH, VERSION, Header, Record

MAX_LINE = 16 * 2**20
_TAIL_LENGTH = 256  # bytes
_HEADERS = [msgspec.json.encode(Header(FORMAT, version)) for version in range(1, VERSION + 1)]
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class Damaged(Refusal):
    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(f"{path}, line {line}: {cause}")
        self.line, self.cause = line, cause


class _Torn(Exception):
    """The line is what an interrupted write left."""


class Reader:
    """Builds a history from a log. After damage, it holds all before the damaged line."""

    def __init__(self, path: Path) -> None:
        self.history = History()
        self.records: list[Record] = []
        self.version: int | None = None  # until there is a header
        self.checksum = VERSION  # of the last record, or the number that the first starts from
        self.torn = b""  # what an interrupted write left at the end
        # The bytes taken so far: how many, the last few, and a CRC-32 of them all.
        self.size, self.tail, self.digest = 0, b"", 0
        self._path = path
        self.line_ends = 0

    def take(self, data: bytes) -> None:
        """Reads the bytes that follow those taken so far. Raises Damaged."""
        self.torn, taken = b"", 0
        try:
            for line in BytesIO(data):
                self._take_line(line)
                taken += len(line)
        except _Torn:
            self.torn = data[taken:]
        except Refusal as refusal:
            number = self.line_ends + data.count(b"\n", 0, taken) + 1
            raise Damaged(self._path, number, str(refusal)) from refusal
        finally:
            sound = data[:taken]
            self.size += taken
            self.tail = (self.tail + sound[-_TAIL_LENGTH:])[-_TAIL_LENGTH:]
            self.digest = crc32(sound, self.digest)
            self.line_ends += sound.count(b"\n")

    def _take_line(self, line: bytes) -> None:
        if not line.startswith(b"{") and not line.removeprefix(BOM_UTF8).strip(b" \t\r\n"):
            return
        if self.version is None:
            self.version = _version_in(line)
            self.checksum = first_checksum(self.version)
            return
        try:
            if len(line) > MAX_LINE:
                raise Refusal(f"it is longer than {MAX_LINE >> 20} MB")
            if self.version == 1:
                record, checksum = _format_1(line), 0
            else:
                record, checksum = self._unsealed(line, self.version)
            self._require_next(record)
            self.history.apply(record)
        except (Refusal, *UNREADABLE) as error:
            raise _damage(str(error)) from error
        except LookupError as error:
            raise _damage(f"its events can't follow from the lines before ({error})") from error
        self.records.append(record)
        self.checksum = checksum

    def _unsealed(self, line: bytes, version: int) -> tuple[Record, int]:
        whole = line if line.endswith(b"}\n") else line.rstrip(b" \t\r\n") + b"\n"
        body = whole[:-SEAL_LENGTH]
        checksum = crc32(body, self.checksum)
        if whole.endswith(SEAL % checksum):
            return records.decode(body + b"}", version), checksum
        has_seal = records.SEAL_PATTERN.search(line)
        if not has_seal and not line.endswith(b"\n"):
            raise _Torn
        # Broken JSON, or a record out of its place, is a more telling cause than the checksum.
        with suppress(msgspec.ValidationError):
            self._require_next(records.decode(records.SEAL_PATTERN.sub(b"}", line), version))
        raise Refusal("its checksum is wrong or missing, so it was changed after it was saved")

    def _require_next(self, record: Record) -> None:
        if record.n != len(self.records) + 1:
            raise Refusal(f"record {record.n} stands where record {len(self.records) + 1} should")


def first_checksum(version: int) -> int:
    """Returns what the first record's checksum starts from, which makes a changed header show."""
    return version if version > 2 else 0


def _format_1(line: bytes) -> Record:
    try:
        return records.decode(line, 1)
    except UNREADABLE as error:
        if line.endswith(b"\n") or isinstance(error, msgspec.ValidationError):
            raise
        raise _Torn from error


def _version_in(line: bytes) -> int:
    if any(header.removesuffix(b"}").startswith(line) for header in _HEADERS):
        raise _Torn
    try:
        header = msgspec.json.decode(line.removeprefix(BOM_UTF8), type=Header)
    except UNREADABLE:
        header = None
    if header is None or header.format != FORMAT or header.version < 1:
        raise Refusal("this is not a Roundkeeper log, which is UTF-8 and starts with its header.")
    if header.version > VERSION:
        raise Refusal(f"this log is in a newer format ({header.version}). Upgrade Roundkeeper.")
    return header.version


def _damage(cause: str) -> Refusal:
    advice = "To save all that can be read: roundkeeper check FILE --salvage NEW"
    return Refusal(f"damaged: {cause[:200].rstrip('.')}. {advice}")
