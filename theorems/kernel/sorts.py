"""Well-formed terms. Every term of a proof passes through here."""

from fractions import Fraction

from theorems.terms.formulas import PRIVATE, Refused, require
from theorems.terms.functions import FUNCTIONS
from theorems.terms.term import COVERS, INFINITY, OUTCOMES, Sort, Symbol, Term

R, C, W, S, V = Sort.REAL, Sort.CONDITION, Sort.OUTCOME, Sort.SET, Sort.VECTOR
# The sorts of an operator's arguments, then of its result.
_SIGNATURES: dict[str, tuple[Sort, ...]] = {
    **{name: (R,) * (row.arity + 1) for name, row in FUNCTIONS.items()},
    **dict.fromkeys(("e", "pi"), (R,)),
    **dict.fromkeys(("div", "pow", "inner", "vmul", "vdiv"), (R, R, R)),
    **{"norm": (R, R), "vneg": (R, R), "vsum": (V, R)},
    **dict.fromkeys(("le", "lt", "eq"), (R, R, C)),
    **dict.fromkeys(("reals", "integers", "outcomes"), (S,)),
    **{"range": (R, R, S), "neg": (R, R), "indicator": (C, R), "if": (C, R, R, R), "card": (S, R)},
    **{"not": (C, C), "implies": (C, C, C), "in": (R, S, C), "finite": (S, C), "defined": (R, C)},
}
_ANY_NUMBER_OF = {"add": R, "mul": R, "vadd": R, "and": C, "or": C}
_BINDERS = {"forall": (C, C), "some": (C, R), "sum": (R, R), "prod": (R, R), "sup": (R, R)}
_DATA = {"number": Fraction, "bound": int, "symbol": Symbol, "interval": str}


def _plain(sort: Sort) -> Sort:
    return R if sort == Sort.INTEGER else sort


class Sorter:
    def __init__(self) -> None:
        self.closed: dict[Term, Sort] = {}
        self._admitted: dict[int, Term] = {}

    def admit(self, term: Term) -> None:
        """Raises Refused unless `term` is closed, has only the data it should, and no private name.

        This looks at every object, since 3, 3.0 and Fraction(3) are equal but divide differently.
        """
        require(not term.loose, "a bound variable has escaped its binder")
        pending = [term]
        while pending:
            node = pending.pop()
            if id(node) not in self._admitted:
                self._admitted[id(node)] = node
                require(type(node.data) is _DATA.get(node.op, type(None)), "a term has stray data")
                if node.op == "symbol":
                    require(not node.data.name.startswith(PRIVATE), "a reserved name")
                pending += node.args

    def sort(self, term: Term, scope: tuple[Sort, ...] = ()) -> Sort:
        """Raises Refused unless `term` is well formed, given the sorts of its loose variables."""
        if term.loose:
            require(term.loose <= len(scope), "a bound variable has escaped its binder")
            return self._sort(term, scope)
        if term not in self.closed:
            self.closed[term] = self._sort(term, ())
        return self.closed[term]

    def result(self, function: Term, arguments: tuple[Sort, ...], scope: tuple[Sort, ...]) -> Sort:
        for sort in arguments:
            require(function.op == "lambda" and len(function.args) == 1, "expected a function")
            function, scope = function.args[0], (_plain(sort), *scope)
        return self.sort(function, scope)

    def _sort(self, term: Term, scope: tuple[Sort, ...]) -> Sort:
        def are(args: tuple[Term, ...], *sorts: Sort) -> bool:
            return [self.sort(arg, scope) for arg in args] == list(map(_plain, sorts))

        match term:
            case Term("number", (), Fraction()):
                return R
            case Term("bound", (), int(index)) if index >= 0:
                return scope[index]
            case Term("symbol", args, Symbol(_, sort, arguments)) if are(args, *arguments):
                return _plain(sort)
            case Term(op, args) if op in _SIGNATURES and are(args, *_SIGNATURES[op][:-1]):
                if term.data is None and OUTCOMES not in args:
                    return _SIGNATURES[op][-1]
            case Term("interval", (low, high), "[]" | "[)" | "(]" | "()"):
                ends = (low,) * (low != -INFINITY) + (high,) * (high != INFINITY)
                if are(ends, *[R] * len(ends)):
                    return S
            case Term(op, args, None) if op in _ANY_NUMBER_OF:
                if are(args, *[_ANY_NUMBER_OF[op]] * len(args)):
                    return _ANY_NUMBER_OF[op]
            case Term("forall", (Term("outcomes", (), None), body), None):
                if self.result(body, (W,), scope) == C:
                    return C
            case Term(op, (domain, body), None) if op in _BINDERS and domain.op != "outcomes":
                if are((domain,), S) and self.result(body, (R,), scope) == _BINDERS[op][0]:
                    return _BINDERS[op][1]
            case Term("vector", (Term("range") as domain, body), None):
                if are((domain,), S) and self.result(body, (R,), scope) in (R, V):
                    return V
            case Term("tuple", args, None) if all(self.sort(a, scope) in (R, V) for a in args):
                return V
            case Term("E", (body,), None) if self.result(body, (W,), scope) == R:
                return R
            case Term("E", (body, sources, outcome), None) if are((outcome,), W):
                if (self.result(body, (W,), scope), self.result(sources, (W,), scope)) == (R, V):
                    return R
            case Term("integrable", args, None) if self.sort(Term("E", args), scope) == R:
                return C
            case Term("independent" | "identical", (draws,), None):
                if self.result(draws, (W,), scope) == V:
                    return C
            case Term("growth" | "vcdim" | "trace" as op, (members, values, *rest), None):
                others = {"growth": [R], "vcdim": [], "trace": [V] * max(len(rest), 1)}[op]
                arity = len(others) if op == "trace" else 1
                counted = self.result(values, (R,) * (1 + arity), scope) == R
                if counted and members.op != "outcomes" and are((members, *rest), S, *others):
                    return S if op == "trace" else R
            case Term(op, (members, vectors, *rest), None) if op in COVERS:
                numbers = [R] * (3 if op == "center" else 1)
                is_vector = (
                    self.result(vectors, (R,), scope) == V and vectors.args[0].op == "vector"
                )
                is_flat = is_vector and self.result(vectors.args[0].args[1], (R,), (R, *scope)) == R
                if is_flat and members.op != "outcomes" and are((members, *rest), S, *numbers):
                    return R
        raise Refused(f"an ill-formed `{term.op}` term")
