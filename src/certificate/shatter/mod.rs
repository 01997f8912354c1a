//! Certificates about the margin at which points are shattered.
