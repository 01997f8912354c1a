//! The appendix, one file a statement. `proofs/README.md` maps the paper's numbers to the files.

mod a1_extra_column;
mod a3_feature_map;
mod a4_convex_hull;
mod l3_3_adapted_dimension;
mod t4_2_limited_sets;
mod t5_2_shattering;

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
        a3_feature_map::claim(),
        a4_convex_hull::claim(),
        t5_2_shattering::claim(),
    ]
}
