"""What a terminal sends, divided into keys and pastes.

Textual's own parser loses an Escape that another key follows, types out a paste's colour codes,
and waits for ever for a paste's end. Here it is only asked to name one whole sequence at a time.
"""

import codecs
import re
from collections.abc import Callable, Iterator

from textual import events
from textual._xterm_parser import BRACKETED_PASTE_END as _PASTE_END
from textual._xterm_parser import BRACKETED_PASTE_START as _PASTE_START
from textual._xterm_parser import XTermParser
from textual.message import Message

SILENCE = 0.1  # seconds without input, after which an Escape stands alone
_SILENCES_IN_A_PASTE = 5
_LONGEST_TYPED_BURST = 256  # characters

_SEQUENCE = re.compile(
    r"""\x1b(?: \[\[[A-E]               # the Linux console's function keys
              | \[M...                  # a mouse report in the old form
              | \[\d{1,2}\$ | O[a-d]\Z  # rxvt's keys with Shift or Ctrl
              | \[[0-?]{0,28}\$?[@-~]
              | O[\d;]{0,4}[A-DFHP-S] )""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[M.{0,2}|\[[0-?]{0,28}\$?|O[\d;]{0,4})?", re.DOTALL)


class PasteCutShort(Message):
    """A paste began, and its end has not come."""


class Keyboard:
    """Reads bytes as events. Escape and a letter are two keys, unless bound as Alt and it."""

    def __init__(self, is_bound: Callable[[str], object]) -> None:
        self._is_bound = is_bound
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._unread = ""
        self._paste: list[str] | None = None  # what has come of an unfinished paste
        self._silences = 0

    def receive(self, data: bytes) -> Iterator[Message]:
        self._unread += self._decode(data)
        # After a stalled paste, what comes next may yet be the rest of it.
        if not self._paste_has_stalled() or self._paste_goes_on():
            self._silences = 0
            yield from self._read(more_may_come=True)

    def pause(self) -> Iterator[Message]:
        """Yields what a `SILENCE` with no input settles, such as a lone Escape."""
        if self._paste_has_stalled() and self._unread:
            self._paste = None
        self._silences += 1
        if self._paste is None:
            yield from self._read(more_may_come=False)
        elif self._silences == _SILENCES_IN_A_PASTE:
            self._paste.append(self._unread)
            self._unread = ""
            yield PasteCutShort()

    def _paste_has_stalled(self) -> bool:
        return self._paste is not None and self._silences >= _SILENCES_IN_A_PASTE

    def _paste_goes_on(self) -> bool:
        if _PASTE_START in self._unread:
            return False
        return _PASTE_END in self._unread or len(self._unread) > _LONGEST_TYPED_BURST

    def _read(self, *, more_may_come: bool) -> Iterator[Message]:
        while text := self._unread:
            if self._paste is not None:
                pasted, end, self._unread = text.partition(_PASTE_END)
                if not end:
                    # The last characters may be the start of the end mark.
                    self._paste.append(text[: -len(_PASTE_END)])
                    self._unread = text[-len(_PASTE_END) :]
                    return
                yield events.Paste("".join([*self._paste, pasted]).replace("\0", ""))
                self._paste = None
            elif text.startswith(_PASTE_START):
                self._paste, self._unread, self._silences = [], text.removeprefix(_PASTE_START), 0
            elif more_may_come and _UNFINISHED.fullmatch(text):
                return
            else:
                keys, length = self._first_keys(text)
                self._unread = text[length:]
                yield from keys

    def _first_keys(self, text: str) -> tuple[list[Message], int]:
        """Returns the events at the start of the text, and how many characters they took."""
        sequence = _SEQUENCE.match(text)
        if known := sequence[0] if sequence else text.partition("\x1b")[0]:
            return list(XTermParser().feed(known)), len(known)
        if self._is_bound(chord := f"alt+{text[1:2]}"):
            return [events.Key(chord, None)], 2
        return [events.Key("escape", "\x1b")], 1
