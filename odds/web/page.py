"""The front end's files, and what it needs to know before it can ask anything."""

from pathlib import Path
from typing import Any

import odds

STATIC = Path(__file__).with_name("static")


def policy(scripts: str = "", connections: str = "") -> str:
    """The content security policy: the page's own files, and the sources that are added."""
    sources = {
        "default-src": "'none'",
        "script-src": f"'self' {scripts}",
        "connect-src": f"'self' {connections}",
        **dict.fromkeys(("style-src", "img-src", "manifest-src", "worker-src"), "'self'"),
        **dict.fromkeys(("base-uri", "form-action"), "'none'"),
    }
    return "; ".join(f"{kind} {allowed.strip()}" for kind, allowed in sources.items())


def setup() -> dict[str, Any]:
    """The document `setup.json`, from which the forms are made while the evaluator loads."""
    return {"version": odds.__version__}
