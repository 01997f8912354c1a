//! Lemmas and proofs that may or may not be right, from a series of choices. The fuzz targets use this too.

use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use itertools::Itertools;
use serde_json::Value;
use shatterproof::lemma::{Lemma, parse};
use shatterproof::prove::{LemmaCertificate, Options, prove};

/// Gives a number below its argument.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> usize;

/// True lemmas, each with its proof once that is needed.
static TRUE: LazyLock<Vec<(Arc<Lemma>, OnceLock<Value>)>> = LazyLock::new(|| {
    parse(include_str!("provable.lemma")).unwrap().into_iter().map(|lemma| (lemma.into(), OnceLock::new())).collect()
});

/// Words that can stand for each other.
const KIN: [&[&str]; 12] = [
    &["<=", "<", ">=", ">", "=", "!="],
    &["<<", ">>"],
    &["+", "-"],
    &["0", "1", "2", "3"],
    &["and", "or", "implies"],
    &["pd", "psd", "symmetric", "invertible", "projection", "orthogonal", ""],
    &["positive", "nonnegative", "probability", "unit", ""],
    &["norm", "norm1", "norminf", "sum", "max", "min"],
    &["eigmax", "eigmin", "opnorm", "tr", "frobenius", "det"],
    &["E", "Var"],
    &["'", ""],
    &["random", ""],
];

fn pick<'t, T>(choose: Choose, items: &'t [T]) -> &'t T {
    &items[choose(items.len())]
}

/// Changes one word or sign of a text to one of its kin, or one name to another of the text.
fn mutate(text: &str, choose: Choose) -> String {
    let kind = |(position, letter): (usize, char)| match letter {
        '<' | '>' | '=' | '!' => 1,
        _ if letter.is_alphanumeric() || letter == '_' => 0,
        _ => 2 + position,
    };
    let chunks = text.chars().enumerate().chunk_by(|&letter| kind(letter));
    let mut words =
        chunks.into_iter().map(|(_, word)| word.map(|(_, letter)| letter).collect::<String>()).collect_vec();
    let is_name = |word: &String| word.len() == 1 && word.chars().all(char::is_alphabetic);
    let kin_of = |word: &str| KIN.iter().find(|kin| kin.contains(&word));
    let places = words.iter().positions(|word| is_name(word) || kin_of(word).is_some()).collect_vec();
    if places.is_empty() {
        return text.into();
    }
    let place = *pick(choose, &places);
    words[place] = match kin_of(&words[place]) {
        Some(kin) => pick(choose, kin).to_string(),
        None if choose(4) == 0 => format!("{}'", words[place]),
        None => pick(choose, &words.iter().filter(|word| is_name(word)).collect_vec()).to_string(),
    };
    words.concat()
}

/// A true lemma with a word changed, or a hypothesis left out.
fn mutate_lemma(source: &str, choose: Choose) -> String {
    let mut lines = source.lines().map(String::from).collect_vec();
    let place = 1 + choose(lines.len().max(2) - 1);
    match lines.get_mut(place) {
        Some(line) if line.contains("assume") && choose(3) == 0 => line.clear(),
        Some(line) => *line = mutate(line, choose),
        None => {}
    }
    lines.join("\n")
}

pub fn mutant_lemma(choose: Choose) -> String {
    mutate_lemma(&pick(choose, &TRUE).0.source, choose)
}

/// The proof of a true lemma after an edit to its source or to a step, if that is still in the format.
pub fn edited_certificate(choose: Choose) -> Option<LemmaCertificate> {
    let (lemma, proof) = pick(choose, &TRUE);
    let options = Options { time: Duration::from_secs(60), ..Options::default() };
    let mut json = proof.get_or_init(|| serde_json::to_value(prove(lemma, &options).certificate).unwrap()).clone();
    if choose(4) == 0 {
        json["source"] = mutate_lemma(json["source"].as_str()?, choose).into();
    } else {
        let steps = json.pointer_mut("/proofs/0/steps")?.as_array_mut()?;
        let place = choose(steps.len());
        edit(&mut steps[place], place, choose);
    }
    serde_json::from_value(json).ok()
}

fn edit(json: &mut Value, earlier: usize, choose: Choose) {
    match json {
        Value::String(text) if choose(8) == 0 => *text = format!("-({text})"),
        Value::String(text) => *text = mutate(text, choose),
        Value::Number(_) => *json = choose(earlier.max(1)).into(),
        Value::Array(items) if !items.is_empty() => match (choose(items.len()), choose(6)) {
            (place, 0) => drop(items.remove(place)),
            (place, _) => edit(&mut items[place], earlier, choose),
        },
        Value::Object(fields) if !fields.is_empty() => {
            let place = choose(fields.len());
            fields.values_mut().nth(place).into_iter().for_each(|field| edit(field, earlier, choose));
        }
        _ => {}
    }
}

