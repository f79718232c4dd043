"""How an attack is made: what the GM says of it, and each swing that comes of that."""

from rules.model.ability import Attack, Outcomes
from rules.model.amounts import Damage
from rules.model.base import Bonus, Count, Value


class Tactics(Value, frozen=True):
    """What the GM says of an attack. `"flank" in tactics` asks for one of its words."""

    words: tuple[str, ...] = ()  # of `circumstances.SAID` and `NEED_A_FEAT`, or a GM's own
    bonus: Bonus = 0
    miss_chance: int = 0
    feet: Count | None = None
    arrows: Count = 1
    extra: tuple[Damage, ...] = ()
    riders: Outcomes = ()  # besides the weapon's own
    kinds: tuple[str, ...] = ()  # the kinds of an announced total of damage
    power_attack: Count = 0
    expertise: Count = 0
    sneak: bool | None = None  # None leaves it to the rules.
    nonlethal: bool | None = None  # None leaves it to the weapon.

    def __contains__(self, word: str) -> bool:
        return word in self.words


class Swing(Value, frozen=True):
    """One attack roll that is planned."""

    attack: Attack
    bonus: Bonus  # the weapon's printed one, for this swing of its routine
    words: tuple[str, ...] = ()  # the circumstances of this swing alone: "off-hand"
