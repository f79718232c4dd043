"""Recaps of a campaign or of one fight, as Markdown, HTML or CSV."""

from collections.abc import Callable, Iterator
from pathlib import Path

from tracker.export.build import Reporter, build_recap
from tracker.export.for_gm import GmReporter
from tracker.export.for_players import PlayersReporter
from tracker.export.model import Recap
from tracker.export.saving import save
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
) -> None:
    """Without a format, the suffix decides, or else it is Markdown. Raises Refusal."""
    write = WRITERS[file_format or _SUFFIXES.get(path.suffix.lower(), "md")]
    save(path, write(recap_of(history, fight=fight, players=players)), private=not players)
