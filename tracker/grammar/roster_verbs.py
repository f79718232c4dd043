"""Verbs for who is in the campaign."""

import re
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from rules.limits import MAX_BONUS, MAX_CREATURES, MAX_NUMBER
from rules.model import commands as c
from rules.model.base import Side
from rules.model.sheet import Sheet
from rules.model.state import Recruit
from rules.refusal import Refusal
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Context, Verb
from tracker.grammar.requests import Import, Write
from tracker.sheets.keys import build_sheet, read_name, revise_sheet
from tracker.store.history import History

_COUNT = re.compile(r"[x×]([0-9]{1,12})", re.IGNORECASE)
_SIDES: dict[str, Side] = {"party": "party", "ally": "ally", "foe": "foe"}


def sheet_edits(old: Sheet, new: Sheet) -> c.SheetEdits:
    changed = (
        field for field in Sheet.__struct_fields__ if getattr(old, field) != getattr(new, field)
    )
    return {field: msgspec.to_builtins(getattr(new, field), str_keys=True) for field in changed}


def _side(args: Arguments) -> Side | None:
    word = args.option("side")
    if word is None:
        return None
    return _SIDES[
        values.pick({"foes": "foe", "allies": "ally"}.get(word.lower(), word), _SIDES, "side")
    ]


def _sheet_keys(args: Arguments) -> dict[str, str]:
    keys = {key: token.text for key, token in args.options.items()}
    args.options.clear()
    return keys


def _count(args: Arguments) -> int | None:
    counts = [token for token in args.left if _COUNT.fullmatch(token.text) and not token.quoted][:1]
    args.left = [token for token in args.left if token not in counts]
    return values.read_number(counts[0].text[1:], "The count", 1, MAX_CREATURES) if counts else None


def _import(args: Arguments) -> Import:
    count, to_library = _count(args), len(args.left) > 1 and args.flag("library")
    return Import(args.path(), _side(args), count, to_library)


def _ends_name(word: str) -> bool:
    return values.is_number(word) or bool(_COUNT.fullmatch(word))


def _recruit(args: Arguments, side: Side) -> Recruit:
    hidden = len(args.left) > 1 and args.flag("hidden")
    name = read_name(" ".join((args.word("a name"), args.words(until=_ends_name))))
    count = _count(args) or 1
    if "hp" in args.options and args.left and values.is_number(args.peek()):
        name = read_name(
            f"{name} {args.word('a number')}"
        )  # With hp= given, it is part of the name.
    hp = args.number("hp", 1, MAX_NUMBER) if args.left else None
    initiative = args.number("initiative", -MAX_BONUS) if args.left else None
    side, model = _side(args) or side, args.option("from")
    keys = _sheet_keys(args)
    roll_hp = keys.get("hp", "").lower() in ("roll", "rolled")
    if roll_hp or keys.get("hp", "").lower() in ("avg", "average"):
        del keys["hp"]
    # Keys with their own hp are the whole creature; `from=` starts from the library all the same.
    own = model is None and (
        "hp" in keys or side == "party" or (hp is not None and not args.context.shelf.holds(name))
    )
    keys |= {} if hp is None else {"hp": str(hp)}
    if own:
        if "hp" not in keys:
            raise args.missing("hit points")
        return Recruit(build_sheet(name, keys), side, count, initiative, roll_hp, hidden)
    sheet = revise_sheet(args.context.shelf.library.find(model or name), keys)
    return Recruit(
        replace(sheet, name=name) if model else sheet, side, count, initiative, roll_hp, hidden
    )


def _set(args: Arguments) -> c.Command:
    targets = args.targets(with_dead=True)
    if not args.options:
        raise args.missing("KEY=VALUE")
    summary = ", ".join(f"{key}={token.text}" for key, token in args.options.items())
    hp, side = args.option_number("hp", -MAX_NUMBER, MAX_NUMBER), _side(args)
    nonlethal, temp_hp = (
        args.option_number(key, 0, MAX_NUMBER) for key in ("nonlethal", "temp_hp")
    )
    keys = {"hp" if key == "max_hp" else key: text for key, text in _sheet_keys(args).items()}
    sheets = ((who, args.state.creatures[who].sheet) for who in targets)
    edits = tuple((who, sheet_edits(sheet, revise_sheet(sheet, keys))) for who, sheet in sheets)
    return c.Override(edits, summary, hp, nonlethal, temp_hp, side)


def _rename(args: Arguments) -> c.Command:
    who = args.creature()
    if not args.left:
        raise args.missing("the new name")
    return c.Rename(who, read_name(args.words()))


def _alias(args: Arguments) -> c.Command:
    targets = args.named_targets(with_dead=True)
    return c.Disguise(targets, read_name(args.words()) if args.left else None)


def _plan(args: Arguments) -> c.Command:
    name = read_name(args.word("the encounter's name")).lower()
    return c.PrepareEncounter(name, (_recruit(args, "foe"),))


def _encounter(args: Arguments) -> str:
    if not args.left:
        raise args.missing("the encounter's name")
    word = args.words().lower()
    found = values.matches(word, args.state.encounters)
    return found[0] if len(found) == 1 else word[:80]


