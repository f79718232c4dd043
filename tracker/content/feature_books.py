"""Every feat, race, class and domain that has an entry, and the features that a sheet gets."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from msgspec.structs import replace

from rules.features.held import is_counted_in
from rules.limits import MAX_NAME
from rules.model.feature import Feature, FeatureKind
from rules.model.sheet import plain_name
from rules.refusal import Refusal, did_you_mean
from rules.srd.classes import CLASSES
from tracker.content.features import FeatureEntry
from tracker.content.files import Versions, name_in, ours_then_users, users_versions
from tracker.sheets.phrases import split_list
from tracker.sheets.weapons import weapon_of
from tracker.system.toml import read_toml

_STEMS: dict[FeatureKind, str] = {
    "feat": "feats", "race": "races", "class": "classes", "domain": "domains", "bond": "bonds"
}  # fmt: skip
_MOST_COPIES, _MOST_WORDS = 20, 10

Book = dict[str, list[FeatureEntry]]  # by feat, race, class or domain


class Books:
    """Our entries, with those of the user's files over them. Each kind is read on first use."""

    def __init__(self, versions: Versions = ()) -> None:
        self._users = versions
        self._books: dict[FeatureKind, Book] = {}
        self._made: dict[tuple[FeatureKind, str], tuple[Feature, ...]] = {}

    def book(self, kind: FeatureKind) -> Book:
        if kind not in self._books:
            stem, book = _STEMS[kind], {}
            users = tuple(x for x in self._users if stem in (x[0].stem, x[0].parent.name))
            for path in ours_then_users(stem, users):
                for title, table in read_toml(path).items():
                    name = name_in(title)
                    tables = {f"{name} domain" if kind == "domain" else title: table}
                    if kind in ("race", "class", "bond") and isinstance(table, Mapping):
                        tables = dict(table)  # These have an entry for each feature.
                    book[name] = [
                        FeatureEntry(name_in(each), keys, path, title)
                        for each, keys in tables.items()
                    ]
            self._books[kind] = book
        return self._books[kind]

    def class_names(self) -> list[str]:
        """Returns the SRD's classes and the user's. With no file of the user's, none is read."""
        return [*(CLASSES | self.book("class") if self._users else CLASSES)]

    def features(self, kind: FeatureKind, names: Iterable[str]) -> tuple[Feature, ...]:
        """Returns what these feats, races, classes or domains bring."""
        distinct = dict.fromkeys(names)
        for name in distinct:
            if (kind, name) not in self._made:
                self._made[kind, name] = tuple(self._make(kind, name))
        return tuple(feature for name in distinct for feature in self._made[kind, name])

    def _make(self, kind: FeatureKind, name: str) -> Iterator[Feature]:
        if kind == "feat":
            yield from self._feat(name)
        for entry in () if kind == "feat" else self.book(kind).get(name, ()):
            for feature in entry.features(kind, name):
                yield _without_figures(feature) if kind == "race" else feature

    def _feat(self, listed: str) -> Iterator[Feature]:
        entry, rest = self.feat_in(listed)
        if entry is None or (entry.choice and not rest):
            yield Feature(listed.lower()[:MAX_NAME], "feat", listed, unknown=True)
        elif entry.choice:
            for chosen in split_list(rest, r"[,;]| and " if entry.choice != "any" else "$^"):
                yield from entry.features("feat", listed, _as_chosen(entry.choice, chosen))
        else:  # A stat block prints `Toughness (3)`.
            (feature, *_), copies = entry.features("feat", listed), int(rest.lstrip("x") or 1)
            stacks = feature.gives and feature.gives.stacks
            for copy in range(min(copies, _MOST_COPIES) if stacks else 1):
                yield replace(feature, name=f"{feature.name} {copy + 1}") if copy else feature

    def feat_in(self, listed: str) -> tuple[FeatureEntry | None, str]:
        """Returns the entry that a feat's name starts with, however spelled, and what follows."""
        text = listed.lower()
        entries = {_letters(name): entry for name, (entry,) in self.book("feat").items()}
        for word in reversed(list(re.finditer(r"\w+", text))[:_MOST_WORDS]):
            if entry := entries.get(_letters(text[: word.end()])):
                rest = text[word.end() :].strip(" :,-").removeprefix(")").strip()
                rest = rest[1:-1].strip() if rest[:1] in ("(", "[") else rest
                if entry.choice or re.fullmatch(r"(?:x?\d{1,3})?", rest):
                    return entry, rest
        return None, ""

    def require_feat(self, listed: str) -> None:
        """Refuses a typed feat that has no entry, or lacks its choice."""
        entry, rest = self.feat_in(listed)
        if entry is None:
            advice = did_you_mean(listed.partition("(")[0].strip().lower(), self.book("feat"))
            own = f"Put one of your own in quotes: feats=\"'{listed[:40]}'\"."
            raise Refusal(f"There is no feat '{listed[:40]}'.{advice} {own}")
        if entry.choice and not rest:
            what = "choice" if entry.choice == "any" else entry.choice
            raise Refusal(f"{listed} needs its {what} after it, in brackets.")


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name)


def _as_chosen(choice: str, text: str) -> str:
    plain = re.sub(r'["{}\[\];|*]', "", text)[: MAX_NAME // 2]
    if choice == "weapon":
        return weapon_of(plain)
    return plain_name(plain) if choice == "skill" else plain


def _without_figures(feature: Feature) -> Feature:
    """Leaves a racial trait what depends on the situation, which is all that a subtype brings."""
    if not feature.gives:
        return feature
    kept = tuple(
        each
        for each in feature.gives.modifiers
        if each.modifier.when or not is_counted_in(each.modifier)
    )
    return replace(feature, gives=replace(feature.gives, modifiers=kept))


_books_of = lru_cache(maxsize=2)(Books)


def our_books() -> Books:
    return _books_of(())


def books() -> Books:
    """Returns our entries with the user's over them, read anew if a file has changed."""
    return _books_of(users_versions(*_STEMS.values()))
