"""The rules record what a remark is about, and the views have the words."""

from typing import get_args

import pytest

from rules.model.events import Remarked, Topic
from tracker.views.log.remarks import remark_text


@pytest.mark.parametrize("topic", get_args(Topic))
def test_every_topic_has_words_even_for_a_creature_that_is_gone(table, topic):
    table.play("pc Ann 9")
    for who in (table.creature("Ann").id, 99):
        assert remark_text(Remarked("rope", topic, (who,)), table.state)


def test_the_log_stores_no_english_for_a_remark(table):
    table.play("pc Ann 9 -30", 'add Old One hp=9 abilities="stench: on exposure; sickened"')
    assert 'type use "Old One" stench on=NAMES' in table.play("start")
    assert b"on=NAMES" not in table.path.read_bytes()


def test_a_remark_with_no_topic_is_shown_as_it_stands(table):
    assert remark_text(Remarked("Use {0} or {name}."), table.state) == "Use {0} or {name}."
