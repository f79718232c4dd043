"""These tests make up the machine's interfaces, and listen on nothing."""

import ifaddr
import pytest

from rules.refusal import Refusal
from tracker.phones.address import host_for, read_url


@pytest.fixture(autouse=True)
def interfaces(monkeypatch):
    addresses = {"lo": "127.0.0.1"}

    def adapters():
        return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return addresses


@pytest.mark.parametrize(
    ("own", "chosen"),
    [
        ({"eth0": "93.184.216.34", "wlan0": "10.1.2.3"}, "10.1.2.3"),
        ({"docker0": "172.17.0.1", "tun0": "10.8.0.2", "en0": "172.20.10.4"}, "172.20.10.4"),
        ({"eth0": "10.0.0.5", "virbr0": "192.168.122.1", "wlan0": "192.168.1.7"}, "192.168.1.7"),
    ],
)
def test_the_private_address_is_chosen(interfaces, own, chosen):
    interfaces.update(own)
    assert str(host_for(None, None)) == chosen


def test_a_machine_with_only_a_public_address_is_refused(interfaces):
    interfaces.update(eth0="93.184.216.34", docker0="172.17.0.1", eth1="169.254.3.4")
    with pytest.raises(Refusal, match=r"TLS proxy.*listen=.*url="):
        host_for(None, None)


@pytest.mark.parametrize("listen", ["93.184.216.34", "0.0.0.0", "::"])
def test_an_address_that_may_be_public_needs_tls(listen):
    with pytest.raises(Refusal, match="TLS proxy"):
        host_for(listen, "http://table.example")
    assert str(host_for(listen, "https://table.example")) == listen


def test_behind_a_proxy_it_listens_on_loopback():
    assert str(host_for(None, "https://table.example")) == "127.0.0.1"


def test_a_url_is_spelled_as_a_browser_sends_it():
    assert read_url("HTTPS://Table.Example:443/game/") == "https://table.example/game"


@pytest.mark.parametrize(
    "url", ["table.example", "ftp://a", "http://a:x", "http://a/?b", "http://"]
)
def test_a_url_that_is_none_is_refused(url):
    with pytest.raises(Refusal, match="url= takes"):
        read_url(url)
