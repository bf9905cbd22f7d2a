//! Imports go one way, as `docs/architecture.md` says. Comments and test-only code do not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// A module may use only those in earlier rows.
type Layers = &'static [&'static [&'static str]];

const CRATE: Layers = &[
    &["error", "text", "arrays"],
    &["solver"],
    &["input", "language", "program"],
    &["figure"],
    &["lesson"],
    &["schema"],
    &["classifier"],
    &["pipeline"],
    &["selection", "tally", "output"],
    &["climb"],
    &["jobs"],
    &["bench", "steps", "rules"],
];
const SOLVER: Layers = &[
    &["allowance", "simd"],
    &["grid"],
    &["technique", "isomorph"],
    &["canon", "symmetry"],
    &["catalogue"],
    &["lanes"],
    &["search"],
    &["engine", "explainer", "hierarchy", "structure"],
    &["effort"],
    &["generate", "analysis"],
];

/// Names from the crate's root, or from a module as they are written there.
type Path = Vec<String>;

#[derive(Default)]
struct Modules {
    /// Each module with the paths that it mentions.
    paths: BTreeMap<Path, BTreeSet<Path>>,
    /// What each name that a module imports stands for there.
    imports: BTreeMap<(Path, String), Path>,
}

impl Modules {
    /// Follows the `mod` items from a crate's `root` file. `read` gives a file of its folder.
    fn read(root: &str, read: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut modules = Self::default();
        modules.scan(&[], &tokens(&read(root).unwrap()), read);
        modules
    }

    fn scan(&mut self, module: &[String], mut rest: &[&str], read: &dyn Fn(&str) -> Option<String>) {
        let child = |name: &str| [module, &[name.to_owned()]].concat();
        let mut mentioned = BTreeSet::new();
        while !rest.is_empty() {
            match rest {
                ["#", "[", "cfg", "(", "test" | "doctest", ..]
                | ["#", "[", "cfg", "(", "all", "(", "test", ..] => rest = &rest[item_length(rest)..],
                // The path in `pub(in ...)` imports nothing.
                ["pub", "(", "in", ..] => rest = &rest[rest.iter().position(|&it| it == ")").unwrap()..],
                ["mod", name, ";", after @ ..] => {
                    let stem = child(name).join("/");
                    let text = read(&format!("{stem}.rs")).or_else(|| read(&format!("{stem}/mod.rs")));
                    self.scan(&child(name), &tokens(&text.expect(&stem)), read);
                    rest = after;
                }
                ["mod", name, "{", ..] => {
                    let (item, after) = rest.split_at(item_length(rest));
                    self.scan(&child(name), &item[3..], read);
                    rest = after;
                }
                ["use", after @ ..] => {
                    rest = after;
                    for (name, path) in path_tree(&mut rest, Path::new()) {
                        self.imports.insert((module.to_vec(), name), path.clone());
                        mentioned.insert(path);
                    }
                }
                [first, "::", ..] if is_name(first) => {
                    mentioned.extend(path_tree(&mut rest, Path::new()).into_iter().map(|(_, path)| path));
                }
                _ => rest = &rest[1..],
            }
        }
        self.paths.entry(module.to_vec()).or_default().extend(mentioned);
    }

    /// The module to which a path leads from `module`, through any re-exports, and whether it names an item there.
    fn resolve(&self, module: &[String], path: &[String]) -> (Path, bool) {
        let [first, rest @ ..] = path else { return (module.to_vec(), false) };
        let child = [module, &path[..1]].concat();
        match (first.as_str(), self.imports.get(&(module.to_vec(), first.clone()))) {
            ("crate", _) => self.resolve(&[], rest),
            ("self", _) => self.resolve(module, rest),
            ("super", _) => self.resolve(&module[..module.len() - 1], rest),
            _ if self.paths.contains_key(&child) => self.resolve(&child, rest),
            (_, Some(import)) if import[0] != *first => self.resolve(module, &[import, rest].concat()),
            _ => (module.to_vec(), true),
        }
    }

    /// What breaks the order of `parent`'s children. Its own file may use them all, so it counts as the last.
    fn faults(&self, parent: &[&str], layers: Layers) -> Vec<String> {
        let depth = parent.len();
        let is_inside = |module: &Path| module.get(..depth).is_some_and(|start| start == parent);
        let row = |name: &String| layers.iter().position(|row| row.contains(&name.as_str()));
        let mut faults = Vec::new();
        for (module, paths) in self.paths.iter().filter(|(module, _)| is_inside(module)) {
            let (name, Some(own)) = (module.join("::"), module.get(depth)) else { continue };
            if row(own).is_none() {
                faults.push(format!("{name} is in no layer"));
                continue;
            }
            for path in paths {
                let (used, is_item) = self.resolve(module, path);
                let is_later = |other: &String| other != own && row(other) >= row(own);
                if is_inside(&used) && used.get(depth).map_or(is_item, is_later) {
                    faults.push(format!("{name} uses {}", path.join("::")));
                }
            }
        }
        faults
    }

    /// The imports that lie on a circle. Within each module, its children and its own file are the nodes, and a child
    /// stands for all that is inside it.
    fn circles(&self) -> Vec<String> {
        let mut edges = BTreeSet::new();
        for (module, paths) in &self.paths {
            for path in paths {
                let (used, _) = self.resolve(module, path);
                let shared = module.iter().zip(&used).take_while(|(one, other)| one == other).count();
                let [from, to] = [module, &used].map(|it| it[..it.len().min(shared + 1)].join("::"));
                if from != to {
                    edges.insert((module[..shared].to_vec(), from, to));
                }
            }
        }
        let on_a_circle = |(parent, from, to): &&(Path, String, String)| {
            let mut reached = BTreeSet::from([to]);
            while let Some((.., next)) = edges.iter().find(|(other, start, end)| {
                other == parent && reached.contains(start) && !reached.contains(end)
            }) {
                reached.insert(next);
            }
            reached.contains(from)
        };
        edges.iter().filter(on_a_circle).map(|(_, from, to)| format!("{from} uses {to}")).collect()
    }

    fn clap_users(&self) -> Vec<String> {
        let is_clap = |path: &Path| path[0] == "clap" || path[0].starts_with("clap_");
        let users = self.paths.iter().filter(|(_, paths)| paths.iter().any(is_clap));
        users.map(|(module, _)| module.join("::")).collect()
    }
}

/// Takes a path such as `a::{b, c::d as e}` off `rest`. Gives each whole path with the name that it would import.
fn path_tree(rest: &mut &[&str], mut path: Path) -> Vec<(String, Path)> {
    let mut found = Vec::new();
    loop {
        match **rest {
            ["::", ..] => *rest = &rest[1..],
            ["{", ..] => {
                *rest = &rest[1..];
                while rest[0] != "}" {
                    found.extend(path_tree(rest, path.clone()));
                    *rest = &rest[usize::from(rest[0] != "}")..];
                }
                *rest = &rest[1..];
                return found;
            }
            [name, ..] if is_name(name) || name == "*" => {
                *rest = &rest[1..];
                if name != "self" || path.is_empty() {
                    path.push(name.to_owned());
                }
                if rest.first() != Some(&"::") {
                    break;
                }
            }
            _ => break,
        }
    }
    let mut name = path.last().cloned();
    if let ["as", alias, ..] = **rest
        && !rest.starts_with(&["as", alias, "::"])
    {
        (name, *rest) = (Some(alias.to_owned()), &rest[2..]);
    }
    name.map(|name| (name, path)).into_iter().collect()
}

/// The number of tokens in the item, field, arm or statement that comes first, with its attributes.
fn item_length(tokens: &[&str]) -> usize {
    let (mut depth, mut has_generics) = (0, false);
    for (place, &token) in tokens.iter().enumerate() {
        match (token, depth) {
            ("}", 1) | (";", 0) => return place + 1,
            (",", 0) if !has_generics => return place + 1,
            (")" | "]" | "}", 0) => return place,
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            ("fn" | "impl" | "struct" | "enum" | "trait" | "type" | "const" | "static", 0) => {
                has_generics = true
            }
            _ => {}
        }
    }
    tokens.len()
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphanumeric() || c == '_')
}

