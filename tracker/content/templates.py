"""Templates, which make a new creature of any other: a fiendish dire wolf, an ogre zombie.

docs/notation.md describes their keys.
"""

from collections.abc import Callable
from typing import NamedTuple

from rules.model.sheet import Sheet
from rules.refusal import Refusal, did_you_mean
from tracker.content.stepped import Keys, tables_of
from tracker.content.template_keys import Application


class Template(NamedTuple):
    title: str  # of its entry, which all its varieties share
    keys: Keys
    blanks: dict[str, str]


def templates() -> dict[str, Template]:
    """Returns each template and variety by the name that calls it, in the order of the files."""
    found: dict[str, Template] = {}
    for title in tables_of("templates"):
        keys = _with_inherited(title)
        pattern, varieties = str(keys.pop("called", "${variety}")), keys.pop("varieties", {})
        if not (isinstance(varieties, dict) and all(type(v) is dict for v in varieties.values())):
            raise Refusal(f"The {title} template: each of its varieties is a table of blanks.")
        for variety, own in (varieties or {title: {}}).items():
            blanks = {key.lower(): str(text) for key, text in own.items()}
            template = Template(title, keys, blanks | {"variety": variety.title()})
            found.setdefault(title, template)
            found[pattern.replace("${variety}", variety).lower()] = template
    return found


def _with_inherited(title: str, heirs: tuple[str, ...] = ()) -> Keys:
    """Returns an entry's keys over those of the one that it is `like`. Two lists add up."""
    tables = tables_of("templates")
    keys = dict(tables[title])
    if "like" not in keys:
        return keys
    if (kin := str(keys.pop("like")).lower()) not in tables or kin in (title, *heirs):
        advice = did_you_mean(kin, tables.keys() - {title, *heirs})
        raise Refusal(f"The {title} template can't be like '{kin[:40]}'.{advice}")
    inherited = _with_inherited(kin, (title, *heirs))
    lists = (key for key in keys if type(keys[key]) is type(inherited.get(key)) is list)
    return inherited | keys | {key: inherited[key] + keys[key] for key in lists}


def with_template(
    base: Sheet, name: str, find: Callable[[str], Sheet], found_as: str = ""
) -> Sheet:
    """Applies a template. `find` looks up creatures, and `found_as` would find the base again."""
    template = templates()[name]
    blanks = template.blanks | {"base": base.name, "found as": (found_as or base.name).title()}
    return Application(template.title, template.keys, blanks, base).made(find)
