//! The manual's Rust compiles, and its links lead somewhere.

mod pages;

#[allow(unused, unreachable_pub, reason = "a block is only a part of a program")]
mod blocks {
    include!(concat!(env!("OUT_DIR"), "/pages.rs"));
}

use std::path::Path;

use pages::{checkout, pages, read};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

fn links(page: &Path) -> Vec<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            Some(String::from(&*dest_url))
        }
        _ => None,
    };
    Parser::new_ext(&read(page), Options::ENABLE_TABLES).filter_map(target).collect()
}

/// The anchors that GitHub gives the headings.
fn anchors(page: &Path) -> Vec<String> {
    let (mut anchors, mut text) = (Vec::new(), String::new());
    for event in Parser::new(&read(page)) {
        match event {
            Event::Start(Tag::Heading { .. }) => text.clear(),
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::End(TagEnd::Heading(_)) => {
                text.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(text.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = if path.is_empty() { page.into() } else { page.with_file_name(path) };
    file.exists() && (anchor.is_empty() || anchors(&file).iter().any(|it| it == anchor))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let local = links(&page).into_iter().filter(|link| !link.contains("://"));
        let lost = local.filter(|link| !leads_somewhere(&page, link));
        broken.extend(lost.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "these lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn a_missing_file_or_heading_is_noticed() {
    let readme = checkout().join("README.md");
    assert!(leads_somewhere(&readme, "docs/cli.md") && leads_somewhere(&readme, "#your-own-game"));
    for link in ["docs/nothing.md", "docs/cli.md#nothing", "#nothing"] {
        assert!(!leads_somewhere(&readme, link), "{link}");
    }
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = checkout().join("README.md");
    let linked: Vec<_> = links(&readme).iter().map(|link| checkout().join(link)).collect();
    for page in pages() {
        assert!(page == readme || linked.contains(&page), "{} is not linked", page.display());
    }
}