/// Names, `::` and single signs, without comments and literals.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = comment_or_literal(text).unwrap_or_else(|| {
            let length = match first {
                _ if is_name(text) => {
                    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
                }
                _ if text.starts_with("::") => 2,
                _ => first.len_utf8(),
            };
            tokens.extend((!first.is_whitespace()).then(|| &text[..length]));
            length
        });
        text = &text[length..];
    }
    tokens
}

/// The length of the comment, string or character with which `text` starts.
fn comment_or_literal(text: &str) -> Option<usize> {
    let through = |start: usize, end: &str| text[start..].find(end).map(|place| start + place + end.len());
    if let Some(raw) = text.strip_prefix('r').or(text.strip_prefix("br")) {
        let inside = raw.trim_start_matches('#').strip_prefix('"')?;
        return through(text.len() - inside.len(), &format!("\"{}", &raw[..raw.len() - inside.len() - 1]));
    }
    match text.as_bytes() {
        [b'/', b'/', ..] => through(2, "\n").or(Some(text.len())),
        [b'/', b'*', ..] => through(2, "*/"),
        [b'\'', b'\\', ..] => through(3, "'"),
        // Otherwise it is a lifetime.
        [b'\'', ..] if text.chars().nth(2) == Some('\'') => through(1, "'"),
        [b'"', inside @ ..] => {
            let mut place = 0;
            while inside[place] != b'"' {
                place += 1 + usize::from(inside[place] == b'\\');
            }
            Some(place + 2)
        }
        _ => None,
    }
}

