from types import SimpleNamespace

import pytest

from tracker.players.gate import THROTTLE_SECONDS, WRONG_CODES, Gate, new_code

CODE, WRONG = "abcd-efgh-jkmn", "aaaa-bbbb-cccc"


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def gate(clock):
    return Gate(CODE, lambda: clock.now)


def use_up_guesses(gate, address):
    assert [gate.judge(address, WRONG) for _ in range(WRONG_CODES)] == ["wrong"] * WRONG_CODES


def test_each_code_is_new_and_opens_its_own_gate():
    codes = {new_code() for _ in range(50)}
    assert len(codes) == 50
    assert {Gate(code).judge("127.0.0.1", code.upper()) for code in codes} == {"right"}


def test_wrong_codes_shut_out_their_address_for_a_while(gate, clock):
    use_up_guesses(gate, "192.0.2.1")
    clock.now = THROTTLE_SECONDS - 1
    assert gate.judge("192.0.2.1", CODE) == "throttled"
    assert gate.judge("192.0.2.2", CODE) == "right"
    clock.now = THROTTLE_SECONDS
    assert gate.judge("192.0.2.1", CODE) == "right"


def test_an_ipv6_network_counts_as_one_address(gate):
    use_up_guesses(gate, "2001:db8::1")
    assert gate.judge("2001:db8::2", WRONG) == "throttled"
    assert gate.judge("2001:db8:0:1::1", WRONG) == "wrong"


def test_ordinary_user_names_cost_no_guesses(gate):
    assert {gate.judge("192.0.2.1", name) for name in ["mira", "", "é"] * 9} == {"not a code"}
    assert gate.judge("192.0.2.1", "éééé-éééé-éééé") == "wrong"
    assert gate.judge("192.0.2.1", CODE) == "right"
