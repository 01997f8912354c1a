//! Claims, and the machinery that runs them. Everything here returns data and prints nothing.
//!
//! A [`Claim`] has one or more [`Part`]s. A part is a type of instance, with a generator, hypotheses, a
//! statement and a proof. [`check`], [`hunt`] and [`Instance::evaluate`] all run those same methods, and
//! whatever is known of a claim (its steps, errata and dependencies) is learnt by running them. A part that is
//! built at [run time](runtime) may declare those instead.

mod audit;
mod cause;
mod check;
mod claim;
mod compare;
mod erratum;
mod field;
mod figure;
mod guard;
mod hunt;
mod instance;
mod part;
mod proof;
mod relation;
mod run;
pub mod runtime;
mod scope;
mod shrink;
mod strategy;
mod tally;
mod tape;
mod text;
mod trace;
mod value;
mod variant;
mod verdict;

pub use audit::Audit;
pub use cause::Cause;
pub use check::{Check, ErratumCheck, Sampling, check};
pub use claim::{Claim, Collection, Migration};
pub use compare::{
    above, all, at_least, at_most, below, equal, holds, invertible, probability_at_most, same, semidefinite_order,
};
pub use erratum::{Erratum, ErratumKind};
pub use field::Field;
pub use figure::{Axes, Figure, Mark, Series};
pub use hunt::{Hunt, Necessity, hunt, necessity};
pub use instance::{Instance, InstanceError};
pub use part::Part;
pub use proof::{Given, Halt, Outcome, Proof};
pub use relation::{Operator, Relation, Truth};
pub use scope::Scope;
pub use strategy::{TapeStrategy, TapeTree, strategy};
pub use tally::{Count, PartCount, Tally};
pub use tape::Tape;
pub use text::Text;
pub use trace::{Ending, Entry, Label, Line, Remarks, Section, Trace};
pub use value::Value;
pub use variant::{UnknownName, Variant};
pub use verdict::{Doubt, Finding, Run, Verdict};
