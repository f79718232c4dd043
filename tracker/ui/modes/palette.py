"""The command palette: what can be done now, every verb, and the words of an attack."""

from collections.abc import Iterator
from functools import partial

from rules.abilities.uses import abilities_of
from rules.rulebook import RULES
from tracker.grammar.context import Context
from tracker.grammar.likely import command_for, is_chosen, likely_commands
from tracker.grammar.parser import VERBS
from tracker.session import Session
from tracker.session.help import ATTACK_WORDS
from tracker.session.hints import hint
from tracker.ui.modes.mode import Mode
from tracker.ui.modes.picker import PickerItem, PickerMode, containing
from tracker.views.creatures.own_abilities import limit_text

_COLUMN = 18  # cells


def open_palette(mode: Mode, session: Session) -> None:
    """Opens the palette. An entry is previewed in the hint, and picking it fills the line."""
    context = session.context

    def item(line: str, meaning: str) -> PickerItem:
        return PickerItem(
            f"{line.strip():<{_COLUMN}} {meaning}",
            partial(mode.command_line.put, line),
            lambda: hint(line, context, session.journal.history).text,
        )

    items = [item(line, meaning) for line, meaning in _entries(context)]
    mode.app.enter(PickerMode(mode, "Commands", containing(items)))


def _entries(context: Context) -> Iterator[tuple[str, str]]:
    if context.default is not None:
        name = context.state.creatures[context.default].name
        likely = (line for line in likely_commands(context) if line.strip() not in VERBS)
        yield from ((line, f"(likely for {name})") for line in likely)
    yield from ((f"{verb.name} ", verb.summary) for verb in VERBS.values())
    for word, meaning in ATTACK_WORDS.items():
        yield f"attack {word}{'' if word.endswith('=') else ' '}", meaning
    yield from _abilities(context)


def _abilities(context: Context) -> Iterator[tuple[str, str]]:
    """Yields everyone's abilities, class features and items."""
    state = context.state
    for creature in state.creatures.values():
        for ability in abilities_of(creature, RULES).values():
            if is_chosen(ability) and not creature.death:
                limit = limit_text(state, creature, ability)
                yield command_for(ability, creature.name), limit and f"({limit})"
