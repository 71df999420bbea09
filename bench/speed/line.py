"""A host at the far end of a slow line."""

import socket
import threading
import time
from pathlib import Path
from typing import Any

from tools.host import Host

PACKET = 16_384
ROUND_TRIP = 0.04


class SlowHost(Host):
    """All connections share the line. A browser's own throttling would miss its workers."""

    def __init__(self, folder: Path, bits_per_second: float) -> None:
        super().__init__(folder)
        self.bits_per_second = bits_per_second
        self._free_at = 0.0
        self._turn = threading.Lock()

    def get_request(self) -> tuple[socket.socket, Any]:
        connection, address = super().get_request()
        slowed = _SlowSocket(fileno=connection.detach())
        slowed.host = self
        return slowed, address

    def carry(self, size: int) -> None:
        """Returns when the line would have carried `size` more bytes."""
        seconds = 8 * size / self.bits_per_second
        with self._turn:
            # A sender that overslept may catch up by one packet's time.
            done = self._free_at = max(self._free_at, time.monotonic() - seconds) + seconds
        time.sleep(max(0, done - time.monotonic()))


class _SlowSocket(socket.socket):
    host: SlowHost

    def sendall(self, data: Any, flags: int = 0) -> None:
        if data[:5] == b"HTTP/":
            time.sleep(ROUND_TRIP)
        for start in range(0, len(data), PACKET):
            packet = data[start : start + PACKET]
            self.host.carry(len(packet))
            super().sendall(packet, flags)
