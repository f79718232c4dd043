"""A call is checked against its function's form where the notation is read."""

import msgspec
import pytest

from rules.model.ability import Outcomes
from rules.refusal import Refusal
from tracker.sheets.abilities import read_ability
from tracker.store.format_2 import translate


def outcomes(text):
    return read_ability(f"trick: {text}").outcomes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chance 1d4: dies", "no dice"),
        ("chance: dies", "needs its number"),
        ("saving 2", "needs its outcomes"),
        ("double-if undaed: 2d6", "undead"),
        ("restore lesser, greater", "one word"),
        ("per level: 1d6", "takes hd, con, hp, ac"),
        ("raise for 3r", "no duration"),
    ],
)
def test_a_bad_call_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        outcomes(text)


@pytest.mark.parametrize(
    ("former", "stored", "today"),
    [
        ("restore-lesser", {}, "restore lesser"),
        ("restore-greater", {}, "restore greater"),
        ("resurrect-whole", {}, "resurrect whole"),
        ("end-nonlethal", {}, "remove nonlethal"),
        ("delay-poison", {}, "immune poison, trait delays-poison"),
        ("images 3", {"amount": {"base": "3"}}, "trait mirror-images, 3 points"),
        ("thorns 25", {"amount": {"base": "25"}}, "per ac: 25 - 1/level slashing"),
        (
            "per-hd for 10m: dies",
            {"lasts": {"length": {"base": "1"}, "unit": 600}, "outcomes": [{"does": "slay"}]},
            "per hd for 10m/level: dies",
        ),
    ],
)
def test_a_former_function_is_read_from_a_file_and_from_a_log(former, stored, today):
    assert outcomes(former) == outcomes(today)
    log = [{"does": "function", "function": former.split()[0], **stored}]
    translate(log, "outcome")
    assert msgspec.convert(log, Outcomes) == outcomes(today)
