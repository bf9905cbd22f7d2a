//! Cells, digits, houses and lists as the variables of a message.

use fluent_bundle::FluentValue;

use super::catalogue::Language;
use crate::solver::grid::{Cell, Cells, Digit, Digits, House, HouseKind};

/// `say!(language, "is", cells = first, digit)` words a message. A variable without a value takes the local of its name.
macro_rules! say {
    ($language:expr, $id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let language: &$crate::language::Language = $language;
        let variables = vec![$((
            stringify!($name),
            $crate::language::Word::value(&$crate::language::say!(@value $name $($value)?), language),
        )),*];
        language.format($id, variables)
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use say;

/// What can be a variable. Sets and slices are lists with "and".
pub(crate) trait Word {
    fn text(&self, language: &Language) -> String;

    fn value(&self, language: &Language) -> FluentValue<'static> {
        self.text(language).into()
    }
}

/// A list with "or".
pub(crate) struct Or<T>(pub T);

/// A list after a "not".
pub(crate) struct Nor<T>(pub T);

/// Several rows, or several columns.
pub(crate) struct Lines<'a>(pub &'a [House]);

impl Lines<'_> {
    pub(crate) fn kind(&self) -> &'static str {
        if self.0.iter().all(|line| line.kind() == HouseKind::Row) { "row" } else { "column" }
    }
}

impl Word for Lines<'_> {
    fn text(&self, language: &Language) -> String {
        let numbers = list(language, "list-and", self.0.iter().map(|line| line.number()));
        language.format(&format!("{}s", self.kind()), vec![("numbers", numbers.into())])
    }
}

fn list(language: &Language, id: &str, items: impl IntoIterator<Item = impl Word>) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.text(language)));
    let last = items.pop().unwrap_or_default();
    let pair = |id, one, other| language.format(id, vec![one, other]);
    let most = items
        .into_iter()
        .reduce(|one, other| pair("list-comma", ("first", one.into()), ("second", other.into())));
    match most {
        Some(most) => pair(id, ("most", most.into()), ("last", last.into())),
        None => last,
    }
}

impl Word for usize {
    fn text(&self, _: &Language) -> String {
        self.to_string()
    }

    /// A number, on which a message can choose a plural.
    fn value(&self, _: &Language) -> FluentValue<'static> {
        (*self).into()
    }
}

macro_rules! words {
    ($($type:ty: |$it:ident, $language:pat_param| $text:expr;)*) => {$(
        impl Word for $type {
            fn text(&self, $language: &Language) -> String {
                let $it = self;
                $text
            }
        }
    )*};
}

words! {
    str: |text, _| text.into();
    String: |text, _| text.clone();
    Digit: |digit, _| digit.to_string();
    Cell: |cell, language| language.cell(*cell).into();
    House: |house, language| language.house(*house).into();
    Cells: |cells, language| list(language, "list-and", *cells);
    Digits: |digits, language| list(language, "list-and", *digits);
}

impl<T: Word + ?Sized> Word for &T {
    fn text(&self, language: &Language) -> String {
        (*self).text(language)
    }
}

impl<T: Word> Word for Vec<T> {
    fn text(&self, language: &Language) -> String {
        list(language, "list-and", self)
    }
}

impl<T: IntoIterator<Item: Word> + Copy> Word for Or<T> {
    fn text(&self, language: &Language) -> String {
        list(language, "list-or", self.0)
    }
}

impl<T: IntoIterator<Item: Word> + Copy> Word for Nor<T> {
    fn text(&self, language: &Language) -> String {
        list(language, "list-nor", self.0)
    }
}
