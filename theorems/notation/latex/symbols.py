"""The commands that are known, and the one spelling that each is given. No other is read."""

from theorems.terms.functions import functions
from theorems.terms.spelling import GREEK as _UNICODE_GREEK


def _table(text: str) -> dict[str, str]:
    """Each line is a spelling, then the others that mean it."""
    rows = [line.split() for line in text.strip().splitlines()]
    return {other: row[0] for row in rows for other in row[1:]}


GREEK = frozenset(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell "
    "varepsilon vartheta varphi varrho varsigma varkappa".split()
)
SPELLINGS = _table(r"""
    \le \leq \leqslant \leqq ≤ ⩽
    \ge \geq \geqslant \geqq ≥ ⩾
    \ne \neq ≠
    < \lt
    > \gt
    := \coloneqq \coloneq \triangleq \doteq ≔
    \cdot \times \cdotp × · ⋅
    * \ast \star ∗
    / \div ÷
    - − – ‑
    ' ’ ′
    \dots \ldots \cdots \dotsc \dotsb …
    \{ \lbrace
    \} \rbrace
    [ \lbrack
    ] \rbrack
    | \vert ∣
    \| \Vert ‖
    \langle ⟨
    \rangle ⟩
    \in ∈
    \forall ∀
    \infty ∞
    \sum ∑
    \prod ∏
    \land \wedge ∧ \cap
    \lor \vee ∨ \cup
    \lnot \neg
    \implies \Rightarrow \Longrightarrow ⇒
    \iff \Leftrightarrow \Longleftrightarrow ⇔
    \to \rightarrow \longrightarrow →
    \frac \dfrac \tfrac \cfrac \nicefrac \sfrac
    \binom \dbinom \tbinom
    : \colon
    \\ \cr \newline
    \ell ℓ
""") | {
    letter: "\\" + {"ε": "varepsilon", "ϵ": "epsilon", "φ": "varphi"}.get(letter, name)
    for letter, name in _UNICODE_GREEK.items()
}
FONTS = _table(r"""
    bold \mathbf \boldsymbol \bm \pmb \textbf \bf \vec
    script \mathcal \mathscr \mathfrak \cal
    double \mathbb \mathds \mathbbm \Bbb \mathbbold
    upright \mathrm \operatorname \mathsf \mathtt \rm \sf
    italic \mathit \it
""")
FONT_SWITCHES = frozenset({r"\bf", r"\cal", r"\rm", r"\sf", r"\it"})
ACCENTS = _table(r"""
    hat \hat \widehat
    bar \bar \overline
    tilde \tilde \widetilde
    under \underline
    check \check
""")
TEXTS = frozenset(r"\text \textrm \textit \textnormal \textup \textsf \textsc \mbox \emph".split())
FENCES = {
    **{"(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\lvert": r"\rvert"},
    **{r"\lVert": r"\rVert", r"\lfloor": r"\rfloor", r"\lceil": r"\rceil"},
    r"\llbracket": r"\rrbracket",
}
SIZES = frozenset(
    rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
)
WIDE_SPACES = frozenset(["~", "\\ ", r"\;", r"\enspace"])
SPACES = WIDE_SPACES | {" ", *r"\, \: \! \> \thinspace".split()}
GAPS = frozenset({r"\quad", r"\qquad", r"\hfill"})
# These leave the meaning alone.
SILENT = frozenset(
    r"""\displaystyle \textstyle \scriptstyle \limits \nolimits \nonumber \notag \allowbreak
    \qedhere \mathstrut \strut \small \footnotesize \scriptsize \normalsize \large \pause
    \displaybreak \mathop \mathrel \mathbin \mathord \boxed \smash \mathclap \lefteqn \MoveEqLeft
    \qed \checkmark \blacksquare \shoveleft \shoveright
    \alert \structure \uncover \visible \onslide""".split()
)
# These do too, and so does their first argument.
SILENT_WITH_ARGUMENT = frozenset(
    r"""\label \color \textcolor \colorbox \phantom \vphantom \hphantom \vspace \footnote
    \eqref \ref \cref \Cref \cite""".split()
)
ROWS = frozenset(
    "equation align aligned alignat alignedat flalign eqnarray split multline multlined gather "
    "gathered displaymath math array dmath IEEEeqnarray".split()
)
ROWS_WITH_ARGUMENT = frozenset({"alignat", "alignedat", "array", "IEEEeqnarray"})

RELATIONS = {r"\le": "<=", "<": "<", "=": "==", ":=": "==", r"\ne": "!=", r"\ge": ">=", ">": ">"}
# Each parts a chain as a relation does, and makes no claim that can be checked.
OTHER_RELATIONS = _table(r"""
    approximation \approx \simeq \cong ≈
    asymptotic \lesssim \gtrsim \asymp \ll \gg \propto \sim
    limit \to \xrightarrow \uparrow \downarrow \mapsto
    membership \in \notin \subset \subseteq \supset \supseteq
    identity \equiv
    order \prec \preceq \succ \succeq
    annotated \annotated
    unclear !=
""")
FUNCTIONS = {word: name for name, function in functions().items() for word in function.tex_names}
FUNCTIONS["tan"] = "tan"  # the notation reads it as a quotient
BINDERS = {"sum": "sum", "prod": "prod", "sup": "sup", "max": "sup", "inf": "inf", "min": "inf"}
COVERS = ("covering", "packing", "center")
AVERAGES = _table("""
    P Pr Prob
    Var Var var
    Cov Cov cov
""")
COUNTS = _table("""
    vcdim vcdim VCdim VCDim VC
    card card Card
    growth growth
    maxtraces maxtraces
    trace trace
""")
# Typed without a backslash, each of these is still a word and not a product.
WORDS = frozenset(
    {*FUNCTIONS, *BINDERS, *AVERAGES, *COUNTS, "lim", "arg", "argmin", "argmax"}
    | {"tr", "det", "dim", "mod", "gcd", "deg", "rank", "inf", "abs"}
) - {"sh", "ch", "sum", "prod"}
OPERATORS = frozenset({*FUNCTIONS, *BINDERS, "Pr"}) - {"sqrt", "sign", "sgn", "signe", "sh", "ch"}
