//! Faults planted in the probabilistic claims, each of which a search must find.
