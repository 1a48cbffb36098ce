"""The way in to the library, for the server's workers and for Pyodide alike."""

from odds.answers.wire import ask

__all__ = ["ask", "warm_up"]


def warm_up() -> None:
    """Load what the first tap needs."""
    ask('{"ask": "dealer", "upcard": "T"}')
