"""Instances of quantified facts about sets and sequences, at the terms that a case depends on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from theorems.kernel import Proof
from theorems.prover import citable
from theorems.prover.context import Context
from theorems.prover.hypotheses import conjuncts
from theorems.prover.memory import remembered
from theorems.prover.proofs import assume, discharge, generalize, instance, logic
from theorems.terms.binding import apply
from theorems.terms.formulas import both, contains, either, member, no
from theorems.terms.functions import is_integer
from theorems.terms.term import CONNECTIVES, FALSE, Sort, Symbol, Term, element_sort, make
from theorems.theories.sets.methods.cases import Cases

# An operator or a symbol, and the number of an argument; or a set, for its members.
Place = tuple[object, int]
_FUNCTIONS = ("symbol", "entry", "floor", "in")
_PROBE = Symbol("probe~0", Sort.INTEGER)()


def _name(x: Term) -> str:
    return x.data.name.partition("~")[0] if x.op == "symbol" and not x.args else ""


def _sort(term: Term) -> Sort:
    return term.data.sort if term.op == "symbol" else Sort.REAL


def _head(term: Term) -> object:
    return term.args[1] if term.op == "in" else term.data or term.op


def _arguments(term: Term) -> tuple[Term, ...]:
    return term.args[:1] if term.op == "in" else term.args


@remembered
def _uses(universal: Term) -> tuple[list[Place], list[Term]]:
    """Where a for-all's variable is an argument, and the terms that it is equated with."""
    domain, body = universal.args
    whole = both(apply(body, _PROBE), contains(domain, _PROBE))
    nodes = [node for node in whole.subterms() if _PROBE in node.args]
    places = [(_head(n), n.args.index(_PROBE)) for n in nodes if n.op in _FUNCTIONS]
    others = (n.args[n.args[0] == _PROBE] for n in nodes if n.op == "eq")
    return places, [t for t in others if not t.loose and _PROBE.data not in t.symbols]


@remembered
def _plain(formula: Term, truth: bool = True) -> Term:
    """With each `not` as far inside as it goes, so that two ways to say one thing look alike."""
    match formula:
        case Term("not", (part,)):
            return _plain(part, not truth)
        case Term("implies", (premise, consequence)):
            return _plain(make("or", no(premise), consequence), truth)
        case Term("and" | "or", parts):
            join = both if (formula.op == "and") == truth else either
            return join(*(_plain(part, truth) for part in parts))
        case Term("forall", (domain, body)):
            formula = make("forall", domain, body.with_args((_plain(body.args[0]),)))
    return formula if truth else no(formula)


