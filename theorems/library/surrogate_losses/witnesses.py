"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from theorems.library.worlds import one_input, world

WORLDS = {
    "plug-in-missing-sqrt": one_input(eta="3/4", score="-1/8"),
    "psi-inequality: logistic: show 1.01*psi(excess) for show psi(excess)": one_input(
        eta=0, score=0
    ),
    "calibration-at-half": world(p="1/2", s=0),
}
