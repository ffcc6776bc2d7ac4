"""A TCP proxy on loopback that can lose a server's reply, or reset a connection."""

import select
import socket
import struct
import threading
from contextlib import suppress


class Proxy:
    """A connection that is quiet for `idle_seconds` is closed and reset. So is the one that carries
    the next request with `lose_reply_to` in it, once the server has answered."""

    def __init__(self, server_port, idle_seconds=None):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port, self.server_port = self.listener.getsockname()[1], server_port
        self.idle_seconds, self.lose_reply_to, self.resets = idle_seconds, None, 0
        threading.Thread(target=self.accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.close()

    def accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self.relay, args=[client], daemon=True).start()

    def relay(self, client):
        with (
            suppress(OSError),
            client,
            socket.create_connection(("127.0.0.1", self.server_port)) as server,
        ):
            other = {client: server, server: client}
            while ready := select.select(list(other), [], [], self.idle_seconds)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                other[ready[0]].sendall(data)
                if ready[0] is client and self.lose_reply_to and self.lose_reply_to in data:
                    self.lose_reply_to = None
                    server.recv(65536)
                    break
            self.resets += 1
            client.shutdown(socket.SHUT_WR)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
