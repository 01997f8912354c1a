//! The margin at which points are shattered.
//!
//! Local search proposes a hardest labeling, and the checker's own search either accepts it or returns a harder
//! one. That is tried with a rounded inverse of the Gram matrix, and with the exact one if labelings tie.

mod part;
mod plan;
mod reduce;
mod relaxation;
mod tabu;

use std::time::Duration;

use num_bigint::BigInt;
use num_traits::Signed;

use super::SolveError;
use super::definite::{Attempt, Evidence, LOOSE, singular_evidence};
use super::linear::{null_vector, primitive, solve_square, to_vector};
use crate::certificate::check::shatter::form::Form;
use crate::certificate::check::shatter::upper::Kernel;
use crate::certificate::{
    CheckError, Inverse, Label, LowerBound, Sample, ShatterCertificate, ShatterRejection, UpperBound,
};
use crate::exact::{AlgebraError, Deadline, Limit, Matrix, Rational, ScaledMatrix};
use plan::Plan;

/// The relative error allowed in the rounded inverse.
const TOLERANCE: f64 = 1e-7;
/// How long checking the bounds may take once the deadline has passed. It needs no search.
const GRACE: Duration = Duration::from_secs(1);

/// The largest margin at which the points are shattered, with a hardest labeling.
///
/// The problem contains MaxCut. At the deadline, the certificate holds the bounds proved so far.
///
/// ```
/// use shatterproof::certificate::Sample;
/// use shatterproof::exact::{Deadline, Matrix, ratio};
///
/// let points = Sample::Points(Matrix::from([[1, 0, 0], [0, 10, 0], [0, 0, 10]]));
/// let certificate = shatterproof::solve::shatter(points, &Deadline::NEVER)?;
/// assert_eq!(certificate.margin_squared(), Some(&ratio(50, 51)));
/// # Ok::<(), shatterproof::solve::SolveError>(())
/// ```
///
/// # Errors
/// If there are no points, if a Gram matrix is not symmetric and positive semidefinite, or if the deadline passes
/// before any bound is proved.
pub fn shatter(sample: Sample, deadline: &Deadline) -> Result<ShatterCertificate, SolveError> {
    bound_margin(sample, None, deadline)
}

/// Like [`shatter`], but stops as soon as the bounds tell whether the points are
/// [shattered at](ShatterCertificate::shattered_at) this squared margin.
///
/// # Errors
/// As for [`shatter`], and if the squared margin is not positive.
pub fn shatter_at(
    sample: Sample,
    margin_squared: &Rational,
    deadline: &Deadline,
) -> Result<ShatterCertificate, SolveError> {
    if !margin_squared.is_positive() {
        return Err(SolveError::MarginNotPositive);
    }
    bound_margin(sample, Some(margin_squared), deadline)
}

fn bound_margin(
    sample: Sample,
    goal: Option<&Rational>,
    deadline: &Deadline,
) -> Result<ShatterCertificate, SolveError> {
    SolveError::expect_rows("points", sample.matrix())?;
    if let Sample::Gram(gram) = &sample {
        gram.symmetric_size()?;
    }
    let (m, width) = sample.matrix().shape();
    if m > width {
        return dependent(sample.matrix().spanning_rows(0, deadline)?, sample, deadline);
    }
    let k = sample.gram(deadline)?;
    let attempt = Attempt::new(&k.numerators, TOLERANCE, deadline)?;
    let rows = if attempt.looks_definite() { (0..m).collect() } else { sample.matrix().spanning_rows(0, deadline)? };
    if rows.len() < m {
        if let Sample::Gram(_) = sample {
            expect_basis(singular_evidence(&k.numerators, &rows, LOOSE, deadline)?)?;
        }
        return dependent(rows, sample, deadline);
    }
    let basis = expect_basis(attempt.semidefinite(&rows, deadline)?)?;
    let plan = Plan::whole(Form::new(&k, &basis, Inverse::Approximate, deadline)?, deadline)?;
    let upper = upper_bound(Kernel::Gram(&k), plan.coefficients(deadline)?, deadline)?;
    let certificate = ShatterCertificate { sample, rank: m, upper, lower: None };
    Search { k: &k, basis, goal, deadline, certificate }.run(plan)
}

fn expect_basis(evidence: Evidence) -> Result<Matrix, AlgebraError> {
    match evidence {
        Evidence::Basis(basis) => Ok(basis),
        Evidence::Direction(v) => Err(AlgebraError::NotSemidefinite { direction: to_vector(v) }),
    }
}

