"""The kernel's rules as clauses that can follow "since". A rule that is not here goes unsaid."""

from collections.abc import Callable

from theorems.kernel import Proof
from theorems.prover.explanation_premises import Role
from theorems.prover.explanation_terms import balanced, is_identity, restates, simplest
from theorems.terms.binding import apply
from theorems.terms.formulas import both
from theorems.terms.term import ONE, ZERO, Symbol, Term, make, number

Show = Callable[[Term], str]

# Worth a mention only where the argument turns on them, not in a side condition.
_FACTS = {
    "exp_increasing": "exp is increasing",
    "log_increasing": "log is increasing",
    "circle": "sin^2 + cos^2 = 1",
    "quadrants": "sin is positive on (0, pi), and cos on (-pi/2, pi/2)",
    "floor_brackets": "rounding moves a number by less than 1",
    "binomial_support": "a binomial coefficient is at least 1 inside its range, and 0 outside",
    "covered": "each member is within the radius of a center",
    "least_cover": "a cover by m centers bounds the covering number",
    "growth_monotone": "the growth function increases",
    "trace_size": "there are at most growth(F, n) traces",
    "trace_represents": "each member agrees on the sample with one in the trace",
    "norm_squared": "the inner product is positive",
    "same_vector": "only the vector 0 has norm 0",
    "size": "a nonempty set has at least one element",
    "nonnegative": "{total} is monotone",
    "upper_bound": "a supremum is an upper bound",
    "least_upper_bound": "a supremum is the least upper bound",
    "maximum": "a supremum over a finite set is an upper bound, and is attained",
}
# Worth a mention wherever they occur.
IDEAS = {
    "taylor_limit": "a smooth function is continuous, and near a point is its Taylor polynomial",
    "angle_sum": "sin and cos of a sum expand",
    "binomial_by_factorials": "a binomial coefficient is a quotient of factorials",
    "pascal": "binomial coefficients obey Pascal's rule",
    "absorption": "neighboring binomial coefficients have a known ratio",
    "binomial_theorem": "the binomial theorem closes the sum",
    "inner_linear": "the inner product is bilinear",
    "linear": "{total} is linear",
    "term_below_sum": "a sum of nonnegative terms is at least any one of them",
    "swap": "sums and expectations commute",
    "split_range": "terms can be split off the end of the range",
    "shift_index": "the index can be shifted",
    "reverse_index": "the order of the terms can be reversed",
    "product_monotone": "a product of nonnegative factors is monotone",
    "product_of_exps": "exp turns a sum into a product",
    "independent_parts": "independent variables can be averaged one at a time",
    "independent_functions": "functions of independent variables are independent",
    "independent_product": "E of a product of independent factors is the product of their means",
    "same_law": "the draws have the same law",
    "identical_functions": "one function of draws with the same law gives the same law",
    "exchange": "swapping draws between two iid samples keeps their joint law",
    "flip_signs": "flipping fair signs keeps their law",
    "tower": "E of a conditional expectation is the expectation",
    "known": "what is given can be taken out of a conditional expectation",
    "irrelevant": "conditioning on independent variables changes nothing",
    "integral_linear": "the integral is linear",
    "integral_nonnegative": "the integral is monotone",
    "integral_split": "an integral is the sum of those over two parts of its interval",
    "integral_reversed": "exchanging the ends of an integral changes its sign",
    "substitution": "the variable of the integral can be changed",
    "tail_integral": "the mean of an increasing function of X >= 0 is an integral of its tails",
    "mean_by_density": "a mean is the sum or integral against the density",
    "choice": "the chosen member has the property if any member does",
    "trace_represents": "on the sample, each function agrees with one in the trace",
    "trace_size": "the growth function bounds the size of a trace",
}
# Proofs with these labels are told by name, and not by their steps.
NAMED = {
    "Cauchy-Schwarz": "an inner product is at most the product of the norms (Cauchy-Schwarz)",
    "Cauchy-Schwarz for sums": "the Cauchy-Schwarz inequality holds for sums and for means",
    "telescoping": "a sum of consecutive differences telescopes",
    "by parts": "summation by parts leaves terms that the bound covers one at a time",
    "Jensen": "Jensen's inequality applies, by the tangent at the average",
    "chords": "Jensen's inequality follows from the chords, by induction on the number of points",
    "each draw": "the event asks the same of each draw, so its indicator is a product",
    "limit": "an inequality that holds up to an end of an interval holds in the limit",
    "triangle inequality": "the norm of a sum is at most the sum of the norms",
    "a maximum through a sum": "Jensen's inequality bounds the mean of a maximum through a sum",
    "Stirling": "Stirling's formula bounds the log of a factorial",
    "series": "the difference of the sides, perhaps over an exp, grows from the lower end",
    "chord": "it is convex or concave, and 0 at two points",
}
# An infimum is minus the supremum of the negated terms.
_OF_INFIMA = {
    "upper_bound": "an infimum is a lower bound",
    "least_upper_bound": "an infimum is the greatest lower bound",
    "maximum": "an infimum over a finite set is a lower bound, and is attained",
}
# For a fact that is the very claim. Its formula would only say the claim again.
_IN_GENERAL = {
    "exp_tangent": "a tangent of exp lies below its graph",
    "log_tangent": "a tangent of log lies above its graph",
    "enclosure": "interval arithmetic separates the sides",
}
_WORDED_APART = ("cite", "theory", "almost_surely", "antiderivative")
# The theories' lemmas that a lecture uses without a word.
_ROUTINE = (
    *("eventually-", "entry-of-", "often-from-points", "limit-within", "limit-goes-on"),
    *("limit-of-equals", "limit-of-a-constant", "limit-on-a-part", "limit-is-near"),
    *("growing-function-is-infinite", "infinite-by-comparison", "exp-times-a-large-number"),
    *("root-of-a-", "log-of-a-multiple-of-exp", "exp-above-its-argument", "infinite-log"),
)
_LEMMA = "one can apply "
_AT_MOST_ONE = "a probability is at most 1"
# The second goes without saying beside the first.
_COVERED = (
    (_AT_MOST_ONE, "E is linear"),
    (_FACTS["maximum"], IDEAS["choice"]),
    (_OF_INFIMA["maximum"], IDEAS["choice"]),
    (IDEAS["independent_product"], IDEAS["independent_functions"]),
)


