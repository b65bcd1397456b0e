"""Ports on loopback that are a test's own, and programs other than Boardbank that hold them."""

import socket
import threading
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def ports_in_a_row(count):
    """A socket for each, bound so that the system gives the port to nobody else.

    None listens yet, and on Linux a server can still take such a port.
    """
    while True:
        with ExitStack() as stack:
            row = [stack.enter_context(socket.socket()) for _ in range(count)]
            row[0].bind(("127.0.0.1", 0))
            try:
                for step, each in enumerate(row[1:], 1):
                    each.bind(("127.0.0.1", port_of(row[0]) + step))
            except (OSError, OverflowError):
                continue
            for each in row:
                each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            yield row
            return


def port_of(bound):
    return bound.getsockname()[1]


@contextmanager
def stranger(bound, answer=lambda request: b"HTTP/1.1 200 OK\r\n\r\n"):
    """Gives the list of the requests that it hears."""
    heard = []

    def serve():
        with suppress(OSError):
            while True:
                with bound.accept()[0] as connection, suppress(ConnectionError):
                    heard.append(connection.recv(10_000))
                    connection.sendall(answer(heard[-1]))

    bound.listen()
    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield heard
    finally:
        bound.shutdown(socket.SHUT_RDWR)
        thread.join()
