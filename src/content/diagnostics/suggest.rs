//! "Did you mean": finds the known name that is nearest to a wrong one.

use super::escape::quote;

pub fn suggestion<'n>(given: &str, known: impl Iterator<Item = &'n str> + Clone) -> Option<String> {
    const LISTED: usize = 24;
    if let Some(near) = nearest(given, known.clone()) {
        return Some(format!("did you mean {}?", quote(near)));
    }
    let names: Vec<_> = known.clone().take(LISTED).map(quote).collect();
    let more = if known.count() > LISTED { ", and more" } else { "" };
    (!names.is_empty()).then(|| format!("the choices are {}{more}", names.join(", ")))
}

/// The known name that is a typo or a change of case away, if one is.
pub fn nearest<'n>(given: &str, known: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    /// Pairs of letters compared, which bounds the search among thousands of long names.
    const BUDGET: usize = 1_000_000;
    if given.len() > 64 {
        return None;
    }
    let given = given.trim().to_lowercase();
    let typos = (given.chars().count() / 3).max(1);
    known
        .filter(|name| name.len().abs_diff(given.len()) <= 2 * typos)
        .take(BUDGET / given.len().pow(2).max(1))
        .map(|name| (strsim::osa_distance(&given, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= typos)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
