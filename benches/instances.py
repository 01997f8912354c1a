"""The benchmark's inputs, from fixed seeds, as plain CSV files."""
import itertools
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
from flint import fmpz_mat
from scipy.optimize import linprog

DATA = Path(__file__).parent / "peers" / "data"


def saved(name, rows):
    DATA.mkdir(exist_ok=True)
    path = DATA / f"{name}.csv"
    with open(path, "w") as file:
        file.writelines(",".join(map(str, row)) + "\n" for row in rows)
    return path


def integers(seed, height, width):
    rng = random.Random(seed)
    return [[rng.randint(-99, 99) for _ in range(width)] for _ in range(height)]


def decimals(seed, height, width):
    """Normal deviates with up to 17 digits."""
    return np.random.default_rng(seed).normal(size=(height, width)).tolist()


def nearly_dependent(seed, count):
    """The last row is within 1e-12 of the sum of the first two."""
    *rows, noise = integers(seed, count, 2 * count)
    return rows + [[a + b + Fraction(c, 10**14) for a, b, c in zip(rows[0], rows[1], noise)]]


def gram(rows):
    return (np.array(rows) @ np.array(rows).T).tolist()


def ties(size):
    blocks = np.array(integers(8, size, 2 * size)) * np.kron(np.eye(size // 8, dtype=int), np.ones((8, 16), int))
    return {
        "standard basis": np.eye(size, dtype=int).tolist(),
        "Hadamard rows": [[(-1) ** (i & j).bit_count() for j in range(size)] for i in range(size)],
        "simplex": [[1] + [int(i == j) for j in range(size)] for i in range(size)],
        "orthogonal blocks of 8": blocks.tolist(),
    }


def max_cut(path, cut):
    """K = (cI - W)^-1 for the graph in a Biq Mac file, and the 1/margin² that its maximum cut gives."""
    (size, _), *edges = (list(map(int, line.split())) for line in path.read_text().strip().splitlines())
    weights = np.zeros((size, size), int)
    for i, j, weight in edges:
        weights[i - 1, j - 1] = weights[j - 1, i - 1] = weight
    c = int(abs(weights).sum(1).max()) + 1
    return fmpz_mat((c * np.eye(size, dtype=int) - weights).tolist()).inv().tolist(), c * size - int(weights.sum()) + 4 * cut


def orthants(dimension):
    """A point beyond each corner of the cube, and a corner."""
    rng = random.Random(dimension)
    corners = itertools.product((1, -1), repeat=dimension)
    points = [[sign * (1 + Fraction(rng.randint(0, 20), rng.randint(1, 9))) for sign in y] for y in corners]
    return points, [rng.choice((1, -1)) for _ in range(dimension)]


def cloud(count, dimension):
    """Random points, their centroid, and a point 0.1% past where a ray from there leaves their hull."""
    points, ray = integers(count, count, dimension), integers(count + 1, 1, dimension)[0]
    centre = [Fraction(round(Fraction(10 * sum(column), count)), 10) for column in zip(*points)]
    equations = np.vstack([np.c_[np.array(points).T, -np.array(ray)], [1] * count + [0]])
    reach = -linprog([0] * count + [-1], A_eq=equations, b_eq=[*map(float, centre), 1]).fun
    outside = [Fraction(round(1000 * (float(c) + 1.001 * reach * r)), 1000) for c, r in zip(centre, ray)]
    return points, centre, outside
