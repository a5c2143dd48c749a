"""The library's inequalities that no false variant holds to within a tenth, and why.

A name is that of a result, of its k-th inequality, or of one mutant: see `benchmarks/mutants.py`.
"""

# With its constant cut, the inequality is still true, or no counterexample is known.
NOT_SHARP = {
    "the sigmoid's second derivative is below 1/10, where the bound allows 1/2": [
        "sigmoid/derivative"
    ],
    "by convexity only the variance of the rival's classifiers costs, so the 8 may be 2": [
        "convex-boosting-converges"
    ],
    "it compares fixed numbers that are more than a tenth apart": [
        *("bank-example 2", "bank-example 3", "bank-example 4", "infinite-vc-lower-bound")
    ],
    "both tails are not largest at once: by the even moments, the factor 2 may be 1.8": [
        *("hoeffding 3 bound", "fixed-model-deviation 1 bound", "fixed-model-interval 1 bound"),
        *("finite-class-deviation 1 bound", "sup-norm-cover-bound 1 bound"),
        *("generic-uniform-bound/finite-class 1 bound", "rkhs-ball-deviation 1 bound"),
        *("generic-uniform-bound/finite-class 2 bound", "conditional-rademacher-tail 1 bound"),
    ],
    "one tail of each rival's difference from the best is enough, which halves the factor": [
        *("erm-consistency/finite-class 1 bound", "finite-class-erm 1 bound"),
        *("holdout-selection 1 bound", "holdout-selection 2 bound"),
    ],
    # With x = eps*sqrt(n)/(r*kappa), the bound is 2*N*exp(-x^2/18), and an SVM has r^2 = 1/(2*lam).
    # The worst cut is that of the radius: 0.9*x - 2 >= x/3 from x = 3.53, where the bound is 1.
    "for linear scores, contraction and McDiarmid's inequality give 2*exp(-(x - 2)^2/2)": [
        *("rkhs-ball-deviation/cover", "rkhs-ball-deviation/covering-number", "svm-deviation"),
        *("svm-deviation/cover", "svm-deviation/least", "svm-deviation/covering-number"),
    ],
    "Stirling's formula leaves a factor of about sqrt(2*pi*d)": [
        *("sauer-exponential", "sauer-exponential/growth")
    ],
    "Cantelli's inequality gives a smaller factor than Chebyshev's, or a smaller radius": [
        *("ghost-symmetrization", "rademacher-symmetrization")
    ],
    "Hoeffding's inequality for the 2n draws gives twice the exponent": ["ghost-hoeffding"],
    "vc-inequality-sharp has at least four times the exponent, and a smaller factor": [
        *("vc-inequality", "vc-double-sample", "vc-criterion"),
        *("vc-risk-interval", "vc-risk-interval/dimension", "vc-risk-interval/classifiers"),
        *("vc-risk-interval/classifiers-dimension", "vc-erm-bound", "vc-erm-bound/classifiers"),
        *("generic-uniform-bound/growth", "sieve-tail", "sieve-tail/classifiers"),
        *("holdout-selection/fixed-class", "holdout-selection/vc-class"),
        *("srm-upper-tail/vc-class", "srm-upper-tail/classifiers"),
        *("srm-comparison-tail", "srm-comparison-tail/classifiers"),
    ],
    "open: a fixed class has four times the exponent, and all subsets leave more than a tenth": [
        *("vc-inequality-sharp", "vc-expected-excess", "vc-expected-excess/classifiers"),
        *("vc-risk-interval/coded-pairs 1", "vc-risk-interval/coded-pairs 2 exponent"),
        *("vc-risk-interval/any-cost 1", "vc-risk-interval/any-cost 2 exponent"),
        *("vc-risk-interval/tail 1", "vc-risk-interval/tail 2 exponent"),
        "vc-risk-interval/polynomial-tail",
    ],
    "open: the constants add up the slack of symmetrization and of a union bound": [
        *("pollard-inequality", "regression-uniform-bound", "generic-uniform-bound/covering"),
        *("fat-criterion", "cover-tail-sharp", "srm-upper-tail", "vc-expected-trace"),
    ],
    "a cited bound, whose constants only give the order of growth": [
        *("threshold-network-vc", "fat-covering")
    ],
    "open: it counts a grid or a packing, where a smaller cover would do": [
        *("finite-pdim-not-necessary 3", "lp-cover-bound 3")
    ],
    "a logarithm or a power is bounded crudely, which loses more than a tenth everywhere": [
        *("lp-cover-bound 1", "lp-cover-bound 2"),
        *("polynomial-growth-ulln/summable", "mlp-consistency/schedule"),
        *("srm-upper-tail/vc-penalty", "srm-comparison-tail/long-samples"),
        "calibrated-examples/logistic-infimum",
    ],
    "the bounds on psi serve all four losses, and another loss attains this one": [
        *("psi-characterization/hinge 1", "psi-characterization/square 1"),
        "psi-characterization/logistic 2",
    ],
}

# The constant is sharp, or may be, but no world that the tests can evaluate shows it.
OUT_OF_REACH = {
    "the exponent is approached only by a rich class within one small ball, at n in the hundreds": [
        *("conditional-rademacher-tail 1 exponent", "conditional-rademacher-tail 1 radius"),
        *("sup-norm-cover-bound 1 exponent", "sup-norm-cover-bound 1 radius"),
        *("rkhs-ball-deviation 1 exponent", "rkhs-ball-deviation 1 radius"),
    ],
    "its hypothesis bounds a covering number at every radius, and only a few radii are confirmed": [
        "rkhs-entropy-scaling/polynomial"
    ],
    "its points or scores are coded as sequences, and no world gives a name such a value": [
        *("universal-kernel", "psi-inequality/steps", "vc-risk-interval/coded-pairs 2 bound")
    ],
    "the dimension must be 9, and the class of its losses is too large to evaluate": [
        "loss-class-growth/dimension"
    ],
}

# Its inequality is only the definition of a property that it concludes, so it is not a bound.
PROPERTIES = {
    "it concludes that a loss is calibrated, admissible or convex": [
        *("admissible-loss", "admissible-loss/convex", "calibrated-examples/power"),
        *("calibrated-examples/hinge-transform", "calibrated-examples/exponential-transform"),
        *("calibrated-examples/square-transform", "calibrated-examples/logistic-transform"),
        *("calibration 2", "calibration/witness", "psi-characterization"),
        *("convex-calibration", "convex-calibration/remainder"),
    ],
}
