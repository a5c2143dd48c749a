"""The docs of verified inequalities. `articles` runs the checks, and `building` renders them."""

from importlib.util import find_spec
from pathlib import Path

_HERE = Path(__file__).parent
# A wheel holds docs/ in this package. A clone has it at the top.
MANUAL = _HERE / "manual" if (_HERE / "manual").is_dir() else _HERE.parents[1] / "docs"
_EXTRA = ("furo", "jinja2", "math_core", "matplotlib", "myst_parser", "sphinx")


class SiteError(Exception):
    """The site cannot be written. The message gives the reason and the way out."""


def require_extra() -> None:
    if missing := [name for name in _EXTRA if find_spec(name) is None]:
        raise SiteError(
            f"the site needs the docs extra ({', '.join(missing)} not found):"
            ' in your clone of learning-theorems, run pip install ".[docs]"'
        )
