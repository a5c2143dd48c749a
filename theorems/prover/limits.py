"""The numbers that tune the search. None bears on whether a proof is valid.

Work is counted, so that a verdict does not depend on the load. A unit is about a microsecond on a
laptop.
"""

# The work that stands for one second of `--timeout`. It leaves time for the refuter and the replay.
WORK_PER_SECOND = 450_000

# What each action costs, with what each part of its terms or each fact adds.
GOAL_COST = 50  # also of a sign, an interval or a finite mean
MATCH_COST = 20  # also of an instance of a hypothesis
UNIFYING_COST = 10
GUESS_COST = 100  # of a bound on a size, or of a value that the goal leaves open
CONTEXT_COST = 100
RING_COST, RING_PART_COST, RING_PARTS = 150, 8, 2_000
SAMPLES_COST, SAMPLES_FACT_COST = 300, 100
PLAN_COST, PLAN_PART_COST = 500, 60
BOX_PART_COST, SERIES_PART_COST, DERIVATIVE_PART_COST = 6, 25, 40
Z3_CALL, Z3_STEP, Z3_PART_COST, Z3_PARTS = 500, 0.4, 5, 100

# z3's steps: for a first question, for each depth of a second, and to drop a premise.
Z3_QUICK, Z3_PATIENT, Z3_TRIMMING = 20_000, 150_000, 100_000
# z3 does not count all of its work, so a call also ends after this much processor time.
Z3_SOLVING = 1_000_000  # for the values of many unknowns
MOST_LABELLED = 5  # points whose labellings are taken one by one
Z3_SECONDS = 3.0
Z3_EXPLAINING_SECONDS = 0.2  # where only the wording of an explanation depends on it
# Such a call counts as these many steps.
Z3_STOPPED = int(Z3_SECONDS * WORK_PER_SECOND / Z3_STEP)
FACT_DISTANCE = 3  # how many shared atoms may lie between a goal and a fact that z3 gets
UNSAMPLED_QUESTIONS = 4  # in a context, before sample points screen them
PAIRED_ATOMS, PAIRED_VECTORS = 4, 3  # of one kind, that z3 gets facts about two by two
SINGLE_TANGENTS = 8
SCREENED_FACTS = 16  # from this many on, floats are asked about tangents before z3 is

# How many costly methods may nest: in most branches, and with names folded or results unnamed.
DEEPEST, SIDE_DEPTH = 6, 3
# The work of a branch's turn at depth 0, and of its first deeper one if it has rivals.
SHALLOW_TURN, FIRST_TURN = 100_000, 300_000
# The work after which the likely branches join the likeliest, and after which the others do.
EARLY_START, LATE_START = 200_000, 700_000
# The weights of branches, where the likeliest has 1.
EARLY_WEIGHT, FOLDED_WEIGHT, LATE_WEIGHT = 0.8, 0.6, 0.5
# The work of each turn of methods that take turns, before it is scaled by the depth.
FIRST_SHARE, FULL_SHARE = 100_000, 250_000
BINDER_SHARES, QUICK_BINDER_SHARES = (80_000, 400_000, 1_500_000), (60_000, 200_000)
SIGN_WORK = 60_000  # to show a sum positive in a definition that is kept folded

# Restatements: how many are tried, and how many of each kind.
RESTATEMENTS, LEFT_OUT = 12, 3
# The work of one's first deep turn, and how much later it starts for each doubt about it.
RESTATED_TURN, DOUBT_DELAY = 200_000, 250_000
RESTATED_SHARE = 1 / 3  # what they may spend in all, on top of the work that is allowed
RESTATED_PARTS = 20_000  # of a statement that is still restated
SLACK_PLACES, GENERAL_TERMS, GENERAL_LITERALS = 24, 30, 4
COMMON_NUMBER = 4  # a larger one, or a finer fraction, is likely to stand for any number

# Each `Var` writes its body twice, and each `or` says again where its parts have values.
STATEMENT_PARTS = 2_000_000
# Writing a polynomial out is not counted as work, and no proof gains by a longer one.
MONOMIALS = 2_000

