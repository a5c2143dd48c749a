"""The kernel's axioms and rules, for `theorems show NAME` and `--axioms`."""

import inspect
from collections.abc import Iterable, Iterator
from functools import cache
from textwrap import wrap

from theorems.api.verification import Plan, verify_all
from theorems.checking.steps import Settings
from theorems.checking.workers import shared_pool
from theorems.kernel.axioms import axioms, statements
from theorems.kernel.rules import SCHEMAS
from theorems.library import BUILT_IN
from theorems.library.proofs import entry_of


def described(name: str) -> list[dict[str, str]]:
    """The axiom or the rule of this name, or each axiom of a family such as `split-range`."""
    found = [
        {"id": axiom.name, "kind": _kind(axiom.name), "theory": axiom.theory, "text": axiom.text}
        for axiom in statements().values()
        if name in (axiom.name, axiom.name.partition("/")[0])
    ]
    if not found and inspect.isfunction(rule := SCHEMAS.get(name.replace("-", "_"))):
        theory = rule.__module__.replace("theories.", "").split(".")[1]
        found = [{"id": name, "kind": "rule", "theory": theory, "text": inspect.getsource(rule)}]
    return found


def _kind(name: str) -> str:
    return "axiom" if name in axioms() else "lemma" if name in statements() else "rule"


def expanded(names: Iterable[str]) -> list[str]:
    """With each built-in result replaced by the axioms and rules of its proof."""
    return sorted({each for name in names for each in _under(name)})


@cache
def _under(name: str) -> tuple[str, ...]:
    if name in statements() or name.replace("-", "_") in SCHEMAS:
        return (name,)
    entry = BUILT_IN.get(entry_of(name))
    (run,) = verify_all([entry], Plan(Settings(examples=1)), shared_pool())
    return tuple(a for block in run.derivation.blocks if block.name == name for a in block.axioms)


def lines(names: Iterable[str], indent: str = "") -> Iterator[str]:
    ordered = expanded(names)
    for kind in ("axiom", "rule", "lemma"):
        text = ", ".join(name for name in ordered if _kind(name) == kind) or "none"
        if (kind, text) == ("lemma", "none"):
            continue
        wrapped = wrap(f"{kind}s: {text}", 88, subsequent_indent="  ", break_on_hyphens=False)
        yield from (indent + line for line in wrapped)
