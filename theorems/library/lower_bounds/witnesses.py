"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from theorems.library.worlds import coin, family, single, table, unlabelled, world

_ONE_COIN = {"G": family((0, 1)), "loss": table({(1, 0): 1})}

WORLDS = {
    "generic-uniform-bound: finite-class: exp(-1.1*c*n*eps^2) for exp(-c*n*eps^2)": world(
        unlabelled(coin("1/2")), **_ONE_COIN, a=0, b=1, n=500, eps="0.23999", delta="1/2"
    ),
    "generic-uniform-bound: sqrt(log(1/delta)/(c*n)) for sqrt(log(C/delta)/(c*n))": world(
        single("D", coin("1/2", 0, 2)), n=1, c=1, C=2, delta="2/5", eps=1
    ),
}
