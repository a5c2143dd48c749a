"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from theorems.library.worlds import pair, table, world

WORLDS = {
    "majority-rule: <= 1/2 for <= P(Y != y)": world(
        pair({(0, y): "1/3" for y in (1, 2, 3)}), k=3, m=1, g=table({}, 1)
    ),
    "majority-rule: without prior(y) <= prior(m) for y in 1..k": world(
        pair({(0, 2): 1}), k=2, m=1, g=table({}, 1)
    ),
    "bank-ml-risk": world(),
    "density-normalization": world(k=2, p=table({}, "1/2"), q=table({}, 1)),
}