class Reasons:
    """The atoms whose truth values make some formulas true in one case, and their terms."""

    def __init__(self, case: Cases, formulas: list[Term]):
        self.case = case
        self.truths: dict[Term, bool] = {}
        self.terms: dict[Term, None] = {}
        self.arguments: dict[Place, dict[Term, None]] = defaultdict(dict)
        self.equals: dict[Term, Term] = {}
        for formula in formulas:
            self._read(formula, True)
        self.variables = list(filter(_name, self.terms))

    def _read(self, formula: Term, truth: bool) -> None:
        if formula in self.truths:
            return
        self.truths[formula] = truth
        if formula.op not in CONNECTIVES:
            self._note(formula)
            return
        flips = formula.op in ("not", "implies")
        parts = [(part, truth != (flips and not k)) for k, part in enumerate(formula.args)]
        if formula.op != "not" and (formula.op == "and") != truth:
            parts = [next(pair for pair in parts if self.case.holds(pair[0]) == pair[1])]
        for part in parts:
            self._read(*part)

    def _note(self, term: Term) -> None:
        if term in self.terms:
            return
        self.terms[term] = None
        parts = _arguments(term) if all(arg.op != "lambda" for arg in term.args) else ()
        if term.op in ("if", "indicator"):
            self._read(parts[0], truth := self.case.holds(parts[0]))
            parts = parts[1:][not truth :][:1]
        for k, part in enumerate(parts):
            self._note(part)
            if term.op in _FUNCTIONS:
                self.arguments[_head(term), k][part] = None
        if term.op == "if" or (term.op == "eq" and self.truths.get(term)):
            self.join(parts[0], term if term.op == "if" else parts[1])

    def root(self, term: Term) -> Term:
        """One term for all those that the atoms make equal."""
        while term in self.equals:
            term = self.equals[term]
        return term

    def join(self, left: Term, right: Term) -> None:
        if self.root(left) != self.root(right):
            self.equals[self.root(left)] = self.root(right)

    def equal_values(self) -> Iterator[Proof]:
        """Of one function at equal arguments, where the case gives it two."""
        first: dict[object, Term] = {}
        for term in (t for t in self.terms if t.op in _FUNCTIONS and t.args):
            args = _arguments(term)
            if _sort(term) != Sort.SET and not {Sort.OUTCOME, Sort.SET} & {*map(_sort, args)}:
                key = (self.case.value(x) if is_integer(x) else self.root(x) for x in args)
                other = first.setdefault((_head(term), *key), term)
                values = {self.case.value(t, t in self.truths) for t in (term, other)}
                if len(values) > 1 or self.root(term) != self.root(other):
                    yield instance("congruence", other, term)

    def equal_entries(self) -> Iterator[Proof]:
        """A sequence that is written out has its entries, and equals any that has the same."""
        forms = defaultdict(list)
        for term in (t for t in self.terms if t.op == "sequence"):
            forms[self.root(term)].append(term)
        indices = [k for k in self.variables if is_integer(k) and "~" in k.data.name]
        for term in self.terms:
            match term:
                case Term("entry", (Term("sequence", (domain, entries)), k)) if is_integer(k):
                    rule = "entry_of_sequence" if domain.args[1:] else "entry_of_infinite_sequence"
                    yield instance(rule, *domain.args, k, entries)
                case Term("entry", (code, k)):
                    for form in (f for f in forms[self.root(code)] if code not in f.subterms()):
                        yield instance("congruence", term, make("entry", form, k))
                case Term("eq", sides) if self.truths.get(term) is False:
                    for a, b in product(*(forms[self.root(side)] for side in sides)):
                        if a.args[0].op == b.args[0].op:
                            yield instance("congruence", a, b)
        for a, *others in filter(None, forms.values()):
            for b, k in product(others, indices):
                if a not in b.subterms() and b not in a.subterms():
                    yield instance("congruence", make("entry", a, k), make("entry", b, k))

    def values(self, universal: Term, taken: list[Term]) -> list[Term]:
        domain, body = universal.args
        sort, (places, equated) = element_sort(domain), _uses(universal)
        found = [x for x in self.variables if _name(x) == body.hint]
        if domain.op == "sequences":
            known = (x for x in self.terms if x not in self.truths and _sort(x) == Sort.REAL)
            found = [x for x in known if self.truths.get(member(x, domain).args[0])]
        elif domain.op != "subsets":
            found += [x for place in places for x in self.arguments[place]]
        if domain.op == "image":
            over = make("forall", *domain.args)
            found += [apply(domain.args[1], x) for x in self.values(over, [])]
        if sort == Sort.INTEGER and not places:
            found += [x for x in self.variables if "~" in x.data.name]
        found = [x for x in (*found, *equated) if (_sort(x) == Sort.SET) == (sort == Sort.SET)]
        found += [*taken, *(domain.args if domain.op == "listed" else ())]
        found = [x for x in found if _sort(x) != Sort.OUTCOME]
        return [x for x in found if sort != Sort.INTEGER or is_integer(x)]

    def excludes(self, x: Term, domain: Term) -> bool:
        parts = conjuncts(member(x, domain))
        return any(part.op == "le" and not self.case.holds(part) for part in parts)


