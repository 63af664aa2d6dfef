//! A diff for a pull request. All that comes from the files stands in code, where it stays text.

use tdlab_core::diff::{Comparison, Diff};

use super::lines::{TEXT_LIMIT, heading, line, totals};
use crate::report::{counted, printable};

/// GitHub refuses a comment of over 65,536 characters.
const LONGEST: usize = 60_000;
const MOST_CHANGES_OF_A_CAUSE: usize = 50;

pub fn render(comparison: &mut Comparison<'_>, diff: &Diff, is_summary: bool) -> String {
    let mut page = String::from("### Changed records\n\n");
    page.extend(totals(diff).iter().map(|line| format!("- {line}\n")));
    for (at, group) in diff.groups.iter().enumerate() {
        let title = printable(&heading(comparison, group));
        let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let section = if is_summary {
            format!("\n<div><code>{title}</code></div>\n")
        } else {
            let listed = group.changes.iter().take(MOST_CHANGES_OF_A_CAUSE);
            // Each line begins with its sign, so none can end the fence.
            let mut lines: String = listed
                .map(|change| printable(&line(&comparison.describe(change, TEXT_LIMIT))) + "\n")
                .collect();
            if group.changes.len() > MOST_CHANGES_OF_A_CAUSE {
                lines += &format!("… and {} more\n", group.changes.len() - MOST_CHANGES_OF_A_CAUSE);
            }
            format!(
                "\n<details><summary><code>{title}</code></summary>\n\n```diff\n{lines}```\n\n</details>\n"
            )
        };
        if page.len() + section.len() > LONGEST {
            return page + &format!("\n… and {}.\n", counted(diff.groups.len() - at, "more cause"));
        }
        page += &section;
    }
    page
}
