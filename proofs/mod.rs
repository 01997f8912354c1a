//! The appendix, one file a statement. `proofs/README.md` maps the paper's numbers to the files.

mod a10_independent_sum;
mod a11_lower_tail;
mod a1_extra_column;
mod a2_weighted_sum;
mod a3_feature_map;
mod a4_convex_hull;
mod a5_net_size;
mod a6_operator_norm;
mod a7_vector_norm;
mod a8_upper_tail;
mod a9_small_ball;
mod l3_3_adapted_dimension;
mod limits;
mod nets;
mod random;
mod t4_2_limited_sets;
mod t4_4_sample_complexity;
mod t5_2_shattering;
mod t6_2_least_eigenvalue;

pub use a1_extra_column::ExtraColumn;
pub use a3_feature_map::FeatureMaps;
pub use a4_convex_hull::OutwardPoints;
use shatterproof::harness::Claim;
pub use t5_2_shattering::Sample;

/// Every claim of the appendix, in its order.
pub fn claims() -> Vec<Claim> {
    vec![
        l3_3_adapted_dimension::claim(),
        a1_extra_column::claim(),
        t4_2_limited_sets::claim(),
        t4_4_sample_complexity::claim(),
        a2_weighted_sum::claim(),
        a3_feature_map::claim(),
        a4_convex_hull::claim(),
        t5_2_shattering::claim(),
        a5_net_size::claim(),
        t6_2_least_eigenvalue::claim(),
        a6_operator_norm::claim(),
        a7_vector_norm::claim(),
        a8_upper_tail::claim(),
        a9_small_ball::claim(),
        a10_independent_sum::claim(),
        a11_lower_tail::claim(),
    ]
}
