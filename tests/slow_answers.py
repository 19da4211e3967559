"""A proxy on loopback that passes every request on, but holds back answers or loses a POST's."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

from tests.faults.straining import eventually


class SlowAnswers(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target, self.url = target, f"http://127.0.0.1:{self.server_address[1]}"
        self.answers, self.loses, self.open = 0, False, threading.Event()
        self.open.set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @contextmanager
    def holding(self):
        self.answers = 0
        self.open.clear()
        try:
            yield
        finally:
            self.open.set()

    @contextmanager
    def losing(self):
        self.loses = True
        yield
        self.loses = False

    def wait_for_answers(self, count):
        eventually(lambda: self.answers >= count)


class _Connection(socketserver.BaseRequestHandler):
    posted = False

    def handle(self):
        link = self.server
        with suppress(OSError), socket.create_connection(("127.0.0.1", link.target)) as site:
            threading.Thread(target=self._pass_on, args=[site], daemon=True).start()
            while data := site.recv(65536):
                if self.posted:
                    self.posted = False
                    link.answers += 1
                    if link.loses:
                        return
                link.open.wait()
                self.request.sendall(data)

    def _pass_on(self, site):
        with suppress(OSError):
            while data := self.request.recv(65536):
                self.posted |= data.startswith(b"POST ")
                site.sendall(data)
            site.shutdown(socket.SHUT_WR)
