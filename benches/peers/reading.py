"""What the peers share of reading a CSV."""
from fractions import Fraction

from flint import fmpq


def number(s):
    if "." in s and "e" not in s.lower():
        whole, frac = s.strip().split(".")
        return fmpq(int(whole + frac), 10 ** len(frac))
    return fmpq(*Fraction(s).as_integer_ratio())
