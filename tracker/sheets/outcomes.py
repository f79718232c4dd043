"""Reading what an ability does: `fort 14: 1d6 con drain and sickened for 1r; say "It grins."`

A semicolon parts outcomes. A colon opens those that depend on a save or a test, which `and` joins
and braces group. docs/notation.md describes the notation.
"""

import re
from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.afflictions import DISEASE_KINDS, infection, poisoning
from rules.limits import MAX_BONUS, MAX_NESTING
from rules.model import ability as a
from rules.model.base import SAVE_NAMES, SAVES, Save
from rules.refusal import Refusal
from tracker.sheets.amounts import AMOUNT, read_amount, read_seconds, read_span
from tracker.sheets.calls import FORMER, as_written_today, is_call, read_call
from tracker.sheets.effects import read_effect
from tracker.sheets.filters import read_filter
from tracker.sheets.phrases import cut_all, cut_at, mask_quotes, read_number
from tracker.sheets.vocabulary import SCORE_WORDS, kind_of, read_damage_kinds

SAVE_WORDS: dict[str, Save] = {
    **{save: save for save in SAVES},
    **{name.lower(): save for save, name in SAVE_NAMES.items()},
}
_DC = r"(?: (?:dc )?(\d+))?"
_SAVE = (
    rf"({'|'.join(SAVE_WORDS)}){_DC}(?: (negates|partial|half))?( objects)?"
    r"(?: (ends)| (\d) passes end)?"
)
_LATER = r"(.*?),? ?(each turn of the user|each turn|every [^,]+|then)"
_HARM = rf"({AMOUNT}) ({'|'.join(SCORE_WORDS)})(?: damage|( drain))?(?: feeding (\d+))?"
CURE_WORDS: dict[str, Literal["positive", "negative"] | None] = {
    "heal": None,
    "cure": "positive",
    "inflict": "negative",
}
_MOST_OPTIONS = 12
_MOST_COPIES = 24  # that the choices, poisons and diseases around an outcome make of it


