//! The HTML page, for a user's own claims.

use shatterproof::harness::{Audit, Collection};
use shatterproof::prelude::*;
use shatterproof::suite::report;

use crate::toy;

#[test]
fn a_users_text_stays_text() {
    const EVIL: &str = r#""><script>a</script> $<script>b$ $\text{<script>c</script>}$ `<script>` x_{<script>}"#;
    let mut claim = toy! {
        hypotheses(x, given: Given) { given.assume(EVIL, EVIL, at_least(x, 0)) }
        statement(x, claim: Proof) {
            claim.note(EVIL);
            claim.trust(EVIL);
            claim.uses(EVIL);
            claim.define(EVIL, EVIL);
            claim.step(EVIL, EVIL, above(x, -1))
        }
    }
    .source(EVIL, EVIL);
    (claim.id, claim.title, claim.statement) = (EVIL, EVIL, EVIL);
    let page = report(&Collection { title: EVIL, introduction: EVIL, claims: vec![claim] }, 50, 0);
    assert!(!page.contains("<script"), "{page}");
    assert!(page.contains("&lt;script&gt;"));
}

#[test]
fn a_refuted_claim_and_what_rests_on_it_are_shown_as_such() {
    let base = toy! { statement(x, claim: Proof) { claim.step("small", "x < 9", below(x, 9)) } };
    let mut user = toy! {
        statement(x, claim: Proof) {
            claim.uses("toy");
            claim.step("bounded", "x < 99", below(x, 99))
        }
    };
    (user.id, user.statement) = ("user", "$x² < 99^{2}$");
    let page = report(&[base, user].into(), 200, 0);
    for expected in ["1 of 2 claims held", "Refuted: ", "not shown here to hold", "<msup>"] {
        assert!(page.contains(expected), "{expected}");
    }
}

#[test]
fn an_audit_describes_only_the_instances_that_ran() {
    let claims = [toy! { statement(x, claim: Proof) { claim.step("small", "x < 9", below(x, 9)) } }];
    let audit = &Audit::of_all(&claims, 500, 0)[0];
    assert_eq!((audit.check.run.tally.cases, audit.generated.len()), (64, 64));
    assert_eq!(audit.generated[63].values(), claims[0].generate(0, 63).values());
}
