//! The facets of the convex hull of unit vectors. The point of the sphere farthest from them all is the
//! outward normal of the facet nearest to the origin.

use itertools::Itertools;

use crate::exact::{Matrix, Rational, Vector};

/// A hyperplane through n of the points that has them all on one side: ⟨normal, x⟩ ≤ offset.
pub(super) struct Facet {
    pub corners: Vec<usize>,
    pub normal: Vector,
    offset: Rational,
    /// The signed square of the distance from the origin, which is the cosine of the angle from the normal to a corner.
    pub depth: Rational,
}

impl Facet {
    /// Every facet, some of them more than once.
    pub fn all(points: &[Vector], n: usize) -> Vec<Self> {
        (0..points.len()).combinations(n).filter_map(|corners| Self::through(corners, points)).collect()
    }

    /// The facet with these corners, if they span one. If all the points lie on it, it faces the origin.
    pub fn through(corners: Vec<usize>, points: &[Vector]) -> Option<Self> {
        let n = corners.len();
        let planes =
            Matrix::from_rows(n + 1, corners.iter().map(|&i| points[i].with_entry(-Rational::ONE))).null_space();
        let (offset, normal) = planes.rows().exactly_one().ok()?.split_last()?;
        let sides = points.iter().map(|x| x.dot(normal).cmp(offset)).filter(|side| side.is_ne());
        let is_outward = match sides.dedup().at_most_one().ok()? {
            Some(side) => side.is_lt(),
            None => offset.is_negative(),
        };
        let sign = Rational::from(if is_outward { 1 } else { -1 });
        let (normal, offset) = (&sign * Vector::from(normal), sign * offset);
        let depth = offset.abs() * &offset / normal.norm_squared();
        Some(Self { corners, normal, offset, depth })
    }

    /// Whether a point lies on the hyperplane or beyond it.
    pub fn is_reached_by(&self, point: &Vector) -> bool {
        self.normal.dot(point) >= self.offset
    }
}
