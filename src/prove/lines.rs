//! One pass through the lines of a lemma, each proved from the hypotheses and the lines before it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::check::{Fact, Flaw, Kernel, Rule, Theorem};
use super::numbers;
use super::search::{Context, Effort, Prover, absurdity, is_elementary};
use crate::exact::Deadline;
use crate::lemma::tree::{Comparison, Expr, Lemma, Line, Op, Role, build};

/// The least time for recording what has been found.
const GRACE: Duration = Duration::from_millis(250);

/// How the search for a line ended.
pub enum Ending {
    Concluded(Fact),
    /// It follows from these earlier lines, which are open.
    Leans(Vec<String>),
    /// This part of it was not shown.
    Stuck(Option<Expr>),
    Unsupported,
    CitesOpenLemma(String),
}

pub struct Pass {
    pub prover: Prover,
    lemma: Arc<Lemma>,
    theorems: Vec<Theorem>,
    /// The hypotheses and the lines that are proved.
    facts: Vec<Fact>,
    /// The same, sorted for the search. It is made when it is first needed.
    context: Option<Context>,
    /// The open lines, as suppositions.
    open: Vec<(Fact, String)>,
    pub is_elementary: bool,
}

impl Pass {
    pub fn new(lemma: Arc<Lemma>, theorems: Vec<Theorem>) -> Self {
        let mut prover = Prover::new(Kernel::new(lemma.clone(), theorems.clone(), Deadline::NEVER));
        let facts =
            lemma.hypotheses().filter_map(|line| prover.step(Rule::Hypothesis { line: line.name.clone() })).collect();
        let is_elementary = lemma.lines.iter().all(|line| is_elementary(&line.formula));
        Self { prover, lemma, theorems, facts, context: None, open: Vec::new(), is_elementary }
    }

    /// The ending of each line that is not a hypothesis. A hard line leaves some time for each after it.
    pub fn run(&mut self, time: Duration) -> Vec<Ending> {
        let start = Instant::now();
        let lemma = self.lemma.clone();
        let lines = lemma.lines.iter().filter(|line| line.role != Role::Assume).collect_vec();
        let least = time / (2 * lines.len()).max(1) as u32;
        let share = |position: usize| {
            let left = time.saturating_sub(start.elapsed());
            let later = (lines.len() - position - 1) as u32;
            if later == 0 { left } else { (left / 2).min(left.saturating_sub(least * later)).max(least.min(left)) }
        };
        lines.iter().enumerate().map(|(position, line)| self.settle(line, share(position))).collect()
    }

    /// Whether a short search shows that no values meet the hypotheses.
    pub fn finds_contradiction(&mut self, time: Duration) -> bool {
        self.prover.allow(time);
        if self.is_elementary {
            let deadline = self.prover.at_most(GRACE);
            return numbers::prove(&mut self.prover.kernel, &self.facts, &absurdity(), &deadline).is_some();
        }
        let mut context = self.context();
        self.prover.prove(&mut context, &absurdity(), Effort::Low).is_some()
    }

    fn settle(&mut self, line: &Line, time: Duration) -> Ending {
        self.prover.allow(time);
        let steps_before = self.prover.kernel.len();
        let kernel = &mut self.prover.kernel;
        let goal = match line.role {
            Role::Cited(citation) => kernel.requirement(citation),
            _ => kernel.algebra.holds(&line.formula),
        };
        self.prover.inverses = stated_inverses(&line.formula);
        self.prover.stuck = None;
        let ending = match goal {
            Ok(goal) => self.seek(line, &goal, time),
            Err(Flaw::Unsupported) => Ending::Unsupported,
            Err(_) => Ending::Stuck(None),
        };
        self.prover.allow(time.max(GRACE));
        if let Ending::Concluded(fact) = ending {
            self.facts.push(fact);
            if let Some(context) = &mut self.context {
                self.prover.learn(context, fact);
            }
            return ending;
        }
        self.rewind(steps_before, time);
        self.prover.allow(time.max(GRACE));
        if let Ok(formula) = self.prover.kernel.algebra.holds(&line.formula) {
            self.open.extend(self.prover.step(Rule::Suppose { formula }).map(|fact| (fact, line.name.clone())));
        }
        ending
    }

