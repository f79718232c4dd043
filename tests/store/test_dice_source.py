from random import Random

from rules.dice import D20
from rules.questions import RollNeeded
from tracker.store.dice_source import TableDice


def test_an_answer_serves_only_the_question_that_it_was_given_for():
    """Another GM's command may come between the question and the answer."""
    anns, bos = (RollNeeded("save", who, D20, "Will save", by_player=True) for who in (1, 2))
    dice = TableDice(Random(1), answers=[(anns, 17)], asks_dice=True)
    assert (dice.roll(bos), dice.roll(anns), dice.roll(anns)) == (None, (17,), None)
