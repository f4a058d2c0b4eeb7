//! Which folders of `src/` may import which, and that no files import each other in a circle.

use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each folder, and those that it may import beside itself. The command line is a crate that has only the public API.
const IMPORTS: &[(&str, &[&str])] = &[
    ("model", &[]),
    ("check", &["model"]),
    ("geometry", &["model"]),
    ("solve", &["model"]),
    ("compile", &["model", "geometry"]),
    ("disassemble", &["model", "geometry"]),
    ("format", &["model", "geometry"]),
    ("view", &["model", "geometry"]),
    ("store", &["model", "solve"]),
    ("run", &["model", "check", "geometry", "solve", "compile", "disassemble", "format", "view", "store"]),
    ("topics", &["model", "check", "geometry", "solve", "compile", "format", "view", "store", "run"]),
    ("verify", &["model", "check", "solve", "format", "run", "topics"]),
    (
        "export",
        &["model", "check", "geometry", "solve", "compile", "format", "view", "store", "run", "topics"],
    ),
];

/// A module, or an item, by the names that lead to it.
type Names = Vec<String>;

/// The paths in one file, without its tests.
#[derive(Default)]
struct Source {
    /// What each `use` brings in, by the name that it gets.
    imports: BTreeMap<String, Names>,
    /// The imports that are not just handed on, and the paths in the code.
    used: Vec<Names>,
}

impl Source {
    fn new(text: &str) -> Self {
        let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = text.lines().map(|line| line.split("//").next().unwrap()).join("\n");
        let mut source = Self::default();
        for statement in code.split(';') {
            let last_lines = |start: &str| statement.rsplit_once(&format!("\n{start}"));
            let is_use = |(_, rest): &(&str, &str)| !rest.contains(['(', '=']);
            let handed_on =
                ["pub use ", "pub(crate) use ", "pub(super) use "].into_iter().find_map(last_lines);
            let (before, tree) =
                handed_on.or_else(|| last_lines("use ")).filter(is_use).unwrap_or((statement, ""));
            for (name, path) in flatten(tree) {
                source.used.extend(handed_on.is_none().then(|| path.clone()));
                source.imports.insert(name, path);
            }
            let words = before.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
            source.used.extend(words.filter(|word| word.contains("::")).map(names));
        }
        source
    }
}

fn names(path: &str) -> Names {
    path.split("::").map(|name| name.trim().to_owned()).filter(|name| name != "self").collect()
}

/// The paths of a tree such as `a::{b, c::{self, d as e}}`, each with the name that it gets.
fn flatten(tree: &str) -> Vec<(String, Names)> {
    let (mut prefixes, mut paths) = (vec![String::new()], Vec::new());
    for part in tree.split_inclusive(['{', '}', ',']) {
        let path = format!("{}{}", prefixes.last().unwrap(), part.trim_end_matches(['{', '}', ',']).trim());
        if part.ends_with('{') {
            prefixes.push(path);
            continue;
        }
        if path != *prefixes.last().unwrap() {
            let (path, alias) =
                path.split_once(" as ").map_or((&*path, None), |(path, alias)| (path, Some(alias)));
            paths.push((alias.map_or_else(|| names(path).pop().unwrap(), str::to_owned), names(path)));
        }
        prefixes.truncate(prefixes.len() - usize::from(part.ends_with('}')));
    }
    paths
}

struct Crate(BTreeMap<Names, Source>);

impl Crate {
    fn read(root: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let (mut modules, mut pending) = (BTreeMap::new(), vec![root.clone()]);
        while let Some(path) = pending.pop() {
            let relative = path.strip_prefix(&root).unwrap().with_extension("");
            let module = relative.iter().map(|name| name.to_str().unwrap().to_owned());
            let module = module.filter(|name| !["mod", "lib", "main"].contains(&&**name)).collect_vec();
            if module.iter().any(|name| name == "tests") || module == ["cli"] {
                continue;
            } else if path.is_dir() {
                pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                modules.insert(module, Source::new(&std::fs::read_to_string(path).unwrap()));
            }
        }
        Self(modules)
    }

    /// The module that a path leads to from another, and whether it names an item there. None if it is another crate's.
    fn resolve(&self, from: &Names, path: &[String]) -> Option<(Names, bool)> {
        let mut module = from.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            let import = self.0[&module].imports.get(name).filter(|import| import.len() > 1);
            match (&**name, import) {
                ("crate", _) => module.clear(),
                ("super", _) => drop(module.pop()),
                _ if self.0.contains_key(&child) => module = child,
                (_, Some(import)) if import != path || module != *from => {
                    match self.resolve(&module, import)? {
                        (found, false) => module = found,
                        item => return Some(item),
                    }
                }
                _ => return (index > 0).then_some((module, true)),
            }
        }
        Some((module, false))
    }

    /// For each file, those whose items it uses.
    fn dependencies(&self) -> BTreeMap<Names, BTreeSet<Names>> {
        let of = |(module, source): (&Names, &Source)| {
            let items =
                source.used.iter().filter_map(|path| self.resolve(module, path)).filter(|found| found.1);
            (module.clone(), items.map(|found| found.0).filter(|other| other != module).collect())
        };
        self.0.iter().map(of).collect()
    }
}

/// The files that are left once those that need none of the rest, or that none of the rest needs, have been taken away.
fn in_circles(mut files: BTreeMap<Names, BTreeSet<Names>>) -> Vec<String> {
    loop {
        let (left, needed) =
            (files.keys().cloned().collect(), files.values().flatten().cloned().collect::<BTreeSet<_>>());
        files.retain(|file, needs| needed.contains(file) && !needs.is_disjoint(&left));
        if files.len() == left.len() {
            return files.keys().map(|file| file.join("/")).collect();
        }
    }
}

#[test]
fn each_folder_imports_only_what_the_table_allows() {
    let (mut seen, mut faults) = (BTreeSet::new(), Vec::new());
    for (file, needs) in Crate::read("src").dependencies().into_iter().filter(|(file, _)| !file.is_empty()) {
        for other in needs {
            let allowed = IMPORTS.iter().find(|(folder, _)| *folder == file[0]).map_or(&[][..], |row| row.1);
            let is_allowed =
                other.first().is_some_and(|folder| *folder == file[0] || allowed.contains(&&**folder));
            let is_upward =
                file.starts_with(&names("solve::cover")) && other.starts_with(&names("solve::ilp"));
            faults.extend(
                (!is_allowed || is_upward).then(|| format!("{} imports {}", file.join("/"), other.join("/"))),
            );
            seen.insert((file[0].clone(), other.first().cloned()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(seen.contains(&("run".into(), Some("check".into()))), "no import was found");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src", "src/cli"] {
        assert_eq!(in_circles(Crate::read(root).dependencies()), [""; 0], "in {root}");
    }
}

#[test]
fn a_circle_is_found_through_groups_aliases_and_exports() {
    let files = [
        ("", "\nmod a;\nmod b;\nmod c;\npub use b::{B, Other};"),
        ("a", "\nuse crate::{B as Bee, c::C};"),
        ("b", "\nuse super::a::{self};\nfn f() { a::g() }"),
        ("c", "\nuse std::fmt;\n// crate::a::g\n#[cfg(test)]\nmod tests {\nuse crate::a::g;\n}"),
    ];
    let module = |name: &str| name.split_terminator('/').map(str::to_owned).collect();
    assert_eq!(
        in_circles(Crate(files.map(|(name, text)| (module(name), Source::new(text))).into()).dependencies()),
        ["a", "b"]
    );
}
