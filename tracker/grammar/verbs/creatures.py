"""Bringing creatures in, changing them and taking them out."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_CREATURES, MAX_NUMBER
from rules.model import commands as c
from rules.model.base import SCORES, SIDES, Side
from rules.model.sheet import Sheet
from rules.model.state import Recruit, State
from rules.parts.hit_dice import rollable
from rules.refusal import Refusal
from rules.roster import sheet_edits
from tracker.grammar import values
from tracker.grammar.arguments import Arguments
from tracker.grammar.careers import require_known_parts, take_career
from tracker.grammar.context import Context
from tracker.grammar.foes import advanced, bound, take_level
from tracker.grammar.requests import Import, ListPlans, Show
from tracker.grammar.terms import require_known_keys
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.hazards import read_trap_to_set
from tracker.grammar.verbs.running import read_running
from tracker.sheets.keys import given_by, read_name

VERBS = Verbs()
SIDE_CALLED: dict[str, Side] = {side: side for side in SIDES}
_COUNT = re.compile(r"[x×][0-9]{1,12}", re.IGNORECASE)
_NOT_MODIFIERS = (
    *("hp", "max_hp", "temp_hp", "nonlethal", "level", "xp", "ac", "touch", "flat", "speed", "sr"),
    *("pp", *SCORES),
)
_NOTHING = "-"  # after from=, for a blank sheet
_NEWCOMER = (
    "NAME [xN] [HP [INITIATIVE]] [hidden] [from=CREATURE|-] [hp=roll] [running=SPELL,…] "
    "[KEY=VALUE…]"
)


def _library_names(context: Context) -> Iterable[str]:
    return context.sources.creature_names()


def _encounters(context: Context) -> Iterable[str]:
    return context.state.encounters


@VERBS.add(
    "pc NAME [RACE] [CLASS LEVEL]… [SCORES] [HP [INITIATIVE]] [KEY=VALUE…]",
    "Add a party member. What you don't type is worked out. Alone, it opens a form.",
    "pc Brom dwarf fighter 3 16/12/16/10/10/6",
    aliases=("p",),
)
def _pc(args: Arguments) -> c.Add | Show:
    return c.Add((_recruit(args, "party"),)) if args.left or args.options else Show("form")


@VERBS.add("edit [NAME]", "Change a character's parts in a form.", "edit Brom")
def _edit(args: Arguments) -> Show:
    return Show("form", args.creature())


@VERBS.add(
    f"add {_NEWCOMER}",
    "Add foes from the library, or your own with hit points. from=- starts from a blank sheet.",
    "add wight x3",
    aliases=("a",),
    words=_library_names,
)
def _add(args: Arguments) -> c.Add:
    return c.Add((_recruit(args, "foe"),))


@VERBS.add(
    f"ally {_NEWCOMER}",
    "Add a creature that fights beside the party.",
    "ally wolf",
    words=_library_names,
)
def _ally(args: Arguments) -> c.Add:
    return c.Add((_recruit(args, "ally"),))


@VERBS.add(
    "import FILE [xN] [side=SIDE] [hidden] [library [replace]]",
    "Read stat blocks or a party file into the campaign or the library.",
    "import party.csv",
)
def _import(args: Arguments) -> Import:
    count, to_library = _count(args), len(args.left) > 1 and args.flag("library")
    hidden, replacing, side = args.flag("hidden"), args.flag("replace"), _side(args)
    if to_library and (hidden or side or count):
        raise Refusal("The library holds only sheets: leave out hidden, side= and the count.")
    if replacing and not to_library:
        raise Refusal("Here replace goes with library. A character's sheet is updated without it.")
    return Import(args.path(), side, count, to_library, hidden, replacing)


@VERBS.add(
    "set [TARGETS] KEY=VALUE… [hp=N] [max_hp=N] [nonlethal=N] [temp_hp=N] [pp=N] [max_pp=N] "
    "[side=SIDE]",
    "Change any of a creature's numbers. The log notes it.",
    "set Brom hp=12 ac=19",
)
def _set(args: Arguments) -> c.Override:
    from tracker.content.building import revised  # The screen starts without the content.

    targets = args.targets(with_dead=True)
    if not args.options:
        raise args.missing("KEY=VALUE")
    summary = ", ".join(f"{key}={token.text}" for key, token in args.options.items())
    for key, token in args.options.items():
        if key in _NOT_MODIFIERS and token.text.startswith("+"):
            advice = f"For a passing change, use effect NAME LABEL {key}{token.text}"
            if key == "hp":
                advice = f"For healing, use heal NAME {token.text[1:]}"
            raise Refusal(f"set gives {key} its new value, with no sign. {advice}.")
    hp = args.option_number("hp", -MAX_NUMBER, MAX_NUMBER)
    nonlethal = args.option_number("nonlethal", 0, MAX_NUMBER)
    temp_hp = args.option_number("temp_hp", 0, MAX_NUMBER)
    side = _side(args)
    pp, most_pp = (args.option_number(key, 0, MAX_NUMBER) for key in ("pp", "max_pp"))
    keys = {"hp" if key == "max_hp" else key: text for key, text in _sheet_keys(args).items()}
    keys |= {} if most_pp is None else {"pp": str(most_pp)}
    edits, given = [], given_by(keys)
    for who in targets:
        sheet, own_keys = args.state.creatures[who].sheet, dict(keys)
        if pp is not None and (sheet.pp is None or pp > sheet.pp):
            own_keys.setdefault("pp", str(pp))  # As with hit points, the maximum gives way.
        raised = bound(args.context, sheet if sheet.type == "animal" else None, own_keys) or sheet
        edits.append((who, sheet_edits(sheet, revised(raised, own_keys))))
        given += tuple(sheet_edits(sheet, raised))  # A bond's table has moved these already.
        if raised is not sheet and hp is None and len(targets) == 1:
            hp = args.state.creatures[who].hp + raised.hp - sheet.hp
    return c.Override(
        tuple(edits),
        summary.removesuffix("."),
        hp,
        nonlethal,
        temp_hp,
        side,
        refill="slots" in keys,
        given=given,
        pp=pp,
    )


@VERBS.add("rename NAME NEW-NAME", "Give a creature another name.", "rename g1 Snik")
def _rename(args: Arguments) -> c.Rename:
    return c.Rename(args.creature(), read_name(args.phrase("the new name")))


@VERBS.add("remove TARGETS", "Take creatures out of the campaign.", "remove g2", aliases=("rm",))
def _remove(args: Arguments) -> c.Remove:
    return c.Remove(args.named_targets(with_dead=True))


@VERBS.add(
    f"plan ENCOUNTER {_NEWCOMER} [replace]",
    "Prepare an encounter ahead of time. replace sets how many of that creature it holds.",
    "plan crypt wight x2",
    words=_library_names,
)
def _plan(args: Arguments) -> c.PrepareEncounter | ListPlans:
    if not args.left:
        return ListPlans()
    name = read_name(args.word("the encounter's name")).lower()
    replacing = len(args.left) > 1 and args.flag("replace")
    if replacing and not args.options:  # Those that are planned keep their figures.
        planned = {each.sheet.name.lower(): each for each in args.state.encounters.get(name, ())}
        if known := planned.get(args.peek().lower()):
            args.word("a name")
            return c.PrepareEncounter(name, (replace(known, count=_count(args) or 1),), True)
    return c.PrepareEncounter(name, (_recruit(args, "foe"),), replacing)


@VERBS.add("bring ENCOUNTER", "Add a prepared encounter's foes.", "bring crypt", words=_encounters)
def _bring(args: Arguments) -> c.BringEncounter:
    return c.BringEncounter(_encounter(args))


@VERBS.add("unplan ENCOUNTER", "Discard a prepared encounter.", "unplan crypt", words=_encounters)
def _unplan(args: Arguments) -> c.PrepareEncounter:
    return c.PrepareEncounter(_encounter(args), ())


@VERBS.add("rise [NAME] [from=CREATURE]", "Add the undead that a slain creature rises as.")
def _rise(args: Arguments) -> c.Rise:
    due = [each for each in args.state.creatures.values() if each.rising and not each.rising.due]
    if not (due or args.left):
        raise Refusal("Nobody is due to rise. To raise one early, use rise NAME.")
    victim = args.state.creatures[args.creature()] if args.left else due[0]
    if not victim.rising:
        raise Refusal(f"{victim.name} isn't going to rise.")
    try:
        sheet = args.context.sources.creature(args.option("from") or victim.rising.kind)
    except Refusal as refusal:
        raise Refusal(f"{refusal} To use another creature's figures, add from=NAME.") from None
    return c.Rise(victim.id, Recruit(args.context.sources.equipped(sheet)))


@VERBS.add("hide [TARGETS]", "Keep creatures out of the players' view.", "hide g1")
def _hide(args: Arguments) -> c.Conceal:
    return c.Conceal(args.targets(with_dead=True), hidden=True)


@VERBS.add("reveal [TARGETS]", "Let the players see hidden creatures.", "reveal g1")
def _reveal(args: Arguments) -> c.Conceal:
    return c.Conceal(args.targets(with_dead=True), hidden=False)


@VERBS.add(
    "alias TARGETS [PUBLIC-NAME]", "Set the name that players see, or clear it.", "alias g1-3 Shape"
)
def _alias(args: Arguments) -> c.Disguise:
    targets = args.named_targets(with_dead=True)
    return c.Disguise(targets, read_name(args.words()) if args.left else None)


def _recruit(args: Arguments, side: Side) -> Recruit:
    if side == "foe" and (trap := read_trap_to_set(args)):
        return trap
    running = read_running(args)
    hidden = len(args.left) > 1 and args.flag("hidden")
    # `add 3 goblins` is `add goblins x3`.
    counted_first = values.is_number(args.peek()) and args.peek(1)[:1].isalpha()
    count = args.number("the count", 1, MAX_CREATURES) if counted_first else None
    career = take_career(args, named=side == "party")
    first = args.left[:1]  # Whatever it looks like, the first word is part of the name.
    name = read_name(
        args.phrase("a name", until=lambda word: args.left[:1] != first and _ends_name(word))
    )
    is_free = side != "party" and "from" not in args.options and not first[0].quoted
    ready_made = take_level(args, name) if is_free else None
    count = _count(args) or count or 1
    hp = args.number("hp", 1, MAX_NUMBER) if values.is_number(args.peek()) else None
    initiative = args.number("initiative", -MAX_BONUS) if values.is_number(args.peek()) else None
    args.require_no_more()
    side, model, keys = _side(args) or side, args.option("from"), _sheet_keys(args)
    if twice := next((key for key in career if key in keys), None):
        raise Refusal(f"{twice}= is given twice: once in words, and once as a key.")
    keys |= career
    if "max_hp" in keys:
        raise Refusal("Here hp= is the maximum. For wounds, follow with set NAME hp=N.")
    if hp is not None and "hp" in keys:
        raise Refusal(f'{hp} and hp= both give hit points. A name with a number needs "quotes".')
    roll_hp = keys.get("hp", "").lower() in ("roll", "rolled")
    if roll_hp or keys.get("hp", "").lower() in ("avg", "average"):
        del keys["hp"]
    sheet = _sheet(args, "" if ready_made else name, side, ready_made or model, hp, keys)
    if roll_hp and sheet.hp_by and not sheet.hit_dice:
        sheet = replace(sheet, hit_dice=rollable(sheet))
    return Recruit(sheet, side, count, initiative, roll_hp, hidden, running)


def _sheet(
    args: Arguments, name: str, side: Side, model: str | None, hp: int | None, keys: dict[str, str]
) -> Sheet:
    """Returns the newcomer's sheet: a library creature as the keys change it, or only the keys.

    With hit points given, only a library creature of exactly that name is taken.
    """
    from tracker.content.building import built

    sources, keys = args.context.sources, keys if hp is None else {**keys, "hp": str(hp)}
    stands_alone = not keys.keys().isdisjoint(("hp", "class", "race"))
    if model and model != _NOTHING:
        creature = advanced(args.context, model, keys)
        name = name or creature.name
    elif not model and side != "party" and (not stands_alone or sources.has_creature(name)):
        creature = advanced(args.context, name, keys)
        name = creature.name
    elif not stands_alone:
        raise args.missing("hit points or a class")
    else:
        creature = None
        if model and name.islower() and sources.has_creature(name):
            name = sources.creature(name).name  # as it is spelt without from=-
    creature = bound(args.context, creature, keys)
    return built(name, keys, creature, party=side == "party", find=sources.creature)


def _ends_name(word: str) -> bool:
    return values.is_number(word) or bool(_COUNT.fullmatch(word))


def _count(args: Arguments) -> int | None:
    counts = args.take(lambda word: bool(_COUNT.fullmatch(word)))
    if len(counts) > 1:
        raise Refusal("Give one count, such as x3.")
    return values.read_number(counts[0][1:], "The count", 1, MAX_CREATURES) if counts else None


def _side(args: Arguments) -> Side | None:
    word = args.option("side")
    if word is None:
        return None
    singular = {"foes": "foe", "allies": "ally"}.get(word.lower(), word)
    return SIDE_CALLED[values.pick(singular, SIDES, "side")]


def _sheet_keys(args: Arguments) -> dict[str, str]:
    keys = {key: token.text for key, token in args.options.items()}
    if "ability" in keys:
        keys["abilities"] = "\n".join(filter(None, (keys.get("abilities"), keys.pop("ability"))))
    require_known_keys(args.context, args.options)
    require_known_parts(args.context, keys)
    args.options.clear()
    return keys


def _encounter(args: Arguments) -> str:
    return encounter_named(args.state, args.phrase("the encounter's name"))


def encounter_named(state: State, typed: str) -> str:
    """Finds a planned encounter. If none fits, the typed name is left for the rules to refuse."""
    name = read_name(typed).lower()
    found = values.matches(name, state.encounters)
    return found[0] if len(found) == 1 else name
