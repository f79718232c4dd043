"""The outcomes that need code. Each is declared once, with its form and its wording.

    @function("bleed [AMOUNT]", "loses {amount} hp")
    def _bleed(table: Table, use: Resolution, who: CreatureId, call: Invoke) -> None: ...

A module's functions exist once `rules.rulebook` has imported it.
"""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Literal, TypedDict, Unpack

from msgspec import Struct

from rules.model.ability import Invoke
from rules.model.base import CreatureId
from rules.refusal import Refusal
from rules.resolution import Resolution
from rules.table import Table

Run = Callable[[Table, Resolution, CreatureId, Invoke], None]
# What other rules, the grammar and the forecast may ask about a function.
Role = Literal[
    "attack",  # It makes an attack, to which flanking and cover apply.
    "rake",  # A pounce adds its attacks.
    "swallow",
    "bodily",  # It comes with a creature's body, to one who takes that shape.
    "heals",
    "returns",  # It brings the dead back, so that the body stays when a fight ends.
    "directed",  # What it keeps up on others ends with the held spell.
    "listed",  # Its word names a list of creatures to summon.
    "copy",  # It stands for the spell that as= names.
    "measured",  # The amounts inside go by a figure of the target, and not by the level.
    "resistible",  # It rolls against spell resistance.
    "choice",  # It reads any words given with as=.
    "spells",  # It reads the names of spells, given with as=.
    "score",  # It reads score=.
    "range",  # It reads range=.
    "shape",  # It takes the shape of the creature that creature= names.
    "unheard",  # It works even on one whom no sound reaches.
    "weapon",  # It reads weapon=.
]
# The parts of a form, each with the field of `Invoke` that holds it. A NUMBER has no dice.
PARTS = {
    "AMOUNT": "amount",
    "NUMBER": "amount",
    "WORD": "words",
    "WORDS": "words",
    "AC": "armor_class",
    "TIME": "lasts",
    "ATTACKS": "attacks",
    "OUTCOMES": "outcomes",
    "OPTIONS": "outcomes",
}
# The words that it takes: these few, any that a test may ask of a creature, or free text.
Words = Collection[str] | Literal["tests"] | None


class _Details(TypedDict, total=False):
    words: Words
    roles: tuple[Role, ...]
    creatures: Callable[[Invoke], Iterable[str]]


class Function(Struct, frozen=True):
    run: Run
    form: str  # as it is written, with the optional parts in brackets
    says: str  # its plain wording, with the blanks of `tracker.views.abilities.functions`
    words: Words = None
    roles: tuple[Role, ...] = ()
    creatures: Callable[[Invoke], Iterable[str]] | None = None  # It reads creature=, of these.

    @property
    def parts(self) -> list[str]:
        return re.findall("[A-Z]+", self.form)

    @property
    def required_parts(self) -> list[str]:
        return re.findall("[A-Z]+", re.sub(r"\[.*?\]", "", self.form))


FUNCTIONS: dict[str, Function] = {}


def function(form: str, says: str, **details: Unpack[_Details]) -> Callable[[Run], Run]:
    """Declares a function of the notation, whose name is the first word of its form."""

    def declare(run: Run) -> Run:
        name = re.split(r"[ :\[]", form)[0]
        assert name not in FUNCTIONS, f"{name} is declared twice"
        FUNCTIONS[name] = Function(run, form, says, **details)
        return run

    return declare


def function_of(call: Invoke) -> Function:
    if call.function not in FUNCTIONS:
        raise Refusal(f"There is no function '{call.function}' in this version.")
    return FUNCTIONS[call.function]


def has_role(call: Invoke, role: Role) -> bool:
    return call.function in FUNCTIONS and role in FUNCTIONS[call.function].roles
