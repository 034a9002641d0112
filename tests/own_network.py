"""Tests that listen beyond loopback, each in a network namespace that reaches nothing."""

import contextlib
import os
import shutil
import socket
import subprocess
import sys

import pytest

HERE, PHONE = "192.168.77.1", "192.168.77.2"
_INSIDE = "IN_OWN_NETWORK"
_UNSHARE = ("unshare", "--map-root-user", "--net")


def ip(command, *before):
    subprocess.run([*before, _program(), *command.split()], check=True)


def _program():
    return shutil.which("ip", path=f"{os.defpath}:/usr/sbin:/sbin")


def in_own_network(test):
    """Has a new pytest run the test. It starts with loopback alone."""
    if _INSIDE in os.environ:
        assert [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))] == []
        ip("link set lo up")
        return test

    def outside(request):
        possible = _program() and shutil.which("unshare") and shutil.which("nsenter")
        if not possible or subprocess.run([*_UNSHARE, "true"], check=False).returncode:
            pytest.skip("this system gives no network namespace")
        inner = [sys.executable, "-m", "pytest", "-qx", "-pno:cacheprovider", request.node.nodeid]
        ran = subprocess.run(
            [*_UNSHARE, *inner],
            cwd=request.config.rootpath,
            env=os.environ | {_INSIDE: "1"},
            capture_output=True,
            text=True,
            check=False,
        )
        if not ran.returncode and " skipped" in ran.stdout:
            pytest.skip(ran.stdout)
        assert ran.returncode == 0, ran.stdout + ran.stderr

    return outside


@contextlib.contextmanager
def wifi():
    """A network with one other device. Gives the words that run a program on that device."""
    assert _INSIDE in os.environ
    holding = ["unshare", "--net", "sh", "-c", "echo; read _"]
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as device:
        device.stdout.readline()
        there = (shutil.which("nsenter"), f"--net=/proc/{device.pid}/ns/net")
        ip(f"link add name lan0 type veth peer name lan1 netns {device.pid}")
        for name, address, before in (("lan0", HERE, ()), ("lan1", PHONE, there)):
            ip(f"address add {address}/24 dev {name}", *before)
            ip(f"link set {name} up", *before)
        ip(f"route add default via {PHONE}")
        yield there
