"""The kernel's rules as clauses that can follow "since". A rule that is not here goes unsaid."""

from collections.abc import Callable

from theorems.kernel import Proof
from theorems.prover.explanation_terms import balanced, simplest
from theorems.terms.term import ONE, ZERO, Term, make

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
    "tower": "E of a conditional expectation is the expectation",
    "known": "what is given can be taken out of a conditional expectation",
    "irrelevant": "conditioning on independent variables changes nothing",
    "choice": "the chosen member has the property if any member does",
    "trace_represents": "on the sample, each function agrees with one in the trace",
    "trace_size": "the growth function bounds the size of a trace",
}


def clause(node: Proof, show: Show, is_central: bool, part: Term | None = None) -> str | None:
    """`part` is what is used of the node's conclusion, if not all of it is."""
    if text := IDEAS.get(node.rule) or (_FACTS.get(node.rule) if is_central else None):
        return text.format(total="E" if node.args[0].op == "E" else "summation")
    match node.rule, node.args:
        case "cite", _:
            name = f"step {node.label[1:]}" if node.label.startswith("#") else node.label
            return f"{name} gives {show(concluded(node.conclusion if part is None else part))}"
        case _ if not is_central:
            return None
        case "almost_surely", (_, f):
            if f.args[0].loose:
                return "an event of probability 0 does not change an expectation"
            return "a positive variable has a positive mean"
        case "exp_tangent", (x, a):
            gap = simplest(x - a)
            return f"{show(make('exp', gap))} >= {show(ONE + gap)} (a tangent of exp)"
        case "log_tangent", (x, a) if x == ONE:
            return f"{show(make('log', a))} >= {show(1 - simplest(1 / a))} (a tangent of log)"
        case "log_tangent", (x, a):
            ratio = simplest(x / a)
            return f"{show(make('log', ratio))} <= {show(simplest(ratio - 1))} (a tangent of log)"
        case "enclosure", (term, _, _):
            return f"interval arithmetic gives {show(balanced(make('lt', ZERO, term)))}"
        case "enclosure", (term, _, _, *box):
            sides = zip(box[::3], box[1::3], box[2::3], strict=True)
            ranges = ", ".join(
                f"{show(low)} <= {show(x)} <= {show(high)}" for x, low, high in sides
            )
            return f"interval arithmetic gives {show(balanced(make('lt', 0, term)))} for {ranges}"
    return None


def gathering(node: Proof) -> str:
    """How a bound on each term becomes one on the whole."""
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
    return formula
