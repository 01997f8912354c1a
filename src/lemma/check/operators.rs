//! The shapes of sums, products, comparisons and blocks.

use itertools::Itertools;

use super::Checked::{self, Fixed, TimesIdentity};
use super::{Checker, Operand};
use crate::lemma::mistake::{Fault, Span};
use crate::lemma::tree::{Comparison, Dim, Expr, Kind, Op, Shape, build};

impl Checker<'_, '_> {
    pub(super) fn operator(&mut self, op: Op, operands: &[Operand], span: &Span) -> Result<Checked, Fault> {
        let first = &operands[0];
        for operand in operands.iter().filter(|operand| operand.value.expr().shape == Shape::Truth) {
            if !matches!(op, Op::Not | Op::And | Op::Or | Op::Implies | Op::Iff | Op::If) {
                self.quantity(operand).map_err(|fault| fault.help("`indicator(...)` makes a formula 1 or 0"))?;
            }
        }
        match op {
            Op::Add => self.alike("these cannot be added", operands, |terms, shape| Expr::apply(op, terms, shape)),
            Op::Negate => Ok(first.value.map(|x| match &x.kind {
                Kind::Number(value) => Expr::number(-value),
                _ => Expr::apply(op, [x.clone()], x.shape.clone()),
            })),
            Op::Multiply => self.product(first, &operands[1]),
            Op::Divide => {
                let divisor = self.number(&operands[1]).map_err(|fault| fault.help("for a matrix, write `A B^-1`"))?;
                Ok(first.value.map(|x| match (&x.kind, &divisor.kind) {
                    (Kind::Number(a), Kind::Number(b)) if !b.is_zero() && a.bits() + b.bits() < 1 << 12 => {
                        Expr::number(a / b)
                    }
                    _ => Expr::apply(op, [x.clone(), divisor.clone()], x.shape.clone()),
                }))
            }
            Op::Power => self.power(first, self.number(&operands[1])?).map(Fixed),
            Op::Transpose => Ok(first.value.map(build::transpose)),
            Op::Not | Op::And | Op::Or | Op::Implies | Op::Iff => {
                let formulas: Vec<_> = operands.iter().map(|operand| self.truth(operand)).try_collect()?;
                Ok(Fixed(Expr::apply(op, formulas, Shape::Truth)))
            }
            Op::If => {
                let condition = vec![self.truth(first)?];
                let choice = |branches, shape| Expr::apply(op, [condition, branches].concat(), shape);
                self.alike("the two branches differ in shape", &operands[1..], choice)
            }
            Op::Blocks(width) => self.blocks(operands, width).map(Fixed),
            Op::Pinv => self.built_in("pinv", operands, span).map(Fixed),
            Op::Abs => self.built_in("abs", operands, span).map(Fixed),
            _ => self.built_in("norm", operands, span).map(Fixed),
        }
    }

    pub(super) fn power(&self, base: &Operand, exponent: Expr) -> Result<Expr, Fault> {
        let matrix = self.square(base).map_err(|fault| {
            let is_vector = base.value.firm_shape().is_some_and(Shape::is_list);
            fault.help_if(is_vector.then(|| "write `x' x`, or `hadamard(x, x)` for the squares of the entries".into()))
        })?;
        if matrix.shape != Shape::Number && exponent.literal().is_some_and(|value| !value.is_integer()) {
            return Err(self
                .clash("a matrix has only whole powers", &[base])
                .help("its root is `sqrt(A)`, and the inverse of that `sqrt(A)^-1`"));
        }
        let shape = matrix.shape.clone();
        Ok(Expr::apply(Op::Power, [matrix, exponent], shape))
    }

