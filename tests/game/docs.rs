//! Every link between the pages of the manual leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { pages_under(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The text outside blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// A heading's anchor, as GitHub makes it.
fn anchor(line: &str) -> Option<String> {
    let heading = line.strip_prefix('#')?.trim_start_matches('#').trim().to_lowercase();
    Some(heading.replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), ""))
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    target.exists() && (heading.is_empty() || prose(&target).lines().filter_map(anchor).any(|it| it == heading))
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = [pages_under(&root.join("docs")), pages_under(&root.join("assets")), vec![root.join("README.md")]];
    let mut checked = 0;
    for page in pages.concat() {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', ' ']).next());
        for link in links.filter(|link| !link.contains(':')) {
            assert!(leads_somewhere(&page, link), "{} links to {link}", page.display());
            checked += 1;
        }
    }
    assert!(checked > 20, "the links were not read");
    assert!(!leads_somewhere(&root.join("README.md"), "docs/playing.md#no-such-heading"));
}
