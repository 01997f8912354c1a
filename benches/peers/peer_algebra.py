#!/usr/bin/env python3
"""peer_algebra.py A.csv: FLINT's seconds to solve Ax = (1, -1, 1, ...), and for the determinant and the inverse.

A is an integer matrix. The solution and the inverse are in lowest terms. Reading is not timed.
"""
import json, sys, timeit
from statistics import median
from flint import fmpz_mat


def seconds(work):
    batch = max(1, int(0.002 / timeit.timeit(work, number=1)))
    times = []
    while sum(times) < 0.2:
        times.append(timeit.timeit(work, number=batch))
    return median(times) / batch


if __name__ == "__main__":
    A = fmpz_mat([list(map(int, line.split(","))) for line in open(sys.argv[1])])
    b = fmpz_mat([[(-1) ** i] for i in range(A.nrows())])
    times = {"solve": seconds(lambda: A.solve(b)), "determinant": seconds(A.det), "inverse": seconds(A.inv)}
    print(json.dumps({**times, "check": f"{A.solve(b)[0, 0]} {A.det()}"}))
