"""A new search for a block of an older certificate, whose proofs the kernel no longer accepts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from theorems.checking.blocks import check_block
from theorems.checking.known import Known, Library
from theorems.checking.results import Result
from theorems.checking.steps import Settings
from theorems.checking.workers import shared_pool
from theorems.kernel.axioms import statements
from theorems.terms.statement import Block, Cite


@dataclass(frozen=True)
class _Citable:
    """What the old proofs cited, before today's library."""

    cited: Sequence[Known]
    library: Library

    def named(self, name: str) -> Sequence[Known]:
        if own := [known for known in self.cited if known.name == name]:
            return own
        with suppress(LookupError):
            return self.library.named(name)
        # A certificate leaves out a block that was named and not used.
        return [known for known in self.cited if known.name.startswith(f"{name}/")]

    def proved(self) -> Sequence[Known]:
        return [*self.cited, *self.library.proved()]


def search_again(
    block: Block, cited: Sequence[Known], library: Library, timeout: float
) -> tuple[Result, list[Known]]:
    """The result with its proofs, and the results that those use."""
    citable = _Citable(cited, library)
    settings = Settings(timeout, keep_proofs=True, trusting=True, repair=False)
    result = check_block(block, settings, shared_pool(), citable)
    names = {hint.name for step in block.steps for hint in step.hints if isinstance(hint, Cite)}
    known = [
        *(k for name in names - statements().keys() for k in citable.named(name)),
        *citable.proved(),
    ]
    return result, [k for k in known if k.name in result.uses]
