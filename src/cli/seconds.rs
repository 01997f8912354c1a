//! A length of time, as a flag gives it.

use std::time::Duration;

use super::console::Failure;
use crate::exact::Rational;

pub(super) fn seconds(text: &str) -> Result<Duration, Failure> {
    let seconds: Rational = text.trim().parse()?;
    if seconds.is_negative() {
        return Err("a time cannot be negative".into());
    }
    Ok(Duration::try_from_secs_f64(seconds.approximate()).unwrap_or(Duration::MAX))
}
