"""Answers are checked and kept in the session, whichever front end gives them."""

import pytest

from rules.model.events import Rolled
from rules.refusal import Refusal
from tracker.session import Saved, Session


@pytest.fixture
def session(table):
    table.play("setting dice players", 'pc Ann 20 attacks="axe +5 1d8"', "pc Bob 20", "add wight")
    session = Session(table.session.journal, seed=1, asks=True)
    session.at_phones = frozenset(each.id for each in table.state.party)
    return session


def ask(session, line):
    session.advance(attempt := session.begin(line))
    return attempt, list(session.questions.open)


def test_an_impossible_face_is_refused(session):
    attempt, (id,) = ask(session, "save Ann will 10")
    with pytest.raises(Refusal, match="99 can't be rolled on 1d20"):
        session.questions.answer(id, "99")
    attempt.answers.append((session.questions.open[id].question, 99))
    with pytest.raises(Refusal, match="99 can't be rolled on 1d20"):
        session.advance(attempt)


def test_a_question_that_hangs_on_another_answer_is_not_asked_yet(table, session):
    table.play("set Ann abilities='sting: on hit; fort 15: dazed' attacks='axe +5 1 plus sting'")
    assert len(ask(session, "attack Ann Bob")[1]) == 1


def test_an_answer_stays_with_its_own_question(table, session):
    attempt, (ann, bob) = ask(session, "save Ann,Bob will 10")
    session.questions.answer(ann, "20")
    table.play("dmg Ann 40")
    session.advance(attempt)
    assert list(session.questions.open) == [bob]


def test_another_writer_neither_drops_an_answer_nor_changes_the_dice(table, session):
    def play(*meanwhile):
        attempt, (ann, bob) = ask(session, "dmg Ann,Bob 40d1000 nonlethal ref=10")
        session.questions.answer(bob, "12")
        table.play(*meanwhile)
        session.questions.answer(ann, "")
        saved = session.advance(attempt)
        assert isinstance(saved, Saved)
        return [each.faces for each in saved.events if isinstance(each, Rolled)]

    before = table.path.read_bytes()
    alone = play()
    table.path.write_bytes(before)
    assert play("cond Bob shaken") == alone
