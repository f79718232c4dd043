"""Verbs for the log, explanations, settings and the screen."""

from typing import Any

import msgspec

from rules.limits import MAX_BONUS
from rules.model import commands as c
from rules.model.settings import Settings
from rules.refusal import Refusal
from rules.srd.conditions import CONDITIONS
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Verb
from tracker.grammar.magic_verbs import CAST_SYNTAX, read_cast
from tracker.grammar.requests import Correct, Report, Show, Step, Write
from tracker.sheets.keys import read_name
from tracker.store.chapters import chapter, standalone
from tracker.store.history import History
from tracker.store.journal import write_new
from tracker.views.lines import Line, counted
from tracker.views.outlook import cast_odds_text, odds_lines
from tracker.views.settings import SETTINGS, settings_lines
from tracker.views.sheet import sheet_lines
from tracker.views.why import TOPICS, why_lines

_ANY_COUNT = 10**9
_HISTORY_SHOWN = 40
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}


def _note(args: Arguments, *, public: bool) -> c.Command:
    if not args.text:
        raise args.missing("some text")
    return c.Note(args.text, public)


def _why(args: Arguments) -> Report:
    who = args.creature(
        unless=lambda word: (
            len(args.left) == 1 and (word.lower() in TOPICS or not args.names_someone())
        )
    )
    if not args.left:
        raise args.missing("a number or condition")
    topic = args.words().lower()
    found = values.matches(topic, (*TOPICS, *CONDITIONS, "debilitated"))
    topic = (
        found[0]
        if len(set(found)) == 1
        else {"fortitude": "fort", "reflex": "ref"}.get(topic, topic)
    )
    return Report("Why", lambda history: why_lines(history, history.state.creatures[who], topic))


def _odds(args: Arguments) -> Report:
    state = args.state
    if args.flag("cast") or args.options:
        command = read_cast(args)
        caster = state.creatures[command.who]
        if caster.sheet.magic != "dynamic" or not state.settings.spell_drain:
            raise Refusal(
                f"{caster.name} risks no spell drain: only dynamic casters do, while it is on."
            )
        return Report("Odds", lambda _: [Line(f"{caster.name}, {cast_odds_text(state, command)}.")])
    targets = args.targets() if args.left else tuple(state.creatures)
    return Report("Odds", lambda _: odds_lines(state, [state.creatures[who] for who in targets]))


def _sheet(args: Arguments) -> Report:
    creature = args.state.creatures[args.creature()]
    return Report(creature.name, lambda history: sheet_lines(history.state, creature))


def _setting(args: Arguments) -> c.Command | Report:
    settings = args.state.settings
    if len(args.options) == 1 and not args.left:
        key, token = args.options.popitem()
        args.left = [msgspec.structs.replace(token, items=(key,)), token]
    if not args.left:
        return Report(
            "Settings: setting NAME VALUE changes one", lambda _: settings_lines(settings)
        )
    word = args.word("a setting").lower()
    name = values.pick(
        {"spell": "spell_dcs"}.get(word, word.replace("stabilize", "stabilise")),
        SETTINGS,
        "setting",
    )
    if not args.left:
        raise args.missing(f"a value: {SETTINGS[name][0]}")
    if name in ("spell_dcs", "forms"):
        return c.ChangeSetting(name, _with_entry(args, dict(getattr(settings, name)), name))
    text = args.word("a value").lower()
    value = _setting_value(name, text)
    try:
        msgspec.convert({name: value}, Settings)
    except msgspec.ValidationError:
        raise Refusal(f"{name} takes {SETTINGS[name][0]}, not '{text[:40]}'.") from None
    return c.ChangeSetting(name, value)


def _setting_value(name: str, text: str) -> Any:
    if name == "level_dcs":
        return [
            values.read_number(dc, "A DC", 0, MAX_BONUS) for dc in text.replace(",", "/").split("/")
        ]
    if name == "near_death":
        return {"off": "nobody", "on": "party"}.get(text, text)
    return int(text) if values.is_number(text) else _SWITCH.get(text, text)


def _with_entry(args: Arguments, entries: dict[str, int], setting: str) -> list[tuple[str, int]]:
    name = args.words(until=lambda _: len(args.left) == 1).lower()
    if not name:
        raise args.missing(f"two words: {SETTINGS[setting][0]}")
    if args.flag("-"):
        del entries[values.pick(name, entries, "entry of that setting")]
    else:
        entries[read_name(name)] = args.number(
            "the number", -MAX_BONUS if setting == "forms" else 0
        )
    return list(entries.items())


def _history(args: Arguments) -> Report:
    wanted = args.words().casefold()

    def lines(history: History) -> list[Line]:
        numbered = [
            (number, entry.text)
            for number, entry in enumerate(history.entries, 1)
            if wanted in entry.text.casefold()
        ]
        return [Line(f"#{number} {text}") for number, text in numbered[-_HISTORY_SHOWN:]] or [
            Line("No such commands.", "quiet")
        ]

    return Report("History", lines)


