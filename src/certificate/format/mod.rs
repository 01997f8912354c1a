//! The fields of each kind of certificate, and the names of its conditions. `docs/certificates.md` says the same.

mod dimension;
mod gram;
mod hull;
mod label;
mod position;
mod separate;
mod shatter;
mod transfer;
mod weights;

pub use dimension::*;
pub use gram::*;
pub use hull::*;
pub use label::*;
pub use position::*;
pub use separate::*;
pub use shatter::*;
pub use transfer::*;
pub use weights::*;