def has_words(node: Proof) -> bool:
    tables = _FACTS, IDEAS, _IN_GENERAL, _WORDED_APART
    return node.label in ("extreme", "example", "indirect", "instances", "far enough") or any(
        node.rule in told for told in tables
    )


def without_repeats(reasons: list[str]) -> list[str]:
    covered = {second for first, second in _COVERED if first in reasons}
    lemmas = [reason.removeprefix(_LEMMA) for reason in reasons if reason.startswith(_LEMMA)]
    others = [r for r in reasons if r not in covered and not r.startswith(_LEMMA)]
    return others + [_LEMMA + ", ".join(lemmas)] * bool(lemmas)


def clause(node: Proof, role: Role, show: Show, goal: Term, part: Term | None) -> str | None:
    """As a reason for `goal`. `part` is what is used of the node's conclusion, if not all of it."""
    if node.rule == "cite":
        name = f"step {node.label[1:]}" if node.label.startswith("#") else node.label
        return f"{name} gives {show(concluded(node.conclusion if part is None else part))}"
    if node.rule == "theory":
        return None if node.label.startswith(_ROUTINE) else _LEMMA + node.label
    if node.rule == "antiderivative":
        x = Symbol(node.args[1].hint)()
        integrand, big = (simplest(apply(f, x)) for f in (node.args[0].args[1], node.args[1]))
        return f"{show(big)} is an antiderivative of {show(integrand)}"
    if role == Role.CONDITION or _changes_nothing(node):
        return None
    if node.rule == "linear" and node.args[0].op == "sum" and is_one_point(node.args[0].args[0]):
        return "the sum has one term"
    text = NAMED.get(node.label) or IDEAS.get(node.rule)
    if role == Role.CENTRAL:
        text = text or evident(node) or (_OF_INFIMA if _is_infimum(node) else _FACTS).get(node.rule)
    if text:
        return text.format(total="E" if node.args and node.args[0].op == "E" else "summation")
    if role != Role.CENTRAL:
        return None
    if node.label == "extreme":
        return f"what is given for every {node.args[0].args[1].hint} holds at {show(node.args[1])}"
    if node.rule == "almost_surely":
        if node.args[1].args[0].loose:
            return "an event of probability 0 does not change an expectation"
        return "a positive variable has a positive mean"
    if (fact := _inequality(node)) is None:
        return None
    if node.rule != "enclosure":
        if restates(fact, concluded(goal)):
            return _IN_GENERAL[node.rule]
        is_above = node.rule == "exp_tangent" or node.args[0] == ONE
        relation = make("ge", *fact.args[::-1]) if is_above else fact
        return f"{show(relation)} (a tangent of {node.rule[:3]})"
    sides = zip(node.args[3::3], node.args[4::3], node.args[5::3], strict=True)
    box = ", ".join(f"{show(low)} <= {show(x)} <= {show(high)}" for x, low, high in sides)
    said = f"interval arithmetic gives {show(balanced(fact))}"
    return (_IN_GENERAL[node.rule] if restates(fact, concluded(goal)) else said) + (
        box and f" for {box}"
    )


