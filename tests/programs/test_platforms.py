"""Other systems, and odd environments."""

import subprocess
import sys

import pytest

from tests.support import ROOT
from tracker.system.folders import config_folder, data_folder

AS_ON_WINDOWS = """
import sys
sys.modules.update(dict.fromkeys(["fcntl", "termios", "tty"]))
from tracker.cli import main
sys.platform = "win32"
sys.exit(main())
"""


@pytest.mark.parametrize("words", [[], ["do", "campaign.jsonl"], ["watch", "campaign.jsonl"]])
def test_native_windows_is_told_to_use_wsl(words):
    command = [sys.executable, "-c", AS_ON_WINDOWS, *words]
    result = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True)
    assert result.returncode == 1
    assert "use WSL" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("path", ["", "here", "./here", "~/here"])
def test_an_xdg_path_that_is_not_absolute_is_ignored(monkeypatch, tmp_path, path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", path)
    monkeypatch.setenv("XDG_DATA_HOME", path)
    assert config_folder() == tmp_path / ".config/roundkeeper"
    assert data_folder() == tmp_path / ".local/share/roundkeeper"
