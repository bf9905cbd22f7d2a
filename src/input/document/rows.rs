//! Tells the *rows* of a document, each of which gives one record, from the lists that hold them.

use super::node::{Kind, Node};
use crate::input::error::Refusal;
use crate::input::options::ReadOptions;
use crate::input::parse::cause::{Cause, Reading};
use crate::input::parse::choice::{self, best, names_puzzle, tell_attempts_from_puzzles};
use crate::input::parse::solution::solves;
use crate::input::parse::{is_cell, read_cells, read_value};

/// Beside a value that is named as the puzzle, text longer than this is prose, and is not searched.
const LONGEST_BARE_VALUE: usize = 1000;

/// The nodes that lead to a value, from the outermost to the value itself.
pub(super) type Chain<'n> = Vec<&'n Node<'n>>;
/// A find, with the chain that leads to it from below the node that was searched.
pub(super) type Find<'n> = choice::Find<Chain<'n>>;

/// Where a node stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// It is a line of JSON Lines.
    Line,
    /// It is an item of an array.
    Item,
    /// It is a whole document, or stands under a key.
    Other,
}

/// The keys of a chain, with dots between them.
pub(super) fn path(chain: &[&Node]) -> String {
    Vec::from_iter(chain.iter().map(|node| &*node.key).filter(|key| !key.is_empty())).join(".")
}

/// Whether `name` is the key of the chain's last node, or its last few keys with dots between them.
pub(super) fn is_at(chain: &[&Node], name: &str) -> bool {
    let mut rest = name.as_bytes();
    for (place, node) in
        chain.iter().rev().enumerate().filter(|(place, node)| *place == 0 || !node.key.is_empty())
    {
        let Some(start) =
            rest.len().checked_sub(node.key.len()).filter(|_| place > 0 || !node.key.is_empty())
        else {
            break;
        };
        match &rest[..start] {
            _ if !rest[start..].eq_ignore_ascii_case(node.key.as_bytes()) => break,
            [] => return true,
            [before @ .., b'.'] => rest = before,
            _ => break,
        }
    }
    false
}

/// Whether the chain leads through the key `name`.
pub(super) fn is_under(chain: &[&Node], name: Option<&String>) -> bool {
    name.is_some_and(|name| (1..=chain.len()).any(|end| is_at(&chain[..end], name)))
}

/// Calls `look` with the chain to each node from the last of `chain` down, and goes below a node if it returns true.
pub(super) fn visit<'n>(chain: &mut Chain<'n>, look: &mut dyn FnMut(&[&'n Node<'n>]) -> bool) {
    let node = chain[chain.len() - 1];
    if look(chain) {
        for child in &node.children {
            chain.push(child);
            visit(chain, look);
            chain.pop();
        }
    }
}

/// The values that are shaped like puzzles, from the last node of `chain` down. If a column was chosen, only its own.
pub(super) fn finds<'n>(chain: &mut Chain<'n>, options: &ReadOptions) -> Vec<Find<'n>> {
    let depth = chain.len();
    let is_named = |node: &Node| names_puzzle(&node.key) && read_cells(&node.text, 0).is_ok();
    let skips_prose = chain[depth - 1].children.iter().any(is_named);
    let mut search = |column: Option<&String>| {
        let mut finds = Vec::new();
        visit(chain, &mut |chain| {
            let node = chain[chain.len() - 1];
            // What comes with a request is never its puzzle.
            if options.lines_are_requests && options.keep.iter().any(|name| is_at(chain, name)) {
                return false;
            }
            let is_chosen = is_under(chain, column);
            let is_answer = !is_chosen && is_under(chain, options.answer.as_ref());
            let is_prose = skips_prose
                && !is_chosen
                && (node.text.len() > LONGEST_BARE_VALUE || is_answer && !is_named(node));
            let is_expected = names_puzzle(&node.key) || column.is_some_and(|name| is_at(chain, name));
            let is_read = (is_chosen || column.is_none()) && !is_prose;
            let Some(reading) = is_read.then(|| reading_of(node, is_expected, options.offset)).flatten()
            else {
                return true;
            };
            let place = chain[depth..].to_vec();
            let name = path(&place);
            finds.push(Find::new(place, name, reading, is_answer));
            false
        });
        tell_attempts_from_puzzles(&mut finds);
        finds
    };
    match search(options.column.as_ref()) {
        finds if finds.is_empty() && options.column_may_lack => search(None),
        finds => finds,
    }
}

fn reading_of(node: &Node, is_expected: bool, offset: u8) -> Option<Reading> {
    let is_cell_object = |cell: &Node| {
        cell.kind == Kind::Object && cell.span.len() < 200 && {
            cell.children.iter().all(|it| it.text.len() <= 20 && !it.children.iter().any(Node::has_children))
        }
    };
    let is_row = |row: &Node| row.children.len() == 9 && row.children.iter().all(is_cell_object);
    match node.kind {
        Kind::Array if node.children.len() == 9 && node.children.iter().all(is_row) => {
            Some(Err(Cause::CellObjects))
        }
        Kind::Array if node.children.len() == 81 && node.children.iter().all(is_cell_object) => {
            Some(Err(Cause::CellObjects))
        }
        Kind::Array | Kind::Object => None,
        _ if is_expected && node.text.is_empty() => Some(Err(Cause::Missing)),
        _ if node.text.len() < 7 => None,
        // Under the puzzle's own key, a string of cells is a damaged puzzle. A title or a short number is not.
        _ => read_value(&node.text, offset).or_else(|| {
            let cells = node.text.replace(' ', "");
            (is_expected && cells.len() > 8 && cells.chars().all(is_cell)).then(|| read_cells(&cells, 0))
        }),
    }
}

