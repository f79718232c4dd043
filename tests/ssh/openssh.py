"""The real OpenSSH: its client, and an sshd of our own on loopback, with throw-away keys."""

import getpass
import os
import re
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.ssh.watcher import PATIENCE
from tests.support import PROGRAM, ROOT

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")

needs_client = pytest.mark.skipif(not shutil.which("ssh"), reason="no OpenSSH client")
needs_sshd = pytest.mark.skipif(not (SSHD and shutil.which("ssh")), reason="no OpenSSH server")


def client_options(port, identity=None):
    """With none of this machine's settings, keys or agent."""
    settings = {
        "Port": port,
        "BatchMode": "yes",
        "IdentityAgent": "none",
        "IdentityFile": identity or "none",
        "StrictHostKeyChecking": "no",
        "UserKnownHostsFile": os.devnull,
        "GlobalKnownHostsFile": os.devnull,
    }
    return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]


def new_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Sshd:
    def __init__(self, folder):
        self.folder = folder
        self.port = free_port()
        self.identity = new_key(folder / "identity")
        settings = {
            "ListenAddress": f"127.0.0.1:{self.port}",
            "HostKey": new_key(folder / "host_key"),
            "AuthorizedKeysFile": f"{self.identity}.pub",
            "AuthenticationMethods": "publickey",
            "DisableForwarding": "yes",
            "PermitUserRC": "no",
            "PidFile": "none",
            "StrictModes": "no",  # The temporary folder is writable by all.
        }
        options = (f"-o{name}={value}" for name, value in settings.items())
        self.command = [SSHD, "-D", "-e", "-f", os.devnull, *options]

    def roundkeeper(self, *words, terminal=True):
        """The command that runs it through this sshd. It leaves its process id in `pid`."""
        environment = {
            "XDG_CONFIG_HOME": self.folder / "config",
            "XDG_DATA_HOME": self.folder / "data",
            "PYTHONPATH": ROOT,
        }
        script = ["sh", "-c", 'echo $$ > "$0"; exec env "$@"', self.folder / "pid"]
        remote = [*script, *(f"{name}={value}" for name, value in environment.items())]
        return [
            *("ssh", "-t" if terminal else "-T", *client_options(self.port, self.identity)),
            f"{getpass.getuser()}@127.0.0.1",
            f"exec {shlex.join(map(str, [*remote, *PROGRAM, *words]))}",
        ]

    @property
    def pid(self):
        """Of the program that was started last."""
        return int((self.folder / "pid").read_text())


@contextmanager
def running_sshd(folder):
    sshd, log = Sshd(folder), folder / "sshd.log"
    _make_privilege_separation_folder(sshd)
    with log.open("w") as errors, subprocess.Popen(sshd.command, stderr=errors) as process:
        try:
            wait_until(lambda: "listening" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield sshd
        finally:
            process.terminate()


def _make_privilege_separation_folder(sshd):
    """Run by root, sshd needs an empty folder that a container may have booted without."""
    complaint = subprocess.run([*sshd.command, "-t"], capture_output=True, text=True).stderr
    if missing := re.search(r"Missing privilege separation directory: (\S+)", complaint):
        Path(missing[1]).mkdir(mode=0o755, exist_ok=True)
