//! Users' files to matrices.
