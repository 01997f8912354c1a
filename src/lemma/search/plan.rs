//! An order in which to build the givens, and for each the form that meets most of what is asked of it.

use itertools::Itertools;

use super::facts::{Fact, Unknown, degree, diagonal_part, givens_in};
use crate::lemma::tree::build::up_to;
use crate::lemma::tree::{Adjective, Comparison, Dim, Expr, Kind, Lemma, Loop, Op, Shape};

pub struct Plan {
    pub facts: Vec<Fact>,
    /// The facts about sizes alone.
    pub of_sizes: Vec<usize>,
    pub stages: Vec<Stage>,
    /// For each fact, whether the forms meet it by construction.
    pub is_built: Vec<bool>,
    /// How much is left to solving and to luck. Lower is better.
    pub difficulty: usize,
}

pub struct Stage {
    pub given: usize,
    pub form: Form,
    /// The facts that can be evaluated from this stage on.
    pub facts: Vec<usize>,
    /// Those of them that bound each entry from one side.
    pub bounds: Vec<usize>,
    /// Whether an equation among them is left to solve.
    pub solves: bool,
    /// The variance that equations ask of each entry, if they do.
    pub moments: Option<Moments>,
    /// Lists of givens whose independent parts must have one law.
    pub alike: Vec<Vec<usize>>,
}

pub struct Moments {
    pub mean: Option<Expr>,
    pub spread: Spread,
}

pub enum Spread {
    Variance(Expr),
    MeanSquare(Expr),
}

/// The expressions in a form use only earlier givens.
pub enum Form {
    Entries {
        pattern: Pattern,
        is_whole: bool,
        is_decreasing: bool,
    },
    Signs,
    Equal(Expr),
    /// Symmetric, and between these in the semidefinite order.
    Cone {
        floor: Option<Expr>,
        ceiling: Option<Expr>,
        is_strict: bool,
    },
    /// With the inner products of the model's rows, or of its columns. No model stands for the identity.
    Congruent {
        model: Option<Expr>,
        by_rows: bool,
    },
    /// A vector of this length or, in a ball, of no more.
    Sphere {
        radius: Expr,
        is_ball: bool,
    },
    /// Entries from 0 up, with this sum.
    Simplex(Expr),
    Idempotent {
        is_symmetric: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pattern {
    Free,
    Symmetric,
    Diagonal,
}

impl Plan {
    pub fn new(lemma: &Lemma, facts: Vec<Fact>, order: &[usize]) -> Self {
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &given)| rank[given] = place);
        let mut groups =
            (0..facts.len()).into_group_map_by(|&fact| facts[fact].givens.iter().map(|&given| rank[given]).max());
        let mut is_built = vec![false; facts.len()];
        let mut difficulty = 0;
        let mut stages = Vec::new();
        for (place, &given) in order.iter().enumerate() {
            let own = groups.remove(&Some(place)).unwrap_or_default();
            let mut reading = Reading { lemma, given, facts: &facts, own: &own, is_built: &mut is_built };
            let bounds = own.iter().copied().filter(|&fact| reading.is_bound(&facts[fact])).collect_vec();
            let form = reading.form(&bounds);
            let is_free =
                matches!(form, Form::Entries { pattern: Pattern::Free, is_whole: false, is_decreasing: false });
            let moments = if is_free && bounds.is_empty() { reading.moments() } else { None };
            let iid = own.iter().map(|&fact| &facts[fact]).filter(|fact| fact.atom.operands_of(Op::Iid).is_some());
            let alike = iid.map(|fact| fact.givens.clone()).collect();
            let open = own.iter().filter(|&&fact| !is_built[fact]).map(|&fact| &facts[fact]).collect_vec();
            difficulty += open.iter().map(|fact| hardness(lemma, fact, given, &form)).sum::<usize>();
            let solves = open.iter().any(|fact| fact.is_equation());
            stages.push(Stage { given, form, facts: own, bounds, solves, moments, alike });
        }
        Self { of_sizes: groups.remove(&None).unwrap_or_default(), facts, stages, is_built, difficulty }
    }
}

