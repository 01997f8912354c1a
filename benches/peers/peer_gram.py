#!/usr/bin/env python3
"""peer_gram.py K.csv: the exact rank and definiteness of a symmetric matrix.

LAPACK guesses an inverse Cholesky factor M, rounded to as few bits as will do, and FLINT certifies that
MKM' is diagonally dominant. Failing that, FLINT finds the rank and a null vector, and the same test runs on an
invertible part. A negative least eigenvalue is enclosed by a Rayleigh quotient and the test on K + tI.
positive_semidefinite is null where the floats guessed too badly.
"""
import json, os, sys, time
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy as np
from flint import fmpq, fmpq_mat, fmpz_mat
from scipy.linalg import eigh, lapack

from reading import number


def read(path):
    """An integer multiple of the matrix, exactly and in floats."""
    with open(path) as f:
        text = f.read()
    if not any(mark in text for mark in "./eE"):
        K = np.loadtxt(text.split(), dtype=np.int64, delimiter=",", ndmin=2)
        return fmpz_mat(K.tolist()), K.astype(float)
    rows = [line.split(",") for line in text.split()]
    value = {s: number(s) for s in set().union(*rows)}
    approx = {s: float(v if "/" in s else s) for s, v in value.items()}
    K, den = fmpq_mat([[value[s] for s in r] for r in rows]).numer_denom()
    return K, np.array([[approx[s] for s in r] for r in rows]) * float(den)


def definite(K, floats):
    n = len(floats)
    factor, failed = lapack.dpotrf(floats, lower=1)
    if failed:
        return False
    inverse = lapack.dtrtri(factor, lower=1)[0] * (32 * n * floats.diagonal().max() ** 0.5)
    if not abs(inverse).max() < 2**62:
        return False
    M = fmpz_mat(np.rint(inverse).astype(np.int64).tolist())
    G = (M * K * M.transpose()).tolist()
    return all(2 * row[i] > sum(map(abs, row)) for i, row in enumerate(G))


def enclose_negative(K, floats):
    """Bounds on the least eigenvalue, if floats find a negative direction."""
    n = len(floats)
    (least,), vector = eigh(floats, subset_by_index=[0, 0])
    v = fmpz_mat(np.rint(vector * 2**40).astype(np.int64).tolist())
    at_most = fmpq((v.transpose() * K * v)[0, 0], (v.transpose() * v)[0, 0])
    if at_most >= 0:
        return None
    shift, shifted = int(-1.01 * least) + 1, fmpz_mat(K)
    for i in range(n):
        shifted[i, i] += shift
    return [-shift if definite(shifted, floats + float(shift) * np.eye(n)) else None, str(at_most)]


def gram(K, floats):
    n = len(floats)
    if K != K.transpose():
        sys.exit("the matrix is not symmetric")
    if definite(K, floats):
        return {"rank": n, "positive_semidefinite": True}
    answer = {"rank": (rank := K.rank())}
    if rank < n:
        rows = (lapack.dpstrf(floats)[1][: rank + 1] - 1).tolist()
        extra, entries = rows.pop(), K.tolist()
        part = fmpz_mat([[entries[i][j] for j in rows] for i in rows])
        if definite(part, floats[np.ix_(rows, rows)]):
            dependency = part.solve(fmpz_mat([[entries[i][extra]] for i in rows]))
            return {**answer, "positive_semidefinite": True, "dependency": list(map(str, dependency.entries()))}
    bounds = enclose_negative(K, floats)
    return {**answer, "positive_semidefinite": False if bounds else None, "least_eigenvalue": bounds}


if __name__ == "__main__":
    start = time.process_time()
    answer = gram(*read(sys.argv[1]))
    print(json.dumps({**answer, "seconds": time.process_time() - start}))
