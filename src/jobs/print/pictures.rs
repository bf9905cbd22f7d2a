//! Writes a set of pictures whole or not at all, in place of any earlier set.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::output::pdf::SVG_OPENING;
use crate::output::{Destination, Output, check_apart};

/// In the name of a picture, this stands for the grid's number.
const NUMBER: &str = "%n";
pub(super) const SOLUTION: &str = "-solution";

/// `pictures` has what takes the place of [`NUMBER`] in each name, and the SVG.
pub(super) fn write(
    pictures: impl Iterator<Item = (String, String)>,
    pattern: &Path,
    inputs: &[Input],
) -> Result<(), Error> {
    let failed = |action: &str, path: &Path, cause: std::io::Error| {
        ErrorKind::Output.because(format!("cannot {action} {}: {cause}", path.display())).caused_by(cause)
    };
    let folder = pattern.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    if !name.contains(NUMBER) {
        let remedy = format!("put {NUMBER} in the name, as in grids/{NUMBER}.svg");
        return Err(ErrorKind::Request.because(format!("each grid gets a file of its own: {remedy}")));
    }
    fs::create_dir_all(folder).map_err(|cause| failed("make", folder, cause))?;
    let mut written = HashSet::new();
    let staged = Output::stage_all(pictures.map(|(number, svg)| {
        let file = Destination::File(pattern.with_file_name(name.replace(NUMBER, &number)));
        check_apart(inputs, &[&file])?;
        written.insert(number);
        let mut output = Output::open(&file)?;
        output.write(svg.as_bytes()).map(|()| output)
    }))?;

    let mut earlier = Vec::<PathBuf>::new();
    for entry in fs::read_dir(folder).map_err(|cause| failed("read", folder, cause))?.flatten() {
        let Some(number) =
            number_in(&entry.file_name().to_string_lossy(), &name).filter(|it| !written.contains(it))
        else {
            continue;
        };
        if is_ours(&entry.path()) {
            earlier.push(entry.path());
        } else if number.strip_suffix(SOLUTION).is_some_and(|grid| written.contains(grid)) {
            let path = entry.path();
            let fault = format!(
                "{} would pass for the solution of a new grid; move it, or choose another folder",
                path.display()
            );
            return Err(ErrorKind::Output.because(fault));
        }
    }
    earlier
        .iter()
        .try_for_each(|path| fs::remove_file(path).map_err(|cause| failed("remove", path, cause)))?;
    staged.publish()
}

/// What stands for [`NUMBER`] in `file`, if that is the name of a picture under `pattern`.
fn number_in(file: &str, pattern: &str) -> Option<String> {
    let rest = file.strip_prefix(pattern.split(NUMBER).next()?)?;
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    let numbers =
        (1..=digits).flat_map(|length| ["", SOLUTION].map(|suffix| format!("{}{suffix}", &rest[..length])));
    numbers.into_iter().find(|number| !number.starts_with('0') && pattern.replace(NUMBER, number) == file)
}

/// Whether a file is a picture as ninefold draws it. Any other is the user's, and is never removed.
fn is_ours(path: &Path) -> bool {
    let mut start = [0; SVG_OPENING.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == SVG_OPENING.as_bytes()
}
