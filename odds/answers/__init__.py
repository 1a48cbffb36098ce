"""A typed question in, a `Report` out. Nothing here parses flags, opens a path or prints."""

from functools import cache
from importlib import import_module


@cache
def import_all(package: str = __name__) -> None:
    """Import every module within this one, so that each question and view has registered itself."""
    from pkgutil import walk_packages

    for module in walk_packages(getattr(import_module(package), "__path__", []), f"{package}."):
        import_module(module.name)
