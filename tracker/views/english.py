"""The little grammar that wording needs. It chooses words only, and never decides a rule."""

import re

from rules.srd.conditions import CONDITIONS

_ADJECTIVE = (
    r"[\w-]+(ed|ing|en|y|ous|[ai]ble|less|ful|ive)|(in|on|off|out|under|at) .+"
    r"|\w+ (in|on|up|by)\b.*"
    r"|stuck|aloft|ethereal|drunk|mute|blind|deaf|sick|lame|weak|mad|afraid|alert|wet|lost|bound"
)
_NUMERAL = r" (i{1,3}|iv|vi{0,3}|ix)$"


def follows_is(condition: str) -> bool:
    """`stuck` and `in a maze` do. A GM's own condition may well be a noun: `mirror image`."""
    return condition.lower() in CONDITIONS or bool(re.fullmatch(_ADJECTIVE, condition.lower()))


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def with_numeral(spell: str) -> str:
    """`summon monster III`"""
    return re.sub(_NUMERAL, lambda numeral: numeral[0].upper(), spell)


def times(count: int) -> str:
    """To follow a verb."""
    return {1: "", 2: " twice"}.get(count, f" {count} times")
