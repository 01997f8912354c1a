use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use crate::exact::{Matrix, Rational, Real, Vector};

/// One side of a relation, or the value of a definition.
#[derive(Clone)]
pub enum Value {
    /// A rational or enclosed real number.
    Number(Real),
    /// A vector.
    Vector(Vector),
    /// A matrix.
    Matrix(Matrix),
    /// Whether something is so.
    Truth(bool),
    /// Anything else that can be shown.
    Other(Arc<dyn Display + Send + Sync>),
}

impl Value {
    /// Wraps any value, recognising the exact types.
    pub fn of<T: Clone + Display + Send + Sync + 'static>(value: &T) -> Self {
        let any: &dyn Any = value;
        None.or_else(|| any.downcast_ref::<Rational>().map(Self::from))
            .or_else(|| any.downcast_ref::<Real>().map(Self::from))
            .or_else(|| any.downcast_ref::<Vector>().map(Self::from))
            .or_else(|| any.downcast_ref::<Matrix>().map(Self::from))
            .unwrap_or_else(|| Self::Other(Arc::new(value.clone())))
    }

    /// A number, vector or matrix times `factor`. Anything else is unchanged.
    pub fn scaled(self, factor: &Rational) -> Self {
        match self {
            Self::Number(number) => Self::Number(number * Real::from(factor.clone())),
            Self::Vector(vector) => Self::Vector(factor * vector),
            Self::Matrix(matrix) => Self::Matrix(factor * matrix),
            other => other,
        }
    }
}

macro_rules! conversions {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
        impl From<&$type> for Value {
            fn from(value: &$type) -> Self {
                Self::$variant(value.clone().into())
            }
        }
    )*)*};
}
conversions! {
    Number: Real, Rational;
    Vector: Vector;
    Matrix: Matrix;
    Truth: bool;
}

macro_rules! integer_conversions {
    ($($type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Rational::from(value).into()
            }
        }
    )*};
}
integer_conversions!(i32, i64, usize);

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => Display::fmt(number, f),
            Self::Vector(vector) => Display::fmt(vector, f),
            Self::Matrix(matrix) => Display::fmt(matrix, f),
            Self::Truth(truth) => Display::fmt(truth, f),
            Self::Other(other) => other.fmt(f),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
