"""Lines said as sentences: `Lid attacks Thug`, `g3 surrenders`, `rage`, `party spot 15`.

Each is turned into a verb and its words, which that verb then reads as usual.
"""

import re
from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from rules.model.base import SAVE_NAMES
from rules.model.creature import Creature
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from rules.srd.skills import OPPOSITES, SKILLS
from tracker.grammar import sayings, values
from tracker.grammar.arguments import Incomplete
from tracker.grammar.context import Context
from tracker.grammar.own_words import OwnWord, own_vocabulary, own_words, stems
from tracker.grammar.short_forms import says_a_condition
from tracker.grammar.small_words import is_article, names, with_lists_joined
from tracker.grammar.tokens import quoted, unquoted
from tracker.grammar.verb import Verb
from tracker.system.text import either

_SAVE_WORDS = {word.lower() for pair in SAVE_NAMES.items() for word in pair}
_DOER_FIRST = re.compile(r"\[?NAMES?\]?(?: |$)")
_DOER_THEN_TARGET = re.compile(r"\[?NAMES?\]? (?:TARGET|ALLY|MOUNT)")
_OF_THE_CURRENT = ("delay", "ready", "next")
_NO_MAP = "Where creatures stand is yours to track. For the order, use move NAME after NAME."
_BEFORE_A_TARGET = ("at", "on", "into")


class Reading(NamedTuple):
    verb: str
    words: list[str]

    def __str__(self) -> str:
        return " ".join((self.verb, *self.words))


class _Said(NamedTuple):
    """The part of a sentence that stands for the verb."""

    stem: str
    verb: Verb
    size: int = 1  # how many of the typed words it is
    adds: tuple[str, ...] = ()  # words that it implies, as `charge` does for attack


def two_meanings(*meanings: object) -> Refusal:
    return Refusal(f"That could mean: {', or: '.join(map(str, meanings))}. Type the one you mean.")


