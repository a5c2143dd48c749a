"""What is known at one point of a search, with the caches that depend on it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from theorems.kernel import Proof
from theorems.prover import limits, witnesses
from theorems.prover.algebra import BINDERS, is_finiteness
from theorems.prover.effort import Effort
from theorems.prover.memory import remembered
from theorems.prover.ordering import in_order
from theorems.prover.proofs import assume, logic
from theorems.prover.table import Table
from theorems.terms.formulas import member, no
from theorems.terms.term import INTEGERS, REALS, TRUE, Sort, Symbol, Term, element_sort

T = TypeVar("T")


class Prover(Protocol):
    """The search, as its parts see it.

    A normal form asks for proofs, and a proof for normal forms. Calls to a module above the
    caller's go through here.
    """

    @property
    def table(self) -> Table: ...

    def is_nonzero(self, context: Context, term: Term) -> Proof | None: ...

    def solve_equations(self, context: Context) -> None: ...

    def with_instances(self, context: Context, term: Term) -> Context: ...


class Context:
    """`facts` have no outer conjunction or for-all, and `values` are equations used as rewrites."""

    def __init__(self, effort: Effort, prover: Prover, parent: Context | None = None):
        self.effort, self.prover, self.parent = effort, prover, parent
        self.table = prover.table
        self.known: dict[Term, Proof] = dict(parent.known) if parent else {}
        self.at_hand: set[Term] = set(parent.at_hand) if parent else set()
        self.facts: list[Proof] = list(parent.facts) if parent else []
        self.universals: list[Proof] = list(parent.universals) if parent else []
        self.values: dict[Term, Proof] = dict(parent.values) if parent else {}
        self.binder_values: dict[Term, Proof] | None = None
        self.finite_means: list[Proof] = []  # its own, apart from the facts, which z3 sees
        self.added: list[Term] = []
        self.variable: Term | None = None
        self.case: Term | None = None
        self.is_routine = False  # its new facts can be found again wherever they are needed
        self.free_steps: int = parent.free_steps if parent else 0
        self.is_shallow: bool = parent is not None and parent.is_shallow
        self.opened: frozenset[Term] = parent.opened if parent else frozenset()  # each `exists`
        # Whether instances were added for the goal at hand: of named results, or of facts.
        self.applied: frozenset[bool] = frozenset()
        self.cache: dict[Any, Any] = {}

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self.cache:
            self.cache[key] = compute()
        found: T = self.cache[key]
        return found

    def once(self, key: Hashable, compute: Callable[[], Proof | None]) -> Proof | None:
        """As `remember`, but a search that comes back to itself finds nothing."""
        if key not in self.cache:
            with self.working_on(key, None):
                self.cache[key] = compute()
        found: Proof | None = self.cache[key]
        return found

    @contextmanager
    def working_on(self, key: Hashable, meanwhile: object) -> Iterator[None]:
        """A provisional answer, which is withdrawn if the work is cut short."""
        self.cache[key] = meanwhile
        try:
            yield
        except BaseException:
            self.cache.pop(key, None)
            raise

    def keep_at_hand(self, proof: Proof) -> None:
        """Know a formula without showing it to z3."""
        if proof.conclusion not in self.known:
            self.known[proof.conclusion] = proof
            self.at_hand.add(proof.conclusion)
            self.finite_means += [proof] * is_finiteness(proof.conclusion)

    def is_new(self, formula: Term) -> bool:
        """Whether it is not yet among the facts, though it may be at hand."""
        return formula not in self.known or formula in self.at_hand

    def add(self, proof: Proof) -> None:
        """Only while the context is being made, since its caches depend on its facts."""
        formula = proof.conclusion
        if not self.is_new(formula) or formula == TRUE:
            return
        self.at_hand.discard(formula)
        self.known[formula] = proof
        match formula:
            case Term("and", parts):
                pieces = list(parts)
            case Term("not", (Term("or", parts),)):
                pieces = list(map(no, parts))
            case Term("not", (Term("not", (inner,)),)):
                pieces = [inner]
            case Term("not", (Term("implies", (premise, consequence)),)):
                pieces = [premise, no(consequence)]
            case _ if is_finiteness(formula):
                self.finite_means.append(proof)
                return
            case _:
                self.added.append(formula)
                (self.universals if formula.op == "forall" else self.facts).append(proof)
                if not (witnesses.is_named_later(formula) and self.names_witnesses):
                    for consequence_proof in witnesses.consequences(proof):
                        self.add(consequence_proof)
                return
        for piece in pieces:
            self.add(logic(piece, proof))

    @property
    def names_witnesses(self) -> bool:
        """Whether goals are still taken apart by their logic, so that an `exists` can be opened."""
        effort = self.effort
        return effort.is_quantified and not (effort.comparing or effort.aside)

    def knowing(self, proofs: Iterable[Proof], is_routine: bool = False) -> Context:
        """This context with more facts, which must follow from what it assumes."""
        new = {p.conclusion: p for p in proofs if self.is_new(p.conclusion)}
        if not new:
            return self
        child = self.remember(("knowing", *new), lambda: self._child(new.values()))
        child.is_routine = is_routine and child.values.keys() == self.values.keys()
        return child

    def assuming(self, *formulas: Term) -> Context:
        new = [formula for formula in formulas if self.is_new(formula)]
        if not new:
            return self
        child = self.remember(("assuming", *new), lambda: self._child(map(assume, new)))
        child.case = new[0] if len(new) == 1 else None
        return child

    def forgetting(self, is_dropped: Callable[[Term], bool]) -> Context:
        dropped = tuple(filter(is_dropped, self.known))

        def forget() -> Context:
            child = self.copy()
            child.known = {f: proof for f, proof in self.known.items() if f not in dropped}
            child.facts = [fact for fact in self.facts if fact.conclusion in child.known]
            return child

        return self.remember(("forgetting", *dropped), forget)

    def _child(self, proofs: Iterable[Proof]) -> Context:
        self.effort.spend(limits.CONTEXT_COST + len(self.known))
        child = self.copy()
        for proof in proofs:
            child.add(proof)
        self.prover.solve_equations(child)
        return child

    def copy(self) -> Context:
        """The same facts, with no memory of failed goals."""
        return Context(self.effort, self.prover, self)

    def shallow(self) -> Context:
        """The same facts, with sums, means and suprema left as they are written."""
        child = self if self.is_shallow else self.remember("shallow", self.copy)
        child.is_shallow = True
        return child

    @property
    def is_outermost(self) -> bool:
        """Whether no variable has been introduced."""
        return self.variable is None and (self.parent is None or self.parent.is_outermost)

    def ancestors(self) -> Iterator[Context]:
        yield self
        yield from self.parent.ancestors() if self.parent else ()

    def cases(self) -> list[Term]:
        """The conditions assumed since the last variable was introduced, latest first."""
        above = self.parent.cases() if self.parent and self.variable is None else []
        return [case for case in (self.case, *above) if case is not None and case in self.known]

    def inside(self, domain: Term, hint: str) -> tuple[Term, Context]:
        """A new variable, and the context in which it ranges over `domain`."""

        def enter() -> tuple[Term, Context]:
            x = self.effort.fresh(hint, element_sort(domain))
            child = self.copy()
            child.variable = x
            child.add(assume(member(x, domain)))
            return x, child

        # A for-all is instantiated at a variable of its own name.
        is_named = self.effort.is_quantified and domain.op == "interval"
        is_named |= domain in (REALS, INTEGERS)
        return self.remember(("inside", domain, hint * is_named), enter)

    def variables(self) -> list[Term]:
        """Those that have been introduced, the earliest first."""
        return [c.variable for c in self.ancestors() if c.variable is not None][::-1]

    def symbols(self) -> list[Symbol]:
        """Those of the facts."""
        facts = (*self.facts, *self.universals)
        return self.remember(
            "symbols", lambda: in_order(frozenset().union(*(f.conclusion.symbols for f in facts)))
        )

    def home(self, term: Term) -> Context:
        """The outermost context that knows as much about `term`, so that work on it is shared."""
        context = self
        while context.parent and context.parent.parent and not context._concerns(term):
            context = context.parent
        return context

    def _concerns(self, term: Term) -> bool:
        assert self.parent is not None
        if self.is_shallow != self.parent.is_shallow:
            return True
        if self.is_routine:
            return False
        if self.variable is not None:
            return self.variable.data in term.symbols
        for formula in self.added:
            if _has_closed_binder(formula) and not any(map(_has_closed_binder, term.args)):
                continue
            others = formula.symbols - term.symbols
            if (
                formula.op == "forall"
                and any(s.arguments for s in formula.symbols - others)
                and not _binds(formula)
            ):
                return True
            shares = len(others) < len(formula.symbols)
            if shares and all(s.sort == Sort.INTEGER and "~" not in s.name for s in others):
                return True
        solved = (atom for atom in self.values if atom not in self.parent.values)
        return any(atom.symbols <= term.symbols for atom in solved)


@remembered
def _has_closed_binder(term: Term) -> bool:
    if term.op in BINDERS and not term.loose:
        return True
    return term.op != "some" and any(map(_has_closed_binder, term.args))


def _binds(term: Term) -> bool:
    return any(node.op in BINDERS for node in term.subterms())
