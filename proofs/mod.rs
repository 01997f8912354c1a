//! The appendix, one file a statement. `proofs/README.md` maps the paper's numbers to the files.

mod a10_independent_sum;
mod a11_lower_tail;
mod a1_extra_column;
mod a2_weighted_sum;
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
pub use a4_convex_hull::OutwardPoints;
use shatterproof::harness::{Claim, Collection};
use shatterproof::prove::LemmaFile;
pub use t5_2_shattering::Sample;

static FEATURE_MAP: LemmaFile = LemmaFile::certified(
    "proofs/a3_feature_map.lemma",
    include_str!("a3_feature_map.lemma"),
    include_str!("certificates/a3_feature_map.json"),
);

static ADAPTED_DIMENSION: LemmaFile =
    LemmaFile::new("proofs/l3_3_adapted_dimension.lemma", include_str!("l3_3_adapted_dimension.lemma"));

static SMALL_BALL: LemmaFile = LemmaFile::certified(
    "proofs/a9_small_ball.lemma",
    include_str!("a9_small_ball.lemma"),
    include_str!("certificates/a9_small_ball.json"),
);

/// The claims, with what a reader of the report must know first.
pub fn collection() -> Collection {
    Collection {
        title: "The appendix of “Tight Sample Complexity of Large-Margin Learning”, checked exactly",
        introduction: "A companion to the proofs of Sivan Sabato, Nathan Srebro and Naftali Tishby (NIPS 2010, \
            arXiv:1011.5053). What is false as printed has a local repair that held, so nothing here contradicts the paper's \
            results. \
            The authors' journal version, “Distribution-Dependent Sample Complexity of Large Margin Learning” (JMLR 14, \
            2013), corrects much of it already.\n\n\
            “As printed” means as in a text extraction of the appendix. The slips about missing squares, roots and \
            exponents were not compared with the typeset paper. The statements are in our own words, with any repair \
            made. The appendix does not restate 3.3, 4.2, 4.4, 5.2 or 6.2: those come from its proofs and from the \
            journal version, and were not compared with the body of the NIPS paper.",
        claims: claims(),
    }
}

/// Every claim of the appendix, in its order.
pub fn claims() -> Vec<Claim> {
    vec![
        ADAPTED_DIMENSION.claim_with_figure("3.3", l3_3_adapted_dimension::figure),
        a1_extra_column::claim().called("Lemma"),
        t4_2_limited_sets::claim().called("Theorem"),
        t4_4_sample_complexity::claim().called("Theorem"),
        a2_weighted_sum::claim().called("Lemma"),
        FEATURE_MAP.claim("A.3"),
        a4_convex_hull::claim().called("Lemma"),
        t5_2_shattering::claim().called("Theorem"),
        a5_net_size::claim().called("Proposition"),
        t6_2_least_eigenvalue::claim().called("Theorem"),
        a6_operator_norm::claim().called("Proposition"),
        a7_vector_norm::claim().called("Proposition"),
        a8_upper_tail::claim().called("Lemma"),
        SMALL_BALL.claim("A.9").migrating(a9_small_ball::from_column),
        a10_independent_sum::claim().called("Lemma"),
        a11_lower_tail::claim().called("Lemma"),
    ]
}
