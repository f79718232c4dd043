"""The words after a verb, read one by one."""

from collections.abc import Callable, Iterable
from pathlib import Path

from rules.limits import MAX_BONUS
from rules.model.amounts import Span
from rules.model.announced import Given
from rules.model.commands import Targets
from rules.model.creature import CreatureId
from rules.refusal import Refusal, did_you_mean
from tracker.grammar import values
from tracker.grammar.context import Context
from tracker.grammar.tokens import Token
from tracker.sheets.amounts import read_span, unit_of

_LONGEST_NAME = 6  # words, without quotes


class Incomplete(Refusal):
    """The line needs more words. While the GM types, the hint line shows the syntax instead."""


class Arguments:
    def __init__(
        self, verb: str, example: str, context: Context, tokens: list[Token], text: str
    ) -> None:
        self.dice: dict[str, tuple[Given, ...]] = {}  # what was really rolled, by key
        self._verb, self.example, self.text = verb, example, text
        self.context, self.state = context, context.state
        self.names = context.names
        self.left = [token for token in tokens if token.key is None]
        self.options: dict[str, Token] = {}
        self._key_starts = [token.start for token in tokens if token.key]
        self._asked: set[str] = set()
        for token in tokens:
            if token.key in self.options:
                raise Refusal(f"{token.key}= is given twice. Several dice take commas: save=3,17.")
            if token.key:
                self.options[token.key] = token

    def missing(self, what: str) -> Incomplete:
        return Incomplete(f"{self._verb} needs {what}. Try {self.example}")

    def finish(self, other_keys: Iterable[str]) -> None:
        """Refuses any key or word that the verb didn't read."""
        if self.options:
            key = next(iter(self.options))
            advice = did_you_mean(key, {*self._asked, *other_keys})
            raise Refusal(f"{self._verb} has no key '{key}'.{advice}")
        self.require_no_more()

    def require_no_more(self) -> None:
        if self.left:
            after_a_key = any(start < self.left[0].start for start in self._key_starts)
            advice = (
                'A value with spaces needs quotes: key="a b".'
                if after_a_key
                else f"Try {self.example}"
            )
            raise Refusal(f"'{self.left[0].text[:40]}' is one word too many. {advice}")

    # Words

    def peek(self, ahead: int = 0) -> str:
        return self.left[ahead].text if ahead < len(self.left) else ""

    def peek_words(self, count: int | None = None) -> str:
        """Returns the next `count` words, or all that are left, without taking them."""
        return " ".join(token.text for token in self.left[:count])

    def require(self, what: str) -> None:
        if not self.left:
            raise self.missing(what)

    def word(self, what: str) -> str:
        self.require(what)
        return self.left.pop(0).text

    def phrase(self, what: str, until: Callable[[str], bool] = lambda _: False) -> str:
        """Takes words as `words` does, and refuses if there are none."""
        if not (text := self.words(until)):
            raise self.missing(what)
        return text

    def words(self, until: Callable[[str], bool] = lambda _: False) -> str:
        """Takes the words up to the next key, or up to one that `until` picks out."""
        begin = self.left[0].start if self.left else 0
        end = min((start for start in self._key_starts if start > begin), default=len(self.text))
        taken = []
        while (
            self.left
            and self.left[0].start < end
            and (self.left[0].quoted or not until(self.peek()))
        ):
            taken.append(self.left.pop(0).text)
        return " ".join(taken)

    def items(self) -> tuple[str, ...]:
        """Takes the rest as a comma list, in which an item may be several words."""
        found: list[str] = []
        for token in self.left:
            if found and token.items and not token.quoted:
                found += [f"{found.pop()} {token.items[0]}", *token.items[1:]]
            else:
                found += token.items
        self.left = []
        return tuple(found)

    def take(self, wanted: Callable[[str], bool]) -> list[str]:
        """Takes the unquoted words that are wanted, wherever they stand."""
        found = [token for token in self.left if not token.quoted and wanted(token.text)]
        self.left = [token for token in self.left if token not in found]
        return [token.text for token in found]

    def flag(self, *spellings: str) -> bool:
        """Takes a word such as `flank`, wherever it stands, and tells whether it was there."""
        # A creature may be called Crit or Drain, and its exact name wins in first place.
        name = self.left[:1] if self.names.is_exact(self.peek()) else []
        del self.left[: len(name)]
        found = self.take(lambda word: word.lower() in spellings)
        self.left[:0] = name
        return bool(found)

    def take_as_option(self, key: str) -> None:
        """Makes a key of a plain word, so that `on Brom` means `on=Brom`."""
        words = [token.text.lower() for token in self.left]
        if key in words[1:-1] and key not in self.options:
            place = words.index(key, 1)
            del self.left[place]
            rest = self.left[place:]
            is_one_name = self.names.is_exact(" ".join(token.text for token in rest))
            taken = rest if is_one_name else rest[:1]
            del self.left[place : place + len(taken)]
            items = (" ".join(token.text for token in taken),) if is_one_name else taken[0].items
            self.options[key] = Token(items, key, taken[0].quoted, taken[0].start)

    def path(self) -> Path:
        try:
            return Path(self.phrase("a file")).expanduser()
        except RuntimeError as error:
            raise Refusal(f"That path can't be read: {error}") from error

    # Numbers

    def number(self, what: str, lowest: int = 0, highest: int = MAX_BONUS) -> int:
        return values.read_number(self.word(what), what[0].upper() + what[1:], lowest, highest)

    def amount(self) -> str:
        """Takes a number or dice, which may have spaces around their bonus: `2d6 + 3`."""
        text = self.word("an amount")
        if "d" in text.lower() and self.peek().startswith(("+", "-")):
            if len(self.peek()) == 1 and values.is_number(self.peek(1)):
                text += self.word("a sign") + self.word("a bonus")
            elif values.is_number(self.peek()):
                text += self.word("a bonus")
        return values.read_amount(text)

    def duration(self, *, bare_is_rounds: bool = False) -> Span:
        text = self.word("a duration")
        if values.is_amount(text) and unit_of(self.peek()):
            text += self.word("a unit")
        return read_span(f"{text}r" if bare_is_rounds and values.is_amount(text) else text)

    def starts_a_duration(self, word: str) -> bool:
        """Tells whether the word is a number, or is `for` with a number after it."""
        return values.starts_with_digit(word) or (
            word.lower() == "for" and values.starts_with_digit(self.peek(1))
        )

    def lasting(self) -> Span | None:
        """Takes a duration if one comes next. A bare number is rounds."""
        if not self.starts_a_duration(self.peek()):
            return None
        if self.peek().lower() == "for":
            self.word("for")
        return self.duration(bare_is_rounds=True)

    # Options

    def option(self, key: str) -> str | None:
        items = self.option_items(key)
        return None if items is None else ",".join(items)

    def option_items(self, key: str) -> tuple[str, ...] | None:
        self._asked.add(key)
        token = self.options.pop(key, None)
        if token and not token.items:
            raise Incomplete(f"{key}= needs a value. Try {self.example}")
        return token.items if token else None

    def option_number(self, key: str, lowest: int = 0, highest: int = MAX_BONUS) -> int | None:
        text = self.option(key)
        return None if text is None else values.read_number(text, f"{key}=", lowest, highest)

    def option_creature(self, key: str) -> CreatureId | None:
        text = self.option(key)
        return None if text is None else self.names.one(text)

    def option_targets(self, key: str) -> Targets | None:
        items = self.option_items(key)
        return None if items is None else self._resolve(items, with_dead=False)

    # Creatures

    def names_someone(self, ahead: int = 0) -> bool:
        """Tells whether that word is meant as a name, even an ambiguous one."""
        items = self.left[ahead].items if ahead < len(self.left) else ()
        return bool(items) and self.context.names_someone(items[0])

    def targets(
        self, *, unless: Callable[[str], bool] | None = None, with_dead: bool = False
    ) -> Targets:
        """Takes the next name, or list of names.

        The default creature stands in if no word is left, or if `unless` claims the next word.
        """
        if not self.left or (unless and unless(self.peek())):
            if self.context.default is None:
                raise self.missing("a name")
            return (self.context.default,)
        return self._resolve(self._take_names(), with_dead=with_dead)

    def allow_targets_last(self) -> None:
        """Brings the last word forward if it is a name and the first isn't: `trap pit Brom`."""
        if self.left[1:] and not self.names_someone() and self.names_someone(len(self.left) - 1):
            self.left.insert(0, self.left.pop())

    def named_targets(self, *, with_dead: bool = False) -> Targets:
        self.require("a name")
        return self.targets(with_dead=with_dead)

    def creature(self, *, unless: Callable[[str], bool] | None = None) -> CreatureId:
        first, *others = self.targets(unless=unless, with_dead=True)
        if others:
            raise Refusal(f"{self._verb} takes one creature at a time. Try {self.example}")
        return first

    def targets_before_amount(self) -> Targets:
        """Takes the targets, unless the next word is the amount: `d4` may be either."""

        def is_the_amount(word: str) -> bool:
            lone = values.is_amount(word) and not values.is_amount(self.peek(1))
            return lone and (not word[0].isalpha() or not self.names_someone())

        return self.targets(unless=is_the_amount)

    def _take_names(self) -> tuple[str, ...]:
        """Takes a list of names, or one whole name with its spaces: `dmg Goblin 2 5`."""
        for size in range(min(_LONGEST_NAME, len(self.left)), 1, -1):
            joined = self.peek_words(size)
            # With a plain Goblin present, `dmg Goblin 2` is 2 damage.
            is_amount = (
                self.names.is_exact(self.peek())
                and values.is_number(self.peek(1))
                and not values.is_amount(self.peek(2))
            )
            if self.names.is_exact(joined) and not is_amount:
                del self.left[:size]
                return (joined,)
        token = self.left.pop(0)
        return (token.text,) if self.names.is_exact(token.text) else token.items

    def _resolve(self, items: tuple[str, ...], *, with_dead: bool) -> Targets:
        found = (
            who
            for item in items or ("",)
            for who in self.context.resolve(item, with_dead=with_dead)
        )
        return tuple(dict.fromkeys(found))
