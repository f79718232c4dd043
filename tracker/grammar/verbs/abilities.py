"""Applying a spell or an effect, and using a creature's own ability."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from rules.abilities.tree import allows_reflex, calls_in, makes_an_attack, options_of, walk
from rules.abilities.uses import abilities_of, counts_points
from rules.limits import MAX_BONUS, MAX_LEVEL
from rules.model import commands as c
from rules.model.ability import Ability, BeginEffect, Invoke, UseAbility
from rules.model.base import CreatureId
from rules.model.predicates import IsOneOf
from rules.model.tactics import Tactics
from rules.refusal import Refusal
from rules.rulebook import FUNCTIONS, RULES
from rules.spells.shadows import copy_in, copying
from rules.spells.steps import save_modifiers
from tracker.grammar import values
from tracker.grammar.ability_names import abilities_called, pick_ability
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.item_words import settle_item_words, take_until_full
from tracker.grammar.spell_names import whole_name
from tracker.grammar.terms import read_score
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.conjuring import read_creature, read_weapon
from tracker.sheets.amounts import read_span
from tracker.sheets.vocabulary import SCORE_NAMES

VERBS = Verbs()
CHOICES = "[energy=KIND] [as=CHOICE] [score=SCORE] [creature=NAME] [weapon=NAME]"
_LONGEST_NAME = 5  # words


def _appliable(context: Context) -> list[str]:
    sources = context.sources
    return list(dict.fromkeys((*sources.spells.names(), *sources.abilities.names())))


def own_abilities(context: Context) -> Iterable[str]:
    creatures = context.state.creatures.values()
    return sorted({name for creature in creatures for name in abilities_of(creature, RULES)})


@VERBS.add(
    f"apply SPELL [TARGETS] [cl=N] [by=CASTER] [dc=N] [for=DURATION] {CHOICES}",
    "Apply a spell that nobody here casts, as from a trap. It spends no slot.",
    "apply bless party cl=5",
    aliases=("ap",),
    words=_appliable,
)
def _apply(args: Arguments) -> c.Apply:
    for key in ("for", "by"):
        args.take_as_option(key)
    known = _appliable(args.context)
    rest = " ".join(token.text for token in args.left[1:])
    if values.matches(rest, known) and args.names_someone() and not args.names_someone(1):
        args.left.append(args.left.pop(0))  # Targets may come first, as in cond.
    ability = _take_ability(args, known)
    if args.peek().lower() == "on" and not args.names.is_exact("on"):
        args.word("on")
    for_the_dead = any(
        isinstance(test, IsOneOf) and "dead" in test.words for test in ability.affects
    )
    targets = args.option_targets("on") or args.targets(with_dead=for_the_dead)
    by = args.option_creature("by")
    return read_application(args, ability, targets, by, args.option_number("dc"))


def _take_ability(args: Arguments, known: list[str]) -> Ability:
    """Takes the longest name that leaves a target after it, or else the longest."""
    args.require("a spell")
    sources = args.context.sources
    sizes = range(min(_LONGEST_NAME, len(args.left)), 0, -1)
    runs = {size: args.peek_words(size) for size in sizes}
    fitting = [size for size, text in runs.items() if values.matches(text, known)]
    if not fitting and (problems := sources.abilities.problems + sources.spells.problems):
        raise Refusal(problems[0])
    size = max(fitting, default=1)
    if "on" not in map(args.peek, fitting):
        size = next(filter(args.names_someone, fitting), size)
    del args.left[:size]
    name = values.pick(runs[size], known, "spell")
    # Where a name is both, as with rage, the spell is for casting.
    catalogue = sources.abilities if name in sources.abilities.names() else sources.spells
    return catalogue.ability(name)


def read_application(
    args: Arguments, ability: Ability, targets: c.Targets, by: CreatureId | None, dc: int | None
) -> c.Apply:
    level, lasts = args.option_number("cl", 1, MAX_LEVEL), args.option("for")
    ability, choice = _as_chosen(args, ability)
    may_last = (BeginEffect, Invoke, UseAbility)
    if lasts and not any(isinstance(each, may_last) for each in walk(ability.outcomes)):
        raise Refusal(f"Nothing of {ability.name} lasts, so leave out for=.")
    command = c.Apply(ability, targets, by, level, dc, choice, read_span(lasts) if lasts else None)
    return replace(
        command, creature=read_creature(args, ability, choice), weapon=read_weapon(args, ability)
    )


def _as_chosen(args: Arguments, ability: Ability) -> tuple[Ability, str | None]:
    """Returns the ability and the choice made for it.

    A shadow spell's choice is another spell, and then that one's: as="fire shield,warm".
    """
    if not (copy := copy_in(ability)) or not (typed := args.option("as")):
        return ability, _read_choice(args, ability)
    if typed.lower() in options_of(ability):
        return ability, typed.lower()
    spells, (name, _, option) = args.context.sources.spells, typed.partition(",")
    spell = spells.ability(values.pick(name, list(spells.names()), "spell"))
    choice = _read_choice(args, spell)
    if option.strip():
        choice = values.pick(option, options_of(spell), f"option of {spell.name}")
    return copying(ability, copy, spell, choice), choice


def _require_low_enough(args: Arguments, spells: list[str], highest: int) -> None:
    for name in spells:
        if min(args.context.sources.spells.ability(name).levels.values(), default=0) > highest:
            raise Refusal(f"{name.capitalize()} is above level {highest}, which is the limit.")


def _read_choice(args: Arguments, ability: Ability) -> str | None:
    given = {key: text for key in ("energy", "as", "score") if (text := args.option(key))}
    if not given:
        return None
    if len(given) > 1:
        raise Refusal(f"Give one choice, and not {' and '.join(f'{key}=' for key in given)}.")
    key, text = given.popitem()
    saves = (call for call in calls_in(ability.outcomes) if call.function == "saving-as")
    if key == "as" and (ways := [word for call in saves for word in save_modifiers(call)]):
        offered, what = [*options_of(ability), *ways], f"option of {ability.name}"
        said = [values.pick(word.strip(), offered, what) for word in text.split(",")]
        if len(set(said).difference(ways)) > 1:
            raise Refusal(f"Give only one of {', '.join(options_of(ability))}.")
        return ",".join(dict.fromkeys(said))
    way, _, pounds = text.rpartition(",")
    if (
        way
        and pounds.isdecimal()
        and any(x.function == "weighing" for x in calls_in(ability.outcomes))
    ):
        return f"{values.pick(way, options_of(ability), f'option of {ability.name}')},{pounds}"
    if options := options_of(ability):
        short = read_score(text) if key == "score" else SCORE_NAMES.get(text.lower(), text)
        return values.pick(short, options, f"option of {ability.name}")
    calls = calls_in(ability.outcomes)
    taken = {role for call in calls for role in FUNCTIONS[call.function].roles}
    if key == "as" and "spells" in taken:
        known = list(args.context.sources.spells.names())
        named = [values.pick(name.strip(), known, "spell") for name in text.split(",")]
        if ability.levels and any(call.function == "immunise" for call in calls):
            _require_low_enough(args, named, min(ability.levels.values()))
        return ",".join(named)
    if key == "as" and ("choice" in taken or ("bead" in ability.tags and text.isdecimal())):
        return text.lower()
    if key == "score" and "score" in taken:
        return read_score(text)
    raise Refusal(f"{ability.name.capitalize()} has no choice to make, so leave out {key}=.")


@VERBS.add(
    f"use [NAME] ABILITY [AMOUNT] [on=TARGETS] [until full] [flank] [cover] {CHOICES} [anyway]",
    "Use a special ability, a class feature or an item, by any word of its name.",
    "use Hound breath on=party",
    words=own_abilities,
)
def _use(args: Arguments) -> c.Use:
    tactics, until_full = take_tactics(args), take_until_full(args)
    args.take_as_option("on")

    def own(who: CreatureId | None) -> Mapping[str, Ability]:
        return {} if who is None else abilities_of(args.state.creatures[who], RULES)

    def is_an_ability(word: str) -> bool:
        named = abilities_called(word, own(args.context.default))
        return bool(named) and (len(args.left) == 1 or not args.names_someone())

    who = args.creature(unless=is_an_ability)
    settle_item_words(args, args.state.creatures[who], own(who))
    if not own(who):
        raise Refusal(f"{args.state.creatures[who].name} has no special abilities.")
    amount = _take_amount(args, own(who))
    may_end_in_targets = len(args.left) > 1 and "on" not in args.options
    if may_end_in_targets and not abilities_called(args.peek_words(), own(who)):
        args.options["on"] = args.left.pop()
    ability = _take_own_ability(args, own(who), args.state.creatures[who].name)
    if amount and not counts_points(ability):
        raise Refusal(f"{ability.name.capitalize()} takes no amount, so leave out {amount}.")
    command = read_use(args, who, ability)
    require_an_attack(command.spell or ability, tactics)
    return replace(command, amount=amount, tactics=tactics, until_full=until_full)


def _take_own_ability(args: Arguments, own: Mapping[str, Ability], owner: str) -> Ability:
    """Takes the ability's name. A choice may pick one: `breath as=sleep`."""
    words = args.phrase("an ability")
    ability = pick_ability(words, own, owner)
    if ability.casts or options_of(ability):
        return ability
    for key in ("as", "energy"):
        if key in args.options:
            found = abilities_called(f"{args.options[key].text} {words}", own)
            if len(found) == 1:
                args.option(key)
                return own[found[0]]
    return ability


