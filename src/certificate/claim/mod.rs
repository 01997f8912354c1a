//! What each kind of certificate claims, as values and in words. Nothing here decides whether it is valid.

mod dimension;
mod gram;
mod hull;
mod separate;
mod shatter;
mod transfer;
