//! The partition that the proofs of Lemmas A.2 and A.11 share.

use crate::exact::Rational;

/// A set Z of indices, and the sum of their weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The indices, from 0 and ascending.
    pub indices: Vec<usize>,
    /// The sum of their weights.
    pub weight: Rational,
}

impl Block {
    /// The items at this block's indices.
    pub fn select<'a, T>(&'a self, items: &'a [T]) -> impl Iterator<Item = &'a T> + Clone {
        self.indices.iter().map(|&i| &items[i])
    }
}

/// Puts each weight into the first block that it leaves at 1 or less.
///
/// For weights in [0, 1] no block weighs more than 1 and any two together do, so at most one weighs 1/2 or less.
pub fn partition_into_blocks(weights: &[Rational]) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (i, weight) in weights.iter().enumerate() {
        match blocks.iter_mut().find(|block| &block.weight + weight <= Rational::ONE) {
            Some(block) => {
                block.indices.push(i);
                block.weight += weight;
            }
            None => blocks.push(Block { indices: vec![i], weight: weight.clone() }),
        }
    }
    blocks
}
