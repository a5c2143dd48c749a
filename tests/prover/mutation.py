"""Claims on the edge of truth, on which the prover and the refuter must never both succeed.

Half are true claims with a slip in them. The others apply steps of reasoning to random terms,
with no care for the side conditions, which random hypotheses may or may not supply.
"""

import random
import re
import traceback
from itertools import count, islice
from typing import NamedTuple

from tests.benchmarks.corpus import CLAIMS, read_claims, read_derivations
from theorems.checking.counterexamples import quick_search
from theorems.checking.proving import Attempt, Task
from theorems.kernel import Refused
from theorems.notation import NotationError, claim_text, read_block
from theorems.prover import Effort
from theorems.refuter import describe, refute
from theorems.terms.operators import operators
from theorems.terms.text import statement_lines

SOURCES = (CLAIMS / "real.jsonl", CLAIMS / "probability.thm")
FAULTS = ("contradicted", "refused", "crashed")
KINDS = ("proved", "refuted", "neither", *FAULTS)
WORK = 15_000
_EXAMPLES = 12

# A pattern, and what a match may become.
_SLIPS = (
    (r"(?<![\w.])\d+(?:\.\d+)?", (r"(\g<0> + 1)", r"(\g<0> - 1)", r"(\g<0>/2)", r"(2*\g<0>)")),
    (r"(?<![\w.^])\d+(?:\.\d+)?", (r"(\g<0> + 1/1000)", r"(\g<0> - 1/1000)")),
    (r"<=", ("<", "<", "==", ">=")),
    (r">=", (">", ">", "==", "<=")),
    (r"<(?!=)", ("<=", "<=", "!=")),
    (r">(?!=)", (">=", ">=", "!=")),
    (r"==", ("<=", ">=", "<")),
    (r" \+ ", (" - ",)),
    (r" - ", (" + ",)),
    (r"(?<=\()-", ("",)),
    (r"\b(?:exp|log|sqrt|abs|sin|cos|sinh|cosh|tanh)\(", ("exp(", "log(", "sqrt(", "abs(", "(")),
    (r"\b(?:exp|sin|cos|sinh|cosh|tanh)\(", ("sin(", "cos(", "sinh(", "cosh(", "tanh(")),
    (r"\b(?:max|min)\(", ("max(", "min(")),
    (r"\b(?:sum|prod|sup)\(", ("sum(", "prod(", "sup(", "inf(")),
    (r"\b(?:E|Var)\[", ("E[", "Var[")),
    (r"(?m)^ *given .*\n", ("",)),
    (r"(?m)(?<=given )[^,\n]*?<=? (?=.*<)", ("",)),
    (r"(?m)^ *integer .*\n", ("",)),
    (r"\b(?:independent|iid)\b", ("random", "independent")),
)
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


class Outcome(NamedTuple):
    kind: str
    text: str
    pruning: bool
    detail: str = ""

    def __str__(self):
        return f"{self.kind}, pruning {'on' if self.pruning else 'off'}: {self.detail}\n{self.text}"


def true_texts(paths):
    texts = []
    for path in paths:
        if path.suffix == ".jsonl":
            texts += [claim.text for claim in read_claims(path) if claim.true]
        else:
            steps = (step for block in read_derivations(path, true=True) for step in block.steps)
            texts += ["\n".join(statement_lines(step.statement)) for step in steps]
    return texts


def mutated(text, rng):
    places = [(list(re.finditer(pattern, text)), changes) for pattern, changes in _SLIPS]
    if not (places := [place for place in places if place[0]]):
        return text
    matches, changes = rng.choice(places)
    match = rng.choice(matches)
    return text[: match.start()] + match.expand(rng.choice(changes)) + text[match.end() :]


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


def generated(rng):
    is_identity = rng.random() < 0.3
    terms = {"A": _term(rng, 2), "B": _term(rng, 1)}
    sides = [_filled(s, **terms) for s in rng.choice(_IDENTITIES if is_identity else _INEQUALITIES)]
    for step in rng.sample(_STEPS, rng.choice((0, 1, 1, 2))):
        other = _term(rng, 1)
        sides = [_filled(step, S=side, A=other) for side in sides]
    claim = (" == " if is_identity else rng.choice((" <= ",) * 5 + (" < ",))).join(sides)
    given = [
        rng.choice(_INTEGER_BOUNDS if name in "nk" else _REAL_BOUNDS).replace("_", name)
        for name in sorted(set(re.findall(r"\b[xynk]\b", claim)))
        if rng.random() < 0.85
    ]
    return claim_text(claim, given, ["n, k"])


def trials(number, seed, sources=SOURCES):
    """Distinct readable claims, each with whether the search may prune."""
    rng, originals = random.Random(seed), true_texts(sources)

    def texts():
        seen = set(originals)
        for turn in count():
            text = generated(rng) if turn % 2 else mutated(rng.choice(originals), rng)
            for _ in range(8):
                text = mutated(text, rng) if turn % 2 == 0 and text in seen else text
            if text not in seen and _is_readable(text):
                seen.add(text)
                yield text, rng.random() < 0.5

    return list(islice(texts(), number))


def _is_readable(text):
    try:
        read_block(text)
    except NotationError:
        return False
    return True


def examine(text, pruning, work=WORK):
    """The prover goes first, so that no counterexample can shield it."""
    try:
        statement = read_block(text).statement
        if Attempt(Task(statement), Effort(work, pruning=pruning)).run() is None:
            return Outcome("refuted" if quick_search(statement, 0)[0] else "neither", text, pruning)
        if case := refute(statement, examples=_EXAMPLES).counterexample:
            detail = f"{case.judgement.status} at {describe(statement, case.world)}"
            return Outcome("contradicted", text, pruning, detail)
    except Refused as error:
        return Outcome("refused", text, pruning, str(error))
    except Exception:
        return Outcome("crashed", text, pruning, traceback.format_exc(limit=-2))
    return Outcome("proved", text, pruning)
