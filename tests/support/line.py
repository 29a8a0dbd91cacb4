"""A network between a browser and a server of our own, on loopback, that can be cut."""

import socket
import threading
import time
from contextlib import suppress


class Line:
    """Give it to a `Visitor` as the server. `pace` slows what the browser sends, in bytes a second."""

    def __init__(self, server, pace=None):
        self.server, self.pace = server, pace
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.carried = []  # the size of each piece, in either direction
        self._sockets, self._up, self._deaf = [], True, set()
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.cut()
        self._listener.close()

    def cut(self):
        """End every connection, and refuse new ones."""
        self._up = False
        while self._sockets:
            with suppress(OSError):
                self._sockets.pop().shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._up = True

    def lose(self, *directions):
        """Swallow what the "browser" or the "server" sends on the open connections, and tell neither."""
        for index, each in enumerate(self._sockets):
            if ("browser", "server")[index % 2] in directions:
                self._deaf.add(each)

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                try:
                    assert self._up
                    server = socket.create_connection(("127.0.0.1", self.server.port))
                except (AssertionError, OSError):
                    browser.close()
                    continue
                self._sockets += [browser, server]
                for ends in ((browser, server, self.pace), (server, browser, None)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, pace):
        with suppress(OSError), source:
            while data := source.recv(2**16):
                if source not in self._deaf:
                    self.carried.append(len(data))
                    sink.sendall(data)
                time.sleep(len(data) / pace if pace else 0)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
