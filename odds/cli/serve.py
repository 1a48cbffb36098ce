"""`odds serve`."""

import os
import sys
import threading
from collections.abc import Sequence

import click

from odds.cli.commands import Whole
from odds.support.errors import OddsError, require_range

MAX_PORT = 65_535


def _open_page(address: str) -> None:
    import webbrowser

    # With no screen, a text browser would take over the terminal.
    if sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


@click.command()
@click.option("--port", type=Whole(), help="0 takes any free port. [8021, if it is free]")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="0.0.0.0 shares the page with a trusted network. [127.0.0.1]",
)
@click.option("--open/--no-open", "opens", default=True, help="Open the page in a browser. [open]")
def serve(port: int | None, host: str, opens: bool) -> None:
    """The calculator in your browser.

    \b
    Examples:
      odds serve
      odds serve --host 0.0.0.0 --port 8000
    """
    if port is not None:
        require_range("--port", port, 0, MAX_PORT)
    if not host.strip():
        raise OddsError("--host is empty: give an address, such as 0.0.0.0, or leave it out.")
    try:
        from odds.web.server import run
    except ModuleNotFoundError:
        raise OddsError(
            "odds serve needs the optional extra 'web': pip install starlette uvicorn websockets."
        ) from None

    def ready(address: str, shared: Sequence[str]) -> None:
        click.echo(address)
        if shared:
            click.echo(f"Anyone on your network can use it, at {' or '.join(shared)}", err=True)
        else:
            click.echo("To let friends on your network in, add --host 0.0.0.0.", err=True)
        click.echo("Ctrl-C stops the server.", err=True)
        if opens:
            _open_page(address)

    run(host.strip(), port, ready)
