//! The operations of the language, and what they are called.

/// An operation on the operands of a [`Kind::Apply`](super::Kind::Apply).
///
/// A number is a 1 × 1 matrix wherever a vector or a matrix is expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Two or more terms of one shape.
    Add,
    Negate,
    /// Two factors: a scaling if either is a number, and otherwise a matrix product.
    Multiply,
    /// Anything over a number.
    Divide,
    /// `0^0` is 1. A fractional power needs a number above 0, or 0 and an exponent above 0. `inv(A)` is `A^-1`.
    Power,
    Transpose,
    /// `A[i, j]`. The entry of a vector has 1 for its other index.
    Entry,
    /// The blocks of a matrix, row by row, so many to a row.
    Blocks(usize),
    /// Sides of one shape, or a vector and a number.
    Compare(Comparison),
    Is(Adjective),
    Not,
    /// Two or more formulas, evaluated in order until one is false.
    And,
    /// Two or more formulas, evaluated in order until one is true.
    Or,
    Implies,
    Iff,
    /// A condition and two branches, of which one is evaluated.
    If,
    Indicator,
    /// `Pr` and `Var` are written with this.
    Expectation,
    /// Its operands are values, or lists made by [`Fold::Each`].
    Independent,
    /// The same, and they have one law.
    Iid,
    Abs,
    Floor,
    Ceil,
    /// Of whole numbers, the second above 0.
    Mod,
    /// Of a number or a symmetric matrix, as are the next two.
    Sqrt,
    Exp,
    Ln,
    /// Over the entries of one vector or of several numbers, as are the next three.
    Min,
    Max,
    Sum,
    Prod,
    /// The root of the sum of the squares of the entries: `norm` and `frobenius`.
    Norm,
    Norm1,
    NormInf,
    /// From a vector to a diagonal matrix.
    Diagonal,
    /// From a square matrix to the vector on its diagonal.
    DiagonalOf,
    Hadamard,
    Kron,
    Row,
    Column,
    Trace,
    Det,
    Rank,
    Pinv,
    Eig,
    EigMax,
    EigMin,
    Sv,
    #[expect(clippy::enum_variant_names, reason = "it is the operator norm")]
    OpNorm,
    Nuclear,
}

impl Op {
    /// Whether it speaks of all the outcomes at once, and so is not random itself.
    pub fn averages(self) -> bool {
        matches!(self, Self::Expectation | Self::Independent | Self::Iid)
    }

    /// The operations that are called by name. The first name of each is the one printed.
    pub const NAMED: [(&str, Self); 35] = [
        ("abs", Self::Abs),
        ("floor", Self::Floor),
        ("ceil", Self::Ceil),
        ("mod", Self::Mod),
        ("sqrt", Self::Sqrt),
        ("exp", Self::Exp),
        ("ln", Self::Ln),
        ("log", Self::Ln),
        ("min", Self::Min),
        ("max", Self::Max),
        ("sum", Self::Sum),
        ("prod", Self::Prod),
        ("indicator", Self::Indicator),
        ("independent", Self::Independent),
        ("iid", Self::Iid),
        ("norm", Self::Norm),
        ("frobenius", Self::Norm),
        ("norm1", Self::Norm1),
        ("norminf", Self::NormInf),
        ("diag", Self::Diagonal),
        ("diag", Self::DiagonalOf),
        ("hadamard", Self::Hadamard),
        ("kron", Self::Kron),
        ("row", Self::Row),
        ("column", Self::Column),
        ("tr", Self::Trace),
        ("det", Self::Det),
        ("rank", Self::Rank),
        ("pinv", Self::Pinv),
        ("eig", Self::Eig),
        ("eigmax", Self::EigMax),
        ("eigmin", Self::EigMin),
        ("sv", Self::Sv),
        ("opnorm", Self::OpNorm),
        ("nuclear", Self::Nuclear),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    /// The negation of `Equal`. The others hold of vectors when they hold in every entry.
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
    /// `A << B`: B − A is symmetric and positive semidefinite.
    Precedes,
    Follows,
}

impl Comparison {
    pub const NAMED: [(&str, Self); 8] = [
        ("=", Self::Equal),
        ("!=", Self::Unequal),
        ("<", Self::Below),
        ("<=", Self::AtMost),
        (">", Self::Above),
        (">=", Self::AtLeast),
        ("<<", Self::Precedes),
        (">>", Self::Follows),
    ];

    /// The same comparison with the lesser side first.
    pub fn ascending<T>(self, left: T, right: T) -> (T, Self, T) {
        match self {
            Self::Above => (right, Self::Below, left),
            Self::AtLeast => (right, Self::AtMost, left),
            Self::Follows => (right, Self::Precedes, left),
            _ => (left, self, right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Adjective {
    Positive,
    Nonnegative,
    Integer,
    Signs,
    Unit,
    Probability,
    Decreasing,
    Symmetric,
    Diagonal,
    Psd,
    Pd,
    Invertible,
    /// Q'Q = I, so Q may be tall.
    Orthogonal,
    Projection,
}

impl Adjective {
    pub const NAMED: [(&str, Self); 14] = [
        ("positive", Self::Positive),
        ("nonnegative", Self::Nonnegative),
        ("integer", Self::Integer),
        ("signs", Self::Signs),
        ("unit", Self::Unit),
        ("probability", Self::Probability),
        ("decreasing", Self::Decreasing),
        ("symmetric", Self::Symmetric),
        ("diagonal", Self::Diagonal),
        ("psd", Self::Psd),
        ("pd", Self::Pd),
        ("invertible", Self::Invertible),
        ("orthogonal", Self::Orthogonal),
        ("projection", Self::Projection),
    ];
}

/// What a comprehension is the argument of. Every round is evaluated, so one undefined round makes it undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fold {
    Sum,
    /// Of numbers, or of square matrices from left to right.
    Prod,
    Min,
    Max,
    All,
    Any,
    Vector,
    /// Two loops: the rows, then the columns.
    Matrix,
    /// The rounds as separate operands of [`Op::Independent`]. Its shape is that of one round.
    Each,
}

impl Fold {
    pub const NAMED: [(&str, Self); 8] = [
        ("sum", Self::Sum),
        ("prod", Self::Prod),
        ("min", Self::Min),
        ("max", Self::Max),
        ("all", Self::All),
        ("any", Self::Any),
        ("vector", Self::Vector),
        ("matrix", Self::Matrix),
    ];
}

/// What a name stands for in one of the `NAMED` tables.
pub fn called<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// The first name of an item in one of the `NAMED` tables, or nothing.
pub fn name_in<T: PartialEq>(table: &[(&'static str, T)], item: T) -> &'static str {
    table.iter().find(|entry| entry.1 == item).map_or("", |entry| entry.0)
}
