"""A typed question in, a `Report` out. Nothing here parses flags, opens a path or prints."""

from functools import cache
from importlib import import_module


@cache
def import_all() -> None:
    """Import every module here, so that each question and view has registered itself."""
    from pkgutil import walk_packages

    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
