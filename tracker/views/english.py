"""The little grammar that wording needs. It chooses words only, and never decides a rule."""

import re

from rules.srd.conditions import CONDITIONS

_PARTICIPLE = r"([\w-]{2,}[^e ]ed|stuck)( (in|on|up|by)\b.*)?"
_ADJECTIVE = (
    r"[\w-]{3,}(ing|en|(?<!it|ar)y|ous|[ai]ble|less|ful|ive)|(in|on|off|out|under|at) .+"
    r"|\w+ (in|on|up|by)\b.*|(holding|going) .+"
    r"|aloft|ethereal|drunk|mute|blind|deaf|sick|lame|weak|mad|afraid|alert|wet|lost|bound"
)
_DEED = r"(can't|cannot|must) |[a-z]+[^s'u]s (for|to|an?|the|its|no|as|like) "
_NUMERAL = r" (i{1,3}|iv|vi{0,3}|ix)$"


def is_participle(name: str) -> bool:
    """Tells whether an effect's name is like `swallowed` or `stuck in web`, and no noun."""
    return bool(re.fullmatch(_PARTICIPLE, name.lower()))


def follows_is(condition: str) -> bool:
    """Tells whether the name reads well after "is", as `stuck` does and `mirror image` doesn't."""
    name = condition.lower()
    return name in CONDITIONS or is_participle(name) or bool(re.fullmatch(_ADJECTIVE, name))


def is_a_deed(name: str) -> bool:
    """Tells whether a name starts with its own verb, as `longs for a kiss` does."""
    return bool(re.match(_DEED, name))


def is_plural(noun: str) -> bool:
    """Tells whether it is a plural, as `claws` is, and `cutlass` and `flurry of blows` aren't."""
    return bool(re.search(r"[^s]s$", noun.partition(" of ")[0]))


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def with_numeral(spell: str) -> str:
    """Puts a spell's Roman numeral in capitals: `summon monster III`."""
    return re.sub(_NUMERAL, lambda numeral: numeral[0].upper(), spell)


def times(count: int) -> str:
    """Returns ` twice` or ` 3 times` to follow a verb, and nothing for once."""
    return {1: "", 2: " twice"}.get(count, f" {count} times")
