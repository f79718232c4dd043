"""Reading a file within the size limit, and writing one whole or not at all."""

import os
from pathlib import Path

from rules.refusal import Refusal
from tracker.system.writing import replace_file

MAX_BYTES = 10_000_000

_NOT_TEXT = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save the sheet as CSV."),
    **dict.fromkeys((".pdf", ".docx", ".doc", ".odt"), "Copy the stat block from it, and paste."),
}


def load_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    try:
        # Without O_NONBLOCK, a named pipe that nobody writes to would never open.
        with open(
            path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)
        ) as file:
            os.set_blocking(file.fileno(), True)
            content = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise Refusal(f"{getattr(error, 'strerror', error)}.") from None
    if len(content) > most:
        raise too_large(most)
    return content


def too_large(most: int = MAX_BYTES) -> Refusal:
    return Refusal(f"this is more than the limit of {most // 1_000_000} MB.")


def load_text(path: Path) -> str:
    if path.suffix.lower() in _NOT_TEXT:
        raise Refusal(f"this is not a text file. {_NOT_TEXT[path.suffix.lower()]}")
    return decoded(load_bytes(path))


def decoded(content: bytes) -> str:
    """Reads text in the encoding of its byte order mark, or in UTF-8, or in Windows-1252."""
    from bs4 import UnicodeDammit  # Slow to import, and the library's list needs none.

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def save_text(path: Path, text: str, *, make_folder: bool = False) -> None:
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file that can be written.")
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, [text])
    except OSError as error:
        raise Refusal(f"{path} could not be written: {error.strerror}.") from None
