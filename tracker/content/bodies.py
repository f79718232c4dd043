"""What a body brings to one who takes its shape: racial skill bonuses and bonus feats."""

from functools import cache
from pathlib import Path

from msgspec.structs import replace

from rules.model.ability import BeginEffect
from rules.model.amounts import Modifier, Scaled, ScaledModifier
from rules.model.feature import Feature
from rules.model.predicates import Predicate
from rules.model.sheet import Sheet, plain_name
from rules.parts.figures import follow
from rules.srd.forms import INBORN
from tracker.content.equipping import equipped
from tracker.content.feature_books import books
from tracker.content.peoples import with_race_keys
from tracker.sheets.keys import read_value, revise_sheet
from tracker.system.toml import read_toml


@cache
def _kinds() -> list[tuple[frozenset[str], str]]:
    """Returns the words of each kind's name, with what it has. The longest names come first."""
    rows = read_toml(Path(__file__).with_suffix(".toml")).items()
    kinds = ((frozenset(name.split()), has) for names, has in rows for name in names.split(","))
    return sorted(kinds, key=lambda each: -len(each[0]))


def with_inborn(body: Sheet) -> Sheet:
    """Marks what its kind is born with, as features from the source `INBORN`."""
    words = set(plain_name(body.name).replace(",", " ").split())
    has = next((has for kind, has in _kinds() if kind <= words), "")
    skills, _, feats = (each.strip() for each in has.partition(";"))
    found = list(books().features("feat", read_value("feats", feats) if feats else ()))
    if skills:
        bonuses = tuple(
            ScaledModifier(
                Modifier("skills", 1, "racial", when=Predicate((skill,))), Scaled(str(n))
            )
            for skill, n in read_value("checks", skills).items()
        )
        found.append(
            Feature("racial skill bonuses", "race", "", gives=BeginEffect(modifiers=bonuses))
        )
    inborn = (replace(each, kind="race", of=INBORN) for each in found)
    return replace(body, features=(*body.features, *inborn))


def member_of(race: str) -> Sheet:
    """Returns an average member of a race that has no creature's entry, such as a human."""
    plain = Sheet(race.title(), 4)
    return follow(plain, equipped(revise_sheet(plain, with_race_keys(plain, {"race": race}))))
