"""Writing what an ability does, in the notation that `outcomes.py` reads."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.afflictions import as_disease, as_poison
from rules.functions import has_role
from rules.model import ability as a
from rules.model.amounts import Span
from tracker.sheets.amounts import describe_amount, describe_span
from tracker.sheets.attacks import describe_routines
from tracker.sheets.effects import describe_effect
from tracker.sheets.filters import describe_filter
from tracker.sheets.outcomes import CURE_WORDS
from tracker.sheets.phrases import cut_at
from tracker.sheets.vocabulary import DAMAGE_KINDS

_CURES = {energy: word for word, energy in CURE_WORDS.items()}


class OutcomeWriter(Struct, frozen=True):
    """Writes outcomes in the notation, in the figures that any level and DC give."""

    describe_ability: Callable[[a.Ability], str]
    level: int | None = None
    dc: int | None = None

    def write(self, outcomes: a.Outcomes) -> str:
        return "; ".join(self._each(outcomes))

    def _each(self, outcomes: a.Outcomes) -> list[str]:
        if not outcomes:
            return []
        if poison := as_poison(outcomes):
            first, second = self._body(poison.initial), self._body(poison.secondary)
            return [
                f"poison{self._dc(poison.dc)}: {first} then {second}",
                *self._each(outcomes[2:]),
            ]
        return [self._disease(outcomes[0]) or self._one(outcomes[0]), *self._each(outcomes[1:])]

    def _body(self, outcomes: a.Outcomes, *, last: bool = False) -> str:
        """Writes what follows a colon. Braces keep an inner colon from taking what comes later."""
        parts = self._each(outcomes) or ["nothing"]
        open_ended = parts[:-1] if last else parts
        if any(cut_at(part, "[:;] ")[1] for part in open_ended) or cut_at(parts[-1], "; ")[1]:
            return f"{{{'; '.join(parts)}}}"
        return " and ".join(parts)

    def _either(self, head: str, first: a.Outcomes, other: a.Outcomes) -> str:
        if not other:
            return f"{head}: {self._body(first)}"
        return f"{head}: {self._body(first)} else {self._body(other, last=True)}"

    def _dc(self, dc: int | None) -> str:
        dc = self.dc if dc is None else dc
        return "" if dc is None else f" {dc}"

    def _disease(self, outcome: a.Outcome) -> str | None:
        if not (disease := as_disease(outcome)):
            return None
        after = describe_span(disease.incubation, self.level)
        return f"{disease.kind}{self._dc(disease.dc)} after {after}: {self._body(disease.harm)}"

    def _one(self, outcome: a.Outcome) -> str:
        level = self.level
        match outcome:
            case a.DealDamage(parts, feeds, spares):
                hit = " plus ".join(map(self._part, parts))
                return _words(hit, feeds and "feeding", spares and "sparing")
            case a.HarmScore(score, amount, drain, points):
                feeding = bool(points) and f"feeding {points}"
                return _words(describe_amount(amount, level), score, drain and "drain", feeding)
            case a.Cure(amount, energy, spares):
                return _words(_CURES[energy], describe_amount(amount, level), spares and "sparing")
            case a.Slay():
                return "dies"
            case a.BeginEffect():
                return self._effect(outcome)
            case a.EndEffects(words):
                return f"remove {', '.join(map(_quoted, words))}"
            case a.SavingThrow():
                return self._save(outcome)
            case a.Branch(only, then, otherwise):
                return self._either(f"if {describe_filter(only)}", then, otherwise)
            case a.Choice(options):
                return "; ".join(f"as {name}: {self._body(each)}" for name, each in options.items())
            case a.OnUser(outcomes, once):
                return f"{'once' if once else 'user'}: {self._body(outcomes)}"
            case a.UseAbility(name):
                return f"use {_quoted(name)}"
            case a.Remind(text, informs):
                return '{} "{}"'.format("note" if informs else "say", text.replace('"', "'"))
            case a.Invoke("after", lasts=Span() as delay):
                return f"after {describe_span(delay, level)}: {self._body(outcome.outcomes)}"
            case a.Invoke():
                return self._call(outcome)

    def _part(self, part: a.DamagePart) -> str:
        kinds = "/".join(filter(None, (_kinds(part.kinds), _kinds(part.half_kinds))))
        return _words(describe_amount(part.amount, self.level), kinds or "damage")

    def _save(self, save: a.SavingThrow) -> str:
        ends = {0: "", 1: "ends"}.get(save.passes_to_end, f"{save.passes_to_end} passes end")
        head = _words(
            save.kind + self._dc(save.dc), save.halves and "half", save.objects and "objects", ends
        )
        return (
            self._either(head, save.on_fail, save.on_pass) if save.on_fail + save.on_pass else head
        )

    def _effect(self, effect: a.BeginEffect) -> str:
        text = describe_effect(effect, self.level, self.describe_ability)
        if effect.repeats:
            when = "each turn of the user" if effect.on_users_turn else "each turn"
            when = f"every {describe_span(Span.of(effect.every))}" if effect.every else when
            text += f" {when}: {self._body(effect.repeats)}"
        return f"{text} then: {self._body(effect.then, last=True)}" if effect.then else text

    def _call(self, call: a.Invoke) -> str:
        if has_role(call, "measured") and self.level is not None:
            return replace(self, level=None)._call(call)
        text = _words(
            call.function,
            f"{{{describe_routines((call.attacks,))}}}" if call.attacks else "",
            describe_amount(call.amount, self.level) if call.amount else "",
            ", ".join(map(_quoted, call.words)),
            call.armor_class is not None and f"ac {call.armor_class}",
            f"for {describe_span(call.lasts, self.level)}" if call.lasts else "",
        )
        return f"{text}: {self._body(call.outcomes)}" if call.outcomes else text


def _words(*words: str | bool) -> str:
    return " ".join(word for word in words if word and isinstance(word, str))


def _quoted(name: str) -> str:
    """Puts a name in quotes if any of it could be taken for notation."""
    plain = name.replace(" ", "").replace("-", "").isalpha()
    return (
        name if plain and {"and", "else", "for", "then"}.isdisjoint(name.split()) else f'"{name}"'
    )


def _kinds(kinds: tuple[str, ...]) -> str:
    return " ".join(each if each in DAMAGE_KINDS else f'"{each}"' for each in kinds)
