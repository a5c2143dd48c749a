"""Hypothesis strategies for terms, statements, and worlds that give their names values.

Terms use the reals x and y, the integers n and k, the sequence a and the function g. With
`random=True` they also average over X and Y. Many are undefined in many worlds, on purpose.
"""

from fractions import Fraction

from hypothesis import strategies as st

from theorems.evaluation.world import Joint, Law, Table, World
from theorems.terms.binding import bind
from theorems.terms.statement import Names, Random, Statement, Variables
from theorems.terms.term import OUTCOMES, RELATIONS, Sort, Symbol, Term, make, number

REAL_NAMES = Symbol("x"), Symbol("y")
INTEGER_NAMES = Symbol("n", Sort.INTEGER), Symbol("k", Sort.INTEGER)
SEQUENCE = Symbol("a", Sort.REAL, (Sort.INTEGER,))
FUNCTION = Symbol("g", Sort.REAL, (Sort.REAL,))
RANDOM_NAMES = tuple(Symbol(name, Sort.REAL, (Sort.OUTCOME,)) for name in "XY")
DECLARATIONS = Names("integer", ("n", "k")), Names("function", ("g",))
RANDOM_DECLARATION = Random("random", tuple(Variables((name,)) for name in RANDOM_NAMES))

_UNARY = "neg abs sign floor ceil sqrt log exp sin cos tanh".split()
_BINARY = "add add mul mul div div max min".split()
_POWERS = [Fraction(power) for power in "2 3 0 -1 -2 1/2 1/3 -1/2".split()]
rationals = st.sampled_from([Fraction(value) for value in "0 1 -1 2 1/2 -3 4 -2/3".split()])


class _Builder:
    def __init__(self, draw, random=False, tables=True, indices=(), outcome=None):
        self.draw, self.random, self.tables = draw, random, tables
        self.indices, self.outcome = indices, outcome

    def pick(self, choices):
        return self.draw(st.sampled_from(choices))

    def inside(self, indices, outcome):
        return _Builder(self.draw, self.random, self.tables, indices, outcome)

    def integer(self):
        names = [symbol() for symbol in (*self.indices, *INTEGER_NAMES)]
        return self.pick([*names, number(1), number(3), names[0] - 2])

    def leaf(self):
        leaves = [symbol() for symbol in (*self.indices, *REAL_NAMES, *INTEGER_NAMES)]
        if self.outcome:
            leaves += [symbol(self.outcome()) for symbol in RANDOM_NAMES] * 2
        return self.pick([*leaves, number(self.draw(rationals))])

    def term(self, depth):
        if depth <= 0:
            return self.leaf()
        kinds = ["binary"] * 4 + ["unary"] * 2 + "leaf pow cancel if count repeat".split()
        kinds += ["table"] * self.tables + ["average"] * 3 * self.random
        first = self.term
        match self.pick(kinds):
            case "binary":
                return make(self.pick(_BINARY), first(depth - 1), first(depth - 1))
            case "unary":
                return make(self.pick(_UNARY), first(depth - 1))
            case "pow":
                return first(depth - 1) ** self.pick([*map(number, _POWERS), self.leaf()])
            case "cancel":
                t = first(depth - 1)
                inverses = make("exp", make("log", t)), make("sqrt", t) ** 2, 1 / (1 / t)
                return self.pick([t / t, t - t, 0 * t, *inverses])
            case "if":
                test = self.condition(depth - 1)
                return self.pick(
                    [make("if", test, first(depth - 1), first(0)), make("indicator", test)]
                )
            case "count":
                top, bottom = (self.pick([self.integer(), self.leaf()]) for _ in range(2))
                return self.pick([make("binomial", top, bottom), make("factorial", top)])
            case "repeat":
                return self.over(
                    self.pick(["sum", "sum", "prod", "sup", "inf"][: 3 + 2 * self.tables]),
                    _Builder.term,
                    depth - 1,
                )
            case "table":
                return self.pick([SEQUENCE(self.integer()), FUNCTION(first(depth - 1))])
            case "average":
                return self.average(depth - 1)
        return self.leaf()

    def over(self, op, body, depth):
        index = Symbol(f"#{len(self.indices)}", Sort.INTEGER)
        inner = self.inside((index, *self.indices), self.outcome)
        domain = make("range", self.integer(), self.integer())
        return make(op, domain, bind(index, body(inner, depth), "i"))

    def average(self, depth):
        op = self.pick(["E", "P", "Var"])
        outcome = Symbol(f"#outcome{depth}", Sort.OUTCOME)
        inner = self.inside(self.indices, outcome)
        body = bind(outcome, inner.condition(depth) if op == "P" else inner.term(depth), "ω")
        if not (self.outcome and self.draw(st.booleans())):
            return make(op, body)
        entry = Term("lambda", (RANDOM_NAMES[0](outcome()),), None, "i")
        known = make("tuple", make("vector", make("range", 1, 1), entry))
        return make(op, body, bind(outcome, known, "ω"), self.outcome())

    def condition(self, depth):
        match self.pick(["relation"] * 4 + ["and", "or", "not"] * (depth > 0)):
            case "not":
                return make("not", self.condition(depth - 1))
            case "and" | "or" as op:
                return make(op, self.condition(depth - 1), self.condition(depth - 1))
        return make(self.pick(list(RELATIONS)), self.term(depth), self.term(depth - 1))


@st.composite
def terms(draw, depth=3, random=False, tables=True):
    """Real terms that are not themselves random. Without `tables`, closed forms in x, y, n, k."""
    return _Builder(draw, random, tables).term(depth)


@st.composite
def conditions(draw, depth=2, random=False):
    """Hypotheses or conclusions. One with a random name holds at every outcome."""
    outcome = Symbol("#outcome", Sort.OUTCOME)
    builder = _Builder(draw, random, outcome=outcome if random else None)
    condition = builder.condition(depth)
    if draw(st.integers(0, 4)) == 4:
        quantified = builder.over("forall", _Builder.condition, depth)
        # The notation has no way to write a quantifier whose variable is unused.
        condition = quantified if quantified.args[1].args[0].loose else condition
    if outcome in condition.symbols:
        return make("forall", OUTCOMES, bind(outcome, condition, "ω"))
    return condition


@st.composite
def statements(draw, depth=2, random=False):
    hypotheses = draw(st.lists(conditions(1, random), max_size=2))
    conclusions = draw(st.lists(conditions(depth, random), min_size=1, max_size=2))
    declarations = (*DECLARATIONS, *[RANDOM_DECLARATION] * random)
    return Statement(declarations, tuple(hypotheses), tuple(conclusions))


@st.composite
def worlds(draw, random=False):
    values = {symbol.name: draw(rationals) for symbol in REAL_NAMES}
    values |= {symbol.name: Fraction(draw(st.integers(-3, 4))) for symbol in INTEGER_NAMES}
    for name in "ag":
        entries = {(Fraction(point),): draw(rationals) for point in range(3)}
        values[name] = Table(entries, draw(rationals))
    if not random:
        return World(values)
    atoms = draw(st.lists(st.tuples(rationals, rationals), min_size=1, max_size=3, unique=True))
    law = Law(dict.fromkeys(atoms, Fraction(1, len(atoms))))
    return World(values, (Joint((("X", None), ("Y", None)), law),))
