"""A bug in one command must not end the fight."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rules.refusal import Refusal
from tracker.system.folders import data_folder


@contextmanager
def guarded() -> Iterator[None]:
    """Turns any error into a refusal, and keeps a bug's traceback for a report."""
    try:
        yield
    except (Refusal, BrokenPipeError):
        raise
    except OSError as error:
        raise Refusal(f"{error.filename or 'A file'}: {error.strerror or error}.") from error
    except Exception as error:
        import traceback

        path = data_folder() / "last-error.txt"
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(traceback.format_exc(), "utf-8", "replace")
        raise Refusal(
            f"That hit a bug in Roundkeeper ({type(error).__name__}). Details: {path}"
        ) from error
