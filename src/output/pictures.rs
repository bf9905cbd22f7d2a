//! Writes a set of pictures whole or not at all, in place of any earlier set.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::destination::{Destination, Output};
use super::overlap::check_apart;
use crate::error::{Error, ErrorKind};
use crate::input::Input;

/// In the name of a picture, this stands for the grid's number.
const NUMBER: &str = "%n";
pub(crate) const SOLUTION: &str = "-solution";

/// Whether a path has `%n` in its last part, and so stands for a numbered set of pictures.
pub fn is_pattern(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().contains(NUMBER))
}

pub(super) fn make_folder(pattern: &Path) -> Result<(), Error> {
    let folder = pattern.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(|cause| failed("make", folder, cause))
}

fn failed(action: &str, path: &Path, cause: std::io::Error) -> Error {
    ErrorKind::Output.because(format!("cannot {action} {}: {cause}", path.display())).caused_by(cause)
}

/// `pictures` has what takes the place of [`NUMBER`] in each name, and the SVG, which starts with `opening`. Returns the
/// number of files removed.
pub(crate) fn write(
    (pictures, opening): (impl Iterator<Item = (String, String)>, &str),
    pattern: &Path,
    inputs: &[Input],
) -> Result<usize, Error> {
    let name = pattern.file_name().unwrap_or_default().to_string_lossy();
    if !is_pattern(pattern) {
        let remedy = format!("put {NUMBER} in the name, as in grids/{NUMBER}.svg");
        return Err(ErrorKind::Request.because(format!("each picture gets a file of its own: {remedy}")));
    }
    make_folder(pattern)?;
    let mut written = HashSet::new();
    let staged = Output::stage_all(pictures.map(|(number, svg)| {
        let file = Destination::File(pattern.with_file_name(name.replace(NUMBER, &number)));
        check_apart(inputs, &[&file])?;
        written.insert(number);
        let mut output = Output::open(&file)?;
        output.write(svg.as_bytes()).map(|()| output)
    }))?;

    // An earlier set is numbered without gaps, which tells it from other files whose names fit the pattern.
    let path_of = |number: &str| pattern.with_file_name(name.replace(NUMBER, number));
    let is_ours = |path: &Path| starts_with(path, opening);
    let mut earlier = Vec::new();
    for number in (1..).map(|number| number.to_string()) {
        let is_new = written.contains(&number);
        if !is_new && !is_ours(&path_of(&number)) {
            break;
        }
        earlier.extend((!is_new).then(|| path_of(&number)));
        let solution = number + SOLUTION;
        match path_of(&solution) {
            _ if written.contains(&solution) => {}
            path if is_ours(&path) => earlier.push(path),
            path if is_new && path.exists() => {
                let fault = "would pass for the solution of a new grid; move it, or choose another folder";
                return Err(ErrorKind::Output.because(format!("{} {fault}", path.display())));
            }
            _ => {}
        }
    }
    earlier
        .iter()
        .try_for_each(|path| fs::remove_file(path).map_err(|cause| failed("remove", path, cause)))?;
    staged.publish().map(|()| earlier.len())
}

/// Whether a file is a picture as ninefold draws it. Any other is the user's, and is never removed.
fn starts_with(path: &Path, opening: &str) -> bool {
    let mut start = vec![0; opening.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == opening.as_bytes()
}
