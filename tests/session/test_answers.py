from tracker.session import Session


def test_an_answer_stays_with_its_question_when_another_gm_changes_what_is_asked(table):
    table.play("setting dice players", "pc Ann 20", "pc Bob 20")
    session = Session(table.session.journal, asks=True)
    attempt = session.begin("save Ann,Bob will 10")
    attempt.answers.append((session.advance(attempt).question, 20))
    table.play("dmg Ann 40")
    assert session.advance(attempt).question.who == table.creature("Bob").id
