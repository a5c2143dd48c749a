"""What a test that `verify` prints is made of: ways to write a case, and to try it again."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from os import PathLike

from theorems.api.verification import Implementation, implementations_for
from theorems.checking.confirmation import PROOF_WORK, Confirmer
from theorems.evaluation.judgement import Status
from theorems.evaluation.space import InvalidWorld
from theorems.evaluation.world import Joint, Sample, World
from theorems.library import BUILT_IN, Library, Theorem, load
from theorems.library.case import Case
from theorems.library.contract import failure_text
from theorems.library.roles import require_roles
from theorems.library.shrinking import Run
from theorems.library.trials import assert_unfailing
from theorems.library.usage import Implementations
from theorems.library.worlds import family, law, rule, table, world
from theorems.refuter.sources import finite_parts

__all__ = ["Joint", "Sample", "family", "law", "rerun", "retest", "rule", "table", "world"]

Where = Library | str | PathLike[str]
Using = Mapping[str, Implementation] | None


def retest(
    id: str, case: World, *, block: str = "", using: Using = None, library: Where = BUILT_IN
) -> None:
    """Raise AssertionError if a contract is broken in this case, or the statement fails in it."""
    __tracebackhide__ = True
    entry, roles = _opened(id, using, library)
    blocks = {each.name: each for each in entry.blocks}
    if (chosen := blocks.get(block) if block else entry.main) is None:
        raise ValueError(f"{id} has no block {block!r}: it has {', '.join(blocks)}")
    given = Case(chosen.name, chosen.statement, case)
    if assert_unfailing(entry, given, roles).status != Status.UNDECIDED:
        return
    # A hypothesis over all reals takes a proof.
    for part in finite_parts(chosen.statement):
        with suppress(InvalidWorld):
            if (found := Confirmer({}, PROOF_WORK).case(part, case)).is_counterexample:
                raise AssertionError(f"{failure_text(chosen.name, found.judgement)}\nin {given!r}")


def rerun(
    id: str,
    checks: str,
    *,
    trials: int,
    seed: int = 0,
    draws: Sequence[int] = (),
    using: Using = None,
    library: Where = BUILT_IN,
) -> None:
    """The same for the first trials of the entry's experiment that `checks` this."""
    __tracebackhide__ = True
    entry, roles = _opened(id, using, library)
    found = [each for each in entry.experiments if each.checks == checks and not each.teaches]
    if not found:
        raise ValueError(f"{id} has no experiment that checks {checks!r}")
    for experiment in found:
        fault = Run(experiment, trials, seed, tuple(draws)).fault(roles)
        if isinstance(fault, dict):
            case = "".join(f"\n  {name} = {value}" for name, value in fault.items())
            raise AssertionError(f"{experiment.denial}\nin the case{case}")
        if fault:
            raise fault.with_traceback(None)


def _opened(id: str, using: Using, library: Where) -> tuple[Theorem, Implementations]:
    entry = (library if isinstance(library, Library) else load(library)).get(id)
    require_roles(using or {}, entry.roles, id)
    return entry, implementations_for(entry, using or {})
