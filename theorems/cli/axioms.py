"""The kernel's axioms and rules, for `theorems show NAME` and `--axioms`."""

import inspect
from collections.abc import Iterable, Iterator
from textwrap import wrap

from theorems.kernel.axioms import axioms
from theorems.kernel.rules import SCHEMAS


def described(name: str) -> list[dict[str, str]]:
    """The axiom or the rule of this name, or each axiom of a family such as `split-range`."""
    found = [
        {"id": axiom.name, "kind": "axiom", "theory": axiom.theory, "text": axiom.text}
        for axiom in axioms().values()
        if name in (axiom.name, axiom.name.partition("/")[0])
    ]
    if not found and inspect.isfunction(rule := SCHEMAS.get(name.replace("-", "_"))):
        theory = rule.__module__.replace("theories.", "").split(".")[1]
        found = [{"id": name, "kind": "rule", "theory": theory, "text": inspect.getsource(rule)}]
    return found


def lines(names: Iterable[str], indent: str = "") -> Iterator[str]:
    ordered = sorted(set(names))
    for kind, is_axiom in ("axioms", True), ("rules", False):
        text = ", ".join(name for name in ordered if (name in axioms()) == is_axiom) or "none"
        wrapped = wrap(f"{kind}: {text}", 88, subsequent_indent="  ", break_on_hyphens=False)
        yield from (indent + line for line in wrapped)