    /// Builds a node from operands that must have one shape.
    fn alike(
        &self,
        complaint: &str,
        operands: &[Operand],
        build: impl FnOnce(Vec<Expr>, Shape) -> Expr,
    ) -> Result<Checked, Fault> {
        let Some((model, shape)) = operands.iter().find_map(|operand| Some((operand, operand.value.firm_shape()?)))
        else {
            let scales = build(operands.iter().map(|operand| operand.value.expr().clone()).collect(), Shape::Number);
            let has_identity = operands.iter().any(|operand| matches!(operand.value, TimesIdentity(_)));
            return Ok(if has_identity { TimesIdentity(scales) } else { Fixed(scales) });
        };
        let conform = |operand: &Operand| {
            let is_mixed = *shape == Shape::Number && matches!(operand.value, TimesIdentity(_));
            operand.value.as_shape(shape).filter(|_| !is_mixed).ok_or_else(|| {
                let pair = if model.span.start < operand.span.start { [model, operand] } else { [operand, model] };
                let number = pair.iter().position(|side| side.value.firm_shape() == Some(&Shape::Number));
                let advice = number.map(|number| match pair[1 - number].value.firm_shape() {
                    Some(other) if other.is_list() => "a number is not a vector: write `2 ones(n)`".into(),
                    _ => "a number is not a matrix: write `2 I`".into(),
                });
                self.clash(complaint, &pair).help_if(advice)
            })
        };
        Ok(Fixed(build(operands.iter().map(conform).try_collect()?, shape.clone())))
    }

    pub(super) fn product(&self, left: &Operand, right: &Operand) -> Result<Checked, Fault> {
        let x = left.value.expr();
        let y = right.value.expr();
        let shape = match (&x.shape, &y.shape) {
            (Shape::Number, other) | (other, Shape::Number) => other.clone(),
            (a, b) if a.width() == b.height() => Shape::matrix(a.height(), b.width()),
            (a, b) => {
                let advice = (a.height() == b.height())
                    .then_some("the left")
                    .or((a.width() == b.width()).then_some("the right"));
                let advice = advice.map(|side| format!("they would fit with {side} one transposed"));
                return Err(self.clash("these cannot be multiplied", &[left, right]).help_if(advice));
            }
        };
        let is_identity = |operand: &Operand| matches!(&operand.value, TimesIdentity(_));
        let is_plain = |operand: &Operand| is_identity(operand) && operand.value.expr().kind == Kind::Number(1.into());
        let product = match () {
            () if is_plain(left) => y.clone(),
            () if is_plain(right) => x.clone(),
            () => Expr::apply(Op::Multiply, [x.clone(), y.clone()], shape),
        };
        let stays_loose = (is_identity(left) || is_identity(right)) && product.shape == Shape::Number;
        Ok(if stays_loose { TimesIdentity(product) } else { Fixed(product) })
    }

    pub(super) fn chain(&self, comparisons: &[Comparison], sides: &[Operand]) -> Result<Expr, Fault> {
        let around = sides.iter().find_map(|side| side.value.firm_shape());
        let links = comparisons.iter().zip(sides.windows(2));
        let mut links: Vec<_> = links.map(|(&comparison, pair)| self.link(comparison, pair, around)).try_collect()?;
        Ok(if links.len() == 1 { links.remove(0) } else { Expr::apply(Op::And, links, Shape::Truth) })
    }

