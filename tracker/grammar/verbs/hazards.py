"""Traps, falls, hazards and the scene."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.abilities.tree import options_of
from rules.hazards.falls import LANDINGS
from rules.limits import MAX_BONUS, MAX_NUMBER
from rules.model import commands as c
from rules.model.ability import Ability, Invoke
from rules.model.amounts import Scaled
from rules.model.creature import Creature
from rules.model.scene import LIT, SCENE_WORDS
from rules.model.sheet import Conjured, Sheet
from rules.model.state import Recruit
from rules.model.tactics import Tactics
from rules.model.trap import Trap
from rules.refusal import Refusal, did_you_mean
from tracker.grammar import values
from tracker.grammar.arguments import Arguments, Incomplete
from tracker.grammar.context import Context
from tracker.grammar.verb import Verbs
from tracker.grammar.verbs.conjuring import creatures_offered, read_creature
from tracker.sheets.details import read_cr
from tracker.sheets.vocabulary import SCORE_NAMES
from tracker.system.text import either

if TYPE_CHECKING:
    from tracker.content.perils import Peril, PerilKind

VERBS = Verbs()
_MOST_LISTED = 6
_ALSO_CALLED = {
    **dict.fromkeys(("fire", "on fire"), "burning"),
    "drown": "drowning",
    **dict.fromkeys(("suffocate", "suffocation"), "suffocating"),
    **dict.fromkeys(("hunger", "starving"), "starvation"),
    **dict.fromkeys(("sun", "sunny", "daylight", "day"), "sunlight"),
    **dict.fromkeys(("shadowy", "dusk", "moonlight"), "dim"),
    **dict.fromkeys(("darkness", "night"), "dark"),
    "water": "underwater",
    **dict.fromkeys(("light", "normal", "torchlight"), LIT),
}


def _names(kind: "PerilKind", context: Context) -> Iterable[str]:
    return context.sources.perils(kind).entries


def _fitting(text: str, names: Iterable[str]) -> list[str]:
    """Returns the names that the text may mean. A whole name wins, even without its `trap`."""
    names, typed = list(names), values.words_of(text)
    whole = [name for name in names if values.words_of(name) == typed]
    whole = whole or [name for name in names if values.words_of(name) == (*typed, "trap")]
    in_part = (name for name in names if values.start_words_of(typed, name))
    return whole or values.matches(text, names) or list(in_part)


def find_peril(context: Context, kind: "PerilKind", text: str, cr: str | None = None) -> "Peril":
    known, what = context.sources.perils(kind), kind.removesuffix("s")
    entries = {
        name: fitting
        for name, perils in known.entries.items()
        if (fitting := [each for each in perils if cr in (None, each.cr)])
    }
    names = _fitting(text, entries)
    if any(values.words_of(name) == values.words_of(text) for name in known.entries):
        typed = values.words_of(text)
        names = [name for name in names if values.words_of(name)[: len(typed)] == typed]
    if not names and cr and (others := _fitting(text, known.entries)):
        ratings = either([each.cr or "none" for each in known.entries[others[0]]])
        raise Refusal(f"The {others[0]} has CR {ratings}, and not {cr}.")
    if not names:
        advice = did_you_mean(text, known.entries) or f" For a list, type info {kind}."
        raise Refusal(" ".join((f"There is no {what} '{text[:40]}'.{advice}", *known.problems)))
    if len(names) > 1:
        more = ["more"] if len(names) > _MOST_LISTED else []
        raise Incomplete(f"'{text}' could be {either(names[:_MOST_LISTED] + more)}.")
    first, *twins = entries[names[0]]
    if twins:
        ratings = either([each.cr or "none" for each in (first, *twins)])
        raise Incomplete(f"The {first.name} comes in CR {ratings}. Add cr={first.cr}.")
    return first


def _option_cr(args: Arguments) -> str | None:
    return read_cr(text) if (text := args.option("cr")) else None


def read_trap_to_set(args: Arguments) -> Recruit | None:
    """Reads `trap pit cr=2`, or a trap's whole name, where a creature's name could stand."""
    if args.peek().lower() == "trap" and args.peek(1) and not values.is_number(args.peek(1)):
        args.word("trap")
    elif args.peek_words().lower() not in _names("traps", args.context):
        return None
    sheet = find_peril(args.context, "traps", args.phrase("a trap"), _option_cr(args)).sheet
    return Recruit(replace(sheet, trap=replace(sheet.trap or Trap(), is_set=True)), hidden=True)


def _set_trap(args: Arguments, text: str, cr: str | None) -> Creature | None:
    """Finds the trap that is meant among those that are set. With no words, there must be one."""
    present = (each for each in args.state.creatures.values() if each.sheet.trap)
    traps = {each.name: each for each in present if cr in (None, each.sheet.cr)}
    if not text and args.state.current in traps.values():
        return args.state.current
    names = list(traps)
    if text:
        kinds = _fitting(text, {each.sheet.name for each in traps.values()})
        labelled = [name for name in traps if args.names.label(traps[name].id) == text]
        names = labelled or [x for x in traps if traps[x].sheet.name in kinds]
        names = names or _fitting(text, traps)
    if any(traps[name].sheet != traps[names[0]].sheet for name in names):
        options = either([f"{name} (CR {traps[name].sheet.cr})" for name in names])
        raise Incomplete(f"Which of those that are set: {options}? Give its name, or cr=.")
    if not (text or names):
        raise args.missing("a trap")
    return traps[names[0]] if names else None


def _read_choice(args: Arguments, abilities: Iterable[Ability], name: str) -> str | None:
    if not (text := args.option("as")):
        return None
    if not (options := [each for ability in abilities for each in options_of(ability)]):
        raise Refusal(f"The {name.lower()} has no choice to make, so leave out as=.")
    return values.pick(SCORE_NAMES.get(text.lower(), text), options, f"option of the {name}")


def _read_summoned(args: Arguments, sheet: Sheet) -> Conjured | None:
    summoning = [each for each in sheet.abilities if creatures_offered(each) is not None]
    return read_creature(args, (summoning or sheet.abilities)[0], None)


@VERBS.add(
    "trap TARGETS [TRAP] [cr=N] [wall] [as=CHOICE] [creature=NAME] [anyway]",
    "Spring a trap that is set, or one by its name. cr= picks among those of one name.",
    "trap Brom spiked pit cr=2",
    words=partial(_names, "traps"),
)
def _trap(args: Arguments) -> c.Spring:
    args.allow_targets_last()
    targets, cr = args.named_targets(), _option_cr(args)
    by_a_wall = len(args.left) > 1 and args.left[-1].text.lower() == "wall"
    if by_a_wall and not _fitting(args.peek_words(), _names("traps", args.context)):
        args.left.pop()
    else:
        by_a_wall = False
    text = args.words()
    if placed := _set_trap(args, text, cr):
        sheet = placed.sheet
    else:
        sheet = find_peril(args.context, "traps", text, cr).sheet
    return c.Spring(
        placed.id if placed else sheet,
        targets,
        _read_choice(args, sheet.abilities, sheet.name),
        _read_summoned(args, sheet),
        Tactics(("wall",) if by_a_wall else ()),
    )


@VERBS.add(
    f"fall [TARGETS] FEET [{'|'.join(LANDINGS)}] [object=POUNDS]",
    "Fall, on purpose with jump or dive. With object=, that weight falls on them instead.",
    "fall Brom 30",
    words=LANDINGS,
)
def _fall(args: Arguments) -> c.Apply:
    words = tuple(word for word in LANDINGS if args.flag(word))
    args.flag("ft", "ft.", "feet")
    lone = len(args.left) == 1 and not args.names_someone()
    targets = args.targets(unless=lambda word: lone and values.starts_with_digit(word))
    text = args.word("the feet").lower().removesuffix(".").removesuffix("ft").removesuffix("'")
    feet = values.read_number(text, "The height in feet", 0, MAX_BONUS)
    if (pounds := args.option_number("object", 1, MAX_NUMBER)) is None:
        fall = Ability(f"a fall of {feet} ft", (Invoke("falls", Scaled(str(feet)), words),))
        return c.Apply(replace(fall, tags=("extraordinary",)), targets)
    if words:
        raise Refusal(f"'{words[0]}' is for one who falls, so leave it out with object=.")
    blow = Ability("a falling object", (Invoke("dropped", Scaled(str(pounds))),))
    return c.Apply(replace(blow, tags=("extraordinary",)), targets, tactics=Tactics(feet=feet))


@VERBS.add(
    "hazard [TARGETS] HAZARD [as=CHOICE]",
    "Expose creatures to fire, water, weather or the like, until uncond ends it.",
    "hazard Brom drowning",
    words=partial(_names, "hazards"),
)
def _hazard(args: Arguments) -> c.Expose:
    args.require("a hazard")
    args.allow_targets_last()
    is_all_hazard = not args.names_someone() or (len(args.left) == 1 and args.context.default)
    targets = args.targets(unless=lambda _: bool(is_all_hazard and args.context.default))
    text = args.phrase("a hazard").lower()
    names, (first_words, _, last) = _names("hazards", args.context), text.rpartition(" ")
    text = text if text in names else _ALSO_CALLED.get(text, text)
    if first_words and not _fitting(text, names) and len(_fitting(first_words, names)) == 1:
        peril = find_peril(args.context, "hazards", first_words)
        if last in options_of(peril.hazard) and "as" not in args.options:
            return c.Expose(peril.hazard, targets, peril.cr, last)
    peril = find_peril(args.context, "hazards", text)
    return c.Expose(peril.hazard, targets, peril.cr, _read_choice(args, [peril.hazard], peril.name))


@VERBS.add(
    "scene sunlight|lit|dim|dark [underwater]",
    "Say what light everyone is in, and whether under water.",
    "scene dim",
    words=(LIT, *SCENE_WORDS),
)
def _scene(args: Arguments) -> c.SetScene:
    args.require("the light, or underwater")
    typed = (each.lower() for item in args.items() for each in item.split())
    known = (LIT, *SCENE_WORDS)
    said = {values.pick(_ALSO_CALLED.get(word, word), known, "scene") for word in typed}
    if len(lights := sorted(said - {"underwater"})) > 1:
        raise Refusal(f"Choose one: {either(lights)}.")
    return c.SetScene(tuple(word for word in SCENE_WORDS if word in said))