# The normal form.
REWRITE_ROUNDS = 6
REWRITE_SIZE = 30  # of a cited equation with binders that is still used as a rewrite
EXPANDED_POWER = 12  # exp(k*x) is exp(x)^k up to this k, and x^(p/q) a power of a root
LARGEST_POWER = 40  # of a factor whose sign is used, or of an exp in a basis
POLYNOMIAL_POWER = 200
FACTORED_NUMBER = 10**6
UNROLLED_TERMS, SPLIT_TERMS = 12, 4  # of a whole range, and at one end of it
UNROLLED_FACTORS = 6  # of a factorial or a binomial coefficient
ANGLE_MULTIPLE, QUARTER_TURNS = 6, 8

# Instances of for-all hypotheses.
RECURRENCE_STEPS = 30  # that are written out
INSTANCE_ROUNDS, INSTANCES = 6, 60
INVERTED_FACTS = 3  # that are solved for their variable, or have their logs taken

# Citing: the matches that are looked at, and those of them that are tried.
GUESSES, TRIED_GUESSES = 12, 4
ATOM_MATCHES = 2  # of one atom of a result with one of the goal or of a fact
ARGUMENT_GUESSES = 6  # subterms that an unknown function's argument may stand for
HYPOTHESIS_DEPTH = 2
LITERAL_SHARES = 40_000, 250_000  # for each of several instances that are written like the goal
UNION_SUBSETS = 16  # of the known bounds on probabilities, the largest first
# To show a sequence within eps of its limit, those that are known are taken within a part of eps.
SMALLER_LEVEL, LEVEL_SHARES = 100, (120_000, 600_000, 2_000_000)
UNNAMED_RESULTS, UNNAMED_WORK = 6, 120_000

# Quantifiers: how many results may wait for their premises at once, and the instances tried.
NESTED_PREMISES = 3  # side questions that may be open when a for-all premise is tried
NESTED_RESULTS, TRIED_INSTANCES = 4, 6
TRIED_WITNESSES, WITNESS_SHARES = 16, (30_000, 200_000, 1_000_000)
LANDMARKS = 5  # the points that `eventually` waits to have passed
FORWARD_WORK = 40_000  # for the premise of a fact that nothing has asked for
# First-order goals: the work for one, and that after which failures end all attempts.
GROUND_WORK, GROUND_WASTE = 600_000, 400_000
GROUND_COST, GROUND_VALUE_COST, GROUND_ROW_COST = 80, 30, 4
FORWARD_FACTS = 150  # known in a context, beyond which no for-all is instantiated unasked

# Limits: the order of Taylor's expansions, and how often scales that cancel are expanded anew.
EXPANSION_ORDER, REEXPANSIONS = 5, 4
ITERATED_LOGS = 5  # of one term that tends to oo
POINTWISE_WORK = 50_000, 150_000  # for a side condition that the hypotheses must give, by depth
COMPARED_BOUNDS = 3  # that the facts give for an unknown term

# How much a failed hypothesis or induction step is preferred as what is left to show.
HYPOTHESIS_PRIORITY, INDUCTION_PRIORITY = 10, 20
EXPLAINING_WORK = 200_000  # to see whether an argument needs the earlier steps that it cites
FAILURES = 60  # the other failed goals that are kept

# Real functions.
DERIVATIVE_PLANS, DERIVATIVE_POINTS, DERIVATIVE_SHARE = 4, 100, 50_000
DERIVATIVE_CUTS, FREE_CUT_SIZE = 2, 12  # a cut up to this size costs no depth
ANCHOR_UNKNOWNS = 4
PAIRED_FACTORS = 4  # of two products that are compared factor by factor
# A table of variations: its most derivatives, the parts of each, and the points that plan it.
VARIATION_ORDER, VARIATION_SIZE, VARIATION_POINTS = 3, 1_000, 50
APPROXIMATION_ORDER, APPROXIMATED_ATOMS = 7, 4
BOXES, BOX_UNKNOWNS = (60, 600, 6_000), 4  # the boxes of each try, and their most sides
SHORT_GOAL = 50  # parts
TAYLOR_ORDER, TAYLOR_PIECES = 16, 400  # of a zero, and of one interval
TIGHT_POINTS, NEIGHBORHOODS = 6, 9  # how many, and how many widths are tried for each
CLEARED_ROOT = 4  # the highest root that a change of variable removes
END_DERIVATIVES = 8  # nested ones, at a point where a function has no series
MAGNITUDE_CASES, MAGNITUDE_POWER = 3, 8

