//! Generators of the objects that the lemmas speak of, over a [`Tape`](crate::harness::Tape).
//!
//! They construct what a hypothesis asks and never filter. [`strategy`](crate::harness::strategy) turns any
//! of them into a proptest strategy.

mod laws;
mod matrices;
mod shattered;
mod sphere;

pub use laws::{any_law, spike, standard_law, sub_gaussian_law};
pub use matrices::{dependent_rows, independent_rows, rotation, same_gram};
pub use shattered::{PointSet, SetKind, point_set, point_sets, shattered_sets};
pub use sphere::{net_radius, unit_vector};
