"""Where the user's settings and data live."""

import os
from pathlib import Path


def config_folder() -> Path:
    return _own_folder("XDG_CONFIG_HOME", ".config")


def data_folder() -> Path:
    return _own_folder("XDG_DATA_HOME", ".local/share")


def _own_folder(variable: str, in_home: str) -> Path:
    """Returns our folder under the variable, unless that is empty or relative, as XDG says."""
    base = Path(os.environ.get(variable, ""))
    return (base if base.is_absolute() else Path.home() / in_home) / "roundkeeper"
