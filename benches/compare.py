"""The tables of docs/performance.md; compare.sh runs this. Every answer is compared with the peer's."""
import argparse
from fractions import Fraction
from pathlib import Path

import numpy as np
from sklearn.datasets import load_breast_cancer, load_digits

import instances
from instances import decimals, integers, saved
from measure import library, middle_round, ours, peer, side_by_side

DIGITS = load_digits().data.astype(int).tolist()
CANCER = load_breast_cancer()


def duration(seconds):
    value, unit = next((seconds / size, unit) for size, unit in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")) if seconds >= size or unit == "µs")
    return f"{value:.3g} {unit}"


def speedup(ratio):
    return f"{ratio:.3g}×" if ratio < 1000 else f"{ratio:.0f}×"


def cells(*values):
    print("| " + " | ".join(values) + " |", flush=True)


def table(title, *headings):
    print(f"\n### {title}\n")
    cells(*headings)
    print("|---" * len(headings) + "|")


def command_table(title):
    table(title, "Input", "Ours", "Peer", "Speed-up", "Verify ÷ solve", "Peak MB")


def row(name, run, other):
    line(name, run, duration(other.seconds), speedup(other.seconds / run.seconds))


def line(name, run, *between):
    cells(name, duration(run.seconds), *between, f"{run.verify_over_solve:.2f}" if run.verify_over_solve else "", f"{run.megabytes:.0f}")


def found(name):
    return next(FILES.rglob(name), None) if FILES else None


def shatter_row(name, rows, script):
    path = saved("points", rows)
    run, other = side_by_side(["shatter", path], script, path)
    assert Fraction(run.answer["margin_squared"]) * Fraction(other.answer["max"]) == 1
    row(name, run, other)
    return other


def shatter():
    command_table("shatter, against enumeration (peer_margin.py)")
    for m in (24, 28, 32):
        shatter_row(f"random, m = {m}", integers(m, m, 2 * m), "peer_margin.py")
    enumeration = shatter_row("random, m = 36", integers(36, 36, 72), "peer_margin.py")
    runs = [ours("shatter", saved("points", integers(seed, 100, 200))) for seed in range(101, 108)]
    row("random, m = 100, median of 7 seeds; the peer at m = 36", sorted(runs, key=lambda run: run.seconds)[3], enumeration)


def pruned():
    command_table("shatter, against a pruned search (ref_margin_prune.py)")
    inputs = {f"random, m = {m}": integers(m, m, 2 * m) for m in (40, 50, 60)}
    inputs |= {f"digits, m = {m}": DIGITS[:m] for m in (40, 50)}
    inputs |= {"17-digit decimals, m = 50": decimals(1, 50, 100)}
    inputs |= {"near-orthogonal, m = 50, d = 1000": integers(3, 50, 1000)}
    for name, rows in inputs.items():
        shatter_row(name, rows, "ref_margin_prune.py")


def ties():
    command_table("shatter on ties, m = 64, against our own time on random points")
    plain = ours("shatter", saved("points", integers(64, 64, 128)))
    for name, rows in instances.ties(64).items():
        row(name, ours("shatter", saved("points", rows)), plain)


def hull():
    command_table("hull (peer_hull.py)")
    inputs = {f"{2**d} × {d}, inside": instances.orthants(d) for d in (10, 12)}
    for count, dimension in ((2000, 20), (500, 50)):
        points, inside, outside = instances.cloud(count, dimension)
        inputs |= {f"{count} × {dimension}, inside": (points, inside), f"{count} × {dimension}, outside": (points, outside)}
    for name, (points, query) in inputs.items():
        points, query = saved("points", points), saved("queries", [query])
        run, other = side_by_side(["hull", points, "--queries", query], "peer_hull.py", points, query)
        assert run.answer["results"][0]["inside"] == other.answer["inside"]
        row(name, run, other)


def dimension():
    command_table("dimension, seven margins (peer_dimension.py)")
    margins = ["0.01", "0.03", "0.1", "0.3", "1", "3", "10"]
    for name, rows in (("digits", DIGITS), ("breast_cancer", CANCER.data.tolist())):
        path = saved("points", rows)
        run, other = side_by_side(["dimension", path, "--margin", ",".join(margins)], "peer_dimension.py", path, *margins)
        assert [result["k"] for result in run.answer["results"]] == list(other.answer["k"].values())
        row(name, run, other)


def separate():
    command_table("separate --bias (peer_separate.py)")
    cancer = saved("points", [[*point, label] for point, label in zip(CANCER.data.tolist(), CANCER.target)])
    for name, path, positive in (("breast_cancer", cancer, "1"), ("sonar", found("sonar.csv"), "M")):
        if path:
            arguments = ["separate", path, "--label", "last", "--positive", positive, "--bias"]
            run, other = side_by_side(arguments, "peer_separate.py", path, positive, "--bias")
            assert run.answer["margin_squared"] == other.answer["margin_squared"]
            row(name, run, other)


def gram():
    command_table("gram (peer_gram.py)")
    inputs = {f"definite, n = {n}": instances.gram(integers(1000 + n, n, 2 * n)) for n in (32, 64, 128, 256)}
    square = np.array(integers(6, 128, 128))
    inputs |= {"17-digit decimals, n = 128": instances.gram(decimals(4, 128, 256))}
    inputs |= {"rank 64, n = 128": instances.gram(integers(5, 128, 64)), "indefinite, n = 128": (square + square.T).tolist()}
    for name, rows in inputs.items():
        path = saved("matrix", rows)
        run, other = side_by_side(["gram", path], "peer_gram.py", path)
        assert all(run.answer[key] == other.answer[key] for key in ("rank", "positive_semidefinite"))
        row(name, run, other)


def algebra():
    operations = ("solve", "determinant", "inverse")
    table("The library, against FLINT (peer_algebra.py)", "n", *(cell for name in operations for cell in (name.title(), "Speed-up")))
    for n in (4, 8, 16, 32, 64, 128):
        path = saved("matrix", instances.gram(integers(1000 + n, n, 2 * n)))
        play = lambda: (library("algebra", path), peer("peer_algebra.py", path))
        times, other = middle_round(play, lambda round: round[1]["solve"] / round[0]["solve"])
        assert times["check"] == other["check"]
        cells(str(n), *(cell for name in operations for cell in (duration(times[name]), speedup(other[name] / times[name]))))


def large():
    table("Without a peer", "Job", "Ours", "Verify ÷ solve", "Peak MB")
    for name, cut in (("g05_60.0", 536), ("pm1s_80.0", 79), ("be100.1.sparse.mc", 19412)):
        if found(name):
            kernel, maximum = instances.max_cut(found(name), cut)
            run = ours("shatter", saved("matrix", kernel), "--gram")
            assert run.answer["margin_squared"] == f"1/{maximum}"
            line(f"`shatter --gram`, Biq Mac {name.removesuffix('.sparse.mc')}: the known optimum", run)
    line("`shatter`, m = 50, one row within 1e-12 of dependent", ours("shatter", saved("points", instances.nearly_dependent(2, 50))))
    for m in (120, 140):
        line(f"`shatter`, random, m = {m}", ours("shatter", saved("points", integers(m, m, 2 * m))))
    line("`shatter`, near-orthogonal, m = 80, d = 1600", ours("shatter", saved("points", integers(3, 80, 1600))))
    # The margin² of these points is about 780.
    points = saved("points", integers(300, 300, 600))
    for name, margin_squared, expected in (("half", 195, True), ("twice", 3120, False)):
        run = ours("shatter", points, "--margin-squared", margin_squared)
        assert run.answer["shattered"] == expected
        line(f"`shatter --margin`, m = 300, at {name} the largest margin", run)
    queries = saved("queries", [[Fraction(x * (1 + i % 8), 10) for x in query] for i, query in enumerate(integers(7, 1000, 20))])
    line("`hull --queries`, 1,000 queries, 2000 × 20", ours("hull", saved("points", integers(2000, 2000, 20)), "--queries", queries))
    big = saved("points", decimals(9, 2000, 64))
    big.write_bytes(big.read_bytes() * 40)
    line("`dimension`, a 100 MB CSV of 17-digit decimals", ours("dimension", big, "--margin", "1", verify=False))
    cells("Reading that file alone, in the library", duration(library("read", big)["read"]), "", "")
    big.unlink()


def tables():
    table("Large tables", "Table", "Command", "Seconds", "Peak MB")
    rng = np.random.default_rng(0)
    pixels = rng.integers(0, 256, (70_000, 784)) * (rng.random((70_000, 784)) < 0.2)
    normal = rng.standard_normal((60_000, 784))
    paths = [instances.DATA / name for name in ("pixels.csv", "normal.npy")]
    instances.DATA.mkdir(exist_ok=True)
    np.savetxt(paths[0], np.column_stack([pixels, rng.integers(0, 2, len(pixels))]), fmt="%d", delimiter=",")
    np.save(paths[1], np.column_stack([normal, np.sign(normal @ rng.standard_normal(784))]))
    inputs = (("70,000 × 784 random pixels as CSV", 300, "outside", "not separable"), ("60,000 × 784 normal deviates as `.npy`", 0, "inside", "separable by a thin margin"))
    for path, (name, coordinate, place, parting) in zip(paths, inputs):
        columns = ["--columns", "1-784"]
        jobs = {
            "`dimension --rows 1-100`": ["dimension", "--margin", "1", "--rows", "1-100", *columns],
            "`dimension`": ["dimension", "--margin", "1", *columns],
            f"`hull`, a point {place}": ["hull", "--point", ",".join([str(coordinate)] * 784), *columns],
            f"`separate`, {parting}": ["separate", "--label", "last"],
        }
        for job, (command, *flags) in jobs.items():
            run = ours(command, path, *flags, "--time-limit", 900, verify=False)
            cells(name, job, f"{run.seconds:.2g}" if run.seconds < 10 else f"{run.seconds:.0f}", f"{run.megabytes:.0f}")
            name = ""
        path.unlink()


SECTIONS = {section.__name__: section for section in (shatter, pruned, ties, hull, dimension, separate, gram, algebra, large, tables)}
parser = argparse.ArgumentParser(prog="compare.sh")
parser.add_argument("--files", type=Path, help="a folder with sonar.csv and the Biq Mac instances")
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
arguments = parser.parse_args()
FILES = arguments.files
if unknown := set(arguments.sections) - set(SECTIONS):
    parser.error(f"no such section: {', '.join(unknown)}")
for section in arguments.sections or SECTIONS:
    SECTIONS[section]()
