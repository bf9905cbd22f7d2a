//! Puts the levels of a book where its text asks for them.

use indexmap::IndexMap;

use super::gather::Printable;
use super::manuscript::Part;
use crate::error::{Error, ErrorKind};
use crate::output::pdf::Piece;

/// The pieces in order, and the puzzles in the order of those. `level_of` gives a puzzle's level as its field has it,
/// and as it is printed. A level that no block names follows the text, unless a block takes all such.
pub(super) fn sequence(
    mut parts: Vec<Part>,
    puzzles: Vec<Printable>,
    level_of: impl Fn(&Printable) -> [String; 2],
) -> Result<(Vec<Piece>, Vec<Printable>), Error> {
    let mut levels = IndexMap::<_, Vec<_>>::new();
    puzzles.into_iter().for_each(|puzzle| levels.entry(level_of(&puzzle)).or_default().push(puzzle));
    let mut owners = vec![None; levels.len()];
    let mut rest = None;
    for (index, part) in parts.iter().enumerate() {
        let Part::Puzzles { level, place } = part else { continue };
        let refuse = |fault: String| ErrorKind::Input.because(format!("{place}: {fault}"));
        let owner = match level {
            Some(level) => {
                let is_named = |names: &[String; 2]| {
                    names.iter().any(|name| name.to_lowercase() == level.to_lowercase())
                };
                &mut owners
                    [levels.keys().position(is_named).ok_or_else(|| refuse(unknown(level, levels.keys())))?]
            }
            None => &mut rest,
        };
        if owner.replace(index).is_some() {
            return Err(refuse("an earlier block has these puzzles already".into()));
        }
    }
    // A level that is named alone, right after a chapter's text, is part of that chapter.
    let is_of_the_chapter = Vec::from_iter((0..parts.len()).map(|index| {
        matches!(
            parts[..=index],
            [.., Part::Text(Piece::Text { title: Some(_), .. }), Part::Puzzles { level: Some(_), .. }]
        ) && !matches!(parts.get(index + 1), Some(Part::Puzzles { .. }))
    }));
    let rest = rest.unwrap_or(parts.len());
    parts.push(Part::Puzzles { level: None, place: String::new() });

    let mut pieces = Vec::new();
    let mut ordered = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        if let Part::Text(piece) = part {
            pieces.push(piece);
        }
        for (puzzles, _) in
            levels.values_mut().zip(&owners).filter(|(_, owner)| owner.unwrap_or(rest) == index)
        {
            let entries = ordered.len()..ordered.len() + puzzles.len();
            pieces.push(Piece::Puzzles {
                entries,
                are_of_the_chapter: is_of_the_chapter.get(index) == Some(&true),
            });
            ordered.append(puzzles);
        }
    }
    Ok((pieces, ordered))
}

fn unknown<'a>(level: &str, levels: impl Iterator<Item = &'a [String; 2]>) -> String {
    let names = Vec::from_iter(levels.map(|[_, printed]| printed).filter(|it| !it.is_empty()).take(30));
    match names[..] {
        [] => format!("no puzzle has the level {level:?}: only a book has levels"),
        _ => format!("no puzzle has the level {level:?}, only {names:?}"),
    }
}
