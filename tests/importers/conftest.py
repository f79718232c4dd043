import pytest

from tests.support import SHARED


@pytest.fixture(scope="session")
def shared():
    """Other people's samples, which lie beside the checkout and not in it."""
    if not (SHARED / "statblocks").is_dir():
        pytest.skip("the shared samples are absent")
    return SHARED


@pytest.fixture
def library_folder(tmp_path):
    return tmp_path / "data" / "roundkeeper" / "library"
