# Double a number.

import itertools
import math
from fractions import Fraction


def double(x):
    return x + x
