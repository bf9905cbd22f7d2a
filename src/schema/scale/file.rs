//! A scale as its TOML file states it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;

use crate::error::{Error, ErrorKind, Message, one_named};
use crate::schema::fields::Test;
use crate::solver::{Ordering, ParseOrderingError, Technique};

const BUILT_IN: [(&str, &str); 2] =
    [("everyday", include_str!("everyday.toml")), ("hodoku", include_str!("hodoku.toml"))];

/// A run has under 1,000 moves, so its cost stays within what every format calls an integer.
const LARGEST_WEIGHT: u32 = 1_000_000;

/// What somebody means by hard: an ordering, a weight for each technique's moves, and levels made of tests. Any
/// one part will do. A built-in one is parsed from its name.
///
/// ```
/// use ninefold::{Classifier, Puzzle, Scale, Value};
///
/// let scale = Scale::from_toml("house.toml", r#"
///     order = "singles,pointing"
///     weights = { naked-single = 1, hidden-single = 2, pointing = 10 }
///     level = [{ name = "Gentle", where = ["moves=0", "status=solved"] }, { name = "Tough" }]
/// "#)?;
/// let classifier = Classifier::new(scale.ordering()).scale(&scale)?;
/// let record = classifier.classify(&Puzzle::random_minimal(1));
/// assert!(matches!(record.get("level"), Some(Value::Name("Gentle" | "Tough"))));
/// assert_eq!("hodoku".parse::<Scale>()?.levels()[3], "unfair");
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scale(pub(super) Arc<Parts>);

/// Each part has the span of its text, so that a fault that shows later can name its line.
#[derive(Clone, Debug)]
pub(super) struct Parts {
    pub source: Source,
    pub order: Option<Ordering>,
    pub weights: Option<Spanned<Vec<(Technique, u32)>>>,
    pub tables: Vec<(String, Vec<Spanned<Test>>)>,
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    name: String,
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    order: Option<Spanned<Names>>,
    weights: Option<Spanned<BTreeMap<Spanned<String>, toml::Value>>>,
    #[serde(default)]
    level: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the order is a text such as \"singles,pointing\", or a list of names")]
enum Names {
    Text(String),
    List(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    name: Spanned<String>,
    #[serde(default, rename = "where")]
    tests: Vec<Spanned<String>>,
}

impl Scale {
    /// The built-in scales.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().map(|(name, _)| name.parse().expect("built-in scales are valid"))
    }

    /// Reads a scale. `name` is for messages and reports.
    ///
    /// # Errors
    ///
    /// The text is no scale, and the message names the line. Whether its weights and tests suit an ordering is
    /// checked by [`Classifier::scale`](crate::Classifier::scale).
    pub fn from_toml(name: &str, text: &str) -> Result<Self, Error> {
        Self::from_toml_with(name, text, &[])
    }

    /// The same for a scale that may name these [rules](crate::rules).
    ///
    /// # Errors
    ///
    /// As for [`from_toml`](Self::from_toml).
    pub fn from_toml_with(name: &str, text: &str, rules: &[Technique]) -> Result<Self, Error> {
        let source = Source { name: name.into(), text: text.into() };
        let file: File = toml::from_str(text).map_err(|error| {
            let lists = r#"a list, as in [[level]] or where = ["grade=easy", "clues>30"]"#;
            let cause = error.message().replace('\n', ": ").replace("a sequence", lists);
            source.fault(error.span().unwrap_or_default(), cause)
        })?;
        if file.order.is_none() && file.weights.is_none() && file.level.is_empty() {
            return Err(
                ErrorKind::Request.because(format!("{name} has no order, no [weights] and no [[level]]"))
            );
        }
        let order = file.order.map(|names| source.order(names, rules)).transpose()?;
        let weights = file.weights.map(|weights| source.weights(weights, rules)).transpose()?;
        let tables = file.level.into_iter().map(|table| source.table(table)).collect::<Result<_, _>>()?;
        Ok(Self(Arc::new(Parts { source, order, weights, tables })))
    }

    /// That of a built-in one, or of its file.
    pub fn name(&self) -> &str {
        &self.0.source.name
    }

