"""What is left to show: a goal at which the search gave up, as a claim that survives the refuter.

Most such goals are one method's guess, and false. Each is written as a line of the notation and
read back, so the line that is shown is the one that was tested.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from theorems.checking.counterexamples import quick_search
from theorems.notation import NotationError, read_block
from theorems.prover import limits
from theorems.prover.algebra import is_finiteness
from theorems.prover.effort import Failure
from theorems.prover.explanation_terms import balanced, simplest
from theorems.prover.search import Search
from theorems.prover.wording import Wording, is_internal
from theorems.refuter import refute
from theorems.terms.binding import apply, bind
from theorems.terms.formulas import both, implies
from theorems.terms.statement import Induction, Statement
from theorems.terms.term import INFINITY, INTEGERS, REALS, Sort, Symbol, Term, make
from theorems.terms.text import statement_lines, to_text
from theorems.theories.probability.mean_text import is_finite, mean_text

# How many goals get a quick search for a counterexample, and how many of those a full one.
_QUICK_SEARCHES, _FULL_SEARCHES = 10, 3
_QUICK_SHARE = 1 / 20


def left_to_show(search: Search, examples: int, seed: int, work: float) -> str:
    """The most promising goal that passes, or nothing. `work` is that of one full refutation."""
    if search.infinite is not None:
        return is_finite(mean_text(search.infinite))
    statement, wording = search.statement, Wording(search.statement)
    is_inductive = any(isinstance(hint, Induction) for hint in search.hints)
    candidates: dict[str, Failure] = {}
    for failure in sorted(search.effort.failures, key=_rank, reverse=True):
        for line in _lines(failure, search, wording):
            candidates.setdefault(line, failure)
        if len(candidates) >= _QUICK_SEARCHES:
            break
    full_searches = 0
    for line, failure in islice(candidates.items(), _QUICK_SEARCHES):
        if _is_about_a_mean(failure):
            return line
        # The step of an induction that the author asked for is no guess.
        is_guess = not is_inductive or failure.priority != limits.INDUCTION_PRIORITY
        claims = [_testable(c) if is_guess else c for c in _pasted(line, statement)]
        if not claims or any(quick_search(c, seed, _QUICK_SHARE * work)[0] for c in claims):
            continue
        reports = [refute(c, examples=examples, seed=seed, total_work=work) for c in claims]
        if all(not r.counterexample and (r.informative or not is_guess) for r in reports):
            return line
        if (full_searches := full_searches + 1) == _FULL_SEARCHES:
            break
    return ""


def _rank(failure: Failure) -> int:
    """The innermost goals come first: they are the smallest lines that the author can add."""
    return failure.priority + sum(map(is_internal, failure.goal.symbols))


def _is_about_a_mean(failure: Failure) -> bool:
    return failure.goal.op != "and" and is_finiteness(failure.goal)


def _lines(failure: Failure, search: Search, wording: Wording) -> Iterator[str]:
    """The goal for all values of the search's variables: outright, then in the case at hand."""
    if _is_about_a_mean(failure):
        yield is_finite(mean_text(failure.goal, wording.text))
        return
    given = set(search.meaning.hypotheses())
    assumed = [formula for formula, proof in failure.known.items() if proof.rule == "assume"]
    local = [formula for formula in assumed if search.statement.unfold(formula) not in given]
    domains, cases = _domains_and_cases(local)
    goal, *cases = (
        wording.written(_balanced(wording.folded(wording.stated(formula))))
        for formula in (failure.goal, *cases)
    )
    for claim in (goal, _when(cases, goal)):
        # The notation reads all the random names of a line at one outcome.
        if sum(symbol.sort == Sort.OUTCOME for symbol in claim.symbols) <= 1:
            yield to_text(_for_all(claim, domains, wording))


def _balanced(formula: Term) -> Term:
    if formula.op in ("and", "implies", "forall", "lambda"):
        return formula.with_args(tuple(map(_balanced, formula.args)))
    return balanced(formula)


