"""The entries of a sequence that is written out, and when two such are equal."""

from theorems.kernel import Proof
from theorems.prover import goals, instances, normal
from theorems.prover.clauses import by_lemma
from theorems.prover.context import Context
from theorems.prover.proofs import right
from theorems.prover.table import Method, Stage, Table
from theorems.terms.formulas import over
from theorems.terms.term import Term


def _entry(context: Context, atom: Term) -> Proof:
    code, index = atom.args
    if code.op != "sequence":
        inside = normal.of_call(context, atom)
        is_written_out = right(inside).op == "entry" and right(inside).args[0].op == "sequence"
        return normal.then(context, inside) if is_written_out else inside
    indices, entries = code.args
    ends = dict(zip("mn", indices.args, strict=False))
    name = "entry-of-sequence" if indices.op == "range" else "entry-of-infinite-sequence"
    return normal.then(context, by_lemma(context, name, a=entries, k=index, **ends))


def _by_entries(context: Context, goal: Term, depth: int) -> Proof:
    return goals.by_rule(context, "congruence", *goal.args, depth=depth)


def _has_two_sequences(_: Context, goal: Term) -> bool:
    return all(side.op == "sequence" for side in goal.args)


def _constant(context: Context, domain: Term) -> Term:
    indices, values = domain.args
    value = (
        values.args[0]
        if values.op == "listed" and values.args
        else instances.element(context, values)
    )
    return over("sequence", indices, lambda _: value, "i")


TABLE = Table(
    [Method("equal entries", Stage.LOGIC, 30, _by_entries, ("eq",), _has_two_sequences)],
    elements={"sequences": _constant},
    normal_forms={"entry": _entry},
)
