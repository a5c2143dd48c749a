"""Texts of claims near the border between true and false, of each kind that the prover knows.

Most are true claims with terms put for their variables, and then a slip or two. The others apply
steps of reasoning to random terms, with no care for the side conditions, which random hypotheses
may or may not supply.
"""

import re
from collections import defaultdict

from tests.benchmarks.corpus import CLAIMS, read_claims
from theorems.notation import claim_text
from theorems.terms.operators import operators

# A claim about numbers is of the first kind that it fits.
_REAL_KINDS = {
    "trigonometry": r"\b(?:sin|cos|a?tan)\(",
    "exp and log": r"exp|log|h\(",
    "radicals": r"sqrt|\^\(1/",
    "powers": r"\^\(?(?:[a-z]|\d\d)|factorial|binomial",
    "polynomials": "",
}

# A pattern, and what a match may become. These slips test a rule's side conditions.
_CONDITION_SLIPS = (
    (r"(?m)^ *given .*\n", ("",)),
    (r"(?m)(?<=^given )[^,\n]*?<=? (?=[^,\n]*<)", ("",)),
    (r"(?m)(?<=^given )[^,\n(]*(?:\([^,\n]*\))?[^,\n(]*, ", ("",)),
    (r"(?m), [^,\n]* [<>=!]=? [^,\n]*$", ("",)),
    (r"(?s)([<>]) (?!oo)(?=.*claim)", (r"\1= ",)),
    (r"(?s)([<>])= (?!.*claim)", (r"\1 ",)),
    (r"(?m)^ *integer .*\n(?![^[]*\[)", ("",)),
    (r"\b(?:independent|iid)\b", ("random", "independent")),
    (r"\bsigns\b", ("random",)),
    (r"\bfinite ", ("",)),
    (r"\b(?:exists|forall)\b", ("exists", "forall")),
    (r"\b(?:often|eventually)\b", ("often", "eventually")),
)
_SLIPS = (
    (r"(?<![\w.])\d+(?:\.\d+)?", (r"(\g<0> + 1)", r"(\g<0> - 1)", r"(\g<0>/2)", r"(2*\g<0>)")),
    (r"(?<![\w.^])\d+(?:\.\d+)?", (r"(\g<0> + 1/1000)", r"(\g<0> - 1/1000)")),
    (r"(?m)^claim .* [<>=]=? (?!oo).*", (r"\g<0> + 1/1000", r"\g<0> - 1/1000")),
    (r"[<>]=|[<>](?! oo)", ("<=", ">=", "==", "!=")),
    (r"==", ("<=", ">=", "<")),
    (r" \+ ", (" - ",)),
    (r" - ", (" + ",)),
    (r"(?<=\()-", ("",)),
    (r"(?<=\^)\d+", ("1", "2", "3", "4", "61")),
    (r"\b(?:exp|log|sqrt|abs|sin|cos|sinh|cosh|tanh)\(", ("exp(", "log(", "sqrt(", "abs(", "(")),
    (r"\b(?:exp|sin|cos|sinh|cosh|tanh)\(", ("sin(", "cos(", "sinh(", "cosh(", "tanh(")),
    (r"\b(?:max|min)\(", ("max(", "min(")),
    (r"\b(?:sum|prod)\(", ("sum(", "prod(", "sup(", "inf(")),
    (r"\b(?:sup|inf)\(", ("sup(", "inf(")),
    (r"\b(?:E|Var)\[", ("E[", "Var[")),
    (r"\b(?:union|intersection)\b", ("union", "intersection")),
    (r"(?<=-> )(?:oo|0|1)\b", ("oo", "-oo", "0", "1")),
    (r"(?<=== )[Oo]\(", ("O(", "o(")),
    (r"(?<=, )(?:-?oo|[01])(?=\))", ("oo", "0", "1", "2")),
    (
        r"(?<=~ )(?:Poisson|Exponential|Geometric|Bernoulli)",
        ("Poisson", "Exponential", "Geometric"),
    ),
    (r"\b(?:and|or)\b", ("and", "or")),
    (r"(?<=, )[01](?=, )|\b[01](?=\.\.)", ("0", "1", "2")),
    (r"(?<=\.\.)n\b|(?<=, )n(?=\))", ("n - 1", "n + 1")),
    (r"(?<=\[)[ijk](?=\])", (r"\g<0> + 1", "1", "n")),
    (r" given Z(?=[])])", ("", " given X")),
    (r"(?<=[-+*(\[])[XY]\b(?!\[)", ("X", "Y")),
    (r"(?<=[-+*(])[xyz]\b", ("x", "y")),
)
# What a variable V of a true claim may become. The claim stays true wherever it has a value.
_RATIONAL = ("-V", "2*V", "V/3", "V + 1", "1 - V", "V - 2", "V^2", "V^3", "V*r", "V + r")
_RATIONAL += ("V*(1 - V)", "3*V/2 - 1", "1/V")
_NUMBERS = (*_RATIONAL, "abs(V)", "exp(V)", "sqrt(V)", "max(V, 0)", "min(V, 1)")
_VARIABLES = {
    **{rf"\b{name}\b(?![\[(])": _NUMBERS for name in "xyzcp"},
    **{rf"\b{name}\b(?:\[[^][]*\])?": _NUMBERS for name in "abXY"},
    r"\bf\(\w\)": _NUMBERS,
}
# The refuter tries no negative size, so `n - 2` is what reaches a range that runs backward.
_SIZES = {r"\bn\b": ("V - 2", "V - 2", "V + 1")}
_VECTORS = {rf"\b{name}\b": ("-V", "2*V", "r*V", "V/3", "V + w0", "w0 - V") for name in "uv"}
# Left <= right, where some condition on the terms A and B holds.
_INEQUALITIES = (
    *(("A", "A"), ("A", "A + B^2"), ("A", "A + B"), ("A", "abs(A)"), ("min(A, B)", "A")),
    *(("A", "max(A, B)"), ("1 + A", "exp(A)"), ("log(A)", "A - 1"), ("2*A*B", "A^2 + B^2")),
    *(("0", "A*B"), ("0", "A^B"), ("A", "A^2"), ("sin(A)", "A"), ("cos(A)", "1")),
    *(("tanh(A)", "A"), ("A", "sinh(A)"), ("1", "cosh(A)"), ("floor(A)", "A"), ("A", "ceil(A)")),
    *(("sqrt(A)", "(1 + A)/2"), ("1/(1 + A)", "1"), ("1 + n*A", "(1 + A)^n"), ("n", "2^n")),
    *(("1", "factorial(n)"), ("binomial(n, k)", "2^n"), ("n", "n^2"), ("A", "A*sign(B)")),
)
_IDENTITIES = (
    *(("A/A", "1"), ("sqrt(A^2)", "A"), ("sqrt(A)^2", "A"), ("exp(log(A))", "A")),
    *(("log(A*B)", "log(A) + log(B)"), ("log(A^2)", "2*log(A)"), ("A^B", "exp(B*log(A))")),
    *(("sqrt(A*B)", "sqrt(A)*sqrt(B)"), ("(A^2)^B", "A^(2*B)"), ("A^(n + 1)", "A*A^n")),
    *(("exp(A + B)", "exp(A)*exp(B)"), ("abs(A)", "A*sign(A)"), ("floor(A + n)", "floor(A) + n")),
    *(("sum(A, j, 1, n)", "n*A"), ("sum(j, j, k, n)", "(n + k)*(n - k + 1)/2")),
    *(("prod(A, j, 1, n)", "A^n"), ("factorial(n + 1)", "(n + 1)*factorial(n)")),
    ("binomial(n + 1, k + 1)", "binomial(n, k) + binomial(n, k + 1)"),
)
_UNARY = tuple(
    name for name, op in operators().items() if op.function and op.names and op.arity == 1
)
_BINARY = ("A + B", "A - B", "A*B", "A/B", "A^B", "max(A, B)", "min(A, B)", "if(x > 0, A, B)")
# What is done to both sides S.
_STEPS = (
    *("S + A", "S*A", "S/A", "S^2", "S^A", "A^S", "-1/S", "max(S, A)"),
    *("sum(S, i, 1, n)", "sum(S*i, i, k, n)", "sum(S/i, i, 1, n)", "prod(S, i, 1, n)"),
    *(f"{name}(S)" for name in _UNARY),
)
_REAL_BOUNDS = ("_ > 0", "_ > 0", "_ >= 0", "_ >= 1", "0 < _ < 1", "0 <= _ <= 1", "_ != 0")
_REAL_BOUNDS += ("_ < 0", "_ > -1", "_^2 >= 4", "_ == 0", "x <= y", "x*y > 0")
_INTEGER_BOUNDS = ("_ >= 0", "_ >= 1", "_ >= 1", "_ >= -1", "_ >= 3", "0 <= k <= n")
# For a kind: what x and y become, its declaration, and how the sides are gathered.
_GATHERINGS = {
    "sums": ("a[j]", "b[j]", "", ("sum(S, j, 1, n)", "sum(S, j, k, n)", "sum(j*S, j, 0, n)")),
    "products": ("a[j]", "b[j]", "", ("prod(S, j, 1, n)", "prod(S, j, k, n)")),
    "suprema": ("a[j]", "b[j]", "", ("sup(S, j in 1..n)", "inf(S, j in 1..n)")),
    "means": ("X", "Y", "random X, Y", ("E[S]", "E[S]", "E[S*Y]", "Var[S]")),
    "probabilities": ("X", "Y", "random X, Y", ("P(S > c)", "P(S >= 1)", "P(S < c)")),
    "conditioning": ("X", "Y", "random X, Y", ("E[S given Y]", "P(S > c given Y)")),
}
COMPOSED_KINDS = (*_REAL_KINDS, *_GATHERINGS)


