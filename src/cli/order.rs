//! The values of `--order`: `LIST` or `@FILE`, and where there are several, either perhaps after `NAME=`.

use std::path::{Path, PathBuf};

use ninefold::input::Input;
use ninefold::{Error, Ordering, ParseOrderingError};

use super::failure::usage;

#[derive(Clone)]
pub(super) struct NamedOrdering {
    name: String,
    ordering: Ordering,
    file: Option<PathBuf>,
}

pub(super) fn ordering(argument: &str) -> Result<Ordering, Error> {
    match argument.trim().strip_prefix('@') {
        Some(path) => Ordering::read(path),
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

/// The orderings as jobs take them.
pub(super) fn with_names(orderings: &[NamedOrdering]) -> Vec<(String, Ordering)> {
    orderings.iter().map(|it| (it.name.clone(), it.ordering.clone())).collect()
}

/// The files that they were read from, which no output may replace.
pub(super) fn files_of(orderings: &[NamedOrdering]) -> impl Iterator<Item = Input> {
    orderings.iter().filter_map(|it| it.file.clone()).map(Input::File)
}
