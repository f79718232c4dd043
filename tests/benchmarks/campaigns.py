"""Campaign files of a given size, made by really playing them."""

from random import Random

from rules.decide import Decided, decide
from rules.model.state import State
from tracker.grammar.context import Context
from tracker.grammar.parser import parse
from tracker.session.user_files import UserFiles
from tracker.store.copies import write_new
from tracker.store.dice_source import TableDice
from tracker.store.records import entry_for

PARTY = [
    f'pc {name} hp=9000 level=6 ac=17 fort=5 attacks="sword +8 1d8+3"'
    for name in ("Ann", "Bob", "Cid", "Dee")
]
# The mix of a real fight: turns, attacks with their rolls, damage, healing and conditions.
_TURN = (
    ("next",),
    ("attack {pc} {foe} anyway", "next"),  # Being shaken again and again may have panicked them.
    ("attack {foe} {pc}", "next"),
    ("dmg {foe} 2d6 fire ref=14", "heal {pc} 1d8+3", "next"),
    ("cond {pc} shaken 2r", "dmg {foe} 7", "next"),
)
_TURNS_A_FIGHT = 72


def _opening(foes):
    return [f'add Goblin x{foes} from=- hp=9000 ac=15 attacks="spear +4 1d6"', "start"]


def _fight(random, foes):
    yield from _opening(foes)
    for _ in range(_TURNS_A_FIGHT):
        names = {"pc": random.choice("abcd"), "foe": f"g{random.randint(1, foes)}"}
        yield from (line.format(**names) for line in random.choice(_TURN))
    yield from ("end", "remove foes", "heal party 9000")


class _Player:
    def __init__(self):
        self.state, self.entries, self.random, self.user_files = State(), [], Random(1), UserFiles()

    def play(self, lines):
        for line in lines:
            command = parse(line, Context(self.state, self.user_files)).action
            decided = decide(self.state, command, TableDice(self.random))
            assert isinstance(decided, Decided), decided
            self.entries.append(entry_for(0, line, command, decided.events))
            self.state = decided.state


def write_campaign(path, *, creatures=12, events=0):
    """Finished fights that hold at least `events`, and then one in progress."""
    player = _Player()
    player.play(PARTY)
    while sum(len(entry.events) for entry in player.entries) < events:
        for _ in range(max(1, events // 20_000)):
            player.play(_fight(player.random, 8))
    player.play(_opening(creatures - len(PARTY)))
    write_new(path, player.entries)
    return sum(len(entry.events) for entry in player.entries)
