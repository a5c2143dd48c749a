import pytest

from theorems.notation import documents

SUM = "1 + 1 == 2"


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        (r"\newcommand{\pw}[2][2]{{#2}^{#1}} $\pw{x} \le \pw[4]{y}$", "x^2 <= y^4"),
        ("\\newcommand{\\sq}% a square\n[1]{#1^2} $\\sq{x} \\ge 0$", "x^2 >= 0"),
        (r"\def\twice#1{2#1} $\twice x \le 1$", "2*x <= 1"),
        (r"\let\old\alpha \def\alpha{b} $\old^2 \le \alpha$", "alpha^2 <= b"),
        (r"\let\nc\newcommand \nc{\two}{2} $1+1=\two$", SUM),
        (r"\renewcommand{\P}{\mathbb{P}} $\P(X > 1) \le 1/2$", "P(X > 1) <= 1/2"),
        (r"\DeclareMathOperator{\V}{Var} $\V(X) \ge 0$", "Var[X] >= 0"),
        (r"\DeclarePairedDelimiter\abs\lvert\rvert $\abs*{x+1} \ge 0$", "abs(x + 1) >= 0"),
        (r"\def\c{2} {\def\c{3}} $1+1=\c$", SUM),
        (r"\def\be{\begin{equation}} \def\ee{\end{equation}} \be 1+1=2 \ee", SUM),
        (r"\newenvironment{eq}{\[}{\]} \begin{eq} 1+1=2 \end{eq}", SUM),
        (r"\newif\ifkey \ifkey $1=3$ \else $1+1=2$ \fi", SUM),
        (r"\newif\ifkey \keytrue \ifkey $1+1=2$ \else $1=3$ \fi", SUM),
        (r"\iffalse \ifdefempty{\a}{}{} $1=3$ \fi $1+1=2$", SUM),
        (r"\def\a{1} \def\b{2} \ifx\a\b $1=3$ \else $1+1=2$ \fi", SUM),
        (r"\def\a{2} \ifx\a\undefined \def\a{3} \fi $1+1=\a$", SUM),
        (r"\ifdefined\key $1=3$ \else $1+1=2$ \fi", SUM),
        (r"\def\key{10} \ifnum\key>9 $1+1=2$ \else $1=3$ \fi", SUM),
        (r"\ifodd\value{page} $1=3$ \else $1=4$ \fi $1+1=2$", SUM),
        (r"\def\a{1} \ifpdf \def\a{3} \else \def\a{4} \fi $1=\a$ $1+1=2$", SUM),
        (r"\ifthenelse{\boolean{key}} {$1=3$}{$1=4$} \ifdef\a{$1=5$}{} $1+1=2$", SUM),
        (r"\newcommand<>{\hl}[1]{\alert#2{#1}} $1+1=\hl<4>{2}$", SUM),
        (r"\[ 1+1 = \only<1>{?}\only<2->{2} \]", SUM),
        (r"\verb|$1=3$| \sout{$1=4$} \$ $1+1=2$ % $1=5$", SUM),
        (r"\begin{semiverbatim} $1=3$ \end{semiverbatim} $1+1=2$ \end{document} $1=4$", SUM),
    ],
)
def test_a_formula_is_read_as_tex_would_print_it(claims, text, claim):
    assert [found for _, found in claims(text)] == [claim]


@pytest.mark.parametrize(
    "fault",
    [r"\label{a", r"{\ref}", r"\ref[", r"\def\a", r"\iffalse", r"\newcommand{\a}{", "$x", r"\[ x"],
)
def test_something_left_open_does_not_hide_the_rest(claims, fault):
    assert claims(f"{fault}\n\n$1+1=2$") == [(3, SUM)]


def test_each_link_has_the_line_of_its_sign(claims):
    text = "\n\\begin{align}\n 1+1 &= 2 \\\\ % why\n % more\n &\\le 3\n\\end{align}"
    assert claims(text) == [(3, SUM), (5, "2 <= 3")]


@pytest.mark.parametrize(
    "definition", [r"\def\a{\a x}", r"\def\a{\a\a}", r"\def\b#1{#1#1} \def\a{\b\b}"]
)
def test_a_runaway_macro_costs_only_its_formula(read, definition):
    lost, kept = read(definition + r" $\a = 1$, $1+1=2$")
    assert "expands to over" in lost.questions[0].skipped and kept.questions[0].readings


def test_a_long_argument_is_no_runaway(claims):
    text = r"\newcommand{\slide}[1]{{#1}} \def\w{word} \slide{" + r"\w\ " * 3000 + "$1+1=2$}"
    assert claims(text) == [(1, SUM)]


def test_inputs_are_followed_once_and_a_missing_one_is_reported(read, tmp_path):
    (tmp_path / "mine.sty").write_text(r"\def\two{2}")
    (tmp_path / "part.tex").write_text("\n$1+1=\\two$ \\input{notes} \\end{document}")
    inner, missing, last = read(
        "\\usepackage{amsmath,mine} \\input part\n\n\\input{gone}\n$2+2=4$ \\input{part}"
    )
    assert (inner.file, inner.line, inner.source) == (str(tmp_path / "part.tex"), 2, "1+1=2")
    assert (missing.line, missing.missing) == (3, "gone.tex")
    assert (last.file, last.line) == ("", 4)


@pytest.mark.parametrize("suffix", ["tex", "md"])
def test_macros_come_from_another_file(claims, read, tmp_path, suffix):
    file = tmp_path / "defs.tex"
    assert "defs.tex" in read("$1=1$", suffix, [file])[0].error.message
    file.write_text(r"\newcommand{\two}{2}")
    assert claims(r"$1+1=\two$", suffix, [file]) == [(1, SUM)]


@pytest.mark.parametrize("limit", ["MOST_CHARACTERS", "MOST_FORMULAS"])
def test_a_document_past_a_limit_is_refused(read, monkeypatch, limit):
    monkeypatch.setattr(documents, limit, 5)
    (only,) = read("$1=1$ " * 6)
    assert "split it" in only.error.message
