"""The lines of a journal. docs/log-format.md describes them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from rules.model.announced import Given
from rules.model.base import Value
from rules.model.commands import Command
from rules.model.events import Chose, Event, Remarked, Rolled
from rules.refusal import Refusal
from tracker.system.text import printable

FORMAT, VERSION = "roundkeeper", 3
_NO_COMMAND = msgspec.Raw(b"null")


class Header(msgspec.Struct):
    format: str
    version: int


class BaseRecord(Value, frozen=True, tag_field="line"):
    n: int  # counts from 1, so that a lost or doubled line shows


class SpareDice(Value, frozen=True):
    """Dice and choices that a command had no use for. After a correction it may need them."""

    typed: dict[str, tuple[Given, ...]] = {}
    lose: tuple[str, ...] = ()
    recorded: tuple[Rolled | Chose, ...] = ()  # used once, before a correction


_NO_SPARE = SpareDice()


class Entry(BaseRecord, frozen=True, tag="do"):
    """One command, and all that it caused."""

    text: str
    events: tuple[Event, ...]
    # Only a correction of the past needs the command, so opening a log doesn't decode it.
    command: msgspec.Raw = _NO_COMMAND
    spare: SpareDice = _NO_SPARE
    remarks: tuple[str, ...] = ()  # the remarks that no rule made, which a correction keeps
    struck: bool = False  # It only holds the number of a command that is gone.


class Amendment(BaseRecord, frozen=True, tag="amend"):
    """The first `keep` standing commands stay, and these take the place of the rest."""

    text: str
    keep: int
    entries: tuple[Entry, ...]


class Undo(BaseRecord, frozen=True, tag="undo"):
    pass


class Redo(BaseRecord, frozen=True, tag="redo"):
    pass


Record = Entry | Amendment | Undo | Redo

HEADER = msgspec.json.encode(Header(FORMAT, VERSION)) + b"\n"
_DECODER: msgspec.json.Decoder[Record] = msgspec.json.Decoder(Record)
# Bytes that may encode a control character, which only a log from another program would hold.
_SUSPECT = re.compile(rb"\\[ubfnrt]|\x7f|\xc2[\x80-\x9f]|\xe2[\x80\x81][\xa6-\xae]|\xef\xbb\xbf")
_BACKSLASH, _DELETE = b"\\\x7f"  # As integers, `in` finds them several times faster.
# A line ends with a CRC-32 of all before that ending, carried on from the line before.
SEAL = b',"crc":"%08x"}\n'
SEAL_LENGTH = len(SEAL % 0)
SEAL_PATTERN = re.compile(rb',"crc":"[0-9a-f]{8}"\}')


def decode(line: bytes, version: int = VERSION) -> Record:
    """Decodes a line of that format, whose checksum has been taken off."""
    if version < VERSION:
        line = _translated(line, version)
    is_plain = line.isascii() and _BACKSLASH not in line and _DELETE not in line
    if is_plain or not _SUSPECT.search(line):
        return _DECODER.decode(line)
    return _DECODER.decode(msgspec.json.encode(_cleaned(msgspec.json.decode(line))))


def _cleaned(value: Any) -> Any:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    if isinstance(value, dict):
        return {printable(key): _cleaned(item) for key, item in value.items()}
    return value


def _translated(line: bytes, version: int) -> bytes:
    from tracker.store import format_2

    record = msgspec.json.decode(line, type=dict[str, Any])
    try:
        if version == 1:
            from tracker.store import format_1

            format_1.translate(record)
        format_2.translate(record)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Refusal(f"it is no record of format {version} ({error!r})") from error
    return msgspec.json.encode(record)


def require_storable(record: Record) -> None:
    """Refuses a record that wouldn't load, so that it fails now and not at the next start."""
    try:
        decode(msgspec.json.encode(record))
    except (msgspec.ValidationError, OverflowError) as error:
        raise Refusal(f"A figure would be past its limit: {error}.") from error


def sealed(records: Iterable[Record], checksum: int = VERSION) -> Iterator[bytes]:
    """Yields the records' lines. `checksum` is that of the line that they follow."""
    for record in records:
        body = msgspec.json.encode(record)[:-1]
        checksum = crc32(body, checksum)
        yield body + SEAL % checksum


def entry_for(
    n: int,
    text: str,
    command: Command,
    events: tuple[Event, ...],
    spare: SpareDice = _NO_SPARE,
    remarks: tuple[str, ...] = (),
) -> Entry:
    """Builds an entry from the rules' events, the remarks, and a remark for each unused die."""
    unused: dict[str, tuple[object, ...]] = {**spare.typed, "lose": spare.lose}
    ignored = [
        f"Not needed, so ignored: {key}={','.join(map(str, left))}."
        for key, left in unused.items()
        if left
    ]
    events = (*events, *map(Remarked, (*remarks, *ignored)))
    if spare == _NO_SPARE:
        spare = _NO_SPARE  # Only the default itself is left out of the line.
    return Entry(n, text, events, msgspec.Raw(msgspec.json.encode(command)), spare, remarks)


def with_remark(entry: Entry, remark: str) -> Entry:
    return replace(
        entry, events=(*entry.events, Remarked(remark)), remarks=(*entry.remarks, remark)
    )


def command_of(entry: Entry) -> Command | None:
    try:
        command: Command = msgspec.json.decode(entry.command, type=Command)
    except msgspec.ValidationError:
        return None
    return command