def _inequality(node: Proof) -> Term | None:
    """What a tangent or an enclosure shows."""
    match node.rule, node.args:
        case "exp_tangent", (x, a):
            gap = simplest(x - a)
            return make("le", ONE + gap, make("exp", gap))
        case "log_tangent", (x, a) if x == ONE:
            return make("le", 1 - simplest(1 / a), make("log", a))
        case "log_tangent", (x, a):
            ratio = simplest(x / a)
            return make("le", make("log", ratio), simplest(ratio - 1))
        case "enclosure", (term, *_):
            return make("lt", ZERO, term)
    return None


def is_one_point(domain: Term) -> bool:
    return domain.op == "range" and is_identity(make("eq", *domain.args))


def _is_infimum(node: Proof) -> bool:
    return node.rule in _OF_INFIMA and node.args[0].args[1].args[0].op == "neg"


def _changes_nothing(node: Proof) -> bool:
    """Linearity for 0 + 1*t only puts a body in normal form, and a range shows its size."""
    if node.rule == "size":
        return node.args[0].op == "range"
    if node.rule == "integral_linear":
        return node.args[1::2] == (ONE,)
    return node.rule == "linear" and len(node.args) == 4 and node.args[1:3] == (ZERO, ONE)


def evident(node: Proof) -> str | None:
    """A bound on a sum or mean whose terms need no showing."""
    if node.rule != "nonnegative":
        return None
    if (domain := node.args[0].args[0]).op == "range":
        length = simplest(domain.args[1] - domain.args[0] + 1)
        if length == ZERO:
            return "the sum is empty"
    match balanced(make("le", 0, node.args[0].args[node.args[0].op == "sum"].args[0])):
        case Term("ge", (term, Term("number", _, 0))) | Term("le", (Term("number", _, 0), term)):
            whole = "a mean" if node.args[0].op == "E" else "a sum"
            if term.op == "pow" and term.args[1] == number(2):
                return f"{whole} of squares is nonnegative"
            if term.op in ("symbol", "indicator", "abs", "exp"):
                return f"{whole} of nonnegative terms is nonnegative"
        case Term("le", (Term("indicator"), Term("number", _, 1))) if node.args[0].op == "E":
            return _AT_MOST_ONE
    return None


def pieces(node: Proof, show: Show) -> list[str]:
    """How each part of the range of one variable is covered."""
    lines = [f"consider {show(node.conclusion.args[1])}"]
    for piece in node.premises:
        if piece.rule == "taylor":
            how = "Taylor models in interval arithmetic keep it positive"
        elif piece.rule == "discharge":
            is_point = piece.conclusion.args[0].op == "eq"
            how = (
                "its value is known"
                if is_point
                else "the leading term of its expansion is positive"
            )
        else:
            continue
        lines.append(f"  for {show(piece.conclusion.args[0])}, {how}")
    return lines


def gathering(node: Proof) -> str:
    """How a bound on each term becomes one on the whole."""
    if _is_infimum(node):
        return "take the infimum, which is the greatest lower bound"
    return {
        "E": "take expectations: E is linear and monotone",
        "sum": "add these up: summation is linear and monotone",
        "prod": "multiply these: a product of nonnegative factors is monotone",
        "sup": "take the supremum, which is the least upper bound",
    }[node.args[0].op]


def concluded(formula: Term) -> Term:
    """What a result says, without its hypotheses and its definedness."""
    while formula.op in ("implies", "and") and formula.args:
        formula = formula.args[-1]
    match formula:
        # An inner "at every outcome" only says that a conditional mean has a value.
        case Term("forall", (Term("outcomes") as outcomes, Term(_, (Term("and", parts),)) as f)):
            claims = (part for part in parts if outcomes not in part.args)
            return make("forall", outcomes, f.with_args((both(*claims),)))
    return formula
