"""The library's theorems for every loss, cited at one: its claims meet their hypotheses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from theorems.checking.steps import Settings
from theorems.kernel import Proof, Refused, certify
from theorems.kernel.meaning import Meaning
from theorems.kernel.replay import parameters
from theorems.library.results import Results
from theorems.prover.certificates.finding import with_certificates
from theorems.prover.hypotheses import conjuncts
from theorems.prover.proofs import assume, derive, generalize, instance, logic
from theorems.surrogates.answers import Answer
from theorems.surrogates.claims import Instance, LossProver, at_most, cited, claim, equal
from theorems.surrogates.margin import MarginLoss, T
from theorems.terms import binding
from theorems.terms.formulas import member
from theorems.terms.statement import Statement
from theorems.terms.term import REALS, TRUE, Operand, Sort, Symbol, Term, lift, make

_PHI = Symbol("phi", Sort.REAL, (Sort.REAL,))


def function_of(variable: Term, value: Operand) -> Term:
    return binding.bind(variable.data, lift(value), variable.data.name)


class TheoremProver(LossProver):
    """The theorems are about a loss >= 0. Unless that `is_nonnegative`, an answer assumes it."""

    def __init__(self, loss: MarginLoss, settings: Settings, is_nonnegative: bool):
        super().__init__(loss, settings)
        self.nonnegative = claim(at_most(0, loss(T)))
        self.is_nonnegative = is_nonnegative and self.proves(self.nonnegative)
        self.cites: dict[str, None] = {}

    def concludes(
        self,
        name: str,
        values: Mapping[str, Operand],
        *reasons: Sequence[Instance],
        plain: Sequence[Instance] = (),
        given: Sequence[Term] = (),
    ) -> bool:
        """Whether the kernel accepts the theorem's conclusion, for a phi that equals the loss.

        Each of its for-all hypotheses after phi >= 0 follows from one of the `reasons`, in turn,
        and the others from `plain`. A claim's variable is the bound one of the same name.
        """
        if not self.proves(*(lemma for group in (*reasons, plain) for lemma, _ in group)):
            return False
        (theorem,) = Results().named(name)
        facts = [equal(_PHI(T), self.loss(T)), *[at_most(0, _PHI(T))] * (not self.is_nonnegative)]
        everywhere = (make("forall", REALS, function_of(T, fact)) for fact in facts)
        statement = replace(theorem.statement.unfolded, hypotheses=(*everywhere, *given))
        citation = _Citation(self.loss, statement, {name: theorem.statement})
        try:
            proof = citation.proof(name, values, [[(self.nonnegative, {})], *reasons], plain)
            self.trusts |= certify(statement, with_certificates(proof), citation.known).trusts
        except Refused:
            return False
        self.cites[name] = None
        return True

    def conclusion(
        self, value: bool | str, detail: str, counterexample: dict[str, str] | None = None
    ) -> Answer:
        assumes = ("phi >= 0",) * (not self.is_nonnegative)
        return self.answer(
            value, detail, cites=tuple(self.cites), assumes=assumes, counterexample=counterexample
        )


class _Citation:
    """The proof of a statement whose first hypothesis is that phi is the loss."""

    def __init__(self, loss: MarginLoss, statement: Statement, known: dict[str, Statement]):
        self.loss, self.meaning, self.known = loss, Meaning(statement), known
        self.given = self.meaning.hypotheses()

    def proof(
        self,
        name: str,
        values: Mapping[str, Operand],
        reasons: Sequence[Sequence[Instance]],
        plain: Sequence[Instance],
    ) -> Proof:
        formula, own = Meaning(self.known[name]).formula(), {"phi": function_of(T, _PHI(T))}
        own |= {key: self._value(lift(value)) for key, value in values.items()}
        chosen = {s: own[s.name] if s.name in own else s() for s in parameters(formula)}
        whole = binding.substitute(formula, chosen)
        (needed, conclusion), each = whole.args, iter(reasons)
        premises = [
            self._shown(part, next(each) if part.op == "forall" else plain, [])
            for part in conjuncts(needed)
        ]
        theorem = Proof("cite", whole, args=tuple(chosen.values()), label=name)
        return logic(conclusion, theorem, *premises)

    def _value(self, term: Term) -> Term:
        if term.op == "lambda":
            x = Symbol(term.hint)()
            return function_of(x, self._value(binding.apply(term, x)))
        return self.meaning.value(term)

    def _shown(self, goal: Term, reasons: Sequence[Instance], ranges: list[Term]) -> Proof:
        if goal in self.given:
            return assume(goal)
        if goal.op == "forall":
            domain, body = goal.args
            x = Symbol(body.hint)()
            inside = [*ranges, member(x, domain)]
            return generalize(x, domain, self._shown(binding.apply(body, x), reasons, inside))
        calls = dict.fromkeys(t for t in goal.subterms() if t.op == "symbol" and t.data == _PHI)
        losses = {
            call: binding.substitute(self._value(self.loss(T)), {T.data: call.args[0]})
            for call in calls
        }
        premises = [assume(f) for f in (*self.given, *ranges) if f.op != "forall" and f != TRUE]
        for lemma, values in reasons:
            self.known[name := f"#{len(self.known)}"] = lemma
            premises.append(cited(name, lemma, {x: self._value(v) for x, v in values.items()}))
        hidden = tuple(losses.values())
        of_the_loss = derive(binding.replace(goal, losses), *premises, opaque=hidden)
        is_loss = assume(self.given[0])
        equations = (
            logic(
                equal(*pair), instance("specialize", self.given[0], *pair[0].args, given=[is_loss])
            )
            for pair in losses.items()
        )
        return derive(goal, of_the_loss, *equations, opaque=hidden)
