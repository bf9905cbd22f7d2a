//! The values of `--order`: `LIST` or `@FILE`, and where there are several, either perhaps after `NAME=`.

use std::path::{Path, PathBuf};

use crate::cli::failure::usage;
use crate::error::Error;
use crate::input::{Input, read_small_file};
use crate::solver::{Ordering, ParseOrderingError};

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct NamedOrdering {
    pub name: String,
    pub ordering: Ordering,
    pub file: Option<PathBuf>,
}

pub(super) fn ordering(argument: &str) -> Result<Ordering, Error> {
    match argument.trim().strip_prefix('@') {
        Some(path) => from_file(Path::new(path)),
        None => argument.parse().map_err(|error: ParseOrderingError| usage(error.to_string())),
    }
}

pub(super) fn named_ordering(argument: &str) -> Result<NamedOrdering, Error> {
    let (name, list) = match argument.split_once('=').filter(|_| !argument.starts_with('@')) {
        Some((name, _)) if name.trim().is_empty() => return Err(usage("the name before = is missing")),
        Some((name, list)) => (Some(name.trim()), list.trim()),
        None => (None, argument.trim()),
    };
    let file = list.strip_prefix('@').map(Path::new);
    let name = name.or_else(|| file?.file_stem()?.to_str()).unwrap_or(list).to_owned();
    Ok(NamedOrdering { name, ordering: ordering(list)?, file: file.map(Path::to_owned) })
}

/// Names are parted by commas or line ends, and `#` starts a comment.
fn from_file(path: &Path) -> Result<Ordering, Error> {
    let file = path.display();
    let text = read_small_file(&Input::File(path.into()), MAX_FILE_BYTES, "a list of techniques")?
        .replace("\r\n", "\n");
    let mut ordering: Option<Ordering> = None;
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let names = text.split('#').next().unwrap_or_default().split(',');
        for name in names.map(|name| name.trim_start_matches('\u{feff}').trim()).filter(|it| !it.is_empty()) {
            let list = ordering.map_or_else(|| name.to_owned(), |before| format!("{before},{name}"));
            ordering = Some(list.parse().map_err(|error| usage(format!("{file}, line {line}: {error}")))?);
        }
    }
    ordering.ok_or_else(|| usage(format!("{file} names no technique")))
}

/// Numbers the repeats of a name, so that records and pairs tell the orderings apart.
pub(super) fn name_apart(orderings: &mut [NamedOrdering]) {
    for place in 1..orderings.len() {
        let (name, mut number) = (orderings[place].name.clone(), 1);
        while orderings[..place].iter().any(|earlier| earlier.name == orderings[place].name) {
            number += 1;
            orderings[place].name = format!("{name}#{number}");
        }
    }
}
