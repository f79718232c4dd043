"""What a line is read against: the campaign, the selection and the user's files."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from rules.model.ability import Ability
from rules.model.creature import CreatureId
from rules.model.sheet import Sheet
from rules.model.state import State
from rules.model.trap import TRAP
from rules.refusal import Refusal
from tracker.grammar.names import GROUPS, Names, NoSuchCreature, names_in

if TYPE_CHECKING:  # The screen starts without the content.
    from tracker.content.feature_books import Books
    from tracker.content.perils import PerilKind, Perils


class Content(Protocol):
    """A catalogue of spells or of abilities, by lower-case name."""

    @property
    def problems(self) -> tuple[str, ...]: ...

    def names(self) -> Iterable[str]: ...

    def ability(self, name: str) -> Ability:
        """Returns the entry's ability, or refuses if the entry is broken."""

    def levels(self, name: str) -> dict[str, int]:
        """Returns a spell's level for each class and domain that has it."""


class Sources(Protocol):
    """What a line may name besides the campaign. The session reads the files behind it."""

    @property
    def why_topics(self) -> Sequence[str]: ...

    @property
    def spells(self) -> Content: ...

    @property
    def abilities(self) -> Content: ...

    @property
    def books(self) -> "Books": ...

    def perils(self, kind: "PerilKind") -> "Perils": ...

    def equipped(self, sheet: Sheet) -> Sheet:
        """Returns the sheet with its features, and the abilities that it only names filled in."""

    def rule_titles(self) -> list[str]:
        """Returns the titles of the SRD's texts, if the library has them."""

    def creature_names(self) -> list[str]: ...

    def creature(self, query: str) -> Sheet:
        """Returns the library's creature that the query names, or refuses."""

    def has_creature(self, name: str) -> bool:
        """Tells whether the library has a creature of just that name."""

    def paths(self, typed: str) -> list[str]:
        """Returns the files and folders that a typed path could become."""


class Context(Struct, frozen=True):
    state: State
    sources: Sources
    selected: CreatureId | None = None
    on_screen: bool = False  # where labels are in sight

    @property
    def names(self) -> Names:
        return names_in(self.state, by_label=self.on_screen)

    def resolve(self, text: str, *, with_dead: bool) -> list[CreatureId]:
        """Returns those whom a name, a range or a group stands for.

        A group leaves out its dead, unless they are wanted or are all that it has.
        """
        if (sides := GROUPS.get(text.lower())) is None:
            return self.names.several(text)
        members = [each for each in self.state.creatures.values() if each.side in sides]
        members = [each for each in members if with_dead or each.sheet.type != TRAP]
        if not members:
            raise Refusal(f"There is nobody in '{text}' yet.")
        wanted = [each for each in members if with_dead or not each.death] or members
        return [each.id for each in wanted]

    def names_someone(self, text: str) -> bool:
        """Tells whether the text is meant as a name, even an ambiguous one."""
        try:
            self.resolve(text, with_dead=True)
        except Refusal as refusal:
            return not isinstance(refusal, NoSuchCreature)
        return True

    @property
    def default(self) -> CreatureId | None:
        """Returns the selected creature, else the one whose turn it is."""
        if self.selected in self.state.creatures:
            return self.selected
        return self.state.fight.turn if self.state.fight else None
