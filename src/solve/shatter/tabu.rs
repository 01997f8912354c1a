//! Tabu search for a labeling with a large y'Wy. Its random choices have a fixed seed.

use fastrand::Rng;

use crate::certificate::Label;
use crate::exact::{Deadline, OutOfTime};
use crate::solve::floats::{Square, add_multiple, dot};

/// The flips in one run, for each point.
const FLIPS: usize = 8;

pub(super) struct Found {
    pub labels: Vec<Label>,
    /// Whether a labeling other than this one and its opposite came within the tolerance.
    pub tied: bool,
}

/// The best labeling met in several runs, the first from `start`. W is symmetric with a zero diagonal.
pub(super) fn search(
    weights: &Square,
    start: &[Label],
    tolerance: f64,
    deadline: &Deadline,
) -> Result<Found, OutOfTime> {
    let (size, mut rng) = (weights.size(), Rng::with_seed(0));
    let mut y: Vec<f64> = start.iter().map(|&label| i8::from(label).into()).collect();
    let (mut best, mut best_value, mut runner_up) = (y.clone(), f64::NEG_INFINITY, f64::NEG_INFINITY);
    // The larger the search, the more it costs to begin it with the wrong labeling.
    for _ in 0..(size.pow(3) / 40_000).clamp(1, 50) {
        let mut pulls: Vec<f64> = weights.rows().map(|row| dot(row, &y)).collect();
        let (mut value, mut free_from) = (dot(&pulls, &y), vec![0; size]);
        for step in 0..FLIPS * size {
            deadline.check_at_step(step)?;
            if value > runner_up {
                if dot(&y, &best).abs() < size as f64 {
                    runner_up = value.min(best_value);
                }
                if value > best_value {
                    (best_value, best) = (value, y.clone());
                }
            }
            let (mut i, mut least_loss) = (0, f64::INFINITY);
            for (j, ((pull, y), &free_from)) in pulls.iter().zip(&y).zip(&free_from).enumerate() {
                if pull * y < least_loss && free_from <= step {
                    (i, least_loss) = (j, pull * y);
                }
            }
            value -= 4.0 * pulls[i] * y[i];
            y[i] = -y[i];
            add_multiple(&mut pulls, 2.0 * y[i], &weights[i]);
            free_from[i] = step + 2 + size / 32 + rng.u32(0..=(size as u32 / 3).min(10)) as usize;
        }
        y.fill_with(|| if rng.bool() { 1.0 } else { -1.0 });
    }
    let labels = best.iter().map(|&y| if y > 0.0 { Label::Positive } else { Label::Negative }).collect();
    Ok(Found { labels, tied: best_value - runner_up <= tolerance })
}
