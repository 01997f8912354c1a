use shatterproof::lemma::parse;

use super::source;

const GIVEN: &str = "given X: matrix(m, d);;given A, B: matrix(m, m);;given x: vector(m);;given alpha: real";

/// The last line is refused at this column, in these words.
#[track_caller]
fn assert_refused(table: &[(&str, usize, &[&str])]) {
    for &(lines, column, words) in table {
        let source = source(&format!("{GIVEN};;{lines}"));
        let mistake = parse(&source).expect_err(lines);
        let shown = mistake.render("mine.lemma");
        assert_eq!([mistake.line, mistake.column], [source.lines().count(), column], "{shown}");
        assert!(words.iter().all(|words| shown.contains(words)), "{shown}");
        assert!(shown.contains(&format!("mine.lemma:{}:{column}", mistake.line)), "{shown}");
    }
}

#[test]
fn a_clash_shows_both_shapes() {
    assert_refused(&[
        ("show X A = 0", 6, &["matrix(m, d)", "matrix(m, m)", "the left one transposed"]),
        ("show A + X = 0", 6, &["cannot be added", "matrix(m, d)"]),
        ("show A + 2 = B", 6, &["`2 I`"]),
        ("show x + 1 = x", 6, &["ones(n)"]),
        ("show A = alpha", 6, &["cannot be compared"]),
        ("show [A, X'] = 0", 7, &["heights"]),
        ("show tr(X) = 0", 9, &["square"]),
        ("show x^2 = 0", 6, &["x' x"]),
        ("show alpha[1] = 0", 6, &["no entries"]),
        ("show tr(I) = 1", 9, &["identity(n)"]),
        ("show alpha + 1", 6, &["expected a formula"]),
        ("show sum(ones(k) for k in 1..m) = 0", 6, &["changes with `k`"]),
        ("let V[0] = A;;let V[1] = x", 12, &["each member of `V` is matrix(m, m)"]),
    ]);
}

#[test]
fn what_two_readers_could_take_differently_is_refused() {
    assert_refused(&[
        ("show 1/2 alpha = 0", 6, &["`(1 / 2) alpha` or `1 / (2 alpha)`"]),
        ("show alpha^2^3 = 0", 6, &["(a^b)^c"]),
        ("show A <= B", 6, &["A << B", "nonnegative(B - A)"]),
        ("show norm(A) = 0", 11, &["opnorm", "frobenius"]),
        ("show ||alpha|| = 0", 7, &["norm(x)"]),
        ("show [1 2; 3 4] = 0", 7, &["side by side"]),
        ("show 1 < 2 implies 2 < 3 implies 3 < 4", 6, &["ambiguous"]),
        ("show A^(1/2) = B", 6, &["sqrt(A)"]),
    ]);
}

#[test]
fn a_paper_s_other_notations_are_pointed_to_ours() {
    assert_refused(&[
        ("show ‖x‖_1 = 0", 9, &["norm1(x)"]),
        ("show A ≻ 0", 8, &["pd(A - B)"]),
        ("show A† = B", 7, &["A^+"]),
        ("show Cov[alpha, alpha] = 0", 6, &["E[X Y] - E[X] E[Y]"]),
        ("show E[alpha | alpha > 0] = 0", 22, &["conditional mean"]),
        ("show [x; x] = [x; 0]", 6, &["one entry", "zeros(n, 1)"]),
        ("show x = zeros(m)", 10, &["zeros(n, 1)"]),
    ]);
}

#[test]
fn what_is_about_all_outcomes_cannot_be_asked_at_some() {
    let citation = "show 0 = 0;;lemma mean;;given Z: random real;;assume Z >= 0;;show E[Z] >= 0;;\
                    lemma next;;given Z: random real;;use mean(Z) for i in 1..1 if Z >= 0";
    let length = "show 0 = 0;;lemma count;;given k: integer;;show sum(ones(k)) = k;;\
                  lemma next;;given K: random integer;;use count(K)";
    assert_refused(&[
        (citation, 5, &["its `for` cannot be random"]),
        (length, 5, &["a length cannot be random"]),
        ("given Z: random real;;show independent(Z for i in 1..2 if Z > 0)", 18, &["may be random"]),
        ("show iid(x, alpha)", 6, &["different shapes"]),
    ]);
}

#[test]
fn a_slip_gets_the_name_that_was_meant() {
    assert_refused(&[
        ("show AB = 0", 6, &["`A B`"]),
        ("show alpah = 0", 6, &["`alpha`"]),
        ("show trace(A) = 0", 6, &["`tr`"]),
        ("show A^T = A", 8, &["`A'`"]),
        ("show E(alpha) = 0", 6, &["`E[X]`"]),
        ("show alpha == 0", 12, &["`=`"]),
        ("given y: postive real", 10, &["`positive`"]),
        ("asume alpha > 0", 1, &["`assume`"]),
        ("show (alpha > 0", 6, &["never closed"]),
        ("given alpha: real", 7, &["already"]),
        ("given k: integer;;given y: vector(k)", 7, &["not a size"]),
        ("given k: integer;;given y: vector(sum(ones(k)))", 7, &["not a size"]),
        ("let f(a) = f(a);;show 0 < 1;;lemma other;;use tset(1)", 5, &["`test`"]),
        ("show 0 < 1;;lemma other;;use test(1)", 5, &["X, A, B, x, alpha"]),
        ("show 0 < 1;;lemma TEST", 7, &["two lemmas"]),
    ]);
}

#[test]
fn a_random_value_cannot_stand_for_a_constant_of_a_lemma_about_means() {
    let lines = "given c: real;;show E[c] = c;;lemma other;;given X: random real;;use test(X);;show 0 < 1";
    assert!(parse(&source(lines)).unwrap_err().message().contains("may be random"));
}

#[test]
fn a_file_without_a_lemma_says_so() {
    for text in ["", "\n\n", "# Only a comment.\n\n"] {
        let shown = parse(text).unwrap_err().render("mine.lemma");
        assert!(shown.contains("no lemma") && shown.contains("mine.lemma"), "{shown}");
    }
}

#[test]
fn every_line_ending_gives_the_same_place() {
    for ending in ["\n", "\r\n", "\r"] {
        let mistake = parse(&["lemma é # first", "", "  show ‖é‖ > 0"].join(ending)).unwrap_err();
        assert_eq!([mistake.line, mistake.column], [3, 9]);
    }
}
