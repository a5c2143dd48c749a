"""What half-planes and sines can shatter."""

from itertools import product
from random import Random

from algorithms.capacity.sine_class import sine_frequency, sine_points
from theorems.exercises import Code, Extremal, Wrong, drawn


def _grid_points(random: Random) -> tuple[list[tuple[int, ...]]]:
    return (random.sample(list(product(range(-2, 3), repeat=2)), random.randint(3, 6)),)


_HALF_PLANES = """
    # A separating line can be moved onto two points. A slight turn splits the points on it.
    traces = {frozenset(), frozenset(points)}
    for (a, b), (c, d) in itertools.permutations(points, 2):
        for turn in (-1, 1):
            def height(point):
                x, y = point
                return (d - b) * x - (c - a) * y, turn * ((c - a) * x + (d - b) * y)
            ordered = sorted(points, key=height)
            traces.update(frozenset(ordered[:k]) for k in range(len(points)))
    return len(traces)
    """
# These weights are enough for points of the grid.
_THROUGH_THE_ORIGIN = """
    weights = itertools.product(range(-4, 5), repeat=2)
    return len({tuple(a * x + b * y >= 0 for x, y in points) for a, b in weights})
    """
_POINTS = f"z = [{', '.join(map(str, sine_points(4)))}]"
_FREQUENCIES = f"r = {[sine_frequency([k >> i & 1 for i in range(4)]) for k in range(16)]}"

EXERCISES = [
    Code(
        "half-plane-traces",
        """
        The points are distinct pairs (x, y) of integers, and some may lie on one line. Return the
        number of subsets that the half-planes a*x + b*y + c >= 0 pick out, with the empty set and
        the whole.
        """,
        signature="count_traces(points)",
        cases=[
            ([(0, 0), (0, 1), (1, 0), (1, 1)],),
            ([(0, 1), (1, 1), (2, 1)],),
            ([(1, 1)],),
            *drawn(_grid_points, 30),
        ],
        solution=_HALF_PLANES,
        wrong=[
            Wrong(
                "general position assumed",
                "return len(points) ** 2 - len(points) + 2",
                "n^2 - n + 2 is the count when no three points lie on a line. Else it is smaller.",
            ),
            Wrong(
                "no intercept",
                _THROUGH_THE_ORIGIN,
                "Your lines all pass through the origin. The constant c lets them move.",
            ),
            Wrong(
                "Sauer's bound for the count",
                "return sum(math.comb(len(points), i) for i in range(4))",
                "Sauer's lemma gives an upper bound, which half-planes miss from four points on.",
            ),
        ],
        hints=[
            "For one direction (a, b), sort the points by a*x + b*y. Each prefix is a subset.",
            "The order changes only where (a, b) is normal to a line through two points. Try each "
            "such normal, and break its ties along the line, both ways.",
        ],
    ),
    Extremal(
        "shatter-with-a-sine",
        """
        One parameter can shatter many points. The label of u is 1 when sin(pi*u) >= 0, which is
        when u modulo 2 is at most 1. Give four points z and sixteen frequencies r, such that the
        labels of r[k]*z[1], ..., r[k]*z[4] are the binary digits of k - 1, the lowest first.
        """,
        statement="""
            define label(u) = indicator(u - 2*floor(u/2) <= 1)
            define spelled(w) = sum(2^(i - 1)*label(w*z[i]), i, 1, 4)
            show spelled(r[k]) == k - 1 for k in 1..16
            """,
        solution=f"{_POINTS}\n{_FREQUENCIES}",
        wrong=[
            Wrong(
                "a point at 0",
                f"z = [0, 1/2, 1/4, 1/8]\n{_FREQUENCIES}",
                "At the point 0 the sine is 0 for every frequency, so its label is always 1.",
                when="inf(abs(z[i]), i, 1, 4) == 0",
            ),
            Wrong(
                "a single labeling",
                f"{_POINTS}\nr = [31]",
                "Each labeling needs its own frequency. Yours repeat, or stop short of sixteen.",
                when="sum(sum(indicator(r[j] == r[k]), j, 1, 16), k, 1, 16) > 16",
            ),
            Wrong(
                "on the zeros of the sine",
                f"{_POINTS}\nr = {list(range(30, -1, -2))}",
                "Each r[k]*z[i] is whole at one of your points, so the sine is 0 and the label 1.",
                when="inf(sup(r[k]*z[i] - floor(r[k]*z[i]), k, 1, 16), i, 1, 4) == 0",
            ),
        ],
        hints=[
            "Take z[i] = 1/2^i. Modulo 2, which binary digits of r does r*z[i] keep?",
            "The digit of 2^i in r sets the label of z[i]. An odd r avoids the zeros of the sine.",
        ],
    ),
]
