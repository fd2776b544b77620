"""Serve a built site to this machine only."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

USUAL_PORT = 8000


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # on Windows it would share a port that is taken


def server(site: Path, port: int = USUAL_PORT) -> ThreadingHTTPServer:
    """A server on `port`, or on a free port if that one is taken."""
    handler = partial(_QuietHandler, directory=str(site))
    try:
        return _Server(("127.0.0.1", port), handler)
    except OSError:
        return _Server(("127.0.0.1", 0), handler)
