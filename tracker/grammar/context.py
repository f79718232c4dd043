"""What a line is read against: the campaign, the selection and the user's files."""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from rules.model.creature import CreatureId
from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar.names import GROUPS, Names, NoSuchCreature, names_in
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
    on_screen: bool = False  # where labels are in sight

    @property
    def names(self) -> Names:
        return names_in(self.state, by_label=self.on_screen)

    def resolve(self, text: str, *, with_dead: bool) -> list[CreatureId]:
        """A name, a range or a group. A group leaves out its dead, unless they are all it has."""
        if (sides := GROUPS.get(text.lower())) is None:
            return self.names.several(text)
        members = [each for each in self.state.creatures.values() if each.side in sides]
        if not members:
            raise Refusal(f"There is nobody in '{text}' yet.")
        wanted = [each for each in members if with_dead or not each.death] or members
        return [each.id for each in wanted]

    def names_someone(self, text: str) -> bool:
        """Whether the text is meant as a name, even an ambiguous one."""
        try:
            self.resolve(text, with_dead=True)
        except Refusal as refusal:
            return not isinstance(refusal, NoSuchCreature)
        return True

    @property
    def default(self) -> CreatureId | None:
        """The selected creature, else the one whose turn it is."""
        if self.selected in self.state.creatures:
            return self.selected
        return self.state.fight.turn if self.state.fight else None
