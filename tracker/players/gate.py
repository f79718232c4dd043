"""The join code, and the throttle on guessing it."""

import hmac
import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Literal

WRONG_CODES, THROTTLE_SECONDS = 5, 60
IPV6_PREFIX = 64  # One host commonly has this whole network to pick its addresses from.

_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # none that is easily misread
_CODE_SHAPE = re.compile(r"\w{4}-\w{4}-\w{4}")

Verdict = Literal["right", "wrong", "throttled", "not a code"]


def new_code() -> str:
    """Makes a join code with 59 random bits."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))


class Gate:
    def __init__(self, code: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._code = code.encode()
        self._clock = clock
        self._failures: deque[tuple[float, str]] = deque()  # when and from where, oldest first

    def judge(self, address: str, attempt: str) -> Verdict:
        """Judges a code.

        A wrong one counts at once, so parallel connections get no extra guesses.
        """
        if not _CODE_SHAPE.fullmatch(attempt):
            return "not a code"  # such as the user name of one who comes with a key
        now, source = self._clock(), _source_of(address)
        while self._failures and self._failures[0][0] <= now - THROTTLE_SECONDS:
            self._failures.popleft()
        if sum(origin == source for _, origin in self._failures) >= WRONG_CODES:
            return "throttled"  # The right code too, or guessing could simply go on.
        if hmac.compare_digest(attempt.lower().encode(), self._code):
            return "right"
        self._failures.append((now, source))
        return "wrong"


def _source_of(address: str) -> str:
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), IPV6_PREFIX), strict=False))
    return address