def real_kind(text):
    return next(kind for kind, pattern in _REAL_KINDS.items() if re.search(pattern, text))


def seeds():
    """True claims, by kind."""
    found, kind = defaultdict(list), None
    for line in (CLAIMS / "seeds.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            found[kind].append(line.replace("; ", "\n"))
    for claim in read_claims(CLAIMS / "real.jsonl"):
        found[real_kind(claim.text)] += [claim.text] * claim.true
    return dict(found)


def substituted(text, rng):
    """With a term for one variable, below the declarations."""
    start = re.search(r"(?m)^(?:given|claim) ", text).start()
    head, body = text[:start], text[start:]
    variables = _VARIABLES | (_VECTORS if "vector" in head else {})
    variables |= {} if "..n" in head else _SIZES
    if not (present := [pattern for pattern in variables if re.search(pattern, body)]):
        return text
    pattern = rng.choice(present)
    # Under an infinite law, the evaluator has closed forms for few functions.
    is_plain = "< oo" in body and variables[pattern] is _NUMBERS
    term = rng.choice(_RATIONAL if is_plain else variables[pattern])
    head = head.replace("vector ", "vector w0, ") if "w0" in term and "w0" not in head else head
    return head + re.sub(pattern, lambda match: f"({term.replace('V', match[0])})", body)


def mutated(text, rng):
    """With one slip."""
    slips = rng.choice((_CONDITION_SLIPS, _SLIPS))
    for pattern, changes in (*rng.sample(slips, len(slips)), *_SLIPS):
        if matches := list(re.finditer(pattern, text)):
            match = rng.choice(matches)
            return text[: match.start()] + match.expand(rng.choice(changes)) + text[match.end() :]
    return text


def varied(seed, rng):
    for _ in range(rng.choice((0, 1, 1, 1, 2))):
        seed = substituted(seed, rng)
    for _ in range(rng.choice((0, 1, 1, 1, 2))):
        seed = mutated(seed, rng)
    return seed


def _filled(template, **terms):
    def bracketed(match):
        term = terms[match[0]]
        return term if term.isalnum() else f"({term})"

    return re.sub(r"\b[ABS]\b", bracketed, template)


def _term(rng, depth):
    if depth == 0 or rng.random() < 0.5:
        return rng.choice(("x", "x", "x", "x", "y", "y", "n", "1", "2", "1/2", "-1", "0"))
    template = rng.choice(_BINARY) if rng.random() < 0.6 else f"{rng.choice(_UNARY)}(A)"
    return _filled(template, A=_term(rng, depth - 1), B=_term(rng, depth - 1))


def composed(kind, rng):
    """The kind and the text of a claim made by steps of reasoning."""
    is_real, is_identity = kind in _REAL_KINDS, rng.random() < 0.3
    terms = {"A": _term(rng, 1 + is_real), "B": _term(rng, is_real)}
    sides = [_filled(s, **terms) for s in rng.choice(_IDENTITIES if is_identity else _INEQUALITIES)]
    steps = rng.sample(_STEPS, rng.choice((0, 1, 1, 2))) if is_real else []
    for step in steps if is_real else [rng.choice(_GATHERINGS[kind][-1])]:
        other = _term(rng, 1)
        sides = [_filled(step, S=side, A=other) for side in sides]
    claim = (" == " if is_identity else rng.choice((" <= ",) * 5 + (" < ",))).join(sides)
    given = [
        rng.choice(_INTEGER_BOUNDS if name in "nk" else _REAL_BOUNDS).replace("_", name)
        for name in sorted(set(re.findall(r"\b[xynk]\b", claim)))
        if rng.random() < 0.85
    ]
    if is_real:
        return real_kind(claim), claim_text(claim, given, ["n, k"])
    x, y, declaration, _ = _GATHERINGS[kind]
    lines = [f"given {condition}" for condition in given] + [f"claim {claim}"]
    lines = [re.sub(r"\by\b", y, re.sub(r"\bx\b", x, line)) for line in lines]
    lines[:-1] = [line + " for j in 1..n" * ("[j]" in line) for line in lines[:-1]]
    return kind, "\n".join(["integer n, k", *filter(None, [declaration]), *lines])
