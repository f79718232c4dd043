"""Verbs for spells and levels."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_LEVEL, MAX_NUMBER
from rules.model import commands as c
from rules.model.sheet import LevelRecord
from rules.refusal import Refusal
from rules.spells.catalogue import SPELLS, caster_level
from rules.srd.classes import CLASSES
from rules.srd.damage import ENERGIES
from rules.stats import Stats
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Context, Verb
from tracker.grammar.harm_verbs import read_score
from tracker.sheets.keys import read_name, read_value


def _apply(args: Arguments) -> c.Command:
    if not args.left:
        raise args.missing("a spell")
    # A slip in the GM's own file must not keep the built-in spells from working.
    built_in = any(values.words_of(name)[0] == values.words_of(args.peek())[0] for name in SPELLS)
    known = _spell_names(args.context, strict=not built_in)
    # The spell's name is the longest run of words that leaves a target, or else all of them.
    runs = {
        size: " ".join(token.text for token in args.left[:size])
        for size in range(min(5, len(args.left)), 0, -1)
    }
    fitting = [size for size, text in runs.items() if values.matches(text, known)]
    size = next((size for size in fitting if args.names_someone(size)), max(fitting, default=1))
    spell = values.pick(runs[size], known, "spell that Roundkeeper knows")
    del args.left[:size]
    targets = args.targets(with_dead=spell == "raise dead")
    applied = _applied(args, spell, targets, args.option_creature("by"), args.option_number("dc"))
    if spell in SPELLS:
        return applied
    own = args.context.shelf.effects[spell]
    level = applied.caster_level or (
        1 if applied.by is None else caster_level(Stats(args.state.creatures[applied.by]))
    )
    return c.Affect(
        targets,
        own.effect,
        applied.seconds or (own.seconds and own.seconds * (level if own.by_level else 1)),
    )


def _applied(
    args: Arguments, spell: str, targets: c.Targets, by: int | None, dc: int | None
) -> c.Apply:
    score, energy, lasts = args.option("score"), args.option("energy"), args.option("for")
    variant = (
        read_score(score) if score else values.pick(energy, ENERGIES, "energy") if energy else None
    )
    seconds = values.read_duration(lasts) if lasts else None
    return c.Apply(spell, targets, args.option_number("cl", 1, MAX_LEVEL), dc, by, variant, seconds)


def _spell_names(context: Context, *, strict: bool = False) -> list[str]:
    try:
        return list({**SPELLS, **context.shelf.effects})
    except Refusal:
        if strict:
            raise
        return list(SPELLS)


def read_cast(args: Arguments) -> c.Cast:
    default = args.context.default
    own = set() if default is None else set(_own_spells(args.context, [default]))
    who = args.creature(
        unless=lambda word: not args.names_someone() and bool(values.matches(word, {*own, *SPELLS}))
    )
    spell, level = args.words(), args.option_number("level", 0, 9)
    held = (
        values.matches(
            spell, {*_own_spells(args.context, [who]), *dict(args.state.settings.spell_dcs)}
        )
        if spell
        else []
    )
    if len(held) == 1 and (level is None or values.words_of(held[0]) == values.words_of(spell)):
        spell = held[0]
    forms = tuple(form.lower() for form in args.option_items("forms") or ())
    dc, change = args.option_number("dc"), args.option_number("mod", -MAX_BONUS)
    command = c.Cast(who, read_name(spell) if spell else None, level, dc, forms, change or 0)
    if targets := args.option_targets("on"):
        known = values.pick(spell or "?", SPELLS, "spell that on= can apply")
        return replace(
            command, then=_applied(args, known, targets, who, args.option_number("save_dc"))
        )
    return command


def _own_spells(context: Context, casters: Iterable[int]) -> Iterable[str]:
    for sheet in (context.state.creatures[who].sheet for who in casters):
        for names in (*sheet.prepared.values(), *sheet.powers.values()):
            yield from names


def _name_spells(args: Arguments, *, powers: bool) -> c.Command:
    who = args.creature(unless=lambda word: values.is_number(word))
    level = args.number("the spell level", 0, 9)
    if not args.left:
        raise args.missing("the names")
    return c.NameSpells(
        who, level, tuple(read_name(name) for name in args.items() if name != "-"), powers
    )


def _levelup(args: Arguments) -> c.Command:
    who, name = args.creature(), args.words().lower()
    if values.matches(name, CLASSES):
        name = values.pick(name, CLASSES, "class")
    ability = args.option("ability")
    record = LevelRecord(
        args.option_number("hp", 1, MAX_NUMBER),
        read_score(ability) if ability else None,
        read_value("skills", args.option("skills") or ""),
        read_value("feats", args.option("feats") or ""),
    )
    return c.GainLevel(who, read_name(name) if name else None, record)


def _xp(args: Arguments) -> c.Command:
    if len(args.left) == 1 and values.is_number(args.peek()):
        targets = tuple(each.id for each in args.state.party if not each.death)
        if not targets:
            raise Refusal("There is no party to earn it. Name who does.")
    else:
        targets = args.named_targets()
    return c.GainXp(targets, args.number("an amount of XP", -MAX_NUMBER, MAX_NUMBER))


CAST_SYNTAX = "[NAME] [SPELL] [level=N] [dc=N] [forms=A,B] [mod=N]"

VERBS = (
    Verb(
        "cast",
        f"{CAST_SYNTAX} [on=TARGETS] [save_dc=N]",
        "Spend a slot or run spell drain; on= applies the spell too.",
        "cast Kai dc=26",
        read_cast,
        (),
        lambda context: (*_own_spells(context, context.state.creatures), *SPELLS),
    ),
    Verb(
        "apply",
        "SPELL [TARGETS] [cl=N] [by=CASTER] [dc=N] [for=DURATION] [score=SCORE] [energy=KIND]",
        "Give a spell's effect, spending nothing.",
        "apply bless party cl=5",
        _apply,
        ("ap",),
        _spell_names,
    ),
    Verb(
        "prepare",
        "[NAME] LEVEL SPELL,…",
        "Name the spells in one level's slots.",
        "prepare Mira 1 sleep,shield",
        lambda args: _name_spells(args, powers=False),
    ),
    Verb(
        "powers",
        "[NAME] LEVEL POWER,…",
        "Name the powers known at one level.",
        "powers Kai 2 ego whip",
        lambda args: _name_spells(args, powers=True),
    ),
    Verb(
        "xp", "[TARGETS] AMOUNT", "Give XP to each target, or to each of the party.", "xp 450", _xp
    ),
    Verb(
        "levelup",
        "[NAME] [CLASS] [hp=N] [ability=SCORE] [feats=A,B] [skills=SKILL:N,…]",
        "Gain a level, and record what it brought.",
        "levelup Brom fighter hp=8",
        _levelup,
        (),
        lambda _: CLASSES,
    ),
    Verb(
        "done",
        "[NAME]",
        "Clear a player's checklist after a lost level.",
        "done Brom",
        lambda args: c.ClearChecklist(args.creature()),
    ),
)
