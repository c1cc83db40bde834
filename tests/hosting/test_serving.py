"""The real server, with awkward neighbours and an awkward end."""

import os
import signal
import socket
import subprocess
from contextlib import ExitStack

import pytest

from tests.config.site import AFTERMATH, Site, free_port, get, listens, running, serving, wait_until
from tests.hosting.test_backups import refusal

HALF_A_FORM = (
    b"POST /account/login/ HTTP/1.1\r\nHost: localhost\r\nCookie: csrftoken=" + b"a" * 32 + b"\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 9000\r\n\r\nlogin=a"
)


def test_stalled_uploads_hold_up_nobody(tmp_path):
    with serving(Site(tmp_path), stopped_by=signal.SIGINT) as port, ExitStack() as phones:
        for _ in range(40):
            phones.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(HALF_A_FORM)

        assert [get(port, path)[0] for path in ("/", "/healthz")] == [200, 200]


def test_a_busy_port_is_refused_whoever_has_it(tmp_path):
    other = Site(tmp_path / "other")
    with serving(Site(tmp_path / "first"), stopped_by=signal.SIGINT) as port:
        assert f"Port {port} is in use" in refusal(other, "serve", "--port", str(port))
    with socket.create_server(("127.0.0.1", 0)) as program:
        assert "is in use" in refusal(other, "serve", "--port", str(program.getsockname()[1]))
    assert "cannot listen" in refusal(other, "serve", "--port", "70000")


@pytest.mark.parametrize("end", [signal.SIGHUP, signal.SIGKILL], ids=["hung up", "killed"])
def test_nothing_is_left_serving_on_localhost(tmp_path, end):
    port = free_port()
    with Site(tmp_path).start("serve", "--host", "localhost", "--port", str(port)) as server:
        wait_until(lambda: listens(port) and get(port, "/healthz")[0] == 200)

        server.send_signal(end)

        wait_until(lambda: server.poll() is not None and not listens(port))
    assert (tmp_path / "aftermath.db").stat().st_mode & 0o077 == 0
    assert (tmp_path / "address").read_text() == f"http://localhost:{port}"


def test_under_nohup_a_hang_up_is_ignored(tmp_path):
    port, site = free_port(), Site(tmp_path)
    with running(["nohup", *AFTERMATH, "serve", "--port", str(port)], **site.options) as server:
        wait_until(lambda: listens(port) and get(port, "/healthz")[0] == 200)

        os.killpg(server.pid, signal.SIGHUP)

        with pytest.raises(subprocess.TimeoutExpired):
            server.wait(3)
        assert get(port, "/healthz")[0] == 200
