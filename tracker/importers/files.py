"""Creatures from any supported file or paste, and a party to a file."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.refusal import Refusal
from tracker.importers import hero_lab, myth_weavers, obsidian, pcgen, portfolios, spreadsheet
from tracker.importers.disk import MAX_BYTES, load_text, save_text, too_large
from tracker.importers.foundry import actors
from tracker.importers.json_data import parse_json
from tracker.importers.reading import Dependent, NothingToRead, Reading, Results, or_refusal
from tracker.importers.statblocks.reader import read_statblocks
from tracker.importers.toml_files import party_toml, read_toml
from tracker.importers.xml_data import parse_xml
from tracker.system.text import plain_text, printable


def _read_json(text: str) -> Results:
    document = parse_json(text)
    if results := actors.read_export(document) or myth_weavers.read_export(document):
        return results
    raise NothingToRead("this JSON is not a Foundry D35E actor, nor a Myth-Weavers sheet.")


def _read_xml(text: str) -> Results:
    document = parse_xml(text)
    if results := pcgen.read_export(document) or hero_lab.read_export(document):
        return results
    raise NothingToRead("this XML holds no character that PCGen or Hero Lab has exported.")


# Each reader, its suffixes, and how to know its text where no suffix says. A table has no pattern.
_FORMATS: tuple[tuple[Callable[[str], Results], str, str], ...] = (
    (_read_json, ".json", r'\A\s*+(?:\[\s*+)?\{\s*+"'),
    (
        _read_xml,
        ".xml",
        r"\A\s*+(?=<)(?s:.*?)<(?:character>|document signature=|document>\s*<public>)",
    ),
    (pcgen.refuse_save_file, ".pcg", r"\A\s*+PCGVERSION:"),
    (read_toml, ".toml", r"(?im)^(?:\[\[\w+\]\] *$|name *= *[\"'])"),
    (obsidian.read_yaml, ".yaml .yml", r"(?m)^(?:layout: .*Layout|pf1e_stats:|stats: *\[)"),
    (spreadsheet.read_spreadsheet, ".csv .tsv", ""),
)
_BY_SUFFIX = {suffix: read for read, suffixes, _ in _FORMATS for suffix in suffixes.split()}
_FENCE = re.compile(r"(?m)^```\w*+$")  # It comes along with text copied from a chat.
SUFFIXES = frozenset({*_BY_SUFFIX, ".por", ".txt", ".md", ".markdown", ".html", ".htm", ".wiki"})


def read_file(path: Path) -> list[Reading]:
    """Returns every creature in the file, or refuses if any of them can't be read."""
    return _all_read(survey_file(path))


def read_text(text: str) -> list[Reading]:
    return _all_read(_survey(partial(_read, text.removeprefix("\ufeff"), ""), "The text"))


def survey_file(path: Path, label: str = "") -> Results:
    """Returns each creature, or the reason why it, or the whole file, can't be read."""
    if path.suffix.lower() == ".por":
        return _survey(partial(portfolios.read_portfolio, path), label or path)
    return _survey(lambda: _read(load_text(path), path.suffix.lower()), label or path)


def write_party(sheets: Iterable[Sheet], path: Path) -> None:
    if path.suffix.lower() in SUFFIXES - {".toml", ".txt"}:
        raise Refusal(f"A party is saved as TOML. Try {path.with_suffix('.toml')}.")
    save_text(path, party_toml(sheets))


def _survey(read: Callable[[], Results], source: str | Path) -> Results:
    """Puts the name of the source before each refusal."""

    def placed(refusal: Refusal) -> Refusal:
        joint = ", " if str(refusal).startswith("line ") else ": "
        return type(refusal)(printable(f"{source}{joint}{refusal}"))

    return [placed(each) if isinstance(each, Refusal) else each for each in or_refusal(read)]


def _read(text: str, suffix: str) -> Results:
    if len(text) > MAX_BYTES:
        raise too_large()
    if "\0" in text:
        raise Refusal("this holds NUL bytes, so it is not plain text. Save it again as UTF-8.")
    text = plain_text(text).replace("\xa0", " ")
    if suffix not in _BY_SUFFIX and obsidian.is_note(text):
        return obsidian.read_note(text)
    text = _FENCE.sub("", text)
    if not text.strip():
        raise NothingToRead("it is empty.")
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix](text)
    for read, _, pattern in _FORMATS:
        if re.search(pattern, text[:5000]) if pattern else spreadsheet.is_spreadsheet(text):
            return read(text)
    return read_statblocks(text)


def _all_read(results: Results) -> list[Reading]:
    readings = [result for result in results if isinstance(result, Reading)]
    refusals = [result for result in results if isinstance(result, Refusal)]
    for refusal in refusals:
        if not (readings and isinstance(refusal, Dependent)):
            raise refusal
    if refusals:
        readings[0] = replace(readings[0], skipped=tuple(map(str, refusals)))
    return readings