    /// The text that it was read from.
    pub fn to_toml(&self) -> &str {
        &self.0.source.text
    }

    /// Its own ordering, or else `human`.
    pub fn ordering(&self) -> Ordering {
        self.0.order.clone().unwrap_or_default()
    }

    /// Levels may test techniques that another ordering lacks.
    #[cfg(feature = "jobs")]
    pub(crate) fn without_levels(&self) -> Self {
        Self(Arc::new(Parts { tables: Vec::new(), ..Parts::clone(&self.0) }))
    }

    pub(super) fn is_built_in(&self) -> bool {
        BUILT_IN.contains(&(self.name(), self.to_toml()))
    }

    /// The name of each level, in the order in which they first come.
    pub fn levels(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for (name, _) in &self.0.tables {
            if !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        names
    }
}

fn unknown(cause: &ParseOrderingError) -> String {
    let remedy =
        if cause.may_name_a_rule() { "; if it is a rule of your own, give that rule too" } else { "" };
    format!("{cause}{remedy}")
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_toml(name, one_named("scale", name, BUILT_IN)?)
    }
}

impl Source {
    pub(super) fn fault(&self, span: Range<usize>, cause: impl Into<Message>) -> Error {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        ErrorKind::Request.because(Message::from(format!("{}, line {line}: ", self.name)).and(cause))
    }

    fn order(&self, names: Spanned<Names>, rules: &[Technique]) -> Result<Ordering, Error> {
        let span = names.span();
        let list = match names.into_inner() {
            Names::Text(text) => text,
            Names::List(names) => names.join(","),
        };
        let list = list.trim().trim_end_matches(',');
        Ordering::parse_with(list, rules).map_err(|error| {
            // An order may take several lines.
            let wrong =
                list.split(',').map(str::trim).find(|name| Ordering::parse_with(name, rules).is_err());
            let within =
                wrong.and_then(|name| self.text.get(span.clone())?.rfind(name)).filter(|_| wrong != Some(""));
            self.fault(span.start + within.unwrap_or(0)..span.end, unknown(&error))
        })
    }

    fn weights(
        &self,
        table: Spanned<BTreeMap<Spanned<String>, toml::Value>>,
        rules: &[Technique],
    ) -> Result<Spanned<Vec<(Technique, u32)>>, Error> {
        let mut entries = Vec::from_iter(table.get_ref());
        entries.sort_by_key(|(name, _)| name.span().start);
        let mut weights = Vec::new();
        for (name, value) in entries {
            let fault = |cause: String| self.fault(name.span(), cause);
            if name.get_ref() == "order" {
                return Err(fault("order must stand above [weights]".into()));
            }
            let technique =
                Technique::parse_with(name.get_ref(), rules).map_err(|error| fault(unknown(&error)))?;
            let number = value.as_integer().map(|it| it as f64).or(value.as_float());
            let Some(weight) =
                number.filter(|it| it.fract() == 0.0 && (0.0..=LARGEST_WEIGHT.into()).contains(it))
            else {
                return Err(fault(format!(
                    "the weight of {technique} must be a whole number from 0 to {LARGEST_WEIGHT}, not {value}"
                )));
            };
            if weights.iter().any(|(earlier, _)| *earlier == technique) {
                return Err(fault(format!("{technique} has a weight already")));
            }
            weights.push((technique, weight as u32));
        }
        Ok(Spanned::new(table.span(), weights))
    }

    fn table(&self, Table { name, tests }: Table) -> Result<(String, Vec<Spanned<Test>>), Error> {
        let text = name.get_ref().trim();
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.fault(name.span(), "the name is not UTF-8; save the file in that encoding"));
        }
        if text.is_empty() || text.contains(char::is_control) {
            return Err(self.fault(name.span(), "a level needs a name of one line"));
        }
        let test = |text: &Spanned<String>| match text.get_ref().parse() {
            Ok(test) => Ok(Spanned::new(text.span(), test)),
            Err(error) => Err(self.fault(text.span(), Error::message(&error).clone())),
        };
        Ok((text.into(), tests.iter().map(test).collect::<Result<_, _>>()?))
    }
}
