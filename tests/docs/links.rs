//! Links between the pages, and from them to other files.

use super::page::{Page, root};
use std::path::PathBuf;

/// The file that a link on a page leads to, if there is one.
fn target(page: &Page, link: &str) -> Option<PathBuf> {
    let (own, path) = (root().join(&page.name), link.split('#').next()?);
    if path.is_empty() { own } else { own.parent()?.join(path) }.canonicalize().ok()
}

fn resolves(page: &Page, link: &str, pages: &[Page]) -> bool {
    let Some(file) = target(page, link) else { return false };
    link.split_once('#').is_none_or(|(_, anchor)| {
        let has_anchor = |other: &&Page| other.anchors.iter().any(|found| found == anchor);
        pages.iter().filter(has_anchor).any(|other| target(other, "").as_ref() == Some(&file))
    })
}

#[test]
fn every_link_resolves() {
    let (pages, mut broken) = (Page::all(), Vec::new());
    for page in &pages {
        let links = page.links.iter().filter(|link| !link.contains("://") && !resolves(page, link, &pages));
        broken.extend(links.map(|link| format!("{}: {link}", page.name)));
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let pages = Page::all();
    for (link, is_good) in [("README.md#tenfold", true), ("README.md#changelog", false), ("GONE.md", false)] {
        assert_eq!(resolves(&pages[0], link, &pages), is_good, "{link}");
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let pages = Page::all();
    let (readme, others) = pages.split_first().unwrap();
    let linked: Vec<_> = readme.links.iter().map(|link| target(readme, link)).collect();
    for page in others {
        assert!(linked.contains(&target(page, "")), "README.md has no link to {}", page.name);
    }
}
