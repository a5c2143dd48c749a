from fractions import Fraction

import pytest

from theorems.evaluation.families import all_subsets, uniform
from theorems.evaluation.judgement import judge
from theorems.evaluation.world import Joint, Sample
from theorems.library.worlds import coin, constant_learner, family, law, table, unlabelled, world
from theorems.notation import read_block
from theorems.refuter import describe
from theorems.refuter.sentences import in_words

SIGNS = law({(a, b, a * b): Fraction(1, 4) for a in (-1, 1) for b in (-1, 1)})
ONLY_THE_THIRD = law({(0, 0, x, 0, 0, 0): Fraction(1, 2) for x in (0, 1)})


@pytest.mark.parametrize(
    ("text", "case", "words"),
    [
        ("claim x <= 1", world(x=2), "at x = 2: left 2, right 1"),
        (
            "iid (X, Y)[1..2]; finite class G; learner h in G from X, Y; claim E[h(X[1])] <= c",
            world(unlabelled(coin("1/10")), G=family((0,), (1,)), h=constant_learner(1), c=0),
            "X[i] is 0 with probability 9/10 and 1 with probability 1/10, independently for each"
            " i. Y[i] is always 0. G has two constant members, 0 and 1. The learner h is always"
            " the second member. At c = 0, the left side is 1 and the right side is 0.",
        ),
        (
            "random X[1..3]; claim E[X[1]*X[2]*X[3]] == 0",
            world(Joint((("X", 1), ("X", 2), ("X", 3)), SIGNS)),
            "X[1] and X[2] are -1 or 1, each with probability 1/2. X[1] and X[2] are independent."
            " X[3] is equal to X[1]*X[2]. Then the left side is 1 and the right side is 0.",
        ),
        (
            "random X, Y; claim E[X*Y] == 0",
            world(Joint((("X", None),), coin("1/2")), Joint((("Y", None),), coin("1/2"))),
            "X and Y are 0 or 1, each with probability 1/2. X and Y are independent."
            " Then the left side is 1/4 and the right side is 0.",
        ),
        (
            "iid Z[1..1]; class F; claim E[f(Z[1])] < 1/4 for f in F",
            world(Sample(("Z",), uniform(3)), F=all_subsets(3)),
            f"Z[i] is uniform on 0..2, independently for each i. F is {all_subsets(3)!r}."
            " Where f = the member that is 1 just on {0}, the left side is 1/3 and the right"
            " side is 1/4.",
        ),
        (
            "class F; claim f(-1, 1) <= f(1, 0) for f in F",
            world(F=all_subsets(2)),
            f"F is {all_subsets(2)!r}. The members of F read only their first argument. The"
            " value of a member of F at any other point is the one that it has at 0. Where f = the"
            " member that is 1 just on {0}, the left side is 1 and the right side is 0.",
        ),
        (
            "iid Z[1..1]; class F; learner h in F from Z; claim E[h(Z[1])] == 0",
            world(Sample(("Z",), coin("1/4")), F=all_subsets(2), h=constant_learner(2)),
            "Z[i] is 0 with probability 3/4 and 1 with probability 1/4, independently for each i."
            " F has four members, with the values (0, 0), (1, 0), (0, 1) and (1, 1) at the points"
            " 0 and 1. The learner h is always the third member. Then the left side is 1/4 and"
            " the right side is 0.",
        ),
        (
            "random X[1..6]; claim E[X[3]] == 0",
            world(Joint(tuple(("X", i) for i in range(1, 7)), ONLY_THE_THIRD)),
            "X[3] is 0 or 1, each with probability 1/2. X[1], X[2], X[4], X[5] and X[6] are always"
            " 0. Then the left side is 1/2 and the right side is 0.",
        ),
        (
            "function f; claim f(1) <= f(2)",
            world(f=table({1: 3})),
            "f(1) = 3, and f is 0 elsewhere. Then the left side is 3 and the right side is 0.",
        ),
    ],
)
def test_a_case_is_said_in_sentences(text, case, words):
    statement = read_block(text.replace("; ", "\n")).statement
    assert in_words(statement, case, judge(statement, case)) == words


def test_a_variable_without_indices_is_not_said_to_be_drawn_at_each():
    statement = read_block("random X\nclaim E[X] == 0").statement
    assert describe(statement, world(Sample(("X",), uniform(9)))) == {"X": "uniform on 0..8"}
