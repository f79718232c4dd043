"""What a line is read against: the campaign, the selection and the user's files."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.model.creature import CreatureId
from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar.own_effects import OwnEffect, load_effects

if TYPE_CHECKING:
    from tracker.importers.library import Library


class Shelf:
    """The user's files that commands draw on, each read when it is first needed."""

    @cached_property
    def library(self) -> "Library":
        from tracker.importers.library import Library

        return Library()

    def holds(self, name: str) -> bool:
        """Whether the library has a creature of just that name."""
        try:
            return self.library.find(name).name.casefold() == name.casefold()
        except Refusal:
            return False

    @property
    def effects(self) -> dict[str, OwnEffect]:
        return load_effects()


class Context(Struct, frozen=True):
    state: State
    shelf: Shelf
    selected: CreatureId | None = None

    @property
    def default(self) -> CreatureId | None:
        """The selected creature, else the one whose turn it is."""
        if self.selected in self.state.creatures:
            return self.selected
        return self.state.fight.turn if self.state.fight else None
