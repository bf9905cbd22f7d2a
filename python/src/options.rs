//! Python's options as the library's requests, and the library's errors in Python's words.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use ninefold::input::{CluePattern, List, Shard};
use ninefold::jobs::{self, Generate};
use ninefold::rules::OutsideRule;
use ninefold::{Error, ErrorKind, Message, Ordering, Scale, Status, Technique};
use pyo3::prelude::*;

pyo3::import_exception!(ninefold._job, NinefoldError);

/// The message with its options as keywords.
pub fn with_keywords(message: &Message) -> String {
    message.spelled(|name, value| match value {
        Some(number) if number.parse::<f64>().is_ok() => format!("{name}={number}"),
        Some(text) => format!("{name}='{text}'"),
        None => format!("{name}="),
    })
}

/// The message, and its details on further lines.
pub fn whole_text(error: &Error) -> String {
    error.details().iter().fold(with_keywords(error.message()), |text, line| text + "\n" + line)
}

pub fn raised(error: Error) -> PyErr {
    NinefoldError::new_err(whole_text(&error))
}

/// The value of an option that is given as text.
pub fn parsed<T: FromStr<Err: Display>>(option: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|cause| invalid(option, text, cause))
}

pub fn invalid(option: &str, value: impl Display, cause: impl Display) -> PyErr {
    raised(refusal(option, value, cause))
}

fn refusal(option: &str, value: impl Display, cause: impl Display) -> Error {
    let message =
        Message::from(format!("invalid value '{value}' for ")).option(option).and(format!(": {cause}"));
    Error::new(ErrorKind::Request, message)
}

pub fn all_parsed<T: FromStr<Err: Display>>(option: &str, texts: &[String]) -> PyResult<Vec<T>> {
    texts.iter().map(|text| parsed(option, text)).collect()
}

/// The techniques that an option names. They may be rules of the ordering.
pub fn techniques(option: &str, names: &[String], ordering: &Ordering) -> PyResult<Vec<Technique>> {
    let technique = |name: &String| {
        Technique::parse_with(name, ordering.techniques()).map_err(|cause| invalid(option, name, cause))
    };
    names.iter().map(technique).collect()
}

pub fn ordering(text: &str, rules: &[Technique]) -> PyResult<Ordering> {
    Ordering::parse_with(text, rules).map_err(|cause| invalid("order", text, cause))
}

/// Each rule as `--rule` takes it, with its timeout in seconds.
pub type Rules = Vec<(String, f64)>;

pub fn own_techniques(rules: Rules) -> PyResult<Vec<Technique>> {
    let rule = |(text, seconds): (String, f64)| {
        let mut rule: OutsideRule = text.parse().map_err(raised)?;
        rule.timeout = duration("rule_timeout", seconds)?;
        Ok(rule)
    };
    OutsideRule::techniques(&rules.into_iter().map(rule).collect::<PyResult<Vec<_>>>()?).map_err(raised)
}

pub fn duration(option: &str, seconds: f64) -> PyResult<Duration> {
    let duration = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
    duration.ok_or_else(|| invalid(option, seconds, "give a number of seconds above 0"))
}

/// The name and the text of each built-in scale.
#[pyfunction]
pub fn scales() -> Vec<(String, String)> {
    Scale::built_in().map(|scale| (scale.name().into(), scale.to_toml().into())).collect()
}

/// The same for the scale with this name or path.
#[pyfunction]
pub fn open_scale(path: PathBuf, rules: Rules) -> PyResult<(String, String)> {
    Scale::open_with(path, &own_techniques(rules)?)
        .map(|scale| (scale.name().into(), scale.to_toml().into()))
        .map_err(raised)
}

/// The words for players and readers.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Language(pub ninefold::Language);

#[pymethods]
impl Language {
    /// By its code, by the path of its file, or by a text that has a line break.
    #[new]
    fn new(source: PathBuf) -> PyResult<Self> {
        let language = match source.to_str().filter(|text| text.contains('\n')) {
            Some(text) => ninefold::Language::from_fluent("<language>", text),
            None => ninefold::Language::open(source),
        };
        language.map(Self).map_err(raised)
    }

    fn to_fluent(&self) -> &str {
        self.0.to_fluent()
    }

    fn untranslated(&self) -> Vec<String> {
        self.0.untranslated().into()
    }
}

#[pyfunction]
pub fn languages() -> Vec<&'static str> {
    ninefold::Language::built_in().collect()
}

/// What all PDFs have in common.
#[derive(FromPyObject)]
pub struct Pages {
    paper: String,
    gutter: String,
    line_width: String,
    font: Option<PathBuf>,
    large_print: bool,
}

impl Pages {
    pub fn parsed(self) -> PyResult<jobs::Pages> {
        let mut pages = jobs::Pages::default();
        pages.paper = parsed("paper", &self.paper)?;
        pages.gutter = parsed("gutter", &self.gutter)?;
        pages.line_width = parsed("line_width", &self.line_width)?;
        pages.font = self.font;
        pages.large_print = self.large_print;
        Ok(pages)
    }
}

/// An ordering with its scale, options and fields.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Classifier(pub ninefold::Classifier);