# Sums of squares: the hypotheses in one product, and the degree above the problem's own.
SQUARES_FACTORS, SQUARES_EXTRA_DEGREE = 3, 2
GROEBNER_MEMBERS = 6  # beyond the equations themselves
GRAM_CANDIDATES = 4_000  # entries of the Gram matrices, before they are pruned
TERM_COST = 4  # of one term of a polynomial
SEMIDEFINITE_CALL, SEMIDEFINITE_ENTRY, SEMIDEFINITE_STEP = 2_000, 60, 0.002
SEMIDEFINITE_STEPS, SEMIDEFINITE_WORK = 50, 2_000_000  # the most for one program

# Polynomials, quotients and roots.
ALGEBRAIC_WORK = 80_000, 500_000, 2_000_000  # for a goal, by depth
PARTIAL_WORK = 150_000  # at most, for a goal that another method has made
BRIEF_FAILURES = 2  # of the turn before z3, in one search
COSTLY_SHARE = 0.7  # of what is left, for one argument
SIDE_WORK = 30_000  # for a sign that would only help
ALGEBRAIC_DEGREE = 60
ALGEBRA_PART_COST, ALGEBRA_PARTS, SUMMAND_COST, WEIGHTS_COST = 2, 20_000, 60, 60
CONE_COST, CONE_TERM_COST, CONE_BASES = 120, 2, 60
SORTED_GENERATORS = 5
QUICK_ROUNDS, MOST_ROUNDS = 2, 8  # of sorting a cone's generators
RAISED_ROOTS = 4  # that are removed one at a time, each by a power
TRIED_WEIGHTS, NEWTON_STEPS = 2, 2
BOUNDARY_STEPS = 18
SEPARATED_VARIABLES = 8
TANGENT_LINE_WORK = 300_000  # for each depth

# Sums, means and suprema.
COMPARED_ATOMS, COMPARED_CALLS = 6, 3
REFUTED_CASES = 3  # the latest ones, each of which may be shown impossible
INDEPENDENT_FACTORS = 6
ARRANGEMENTS = 6  # the orders in which multiple sums are tried
WEIGHTINGS = 3  # of one set, whose totals are given
TELESCOPED_FACTS, TELESCOPING_WORK = 3, 100_000
VECTOR_WORK = 550_000  # in its place, for an equation between vectors
ELIMINATED_ATOMS = 4
TRIED_POINTS = 8  # at which a supremum is at least its value

# Finite means: how many times a term is taken apart, and the work after which that is given up.
FINITENESS_DEPTH, FINITENESS_WORK = 7, 150_000
# Other contexts seldom know more about a mean, and each failure is costly.
FINITENESS_FAILURES = 2
FINITE_INSTANCES = 6
SQUARED_FACTORS = 4

# Integrals.
INTEGRAND_SIZE = 60  # the most parts of one that is given to sympy

# Certificates of arithmetic.
LITERAL_COST, MONOMIAL_COST, PIVOT_COST = 3, 5, 1
PIVOTS = 2_000
PRODUCTS = 100
BISECTIONS = 80
QUICK_CERTIFICATE_WORK = 20_000  # before z3 or a semidefinite program is asked for advice
CERTIFICATE_WORK, CERTIFICATES_WORK = 1_500_000, 3_000_000  # for one step, and for a proof
SMALL_CORE = 5  # facts, of which z3 is not asked which are needed
