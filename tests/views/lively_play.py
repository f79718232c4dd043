"""Random play that is rich in spells, monsters' abilities and manoeuvres."""

from random import Random

from rules.abilities.uses import abilities_of
from rules.refusal import Refusal
from rules.rulebook import RULES
from tests.random_play import OPENING, random_line
from tracker.content.catalogue import our_catalogue
from tracker.session import Saved

_MORE_OF_THE_PARTY = (
    "pc Jo hp=90 class=cleric15 wis=20 cha=16 fort=9 slots=50/50/50/50/50/50/50/50/50/50",
    "pc Odo hp=70 class=wizard17 int=20 bab=8 slots=50/50/50/50/50/50/50/50/50/50",
)
_MONSTERS = (
    *("ghoul x3", "winter wolf", "brown bear", "giant wasp", "troll", "vampire spawn", "stirge"),
    *("shadow", "basilisk", "mummy", "gelatinous cube", "iron golem", "harpy", "ochre jelly"),
)
_TEMPLATES = (
    *["cast {caster} {spell} on={name}", "cast {caster} {spell} on={name},{other}"] * 3,
    *["use {name} {ability} on={other}", "full {name} {other}"] * 3,
    *["add {monster}", "add {monster}", "heal {name} 50", "turn Jo {name},{other}"],
    *["grapple {name} {other}", "pin {name} {other}", "escape {name}", "release {name}"],
    *["trip {name} {other}", "stand {name}", "disarm {name} {other}", "feint {name} {other}"],
    *["bullrush {name} {other}", "check {name},{other} spot 15", "dismiss {caster} {spell}"],
)


def _line(random, state):
    if random.random() < 0.4 or not state.creatures:
        return random_line(random, state)
    creatures = [each for each in state.creatures.values() if not each.death]
    one, other = random.choices(creatures or list(state.creatures.values()), k=2)
    return random.choice(_TEMPLATES).format(
        name=f'"{one.name}"',
        other=f'"{other.name}"',
        caster=random.choice(["Jo", "Odo"]),
        spell=f'"{random.choice(list(our_catalogue("spells").names()))}"',
        ability=f'"{random.choice([*abilities_of(one, RULES)] or ["nothing"])}"',
        monster=random.choice(_MONSTERS),
    )


def lively_play(table, seed, length):
    """Yields the line and the outcome of each command that changed something."""
    random = Random(seed)
    table.play(*OPENING, *_MORE_OF_THE_PARTY, "start")
    for _ in range(length):
        line = _line(random, table.state)
        try:
            outcome = table.session.run(line)
        except Refusal:
            continue
        if isinstance(outcome, Saved) and outcome.events:
            yield line, outcome
