//! What the tests need of a page: its blocks of code, its links and its headings.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::mem::take;
use std::path::Path;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What the HTML comment above a block says of it.
#[derive(Debug, Default, PartialEq)]
pub enum Mark {
    #[default]
    None,
    /// `file: NAME`
    File(String),
    /// `not run: REASON`
    NotRun,
    /// `output varies: REASON`
    OutputVaries,
    /// `needs the Python package`, whose own tests run the block.
    NeedsPython,
}

pub struct Block {
    /// The page and the line.
    pub place: String,
    pub language: String,
    pub mark: Mark,
    pub text: String,
}

impl Block {
    /// Whether no mark takes it from these tests.
    pub fn is_ours(&self) -> bool {
        !matches!(self.mark, Mark::NotRun | Mark::NeedsPython)
    }
}

#[derive(Default)]
pub struct Page {
    /// Its path from the root.
    pub name: String,
    pub blocks: Vec<Block>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let mut names = vec!["README.md".to_owned(), "CHANGELOG.md".to_owned()];
        add_pages("docs", &mut names);
        names.iter().map(|name| Self::parse(name, &fs::read_to_string(root().join(name)).unwrap())).collect()
    }

    pub fn parse(name: &str, source: &str) -> Self {
        let mut page = Self { name: name.to_owned(), ..Self::default() };
        let (mut mark, mut text, mut language) = (Mark::None, String::new(), String::new());
        for (event, span) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
            let place = || format!("{name}:{}", source[..span.start].matches('\n').count() + 1);
            match event {
                Event::Html(html) => {
                    mark = Mark::parse(&html).unwrap_or_else(|| panic!("{}: unknown mark {html}", place()));
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    if let CodeBlockKind::Fenced(fenced) = kind {
                        language = fenced.into_string();
                    }
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.push(Block {
                    place: place(),
                    language: take(&mut language),
                    mark: take(&mut mark),
                    text: take(&mut text),
                }),
                Event::Start(Tag::Paragraph) => assert_eq!(mark, Mark::None, "{}: no block follows", place()),
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                _ => {}
            }
        }
        page
    }
}

impl Mark {
    fn parse(html: &str) -> Option<Self> {
        let comment = html.trim().strip_prefix("<!-- ")?.strip_suffix(" -->")?;
        match comment.split_once(": ") {
            Some(("file", name)) => Some(Self::File(name.to_owned())),
            Some(("not run", _)) => Some(Self::NotRun),
            Some(("output varies", _)) => Some(Self::OutputVaries),
            _ => (comment == "needs the Python package").then_some(Self::NeedsPython),
        }
    }
}

fn add_pages(folder: &str, names: &mut Vec<String>) {
    for entry in fs::read_dir(root().join(folder)).unwrap() {
        let name = format!("{folder}/{}", entry.unwrap().file_name().display());
        if root().join(&name).is_dir() {
            add_pages(&name, names);
        } else if name.ends_with(".md") {
            names.push(name);
        }
    }
}

/// As GitHub makes one.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}
