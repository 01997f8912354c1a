//! Certificates and their checker: the trusted core.
//!
//! Each kind has a module with its certificate, a `check` method and an enum of the conditions that can
//! fail. Nothing here rounds without bounding the error, and nothing calls a solver.
//! `docs/certificates.md` gives a reading order.

mod claim;
mod dimension;
mod envelope;
mod error;
pub(crate) mod gram;
pub(crate) mod halfspace;
mod hull;
mod json;
pub(crate) mod kernel;
mod position;
pub(crate) mod products;
pub(crate) mod scaled;
pub(crate) mod separate;
pub(crate) mod shatter;
pub(crate) mod spectrum;
pub(crate) mod transfer;
pub(crate) mod weights;

pub use dimension::{BoundFlaw, DimensionBounds, DimensionCertificate, DimensionRejection, Source};
pub use envelope::{Certificate, Rejection};
pub(crate) use error::Limit;
pub use error::{CheckError, Condition, require};
pub use gram::{EigenvalueFloor, GramCertificate, GramRejection, NegativeEigenvalue, Spectrum};
pub use hull::{HullCertificate, HullRejection, Membership, Query, QueryFlaw};
pub use json::{FormatError, MAX_DIGITS, VERSION};
pub use position::Position;
pub use separate::{Label, SeparateCertificate, SeparateRejection, Separation, Separator};
pub use shatter::{
    Block, Inverse, LowerBound, Merge, Reduction, Sample, ShatterCertificate, ShatterRejection, UpperBound,
};
pub use transfer::{Transfer, TransferCertificate, TransferRejection};
pub use weights::{Weight, WeightFlaw};
