"""The real `aftermath` command and the servers it needs, as processes on loopback ports."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).parents[2]
AFTERMATH = [sys.executable, "-c", "from config.cli import main; main()"]
SETTINGS = (
    "DATABASE_URL",
    "DJANGO_SETTINGS_MODULE",
    "REDIS_URL",
    "SECRET_KEY",
    "ALLOWED_HOSTS",
    "PORT",
)
PATIENCE = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.1)


@contextmanager
def running(command, **options):
    """A process in a group of its own, so that nothing it starts outlives the test."""
    process = subprocess.Popen(command, start_new_session=True, text=True, **options)
    try:
        yield process
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


class Server:
    """A process that can be ended and then started again, with the same command and address."""

    def __init__(self, launch, is_ready=lambda: True, url=None):
        self.launch, self.is_ready, self.url = launch, is_ready, url
        self.stack = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def start(self):
        with ExitStack() as stack:
            self.process = stack.enter_context(self.launch())
            wait_until(lambda: self.process.poll() is not None or self.is_ready())
            assert self.process.poll() is None, f"{self.process.args} ended as it started."
            self.stack = stack.pop_all()

    def stop(self):
        self.stack.close()

    def send(self, number):
        os.killpg(self.process.pid, number)

    def kill(self, number=signal.SIGKILL):
        self.send(number)
        self.process.wait(PATIENCE)
        self.stop()


class Site:
    def __init__(self, folder, **settings):
        inherited = {key: value for key, value in os.environ.items() if key not in SETTINGS}
        # Compiling the project afresh would take a third of every command's start.
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)
        self.options = {"cwd": ROOT, "env": inherited | settings | {"AFTERMATH_DATA": str(folder)}}

    def start(self, *arguments, **options):
        return running([*AFTERMATH, *arguments], **self.options, **options)

    def run(self, *arguments):
        """Run a command that must succeed, and return what it prints."""
        command = [*AFTERMATH, *arguments]
        return subprocess.check_output(command, text=True, timeout=2 * PATIENCE, **self.options)

    def call(self, function):
        """Run a function of tests/config/scenes.py against this site's database."""
        code = f"from tests.config import scenes; scenes.{function}()"
        return self.run("shell", "--no-imports", "-c", code)


def get(port, path):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.read().decode(errors="replace")


@contextmanager
def serving(site, *, stopped_by):
    """`aftermath serve`, which must give its address, and stop without complaint."""
    port = free_port()
    with site.start("serve", "--port", str(port), stdout=PIPE, stderr=PIPE) as server:
        wait_until(lambda: listens(port) or server.poll() is not None)
        assert get(port, "/healthz") == (200, "ok")
        yield port
        server.send_signal(stopped_by)
        printed, errors = server.communicate(timeout=PATIENCE)
    assert f"http://127.0.0.1:{port}/" in printed
    assert (server.returncode, errors, listens(port)) == (0, "", False)


def program(name, package):
    """Debian keeps PostgreSQL's server programs off the path."""
    found = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=shutil.which(name))
    return found or pytest.skip(f"{name} is not installed; it comes with {package}.")


def redis_server():
    port, server = free_port(), program("redis-server", "Redis")
    command = [server, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return Server(
        lambda: running(command, stdout=DEVNULL),
        lambda: listens(port),
        f"redis://127.0.0.1:{port}/0",
    )


@contextmanager
def postgresql_server():
    port, initdb = free_port(), Path(program("initdb", "PostgreSQL")).resolve()
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with TemporaryDirectory(prefix="aftermath-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        setup = [initdb, "-D", folder, "-U", "aftermath", "-A", "trust", "-E", "UTF8", "--no-sync"]
        setup += ["--locale", "C.UTF-8", "--locale-provider", "icu", "--icu-locale", "en-GB"]
        subprocess.run(setup, user=user, cwd=folder, stdout=DEVNULL, check=True)
        address = ["-h", "127.0.0.1", "-p", str(port)]
        server = [initdb.with_name("postgres"), "-D", folder, "-F", "-k", "", *address]
        server += ["-c", "log_min_messages=fatal"]
        probe = [initdb.with_name("pg_isready"), "-q", "-U", "aftermath", *address]
        probe += ["-d", "postgres"]
        with Server(
            lambda: running(server, user=user, cwd=folder),
            lambda: subprocess.call(probe) == 0,
            f"postgres://aftermath@127.0.0.1:{port}/postgres",
        ) as started:
            yield started


@contextmanager
def redis():
    with redis_server() as server:
        yield server.url


@contextmanager
def postgresql():
    with postgresql_server() as server:
        yield server.url