    /// Starts afresh from the first steps, so that a failed search leaves the checker's memory to the later lines.
    fn rewind(&mut self, steps: usize, time: Duration) {
        let mut fresh = Prover::new(Kernel::new(self.lemma.clone(), self.theorems.clone(), Deadline::NEVER));
        fresh.polishes = self.prover.polishes;
        fresh.allow(time);
        if (0..steps).all(|step| fresh.kernel.apply(self.prover.kernel.rule(Fact(step)).clone()).is_ok()) {
            self.prover = fresh;
            self.context = None;
        }
    }

    fn seek(&mut self, line: &Line, goal: &Expr, time: Duration) -> Ending {
        let start = Instant::now();
        self.prover.allow(if self.open.is_empty() { time } else { time.mul_f64(0.7) });
        let mut found = self.show(goal, &[]);
        if found.is_none() && !self.open.is_empty() {
            self.prover.allow(time.saturating_sub(start.elapsed()));
            found = self.show(goal, &self.open.iter().map(|(fact, _)| *fact).collect_vec());
        }
        let Some(fact) = found else { return Ending::Stuck(self.prover.stuck.take()) };
        let leans = self.open.iter().filter(|(open, _)| self.prover.kernel.suppositions(fact).contains(open));
        let leans = leans.map(|(_, name)| name.clone()).collect_vec();
        if !leans.is_empty() {
            return Ending::Leans(leans);
        }
        self.prover.allow(time.max(GRACE));
        let name = line.name.clone();
        let rule = if matches!(line.role, Role::Cited(_)) {
            Rule::Cite { line: name, fact }
        } else {
            Rule::Conclude { line: name, fact }
        };
        match (self.prover.kernel.apply(rule), line.role) {
            (Ok(fact), _) => Ending::Concluded(fact),
            (Err(Flaw::Unproved), Role::Cited(citation)) => {
                Ending::CitesOpenLemma(self.lemma.citations[citation].lemma().name.clone())
            }
            _ => Ending::Stuck(None),
        }
    }

    fn show(&mut self, goal: &Expr, supposed: &[Fact]) -> Option<Fact> {
        if self.is_elementary {
            let deadline = self.prover.kernel.algebra.deadline;
            let found = numbers::prove(&mut self.prover.kernel, &[&self.facts, supposed].concat(), goal, &deadline);
            if found.is_some() {
                return found;
            }
        }
        let mut context = self.context();
        if supposed.is_empty() {
            let found = self.prover.prove(&mut context, goal, Effort::Growing);
            // A search that was cut short may have dropped what it was working on.
            self.context = found.is_some().then_some(context);
            return found;
        }
        for &fact in supposed {
            self.prover.learn(&mut context, fact);
        }
        self.prover.prove(&mut context, goal, Effort::Growing)
    }

    fn context(&mut self) -> Context {
        self.context.take().unwrap_or_else(|| {
            let mut context = Context::default();
            for &fact in &self.facts {
                self.prover.learn(&mut context, fact);
            }
            context
        })
    }
}

/// The pairs M, W for which a formula says M⁻¹ = W.
fn stated_inverses(formula: &Expr) -> Vec<[Expr; 2]> {
    let mut pairs = Vec::new();
    formula.walk(&mut |part| {
        for sides in
            part.operands_of(Op::Compare(Comparison::Equal)).into_iter().flat_map(|sides| sides.iter().permutations(2))
        {
            if let Some([matrix, _]) = sides[0].operands_of(Op::Power)
                && *sides[0].unnamed() == build::power(matrix, -1)
                && sides[1].shape == matrix.shape
            {
                pairs.push([matrix.clone(), sides[1].clone()]);
            }
        }
    });
    pairs
}