class Sentences:
    def __init__(self, verbs: Mapping[str, Verb], context: Context) -> None:
        """`verbs` has each by its name and by its short forms."""
        self._verbs, self._context = verbs, context

    def read(self, words: list[str]) -> Reading | None:
        words = with_lists_joined(words, self._context)
        first, *rest = words
        about = self._about(first, rest) if rest and self._names(first) else None
        if self._context.names.is_exact("".join(unquoted(first))) or "," in first:
            return about
        # Part of a name may begin an ability too: `fire breath`, with a Fire Giant about.
        alone = self._without_subject(words, in_part=not self._names(first))
        if about and alone:
            raise two_meanings(about, alone)
        return about or alone

    def said_otherwise(self, words: list[str]) -> Reading | None:
        """Reads a saying that begins as a command does: `end turn`, `read scroll`."""
        said = self._said(words)
        is_saying = said and said.stem in sayings.SAYINGS
        return self._with_subject("", said, words[said.size :]) if said and is_saying else None

    def _names(self, word: str) -> bool:
        return names(word, self._context)

    def _creatures(self, subject: str) -> list[Creature]:
        context = self._context
        found = (
            who for item in unquoted(subject) for who in context.resolve(item, with_dead=False)
        )
        return [context.state.creatures[who] for who in found]

    def _said(self, words: list[str]) -> _Said | None:
        """Finds the verb or the saying that the words begin with, inflected or not."""
        for size in range(min(sayings.LONGEST_SAYING, len(words)), 0, -1):
            for stem in stems(words[0]):
                text = " ".join((stem, *words[1:size])).lower()
                name, _, adds = sayings.SAYINGS.get(text, text).partition(" _")
                is_inflected_short_form = stem != words[0].lower() and len(stem) < 3
                if name in self._verbs and not is_inflected_short_form:
                    return _Said(text, self._verbs[name], size, tuple(adds.split()))
        return None

    def _roll_of(self, subject: list[str], words: list[str]) -> Reading | None:
        """Reads a save or a skill that stands for its verb: `will 14`, `rolls spot`."""
        if words[1:] and {"roll", "make"}.intersection(stems(words[0])):
            words = words[2:] if words[1].lower() == "a" and words[2:] else words[1:]
        if words[0].lower() in _SAVE_WORDS:
            return Reading("save", [*subject, *words])
        for size in (3, 2, 1):
            for stem in stems(words[0]):
                skill = " ".join((stem, *words[1:size])).lower()
                if skill in SKILLS and (skill not in ("heal", "hide") or "check" in words):
                    rest = with_lists_joined(words[size:], self._context)
                    if skill in OPPOSITES and len(rest) == 1 and self._names(rest[0]):
                        rest = [f"vs={rest[0]}"]
                    return Reading("check", [*subject, skill, *rest])
        return None

    # With a name first

    def _about(self, subject: str, words: list[str]) -> Reading | None:
        words = [subject if word.lower() in sayings.REFLEXIVES else word for word in words]
        if roll := self._roll_of([subject], words):
            return roll
        user = self._creatures(subject)[0]
        said, own = self._said(words), own_words(self._context, user, words)
        if not (own or said) and words[1:] and set(stems(words[0])) & set(sayings.BEFORE_OWN):
            return self._thrown(subject, words[1:])
        if other := self._own_saying(user, words):
            return self._about(subject, other)
        if said and not _is_longer(own, said):
            return self._with_subject(subject, said, words[said.size :])
        if own:
            reading = self._by_own_word(subject, own, words)
            if any(each.is_whole for each in own) or not _may_be_a_condition(words):
                return reading
            # A condition's whole name, or one with a duration, is the short form of cond.
            if len(words) == 1 and words[0].lower() not in CONDITIONS:
                raise two_meanings(reading, f"cond {subject} {words[0]}")
        if says_a_condition(subject, words):
            return Reading("cond", [subject, *words])
        _refuse_if_unclear(words[0], subject, sayings.TWO_MEANINGS)
        return None

    def _thrown(self, subject: str, words: list[str]) -> Reading | None:
        reading = self._about(subject, words[1:] if words[1:] and is_article(words[0]) else words)
        is_an_attack = reading and reading.verb == "attack"
        return (
            Reading("attack", [*reading.words, "ranged"]) if reading and is_an_attack else reading
        )

    def _own_saying(self, user: Creature, words: list[str]) -> list[str] | None:
        for size, stem in product((2, 1), stems(words[0])):
            name = sayings.OWN_SAYINGS.get(" ".join((stem, *words[1:size])).lower())
            if name and name in own_vocabulary(self._context, user):
                return [*name.split(), *words[size:]]
        return None

    def _with_subject(self, subject: str, said: _Said, rest: list[str]) -> Reading | None:
        """Puts the subject, which may be left out, where the verb takes it."""
        verb, doer = said.verb, [subject] if subject else []
        if said.stem in ("drink", "quaff") and "potion" not in " ".join(rest).lower():
            rest = [*rest, "potion"]
        if subject and verb.name == "take" and rest and values.is_amount(rest[0]):
            return Reading("dmg", [subject, *rest])
        if verb.name == "give" and said.stem != "give" and rest[-1:] == ["xp"]:
            return Reading("xp", [*doer, *rest[:-1]])
        if (verb.name == "move" and not {"before", "after"} & set(rest)) or rest[-1:] == ["step"]:
            raise Refusal(_NO_MAP)
        if _DOER_THEN_TARGET.match(verb.syntax):
            return self._against(subject, verb.name, rest, said.adds)
        if not subject:
            return Reading(
                verb.name, [*rest, *said.adds] if rest or verb.name != "init" else ["all"]
            )
        _refuse_if_unclear(said.stem, subject, sayings.TWO_MEANINGS_AFTER_A_NAME)
        if verb.name == "end" and rest:  # as in `Grom ends his rage`
            rest = rest[1:] if rest[1:] and is_article(rest[0]) else rest
            verb = self._verbs["next" if rest == ["turn"] else "uncond"]
            said = said._replace(verb=verb)
        if verb.name in _OF_THE_CURRENT:
            self._require_turn_of(subject)
            return Reading(verb.name, rest)
        if verb.name == "rest":
            rest = [*rest, *said.adds]
            return Reading(
                "rest", rest if subject.lower() == "party" else [*(rest or ["8h"]), *doer]
            )
        if _DOER_FIRST.match(verb.syntax) and not verb.takes_sheet_keys:
            return Reading(verb.name, [*doer, *rest, *said.adds])
        if not re.match(r"\[?TARGETS", verb.syntax):
            return None
        return self._done_to(subject, said, rest)

    def _against(
        self, subject: str, verb: str, rest: list[str], adds: tuple[str, ...] = ()
    ) -> Reading:
        """Reads a deed that needs a target. Left alone, the subject would pass for the target."""
        if rest[1:] and (verb, rest[0].lower()) in (("full", "attack"), ("full", "attacks")):
            rest = rest[1:]
        for place, word in enumerate(rest[:-1]):
            if (
                word.lower() in _BEFORE_A_TARGET
                and self._names(rest[place + 1])
                and verb != "assist"
            ):
                rest = [rest[place + 1], *rest[:place], *rest[place + 2 :]]
                break
        rest = with_lists_joined(rest, self._context)
        is_aimed = rest and (self._names(rest[0]) or (verb, rest[0].lower()) == ("turn", "undead"))
        if subject and not is_aimed:
            if rest and rest[0][0].isalpha():
                self._context.resolve(rest[0], with_dead=True)
            raise Incomplete(f"Name the target next: {subject} {verb} TARGET.")
        return Reading(verb, [*filter(None, [subject]), *rest, *adds])

    def _done_to(self, subject: str, said: _Said, rest: list[str]) -> Reading:
        """Reads a verb whose first name is the one to whom it is done, as heal's is."""
        name, has_doer = said.verb.name, "by=" in said.verb.options
        # What follows cond or check is no name, even if it starts one.
        acts_on_others = has_doer or said.stem in sayings.DONE_TO_ANOTHER
        rest = with_lists_joined(rest, self._context) if acts_on_others else rest
        if name == "heal" and "with" in rest[1:-1]:  # as in `Jo heals Brom with her wand`
            at = rest.index("with")
            return Reading("use", [subject, *rest[at + 1 :], "on", *rest[:at]])
        if rest and acts_on_others and not values.is_amount(rest[0]) and self._names(rest[0]):
            return Reading(name, [*rest, *said.adds, *([f"by={subject}"] if has_doer else [])])
        if said.stem == "kill" or (has_doer and name != "dmg"):
            raise two_meanings(f"{said.stem} {subject}", f"{subject} {said.stem} TARGET")
        return Reading(name, [subject, *rest, *said.adds])

    def _require_turn_of(self, subject: str) -> None:
        current = self._context.state.current
        if current and self._creatures(subject) != [current]:
            raise Refusal(f"It is {current.name}'s turn, and not {subject}'s.")

    def _by_own_word(self, subject: str, own: list[OwnWord], words: list[str]) -> Reading:
        if len(own) > 1:
            raise two_meanings(*(f"{each.verb} {subject} {each.name}" for each in own))
        verb, name, size, *_ = own[0]
        rest = with_lists_joined(words[size:], self._context)
        if verb == "attack":
            _, (_, target, *others) = self._against(subject, verb, rest)
            return Reading(verb, [subject, target, name, *others])
        return Reading(verb, [subject, name, *rest])

    # With no name first

    def _without_subject(self, words: list[str], *, in_part: bool) -> Reading | None:
        if words[2:] == ["pass"] or words[2:] == ["passes"]:
            return Reading("wait", words[:2])
        if roll := self._roll_of([], words):
            return roll
        said, user = self._said(words), self._context.state.current
        if user and not said and words[1:] and words[0].lower() in sayings.BEFORE_OWN:
            return self._thrown(quoted(user.name), words[1:])
        for users in self._possible_users():
            found = ((each, own_words(self._context, each, words)) for each in users)
            able = {
                quoted(each.name): own
                for each, own in found
                if own and (in_part or own[0].is_whole) and (not said or _is_longer(own, said))
            }
            able = {name: own for name, own in able.items() if own[0].is_listed} or able
            is_their_turn = len(users) == 1 or not self._context.state.fight
            if len(able) == 1 and is_their_turn:
                return self._by_own_word(*able.popitem(), words)
            if able:
                lines = [f"{name} {' '.join(words)}" for name in able]
                raise Incomplete(f"Say who does it: {either(lines[:3])}.")
        if said:
            return self._with_subject("", said, words[said.size :])
        _refuse_if_unclear(words[0], " ".join(words[1:]) or "party", sayings.TWO_MEANINGS)
        return None

    def _possible_users(self) -> list[list[Creature]]:
        """Returns the one whose turn it is, then the selected one, and then everyone."""
        state = self._context.state
        likely = (state.current, state.creatures.get(self._context.selected or 0))
        living = [each for each in state.creatures.values() if not each.death]
        return [*([each] for each in likely if each), living]


def _is_longer(own: list[OwnWord], said: _Said) -> bool:
    """Tells whether a name of its own takes in the verb's word, as `cure light` does."""
    return any(each.size > said.size for each in own) and said.verb.name not in ("turn", "attack")


def _may_be_a_condition(words: list[str]) -> bool:
    is_timed = not words[1:] or values.starts_with_digit(words[1]) or words[1].lower() == "for"
    return is_timed and bool(values.matches(words[0], CONDITIONS))


def _refuse_if_unclear(word: str, subject: str, table: Mapping[str, tuple[str, str]]) -> None:
    for stem in stems(word):
        if stem in table:
            raise two_meanings(*(each.replace("_", subject) for each in table[stem]))