def _correct(args: Arguments, *, strike: bool) -> Correct:
    number, _, text = args.text.partition(" ")
    if not number or not (strike or text):
        raise args.missing(
            "a command's number" + ("" if strike else ", and what it should have been")
        )
    if strike and text:
        raise Refusal(
            f"strike takes only a number. To replace the command, use amend {args.text[:60]}"
        )
    return Correct(
        values.read_number(number.removeprefix("#"), "A command's number", -_ANY_COUNT, _ANY_COUNT),
        text.strip() or None,
    )


def _branch(args: Arguments) -> Write:
    at, path = args.option_number("at", 0, _ANY_COUNT), args.path()

    def branch(history: History) -> str:
        if at is not None and at > len(history.entries):
            raise Refusal(f"There are only {counted(len(history.entries), 'command')}.")
        write_new(path, history.entries[:at])
        return f"Branched into {path}. Open it with roundkeeper {path}"

    return Write(f"Copies the campaign into {path}", branch)


def _save_fight(args: Arguments) -> Write:
    number, path = args.option_number("fight", 1, _ANY_COUNT), args.path()

    def save(history: History) -> str:
        fight = chapter(history, number)
        write_new(path, standalone(history, fight))
        return f"{fight.title} is saved in {path}."

    return Write(f"Saves one fight as {path}", save)


def _export(args: Arguments) -> Write:
    players = len(args.left) > 1 and args.flag("players")
    number, path = args.option_number("fight", 1, _ANY_COUNT), args.path()

    def export(history: History) -> str:
        from tracker.export import write_recap

        write_recap(history, path, fight=number, players=players)
        return f"The recap is in {path}."

    return Write(f"Writes a recap to {path}", export)


VERBS = (
    Verb(
        "undo",
        "",
        "Take back the last command, with all it caused.",
        "undo",
        lambda _: Step("undo"),
    ),
    Verb("redo", "", "Put back what was undone.", "redo", lambda _: Step("redo")),
    Verb(
        "amend",
        "NUMBER COMMAND",
        "Replace an earlier command, and decide the later ones again. -1 is the last.",
        "amend 12 dmg Brom 8",
        lambda args: _correct(args, strike=False),
        raw=True,
    ),
    Verb(
        "strike",
        "NUMBER",
        "Take out an earlier command, and decide the later ones again.",
        "strike 12",
        lambda args: _correct(args, strike=True),
        raw=True,
    ),
    Verb(
        "history", "[TEXT]", "List the latest commands with their numbers.", "history dmg", _history
    ),
    Verb(
        "why",
        "[NAME] STAT",
        "Explain a number or a condition.",
        "why Brom ac",
        _why,
        (),
        lambda _: TOPICS,
    ),
    Verb(
        "odds",
        f"[TARGETS] | cast {CAST_SYNTAX}",
        "Exact odds of stabilising, of losses, or of a cast.",
        "odds cast Kai dc=30",
        _odds,
        (),
        lambda _: ("cast",),
    ),
    Verb("sheet", "[NAME]", "Show a creature's whole sheet.", "sheet Brom", _sheet),
    Verb(
        "note",
        "TEXT",
        "Write in the log, for the GM alone.",
        "note The door is barred.",
        lambda args: _note(args, public=False),
        raw=True,
    ),
    Verb(
        "say",
        "TEXT",
        "Write in the log, for the players too.",
        "say The torches go out.",
        lambda args: _note(args, public=True),
        raw=True,
    ),
    Verb(
        "setting",
        "[NAME VALUE]",
        "List the campaign's settings, or change one.",
        "setting dice players",
        _setting,
        ("settings",),
        lambda _: SETTINGS,
    ),
    Verb(
        "branch",
        "FILE [at=NUMBER]",
        "Copy the campaign, up to a command, into a new file.",
        "branch what-if.jsonl at=12",
        _branch,
    ),
    Verb(
        "savefight",
        "FILE [fight=N]",
        "Save the latest fight, or another, as a log of its own.",
        "savefight barrow.jsonl",
        _save_fight,
    ),
    Verb(
        "export",
        "FILE [fight=N] [players]",
        "Write a recap: .md, .html or .csv.",
        "export recap.html",
        _export,
    ),
    Verb(
        "select",
        "[NAME]",
        "Make a creature the default target, and show its sheet.",
        "select Brom",
        lambda args: Show("select", args.creature() if args.left else None),
    ),
    Verb(
        "library",
        "[SEARCH]",
        "Pick a creature by name, type or CR.",
        "library undead cr 3",
        lambda args: Show("library", word=args.words()),
    ),
    Verb("replay", "", "Step through this campaign's fights.", "replay", lambda _: Show("replay")),
    Verb(
        "theme",
        "[NAME]",
        "Switch the theme, or list them.",
        "theme light",
        lambda args: Show("theme", word=args.words()),
    ),
    Verb(
        "quit", "", "Leave. Everything is saved already.", "quit", lambda _: Show("quit"), ("exit",)
    ),
)
