"""What each verdict means to a reader, keyed by its word and in the order shown."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Meaning:
    """`tone` picks the color, and only a `proof` is presented as verified."""

    tone: Literal["proof", "evidence", "open", "fault", "unchecked"]
    means: str
    does_not_mean: str


MEANINGS = {
    "skipped": Meaning(
        "unchecked",
        "A formula of a document that claims nothing, or that could not be read with certainty.",
        "That it is right, or that it is wrong.",
    ),
    "proved": Meaning(
        "proof",
        "The kernel accepted a proof, for all values that meet the hypotheses.",
        "That it holds without the assumptions printed below it, such as that a mean is finite.",
    ),
    "proved in part": Meaning(
        "proof",
        "The kernel accepted a proof of only a part of what the title or the source says.",
        "That the whole result is proved. The entry says what is missing.",
    ),
    "conditional": Meaning(
        "proof",
        "The kernel accepted a proof from named results that are only tested or cited.",
        "That those results are proved. The page lists them all.",
    ),
    "conditional in part": Meaning(
        "proof",
        "The kernel accepted a proof of only a part of what the title or the source says, from"
        " named results that are only tested or cited.",
        "That the whole result follows from them. The entry says what is missing.",
    ),
    "tested": Meaning(
        "evidence",
        "No proof and no counterexample, in exactly computed cases where it could have failed.",
        "That it is true. The cases are finite, and a counterexample may lie beyond them.",
    ),
    "tested in part": Meaning(
        "evidence",
        "No proof and no counterexample, in tests that cover less than the title.",
        "That the whole result was tested. The entry says what is missing.",
    ),
    "cited": Meaning(
        "unchecked",
        "A published result that nothing here can check. Only finite consequences are tested.",
        "That it was proved or tested here. Its consequences may hold though it is false.",
    ),
    "cited (tested in part)": Meaning(
        "unchecked",
        "A published result, of which only a step or a special case is stated here and tested.",
        "That it was proved or tested here. The entry says what is missing.",
    ),
    "definition": Meaning(
        "unchecked",
        "It introduces a notion, and claims nothing.",
        "That anything was proved. Only its example and finite consequences are run.",
    ),
    "unknown": Meaning(
        "open",
        "No proof and no case where it could have failed, or the check met a limit.",
        "That it is false, or that it is true.",
    ),
    "needs-context": Meaning(
        "open",
        "A formula of a document fails as it was read, with a context that had to be guessed.",
        "That it is false as its author meant it. A thm: comment above it gives the context.",
    ),
    "vacuous": Meaning(
        "open",
        "The hypotheses contradict each other, so it says nothing.",
        "That the conclusion holds anywhere.",
    ),
    "undefined": Meaning(
        "fault",
        "At some point, the hypotheses hold and a term has no value.",
        "That it fails where its terms have values.",
    ),
    "refuted": Meaning(
        "fault",
        "Exact evaluation confirmed a counterexample to the statement or to one of its steps.",
        "That the statement is beyond repair. One false step refutes a derivation.",
    ),
    "argued": Meaning(
        "open",
        "Exact evaluation confirmed a finite part, and a step on paper leads to the refutation.",
        "That a machine refuted it. Nothing here checks the step on paper.",
    ),
    "failed": Meaning(
        "fault",
        "An algorithm broke its contract, or an experiment or a worked example went wrong.",
        "That the statement is false.",
    ),
}


def tally(verdicts: Iterable[str]) -> dict[str, int]:
    """How often each verdict occurs, in the table's order."""
    order = list(MEANINGS)
    return dict(sorted(Counter(verdicts).items(), key=lambda item: order.index(item[0])))
