//! The margin at which points are shattered.
