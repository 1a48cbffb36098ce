"""`odds site`."""

from pathlib import Path

import click


@click.command()
@click.argument("folder", type=Path, metavar="DIR")
@click.option(
    "--runtime",
    type=Path,
    metavar="DIR",
    help="Copy Pyodide and its NumPy from here. Default: load them from Pyodide's CDN.",
)
def site(folder: Path, runtime: Path | None) -> None:
    """The same page as static files, for any web host.

    \b
    Examples:
      odds site public
      odds site public --runtime pyodide
    """
    from odds.web.site import write_site

    size = write_site(folder.expanduser(), runtime and runtime.expanduser())
    click.echo(f"Wrote the site to {folder} ({size / 1e6:.1f} MB).")
    click.echo(f"To try it: python -m http.server --bind 127.0.0.1 --directory {folder}", err=True)