fn hardness(lemma: &Lemma, fact: &Fact, given: usize, form: &Form) -> usize {
    let Some(sides) = fact.sides(Comparison::Equal) else { return 1 };
    let rank = |shape: &Shape| usize::from(*shape != Shape::Number) + usize::from(!shape.is_list());
    let has_room = rank(&lemma.givens[given].shape) >= rank(&sides[0].shape) && matches!(form, Form::Entries { .. });
    2 + 3 * usize::from(!has_room) + 4 * usize::from(degree(&fact.formula, &[Unknown::Given(given)]) > 1)
}

/// Reads a form off the facts of one stage.
struct Reading<'a> {
    lemma: &'a Lemma,
    given: usize,
    facts: &'a [Fact],
    own: &'a [usize],
    is_built: &'a mut [bool],
}

impl Reading<'_> {
    fn form(&mut self, bounds: &[usize]) -> Form {
        let given = &self.lemma.givens[self.given];
        let is_single = given.members.is_none();
        let equal = |this: &Self, v: &Expr, other: &Expr, loops: &[Loop]| {
            let fits = is_single && other.shape == v.shape && (given.is_random || !other.is_random);
            (fits && this.is_subject(v, loops) && other.free.is_empty() && !this.mentions(other))
                .then(|| Form::Equal(other.clone()))
        };
        if let Some(form) = self.equation(equal) {
            return form;
        }
        if self.adjective(Adjective::Signs) {
            return Form::Signs;
        }
        if let Some(form) = self.equation(Self::congruence) {
            return form;
        }
        let is_symmetric = self.equation(|this, x, v, loops| {
            (this.is_subject(v, loops) && x.operands_of(Op::Transpose) == Some(std::slice::from_ref(v))).then_some(())
        });
        let is_symmetric = is_symmetric.is_some();

        if self
            .equation(|this, x, v, loops| (this.is_subject(v, loops) && root_of(x) == Some(v)).then_some(()))
            .is_some()
        {
            return Form::Idempotent { is_symmetric };
        }
        let diagonal =
            self.equation(|this, x, v, loops| (this.is_subject(v, loops) && *x == diagonal_part(v)).then_some(()));
        if let Some(form) =
            diagonal.is_none().then(|| self.cone().or_else(|| self.simplex(bounds)).or_else(|| self.ball())).flatten()
        {
            return form;
        }
        bounds.iter().for_each(|&bound| self.is_built[bound] = true);
        let pattern = match diagonal {
            Some(()) => Pattern::Diagonal,
            None if is_symmetric => Pattern::Symmetric,
            None => Pattern::Free,
        };
        Form::Entries {
            pattern,
            is_whole: self.adjective(Adjective::Integer),
            is_decreasing: self.adjective(Adjective::Decreasing),
        }
    }

    /// v'v or vv' against I, against the same of something else, or against a square.
    fn congruence(&self, gram: &Expr, other: &Expr, loops: &[Loop]) -> Option<Form> {
        let (v, by_rows) = gram_of(gram).filter(|(v, _)| self.is_subject(v, loops) && self.is_known(other))?;
        let model = gram_of(other).filter(|(_, rows)| *rows == by_rows).map(|(model, _)| model.clone());
        let radius = match other.operands_of(Op::Multiply) {
            Some([x, y]) if x == y => Some(x.clone()),
            _ => other.literal().and_then(|square| square.exact_root(2)).map(Expr::number),
        };
        match (model, radius) {
            (None, Some(radius)) if v.shape.is_list() => Some(Form::Sphere { radius, is_ball: false }),
            (None, _) if other.unnamed().kind != Kind::Identity => None,
            (model, _) => Some(Form::Congruent { model, by_rows }),
        }
    }

    fn cone(&mut self) -> Option<Form> {
        let is_strict = self.adjective(Adjective::Pd);
        let zero = (self.adjective(Adjective::Psd) | is_strict).then(|| Expr::number(0));
        let mut limit = |subject: usize| {
            self.find(|this, fact| {
                let sides = fact.sides(Comparison::Precedes)?;
                let limit = &sides[1 - subject];
                (this.is_subject(&sides[subject], &fact.loops) && this.is_known(limit)).then(|| limit.clone())
            })
        };
        let ceiling = limit(0);
        let floor = limit(1).or(zero);
        (floor.is_some() || ceiling.is_some()).then_some(Form::Cone { floor, ceiling, is_strict })
    }

    fn simplex(&mut self, bounds: &[usize]) -> Option<Form> {
        let is_floor =
            |&bound: &usize| self.facts[bound].atom.children()[0].literal().is_some_and(|floor| floor.is_zero());
        let floors = bounds.iter().copied().filter(is_floor).collect_vec();
        floors.first()?;
        let form = self.equation(|this, sum, total, loops| {
            (this.is_subject(&sum.operands_of(Op::Sum)?[0], loops) && this.is_known(total))
                .then(|| Form::Simplex(total.clone()))
        })?;
        floors.into_iter().for_each(|floor| self.is_built[floor] = true);
        Some(form)
    }

    fn ball(&mut self) -> Option<Form> {
        self.find(|this, fact| {
            let [norm, radius] = fact.sides(Comparison::AtMost)? else { return None };
            let fits = radius.shape == Shape::Number && this.is_known(radius);
            (fits && this.is_subject(&norm.operands_of(Op::Norm)?[0], &fact.loops))
                .then(|| Form::Sphere { radius: radius.clone(), is_ball: true })
        })
    }

    /// A mean square counts only beside a mean, since alone it is an equation that can be solved.
    fn moments(&mut self) -> Option<Moments> {
        let is_mean = |this: &Self, mean: &Expr, loops: &[Loop]| {
            mean.operands_of(Op::Expectation).is_some_and(|x| this.is_each_entry(&x[0], loops))
        };
        let is_mean_square = |this: &Self, mean: &Expr, loops: &[Loop]| {
            let base = mean.operands_of(Op::Expectation).and_then(|x| root_of(&x[0]));
            base.is_some_and(|base| base.shape == Shape::Number && this.is_each_entry(base, loops))
        };
        let is_variance = |this: &Self, variance: &Expr, loops: &[Loop]| {
            let Some([first, second]) = variance.operands_of(Op::Add) else { return false };
            let mean = second.operands_of(Op::Negate).and_then(|square| root_of(&square[0]));
            is_mean_square(this, first, loops) && mean.is_some_and(|mean| is_mean(this, mean, loops))
        };
        let was_built = self.is_built.to_vec();
        let mut value = |fits: &dyn Fn(&Self, &Expr, &[Loop]) -> bool| {
            self.equation(|this, x, value, loops| (fits(this, x, loops) && this.is_known(value)).then(|| value.clone()))
        };
        let mean = value(&is_mean);
        let variance = value(&is_variance).map(Spread::Variance);
        let spread = variance.or_else(|| mean.as_ref().and_then(|_| value(&is_mean_square)).map(Spread::MeanSquare));
        if spread.is_none() {
            self.is_built.copy_from_slice(&was_built);
        }
        Some(Moments { mean, spread: spread? })
    }

    /// Whether this is the given or, under these loops, each of its members or each entry of those.
    fn is_each_entry(&self, expr: &Expr, loops: &[Loop]) -> bool {
        let Some([array, i, j]) = expr.operands_of(Op::Entry) else { return self.is_subject(expr, loops) };
        let (over_entries, over_members): (Vec<_>, Vec<_>) =
            loops.iter().cloned().partition(|each| [i, j].contains(&&each.value()));
        let covers = |index: &Expr, length: Dim| {
            length.is_one()
                || over_entries
                    .iter()
                    .any(|each| *index == each.value() && *each == up_to(each.variable.clone(), &length))
        };
        self.is_subject(array, &over_members)
            && i != j
            && covers(i, array.shape.height())
            && covers(j, array.shape.width())
    }

    /// Whether a fact is linear in the given, and each of its parts is about one entry.
    fn is_bound(&self, fact: &Fact) -> bool {
        let given = &self.lemma.givens[self.given];
        let mut uses = Vec::new();
        let is_other_chance = |&other: &usize| other != self.given && self.lemma.givens[other].is_random;
        let is_one_number = given.shape == Shape::Number && given.members.is_none() && !given.is_random;
        fact.is_inequality()
            && degree(&fact.formula, &[Unknown::Given(self.given)]) == 1
            && (is_one_number
                || (self.is_entrywise(&fact.atom, &mut uses)
                    && uses.iter().all_equal()
                    && !fact.givens.iter().any(is_other_chance)))
    }

    fn is_entrywise<'e>(&self, expr: &'e Expr, uses: &mut Vec<&'e Expr>) -> bool {
        let expr = expr.unnamed();
        match &expr.kind {
            _ if !self.mentions(expr) => true,
            Kind::Given(..) | Kind::Apply(Op::Entry, _) => {
                uses.push(expr);
                expr.children().iter().all(|part| part.depth == 1 || matches!(part.kind, Kind::Given(..)))
            }
            Kind::Apply(Op::Multiply, factors) if factors.iter().all(|factor| factor.shape != Shape::Number) => false,
            Kind::Apply(Op::Add | Op::Negate | Op::Multiply | Op::Divide | Op::Hadamard | Op::Compare(_), parts) => {
                parts.iter().all(|part| self.is_entrywise(part, uses))
            }
            _ => false,
        }
    }

    fn adjective(&mut self, adjective: Adjective) -> bool {
        self.find(|this, fact| {
            this.is_subject(&fact.atom.operands_of(Op::Is(adjective))?[0], &fact.loops).then_some(())
        })
        .is_some()
    }

    /// What `read` makes of the first equation that it accepts, in either direction.
    fn equation<T>(&mut self, read: impl Fn(&Self, &Expr, &Expr, &[Loop]) -> Option<T>) -> Option<T> {
        self.find(|this, fact| {
            let sides = fact.sides(Comparison::Equal)?;
            read(this, &sides[0], &sides[1], &fact.loops).or_else(|| read(this, &sides[1], &sides[0], &fact.loops))
        })
    }

    fn find<T>(&mut self, read: impl Fn(&Self, &Fact) -> Option<T>) -> Option<T> {
        let (fact, found) = self.own.iter().find_map(|&fact| Some((fact, read(self, &self.facts[fact])?)))?;
        self.is_built[fact] = true;
        Some(found)
    }

    /// Whether this is the given or, under these loops, each of its members.
    fn is_subject(&self, expr: &Expr, loops: &[Loop]) -> bool {
        let Kind::Given(given, indices) = &expr.unnamed().kind else { return false };
        let is_same = |(ours, theirs): (&Loop, &Loop)| ours.domain == theirs.domain && ours.condition.is_none();
        let covers = |declared: &[Loop]| declared.len() == loops.len() && loops.iter().zip(declared).all(is_same);
        *given == self.given
            && indices.iter().all(|index| matches!(index.kind, Kind::Local(_)))
            && self.lemma.givens[*given].members.as_ref().is_none_or(|members| covers(&members.loops))
    }

    /// Whether this has one value once the earlier givens have theirs.
    fn is_known(&self, expr: &Expr) -> bool {
        expr.free.is_empty() && !expr.is_random && !self.mentions(expr)
    }

    fn mentions(&self, expr: &Expr) -> bool {
        givens_in(self.lemma, expr).contains(&self.given)
    }
}

/// The x of x² or of x x.
fn root_of(square: &Expr) -> Option<&Expr> {
    match &square.unnamed().kind {
        Kind::Apply(Op::Multiply, factors) if factors[0] == factors[1] => Some(&factors[0]),
        Kind::Apply(Op::Power, parts) if parts[1].literal() == Some(&2.into()) => Some(&parts[0]),
        _ => None,
    }
}

/// The x of xx', with `true`, or of x'x.
fn gram_of(expr: &Expr) -> Option<(&Expr, bool)> {
    let [left, right] = expr.operands_of(Op::Multiply)? else { return None };
    let is_transpose = |of: &Expr, x: &Expr| x.operands_of(Op::Transpose) == Some(std::slice::from_ref(of));
    if is_transpose(left, right) { Some((left, true)) } else { is_transpose(right, left).then_some((right, false)) }
}
