import pytest

from tests.support import SHARED
from tracker.importers.files import survey_file
from tracker.importers.reading import Reading


@pytest.fixture(scope="session")
def shared():
    """Other people's samples, which lie beside the checkout and not in it."""
    if not (SHARED / "statblocks").is_dir():
        pytest.skip("the shared samples are absent")
    return SHARED


@pytest.fixture(scope="session")
def srd(shared):
    results = (found for page in (shared / "srd/monsters").iterdir() for found in survey_file(page))
    return {found.sheet.name: found for found in results if isinstance(found, Reading)}


@pytest.fixture
def library_folder(tmp_path):
    return tmp_path / "data" / "roundkeeper" / "library"
