"""Time the learners beside scikit-learn's, and measure the memory of k-NN's prediction.

OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.learners

It exits with 1 if a learner is over the limit on time or on memory.
"""

import argparse
import math
import sys
import time
import tracemalloc

import numpy as np
from sklearn import ensemble, linear_model, neighbors, svm
from sklearn.base import clone, is_classifier
from sklearn.datasets import make_classification

from algorithms import SVM, AdaBoost
from algorithms.linear.least_squares import LeastSquares
from algorithms.neighbors import KNeighborsClassifier

N, D, LAM = 2_000, 20, 0.001
LARGE_N = 20_000
MOST_RATIO, MOST_MEGABYTES = 5, 100


def gaussian_machines(sigma):
    peer = svm.SVC(C=1 / (2 * LAM * N), gamma=1 / (2 * sigma**2))
    return SVM(LAM, kernel="gaussian", sigma=sigma), peer


PAIRS = {
    "k-NN, k = 5": (KNeighborsClassifier(5), neighbors.KNeighborsClassifier(5)),
    "least squares": (LeastSquares(), linear_model.LinearRegression()),
    "AdaBoost, 50 rounds": (AdaBoost(50), ensemble.AdaBoostClassifier(random_state=0)),
    "gaussian SVM, sigma = 1": gaussian_machines(1),
    "gaussian SVM, sigma = sqrt(20)": gaussian_machines(math.sqrt(D)),
}


def timed(model, X, y, fresh):
    """The seconds of one fit and of one prediction, and the labels predicted."""
    model, start = clone(model), time.perf_counter()
    model.fit(X, y)
    fitted = time.perf_counter()
    predictions = model.predict(fresh)
    seconds = fitted - start, time.perf_counter() - fitted
    return seconds, predictions if is_classifier(model) else predictions >= 0.5


def compare(repeats):
    """Print a table of the best times, and return the largest ratio."""
    X, y = make_classification(2 * N, D, random_state=0)
    print(f"n = {N}, d = {D}, predicting {N} new points, best of {repeats}\n")
    print("| model | step | here | scikit-learn | ratio | same labels |\n|---|---|---|---|---|---|")
    ratios = []
    for name, pair in PAIRS.items():
        # The two take turns, so that a change of load falls on both.
        runs = [[timed(model, X[:N], y[:N], X[N:]) for model in pair] for _ in range(repeats)]
        best = np.min([[seconds for seconds, _ in run] for run in runs], axis=0)
        same = np.mean(runs[0][0][1] == runs[0][1][1])
        for step, ours, theirs in zip(("fit", "predict"), *best, strict=True):
            ratios.append(ours / theirs)
            times = f"{1000 * ours:.2f} ms | {1000 * theirs:.2f} ms"
            print(f"| {name} | {step} | {times} | {ratios[-1]:.2f} | {same:.1%} |")
    return max(ratios)


def peak_megabytes():
    """What the prediction allocates at its peak, numpy's arrays included."""
    X, y = make_classification(2 * LARGE_N, D, random_state=0)
    model = KNeighborsClassifier(5).fit(X[:LARGE_N], y[:LARGE_N])
    tracemalloc.start()
    model.predict(X[LARGE_N:])
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(
        f"\nk-NN with {LARGE_N} examples, predicting {LARGE_N} points: a peak of {peak:.1f} MB;"
        f" all the distances would take {8 * LARGE_N**2 / 1e6:.0f} MB"
    )
    return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    ratio, peak = compare(parser.parse_args().repeats), peak_megabytes()
    if ratio > MOST_RATIO or peak > MOST_MEGABYTES:
        sys.exit(f"over the limit of {MOST_RATIO} times, or of {MOST_MEGABYTES} MB")


if __name__ == "__main__":
    main()
