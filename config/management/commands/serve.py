import errno
import gc
import signal
import socket
from contextlib import suppress
from io import StringIO
from ipaddress import ip_address
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from accounts import owners
from config import environment
from web.links import served_at

EVERYWHERE = "0.0.0.0"


def network_addresses() -> list[str]:
    """This machine's addresses, with a home or club router's usual range first."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    ipv4 = [ip_address(each) for each in found if isinstance(each, str)]
    usable = [str(each) for each in ipv4 if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each))


def free_address(host: str, port: int) -> str:
    """The host as a number, if nothing listens there. The server itself would share the port."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        socket.create_server((str(address[0]), port), family=family).close()
    except (OSError, OverflowError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use, perhaps by another Aftermath. Stop that, or pick a --port."
            ) from None
        raise CommandError(f"Aftermath cannot listen on {host}, port {port}: {error}") from None
    return str(address[0])


def stop_with_the_terminal(server: Any) -> None:
    """The server would take a hang-up as a call to reload. Under `nohup` it stays ignored."""
    if hang_up := getattr(signal, "SIGHUP", None):
        is_ignored = signal.getsignal(hang_up) == signal.SIG_IGN
        handler = signal.SIG_IGN if is_ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(hang_up, handler))


class Command(BaseCommand):
    help = "Migrate, then serve the site. Without REDIS_URL, jobs run in the same process."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=environment.text("PORT") or 8000)
        parser.add_argument("--workers", type=int, default=1, help="processes; needs REDIS_URL")
        parser.add_argument("--no-migrate", action="store_true", help="leave that to another step")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1 or (workers > 1 and not settings.REDIS_URL):
            raise CommandError("Give one worker, or set REDIS_URL to have several.")
        claim = owners.unclaimed_link()
        # The server forks, and a connection must not be shared with the child.
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]
        server = Granian(
            "config.asgi:application",
            address=free_address(host, port),
            port=port,
            interface=Interfaces.ASGINL,
            websockets=False,
            workers=workers,
            log_level=LogLevels.error,
            workers_kill_timeout=5,
        )
        stop_with_the_terminal(server)
        server.on_startup(lambda: self.announce(host, port, claim))
        # Collecting garbage writes to every object, so the child would copy all that is loaded.
        gc.freeze()
        server.serve()

    def announce(self, host: str, port: int, claim: str = "") -> None:
        hosts = network_addresses() if host == EVERYWHERE and not settings.IS_BEHIND_HTTPS else []
        own = f"[{host}]" if ":" in host else host
        first, *others = (f"http://{each}:{port}/" for each in hosts or [own])
        with suppress(OSError):  # A full disk can still be read.
            served_at().write_text(first.rstrip("/"))
        self.stdout.write(f"Aftermath is at {first} (Ctrl-C stops it)")
        if others:
            self.stdout.write(f"If phones cannot reach that, try {' or '.join(others)}")
        if hosts:
            code = StringIO()
            segno.make(first).terminal(out=code, compact=True)
            self.stdout.write(code.getvalue())
        if claim:
            site = settings.SITE_URL or first.rstrip("/")
            self.stdout.write(
                f"This site has no owner. The first to open this link is it: {site}{claim}"
            )
        self.stdout.flush()
