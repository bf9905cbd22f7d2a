//! An object of options as the library's requests. The names are those that Python has.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use ninefold::jobs::Pipeline;
use ninefold::{Classifier, Error, Field, Language, Message, Scale};
use serde_json::{Map, Value};

use crate::errors::{Result, Thrown, refusal};

/// Each option is taken out as it is read, so those that are left at the [end](Self::finish) are unknown.
pub struct Options {
    given: Map<String, Value>,
    known: Vec<String>,
}

impl Options {
    pub fn new(json: &str) -> Result<Self> {
        match serde_json::from_str(json) {
            Ok(Value::Object(given)) => Ok(Self { given, known: Vec::new() }),
            _ => Err(refusal(format!(
                "the options must be an object such as {{ order: \"graded\" }}, not {json:.40}"
            ))),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        let Some(unknown) = self.given.keys().next() else { return Ok(()) };
        self.known.sort();
        Err(refusal(format!("there is no option {unknown:?}, only {}", self.known.join(", "))))
    }

    pub fn take(&mut self, option: &str) -> Option<Value> {
        self.known.push(option.into());
        self.given.remove(option).filter(|value| !value.is_null())
    }

    pub fn flag(&mut self, option: &str) -> Result<bool> {
        let value = self.take(option).unwrap_or(false.into());
        value.as_bool().ok_or_else(|| invalid(option, &text_of(&value), &"give true or false"))
    }

    pub fn text(&mut self, option: &str) -> Option<String> {
        self.take(option).as_ref().map(text_of)
    }

    /// One text, or a list of them.
    pub fn texts(&mut self, option: &str) -> Vec<String> {
        match self.take(option) {
            Some(Value::Array(values)) => values.iter().map(text_of).collect(),
            value => value.iter().map(text_of).collect(),
        }
    }

    /// Given one by one or, as for the command, with commas between them.
    pub fn names<T: FromStr<Err: Display>>(&mut self, option: &str) -> Result<Vec<T>> {
        self.texts(option).iter().flat_map(|text| text.split(',')).map(|name| parsed(option, name)).collect()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&mut self, option: &str) -> Result<Option<T>> {
        self.text(option).map(|text| parsed(option, &text)).transpose()
    }

    pub fn whole(&mut self, option: &str, least: u64, most: u64) -> Result<Option<u64>> {
        self.text(option).map(|text| whole(option, &text, least, most)).transpose()
    }

    pub fn seconds(&mut self, option: &str) -> Result<Option<Duration>> {
        let Some(text) = self.text(option) else { return Ok(None) };
        let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let time = time.filter(|time| !time.is_zero());
        time.map(Some).ok_or_else(|| invalid(option, &text, &"give a number of seconds above 0"))
    }

    /// Takes `time_limit` as the last option, and [finishes](Self::finish).
    pub fn into_pipeline(mut self) -> Result<Pipeline> {
        let limit = self.seconds("time_limit")?;
        self.finish()?;
        Ok(limit.into_iter().fold(Pipeline::new(None)?, Pipeline::time_limit))
    }

    pub fn language(&mut self) -> Result<Language> {
        Ok(self.named_or_text("language", Language::from_fluent)?.unwrap_or_default())
    }

    /// From `order` and `scale`.
    pub fn classifier(&mut self) -> Result<Classifier> {
        let scale = self.scale()?;
        let names = self.texts("order");
        let ordering = (!names.is_empty()).then(|| parsed("order", &names.join(","))).transpose()?;
        let plain = ordering.or_else(|| scale.as_ref().map(Scale::ordering));
        Ok(scale
            .iter()
            .try_fold(plain.map_or_else(Classifier::default, Classifier::new), Classifier::scale)?)
    }

    /// The same with the limits of fields, such as `max_solutions`.
    pub fn limited_classifier(&mut self) -> Result<Classifier> {
        let mut classifier = self.classifier()?;
        for field in Field::all().filter(|field| field.default_limit().is_some()) {
            if let Some(limit) = self.whole(&field.limit_option(), 1, 1_000_000_000)? {
                classifier = classifier.limit(field, limit as u32)?;
            }
        }
        Ok(classifier)
    }

    /// The same with all that bears on a record. A field's name is an option too, as in `canon: true`.
    pub fn recording_classifier(&mut self) -> Result<Classifier> {
        let mut classifier = self.limited_classifier()?.counts(self.flag("counts")?);
        classifier = classifier.assume_unique(self.flag("assume_unique")?);
        let mut fields = self.names("fields")?;
        for field in Field::all().filter(|field| !field.is_standard()) {
            // Only those that are given become known, or they would bury the other options in a message.
            if self.given.contains_key(field.name()) && self.flag(field.name())? {
                fields.push(field);
            }
        }
        Ok(fields.into_iter().fold(classifier, Classifier::with))
    }

    pub fn scale(&mut self) -> Result<Option<Scale>> {
        self.named_or_text("scale", Scale::from_toml)
    }

    /// One that is built in, or the text of its file, which has a line break.
    fn named_or_text<T: FromStr<Err = Error>>(
        &mut self,
        option: &str,
        from_text: fn(&str, &str) -> std::result::Result<T, Error>,
    ) -> Result<Option<T>> {
        let read = |text: String| match text.contains('\n') {
            true => Ok(from_text(&format!("<{option}>"), &text)?),
            false => parsed(option, &text),
        };
        self.text(option).map(read).transpose()
    }
}

pub fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

pub fn parsed<T: FromStr<Err: Display>>(option: &str, text: &str) -> Result<T> {
    text.parse().map_err(|cause| invalid(option, text, &cause))
}

pub fn whole(option: &str, text: &str, least: u64, most: u64) -> Result<u64> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| invalid(option, text, &format!("give a whole number from {least} to {most}")))
}

pub fn invalid(option: &str, value: &str, cause: &dyn Display) -> Thrown {
    refusal(Message::from(format!("invalid value '{value}' for ")).option(option).and(format!(": {cause}")))
}
