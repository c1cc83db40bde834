"""Mail and chat over TLS, to stand-ins on the loopback interface."""

import ssl
from contextlib import nullcontext

import certifi
import pytest
import trustme
from aiosmtpd.controller import Controller
from django.core.mail import send_mail

from campaigns.core.notices import discord
from campaigns.core.notices.failures import Undelivered
from tests.campaigns.core.notices.chat import Chat
from tests.config.site import free_port
from web.tls import trusting


@pytest.fixture(params=[True, False], ids=["known to certifi", "a stranger"])
def certificate(request, monkeypatch, tmp_path):
    """A server's context, and whether to trust it, on a machine with no authorities of its own."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if request.param else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setattr(certifi, "where", lambda: str(tmp_path / "ca.pem"))
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    trusting.cache_clear()
    yield context, request.param
    trusting.cache_clear()


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(envelope.rcpt_tos)
        return "250 OK"


def test_mail(certificate, settings):
    (context, is_trusted), mailbox, port = certificate, Mailbox(), free_port()
    settings.EMAIL_BACKEND, settings.EMAIL_USE_TLS = "web.tls.EmailBackend", True
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    server = Controller(mailbox, "127.0.0.1", port, tls_context=context, require_starttls=True)
    server.start()
    try:
        with nullcontext() if is_trusted else pytest.raises(ssl.SSLCertVerificationError):
            send_mail("Hello", "There", None, ["sam@club.test"])
    finally:
        server.stop()

    assert mailbox == [["sam@club.test"]] * is_trusted


def test_chat(certificate, settings):
    context, is_trusted = certificate
    with Chat(context) as chat:
        settings.WEBHOOK_ORIGINS = [chat.origin]
        with nullcontext() if is_trusted else pytest.raises(Undelivered, match="not be reached"):
            discord.send(chat.address, "Hello")
        chat.shutdown()

    assert chat.posts == ["Hello"] * is_trusted
