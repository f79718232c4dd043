"""Casting and dismissing spells, and naming those that a caster holds."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from rules.abilities.tree import options_of
from rules.abilities.uses import bar_to_use
from rules.limits import MAX_BONUS
from rules.model import commands as c
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.keywords import SPELL_LIKE
from rules.model.metamagic import BY_ADJECTIVE, Metamagic
from rules.refusal import Refusal, did_you_mean
from rules.spells.dismissal import running_spells
from rules.srd.casters import casting_classes
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.context import Context
from tracker.grammar.spell_names import (
    NamedSpell,
    could_be_a_spell,
    find_spell,
    listings_of,
    numbered_spell,
    on_own_lists,
    own_names,
    spell_likes,
    whole_name,
)
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.abilities import (
    CHOICES,
    read_application,
    read_use,
    require_an_attack,
    take_tactics,
)
from tracker.sheets.career import repeated_spell
from tracker.sheets.keys import read_name

VERBS = Verbs()
CAST_SYNTAX = "[NAME] [SPELL] [on=TARGETS] [level=N] [meta=FEAT,…]"
_DRAIN_SYNTAX = "[dc=N] [forms=A,B] [mod=N]"
_CONCENTRATION_SYNTAX = "[defensively] [injury=N] [concentration=DC]"
_LONGEST_SPELL = 6  # words
_KEYS_OF_KNOWN_SPELLS = ("on", "as", "energy", "score", "creature", "weapon", "save_dc")


def _castable(context: Context) -> Iterator[str]:
    """Yields the default creature's spells, then its class lists, then everyone else's."""
    creatures, spells = context.state.creatures.values(), context.sources.spells
    for creature in sorted(creatures, key=lambda each: each.id != context.default):
        if creature.sheet.magic or creature.sheet.abilities:
            yield from own_names(context, creature)
        if creature.sheet.magic and creature.id == context.default:
            yield from on_own_lists(spells, creature, spells.names())
    yield from spells.names()


@VERBS.add(
    f"cast {CAST_SYNTAX} {CHOICES} [for=DURATION] [save_dc=N] [flank] [cover] "
    f"{_DRAIN_SYNTAX} {_CONCENTRATION_SYNTAX} [pp=N] [counter=SPELL] [anyway]",
    "Cast a spell on its targets. It spends the slot, or rolls for spell drain.",
    "cast Mira fireball on=g1-3",
    words=_castable,
)
def _cast(args: Arguments) -> c.Cast | c.Use:
    return read_cast(args)


def read_cast(args: Arguments) -> c.Cast | c.Use:
    defensively, tactics = args.flag("defensively", "defensive"), take_tactics(args)
    args.take_as_option("on")
    caster = _take_caster(args)
    if "on" not in args.options and _ends_in_targets(args, caster):
        args.options["on"] = args.left.pop()
    typed, level = _take_spell_and_level(args, caster)
    if not typed and level is None and "dc" not in args.options:
        raise args.missing("a spell, or level=N, or for spell drain dc=N")
    if level is None and (power := _own_power(args, caster, typed)):
        distraction = _read_distraction(args, defensively=defensively)
        return replace(read_use(args, caster.id, power), distraction=distraction, tactics=tactics)
    loosely = "on" in args.options or (level is None and "dc" not in args.options)
    spell = find_spell(args.context, caster, typed, loosely=loosely) if typed else None
    command = c.Cast(
        caster.id,
        read_name(spell.name) if spell else None,
        level,
        args.option_number("dc"),
        tuple(form.lower() for form in args.option_items("forms") or ()),
        args.option_number("mod", -MAX_BONUS) or 0,
        metamagic=_read_metamagic(args, spell),
        distraction=_read_distraction(args, defensively=defensively),
        points=args.option_number("pp", 1),
    )
    if command.points and caster.sheet.magic != "psionic":
        raise Refusal(f"{caster.name} spends no power points, so leave out pp=.")
    if other := args.option("counter"):
        command = replace(command, counters=_countered(args, other))
    elif spell and (innate := _spell_like(args, caster, command)):
        use = read_use(args, caster.id, innate)
        require_an_attack(use.spell, tactics)
        return replace(use, distraction=command.distraction, tactics=tactics)
    if spell and not spell.entry:
        _refuse_unknown(args, caster, spell, needs_a_level=level is None and command.dc is None)
    then = _read_spell(args, caster, spell, typed)
    require_an_attack(then.ability if then else None, tactics)
    return replace(command, then=then and replace(then, tactics=tactics))


def _countered(args: Arguments, typed: str) -> Ability:
    """Returns as much of a spell as countering it goes by."""
    spells = args.context.sources.spells
    spell = spells.ability(values.pick(typed, list(spells.names()), "spell"))
    return Ability(spell.name, tags=spell.tags, levels=spell.levels)


def _take_spell_and_level(args: Arguments, caster: Creature) -> tuple[str, int | None]:
    typed, level = args.words(until=values.is_number), args.option_number("level", 0, 9)
    if not args.left:
        return typed, level
    number = args.number("the spell level", 0, 9)
    is_own = whole_name(typed, own_names(args.context, caster))
    spells = args.context.sources.spells.names()
    if not is_own and (name := numbered_spell(f"{typed} {number}", spells)):
        return name, level
    if level is not None:
        raise Refusal(f"Give the level once, and not as both {number} and level={level}.")
    return typed, number


def _take_caster(args: Arguments) -> Creature:
    """Takes the caster's name, unless the words begin the default creature's spell.

    So `cast fire shield` still works with a Fire Giant about.
    """
    context, creatures = args.context, args.state.creatures
    default = None if context.default is None else creatures[context.default]

    def begins_the_spell(word: str) -> bool:
        if not args.names_someone():
            adjective = word.lower() in BY_ADJECTIVE
            return adjective or values.is_number(word) or could_be_a_spell(context, default, word)
        if default is None or args.names.is_exact(word):
            return False
        sizes = range(1, min(_LONGEST_SPELL, len(args.left)) + 1)
        runs = (args.peek_words(size) for size in sizes)
        return any(run.lower() in context.sources.spells.names() for run in runs)

    return creatures[args.creature(unless=begins_the_spell)]


def _ends_in_targets(args: Arguments, caster: Creature) -> bool:
    """Tells whether the last word is the targets, as in `cast Mira bless party`."""
    last = len(args.left) - 1
    if last < 1 or values.is_number(args.peek(last)) or not args.names_someone(last):
        return False
    spell, whole = args.peek_words(last), args.peek_words()
    if not could_be_a_spell(args.context, caster, spell):
        return False
    if whole_name(whole, args.context.sources.spells.names()):
        return False
    is_plain = len(args.left[last].items) > 1 or args.names.is_exact(args.peek(last))
    return is_plain or not could_be_a_spell(args.context, caster, whole, in_part=False)


def _read_metamagic(args: Arguments, spell: NamedSpell | None) -> tuple[Metamagic, ...]:
    feats = set(spell.metamagic if spell else ())
    known: dict[str, Metamagic] = {feat: feat for feat in get_args(Metamagic)}
    for word in args.option_items("meta") or ():
        spelled = BY_ADJECTIVE.get(word.lower()) or word.lower().replace("mise", "mize")
        feats.add(known[values.pick(spelled, known, "metamagic feat")])
    return tuple(sorted(feats))


def _read_distraction(args: Arguments, *, defensively: bool) -> c.Distraction | None:
    found = c.Distraction(
        defensively, args.option_number("injury", 1), args.option_number("concentration")
    )
    return None if found == c.Distraction() else found


def _own_power(args: Arguments, caster: Creature, typed: str) -> Ability | None:
    """Returns the spell-like ability of that name that copies no spell.

    Once it is spent, a spell of the same name is cast from a slot.
    """
    named = (each for each in caster.sheet.abilities if whole_name(typed, [each.name]))
    power = next((each for each in named if SPELL_LIKE in each.tags and not each.casts), None)
    if power is None or power.trigger != "use" or not {"dc", "meta"}.isdisjoint(args.options):
        return None
    has_a_spell = caster.sheet.magic and whole_name(typed, args.context.sources.spells.names())
    return None if has_a_spell and bar_to_use(args.state, caster, power) else power


def _spell_like(args: Arguments, caster: Creature, command: c.Cast) -> Ability | None:
    """Returns the spell-like ability that the cast means, if it means one.

    One with a use left comes before a slot, unless the command gives a level or a DC.
    """
    if command.level is not None or command.dc is not None:
        return None
    own = [
        each for each in spell_likes(caster) if whole_name(each.casts or "", [command.spell or ""])
    ]
    alike = (each for each in own if set(each.metamagic) == set(command.metamagic))
    if command.metamagic and (changed := next(alike, None)):
        return changed
    if own and command.metamagic and not caster.sheet.magic:
        raise Refusal("Metamagic changes spells, and not spell-like abilities.")
    ready = (each for each in own if not bar_to_use(args.state, caster, each))
    spent = own[0] if own and not caster.sheet.magic else None
    return None if command.metamagic else next(ready, spent)


def _refuse_unknown(
    args: Arguments, caster: Creature, spell: NamedSpell, *, needs_a_level: bool
) -> None:
    """Refuses a slip, or a key that needs an entry. An unknown spell only spends a slot."""
    spells, own = args.context.sources.spells, own_names(args.context, caster)
    key = next((key for key in _KEYS_OF_KNOWN_SPELLS if key in args.options), None)
    # The SRD drops the wizard's name from many a spell that GMs know by it.
    without_owner = whole_name(spell.name.partition("s ")[2], spells.names())
    nearest = did_you_mean(without_owner or spell.name, spells.names())
    if key:
        advice = nearest.strip() or "Cast it with no targets, then use dmg or cond."
        raise Refusal(
            f"{key}= needs a spell that Roundkeeper knows. {next(iter(spells.problems), advice)}"
        )
    is_a_slip = needs_a_level and spell.name not in own and not did_you_mean(spell.name, own)
    if is_a_slip and nearest:
        form = "level=N"
        if caster.sheet.magic == "dynamic":
            form += ", or dc=N for its casting DC"
        raise Refusal(f"No spell is called {spell.name}.{nearest} For your own, add {form}.")


def _read_spell(
    args: Arguments, caster: Creature, spell: NamedSpell | None, typed: str
) -> c.Apply | None:
    if spell is None and "on" in args.options:
        raise Refusal("on= needs a spell that Roundkeeper knows. Name one.")
    if not (spell and spell.entry):
        return None
    ability, targets = args.context.sources.spells.ability(spell.entry), args.option_targets("on")
    cast = read_application(args, ability, targets or (), caster.id, args.option_number("save_dc"))
    if cast.choice is None and typed.lower() in options_of(ability):
        return replace(cast, choice=typed.lower())  # as in `cast deafness`
    return cast


def _running(context: Context) -> Iterator[str]:
    for creature in context.state.creatures.values():
        own = (each for each in creature.effects if each.origin.spell_level is not None)
        yield from (each.origin.ability for each in own if each.origin.by is not None)


@VERBS.add(
    "dismiss [NAME] SPELL [on=TARGETS] [anyway]",
    "End a caster's own spell, on everyone or on some.",
    "dismiss Mira web",
    words=_running,
)
def _dismiss(args: Arguments) -> c.Dismiss:
    args.take_as_option("on")
    who = args.creature(unless=lambda _: len(args.left) == 1 or not args.names_someone())
    typed, running = args.phrase("a spell"), running_spells(args.state, who)
    is_running = values.matches(typed, running)
    spell = values.pick(typed, running, "running spell") if is_running else read_name(typed)
    return c.Dismiss(who, spell, args.option_targets("on") or ())


@VERBS.add(
    "prepare [NAME] LEVEL SPELL,…",
    "List the spells that a caster has prepared, or knows, at one level.",
    "prepare Mira 1 sleep x2,shield",
    words=lambda context: context.sources.spells.names(),
)
def _prepare(args: Arguments) -> c.NameSpells:
    return _name_spells(args, powers=False)


@VERBS.add(
    "powers [NAME] LEVEL POWER,…",
    "List the psionic powers that a creature knows at one level.",
    "powers Kai 2 ego whip",
)
def _powers(args: Arguments) -> c.NameSpells:
    return _name_spells(args, powers=True)


def _name_spells(args: Arguments, *, powers: bool) -> c.NameSpells:
    who = args.creature(unless=values.is_number)
    is_given = powers or not args.left or values.is_number(args.peek())
    level = args.number("the spell level", 0, 9) if is_given else None
    args.require("the names, or - for none")
    items = (item for item in args.items() if item != "-")
    names = tuple(read_name(name) for item in items for name in repeated_spell(item))
    listings = () if powers else listings_of(args.context.sources.spells, names)
    level = _level_of(listings, args.state.creatures[who]) if level is None else level
    return c.NameSpells(who, level, names, powers, listings)


def _level_of(spells: tuple[Ability, ...], caster: Creature) -> int:
    """Returns the one level at which the caster's classes have all these spells."""
    own, by_level = casting_classes(caster.sheet), dict[int, list[str]]()
    for spell in spells:
        if levels := [level for group, level in spell.levels.items() if group in own]:
            by_level.setdefault(min(levels), []).append(spell.name)
    if len(by_level) == 1:
        return min(by_level)
    lines = (f"prepare {caster.name} {n} {', '.join(names)}" for n, names in by_level.items())
    raise Refusal(f"Give one level at a time: {'; '.join(lines) or 'prepare NAME 1 sleep'}.")
