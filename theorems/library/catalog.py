"""The entries in the order of the lectures, and how to find them by name."""

import difflib
from collections.abc import Iterable
from importlib import import_module

from theorems.library.entry import Theorem

_CHAPTERS = (
    *("learning_algorithms", "risk", "erm", "concentration", "vc_theory", "covering"),
    *("lower_bounds", "complexity_control", "surrogate_losses", "svm_consistency"),
)
_TOPICS = [
    import_module(f"theorems.library.{chapter}.{topic}")
    for chapter in _CHAPTERS
    for topic in import_module(f"theorems.library.{chapter}").TOPICS
]
_ENTRIES = {
    entry.id: entry
    for topic in _TOPICS
    for entry in vars(topic).values()
    if isinstance(entry, Theorem)
}

GROUPS = {
    "hoeffding": (
        *("markov", "chebyshev", "chebyshev-sum", "chernoff-method", "hoeffding-lemma"),
        *("hoeffding", "fixed-model-deviation", "fixed-model-interval", "union-bound"),
        *("erm-uniform-deviation", "finite-class-deviation", "finite-class-erm"),
    ),
    "sauer": ("sauer-splitting", "sauer", "sauer-polynomial", "sauer-exponential"),
    "symmetrization": (
        *("bounded-variance", "ghost-symmetrization"),
        *("random-sign-identity", "rademacher-symmetrization"),
    ),
    "hinge-admissibility": ("hinge-loss", "hinge-conditional-risk", "hinge-admissibility"),
    "calibration": (
        *("bayes-optimality", "jensen", "plug-in-bound"),
        *("calibration", "calibrated-examples", "psi-inequality"),
        *("psi-characterization", "convex-calibration"),
    ),
}


class UnknownEntry(KeyError):
    """The library has nothing of this name. `matches` are the closest names that it has."""

    def __init__(self, name: str, matches: Iterable[str] = ()):
        self.name, self.matches = name, tuple(matches)
        super().__init__(name, self.matches)

    def __str__(self) -> str:
        close = " or ".join(self.matches)
        mend = f"did you mean {close}?" if close else "`theorems list` shows them all"
        return f"the library has no entry {self.name!r}: {mend}"


def entries() -> tuple[Theorem, ...]:
    return tuple(_ENTRIES.values())


def get(id: str) -> Theorem:
    """An entry, or one part of it, such as `psi-inequality/hinge`."""
    if id in _ENTRIES:
        return _ENTRIES[id]
    whole = _ENTRIES.get(id.partition("/")[0])
    if whole and id in whole.parts:
        return whole.parts[id]
    raise _unknown(id)


def select(names: Iterable[str] = ()) -> tuple[Theorem, ...]:
    """The entries of these ids, groups and chapters, in library order; all of them for no name.

    A group wins over the id of the same name.
    """
    chapters: dict[str, list[str]] = {}
    for entry in entries():
        chapters.setdefault(entry.chapter, []).append(entry.id)
    sets = {**chapters, **GROUPS}
    chosen: set[str] = set()
    for name in [names] if isinstance(names, str) else names:
        try:
            chosen.update(sets[name] if name in sets else [get(name).id])
        except UnknownEntry:
            raise _unknown(name, *sets) from None
    found: list[Theorem] = []
    for entry in entries():
        whole = not chosen or entry.id in chosen
        found += [entry] if whole else [get(name) for name in entry.texts if name in chosen]
    return tuple(found)


def _unknown(name: str, *others: str) -> UnknownEntry:
    known = dict.fromkeys([*_ENTRIES, *(part for e in entries() for part in e.texts), *others])
    close = difflib.get_close_matches(name.lower(), known, 3)
    return UnknownEntry(name, close or [id for id in known if name and name.lower() in id][:3])
