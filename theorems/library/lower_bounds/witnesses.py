"""Counterexamples that are not left to the refuter, by erratum or by `entry: variant`."""

from theorems.library.worlds import coin, single, world

WORLDS = {
    "generic-uniform-bound: sqrt(log(1/delta)/(c*n)) for sqrt(log(C/delta)/(c*n))": world(
        single("D", coin("1/2", 0, 2)), n=1, c=1, C=2, delta="2/5", eps=1
    ),
}
