//! Which claim uses which, as an arc diagram.

use maud::{Markup, html};

use crate::harness::Audit;

const ROW: usize = 28;
/// Where the arcs end and the names begin.
const SPINE: usize = 110;

pub fn dependencies(audits: &[Audit]) -> Markup {
    let row = |id: &str| audits.iter().position(|audit| audit.claim.id == id);
    let middle = |row: usize| row * ROW + ROW / 2;
    let edges: Vec<_> = audits
        .iter()
        .enumerate()
        .flat_map(|(user, audit)| audit.uses().filter_map(row).map(move |used| (user, used)))
        .collect();
    let longest = audits.iter().map(|audit| audit.claim.id.len() + audit.claim.title.chars().count()).max();
    let width = SPINE + 8 * (2 + longest.unwrap_or(0));
    html! {
        @if !edges.is_empty() {
            h2 { "Which claim uses which" }
            figure {
                svg.graph viewBox={ "0 0 " (width) " " (audits.len() * ROW) } role="img" aria-label="Which claim uses which" {
                    defs { marker #arrow viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto" { path d="M0 0L8 4L0 8z" {} } }
                    @for (user, used) in edges {
                        @let bulge = SPINE.saturating_sub(22 + 14 * user.abs_diff(used));
                        // Arrows arrive above the middle of a row and leave below it, so that the two do not merge.
                        @let (from, to) = (middle(user) + 4, middle(used) - 4);
                        path.edge.{ "series-" (user % 5) } marker-end="url(#arrow)" d={ "M" (SPINE) " " (from) "C" (bulge) " " (from) " " (bulge) " " (to) " " (SPINE) " " (to) } {
                            title { (audits[user].claim.id) " uses " (audits[used].claim.id) }
                        }
                    }
                    @for (row, Audit { claim, .. }) in audits.iter().enumerate() {
                        a href={ "#claim-" (claim.id) } {
                            text x=(SPINE + 8) y=(middle(row) + 4) { tspan.id { (claim.id) } " " (claim.title) }
                        }
                    }
                }
                figcaption { "An arrow runs from a claim to each one that its proof invokes." }
            }
        }
    }
}