fn crate_at(folder: &str, root: &str) -> Modules {
    Modules::read(root, &|file| {
        fs::read_to_string(format!("{}/{folder}/{file}", env!("CARGO_MANIFEST_DIR"))).ok()
    })
}

fn source() -> Modules {
    crate_at("src", "lib.rs")
}

fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn imports_go_one_way_in_the_crate() {
    assert_none(&source().faults(&[], CRATE));
}

#[test]
fn imports_go_one_way_in_the_solver() {
    assert_none(&source().faults(&["solver"], SOLVER));
}

#[test]
fn no_modules_import_each_other() {
    // The solver keeps to its layers. Within one of its modules, the parts of an algorithm may call each other.
    let mut circles = source().circles();
    circles.retain(|edge| !edge.starts_with("solver::"));
    circles.extend(crate_at("src", "main.rs").circles());
    // The package file has no Python module.
    if fs::exists(concat!(env!("CARGO_MANIFEST_DIR"), "/python")).unwrap() {
        circles.extend(crate_at("python/src", "lib.rs").circles());
    }
    assert_none(&circles);
}

#[test]
fn a_circle_is_seen_between_siblings_and_with_a_parent() {
    let circles = |text: &str| Modules::read("lib.rs", &|_| Some(text.into())).circles();
    assert_eq!(
        circles(
            "mod a { use crate::b::inner::B; } mod b { mod inner { use crate::a::A; } } mod c { use crate::a::A; }"
        ),
        ["a uses b", "b uses a"]
    );
    assert_eq!(
        circles("mod a { use part::Part; mod part { use super::Whole; } }"),
        ["a uses a::part", "a::part uses a"]
    );
    assert_none(&circles("mod a { use one::One; mod one {} mod two { use super::One; } }"));
}

#[test]
fn only_the_command_knows_clap() {
    assert_none(&source().clap_users());
}

/// All faults of a small crate with this `solver/lanes.rs`.
fn faults_with(lanes: &str) -> Vec<String> {
    let modules = Modules::read("lib.rs", &|file| {
        let text = match file {
            "lib.rs" => {
                "mod error; mod solver; mod jobs {} pub use {error::Error, jobs::Job, solver::Engine};"
            }
            "solver/mod.rs" => "mod grid {} mod lanes; mod engine {} pub use engine::Plain as Engine;",
            "solver/lanes.rs" => lanes,
            "error.rs" => "",
            _ => return None,
        };
        Some(text.to_owned())
    });
    [modules.faults(&[], CRATE), modules.faults(&["solver"], SOLVER), modules.clap_users()].concat()
}

#[test]
fn a_wrong_import_is_seen_however_it_is_written() {
    for (lanes, path) in [
        ("use crate::{error::Error, jobs::{self}};", "crate::jobs"),
        ("use crate::{solver::{grid::Cell as C, engine::Plan}, Error};", "crate::solver::engine::Plan"),
        (
            "fn f<'a>(_: &'a u8) { g('\"', \"\\\"//\", r#\"\"\"#); crate::jobs::run::<u8>() }",
            "crate::jobs::run",
        ),
        ("fn f() { <a::B as crate::jobs::Job>::run() }", "crate::jobs::Job"),
        ("use super::super::jobs::Job;", "super::super::jobs::Job"),
        ("use crate::Job;", "crate::Job"),
        ("use crate::Engine;", "crate::Engine"),
        ("use crate::solver as all; fn f() { all::Engine::new() }", "all::Engine::new"),
        ("use super::*;", "super::*"),
        ("#[cfg(test)] mod tests; #[cfg(not(test))] use crate::Job;", "crate::Job"),
        ("struct S { #[cfg(test)] a: u8, b: crate::Job }", "crate::Job"),
    ] {
        assert_eq!(faults_with(lanes), [format!("solver::lanes uses {path}")], "{lanes}");
    }
    assert_eq!(
        faults_with("mod a { use super::super::engine; }"),
        ["solver::lanes::a uses super::super::engine"]
    );
    assert_eq!(faults_with("#[derive(clap::Args)] struct S;"), ["solver::lanes"]);
}

#[test]
fn a_module_must_have_a_layer() {
    let modules = Modules::read("lib.rs", &|_| Some("mod error {} mod extra {}".into()));
    assert_eq!(modules.faults(&[], CRATE), ["extra is in no layer"]);
}

#[test]
fn comments_strings_tests_and_earlier_layers_are_no_fault() {
    assert_none(&faults_with(
        "use {crate::Error, super::grid::*}; // crate::Job
        /* clap::Args */ pub(in crate::solver) const NAME: &str = \"crate::Job\";
        #[cfg(test)] fn f<A, B>() { crate::jobs::run() }
        #[cfg(test)] mod tests { use crate::Job; }",
    ));
}
