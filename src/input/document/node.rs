//! The tree that JSON and XML are parsed into.

use std::borrow::Cow;
use std::ops::Range;

use crate::input::parse::cell_word;

pub(super) const MAX_DEPTH: usize = 128;
/// Stands for each byte that is not UTF-8.
pub(super) const MASK: char = '\x7f';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Null,
    Scalar,
    /// An array of short scalars, or of rows of them, which may be a grid. Its text has them all, and it has no children.
    Cells,
    Array,
    Object,
}

/// A value of JSON, or an element or attribute of XML.
#[derive(Clone, Default)]
pub(super) struct Node<'a> {
    /// It is empty for an item of an array.
    pub key: Cow<'a, str>,
    pub kind: Kind,
    pub text: Cow<'a, str>,
    pub children: Vec<Node<'a>>,
    /// Where it is in the text. It is empty for a row that was put together from columns.
    pub span: Range<usize>,
}

/// What comes next in a list that is too long to be parsed whole.
pub(super) enum Next<'a> {
    Node(Node<'a>),
    /// The start of another such list, without its children. Its span ends where they begin.
    Opening(Node<'a>),
    /// The end of the list, up to this offset.
    Closing(usize),
}

/// Why a text cannot be parsed, and at which offset.
pub(super) struct Fault {
    pub cause: String,
    pub at: usize,
    /// Whether it is sound as far as it goes.
    pub is_cut: bool,
}

impl Fault {
    pub(super) fn too_deep(at: usize) -> Self {
        Self { cause: format!("it is nested more than {MAX_DEPTH} deep"), at, is_cut: false }
    }
}

impl Node<'_> {
    pub(super) fn has_children(&self) -> bool {
        matches!(self.kind, Kind::Array | Kind::Object)
    }
}

/// The text of these values with spaces between them, if each is a cell or a row of a grid.
pub(super) fn as_cells(values: &[Node]) -> Option<String> {
    let is_bits = |node: &Node| node.text.split(' ').all(|word| matches!(cell_word(word), "0" | "1"));
    let is_part = |node: &Node| match node.kind {
        Kind::Null | Kind::Scalar => node.text.len() <= 40,
        // A row of one-hot cells is as long as a grid.
        Kind::Cells => node.text.matches(' ').count() < 25 || (values.len() == 9 && is_bits(node)),
        Kind::Array | Kind::Object => false,
    };
    let words = values.iter().map(|node| if node.text.trim().is_empty() { "." } else { &node.text });
    (!values.is_empty() && values.iter().all(is_part)).then(|| Vec::from_iter(words).join(" "))
}

/// The bytes as text of the same length, so that an offset in one holds in the other. Bytes that are not UTF-8 then do
/// no harm unless they are in a kept value.
pub(super) fn masked(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let pieces = bytes.utf8_chunks();
        pieces.flat_map(|it| it.valid().chars().chain(it.invalid().iter().map(|_| MASK))).collect()
    })
}
