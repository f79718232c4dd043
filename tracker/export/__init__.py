"""Recaps of a campaign or of one fight, as Markdown, HTML or CSV."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tracker.export.build import Reporter, build_recap
from tracker.export.for_gm import GmReporter
from tracker.export.for_players import PlayersReporter
from tracker.export.model import Recap
from tracker.export.saving import require_honest_name, save
from tracker.export.to_csv import write_csv
from tracker.export.to_html import write_html
from tracker.export.to_markdown import write_markdown
from tracker.store.history import History
from tracker.system.faults import guarded

WRITERS: dict[str, Callable[[Recap], Iterator[str]]] = {
    "md": write_markdown,
    "html": write_html,
    "csv": write_csv,
}
_SUFFIXES = {".html": "html", ".htm": "html", ".csv": "csv"}


def recap_of(history: History, *, fight: int | None = None, players: bool = False) -> Recap:
    reporter: Reporter = PlayersReporter(history) if players else GmReporter()
    with guarded():
        return build_recap(history, reporter, fight)


def write_recap(
    history: History,
    path: Path,
    *,
    fight: int | None = None,
    players: bool = False,
    file_format: str | None = None,
    replace: bool = False,
) -> str:
    """Writes a recap, and returns what to tell the GM. The suffix gives the default format."""
    require_honest_name(path, players=players)
    write = WRITERS[file_format or _SUFFIXES.get(path.suffix.lower(), "md")]
    recap = recap_of(history, fight=fight, players=players)
    save(path, write(recap), private=not players, replace=replace)
    if players:
        return f"The players' recap is in {path}."
    return f"The GM's recap, with every secret, is in {path}."
