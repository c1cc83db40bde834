"""A stand-in for Discord, on the loopback interface."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

SECRET = "hush-hush_0123456789wxyz"


class Chat(ThreadingHTTPServer):
    """Gives the answers it is told to, in turn, and then 200s. `meanwhile` runs before each."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.address = f"{self.origin}/api/webhooks/42/{SECRET}"
        self.requests, self.answers, self.meanwhile = [], [], lambda: None
        Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def will_answer(self, status, headers=None, body="{}", times=1):
        self.answers += [(status, headers or {}, body)] * times

    @property
    def posts(self):
        return [message["content"] for _, _, message in self.requests]

    def handle_error(self, request, client_address):
        """A client that has timed out is no longer there to be answered."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        chat = self.server
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        chat.requests.append((self.path, self.headers, message))
        chat.meanwhile()
        status, headers, body = chat.answers.pop(0) if chat.answers else (200, {}, "{}")
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        self.server.requests.append((self.path, self.headers, {"content": "A followed redirect"}))

    def log_message(self, *args):
        pass
