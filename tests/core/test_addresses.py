"""The pure check alone: nothing here opens a socket."""

from ipaddress import ip_network

import pytest

from reminders.core.addresses import may_reach

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 127.0.0.1 127.255.0.9 169.254.1.1 172.16.0.1 192.0.0.8
    192.0.2.1 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::10.0.0.1 ::ffff:10.0.0.1 ::ffff:127.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1
    2001::1 2001:db8::1 2002:a00:1:: fc00::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_only_public_addresses_by_default(address):
    assert not may_reach(address, [])


@pytest.mark.parametrize(
    "address",
    ["93.184.216.34", "172.32.0.1", "2606:2800::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"],
)
def test_public_addresses(address):
    assert may_reach(address, [])


def test_an_allowed_network_opens_only_itself():
    allowed = [ip_network("192.168.1.0/24"), ip_network("fd00::/8")]
    assert all(
        may_reach(each, allowed) for each in ("192.168.1.7", "::ffff:192.168.1.7", "fd00::7")
    )
    assert not any(may_reach(each, allowed) for each in ("192.168.2.7", "127.0.0.1"))
