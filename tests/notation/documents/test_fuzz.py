"""Any text gives excerpts at lines that it has, and long runs of one opening come to an end."""

import json
import os
import random

import pytest

PARTS = r"""$ $ $ $$ \[ \] \( \) { } { } [ ] < > # #1 #2 % & \\ \ ` ``` ~~ <!-- --> ::: --- = = \le
    + x y 1 2 . , ? ; \a \a \b \def \def\a \def\b#1 \let \let\a \newcommand \newcommand{\a}[1]
    \newcommand<> \newenvironment{e} \begin{e} \end{e} \begin \end \begin{align} \end{align}
    \begin{proof} \end{proof} \begin{lemma} \newtheorem \newif \newif\ifa \ifa \atrue \iftrue
    \iffalse \else \fi \input \input{notes} \import \usepackage \section \label \verb \text \only
    \DeclareMathOperator \DeclarePairedDelimiter \NewDocumentCommand \?? @ é if then let
    $x>0$ $x^2>x$ $y=2x$ $1=2$ \[x^3>0\] {math} {note}""".split()
PARTS += [" ", " ", "\n", "\n", "\n\n", "\r", "\0", "\x0c", "\n# ", "\n> ", "\n    ", "\n- "]
PARTS += ["% thm: ", "<!-- thm: ", "section ", "skip", "end", "real x", "given x > 0", "by "]
ROUNDS = int(os.environ.get("THEOREMS_FUZZ_ROUNDS", "150"))


@pytest.mark.parametrize("suffix", ["tex", "md", "ipynb"])
def test_random_text_never_crashes(read, suffix):
    rng, seen = random.Random(suffix), 0
    for _ in range(ROUNDS):
        text = "".join(rng.choices(PARTS, k=rng.randint(1, 40)))
        if suffix == "ipynb":
            cell = {"cell_type": "markdown", "source": text.splitlines(keepends=True)}
            text = json.dumps({"cells": [cell]}, indent=1)
        for excerpt in read(text, suffix):
            lines = [excerpt.line, *(question.line for question in excerpt.questions)]
            assert 1 <= min(lines) <= max(lines) <= text.count("\n") + text.count("\r") + 1, text
            assert excerpt.error or all(q.readings or q.skipped for q in excerpt.questions), text
            seen += 1
    assert seen > ROUNDS / 5


@pytest.mark.parametrize(
    ("suffix", "unit"),
    [("md", unit) for unit in (r"\[", r"\(", r"\[2pt]", r"\begin{align}", "` ``", "$a ")]
    + [("tex", unit) for unit in ("$ {", "{", "% \n", r"\url{")],
)
def test_a_long_run_of_openings_hides_nothing_after_it(claims, suffix, unit):
    assert claims(unit * (30_000 // len(unit)) + "\n\n$1+1=2$", suffix)[-1][1] == "1 + 1 == 2"


def test_a_long_run_of_open_arguments_is_refused(read):
    (only,) = read(r"\label{" * 5000)
    assert "a } is missing" in only.error.message
