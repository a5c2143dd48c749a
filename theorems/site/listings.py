"""The Python that a page shows."""

import inspect
import json
import shlex
from functools import partial
from pkgutil import resolve_name

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from theorems.library import ROLES, Role, Theorem
from theorems.site import SiteError
from theorems.site.articles import Article


def highlighted(source: str, language: str = "python") -> Markup:
    return Markup(highlight(source, get_lexer_by_name(language), HtmlFormatter()))


def reference_source(role: Role) -> str:
    return inspect.getsource(role.reference)


def implementation(name: str) -> tuple[str, str]:
    """The first line of the docstring of a name in `implemented_by`, and its source."""
    try:
        code = resolve_name(f"algorithms.{name}" if "." in name else f"algorithms:{name}")
        return (inspect.getdoc(code) or "").partition("\n")[0], inspect.getsource(code)
    except (AttributeError, TypeError, ValueError):
        raise SiteError(f"the package `algorithms` has no function or class {name}") from None


def command(entry: Theorem) -> str:
    path = [] if entry.is_recorded else [_library_name(entry)]
    role = entry.roles[0]
    return shlex.join(["theorems", "verify", *path, entry.id, "--using", f"{role}=mine:{role}"])


def _library_name(entry: Theorem) -> str:
    """Without its parents, so that a site does not show where it was built."""
    assert entry.library
    return entry.library.path.name + "/" * (entry.path != entry.library.path)


def example(entry: Theorem) -> str:
    """With the imports that a doctest of the library is given."""
    given = {"algorithms.": "import algorithms", "Fraction": "from fractions import Fraction"}
    code = [line for line in entry.example.splitlines() if line.startswith((">>>", "..."))]
    used = "\n".join(line for line in code if not line.startswith(">>> from "))
    return "".join(f">>> {line}\n" for name, line in given.items() if name in used) + entry.example


def usage(article: Article) -> str:
    """Lines that run as they stand."""
    entry = article.entry
    if article.is_one_block:
        return (
            "from theorems import check_file\n\n"
            f"for result in check_file({article.file!r}):\n"
            f"    if result.name == {article.title!r}:\n"
            "        print(result)  # each step, with its verdict\n"
        )
    quoted = partial(json.dumps, ensure_ascii=False)
    home = "library" if entry.is_recorded else f"library.load({quoted(_library_name(entry))})"
    lines = ["from theorems import library", "", f"theorem = {home}.get({quoted(entry.id)})"]
    if entry.formula or not entry.blocks:
        lines.append("print(theorem.formula)  # in LaTeX")
    else:
        lines.append("print(theorem.hypotheses, theorem.statement)  # in sympy")
    if entry.experiments:
        lines += [
            "for experiment in theorem.experiments:",
            "    tally = experiment.tally(examples=20, seed=0)",
            "    print(tally.checks, tally.failure)  # a counterexample, or None",
        ]
    if entry.testable_blocks:
        imports = ["from hypothesis import given, settings", ""]
        imports += ["import algorithms"] * bool(entry.roles)
        name = "test_finite_statements" if entry.formula else "test_it_holds"
        test = ["@settings(deadline=None)", "@given(theorem.cases)", f"def {name}(case):"]
        lines = [*imports, *lines, "", "", *test, *_assertion(entry.roles)]
    return "\n".join(lines) + "\n"


def _assertion(roles: tuple[str, ...]) -> list[str]:
    if not roles:
        return ["    theorem.assert_holds(case)"]
    return [
        "    theorem.assert_holds(",
        "        case,",
        *(f"        {name}=algorithms.{ROLES[name].exported_as or name}," for name in roles),
        "    )  # put your own code in place of a reference algorithm",
    ]
