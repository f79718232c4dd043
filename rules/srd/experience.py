"""Experience for defeated foes."""

from collections.abc import Iterable
from fractions import Fraction

from rules.model.base import ROUND, CreatureId
from rules.model.commands import Award
from rules.model.creature import Creature
from rules.model.events import Awarded, Defeated, Overcame
from rules.model.keywords import OUT_OF_THE_FIGHT
from rules.model.state import Defeat, State
from rules.refusal import Refusal
from rules.srd.levels import add_xp
from rules.stats import Stats
from rules.table import Table

_XP_A_LEVEL = 300
_TOO_EASY = 8  # a CR this far below the level
_LASTING_DEFEATS = frozenset({"dead", "unconscious", "petrified"})


def xp_for(level: int, cr: Fraction) -> Fraction:
    """Returns what one foe is worth at a character's level, before it is shared."""
    if level - cr >= _TOO_EASY:
        return Fraction(0)
    level = max(3, level)
    steps = max(1, int(cr)) - level
    doublings, odd_step = divmod(abs(steps), 2)
    worth = Fraction(_XP_A_LEVEL * level) * Fraction(2) ** (doublings if steps > 0 else -doublings)
    if odd_step and steps < 0:
        worth *= Fraction(2, 3)
    elif odd_step:
        worth *= Fraction(4, 3) if level == 4 else Fraction(3, 2)
    return min(worth, Fraction(_XP_A_LEVEL)) * cr if cr <= 1 else worth


def encounter_level(ratings: Iterable[Fraction]) -> int:
    """Returns the CR of the one foe worth the nearest XP, or 0 if CR 1 is worth more."""
    total = sum(xp_for(1, each) for each in ratings)
    if total < xp_for(1, Fraction(1)):
        return 0
    level = 1
    while 2 * total >= xp_for(1, Fraction(level)) + xp_for(1, Fraction(level + 1)):
        level += 1
    return level


def xp_due(state: State) -> dict[CreatureId, int]:
    """Returns the XP owed to each character who is still in the campaign."""
    shares: dict[CreatureId, Fraction] = {}
    for defeat in state.defeats:
        for who in defeat.earners:
            if defeat.cr and who in state.creatures:
                worth = xp_for(state.creatures[who].sheet.level, Fraction(defeat.cr))
                shares[who] = shares.get(who, Fraction(0)) + worth / len(defeat.earners)
    return {who: int(share) for who, share in shares.items()}


def _is_beaten(foe: Creature) -> bool:
    if foe.sheet.trap:
        return False  # It counts once it is sprung or disabled.
    stats = Stats(foe)
    return OUT_OF_THE_FIGHT in stats.traits or not _LASTING_DEFEATS.isdisjoint(stats.conditions)


def _earners(state: State) -> tuple[CreatureId, ...]:
    """Returns the living characters, and those who died in this fight."""
    began = state.clock - ROUND * state.fight.round if state.fight else state.clock
    return tuple(
        each.id
        for each in state.party
        if not (each.sheet.familiar_of or each.sheet.companion_of)
        and (not each.death or each.death.clock >= began)
    )


def note_defeats(table: Table, among: Iterable[CreatureId], *, overcome: bool = False) -> None:
    """Records each beaten foe once. Those `overcome` count though they are on their feet."""
    for foe in (table[who] for who in tuple(among)):
        if foe.side != "foe" or foe.defeated or foe.summoned:
            continue
        if (overcome or _is_beaten(foe)) and (earners := _earners(table.state)):
            table.emit(Defeated(foe.id, Defeat(foe.name, foe.sheet.cr, earners)))


def note_challenge(table: Table, name: str, cr: str) -> None:
    """Records a challenge that is no creature."""
    if earners := _earners(table.state):
        table.emit(Overcame(Defeat(name, cr, earners)))


def award(table: Table, command: Award) -> None:
    for named in (table[who] for who in command.overcome):
        if named.side != "foe":
            raise Refusal(f"{named.name} isn't a foe. Name only foes who are overcome.")
    if command.ratings and not _earners(table.state):
        raise Refusal("There is no party to earn it.")
    for cr in command.ratings:
        note_challenge(table, "a challenge", cr)
    note_defeats(table, command.overcome, overcome=True)
    note_defeats(table, table.state.creatures)
    if not table.state.defeats:
        table.tell("no-xp")
        return
    due = xp_due(table.state)
    table.emit(Awarded())
    for who, amount in due.items():
        add_xp(table, who, amount)