#[pymethods]
impl Classifier {
    #[new]
    fn new(
        order: Option<&str>,
        scale: Option<(String, String)>,
        rules: Rules,
        backend: &str,
        assume_unique: bool,
        fields: Vec<String>,
        limits: Vec<(String, u32)>,
    ) -> PyResult<Self> {
        let rules = own_techniques(rules)?;
        let scale = scale
            .map(|(name, text)| Scale::from_toml_with(&name, &text, &rules))
            .transpose()
            .map_err(raised)?;
        let ordering = order.map(|order| ordering(order, &rules)).transpose()?;
        let ordering = ordering.or_else(|| scale.as_ref().map(Scale::ordering));
        let plain = ordering.map_or_else(ninefold::Classifier::default, ninefold::Classifier::new);
        let mut classifier = scale.iter().try_fold(plain, ninefold::Classifier::scale).map_err(raised)?;
        classifier = classifier.backend(parsed("backend", backend)?).assume_unique(assume_unique);
        classifier = all_parsed("fields", &fields)?.into_iter().fold(classifier, ninefold::Classifier::with);
        for (field, limit) in limits {
            classifier = classifier.limit(parsed("fields", &field)?, limit).map_err(raised)?;
        }
        classifier.check().map_err(raised)?;
        Ok(Self(classifier))
    }

    fn techniques(&self) -> Vec<&str> {
        self.0.ordering().techniques().iter().map(|technique| technique.name()).collect()
    }
}

/// The threads of a job, and the seconds that they give a puzzle. Both have been checked.
#[derive(FromPyObject)]
pub struct Workers {
    pub threads: Option<usize>,
    pub time_limit: Option<f64>,
}

/// Files to read, and how.
#[derive(FromPyObject)]
pub struct Files {
    paths: Vec<PathBuf>,
    column: Option<String>,
    shard: Option<String>,
    answer: Option<String>,
    offset: u8,
    no_mmap: bool,
    input_format: Option<String>,
    encoding: Option<String>,
}

impl Files {
    pub fn list(self) -> Result<List<'static>, Error> {
        let mut list = List::from_files(self.paths).offset(self.offset).mmap(!self.no_mmap);
        if let Some(name) = self.input_format {
            list = list.format(name.parse().map_err(|cause: Error| refusal("input_format", &name, cause))?);
        }
        if let Some(label) = self.encoding {
            list = list.encoding(label.parse().map_err(|cause: Error| refusal("encoding", &label, cause))?);
        }
        if let Some(column) = self.column {
            list = list.column(column);
        }
        if let Some(column) = self.answer {
            list = list.answer(column);
        }
        if let Some(text) = self.shard {
            list = list.shard(text.parse::<Shard>().map_err(|cause| refusal("shard", &text, cause))?);
        }
        Ok(list)
    }
}

pub fn statuses(names: &[String]) -> PyResult<Vec<Status>> {
    let choices = || format!("the choices are {}", Status::ALL.map(Status::name).join(", "));
    let status = |name: &String| {
        Status::ALL.into_iter().find(|it| it.name() == name).ok_or_else(|| invalid("status", name, choices()))
    };
    names.iter().map(status).collect()
}

/// What a puzzle must be like.
#[derive(FromPyObject)]
pub struct Conditions {
    symmetry: Option<String>,
    clues: Option<(u8, u8)>,
    grade: Vec<String>,
    hardest: Vec<String>,
    uses: Vec<String>,
    needs: Vec<String>,
    without: Vec<String>,
    tests: Vec<String>,
}

impl Conditions {
    pub fn under(self, ordering: &Ordering) -> PyResult<jobs::Conditions> {
        let mut conditions = jobs::Conditions::default();
        conditions.symmetry = self.symmetry.map(|symmetry| parsed("symmetry", &symmetry)).transpose()?;
        conditions.clues = self.clues.map(|(least, most)| least..=most);
        conditions.grades = all_parsed("grade", &self.grade)?;
        conditions.hardest = techniques("hardest", &self.hardest, ordering)?;
        conditions.uses = techniques("uses", &self.uses, ordering)?;
        conditions.needs = techniques("needs", &self.needs, ordering)?;
        conditions.without = techniques("without", &self.without, ordering)?;
        conditions.tests = all_parsed("where", &self.tests)?;
        Ok(conditions)
    }
}

/// What `generate` is to make.
#[derive(FromPyObject)]
pub struct Wanted {
    amount: u64,
    quotas: Vec<String>,
    seed: u64,
    method: Option<String>,
    pattern: Option<String>,
    pattern_file: Option<PathBuf>,
    conditions: Conditions,
    timeout: Option<f64>,
}

impl Wanted {
    pub fn job(self, classifier: &Classifier) -> PyResult<Generate> {
        let mut job = Generate::new(self.amount, self.seed);
        job.classifier = classifier.0.clone();
        job.quotas = all_parsed("quota", &self.quotas)?;
        job.method = self.method.map(|method| parsed("method", &method)).transpose()?;
        let pattern = self.pattern_file.map(CluePattern::read).or(self.pattern.map(|text| text.parse()));
        job.pattern = pattern.transpose().map_err(raised)?;
        job.timeout = self.timeout.map(|seconds| duration("timeout", seconds)).transpose()?;
        job.conditions = self.conditions.under(job.classifier.ordering())?;
        Ok(job)
    }
}
