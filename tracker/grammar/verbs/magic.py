"""Casting spells, and naming those that a caster holds."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.limits import MAX_BONUS
from rules.model import commands as c
from rules.model.base import CreatureId
from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.abilities import CHOICES, read_application, read_use
from tracker.sheets.keys import read_name

VERBS = Verbs()
CAST_SYNTAX = "[NAME] [SPELL] [level=N] [dc=N] [forms=A,B] [mod=N]"


def _own_spells(state: State, casters: Iterable[CreatureId]) -> set[str]:
    sheets = (state.creatures[who].sheet for who in casters)
    lists = (
        names for sheet in sheets for names in (*sheet.prepared.values(), *sheet.powers.values())
    )
    return {name for names in lists for name in names} | set(dict(state.settings.spell_dcs))


def _castable(context: Context) -> list[str]:
    held = sorted(_own_spells(context.state, context.state.creatures))
    return [*held, *context.sources.spells.names()]


@VERBS.add(
    f"cast {CAST_SYNTAX} [on=TARGETS] {CHOICES} [save_dc=N] [anyway]",
    "Spend a slot or run spell drain, and resolve the spell on its targets.",
    "cast Kai dc=26",
    words=_castable,
)
def _cast(args: Arguments) -> c.Cast | c.Use:
    args.take_as_option("on")
    if "on" not in args.options and _ends_in_targets(args):
        args.options["on"] = args.left.pop()
    command = read_cast(args)
    for ability in args.state.creatures[command.who].sheet.abilities:
        if command.then and ability.casts == command.then.ability.name and command.level is None:
            return read_use(args, command.who, ability)
    if not (targets := args.option_targets("on")):
        return command
    spells = args.context.sources.spells
    if not values.matches(command.spell or "", spells.names()):
        problem = next(iter(spells.problems), "Cast it with no targets, then use dmg or cond.")
        raise Refusal(f"on= needs a spell that Roundkeeper knows. {problem}")
    spell = spells.ability(values.pick(command.spell or "", list(spells.names()), "spell"))
    then = read_application(args, spell, targets, command.who, args.option_number("save_dc"))
    return replace(command, spell=command.spell if command.then else spell.name, then=then)


def _ends_in_targets(args: Arguments) -> bool:
    """`cast Mira bless party` is `cast Mira bless on=party`."""
    last = len(args.left) - 1
    spell, word = " ".join(map(args.peek, range(1, last))), args.peek(max(0, last))
    if not values.matches(spell, args.context.sources.spells.names()) or values.is_number(word):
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
    spells = args.context.sources.spells
    # With a level or a DC given, the name may be a spell that neither the sheet nor we list.
    loosely = level is None and "dc" not in args.options
    for found in (held, values.matches(spell, spells.names())):
        if len(found) == 1 and (loosely or _is_whole_name(spell, found[0])):
            spell = found[0]
            break
    known = (name for name in values.matches(spell, spells.names()) if _is_whole_name(spell, name))
    then = next((c.Apply(spells.ability(name), (), who) for name in known), None)
    forms = tuple(form.lower() for form in args.option_items("forms") or ())
    dc, change = args.option_number("dc"), args.option_number("mod", -MAX_BONUS)
    return c.Cast(who, read_name(spell) if spell else None, level, dc, forms, change or 0, then)


def _is_whole_name(typed: str, name: str) -> bool:
    return sorted(values.words_of(typed)) == sorted(values.words_of(name))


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
