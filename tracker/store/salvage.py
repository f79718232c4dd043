"""Reads all that can be read of a damaged log, and says what is doubtful or lost."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

from rules.model.events import Event, Noted
from rules.refusal import Refusal
from tracker.store import records
from tracker.store.history import History
from tracker.store.reader import UNREADABLE, first_checksum
from tracker.store.records import SEAL, SEAL_LENGTH, VERSION, Entry, Record, Redo, Undo
from tracker.store.stand_ins import fitted, with_stand_ins
from tracker.system.text import printable

_HEADER = re.compile(rb'.*?(?=\{"line"|\n)')
# A record ends at its checksum or at the next line that opens one, as either may be damaged.
_BOUNDARY = re.compile(rb'(?<="crc":"[0-9a-f]{8}"\})|(?<=\n)(?=\{"line")')
_NUMBER = re.compile(rb'"n":([0-9]{1,9}),')
_TEXT = re.compile(r'"text":"([^"\\]{0,200})')
_LONGEST_GAP = 10_000  # records
_CRC_POLYNOMIAL = 0x1DB710641


class Salvage:
    """Holds the `history` that a damaged log's bytes give, and a `report` of the damage."""

    def __init__(self, data: bytes) -> None:
        self.history = History()
        self._notes: list[tuple[int, str]] = []
        self._records: list[tuple[int, Record]] = []  # each with its line
        self._gaps: set[int] = set()  # the positions of those that stand for a lost command
        lines = list(_lines(data))
        self._version = _version(data, lines)
        self._checksum: int | None = first_checksum(self._version)
        self._count = 0  # of the log's records so far, lost ones included
        seen = set()
        for (number, line), (_, following) in zip(lines, [*lines[1:], (0, b"")], strict=False):
            if line in seen:
                self._notes.append((number, "repeats an earlier line, and is left out"))
            else:
                seen.add(line)
                self._read(number, line, following)
        whole = with_stand_ins([record for _, record in self._records], self._gaps)
        for position, ((number, _), record) in enumerate(zip(self._records, whole, strict=True)):
            self._apply(number, record, is_gap=position in self._gaps)

    @property
    def is_empty(self) -> bool:
        return len(self._records) == len(self._gaps)

    @property
    def report(self) -> list[str]:
        return [f"Line {number} {note}." for number, note in sorted(self._notes)]

    def _read(self, number: int, line: bytes, following: bytes) -> None:
        own, after = _number_in(line), _number_in(following)
        # A record's number counts only if the next one bears it out.
        if own and after in (None, own + 1) and 1 < own - self._count <= _LONGEST_GAP:
            self._checksum = None
            while self._count < own - 1:
                self._lose(number, b"")
        if record := self._decoded(number, line):
            self._count += 1
            self._records.append((number, record))
        elif not following and not line.endswith(b"}"):
            self._notes.append((number, "is unfinished, and is left out"))
        elif after == self._count + 1:
            self._notes.append((number, "is no part of the log, and is left out"))
        else:
            self._lose(number, line)

    def _decoded(self, number: int, line: bytes) -> Record | None:
        if self._version == 1:
            return self._record(line)
        body, seal, previous = line[: 1 - SEAL_LENGTH], line[1 - SEAL_LENGTH :], self._checksum
        stated = int(seal[8:16], 16) if records.SEAL_PATTERN.fullmatch(seal) else None
        self._checksum = stated
        if previous is None:  # The line before is lost, so there is nothing to check against.
            return self._record(body + b"}")
        checksum = crc32(body, previous)
        if checksum == stated:
            return self._record(body + b"}")
        if sum(a != b for a, b in zip(seal, SEAL % checksum, strict=False)) == 1:
            mended, self._checksum = body, checksum
        else:
            mended = b"" if stated is None else _mended(body, checksum ^ stated)
        if record := self._record(mended + b"}"):
            self._notes.append((number, "had one wrong character, and is mended by its checksum"))
        elif record := self._record(re.sub(rb',"crc":"\w*"\}$', b"}", line)):
            what = f" ({record.text})" if not isinstance(record, Undo | Redo) else ""
            self._notes.append((number, f"was changed, and is kept as it reads. Check it{what}"))
        return record

    def _record(self, line: bytes) -> Record | None:
        try:
            return records.decode(line, self._version)
        except (Refusal, *UNREADABLE):
            return None

    def _lose(self, number: int, line: bytes) -> None:
        """Puts what is left of a record in its place, so that later commands keep their numbers."""
        self._count += 1
        kind, text = line[:16], line.decode(errors="replace")
        if b"undo" in kind or b"redo" in kind:
            self._records.append((number, (Undo if b"undo" in kind else Redo)(self._count)))
            self._notes.append((number, "was changed, and is read as an undo or a redo"))
        elif b"amend" in kind:
            self._notes.append((number, "is lost. It was a correction, which you must make again"))
        else:
            typed = _TEXT.search(text)
            label = f"lost: {printable(typed[1])}" if typed else "lost"
            self._gaps.add(len(self._records))
            entry = Entry(self._count, label, (*self._events_in(text), Noted(label)))
            self._records.append((number, entry))

    def _events_in(self, text: str) -> Iterator[Event]:
        for opening in re.finditer(r'\{"is":', text):
            with suppress(ValueError, RecursionError):
                event, _ = json.JSONDecoder().raw_decode(text, opening.start())
                alone = {"line": "do", "n": 0, "text": "", "events": [event]}
                if isinstance(entry := self._record(json.dumps(alone).encode()), Entry):
                    yield from entry.events

    def _apply(self, number: int, record: Record, *, is_gap: bool) -> None:
        try:
            record, left_out = fitted(self.history, record)
            self.history.apply(record)
        except (Refusal, LookupError):
            self._notes.append((number, "can't follow what was kept, and is left out"))
            return
        command = len(self.history.entries)
        if is_gap and isinstance(record, Entry):
            note = (
                f'is damaged or missing. What is left of it is command {command}, "{record.text}"'
            )
            self._notes.append((number, f"{note}. To put it back, use amend {command} COMMAND"))
        elif left_out:
            self._notes.append((number, "is kept only in part, as it builds on what was lost"))


