//! Finds the name that a misspelt one was meant to be.

/// Names longer than this are not compared, since the comparison is quadratic.
const LONGEST: usize = 100;

/// The candidate nearest to `wanted`, if one is near enough to be a slip of the keys.
/// The order of the candidates does not matter.
pub fn closest<'a>(wanted: &[u8], candidates: impl IntoIterator<Item = &'a [u8]>) -> Option<String> {
    if wanted.len() > LONGEST {
        return None;
    }
    let allowed = (wanted.len() / 3).min(3);
    let lowered = String::from_utf8_lossy(wanted).to_ascii_lowercase();
    let scored = candidates.into_iter().filter_map(|candidate| {
        if candidate == wanted || candidate.len().abs_diff(wanted.len()) > allowed {
            return None;
        }
        let name = std::str::from_utf8(candidate).ok()?;
        let distance = strsim::osa_distance(&lowered, &name.to_ascii_lowercase());
        (distance <= allowed).then_some((distance, name))
    });
    scored.min().map(|(_, name)| name.into())
}
