"""The served site's peak memory while it exports a short and a long history. Linux only."""

import re
import socket
import time
from http.client import HTTPConnection
from pathlib import Path

MOST_GROWTH = 1.1
LONGEST_STALL = 120


def peak_megabytes(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def wait_until_idle(site):
    def ticks():
        return sum(map(int, Path(f"/proc/{site.process.pid}/stat").read_text().split()[13:15]))

    for _ in range(LONGEST_STALL):
        before = ticks()
        time.sleep(1)
        if ticks() - before < 3:
            return


def download(site, path, stall):
    """The lines and the bytes. A stalled client reads nothing until the server comes to rest."""
    connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)
    connection.request("GET", path)
    response = connection.getresponse()
    assert response.status == 200, response.status
    if stall:
        wait_until_idle(site)
    lengths = [len(line) for line in response]
    connection.close()
    return len(lengths), sum(lengths)


def measure_exports(sites, player):
    cases = {"CSV": ("csv", False), "JSON Lines": ("jsonl", False), "stalled": ("jsonl", True)}
    peaks = {name: [] for name in cases}
    for site in sites:
        site.start()
        try:
            for name, (extension, stall) in cases.items():
                Path(f"/proc/{site.process.pid}/clear_refs").write_text("5")  # Resets the peak.
                lines, size = download(site, f"/players/{player}/matches.{extension}", stall)
                peaks[name].append(peak := peak_megabytes(site))
                print(f"{name:<12}{lines:7,} lines {size / 2**20:6.1f} MB  peak {peak:.0f} MB")
        finally:
            site.kill()
    return [f"{name} export" for name, (short, long) in peaks.items() if long > MOST_GROWTH * short]