def _rise(args: Arguments) -> c.Command:
    due = [each for each in args.state.creatures.values() if each.rising and not each.rising.due]
    if not (due or args.left):
        raise Refusal("Nobody is due to rise. To raise one early, use rise NAME.")
    victim = args.state.creatures[args.creature()] if args.left else due[0]
    if not victim.rising:
        raise Refusal(f"{victim.name} isn't going to rise.")
    try:
        sheet = args.context.shelf.library.find(args.option("from") or victim.rising.kind)
    except Refusal as refusal:
        raise Refusal(f"{refusal} To use another creature's figures, add from=NAME.") from None
    return c.Rise(victim.id, Recruit(sheet))


def _keep(args: Arguments) -> Write:
    replacing, library = args.flag("replace"), args.context.shelf.library
    creature = args.state.creatures[args.creature()]
    sheet = replace(creature.sheet, name=re.sub(r" [0-9]+$", "", creature.name))

    def keep(_: History) -> str:
        return f"{sheet.name} is in the library: {library.add(sheet, overwrite=replacing)}"

    return Write(f"Saves {sheet.name} to the library", keep)


def _save_party(args: Arguments) -> Write:
    path, party = args.path(), args.state.party
    if not party:
        raise Refusal("There is no party yet. Try pc Brom 30.")

    def save(_: History) -> str:
        from tracker.importers.files import write_party

        if path.exists() and path.suffix.lower() != ".toml":
            raise Refusal(f"{path} exists, and is no party file. Choose a name that ends in .toml.")
        write_party((replace(each.sheet, name=each.name) for each in party), path)
        return f"The party is saved in {path}."

    return Write(f"Writes the party's sheets to {path}", save)


def _library_names(context: Context) -> Iterable[str]:
    return context.shelf.library.names()


def _encounters(context: Context) -> Iterable[str]:
    return context.state.encounters


_NEWCOMER = "NAME [xN] [HP [INITIATIVE]] [hidden] [from=CREATURE] [hp=roll] [KEY=VALUE…]"

VERBS = (
    Verb(
        "pc",
        "NAME HP [INITIATIVE] [KEY=VALUE…]",
        "Add a party member.",
        "pc Brom 40 17 ac=18 level=6",
        lambda args: c.Add((_recruit(args, "party"),)),
        ("p",),
        sheet_keys=True,
    ),
    Verb(
        "add",
        _NEWCOMER,
        "Add foes from the library, or with hp= from the keys alone.",
        "add wight x3",
        lambda args: c.Add((_recruit(args, "foe"),)),
        ("a",),
        _library_names,
        sheet_keys=True,
    ),
    Verb(
        "ally",
        _NEWCOMER,
        "Add a creature that fights beside the party.",
        "ally wolf",
        lambda args: c.Add((_recruit(args, "ally"),)),
        (),
        _library_names,
        sheet_keys=True,
    ),
    Verb(
        "import",
        "FILE [xN] [side=party] [library]",
        "Read stat blocks or a party file, into the campaign or the library.",
        "import party.csv",
        _import,
    ),
    Verb(
        "set",
        "[TARGETS] KEY=VALUE… [hp=N] [max_hp=N] [nonlethal=N] [temp_hp=N] [side=SIDE]",
        "Override any value; the log says so.",
        "set Brom hp=12 ac=19",
        _set,
        sheet_keys=True,
    ),
    Verb("rename", "NAME NEW-NAME", "Give a creature another name.", "rename g1 Snik", _rename),
    Verb(
        "remove",
        "TARGETS",
        "Take creatures out of the campaign.",
        "remove g2",
        lambda args: c.Remove(args.named_targets(with_dead=True)),
        ("rm",),
    ),
    Verb(
        "plan",
        f"ENCOUNTER {_NEWCOMER}",
        "Prepare foes ahead, under a name.",
        "plan crypt wight x2",
        _plan,
        (),
        _library_names,
        sheet_keys=True,
    ),
    Verb(
        "bring",
        "ENCOUNTER",
        "Add a prepared encounter's foes.",
        "bring crypt",
        lambda args: c.BringEncounter(_encounter(args)),
        (),
        _encounters,
    ),
    Verb(
        "unplan",
        "ENCOUNTER",
        "Discard a prepared encounter.",
        "unplan crypt",
        lambda args: c.PrepareEncounter(_encounter(args), ()),
        (),
        _encounters,
    ),
    Verb(
        "rise",
        "[NAME] [from=CREATURE]",
        "Add what a slain victim of energy drain rises as.",
        "rise",
        _rise,
    ),
    Verb(
        "hide",
        "[TARGETS]",
        "Keep creatures out of the players' view.",
        "hide g1",
        lambda args: c.Conceal(args.targets(with_dead=True), True),
    ),
    Verb(
        "reveal",
        "[TARGETS]",
        "Let the players see them.",
        "reveal g1",
        lambda args: c.Conceal(args.targets(with_dead=True), False),
    ),
    Verb(
        "alias",
        "TARGETS [PUBLIC-NAME]",
        "Set the name that players see, or clear it.",
        "alias g1-3 Shape",
        _alias,
    ),
    Verb("keep", "[NAME] [replace]", "Save a creature's sheet to the library.", "keep g1", _keep),
    Verb(
        "saveparty",
        "FILE",
        "Write the party's sheets as TOML.",
        "saveparty party.toml",
        _save_party,
    ),
)
