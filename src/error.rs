//! Why a job could not be done, in words that each caller can make its own.

use std::{fmt, io};

/// Why a job could not be done. A malformed line is no error: it gets a record that says so.
///
/// ```
/// use ninefold::{ErrorKind, Field};
///
/// let error = "colour".parse::<Field>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Request);
/// assert!(error.to_string().contains("clues, status, grade"));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{message}{}", String::from_iter(details.iter().map(|line| format!("\n{line}"))))]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    details: Box<[String]>,
    source: Option<io::Error>,
}

/// What is at fault in an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is unknown, out of range or at odds with another.
    Request,
    /// No puzzle can meet the conditions.
    Impossible,
    /// An input cannot be read, or does not hold what it should.
    Input,
    /// An output cannot be written.
    Output,
    /// Reports are sound, but cannot be added up.
    Mismatch,
    /// The machine refuses something, such as threads.
    System,
    /// The caller has cancelled the job.
    Cancelled,
    /// The work on a single puzzle has passed the time limit. In a list, such a puzzle gets a record instead.
    TimedOut,
    /// A [rule](crate::rules) has failed, or has removed a digit of the solution.
    Rule,
}

impl Error {
    /// An error of your own, for a source, a sink or a rule to return.
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), details: Box::default(), source: None }
    }

    /// What is at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, and the remedy where there is one.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// Lines to show under the message, such as the position in which a rule failed. Most errors have none.
    pub fn details(&self) -> &[String] {
        &self.details
    }

    pub(crate) fn with_details(self, text: &str) -> Self {
        Self { details: text.lines().map(String::from).collect(), ..self }
    }

    /// Puts some words before the message.
    pub(crate) fn after(self, words: String) -> Self {
        Self { message: Message::from(words).and(self.message), ..self }
    }

    /// Keeps the system's own error as the [source](std::error::Error::source).
    pub fn caused_by(self, cause: io::Error) -> Self {
        Self { source: Some(cause), ..self }
    }
}

impl ErrorKind {
    pub(crate) fn because(self, message: impl Into<Message>) -> Error {
        Error::new(self, message)
    }
}

/// The value that goes with `name`, or an error that lists the names.
pub(crate) fn one_named<'a, T>(
    what: &str,
    name: &str,
    named: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Error> {
    named.clone().into_iter().find(|(known, _)| *known == name).map(|(_, value)| value).ok_or_else(|| {
        let choices = Vec::from_iter(named.into_iter().map(|(known, _)| known)).join(", ");
        ErrorKind::Request.because(format!("unknown {what} {name:?}; the choices are {choices}"))
    })
}

/// Words for a person. The options that they mention stay apart from the text, so that a command can spell them as
/// flags and a binding as keywords. As text, an option is its name in backticks.
///
/// ```
/// use ninefold::Message;
///
/// let message = Message::from("choose one with ").option("column");
/// assert_eq!(message.to_string(), "choose one with `column`");
/// assert_eq!(message.spelled(|name, _value| format!("--{name}")), "choose one with --column");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Message(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Option { name: String, value: Option<String> },
}

impl Message {
    /// Appends text, or another message.
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// Appends the name of an option, with `_` between its words.
    pub fn option(mut self, name: impl Into<String>) -> Self {
        self.0.push(Piece::Option { name: name.into(), value: None });
        self
    }

    /// Appends an option with the value that it should have.
    pub fn choice(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.0.push(Piece::Option { name: name.into(), value: Some(value.into()) });
        self
    }

    /// The text, with each option and its value as `spell` writes them.
    pub fn spelled(&self, spell: impl Fn(&str, Option<&str>) -> String) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Option { name, value } => spell(name, value.as_deref()),
        };
        self.0.iter().map(piece).collect()
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.spelled(|name, value| match value {
            Some(value) => format!("`{name} = {value}`"),
            None => format!("`{name}`"),
        }))
    }
}