class Ground:
    """`premises` grows by consequences that arithmetic can use with each for-all as an atom.

    A for-all that fails gets a new variable for its counterexample, by an assumption that `closed`
    removes. A term's age is the length of the chain of instances that led to it.
    """

    def __init__(self, context: Context, facts: list[Proof]):
        self.context, self.cases = context, Cases(context.effort)
        self.premises: dict[Term, Proof] = {}
        self.examples: dict[Term, tuple[Term, Term]] = {}  # a for-all's variable and assumption
        self.ages: dict[Term, int] = {}
        self.tried: set[tuple[Term, Term]] = set()
        for fact in facts:
            self._add(fact, 0)

    def _add(self, proof: Proof, age: int) -> None:
        if proof.conclusion not in self.premises:
            self.premises[proof.conclusion] = proof
            self.cases.add(proof.conclusion)
            self._date(proof.conclusion, age)

    def _date(self, term: Term, age: int) -> None:
        if term not in self.ages and term.op != "lambda":
            self.ages[term] = age
            for arg in term.args:
                self._date(arg, age)

    def _age(self, *terms: Term) -> int:
        return max((self.ages.get(term, 0) for term in terms), default=0)

    def grow(self) -> bool:
        """Add what may rule out the present case. False if there is nothing new."""
        reasons, before = Reasons(self.cases, list(self.premises)), len(self.premises)
        atoms = [(atom, truth) for atom, truth in reasons.truths.items() if atom.op == "forall"]
        atoms = [pair for pair in atoms if pair[0].args[0].op not in ("outcomes", "space")]
        holding = {_plain(atom): atom for atom, truth in atoms if truth}
        for failing in (atom for atom, truth in atoms if not truth and _plain(atom) in holding):
            self._name_example(failing)
            if failing in self.examples:
                pair = holding[_plain(failing)], self.examples[failing][0]
                self._add(instance("specialize", *pair), self._age(*pair))
        if len(self.premises) > before:
            return True
        equations = [*reasons.equal_values(), *reasons.equal_entries()]
        pairs = [
            (universal, x)
            for universal in (atom for atom, truth in atoms if truth)
            for x in reasons.values(universal, list(self._taken(universal, reasons.variables)))
            if (universal, x) not in self.tried and not reasons.excludes(x, universal.args[0])
        ]
        for proof in equations:
            self._add(proof, self._age(*proof.args))
        for atom in (atom for atom in reasons.truths if atom.op == "in"):
            if contains(*atom.args[::-1]) != atom:
                self._add(instance("membership", *atom.args), self._age(atom))
        for universal in (atom for atom, truth in atoms if not truth):
            self._name_example(universal)
        if len(self.premises) == before and pairs:
            youngest = min(self._age(*pair) for pair in pairs)
            for pair in (pair for pair in pairs if self._age(*pair) == youngest):
                self.tried.add(pair)
                self._add(instance("specialize", *pair), youngest + 1)
            return True
        return len(self.premises) > before

    def _name_example(self, universal: Term) -> None:
        if universal not in self.examples and no(universal) not in self.context.opened:
            domain, body = universal.args
            x = self.context.effort.fresh(body.hint, element_sort(domain))
            fails = make("implies", no(universal), both(member(x, domain), no(apply(body, x))))
            self.examples[universal] = x, fails
            self._add(assume(fails), self._age(universal))

    def _taken(self, universal: Term, variables: list[Term]) -> Iterator[Term]:
        domain, body = universal.args
        pending = [value for name, value in self.context.effort.taken if name == body.hint]
        for value in pending:
            if value.op == "lambda" and value.hint.endswith("~"):
                named = (x for x in variables if x.data.name.startswith(value.hint))
                pending += [apply(value, x) for x in named if not self._age(x)]
            elif value.op == "lambda" and domain.op == "sequences":
                yield make("sequence", domain.args[0], value)
            elif (x := citable.fitted(Symbol("x", element_sort(domain)), value, ())) is not None:
                yield x

    def closed(self, absurd: Proof) -> Proof:
        """A contradiction that assumes nothing about the new variables."""
        assumed = {premise.conclusion for premise in absurd.premises}
        for universal, (x, fails) in reversed(self.examples.items()):
            if fails in assumed:
                domain, body = universal.args
                denied = discharge(fails, absurd)
                holds = logic(apply(body, x), denied, assume(member(x, domain)))
                absurd = logic(FALSE, denied, generalize(x, domain, holds), label="witness")
        return absurd
