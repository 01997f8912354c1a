use itertools::Itertools;
use proptest::prelude::*;
use shatterproof::exact::{Rational, ratio};
use shatterproof::theory::partition_into_blocks;

use crate::common::config;

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn blocks_are_light_and_no_two_could_merge(twelfths in prop::collection::vec(0..=12_i64, 0..10)) {
        let weights = twelfths.iter().map(|&n| ratio(n, 12)).collect_vec();
        let blocks = partition_into_blocks(&weights);
        prop_assert!(blocks.iter().flat_map(|block| block.indices.clone()).sorted().eq(0..weights.len()));
        for block in &blocks {
            prop_assert_eq!(&block.weight, &block.select(&weights).sum::<Rational>());
            prop_assert!(block.weight <= Rational::ONE);
        }
        prop_assert!(blocks.iter().array_combinations().all(|[a, b]| &a.weight + &b.weight > Rational::ONE));
    }
}