    fn link(&self, comparison: Comparison, pair: &[Operand], around: Option<&Shape>) -> Result<Expr, Fault> {
        let both = [&pair[0], &pair[1]];
        let build = |sides: Vec<Expr>, _| Expr::apply(Op::Compare(comparison), sides, Shape::Truth);
        let shapes = both.map(|side| side.value.firm_shape());
        if shapes.contains(&Some(&Shape::Truth)) {
            return Err(self.clash("formulas cannot be compared", &both).help("write `iff`"));
        }
        let is_semidefinite = matches!(comparison, Comparison::Precedes | Comparison::Follows);
        let is_entrywise = !is_semidefinite && !matches!(comparison, Comparison::Equal | Comparison::Unequal);
        let are_lists = both.iter().all(|side| matches!(&side.value, Fixed(x) if x.shape.is_list()));
        if is_entrywise && !are_lists {
            return Err(self
                .clash("an order between matrices could mean two things", &both)
                .help("write `A << B` if B - A is positive semidefinite, or `nonnegative(B - A)` for every entry"));
        }
        if is_semidefinite && shapes.iter().flatten().any(|shape| !shape.is_square()) {
            return Err(self.clash("the semidefinite order is between square matrices", &both));
        }
        if are_lists && !is_semidefinite && both.iter().any(|side| side.value.expr().shape == Shape::Number) {
            return Ok(build(both.map(|side| side.value.expr().clone()).into(), Shape::Truth));
        }
        match self.alike("these cannot be compared", pair, build)? {
            Fixed(link) => Ok(link),
            TimesIdentity(_) => {
                let sides = both.iter().map(|side| side.value.as_shape(around?)).collect::<Option<_>>();
                let unsized_identity = || Fault::new(&pair[0].span, "nothing here gives `I` a size");
                Ok(build(sides.ok_or_else(unsized_identity)?, Shape::Truth))
            }
        }
    }

    fn blocks(&self, blocks: &[Operand], columns: usize) -> Result<Expr, Fault> {
        let mut heights: Vec<Option<(Dim, &Operand)>> = vec![None; blocks.len() / columns];
        let mut widths = vec![None; columns];
        let placed = || blocks.iter().enumerate().map(|(place, block)| (place / columns, place % columns, block));
        for (row, column, block) in placed() {
            let Some(shape) = block.value.firm_shape() else { continue };
            for (known, dim, what) in
                [(&mut heights[row], shape.height(), "heights"), (&mut widths[column], shape.width(), "widths")]
            {
                match known.get_or_insert((dim.clone(), block)) {
                    (first, other) if *first != dim => {
                        return Err(self.clash(format!("these blocks have different {what}"), &[other, block]));
                    }
                    _ => {}
                }
            }
        }
        // An `I` is square, so it hands a height on as a width, and back.
        for _ in 0..(heights.len() + columns).min(8) {
            for (row, column, _) in placed().filter(|(_, _, block)| matches!(block.value, TimesIdentity(_))) {
                let known = heights[row].clone().or(widths[column].clone());
                heights[row] = known.clone();
                widths[column] = widths[column].take().or(known);
            }
        }
        let dim = |known: &Option<(Dim, _)>| known.as_ref().map_or_else(Dim::one, |(dim, _)| dim.clone());
        let is_numbers = |dims: &[Option<_>]| dims.iter().all(|known| dim(known).is_one());
        // `[x; 0]` gains one entry, but `[A, 0]` could be of any width.
        let is_plain = is_numbers(&widths) || is_numbers(&heights);
        let conform = |(row, column, block): (usize, usize, &Operand)| {
            let is_known = heights[row].is_some() && widths[column].is_some();
            if !is_known && block.value.is_zero() && !is_plain {
                return Err(Fault::new(&block.span, "nothing here gives this `0` a size").help("write `zeros(m, n)`"));
            }
            if !is_known {
                self.fixed(block)?;
            }
            let shape = Shape::matrix(dim(&heights[row]), dim(&widths[column]));
            let unfit = || self.clash(format!("this block should be {}", self.lemma.print_shape(&shape)), &[block]);
            block.value.as_shape(&shape).ok_or_else(unfit)
        };
        let total = |dims: &[Option<_>]| dims.iter().map(dim).fold(Dim::default(), |total, dim| total.plus(&dim));
        let blocks: Vec<_> = placed().map(conform).try_collect()?;
        Ok(Expr::apply(Op::Blocks(columns), blocks, Shape::matrix(total(&heights), total(&widths))))
    }
}

impl Checked {
    fn map(&self, change: impl FnOnce(&Expr) -> Expr) -> Self {
        match self {
            Fixed(expr) => Fixed(change(expr)),
            TimesIdentity(scale) => TimesIdentity(change(scale)),
        }
    }
}
