import pytest

from theorems import check_file


@pytest.fixture
def check(tmp_path):
    def results(text, suffix="tex"):
        path = tmp_path / f"notes.{suffix}"
        path.write_text(text, encoding="utf-8")
        return check_file(path, timeout=2)

    return results


def verdicts(results):
    return [step.verdict for result in results for step in result.steps]


def test_each_link_is_judged_alone(check):
    (chain,) = check(r"\[ 1+1 = 2 = 3 \le \spadesuit \]")
    assert verdicts([chain]) == ["proved", "refuted", "skipped"]
    assert chain.verdict == "refuted"


def test_a_guess_is_shown_and_its_comment_proves_the_formula(check):
    (result,) = check(r"$x + 1/x \ge 2$")
    (step,) = result.steps
    assert step.verdict == "needs-context" and step.counterexample and not result.binding_verdicts
    assert verdicts(check(step.comment + "\n" + r"$x + 1/x \ge 2$")) == ["proved"]


def test_a_proof_takes_its_theorems_conditions(check):
    text = r"""\newtheorem{satz}{Theorem}
    \begin{satz} If $x > 0$, then $x^5 > 0$. \end{satz}
    \begin{proof} First, $x^3 > 0$. \end{proof}"""
    step = check(text)[-1].steps[0]
    assert (step.verdict, step.context) == ("proved", ("given x > 0",))


@pytest.mark.parametrize(
    "text",
    [
        "Suppose not; then $0 = 1$, a contradiction.",
        "It is false that $2+2=5$.",
        "We don't have $2+2=5$.",
        "Is $2^{10} < 1000$?",
        "Modulo 5, $3+4=2$.",
        r"So $0.5 = 50$\%.",
        "So $1+2$ + $3=6$.",
        r"\[ 1+2+3 = 1 \] \[ + 5 \]",
        r"$0 \log 0 = 0$",
        r"$\log 8 = 3$",
        "Let $f(x) = x^2$. The other one has $f(2) + 1 = 3$.",
        "% thm: section real x\nSolve $x^2 = 4$.",
        "% thm: section real x\nFor $x$ large enough, $x^2 > 9x$.",
        "% thm: section real x\nFor $x \\gg 1$, $x^2 > 9x$.",
        "% thm: section real x\nLet $x < 1$ and $x > 9$. Now $x^2 > 9x$.",
        "% thm: section real x\n$x^2 > y$",
    ],
)
def test_what_may_be_true_as_meant_is_not_refuted(check, text):
    results = check(text)
    assert "needs-context" in verdicts(results)
    assert not any(result.binding_verdicts for result in results)


@pytest.mark.parametrize(
    "text",
    [
        "That was not false. Now $2+2=5$. Why?",
        "% thm: real x\nSolve $x^2 = 4$.",
        "% thm: section real x\nNow $x^2 > x$.",
        "% thm: given x > 0\nFor $x > 0$ we have $x^2 > x$.",
        r"\[ x^2 > x \quad \forall x > 0 \]",
    ],
)
def test_what_the_author_pinned_down_is_refuted(check, text):
    assert check(text)[-1].binding_verdicts == {"refuted"}


@pytest.mark.parametrize(
    "text",
    [
        r"If $x^2 \le y$ holds, clearly \[ y \ge x^2. \]",
        "Thus $x = 2y$. So $2y = x$.",
        r"\begin{lemma} Then $x \le 1$. \end{lemma} \begin{proof} So $2x \le 2$. \end{proof}",
        r"If $x > 1$ then $x^2 > x$. In general, $x^3 \ge x$.",
    ],
)
def test_nothing_is_proved_from_itself_or_from_a_closed_case(check, text):
    assert check(text)[-1].verdict in ("skipped", "needs-context")


def test_a_verdict_comes_with_the_hypotheses_of_its_comments(check):
    text = "% thm: section given x >= 0\n% thm: given x <= 1\n$x^2 \\le x$"
    (step,) = check(text)[0].steps
    assert (step.verdict, step.remarks) == ("proved", ["taking: given x >= 0; given x <= 1"])


def test_a_condition_that_a_comment_leaves_out_is_named(check):
    (step,) = check("% thm: given x > 0\nFor $x > 1$ we have $x^2 > x$.")[-1].steps
    assert step.verdict == "needs-context" and "the prose also has `given x > 1`" in step.detail
    assert step.comment == "% thm: given x > 0; given x > 1"


@pytest.mark.parametrize("header", ["", "% thm: section given x > 0\n"])
def test_a_rounded_value_is_no_fault(check, header):
    assert verdicts(check(header + r"$\pi = 3.14$, $\pi = 3.24$")) == ["skipped", "refuted"]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("tex", "\\section{A}\n% thm: section real x; given x > 0\n@\\subsection{B}@\\section{C}@"),
        ("tex", "\\section{A} Text.\n% thm: section given x > 0\n\\section{B}@@\\section{C}@"),
        ("tex", "\\section{A}\n% thm: section given x > 0\n@\\subsection{B}@% thm: section end\n@"),
        ("md", "A\n===\n<!-- thm: section\n given x > 0\n-->\n@## B\n@C\n===\n@"),
    ],
)
def test_a_sections_context_ends_with_it(check, suffix, text):
    results = check(text.replace("@", "\n$x^3 > 0$\n\n"), suffix)
    assert verdicts(results) == ["proved", "proved", "needs-context"]
    assert results[1].repeats == results[0].line and results[1].seconds == 0


def test_a_formula_or_a_section_can_be_skipped(check):
    text = "% thm: skip a joke\n$1=2$ $1=3$\n% thm: section skip\n$1=4$\n% thm:label\n$1=5$"
    assert verdicts(check(text)) == ["skipped", "refuted", "skipped", "skipped"]


@pytest.mark.parametrize("comment", ["given x >", "show x > 0", "by no-such-result"])
def test_a_bad_comment_is_unreadable_and_spares_the_rest(check, comment):
    first, *_, last = check(f"% thm: {comment}\n$x^2 \\ge 0$\n\n$1+1=2$")
    assert first.binding_verdicts == {"unreadable"} and last.verdict == "proved"


def test_a_comment_without_a_formula_is_unreadable(check):
    stray = check("$1+1=2$\n% thm: skip")[-1]
    assert (stray.verdict, stray.line) == ("unreadable", 2)