def _when(conditions: Sequence[Term], goal: Term) -> Term:
    if goal.op == "implies":
        return _when([*conditions, goal.args[0]], goal.args[1])
    return implies(both(*conditions), goal)


def _domains_and_cases(assumed: Sequence[Term]) -> tuple[dict[Term, Term], list[Term]]:
    """The set of each of the search's variables, outermost first, and the other conditions."""
    cases = [part for f in assumed for part in (f.args if f.op == "and" else (f,))]
    domains = {}
    for x in dict.fromkeys(s() for case in cases for s in sorted(case.symbols) if is_internal(s)):
        domains[x], used = _domain(x, cases)
        cases = [case for case in cases if case not in used]
    return domains, [case for case in cases if case.op in ("le", "lt", "eq", "not")]


def _domain(x: Term, cases: Sequence[Term]) -> tuple[Term, Sequence[Term]]:
    """A set from the first conditions on x, and those conditions."""
    own = [case for case in cases if x.data in case.symbols]
    match own, x.data.sort:
        case [Term("in", (member, domain)), *_], _ if member == x:
            return domain, own[:1]
        # An induction assumes `start <= k` and `k + 1 <= end`.
        case [Term("le", (low, k)), Term("le", (last, high)), *_], Sort.INTEGER if k == x:
            if last in (x, x + 1):
                return make("range", simplest(low), simplest(high + x - last)), own[:2]
        case _, Sort.REAL:
            orders = [case for case in own[:2] if case.op in ("le", "lt")]
            below = next((c for c in orders if c.args[1] == x), make("lt", -INFINITY, x))
            above = next((c for c in orders if c.args[0] == x), make("lt", x, INFINITY))
            brackets = "(["[below.op == "le"] + ")]"[above.op == "le"]
            if below in own or above in own:
                return Term("interval", (below.args[0], above.args[1]), brackets), (below, above)
    return _everything(x), ()


def _everything(x: Term) -> Term:
    return INTEGERS if x.data.sort == Sort.INTEGER else REALS


def _for_all(claim: Term, domains: dict[Term, Term], wording: Wording) -> Term:
    names = wording.plain_names(claim.symbols.union(*(k.symbols for k in domains)))
    for x in reversed([*(x() for x in names if x() not in domains), *domains]):
        if x.data in claim.symbols and x.data.sort != Sort.OUTCOME:
            domain = wording.written(domains.get(x, _everything(x)))
            claim = make("forall", domain, bind(x.data, claim, names[x.data].data.name))
    return claim


def _pasted(line: str, statement: Statement) -> list[Statement]:
    """The steps that `claim line` would add to the block, if it is a new claim there."""
    setting = statement_lines(statement.concluding())
    try:
        steps = read_block("\n".join([*setting, f"claim {line}"])).chains[-1].steps
    except NotationError:
        return []
    claims = [step.statement for step in steps]
    names = {symbol.name for symbol in statement.symbols}
    has_new_name = any(symbol.name not in names for c in claims for symbol in c.symbols)
    is_the_step = [c.conclusions for c in claims] == [statement.conclusions]
    return [] if has_new_name or is_the_step else claims


def _testable(statement: Statement) -> Statement:
    """Without the hypotheses about all real numbers that a table of values cannot meet.

    The refuter confirms those only in trivial cases, if at all, and there a false goal may hold.
    """
    kept = (h for h in statement.hypotheses if not _is_analytic(statement.unfold(h)))
    return replace(statement, hypotheses=tuple(kept))


def _is_analytic(term: Term) -> bool:
    """Whether it computes with a variable over the reals, and does not just look values up."""
    if term.op != "forall":
        return any(map(_is_analytic, term.args))
    x = Symbol(f"#{term.size}")()
    body = apply(term.args[1], x)
    is_computed_with = any(x in part.args and part.op != "symbol" for part in body.subterms())
    return (term.args[0].op in ("reals", "interval") and is_computed_with) or _is_analytic(body)
