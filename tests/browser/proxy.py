"""A poor connection, on loopback, between a browser and the site."""

import socket
import time
from collections import Counter
from contextlib import contextmanager, suppress
from enum import Enum
from queue import SimpleQueue
from random import Random
from threading import Event, Thread

LONGEST_PING = 18
"""Bytes. Whatever a page sends on its socket that is longer is a move."""


class Fate(Enum):
    """What becomes of a POST, or of a move on a socket."""

    ARRIVES = "arrives"
    LATE = "late"
    LOST = "lost"
    ANSWER_LOST = "answer lost"
    ALL_CUT = "arrives, and every connection is cut"


def by_seed(seed, share):
    """Each kind of fault in turn, in a shuffled order, for this share of what is sent."""
    random, faults = Random(seed), [fate for fate in Fate if fate is not Fate.ARRIVES]
    while True:
        for fault in random.sample(faults, len(faults)):
            while random.random() > share:
                yield Fate.ARRIVES
            yield fault


class Proxy:
    """Set `delay` (seconds each way) and `fates` (an iterator) at any time."""

    LATE_BY = 1.2

    def __init__(self, site):
        self.site = site
        self.delay, self.fates, self.met = 0.0, iter(()), Counter()
        self._ends, self._flowing = set(), Event()
        self._flowing.set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    @contextmanager
    def holding(self):
        """Requests arrive, but all that the site sends waits until the end."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    def cut(self):
        for end in list(self._ends):
            self._hang_up(end)

    def close(self):
        self._hang_up(self._listener)
        self.cut()

    def _hang_up(self, *ends):
        for end in ends:
            self._ends.discard(end)
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                try:
                    _Connection(self, browser, socket.create_connection(self._address))
                except OSError:
                    browser.close()

    @property
    def _address(self):
        return "127.0.0.1", self.site.port


class _Connection:
    def __init__(self, proxy, browser, site):
        self.proxy, self.browser, self.site = proxy, browser, site
        self.is_socket, self.fate = False, Fate.ARRIVES
        proxy._ends |= {browser, site}
        for source, sink in [(browser, site), (site, browser)]:
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            on_the_way = SimpleQueue()
            Thread(target=self._read, args=(source, on_the_way), daemon=True).start()
            Thread(target=self._write, args=(sink, on_the_way), daemon=True).start()

    def _read(self, source, on_the_way):
        judge = self._request if source is self.browser else self._answer
        with suppress(OSError):
            while (data := source.recv(65536)) and (delay := judge(data)) is not None:
                on_the_way.put((time.monotonic() + delay, data))
        on_the_way.put(None)

    def _write(self, sink, on_the_way):
        with suppress(OSError):
            for due, data in iter(on_the_way.get, None):
                time.sleep(max(0, due - time.monotonic()))
                if sink is self.browser:
                    self.proxy._flowing.wait()
                sink.sendall(data)
        self.proxy._hang_up(self.browser, self.site)

    def _request(self, data):
        """How long these bytes take, or None if the connection breaks in their place."""
        if len(data) > LONGEST_PING if self.is_socket else data.startswith(b"POST "):
            self.fate = next(self.proxy.fates, Fate.ARRIVES)
            self.proxy.met[self.fate] += 1
        self.is_socket |= data.startswith(b"GET /ws/")
        return None if self.fate is Fate.LOST else self.proxy.delay

    def _answer(self, data):
        fate, self.fate = self.fate, Fate.ARRIVES
        if fate is Fate.ALL_CUT:
            self.proxy.cut()
        if fate in (Fate.ANSWER_LOST, Fate.ALL_CUT):
            return None
        return self.proxy.delay + (self.proxy.LATE_BY if fate is Fate.LATE else 0)
