"""The Python that a page shows."""

import inspect

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from theorems.library import ROLES, Role
from theorems.site.articles import Article


def highlighted(source: str, language: str = "python") -> Markup:
    return Markup(highlight(source, get_lexer_by_name(language), HtmlFormatter()))


def reference_source(role: Role) -> str:
    return inspect.getsource(role.reference)


def notation(article: Article) -> str:
    """As its author typed it, without the comments that lead into the next block."""
    if article.entry:
        return article.entry.text.strip()
    lines = article.parts[0].block.source.split("\n")
    while lines[-1].strip()[:1] in ("", "#"):
        lines.pop()
    return "\n".join(lines)


def usage(article: Article) -> str:
    """Lines that run as they stand."""
    entry = article.entry
    if entry is None:
        return (
            "from theorems import check_file\n\n"
            f"for result in check_file({article.file!r}):\n"
            f"    if result.name == {article.title!r}:\n"
            "        print(result)  # each step, with its verdict\n"
        )
    lines = ["from theorems import library", "", f'theorem = library.get("{entry.id}")']
    lines.append(
        "print(theorem.hypotheses, theorem.statement)  # in sympy"
        if article.parts
        else "print(theorem.summary)"
    )
    if article.tests and article.tests.cases:
        imports = ["from hypothesis import given, settings", ""]
        imports += ["import algorithms"] * bool(entry.roles)
        test = ["@settings(deadline=None)", "@given(theorem.cases)", "def test_it_holds(case):"]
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