def take_tactics(args: Arguments) -> Tactics:
    words = tuple(word for word in ("above", "cover", "engaged", "flank") if args.flag(word))
    return Tactics(words, feet=args.option_number("range"))


def require_an_attack(ability: Ability | None, tactics: Tactics) -> None:
    if ability and tactics == Tactics(("cover",)) and allows_reflex(ability):
        return
    # How far off a spell's target is decides whether it can be seen.
    if ability and not tactics.words and (ability.levels or calls_in(ability.outcomes, "range")):
        return
    if tactics != Tactics() and not (ability and makes_an_attack(ability)):
        raise Refusal("That makes no attack roll, so leave out flank and cover.")


def _take_amount(args: Arguments, own: Iterable[str]) -> int | None:
    """Takes a number after the ability's name, unless it is part of some name."""
    words = [token.text for token in args.left]
    for place in reversed(range(1, len(words))):
        in_a_name = args.names.is_exact(" ".join(words[place - 1 : place + 1]))
        if values.is_number(words[place]) and not in_a_name:
            if values.matches(" ".join(words[: place + 1]), own):
                return None
            return values.read_number(args.left.pop(place).text, "The amount", 1, MAX_BONUS)
    return None


def read_use(args: Arguments, who: CreatureId, ability: Ability) -> c.Use:
    spells = args.context.sources.spells
    name = whole_name(ability.casts, spells.names()) if ability.casts else None
    spell = spells.ability(name) if name else None
    targets = args.option_targets("on") or ()
    used, choice = _as_chosen(args, spell) if spell else (ability, _read_choice(args, ability))
    command = c.Use(who, ability.name, targets, choice, used if spell else None)
    creature = read_creature(args, used, choice)
    return replace(command, creature=creature, weapon=read_weapon(args, used))
