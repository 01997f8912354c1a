//! One-sided bounds on exp and ln. Every term is positive, so rounding each to one side bounds the sum.

use super::dyadic::{Dyadic, Mantissa, Rounding, Side};

impl Rounding {
    /// e^x = (e^r)^(2^k), with r = x/2^k small enough for a short Taylor series.
    pub(super) fn exp<M: Mantissa>(self, x: &Dyadic<M>) -> Dyadic<M> {
        if x.mantissa.is_negative() {
            return self.div(&Dyadic::whole(1), &self.opposite().exp(&x.negated()));
        }
        let halvings = (x.magnitude() + self.precision.isqrt() / 2 + 1).max(0);
        let r = self.in_units(x, halvings - self.precision);
        let mut term = M::one() << self.precision;
        let (mut sum, mut n) = (term.clone(), 0);
        while term > M::one() {
            n += 1;
            term = self.divide(self.shift(term * r.clone(), self.precision), &n.into());
            sum = sum + term.clone();
        }
        let small = self.round(self.with_remainder(sum), -self.precision);
        (0..halvings).fold(small, |power, _| self.mul(&power, &power))
    }

    /// ln(m·2^k) = ln m + k ln 2, with m in [1, 2), for a positive argument.
    pub(super) fn ln<M: Mantissa>(self, x: &Dyadic<M>) -> Dyadic<M> {
        let k = x.magnitude() - 1;
        let ln_m = self.ln_of_ratio(x.mantissa.clone(), M::one() << (x.mantissa.length() - 1));
        if k == 0 {
            return ln_m;
        }
        let ln_2 = if k > 0 { self } else { self.opposite() }.ln_of_ratio(M::from(2), M::one());
        self.add(&ln_m, &self.mul(&Dyadic::whole(k), &ln_2))
    }

    /// ln(a/b) = 2(z + z³/3 + z⁵/5 + ...) with z = (a - b)/(a + b), for 1 ≤ a/b ≤ 2.
    fn ln_of_ratio<M: Mantissa>(self, a: M, b: M) -> Dyadic<M> {
        let z = self.divide((a.clone() - b.clone()) << self.precision, &(a + b));
        let z_squared = self.shift(z.clone() * z.clone(), self.precision);
        let (mut power, mut sum, mut n) = (z.clone(), z, 1);
        while power > M::one() {
            n += 2;
            power = self.shift(power * z_squared.clone(), self.precision);
            sum = sum + self.divide(power.clone(), &n.into());
        }
        self.round(self.with_remainder(sum), 1 - self.precision)
    }

    /// Both series stop at a term of at most one unit and at least halve from there, so one unit covers the rest.
    fn with_remainder<M: Mantissa>(self, sum: M) -> M {
        if self.side == Side::Above { sum + M::one() } else { sum }
    }
}
