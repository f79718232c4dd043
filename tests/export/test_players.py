from random import Random

import pytest

from tests.support import Table
from tracker.export import WRITERS, recap_of


def play_with_secrets(path, seed):
    """The same fight as the players see it, with all that they don't drawn from the seed."""
    random = Random(seed)
    hp, word = 10 * random.randint(3, 40), f"Secret{seed}"
    table = Table(path, seed=seed)
    table.play(
        "pc Brom hp=40 level=6",
        f"add {word} hp={hp} ac={random.randint(5, 30)} cr={seed + 1} fort={seed} type=undead",
        f"add Lurker{seed} hp={hp} hidden",
        f"plan {word} goblin x{seed + 1}",
        "init Brom 20",
        f"init {word} {random.randint(10, 19)}",
        f"init Lurker {random.randint(1, 9)}",
        f"start The {word} Affair",
        f"dmg {word} {random.randint(1, 9)}",
        f"alias {word} Shape",
        f"note {word} is the duke.",
        "say The door slams.",
        f"dmg Lurker {random.randint(1, 20)}",
        "next",
        f"dmg Brom 8 by={word}",
        f"drain Brom by={word} dc={random.randint(10, 30)}",
        f"save {word} will {random.randint(10, 30)}",
        "next",
        "dmg Brom 30",
        "next stabilise=1",
        f"dmg {word} {2 * hp}",
        "end",
        "wait 10m",
    )
    return table.session.journal.history


@pytest.mark.parametrize("file_format", WRITERS)
def test_a_foes_secrets_never_change_the_players_recap(tmp_path, file_format):
    histories = [play_with_secrets(tmp_path / f"{seed}.jsonl", seed) for seed in range(5)]

    def versions(**options):
        return {"".join(WRITERS[file_format](recap_of(each, **options))) for each in histories}

    assert len(versions()) == 5
    assert len(versions(players=True, fight=1)) == 1
    (text,) = versions(players=True)
    assert "Shape" in text
    assert not any(word in text for word in ("Secret", "Lurker", "duke", "DC", "CR"))


def test_the_players_get_their_own_figures_and_words_for_the_rest(tmp_path):
    recap = recap_of(play_with_secrets(tmp_path / "one.jsonl", 1), players=True, fight=1)
    lines = "".join(WRITERS["md"](recap)).splitlines()
    for line in (
        "| Brom | party | 43 | 0 | -3/35 hp, stable |",
        "| Shape | foe |  |  | down |",
        "- Round 1: Brom takes 1 negative level.",
        "- Round 1: Brom falls to -3 hp.",
        "- Round 1: The door slams.",
        "- Shape: down",
        "  - 1 negative level.",
    ):
        assert line in lines
    assert [passage.when.round for passage in recap.parts[0].log] == [1, 2]


def test_a_foe_hidden_later_is_left_out_of_earlier_rounds(fight, exported):
    fight.play("dmg Orc 5", "next", "hide Orc")
    assert "Orc" not in exported("html", players=True)