/// What each capital after `$` may become. S is a number, V and W vectors, Q square, R rectangular, and K an index.
const GRAMMAR: [(char, &[&str]); 9] = [
    (
        'F',
        &[
            "$S $O $S",
            "$S $O 0",
            "$Q << $Q",
            "$Q = $Q",
            "$V = $V",
            "$V >= $S",
            "psd($Q)",
            "invertible($Q)",
            "$R = $R",
            "symmetric($Q)",
            "($F or $F)",
            "($F and $F)",
            "($F implies $F)",
            "(not $F)",
            "all($T $O $S for i in $K..$K)",
            "any($T $O $S for i in $K..$K)",
            "all($T $O $T for i in 1..n)",
        ],
    ),
    ('O', &["<=", "<", "=", ">=", ">", "!="]),
    (
        'S',
        &[
            "a",
            "b",
            "1",
            "0",
            "n",
            "Z",
            "($S + $S)",
            "($S - $S)",
            "($S * $S)",
            "($S)^2",
            "(1 / $S)",
            "($V' $V)",
            "($V' $Q $V)",
            "tr($Q)",
            "norm($V)",
            "abs($S)",
            "sqrt($S)",
            "sum($T for i in $K..$K)",
            "sum($T for i in 1..n)",
            "E[$S]",
            "Pr[$F]",
            "$V[$K]",
            "sum($V)",
            "eigmax($Q)",
            "indicator($F)",
            "max($S, $S)",
            "f[$K]",
        ],
    ),
    (
        'T',
        &[
            "x[i]",
            "y[i]",
            "i",
            "A[i, i]",
            "($T * $T)",
            "($T)^2",
            "$S",
            "abs($T)",
            "(1 / $T)",
            "x[i + 1]",
            "sum($T for i in 1..n)",
            "sum(x[j] * $T for j in 1..i)",
            "tr((4 identity(i))^a)",
            "sum(ones(1 + (i - 1) * $T))",
        ],
    ),
    ('K', &["1", "n", "2", "m", "n - 1", "0"]),
    ('V', &["x", "y", "($Q $V)", "($S * $V)", "($V - $V)", "($R' $W)", "ones(n)"]),
    ('W', &["w", "($R $V)"]),
    (
        'Q',
        &[
            "A",
            "B",
            "identity(n)",
            "($Q $Q)",
            "($Q)'",
            "($Q + $Q)",
            "($Q)^-1",
            "($Q)^+",
            "($R' $R)",
            "($V $V')",
            "($S * $Q)",
        ],
    ),
    ('R', &["C", "($R $Q)", "($W $V')", "(($R')^+)"]),
];

fn expand(pattern: &str, depth: usize, choose: Choose) -> String {
    let mut pieces = pattern.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (_, choices) = GRAMMAR.iter().find(|(symbol, _)| piece.starts_with(*symbol)).unwrap();
        // The first choices of each symbol lead soonest to an end.
        let choice = *pick(
            choose,
            &choices[..if depth == 0 { 2 - usize::from(piece.starts_with(['R', 'W'])) } else { choices.len() }],
        );
        text += &(expand(choice, depth.saturating_sub(1), choose) + &piece[1..]);
    }
    text
}

pub fn random_lemma(choose: Choose) -> String {
    let square = pick(choose, &["", "psd", "pd", "symmetric", "invertible", "projection"]);
    let vector = pick(choose, &["", "nonnegative", "probability", "signs"]);
    let number = pick(choose, &["", "positive", "nonnegative"]);
    let tall = pick(choose, &["", "orthogonal"]);
    let member = expand("$T", 1, choose);
    let hypothesis = expand("$F", 1 + choose(2), choose);
    // A conclusion that resembles the hypothesis is far more often true than one drawn afresh.
    let conclusion = if choose(2) == 0 { mutate(&hypothesis, choose) } else { expand("$F", 1 + choose(3), choose) };
    format!(
        "lemma random\ngiven A, B: {square} matrix(n, n)\ngiven C: {tall} matrix(m, n)\ngiven x, y: {vector} vector(n)\n\
         given w: vector(m)\ngiven a, b: {number} real\ngiven Z: {number} random real\n\
         let f[i] = {member} for i in 1..n\nassume {hypothesis}\nshow {conclusion}"
    )
}

/// A small lemma, and one that cites it with values of other shapes, ranges and chance.
pub fn random_citation(choose: Choose) -> String {
    let cited = [
        ("x[k] >= 0", "1 <= k <= T"),
        ("x[k] >= 0", "x[k] + 1 > 0"),
        ("A^k = A^k", "integer(k)"),
        ("A^-1 = A", "A A = I"),
        ("X >= k", "E[X] >= k"),
        ("all(x[t] >= 0 for t in 1..T)", "x[1] >= 0 and x[T] >= 0"),
    ];
    let (hypothesis, conclusion) = pick(choose, &cited);
    let chance = if hypothesis.contains('X') { "random" } else { "" };
    let range = pick(choose, &["1..N", "0..N", "2..N", "1..N + 1", "1..N if t != 1"]);
    let matrix = pick(choose, &["4", "1", "identity(N)", "a"]);
    let number = pick(choose, &["0", "1", "1/2", "N", "N + 1", "a"]);
    let variable = pick(choose, &["Z", "a", "Z^2"]);
    let rounds = pick(choose, &["", "", "for i in 1..N", "for i in 1..1 if Z >= 1", "for i in 1..1 if a >= 1"]);
    format!(
        "lemma cited\ngiven x[t]: real for t in 1..T\ngiven A: matrix(n, n)\ngiven k: real\ngiven X: {chance} real\n\
         assume {hypothesis}\nshow {conclusion}\n\
         lemma citing\ngiven y[t]: nonnegative real for t in {range}\ngiven a: real\ngiven Z: random real\n\
         use cited(y, {matrix}, {number}, {variable}) {rounds}\nshow a = a"
    )
}
