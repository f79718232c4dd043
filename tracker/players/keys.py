"""The server's own key, and the keys of players who need no code."""

import os
from pathlib import Path

import asyncssh

from rules.refusal import Refusal
from tracker.system.folders import data_folder


def host_key() -> asyncssh.SSHKey:
    """Returns the key, which is made once and kept, or players' ssh would warn of an impostor."""
    path = data_folder() / "ssh_host_ed25519_key"
    if not path.exists():
        _create_host_key(path)
    if path.stat().st_mode & 0o077:
        raise Refusal(f"Other users can get at the host key. Run: chmod 600 {path}")
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise Refusal(f"{path} is not a host key. Delete it to have a new one made.") from None


def _create_host_key(path: Path) -> None:
    key = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
    path.parent.mkdir(parents=True, exist_ok=True)
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(key)


def authorised_keys(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.read_authorized_keys(str(path))
    except ValueError:
        raise Refusal(
            f"{path} is not a list of public keys, one a line, as in OpenSSH's authorized_keys."
        ) from None
