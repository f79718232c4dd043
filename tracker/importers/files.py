"""Creatures from any supported file or paste, and a party to a file."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.importers import hero_lab, obsidian, pcgen, spreadsheet, toml_files
from tracker.importers.disk import MAX_BYTES, load_bytes, load_text, save_text, too_large
from tracker.importers.foundry import actors
from tracker.importers.reading import Dependent, NothingToRead, Reading
from tracker.importers.statblocks.reader import read_statblocks
from tracker.system.text import printable

Results = Sequence[Reading | Refusal]

_BY_SUFFIX: dict[str, Callable[[str], Results]] = {
    ".csv": spreadsheet.read_spreadsheet,
    ".tsv": spreadsheet.read_spreadsheet,
    ".json": actors.read_actors,
    ".toml": toml_files.read_toml,
    ".xml": pcgen.read_character,
    ".pcg": pcgen.refuse_save_file,
    ".yaml": obsidian.read_yaml,
    ".yml": obsidian.read_yaml,
}
_BY_CONTENT = (
    (actors.is_json, actors.read_actors),
    (pcgen.is_xml, pcgen.read_character),
    (pcgen.is_save_file, pcgen.refuse_save_file),
    (obsidian.is_yaml, obsidian.read_yaml),
    (toml_files.is_toml, toml_files.read_toml),
    (spreadsheet.is_spreadsheet, spreadsheet.read_spreadsheet),
)
_PASTE = "The text"
# What comes along with text copied from a terminal or a chat: colour codes and code fences.
_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_FENCE = re.compile(r"(?m)^```\w*+$")
_PLAIN_SPACING = str.maketrans("\r\xa0", "\n ")
SUFFIXES = frozenset({*_BY_SUFFIX, ".por", ".txt", ".md", ".markdown", ".html", ".htm", ".wiki"})


def read_file(path: Path) -> list[Reading]:
    """Returns every creature in the file, or refuses if any of them can't be read."""
    return _all_read(survey_file(path))


def read_text(text: str) -> list[Reading]:
    if len(text) > MAX_BYTES:
        raise _placed(too_large(), _PASTE)
    return _all_read(_survey(text.removeprefix("\ufeff"), "", _PASTE))


def survey_file(path: Path, label: str = "") -> Results:
    """Returns each creature, or the reason why it, or the whole file, can't be read."""
    label = label or str(path)
    try:
        if path.suffix.lower() == ".por":
            portfolio = load_bytes(path, hero_lab.MAX_PORTFOLIO_BYTES)
            return _all_placed(hero_lab.read_portfolio(portfolio), label)
        text = load_text(path)
    except Refusal as refusal:
        return [_placed(refusal, label)]
    return _survey(text, path.suffix.lower(), label)


def write_party(sheets: Iterable[Sheet], path: Path) -> None:
    text = toml_files.party_toml(sheets)
    if not text:
        raise Refusal("There is nobody to save.")
    if path.suffix.lower() in SUFFIXES - {".toml", ".txt"}:
        raise Refusal(f"A party is saved as TOML. Try {path.with_suffix('.toml')}.")
    save_text(path, text)


def _survey(text: str, suffix: str, source: str) -> Results:
    try:
        return _all_placed(_read(text, suffix), source)
    except Refusal as refusal:
        return [_placed(refusal, source)]


def _read(text: str, suffix: str) -> Results:
    if "\0" in text:
        raise Refusal("this holds NUL bytes, so it is not UTF-8 text. Save it again as UTF-8.")
    text = _COLOUR.sub("", text).replace("\r\n", "\n").translate(_PLAIN_SPACING)
    if suffix not in _BY_SUFFIX and obsidian.is_note(text):
        return obsidian.read_note(text)
    text = _FENCE.sub("", text)
    if not text.strip():
        raise NothingToRead("it is empty.")
    by_content = (reader for fits, reader in _BY_CONTENT if fits(text))
    return (_BY_SUFFIX.get(suffix) or next(by_content, read_statblocks))(text)


def _all_placed(results: Results, source: str) -> Results:
    return [_placed(found, source) if isinstance(found, Refusal) else found for found in results]


def _placed(refusal: Refusal, source: str) -> Refusal:
    joint = ", " if str(refusal).startswith("line ") else ": "
    return type(refusal)(printable(f"{source}{joint}{refusal}"))


def _all_read(results: Results) -> list[Reading]:
    readings = [result for result in results if isinstance(result, Reading)]
    refusals = [result for result in results if isinstance(result, Refusal)]
    for refusal in refusals:
        if not (readings and isinstance(refusal, Dependent)):
            raise refusal
    if refusals:
        readings[0] = replace(readings[0], skipped=tuple(map(str, refusals)))
    return readings
