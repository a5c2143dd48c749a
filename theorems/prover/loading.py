"""The prover, put together from the methods of every theory."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType

from theorems import theories
from theorems.prover import arithmetic, instances, normal
from theorems.prover.context import Prover
from theorems.prover.table import merged


def _modules() -> Iterator[ModuleType]:
    """A theory's `methods` is one module, or a package of them."""
    folders = (m.name for m in iter_modules(theories.__path__, "theorems.theories.") if m.ispkg)
    for name in (f"{folder}.methods" for folder in ("theorems.prover", *folders)):
        if find_spec(name):
            yield (module := import_module(name))
            for inner in iter_modules(getattr(module, "__path__", ()), f"{name}."):
                yield import_module(inner.name)


class _Prover:
    table = merged([module.TABLE for module in _modules() if hasattr(module, "TABLE")])
    is_nonzero = staticmethod(arithmetic.is_nonzero)
    solve_equations = staticmethod(normal.solve_equations)
    with_instances = staticmethod(instances.for_term)


PROVER: Prover = _Prover()
