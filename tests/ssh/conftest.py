import pytest

from tests.ssh.openssh import running_sshd


@pytest.fixture
def campaign(table):
    table.play("pc Brom hp=40", "pc Mira hp=18", "add Goblin from=- hp=20")
    table.play("init Brom 20", "init Goblin 15", "init Mira 10", "start")
    return table


@pytest.fixture
def sshd(tmp_path):
    with running_sshd(tmp_path) as running:
        yield running
