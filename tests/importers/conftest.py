from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """Other people's samples, which lie beside the checkout and not in it."""
    folder = Path(__file__).parents[3] / "shared"
    if not (folder / "statblocks").is_dir():
        pytest.skip("the shared samples are absent")
    return folder


@pytest.fixture
def library_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "roundkeeper" / "library"
