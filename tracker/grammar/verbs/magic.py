"""Casting spells, and applying them."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_LEVEL
from rules.model import commands as c
from rules.model.creature import CreatureId
from rules.model.state import State
from rules.refusal import Refusal
from rules.spells.catalogue import SPELLS, caster_level
from rules.srd.damage import ENERGIES
from rules.stats import Stats
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.terms import read_score
from tracker.grammar.verb import Verbs
from tracker.sheets.keys import read_name

VERBS = Verbs()
CAST_SYNTAX = "[NAME] [SPELL] [level=N] [dc=N] [forms=A,B] [mod=N]"
_LONGEST_SPELL = 5  # words


def _own_spells(state: State, casters: Iterable[CreatureId]) -> set[str]:
    sheets = (state.creatures[who].sheet for who in casters)
    lists = (
        names for sheet in sheets for names in (*sheet.prepared.values(), *sheet.powers.values())
    )
    return {name for names in lists for name in names} | set(dict(state.settings.spell_dcs))


def _castable(context: Context) -> list[str]:
    return [*sorted(_own_spells(context.state, context.state.creatures)), *SPELLS]


def _appliable(context: Context, *, strict: bool = False) -> list[str]:
    try:
        return list({**SPELLS, **context.sources.effects})
    except Refusal:
        if strict:
            raise
        return list(SPELLS)


@VERBS.add(
    f"cast {CAST_SYNTAX} [on=TARGETS] [save_dc=N]",
    "Spend a slot or run spell drain; on= applies the spell too.",
    "cast Kai dc=26",
    words=_castable,
)
def _cast(args: Arguments) -> c.Cast:
    if _ends_in_targets(args):
        args.options.setdefault("on", args.left.pop())
    command = read_cast(args)
    if not (targets := args.option_targets("on")):
        return command
    if not values.matches(command.spell or "", SPELLS):
        raise Refusal("on= is for the spells in help spells. Cast this one alone, then use dmg.")
    spell = values.pick(command.spell or "", SPELLS, "spell")
    then = _applied(args, spell, targets, command.who, args.option_number("save_dc"))
    return replace(command, then=then)


def _ends_in_targets(args: Arguments) -> bool:
    """`cast Mira bless party` is `cast Mira bless on=party`."""
    last = len(args.left) - 1
    spell, word = " ".join(map(args.peek, range(1, last))), args.peek(max(0, last))
    if not values.matches(spell, SPELLS) or values.is_number(word):
        return False
    return args.names_someone(last) and not values.matches(
        f"{spell} {word}", _castable(args.context)
    )


def read_cast(args: Arguments) -> c.Cast:
    def is_a_spell(word: str) -> bool:
        known = values.is_number(word) or values.matches(word, _castable(args.context))
        return bool(known) and not args.names_someone()

    who = args.creature(unless=is_a_spell)
    spell, level = args.words(until=values.is_number), args.option_number("level", 0, 9)
    if args.left and level is None:
        level = args.number("the spell level", 0, 9)
    held = values.matches(spell, _own_spells(args.state, [who]))
    # With a level given, the name may be a spell that the sheet doesn't list.
    if len(held) == 1 and (level is None or values.words_of(held[0]) == values.words_of(spell)):
        spell = held[0]
    forms = tuple(form.lower() for form in args.option_items("forms") or ())
    dc, change = args.option_number("dc"), args.option_number("mod", -MAX_BONUS)
    return c.Cast(who, read_name(spell) if spell else None, level, dc, forms, change or 0)


@VERBS.add(
    "apply SPELL [TARGETS] [cl=N] [by=CASTER] [dc=N] [for=DURATION] [score=SCORE] [energy=KIND]",
    "Give a spell's effect, spending nothing.",
    "apply bless party cl=5",
    aliases=("ap",),
    words=_appliable,
)
def _apply(args: Arguments) -> c.Apply | c.Affect:
    rest = " ".join(map(args.peek, range(1, len(args.left))))
    names_a_spell = values.matches(rest, _appliable(args.context))
    if names_a_spell and args.names_someone() and not args.names_someone(1):
        args.left.append(args.left.pop(0))  # Targets may come first, as in cond.
    spell = _take_spell(args)
    targets = args.targets(with_dead=spell == "raise dead")
    applied = _applied(args, spell, targets, args.option_creature("by"), args.option_number("dc"))
    if spell in SPELLS:
        return applied
    level = applied.caster_level
    if level is None and applied.by is not None:
        level = caster_level(Stats(args.state.creatures[applied.by]))
    own = args.context.sources.effects[spell]
    return c.Affect(targets, own.effect, applied.seconds or own.seconds_at(level or 1))


def _take_spell(args: Arguments) -> str:
    """Its name is the longest run of words that leaves a target, or else the longest."""
    args.require("a spell")
    # A slip in the GM's own file must not keep the built-in spells from working.
    built_in = any(values.words_of(name)[0] == values.words_of(args.peek())[0] for name in SPELLS)
    known = _appliable(args.context, strict=not built_in)
    sizes = range(min(_LONGEST_SPELL, len(args.left)), 0, -1)
    runs = {size: _qualifier_first(" ".join(map(args.peek, range(size)))) for size in sizes}
    fitting = [size for size, text in runs.items() if values.matches(text, known)]
    size = next(filter(args.names_someone, fitting), max(fitting, default=1))
    del args.left[:size]
    return values.pick(runs[size], known, "spell that Roundkeeper knows")


def _qualifier_first(name: str) -> str:
    """The SRD indexes lesser restoration as "restoration, lesser"."""
    return re.sub(r"(?i)^(.+?)[ ,-]+(mass|lesser|greater)$", r"\2 \1", name)


def _applied(
    args: Arguments, spell: str, targets: c.Targets, by: CreatureId | None, dc: int | None
) -> c.Apply:
    variant: str | None = None
    if score := args.option("score"):
        variant = read_score(score)
    if energy := args.option("energy"):
        variant = values.pick(energy, ENERGIES, "energy")
    level, lasts = args.option_number("cl", 1, MAX_LEVEL), args.option("for")
    return c.Apply(
        spell, targets, level, dc, by, variant, values.read_duration(lasts) if lasts else None
    )


@VERBS.add(
    "prepare [NAME] LEVEL SPELL,…",
    "Name the spells in one level's slots, or those that a spontaneous caster knows.",
    "prepare Mira 1 sleep,shield",
)
def _prepare(args: Arguments) -> c.NameSpells:
    return _name_spells(args, powers=False)


@VERBS.add(
    "powers [NAME] LEVEL POWER,…", "Name the powers known at one level.", "powers Kai 2 ego whip"
)
def _powers(args: Arguments) -> c.NameSpells:
    return _name_spells(args, powers=True)


def _name_spells(args: Arguments, *, powers: bool) -> c.NameSpells:
    who = args.creature(unless=values.is_number)
    level = args.number("the spell level", 0, 9)
    args.require("the names, or - for none")
    names = tuple(read_name(name) for name in args.items() if name != "-")
    return c.NameSpells(who, level, names, powers)
