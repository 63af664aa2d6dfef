//! Tells the findings that are new from those that a baseline had already, wherever they have moved.

use super::fingerprint::{mix, unnumbered_digest};
use tdlab_base::diagnostic::Diagnostic;
use tdlab_base::intern::Map;

/// The findings of a baseline.
#[derive(Clone, Default)]
pub struct KnownFindings {
    /// How many there are of each identity.
    counts: Map<u64, usize>,
}

/// A finding that lists records stands for one about each, whose wording depends on the others.
fn identity(code: &str, message: &str, record: &str) -> u64 {
    [code, message, record].iter().fold(0, |digest, text| mix(digest, unnumbered_digest(text.as_bytes())))
}

impl KnownFindings {
    /// Those of a project.
    pub fn of(findings: &[Diagnostic]) -> Self {
        let mut known = Self::default();
        findings.iter().for_each(|it| known.add(it.code, &it.message, it.record.as_deref(), &it.records));
        known
    }

    /// Adds one, from the members of a [`Diagnostic`] that tell it from others.
    pub fn add(&mut self, code: &str, message: &str, record: Option<&str>, records: &[String]) {
        let alone = records.is_empty().then(|| identity(code, message, record.unwrap_or_default()));
        for identity in records.iter().map(|record| identity(code, "", record)).chain(alone) {
            *self.counts.entry(identity).or_default() += 1;
        }
    }

    /// Gives the findings that are not known. Of one that lists records, only the new ones are kept.
    pub fn filter(mut self, findings: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let mut is_new = |identity| {
            self.counts.get_mut(&identity).filter(|left| **left > 0).map(|left| *left -= 1).is_none()
        };
        let narrowed = findings.into_iter().filter_map(|mut finding| {
            let (code, listed) = (finding.code, finding.records.len());
            if listed == 0 {
                let record = finding.record.as_deref().unwrap_or_default();
                return is_new(identity(code, &finding.message, record)).then_some(finding);
            }
            finding.records.retain(|record| is_new(identity(code, "", record)));
            let first = finding.records.first()?.clone();
            match finding.records.len() {
                all if all == listed => {}
                1 => finding.message += &format!(" (of these, only `{first}` differs)"),
                some => finding.message += &format!(" (of these, {some} differ)"),
            }
            Some(finding.with_record(first))
        });
        narrowed.collect()
    }
}
