use std::time::{Duration, Instant};

/// The moment at which long work gives up.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Instant>);

/// The deadline passed. This says nothing about the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the time limit was reached")]
pub struct OutOfTime;

impl Deadline {
    /// No limit.
    pub const NEVER: Self = Self(None);

    /// A limit that starts now.
    pub fn after(limit: Duration) -> Self {
        Self(Instant::now().checked_add(limit))
    }

    /// Fails once the deadline has passed.
    pub fn check(&self) -> Result<(), OutOfTime> {
        match self.0 {
            Some(end) if Instant::now() >= end => Err(OutOfTime),
            _ => Ok(()),
        }
    }

    /// Like [`check`](Self::check), but skips the clock if numbers of this many bits are quicker to multiply than
    /// the clock is to read a hundred times. A loop that uses this must also check now and then.
    #[inline]
    pub fn check_if_long(&self, bits: u64) -> Result<(), OutOfTime> {
        if bits > 4096 { self.check() } else { Ok(()) }
    }

    /// Like [`check`](Self::check), but only now and then, for the steps of a loop that are quicker than the clock.
    #[inline]
    pub(crate) fn check_at_step(&self, step: usize) -> Result<(), OutOfTime> {
        if step.is_multiple_of(32) { self.check() } else { Ok(()) }
    }

    /// Runs interruptible work to its end.
    pub fn unlimited<T>(work: impl FnOnce(&Self) -> Result<T, OutOfTime>) -> T {
        work(&Self::NEVER).expect("work without a deadline cannot run out of time")
    }
}
