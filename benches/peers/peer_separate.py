#!/usr/bin/env python3
"""peer_separate.py DATA.csv POSITIVE [--bias]: the exact hard margin of the rows. The last column is the label.

SciPy's NNLS guesses the support rows, FLINT solves their optimality conditions, and every row is
checked in integers. A guess that fails is mended by exact active-set steps.
margin_squared is 0 for classes that cannot be separated, and null if no certificate was found.
"""
import json, os, sys, time
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat
from scipy.optimize import nnls

from reading import number


def guess(X, y, bias):
    """The support of the shortest sum of weighted rows y*x, the weights summing to 1 in each group."""
    if bias:
        X = X - X.mean(axis=0)
    groups = [y > 0, y < 0] if bias else [np.ones(len(y))]
    # Equal penalties on the two sums keep them equal as long as the margin is small beside the data.
    A = np.vstack([(X * y[:, None]).T / (abs(X).max() or 1) / 16, *groups])
    weights, _ = nnls(A, np.r_[np.zeros(X.shape[1]), np.ones(len(groups))], maxiter=30 * len(y))
    return np.flatnonzero(weights).tolist()


def certify(X, y, bias, support):
    """X holds integers. Returns the squared margin and its support."""
    rows, groups = X.tolist(), 1 + bias
    group = [int(bias and label < 0) for label in y]
    for _ in range(10 * X.ncols() + 10):
        k = len(support)
        S = fmpz_mat([rows[i] if y[i] > 0 else [-e for e in rows[i]] for i in support])
        E = [[int(group[i] == g) for i in support] for g in range(groups)]
        G = (S * S.transpose()).tolist()
        system = [G[a] + [-e[a] for e in E] for a in range(k)] + [e + [0] * groups for e in E]
        try:
            solution, scale = fmpz_mat(system).solve(fmpz_mat([[0]] * k + [[1]] * groups)).numer_denom()
        except ZeroDivisionError:
            break
        solution = solution.entries()
        weights, levels = solution[:k], solution[k:]
        if min(weights) < 0:
            del support[weights.index(min(weights))]
            continue
        products = (X * (fmpz_mat([weights]) * S).transpose()).entries()
        slack = [p * label - levels[g] for p, label, g in zip(products, y, group)]
        if min(slack) >= 0:
            return fmpq(sum(levels), scale * groups**2), support
        support.append(slack.index(min(slack)))
    return None, []


if __name__ == "__main__":
    start = time.process_time()
    with open(sys.argv[1]) as f:
        rows = [line.split(",") for line in f.read().split()]
    y = [1 if row.pop() == sys.argv[2] else -1 for row in rows]
    value = {s: number(s) for s in set().union(*rows)}
    X, den = fmpq_mat([[value[s] for s in r] for r in rows]).numer_denom()
    approx = {s: float(v if "/" in s else s) for s, v in value.items()}
    floats = np.array([[approx[s] for s in r] for r in rows])
    bias = "--bias" in sys.argv
    margin, support = certify(X, y, bias, guess(floats, np.array(y), bias))
    print(json.dumps({"margin_squared": None if margin is None else str(margin / den**2), "support": support,
                      "seconds": time.process_time() - start}))
