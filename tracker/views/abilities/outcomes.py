"""What an ability does, in plain words: `4d6 cold, Ref 16 half`."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from rules.abilities.afflictions import DISEASE_KINDS, Disease, Poison, as_disease, as_poison
from rules.abilities.tree import first_save
from rules.functions import has_role
from rules.model import ability as a
from rules.model.amounts import FOR_GOOD, SWITCHES, Scaled, ScaledModifier, Span
from rules.model.effect import Effect, Origin
from rules.model.metamagic import Metamagic
from rules.model.predicates import Within
from rules.scaling import dice_at
from rules.srd.damage import telling_kinds
from tracker.sheets.abilities import describe_outcomes
from tracker.sheets.amounts import describe_amount, describe_span
from tracker.sheets.filters import describe_filter
from tracker.views.abilities.effects import (
    describe_effect,
    describe_modifier,
    stat_name,
    when_in_words,
)
from tracker.views.abilities.functions import phrase_of
from tracker.views.lines import span

_CURES = {None: "heals", "positive": "cures", "negative": "inflicts"}
_LONGEST_GIST = 70
_MOST_OPTIONS = 3


def in_words(
    ability: a.Ability,
    origin: Origin | None = None,
    choice: str | None = None,
    *,
    brief: bool = False,
) -> str:
    """Says what it does. An origin gives the figures of its caster level, DC and metamagic."""
    dc = origin.dc if origin else ability.dc
    level, feats = (origin.level, origin.metamagic) if origin else (ability.level, ())
    words = _Wording(level, dc, feats, choice, ability.duration, brief)
    does = words.all(ability.outcomes)
    if ability.aim:
        does = f"{'ray' if ability.aim.ranged else 'touch'}, {does}"
    if ability.shots and (shots := words.amount(ability.shots)) != "1":
        does = f"{f'({shots})' if ' ' in shots else shots} × {does}"
    if ability.pool:
        does = f"{words.amount(ability.pool)} HD: {does}"
    return does


def gist_of(ability: a.Ability, origin: Origin, choice: str | None = None) -> str:
    """Says it in one short line, which keeps its start and its save if it must be cut."""
    whole = in_words(ability, origin, choice, brief=True)
    if len(whole) <= _LONGEST_GIST:
        return whole
    save, start = first_save(ability), whole[: _LONGEST_GIST - 12].rpartition(" ")[0].rstrip(",;:")
    head = _Wording(dc=origin.dc).save_head(save) if save else ""
    return f"{start}…" if head in start else f"{start}… {head}"


def effect_in_words(effect: Effect) -> str:
    """Says what the effect does now, and what it does again and again."""
    return ", ".join(filter(None, (describe_effect(effect), repeats_in_words(effect))))


def repeats_in_words(effect: Effect) -> str:
    if not effect.repeats:
        return ""
    does = in_words(a.Ability("", effect.repeats), effect.origin, brief=True)
    return f"{f'every {span(effect.every)}' if effect.every else 'each turn'} {does}"


class _Wording(Struct, frozen=True):
    level: int | None = None
    dc: int | None = None
    metamagic: tuple[Metamagic, ...] = ()
    choice: str | None = None
    duration: Span | None = None
    brief: bool = False  # It leaves out reminders, and the case of cancelling another spell.

    def all(self, outcomes: a.Outcomes) -> str:
        if poison := as_poison(outcomes):
            return "; ".join(filter(None, (self._poison(poison), self.all(outcomes[2:]))))
        if self.brief:
            outcomes = (
                tuple(each for each in outcomes if not isinstance(each, a.Remind)) or outcomes
            )
            outcomes = tuple(sorted(outcomes, key=_is_zone))  # What happens at once comes first.
        return "; ".join(filter(None, map(self._one, outcomes)))

    def amount(self, amount: Scaled) -> str:
        if self.level is None or amount.score:
            return describe_amount(amount, self.level)
        dice = dice_at(amount, self.level).with_metamagic(self.metamagic)
        if dice.maximized:
            return f"{dice.highest + dice.bonus} + half of {dice}"
        return f"{dice} +50%" if dice.empowered else str(dice)

    def span(self, span: Span) -> str:
        if "extend" in self.metamagic:
            span = replace(span, unit=2 * span.unit)
        return describe_span(span, self.level)

    def save_head(self, save: a.SavingThrow) -> str:
        dc = self.dc if save.dc is None else save.dc
        return save.kind.title() if dc is None else f"{save.kind.title()} {dc}"

    def _one(self, outcome: a.Outcome) -> str:
        match outcome:
            case a.DealDamage(parts):
                return " + ".join(map(self._part, parts))
            case a.HarmScore(score, amount, drain):
                return f"{self.amount(amount)} {score.title()} {'drain' if drain else 'damage'}"
            case a.Cure(amount, energy):
                return f"{_CURES[energy]} {self.amount(amount)}"
            case a.Slay():
                return "death"
            case a.BeginEffect():
                return self._effect(outcome)
            case a.EndEffects(words):
                return f"ends {', '.join(words)}"
            case a.SavingThrow():
                return self._save(outcome)
            case a.Branch():
                return self._branch(outcome)
            case a.Choice(options):
                return self._choice(options)
            case a.OnUser(outcomes, once=True):
                return self.all(outcomes)
            case a.OnUser(outcomes):
                return f"on the user: {self.all(outcomes)}"
            case a.UseAbility(name):
                return name
            case a.Remind(text):
                return text.removesuffix(".")
            case a.Invoke():
                return self._call(outcome)
        return describe_outcomes(a.Ability("", (outcome,)), self.level, self.dc)

    def _part(self, part: a.DamagePart) -> str:
        halves = (" ".join(telling_kinds(kinds)) for kinds in (part.kinds, part.half_kinds))
        sort = "nonlethal " if "nonlethal" in part.kinds else ""
        return f"{self.amount(part.amount)} {sort}{' and '.join(filter(None, halves)) or 'damage'}"

    def _save(self, save: a.SavingThrow) -> str:
        head, failed, passed = self.save_head(save), self.all(save.on_fail), self.all(save.on_pass)
        if save.passes_to_end > 1:
            verdict = f"negates ({save.passes_to_end} in a row cure)"
        elif save.passes_to_end:
            verdict = "ends it"
        elif save.halves:
            verdict = "half"
        else:
            verdict = "partial" if passed else "negates"
        text = f"{failed}, {head} {verdict}" if failed else f"{head} {verdict}"
        return f"{text} ({passed})" if passed else text

    def _poison(self, poison: Poison) -> str:
        first, second = (self.all(each) or "nothing" for each in (poison.initial, poison.secondary))
        later = "again" if first == second else second
        head = self.save_head(a.SavingThrow("fort", poison.dc))
        return f"{first}, and {later} after 1m, {head} each"

    def _disease(self, disease: Disease) -> str:
        harm, after = self.all(disease.harm), self.span(disease.incubation)
        text = f"after {after}: {harm}, {self.save_head(a.SavingThrow('fort', disease.dc))}"
        if self.brief:
            return text
        passes = DISEASE_KINDS[disease.kind]
        cure = f"until {passes} pass in a row" if passes else "which no pass cures"
        return f"{text} negates; then a save each day, {cure}"

    def _branch(self, branch: a.Branch) -> str:
        if disease := as_disease(branch):
            return self._disease(disease)
        match branch.only:
            case (Within(figure="cl", least=int(least), most=None),) if self.level is not None:
                return self.all(branch.then if self.level >= least else branch.otherwise)
        match branch.then, branch.otherwise:
            case (a.Invoke(outcomes=one),), (a.Invoke(outcomes=other),) if (
                self.brief and one and one == other
            ):
                return self.all(one)  # The two differ only in what comes long afterwards.
        cancels = all(isinstance(each, a.EndEffects) for each in branch.then)
        if self.brief and cancels and branch.then and branch.otherwise:
            return self.all(branch.otherwise)
        test = describe_filter(branch.only).replace('"', "").replace("hd ", "HD ")
        test = test.replace("<=", "≤").replace(">=", "≥")
        then, otherwise = self.all(branch.then) or "nothing", self.all(branch.otherwise)
        return f"if {test}: {then}; else {otherwise}" if otherwise else f"if {test}: {then}"

    def _choice(self, options: dict[str, a.Outcomes]) -> str:
        if (choice := self.choice or (a.USUAL if self.brief else "")) in options:
            return self.all(options[choice])
        if len(options) <= _MOST_OPTIONS:
            return " or ".join(f"{name} ({self.all(each)})" for name, each in options.items())
        first, *others = options
        return f"{first} ({self.all(options[first])}), or {', '.join(others)}"

    def _call(self, call: a.Invoke) -> str:
        if has_role(call, "measured") and self.level is not None:
            return replace(self, level=None)._call(call)
        if call.function == a.SPEND:
            return f"{replace(self, level=1).all(call.outcomes)} for each point spent"
        amount = self.amount(call.amount) if call.amount else ""
        phrase = phrase_of(call, amount, self.span(call.lasts) if call.lasts else "")
        return ": ".join(filter(None, (phrase, self.all(call.outcomes))))

    def _effect(self, effect: a.BeginEffect) -> str:
        text, lasts = ", ".join(self._effect_parts(effect)), effect.lasts or self.duration
        if lasts and lasts != FOR_GOOD:
            text = f"{text} for {self.span(lasts)}" if text else f"lasts {self.span(lasts)}"
        text = text or effect.name or "lasts"
        if effect.repeats:
            when = f"every {describe_span(Span.of(effect.every))}" if effect.every else "each turn"
            text += f" ({when}: {self.all(effect.repeats)})"
        return f"{text}, then {self.all(effect.then)}" if effect.then else text

    def _effect_parts(self, effect: a.BeginEffect) -> Iterator[str]:
        for _, group in groupby(effect.modifiers, key=_likeness):
            yield self._modifiers(list(group))
        qualities = {field: getattr(effect, field) for field in a.Qualities.__struct_fields__}
        if fixed := describe_effect(Effect("", **qualities)):
            yield fixed
        yield from (f"resists {kind} {self.amount(each)}" for kind, each in effect.resist.items())
        if effect.temp_hp:
            yield f"{self.amount(effect.temp_hp)} temporary hp"
        if effect.points:
            yield f"{self.amount(effect.points)} points"

    def _modifiers(self, alike: list[ScaledModifier]) -> str:
        modifier = alike[0].modifier
        if modifier.operation == "at-most":
            return f"{stat_name(modifier.stat)} at most {self.amount(alike[0].size)}"
        if modifier.operation != "add" or modifier.stat in SWITCHES:
            return ", ".join(describe_modifier(each.modifier) for each in alike)
        size = self.amount(alike[0].size)
        size = "0" if size.startswith("-") else size  # A score's penalty is no bonus.
        words = (
            f"{'+' if modifier.amount > 0 else '-'}{f'({size})' if ' ' in size else size}",
            "" if modifier.type == "untyped" else modifier.type,
            "/".join(stat_name(each.modifier.stat) for each in alike),
            when_in_words(modifier.when).strip(),
        )
        return " ".join(filter(None, words))


def _is_zone(outcome: a.Outcome) -> bool:
    return isinstance(outcome, a.BeginEffect) and outcome.zone


def _likeness(each: ScaledModifier) -> ScaledModifier:
    """Returns a key that is equal for modifiers that differ only in what they change."""
    return replace(each, modifier=replace(each.modifier, stat="ac"))