/// Whether an array holds the messages of a chat, which may repeat one puzzle.
fn is_chat(array: &Node) -> bool {
    let is_role = |it: &Node| {
        matches!(&*it.key, "role" | "from")
            && matches!(&*it.text, "system" | "user" | "human" | "assistant" | "model" | "gpt")
    };
    array.children.iter().any(|message| message.children.iter().any(is_role))
}

/// Whether two finds are in different items of one list: an array, or an object whose keys repeat or are numbers.
fn are_peers(node: &Node, one: &Find, other: &Find) -> bool {
    let shared = one.place.iter().zip(&other.place).take_while(|(a, b)| std::ptr::eq(**a, **b)).count();
    let parent = shared.checked_sub(1).map_or(node, |last| one.place[last]);
    let (Some(a), Some(b)) = (one.place.get(shared), other.place.get(shared)) else { return false };
    !is_chat(parent) && (a.key == b.key || a.key.parse::<u64>().is_ok())
}

/// The puzzle of `node` if it is a row, or `None` if it is a list. `finds` must not be empty.
pub(super) fn row_puzzle<'f, 'n>(
    node: &Node,
    finds: &'f [Find<'n>],
    role: Role,
    options: &ReadOptions,
) -> Result<Option<&'f Find<'n>>, Refusal> {
    let Some(first) = finds.iter().rev().max_by_key(|find| find.rank()) else { return Ok(None) };
    let others = || finds.iter().filter(|find| !std::ptr::eq(*find, first));
    let is_solved_by =
        |other: &Find| matches!((&other.reading, &first.reading), (Ok(full), Ok(it)) if solves(full, it));
    let is_direct = |find: &Find| find.place.len() == 1;
    // A puzzle's solution, or an answer to it, does not make a list of it.
    let has_peer = others().any(|other| {
        (!other.is_full() || first.is_full() || role == Role::Other && !is_solved_by(other))
            && are_peers(node, first, other)
    });
    let is_ambiguous = best(finds).is_err();
    let is_row = match (node.kind, role) {
        (Kind::Array, _) if !is_chat(node) => {
            !has_peer && finds.iter().all(is_direct) && (role != Role::Other || finds.len() == 2)
        }
        (Kind::Array | Kind::Object, Role::Line) => {
            let is_plural = first.is_named() && first.name.ends_with('s');
            let is_meant_as_list = has_peer && (is_plural || options.column.is_some());
            !is_meant_as_list && best(finds).map(|_| true)?
        }
        (_, Role::Item) if is_direct(first) && !has_peer => best(finds).map(|_| true)?,
        (_, Role::Item) => !has_peer && !is_ambiguous,
        (_, Role::Other) if is_direct(first) && first.is_named() => !has_peer && !is_ambiguous,
        (_, Role::Other) => {
            let is_in_array = first.place.iter().any(|it| it.kind == Kind::Array && !is_chat(it));
            let is_damaged_entry =
                |other: &Find| other.reading.is_err() && !other.is_answer && !is_direct(other);
            !(has_peer
                || is_ambiguous
                || is_in_array
                || others().any(|it| it.rivals(first) || is_damaged_entry(it)))
        }
        (_, Role::Line) => true,
    };
    Ok(is_row.then_some(first))
}

/// The rows of a table that is stored column by column, as pandas does by default. `unfold` gives a column its items.
pub(super) fn transposed<'n>(
    node: &'n Node<'n>,
    finds: &[Find<'n>],
    unfold: impl Fn(&Node<'n>) -> Vec<Node<'n>>,
) -> Option<Vec<Node<'n>>> {
    let first = finds.iter().rev().max_by_key(|find| find.rank())?;
    let (&[puzzles, _], Kind::Object) = (&first.place[..], node.kind) else { return None };
    let is_own = |find: &Find| std::ptr::eq(find.place[0], puzzles);
    let is_table = finds.iter().filter(|find| is_own(find)).count() > 1
        && finds.iter().all(|find| is_own(find) || find.is_full() || find.is_answer || find.reading.is_err());
    let columns = node.children.iter().filter(|_| is_table).map(|column| (column, unfold(column)));
    let fits = |items: &[Node]| items.iter().map(|it| &it.key).eq(puzzles.children.iter().map(|it| &it.key));
    let columns = Vec::from_iter(columns.filter(|(_, items)| fits(items)));
    let has_all =
        finds.iter().all(|find| columns.iter().any(|(column, _)| std::ptr::eq(*column, find.place[0])));
    let row = |(place, puzzle): (usize, &Node<'n>)| {
        let members =
            columns.iter().map(|(column, items)| Node { key: column.key.clone(), ..items[place].clone() });
        let label =
            Node { key: "index".into(), kind: Kind::Scalar, text: puzzle.key.clone(), ..Node::default() };
        let label = Some(label).filter(|label| !label.text.is_empty() && label.text.parse() != Ok(place));
        Node { kind: Kind::Object, children: label.into_iter().chain(members).collect(), ..Node::default() }
    };
    (columns.len() > 1 && has_all).then(|| puzzles.children.iter().enumerate().map(row).collect())
}
