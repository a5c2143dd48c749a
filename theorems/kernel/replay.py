"""Proofs as data, and their replay against a statement."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import InitVar, dataclass, replace
from functools import lru_cache

from theorems.kernel import arithmetic
from theorems.kernel.axioms import name_of, statements
from theorems.kernel.meaning import Meaning
from theorems.kernel.problems import Problem, problem_of
from theorems.kernel.rules import SCHEMAS
from theorems.kernel.solver import Solver
from theorems.kernel.sorts import Sorter
from theorems.terms.binding import apply, substitute
from theorems.terms.formulas import Refused, both, implies, member, require, variable
from theorems.terms.functions import is_integer
from theorems.terms.statement import Ghost, Random, Signs, Statement
from theorems.terms.term import TRUE, Sort, Symbol, Term, element_sort
from theorems.theories.probability.measurability import needs_measurability

_Z3_WORK, _Z3_SECONDS = 200_000_000, 60.0
_SEAL = object()
# What a rule raises when its arguments do not have the shape that it expects.
_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


@dataclass(frozen=True, eq=False)
class Proof:
    """A claim that `conclusion` follows by `rule`. Anyone can make one; only `certify` checks it.

    `label` is the result that `cite` names, or the axiom or lemma that `theory` names. For other
    rules it is a remark, which is not read.
    A step of `arithmetic` or `logic` that has no `certificate` takes z3's word.
    """

    rule: str
    conclusion: Term
    premises: tuple[Proof, ...] = ()
    args: tuple[Term, ...] = ()
    label: str = ""
    certificate: arithmetic.Certificate | None = None

    @property
    def problem(self) -> Problem:
        """What the rules `arithmetic` and `logic` need to have no solution."""
        premises = [premise.conclusion for premise in self.premises]
        return problem_of(premises, self.conclusion, None if self.rule == "logic" else self.args)

    def nodes(self) -> Iterator[Proof]:
        """Each step once, after its premises."""
        seen: set[Proof] = set()
        pending = [(self, False)]
        while pending:
            node, ready = pending.pop()
            if ready:
                yield node
            elif node not in seen:
                seen.add(node)
                pending += [
                    (node, True),
                    *((premise, False) for premise in reversed(node.premises)),
                ]


@dataclass(frozen=True)
class Fact:
    """`statement` is true, provided that the results named in `uses` are.

    With `assumes_measurable`, it averages a supremum or a choice that need not be measurable.
    """

    statement: Statement
    uses: frozenset[str]
    assumes_measurable: bool
    axioms: frozenset[str]  # the axioms and the theories' rules that its own proof uses
    trusts: frozenset[str]  # the solvers whose word its own proof takes
    seal: InitVar[object]

    def __post_init__(self, seal: object) -> None:
        require(seal is _SEAL, "only the kernel makes a fact")

    def __init_subclass__(cls) -> None:
        raise Refused("only the kernel makes a fact")


def parameters(formula: Term) -> list[Symbol]:
    """The symbols of a cited result, in the order in which `cite` takes their values."""
    return sorted(formula.symbols)


def certify(
    statement: Statement,
    proof: Proof,
    known: Mapping[str, Statement],
    fresh: tuple[Ghost | Signs, ...] = (),
) -> Fact:
    """Replay `proof`, which may cite `known` results and use `fresh` variables. Raises Refused."""
    extended = Meaning(_extend(statement, fresh))
    replay = _Replay(known)
    for node in proof.nodes():
        try:
            replay.assumed[node] = replay.check(node)
        except (Refused, *_MALFORMED) as error:
            raise Refused(f"rule `{node.rule}`: {error}") from error
    require(proof.conclusion == extended.conclusion(), "this proves another statement")
    hypotheses = extended.hypotheses()
    require(replay.assumed[proof] <= set(hypotheses), "this assumes more than is given")
    uses = frozenset(node.label for node in replay.assumed if node.rule == "cite")
    averaged = [*hypotheses, *(node.conclusion for node in replay.assumed)]
    # A cited result with random variables may average any function that it is given.
    results = [node for node in replay.assumed if node.rule in ("cite", "theory")]
    cited = [node for node in results if any(replay.cited(node).groups())]
    averaged += [Term("E", (f,)) for node in cited for f in node.args if f.op == "lambda"]
    # A random recurrence is as measurable as its steps.
    equations = extended.recurrences.equations(extended)
    averaged += [Term("E", e.args[1:]) for e in equations if e.args[0].op == "outcomes"]
    is_doubtful = needs_measurability(averaged, hypotheses)
    used = frozenset(name_of(n.rule, *n.args) for n in replay.assumed if n.rule in SCHEMAS)
    used |= {node.label for node in results if node.rule == "theory"}
    return Fact(statement, uses, is_doubtful, used, frozenset(replay.trusts), _SEAL)


def _extend(statement: Statement, fresh: tuple[Ghost | Signs, ...]) -> Statement:
    """Any probability space extends to one with a ghost sample or signs under new names."""
    lines = statement.declarations
    granted = (symbol for mean in statement.finite_means or () for symbol in mean.symbols)
    names = {symbol.name for symbol in (*statement.symbols, *granted)}
    for line in fresh:
        require(isinstance(line, Ghost | Signs), "a proof may add only ghosts and signs")
        group = line.copy if isinstance(line, Ghost) else line.group
        if isinstance(line, Ghost):
            iid = [g for d in lines if isinstance(d, Random) and d.law == "iid" for g in d.groups]
            shapes = {(len(g.symbols), g.indices) for g in (group, line.original)}
            require(line.original in iid and len(shapes) == 1, "a ghost copies an iid sample")
        else:
            require(len(group.symbols) == 1, "signs are single variables")
        arguments: tuple[Sort, ...] = (Sort.OUTCOME,)
        if (indices := group.indices) is not None:
            arguments, sorter = (Sort.INTEGER, Sort.OUTCOME), Sorter()
            sorter.admit(indices)
            is_range = indices.op in ("range", "onward") and sorter.sort(indices) == Sort.SET
            plain = all(not size.arguments for size in indices.symbols)
            require(is_range and plain, "a sample's indices are a range of numbers")
        for symbol in group.symbols:
            is_real = symbol == Symbol(symbol.name, Sort.REAL, arguments)
            require(is_real, f"{symbol.name} must be one real variable for each index")
            require(symbol.name not in names, f"{symbol.name} is not a new name")
            names.add(symbol.name)
        lines = (*lines, line)
    return replace(statement, declarations=lines)


@lru_cache(maxsize=256)
def _formula(statement: Statement) -> Term:
    return Meaning(statement).formula()


class _Replay:
    def __init__(self, known: Mapping[str, Statement]):
        self.known = known
        self.assumed: dict[Proof, frozenset[Term]] = {}
        self.sorter = Sorter()
        self.solver = Solver()
        self.trusts: set[str] = set()

    def check(self, node: Proof) -> frozenset[Term]:
        """The assumptions under which the node's conclusion holds."""
        conclusion, premises = node.conclusion, [premise.conclusion for premise in node.premises]
        for term in (conclusion, *node.args):
            self.sorter.admit(term)
        require(self.sorter.sort(conclusion) == Sort.CONDITION, "a conclusion is a condition")
        assumed = frozenset[Term]().union(*(self.assumed[premise] for premise in node.premises))
        match node.rule:
            case "assume":
                return frozenset([conclusion])
            case "discharge":
                require(conclusion.op == "implies" and [conclusion.args[1]] == premises, "no match")
                return assumed - {conclusion.args[0]}
            case "generalize":
                return self.generalize(conclusion, premises, node.args, assumed)
            case "arithmetic" | "logic":
                self.require_no_solution(node)
            case "cite" | "theory":
                require(conclusion == self.instance(node), "not an instance")
            case rule:
                require(rule in SCHEMAS, "there is no such rule")
                conditions, result = SCHEMAS[rule](*node.args)
                require(self.sorter.sort(both(*conditions)) == Sort.CONDITION, "bad arguments")
                left = both(*(c for c in conditions if c != TRUE and c not in premises))
                require(conclusion == implies(left, result), "a side condition is not met")
        return assumed

    def require_no_solution(self, node: Proof) -> None:
        if node.certificate is not None:
            arithmetic.check(node.problem, node.certificate)
        else:
            follows = self.solver.has_no_solution(node.problem, _Z3_WORK, _Z3_SECONDS)
            require(follows, "the conclusion does not follow from the premises")
            self.trusts.add("z3")

    def generalize(
        self,
        conclusion: Term,
        premises: list[Term],
        args: tuple[Term, ...],
        assumed: frozenset[Term],
    ) -> frozenset[Term]:
        """What holds of an element about which nothing else is assumed holds of all."""
        (x,), (domain, body) = args, conclusion.args
        is_variable = x.op == "symbol" and x == Symbol(x.data.name, element_sort(domain))()
        require(
            conclusion.op == "forall" and is_variable, "expected a variable of the domain's sort"
        )
        require(premises == [apply(body, x)], "the premise is not an instance")
        rest = assumed - {member(x, domain)}
        require(all(x.data not in t.symbols for t in (conclusion, *rest)), "the variable escapes")
        return rest

    def cited(self, node: Proof) -> Statement:
        name = node.label
        results = self.known if node.rule == "cite" else statements()
        require(name in results, f"there is no result named {name}")
        return self.known[name] if node.rule == "cite" else statements()[name].statement

    def instance(self, node: Proof) -> Term:
        """A result holds whatever its symbols stand for, if each keeps its sort."""
        formula = _formula(self.cited(node))
        chosen = dict(zip(parameters(formula), node.args, strict=True))
        for symbol, value in chosen.items():
            sort = self.sorter.result(value, symbol.arguments, ())
            is_whole = (symbol.sort, sort) == (Sort.INTEGER, Sort.REAL) and is_integer(
                apply(value, *map(variable, symbol.arguments))
            )
            require(
                is_whole or sort == symbol.sort, f"{symbol.name} is given a value of another sort"
            )
            require(value.op != "outcomes", "a class is not a set of outcomes")
        return substitute(formula, chosen)
