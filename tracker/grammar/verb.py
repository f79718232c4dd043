"""A verb: how it is typed, what the help says of it, and how its words are read."""

import re
from collections.abc import Callable, Iterable

from msgspec import Struct

from rules.model.commands import Command
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.requests import Request

Reader = Callable[[Arguments], Command | Request]
Vocabulary = Callable[[Context], Iterable[str]]


class Verb(Struct, frozen=True):
    usage: str
    summary: str
    example: str
    read: Reader
    aliases: tuple[str, ...]
    words: Vocabulary  # for completion

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def syntax(self) -> str:
        return self.usage.partition(" ")[2]

    @property
    def options(self) -> list[str]:
        """Returns the words and keys that the usage spells out: `flank`, `pa=`."""
        return list(dict.fromkeys(re.findall(r"(?<![=\w])[a-z_]+(?:=|\b)", self.syntax)))

    @property
    def takes_sheet_keys(self) -> bool:
        """Tells whether its keys describe a creature. Elsewhere, some of them give dice."""
        return "KEY=VALUE" in self.usage

    @property
    def takes_text(self) -> bool:
        """Tells whether its line ends in free text, whose quotes and `=` mean nothing."""
        return self.usage.endswith((" TEXT", " COMMAND"))


class Verbs(list[Verb]):
    """One subject's verbs, in the order that help lists them."""

    def add(
        self,
        usage: str,
        summary: str,
        example: str = "",
        *,
        aliases: tuple[str, ...] = (),
        words: Vocabulary | Iterable[str] = (),
    ) -> Callable[[Reader], Reader]:
        def register(read: Reader) -> Reader:
            vocabulary = words if callable(words) else lambda _: words
            name = usage.partition(" ")[0]
            self.append(Verb(usage, summary, example or name, read, aliases, vocabulary))
            return read

        return register