/// The margin 0, given a basis of the rows that leaves some out.
fn dependent(rows: Vec<usize>, sample: Sample, deadline: &Deadline) -> Result<ShatterCertificate, SolveError> {
    let (matrix, m) = (sample.matrix(), sample.matrix().height());
    let part = |rows: &[usize]| match sample {
        Sample::Points(_) => Sample::Points(matrix.select_rows(rows)),
        Sample::Gram(_) => Sample::Gram(matrix.select_rows(rows).select_columns(rows)),
    };
    let alpha = null_vector(&rows, m, |rows| Ok::<_, Limit>(part(rows).gram(deadline)?.numerators), deadline)?;
    let kernel = match sample {
        Sample::Points(_) => Kernel::Points(matrix),
        Sample::Gram(_) => Kernel::Gram(&sample.gram(deadline)?),
    };
    let upper = upper_bound(kernel, alpha.expect("a row is left out"), deadline)?;
    Ok(ShatterCertificate { sample, rank: rows.len(), upper, lower: None })
}

/// The bound that the coefficients show, for the labeling by their signs.
fn upper_bound(kernel: Kernel, alpha: Vec<BigInt>, deadline: &Deadline) -> Result<UpperBound, SolveError> {
    let labeling = alpha.iter().map(|a| if a.is_negative() { Label::Negative } else { Label::Positive }).collect();
    let coefficients = to_vector(primitive(alpha, deadline)?);
    let margin_squared = kernel.margin_shown(&coefficients, deadline)?.reduced();
    let upper = UpperBound { margin_squared, labeling, coefficients };
    upper.check(upper.labeling.len(), kernel, deadline)?;
    Ok(upper)
}

/// The search for independent points.
struct Search<'a> {
    k: &'a ScaledMatrix,
    basis: Matrix,
    /// The squared margin to decide, or `None` to find the largest.
    goal: Option<&'a Rational>,
    deadline: &'a Deadline,
    /// The best bounds so far.
    certificate: ShatterCertificate,
}

impl Search<'_> {
    fn run(mut self, rounded: Plan) -> Result<ShatterCertificate, SolveError> {
        let mut plans = vec![rounded];
        match self.settle_in_turn(&mut plans) {
            Err(SolveError::OutOfTime) => {
                // A bound that cannot be checked in time is left out.
                let grace = Deadline::after(GRACE);
                self.certificate.lower =
                    plans.iter().rev().find_map(|plan| self.bound_without_search(plan, &grace).ok()?);
            }
            outcome => outcome?,
        }
        Ok(self.certificate)
    }

    /// Tries the rounded inverse, then the exact one. Each plan is kept, for the bounds at the deadline.
    fn settle_in_turn(&mut self, plans: &mut Vec<Plan>) -> Result<(), SolveError> {
        if self.settle(&mut plans[0])? {
            return Ok(());
        }
        let form = Form::new(self.k, &self.basis, Inverse::Exact, self.deadline)?;
        plans.push(Plan::reduced(form, self.certificate.labeling(), self.deadline)?);
        self.adopt(&plans[1])?;
        self.settle(&mut plans[1]).map(drop)
    }

    /// Whether the plan settles the question. The exact inverse always does; a rounded one cannot if two
    /// labelings are too close.
    fn settle(&mut self, plan: &mut Plan) -> Result<bool, SolveError> {
        if self.goal.is_none() && plan.inverse == Inverse::Approximate && !plan.looks_tied() {
            self.adopt(plan)?;
        }
        loop {
            let upper = &self.certificate.upper;
            let claim = self.goal.unwrap_or(&upper.margin_squared);
            if *claim > upper.margin_squared {
                return Ok(true);
            }
            let lower = plan.claim(claim, &self.basis, self.deadline)?;
            if plan.looks_tied() && *claim > plan.margin_without_search(self.deadline)?.unwrap_or_default() {
                return Ok(false);
            }
            match lower.check(self.k, &plan.form, upper, self.deadline) {
                Ok(()) => {
                    self.certificate.lower = Some(lower);
                    return Ok(true);
                }
                Err(CheckError::Rejected(ShatterRejection::Exceeded { block, labeling })) => {
                    plan.restart(block, &labeling, self.deadline)?;
                    if !self.adopt(plan)? && plan.inverse == Inverse::Approximate {
                        return Ok(false);
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Solves for the plan's labeling exactly, and tells whether that lowered the upper bound.
    fn adopt(&mut self, plan: &Plan) -> Result<bool, SolveError> {
        let alpha = match plan.inverse {
            Inverse::Exact => plan.coefficients(self.deadline)?,
            Inverse::Approximate => {
                let solution = solve_square(&self.k.numerators, plan.labeling(), self.deadline)?;
                solution.expect("the points are independent").numerators
            }
        };
        let upper = upper_bound(Kernel::Gram(self.k), alpha, self.deadline)?;
        let lowered = upper.margin_squared < self.certificate.upper.margin_squared;
        if lowered {
            self.certificate.upper = upper;
        }
        Ok(lowered)
    }

    fn bound_without_search(&self, plan: &Plan, deadline: &Deadline) -> Result<Option<LowerBound>, SolveError> {
        let Some(lower) = plan.claim_without_search(&self.basis, deadline)? else { return Ok(None) };
        lower.check(self.k, &plan.form, &self.certificate.upper, deadline)?;
        Ok(Some(lower))
    }
}