class OutcomeReader(Struct, frozen=True):
    name: str  # the ability's
    read_ability: Callable[[str], a.Ability]  # for one that an effect grants
    depth: int = 0
    copies: int = 1

    def read(self, text: str) -> a.Outcomes:
        if self.depth > MAX_NESTING:
            raise Refusal(f"outcomes are nested more than {MAX_NESTING} deep.")
        inner = replace(self, depth=self.depth + 1)
        found: list[a.Outcome] = []
        for outcome in (each for part in cut_all(text, ";") for each in inner._chain(part)):
            if found and isinstance(last := found[-1], a.Choice) and isinstance(outcome, a.Choice):
                outcome = a.Choice(last.options | outcome.options)
                found.pop()
            found.append(outcome)
        return tuple(found)

    def _chain(self, text: str) -> a.Outcomes:
        """Reads outcomes joined by `and`. The last may have a colon, and takes all after it."""
        before, body = cut_at(text, ": ")
        *simple, last = cut_all(before, " and ") or [""]
        found = tuple(each for part in simple for each in self._simple(part))
        return found + (self._simple(last) if body is None else self._headed(last, body))

    def _headed(self, head: str, body: str) -> a.Outcomes:
        if re.fullmatch(_SAVE, head) or head.startswith("if "):
            first, other = cut_at(body, " else ")
            chosen, otherwise = self.read(first), self.read(other or "")
            if head.startswith("if "):
                return (a.Branch(read_filter(head.removeprefix("if ")), chosen, otherwise),)
            return (replace(_read_save(head), on_fail=chosen, on_pass=otherwise),)
        if head.startswith("as "):
            return (a.Choice(self._options(head.removeprefix("as ").split("/"), body)),)
        if head in ("user", "once"):
            return (a.OnUser(self.read(body), once=head == "once"),)
        if poison := re.fullmatch(rf"poison{_DC}", head):
            first, second = cut_at(body, " then ")
            reader = self if second else self._copying(2)
            return poisoning(_dc(poison[1]), reader.read(first), reader.read(second or first))
        if disease := re.fullmatch(rf"({'|'.join(DISEASE_KINDS)}){_DC} after (.+)", head):
            incubation, harm = read_span(disease[3]), self._copying(2).read(body)
            return infection(
                self.name, _dc(disease[2]), incubation, harm, passes=DISEASE_KINDS[disease[1]]
            )
        if head.startswith("after "):
            return (a.Invoke("after", lasts=read_span(head[6:]), outcomes=self.read(body)),)
        if is_call(head):
            return (self.renewed(read_call(head, self.read(body))),)
        if later := re.fullmatch(_LATER, head):
            return (self._later(read_effect(later[1], self.read_ability), later[2], body),)
        raise Refusal(f"'{head[:60]}' can't stand before a colon. Try fort 14: or if undead:")

    def renewed(self, call: a.Invoke) -> a.Outcome:
        """Returns a call as it is, or what has taken the place of a former function."""
        if call.function not in FORMER:
            return call
        (outcome,) = self.read(as_written_today(call) + (": marked" if call.outcomes else ""))
        return replace(outcome, outcomes=call.outcomes) if call.outcomes else outcome

    def _options(self, names: list[str], body: str) -> dict[str, a.Outcomes]:
        """Reads the body once for each option, with its name in place of each star."""
        if len(names) > _MOST_OPTIONS or (
            len(names) > 1 and re.search(r"\bas [^:;]+/[^:;]+: ", body)
        ):
            raise Refusal(f"a choice has at most {_MOST_OPTIONS} options, and no choice inside.")
        reader = self._copying(len(names))
        return {name.strip(): reader.read(body.replace("*", name.strip())) for name in names}

    def _copying(self, times: int) -> "OutcomeReader":
        """Returns the reader for text that will stand in the tree that many times."""
        if self.copies * times > _MOST_COPIES:
            raise Refusal("too many choices, poisons and diseases stand inside each other.")
        return replace(self, copies=self.copies * times)

    def _later(self, effect: a.BeginEffect, when: str, body: str) -> a.BeginEffect:
        if when == "then":
            return replace(effect, then=self.read(body))
        repeats, then = cut_at(body, " then: ")
        word, _, interval = when.partition(" ")
        return replace(
            effect,
            repeats=self.read(repeats),
            then=self.read(then or ""),
            every=read_seconds(interval) if word == "every" else None,
            on_users_turn=when.endswith("user"),
        )

    def _simple(self, text: str) -> a.Outcomes:
        word, _, rest = text.partition(" ")
        if re.fullmatch(r"\{_*\}", mask_quotes(text)):
            return self.read(text[1:-1])
        if text in ("nothing", "none"):
            return ()
        if text == "dies":
            return (a.Slay(),)
        if re.fullmatch(_SAVE, text):
            return (_read_save(text),)
        if word in CURE_WORDS:
            amount, spares = _without_word(rest, "sparing")
            return (a.Cure(read_amount(amount), CURE_WORDS[word], spares),)
        if is_call(text):
            return (self.renewed(read_call(text, ())),)
        match word:
            case "say" | "note" if re.fullmatch(r'"[^"]+"', rest):
                return (a.Remind(rest[1:-1], informs=word == "note"),)
            case "remove" if rest:
                return (a.EndEffects(tuple(each.strip('"') for each in cut_all(rest, ","))),)
            case "use" if rest:
                return (a.UseAbility(rest.strip('"')),)
        if re.match(AMOUNT, text) and not re.match(rf"{AMOUNT}(?:% miss| temp hp| points)", text):
            return (read_harm(text) or _read_damage(text),)
        return (read_effect(text, self.read_ability),)


def _dc(text: str | None) -> int | None:
    return read_number(text, 0, MAX_BONUS) if text else None


def _without_word(text: str, word: str) -> tuple[str, bool]:
    return text.removesuffix(f" {word}"), text.endswith(f" {word}")


def _read_save(text: str) -> a.SavingThrow:
    found = re.fullmatch(_SAVE, text)
    assert found
    return a.SavingThrow(
        SAVE_WORDS[found[1]],
        _dc(found[2]),
        halves=found[3] == "half",
        objects=bool(found[4]),
        passes_to_end=1 if found[5] else int(found[6] or 0),
    )


def read_harm(text: str) -> a.HarmScore | None:
    found = re.fullmatch(_HARM, text)
    if not found:
        return None
    feeds = read_number(found[4] or "0", 0, MAX_BONUS)
    return a.HarmScore(SCORE_WORDS[found[2]], read_amount(found[1]), bool(found[3]), feeds)


def _read_damage(text: str) -> a.DealDamage:
    text, spares = _without_word(text, "sparing")
    text, feeds = _without_word(text, "feeding")
    parts = []
    for part in cut_all(text, " plus "):
        if not (found := re.fullmatch(rf"({AMOUNT})(?: ([^/]*)(?:/(.*))?)?", part)):
            raise Refusal(f"'{part[:40]}' isn't damage. Try 2d6 fire.")
        kinds, half_kinds = _read_kinds(found[2] or ""), _read_kinds(found[3] or "")
        parts.append(a.DamagePart(read_amount(found[1]), kinds, half_kinds))
    return a.DealDamage(tuple(parts), feeds, spares)


def _read_kinds(text: str) -> tuple[str, ...]:
    """Reads kinds of damage, of which one in quotes is the GM's own."""
    own = [kind_of(each) for each in re.findall(r'"([^"]+)"', text)]
    return read_damage_kinds(re.sub(r'"([^"]+)"', lambda each: kind_of(each[1]), text), own)
