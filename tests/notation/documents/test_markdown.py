import json

import pytest

SUM = "1 + 1 == 2"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("It costs $5, or 2+2=$4. From $3 to $4, $1+1=2$.", 1),
        ("Pay 2$ + 3 = 5$.\n\n$1+1=2 $", 3),
        ("```\n$1=3$\n```\n\n    $1=4$\n\n`$1=5$` ~~$1=6$~~ <!-- $1=7$ --> $1+1=2$", 7),
        ("A <pre-trained> net, <code>$1=3$</code>, https://a.example/$1=4$ and $`1+1=2`$", 1),
        ("> $$\n> 1+1\n> = 2\n> $$", 3),
        ("$$\n\\begin{align}\n1+1\n\n&= 2\n\\end{align}\n$$", 5),
        ("A stray $$ here.\n\nAnd then\n\n$$1+1=2$$", 5),
        ("1. item\n   ```math\n   1+1=2\n   ```", 3),
        ("```{prf:theorem} Sums\n$1+1=2$\n```", 2),
        ("\\newcommand{\\two}{\n  2}\n\n\\[ 1+1=\\two \\]", 4),
        ("$\\newcommand{\\two}{2}$\n\n\\\\(1+1=\\two\\\\)", 3),
        ("$0.5 = 50%$, $1+1=2$", 1),
    ],
)
def test_only_formulas_are_read_and_at_their_lines(claims, text, line):
    assert claims(text, "md") == [(line, SUM)]


def test_escapes_are_undone(claims):
    assert claims(r"$x\_1^2 &lt; 1$", "md") == [(1, "x_1^2 < 1")]


def notebook(*sources):
    cells = [{"cell_type": "code", "source": ["'$1=3$'"]}]
    cells += [{"cell_type": "markdown", "source": source} for source in sources]
    return json.dumps({"cells": cells}, indent=1)


@pytest.mark.parametrize(
    "source", [["Text\n", "\n", "$1+1=2$"], "Text\r\n\r\n$1+1=2$\n", ["Te", "xt\n", "$1+1=2$\n"]]
)
def test_a_notebook_gives_the_cell_and_the_line_of_the_file(read, source):
    text = notebook([], source)
    (found,) = read(text, "ipynb")
    assert found.name == "cell 3" and "1+1=2" in text.split("\n")[found.line - 1]


def test_macros_reach_later_cells(claims):
    assert claims(notebook(r"$\def\two{2}$", r"$1+1=\two$"), "ipynb")[0][1] == SUM


@pytest.mark.parametrize("text", ["", "{", "[]", '{"cells": 1}', "[" * 5000])
def test_a_broken_notebook_gets_the_way_out(read, text):
    assert "open it in Jupyter" in read(text, "ipynb")[0].error.message