def _lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Yields the bytes of each record, with the number of the line that it starts on."""
    header = _HEADER.match(data.lstrip())
    start = len(data) - len(data.lstrip()) + (header.end() if header else len(data))
    number, rest = data.count(b"\n", 0, start) + 1, data[start:]
    sealed = records.SEAL_PATTERN.search(rest)
    for piece in _BOUNDARY.split(rest) if sealed else rest.splitlines(keepends=True):
        line = piece.strip()
        if line[1:].startswith(b'{"line"'):  # The line end before it is the damaged byte.
            line = line[1:]
        if line:
            yield number + piece.count(b"\n", 0, piece.find(line)), line
        number += piece.count(b"\n")


def _version(data: bytes, lines: list[tuple[int, bytes]]) -> int:
    """Returns the log's format. The first checksum tells it even if the header is damaged."""
    sealed = records.SEAL_PATTERN.search(data)
    for version in range(2, VERSION + 1):
        for _, line in lines[:1]:
            checksum = crc32(line[: 1 - SEAL_LENGTH], first_checksum(version))
            if line.endswith((SEAL % checksum).rstrip()):
                return version
    stated = re.search(rb'"version": ?([0-9]{1,9})', data[:100])
    if stated and int(stated[1]) > VERSION:
        raise Refusal("This log is in a newer format. Upgrade Roundkeeper.")
    return max(2, int(stated[1]) if stated else VERSION) if sealed else 1


def _number_in(line: bytes) -> int | None:
    found = _NUMBER.search(line[:40])
    return int(found[1]) if found else None


def _mended(body: bytes, difference: int) -> bytes:
    """Returns the bytes with the one change that explains a difference of checksums, if one does.

    A CRC is linear, so the difference, run backwards to the wrong byte, is that byte's error.
    """
    for position in reversed(range(len(body))):
        for _ in range(8):
            difference = difference << 1 ^ (_CRC_POLYNOMIAL if difference >> 31 else 0)
        if difference < 256:
            return body[:position] + bytes([body[position] ^ difference]) + body[position + 1 :]
    return b""
