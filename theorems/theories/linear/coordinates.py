"""A statement about vectors, as one about their coordinates in the space of some dimension.

A world gives a vector `u` by the numbers `u.1`, `u.2`, ..., and a sequence or function of vectors
by as many tables.
"""

from functools import lru_cache

from theorems.evaluation.world import World
from theorems.terms.binding import apply, bind, fresh, shift
from theorems.terms.formulas import eq, over
from theorems.terms.recurrences import Parts
from theorems.terms.statement import Names, Statement
from theorems.terms.term import REALS, SPACE, ZERO, Sort, Symbol, Term, make
from theorems.theories.linear.vectors import binds_vectors, has_vectors, is_vector


def coordinate_name(name: str, k: int) -> str:
    return f"{name}.{k}"


def dimension_of(world: World) -> int:
    """The dimension in which `world` gives its vectors. A space has one at least."""
    return max([1, *(int(name.partition(".")[2]) for name in world.values if "." in name)])


def in_coordinates(statement: Statement, dimension: int) -> Statement:
    """What `statement` says of the Euclidean space of this dimension."""
    return _in_coordinates(statement, dimension) if has_vectors(statement) else statement


@lru_cache(maxsize=200)
def _in_coordinates(statement: Statement, dimension: int) -> Statement:
    plain = statement.unfolded
    space = _Space(statement.vectors, range(1, dimension + 1))
    return Statement(
        tuple(d for d in plain.declarations if not (isinstance(d, Names) and d.are_vectors)),
        tuple(map(space.scalar, plain.hypotheses)),
        tuple(map(space.scalar, plain.conclusions)),
    )


class _Space:
    def __init__(self, vectors: frozenset[str], axes: range, coded: frozenset[str] = frozenset()):
        """A vector of a ball is `coded`, as the sequence of its coordinates."""
        self.vectors, self.axes, self.coded = vectors, axes, coded

    def scalar(self, term: Term) -> Term:
        """A number or a condition. Every coordinate of a vector keeps all its numbers, so the
        result is defined exactly where `term` is."""
        match term:
            case Term("inner", (u, v)):
                return make("add", *(self.along(u, k) * self.along(v, k) for k in self.axes))
            case Term("pow", (Term("norm", (u,)), Term("number", _, 2))):
                return self.squared_norm(u)
            case Term("norm", (u,)):
                return make("sqrt", self.squared_norm(u))
            case Term("eq" | "ne" as op, (u, v)) if is_vector(u, self.vectors):
                each = (make(op, self.along(u, k), self.along(v, k)) for k in self.axes)
                return make("and" if op == "eq" else "or", *each)
            case Term("ball", (radius,)):
                codes = make("sequences", make("range", 1, len(self.axes)), REALS)
                short = make("le", make("norm", Term("bound", (), 0)), shift(radius, 1))
                return make("filter", codes, self.on_codes(Term("lambda", (short,), None, "v")))
            case Term(op, (domain, Term("lambda") as body)) if domain != SPACE and binds_vectors(
                domain
            ):
                return make(op, self.scalar(domain), self.on_codes(body))
            case Term("coded"):  # No world gives a vector its code.
                return make("coded", ZERO)
            case Term(op, (domain, body)) if domain == SPACE:
                variable = fresh(body.hint, Sort.REAL, body, taken=self.vectors)
                inside = _Space(self.vectors | {variable.name}, self.axes, self.coded)
                result = inside.scalar(apply(body, variable()))
                for k in reversed(self.axes):
                    result = make(op, REALS, bind(_coordinate(variable, k), result))
                return result
        return term.with_args(tuple(map(self.scalar, term.args)))

    def on_codes(self, body: Term) -> Term:
        variable = fresh(body.hint, Sort.REAL, body, taken=self.vectors)
        inside = _Space(self.vectors | {variable.name}, self.axes, self.coded | {variable.name})
        return bind(variable, inside.scalar(apply(body, variable())), body.hint)

    def coded_recurrence(self, parts: Parts) -> Parts:
        last = parts.step.args[0]
        variable = fresh(last.hint, Sort.REAL, last, taken=self.vectors)
        inside = _Space(self.vectors | {variable.name}, self.axes, self.coded | {variable.name})
        step = bind(variable, inside.code(apply(last, variable())), last.hint)
        steps, index = self.scalar(parts.steps), self.scalar(parts.place)
        return Parts(steps, parts.step.with_args((step,)), self.code(parts.start), index)

    def code(self, vector: Term) -> Term:
        """The sequence of its coordinates."""

        def at(i: Term) -> Term:
            return make("add", *(make("if", eq(i, k), self.along(vector, k), 0) for k in self.axes))

        return over("sequence", make("range", 1, len(self.axes)), at, "i")

    def squared_norm(self, u: Term) -> Term:
        return make("add", *(self.along(u, k) ** 2 for k in self.axes))

    def along(self, vector: Term, k: int) -> Term:
        match vector:
            case Term("entry", (code, index)):
                return make("entry", make("entry", code, self.scalar(index)), k)
            case Term("symbol", _, symbol) if symbol.name in self.coded:
                return make("entry", vector, k)
            case Term("symbol", args, symbol):
                return _coordinate(symbol, k)(*map(self.scalar, args))
            case Term("recurrence"):
                return make("entry", self.coded_recurrence(Parts.of(vector)).term, k)
            case Term("vadd", parts):
                return make("add", *(self.along(u, k) for u in parts)) if parts else ZERO
            case Term("decoded", (code,)):
                return self.along(code.args[0], k) if code.op == "coded" else vector
            case Term("vneg", (u,)):
                return -self.along(u, k)
            case Term("vmul", (a, u)):
                return self.scalar(a) * self.along(u, k)
            case Term("vdiv", (u, a)):
                return self.along(u, k) / self.scalar(a)
            case Term("vsum", (Term("vector", (indices, f)),)):
                return make("sum", self.scalar(indices), f.with_args((self.along(f.args[0], k),)))
        raise TypeError(f"{vector} is not a vector")


def _coordinate(symbol: Symbol, k: int) -> Symbol:
    return symbol._replace(name=coordinate_name(symbol.name, k))
