"""Carries out the requests that write another file."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from rules.model.sheet import Sheet
from rules.model.state import State
from rules.refusal import Refusal
from rules.sightings import without_number
from tracker.grammar.requests import Export, Keep, SaveBranch, SaveFight, SaveParty, Write
from tracker.session.user_files import UserFiles
from tracker.store.chapters import chapter, standalone
from tracker.store.history import History
from tracker.store.journal import write_new
from tracker.views.lines import counted


def write_preview(request: Write, state: State) -> str:
    match request:
        case SaveBranch(path):
            return f"Copies the campaign into {path}"
        case SaveFight(path):
            return f"Saves one fight as {path}"
        case Export(path, players=True):
            return f"Writes the players' recap to {path}"
        case Export(path):
            return f"Writes the GM's recap, with every secret, to {path}"
        case SaveParty(path):
            return f"Writes the party's sheets to {path}"
        case Keep():
            return f"Saves {_kept_sheet(request, state).name} to the library"
    raise NotImplementedError(request)


def write(request: Write, history: History, user_files: UserFiles) -> str:
    """Writes the file, and returns what to tell the GM."""
    match request:
        case SaveBranch():
            return _branch(request, history)
        case SaveFight(path, number):
            fight = chapter(history, number)
            write_new(path, standalone(history, fight))
            return f"{fight.title} is saved in {path}."
        case Export():
            return recap_writer(request, history)()
        case SaveParty():
            return _save_party(request, history.state)
        case Keep():
            sheet = _kept_sheet(request, history.state)
            path = user_files.library.add(sheet, overwrite=request.replace)
            return f"{sheet.name} is in the library: {path}"
    raise NotImplementedError(request)


def recap_writer(request: Export, history: History) -> Callable[[], str]:
    """Checks the request now, and returns the slow part, which may run on a thread."""
    from tracker.export import write_recap
    from tracker.export.saving import require_writable

    require_writable(request.path, replace=request.replace)
    if request.fight is not None:
        chapter(history, request.fight)
    return partial(
        write_recap,
        history.until(len(history.entries)),
        request.path,
        fight=request.fight,
        players=request.players,
        replace=request.replace,
    )


def _branch(request: SaveBranch, history: History) -> str:
    if request.at is not None and request.at > len(history.entries):
        raise Refusal(f"The campaign has only {counted(len(history.entries), 'command')}.")
    write_new(request.path, history.entries[: request.at])
    return f"Branched into {request.path}. Open it with roundkeeper {request.path}"


def _save_party(request: SaveParty, state: State) -> str:
    from tracker.importers.files import write_party

    path = request.path
    if not state.party:
        raise Refusal("There is no party yet. Try pc Brom 30.")
    if path.exists() and path.suffix.lower() != ".toml":
        raise Refusal(f"{path} exists, and isn't a party file. Choose a name that ends in .toml.")
    if path.exists() and not request.replace:
        raise Refusal(f"{path} exists already. To write over it, add replace.")
    write_party((replace(each.sheet, name=each.name) for each in state.party), path)
    return f"The party is saved in {path}."


def _kept_sheet(request: Keep, state: State) -> Sheet:
    creature = state.creatures[request.who]
    return replace(creature.sheet, name=without_number(creature.name))
