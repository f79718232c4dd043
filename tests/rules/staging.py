"""Small set-ups that many rule tests share."""

from random import Random

from rules.decide import Decided, decide
from rules.model.state import State
from rules.refusal import Refusal
from tracker.grammar.context import Context
from tracker.grammar.parser import parse
from tracker.session.user_files import UserFiles
from tracker.store.dice_source import TableDice

SHADE = "add Shade hp=26 level=4 type=undead cha=15 drain=1"


def line_up(table, *extra):
    """Ann at 20, Bob at 15 and Cid at 10, in round 1 with Ann to act."""
    table.play("pc Ann 20 20", "pc Bob 20 15", "pc Cid 20 10", *extra, "start")


def turns(table, count):
    """Passes that many turns, and says whose they became."""
    names = []
    for _ in range(count):
        table.play("next")
        names.append(table.now.turn)
    return names


def figures(creature, names):
    return [getattr(creature, name) for name in names.split()]


def has(creature, *conditions):
    return set(conditions) <= set(creature.conditions)


def lacks(creature, *conditions):
    return set(conditions).isdisjoint(creature.conditions)


class Bench:
    """A campaign with no journal, for tests that play thousands of commands."""

    def __init__(self, *lines, state=None, seed=0):
        self.state, self.dice_source, self._user_files = (
            state or State(),
            TableDice(Random(seed)),
            UserFiles(),
        )
        self.play(*lines)

    def command(self, line):
        return parse(line, Context(self.state, self._user_files)).action

    def play(self, *lines):
        """Returns the events."""
        events = []
        for line in lines:
            outcome = decide(self.state, self.command(line), self.dice_source)
            if not isinstance(outcome, Decided):
                raise outcome
            self.state = outcome.state
            events += outcome.events
        return events

    def tries(self, line):
        try:
            return self.play(line)
        except Refusal:
            return []

    def __getitem__(self, name):
        return next(each for each in self.state.creatures.values() if each.name == name)
