//! A scale whose weights and tests have been checked against an ordering.

use std::sync::Arc;

use super::file::Scale;
use crate::error::{Error, ErrorKind};
use crate::schema::fields::{BySlot, Check, Facts, Field, Grading, Reading, Terms, Test, Value};
use crate::solver::{Settings, Technique};

#[derive(Clone, Debug)]
pub(crate) struct AppliedScale {
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    pub scale: Scale,
    weights: Vec<u32>,
    levels: Vec<String>,
    /// For each `[[level]]` table: the place of its name among the levels, and its tests.
    tables: Vec<(usize, Vec<Check>)>,
}

impl AppliedScale {
    pub(crate) fn new(scale: &Scale, settings: &Settings) -> Result<Self, Error> {
        let levels = Vec::from_iter(scale.levels().into_iter().map(String::from));
        let weights = scale.weights_of(settings.ordering.techniques())?;
        let without_tables = Self { scale: scale.clone(), weights, levels, tables: Vec::new() };
        let terms = Terms { settings, limit: u32::MAX, scale: Some(&without_tables) };
        let mut tables = Vec::new();
        for (name, tests) in &scale.0.tables {
            let checks = tests.iter().map(|test| {
                check(test.get_ref(), terms)
                    .map_err(|error| scale.0.source.fault(test.span(), error.message().clone()))
            });
            let place = without_tables.levels.iter().position(|level| level == name).unwrap_or_default();
            tables.push((place, checks.collect::<Result<_, _>>()?));
        }
        Ok(Self { tables, ..without_tables })
    }

    /// The name and the tests of each `[[level]]` table.
    #[cfg(feature = "jobs")]
    pub(crate) fn tables(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = &Test>)> {
        self.scale
            .0
            .tables
            .iter()
            .map(|(name, tests)| (name.as_str(), tests.iter().map(|test| test.get_ref())))
    }

    /// The fields that its tests read.
    pub(crate) fn fields(&self) -> impl Iterator<Item = &Field> {
        self.checks().flat_map(Check::fields)
    }

    fn checks(&self) -> impl Iterator<Item = &Check> {
        self.tables.iter().flat_map(|(_, checks)| checks)
    }
}

impl Scale {
    /// One for each technique, or none if the scale has no weights.
    pub(crate) fn weights_of(&self, techniques: &[Technique]) -> Result<Vec<u32>, Error> {
        let Some(table) = &self.0.weights else { return Ok(Vec::new()) };
        let weight_of = |technique: &Technique| {
            let by = |fits: fn(&Technique, &Technique) -> bool| {
                table.get_ref().iter().find(|(named, _)| fits(named, technique))
            };
            by(Technique::eq).or_else(|| by(Technique::stands_for)).map(|&(_, weight)| weight)
        };
        techniques.iter().map(weight_of).collect::<Option<_>>().ok_or_else(|| {
            let lacking =
                Vec::from_iter(techniques.iter().filter(|it| weight_of(it).is_none()).map(Technique::name));
            let cause = format!(
                "each technique of the ordering needs a weight, but there is none for {}",
                lacking.join(", ")
            );
            let remedy = if self.is_built_in() {
                "; copy the scale to a file of your own, and add one there"
            } else {
                ""
            };
            self.0.source.fault(table.span(), cause + remedy)
        })
    }
}

fn check(test: &Test, terms: Terms) -> Result<Check, Error> {
    let check = test.check(terms)?;
    for field in check.fields() {
        let cause = match field {
            _ if field.comes_from_list() => "a level depends on the puzzle alone",
            _ if field.name() == "level" => "that is what the tests decide",
            _ if field.default_limit().is_some() => "only a puzzle with exactly one solution has a level",
            _ => continue,
        };
        return Err(ErrorKind::Request.because(format!("a level cannot test {field}: {cause}")));
    }
    Ok(check)
}

impl Grading for AppliedScale {
    fn weights(&self) -> &[u32] {
        &self.weights
    }

    fn levels(&self) -> &[String] {
        &self.levels
    }

    fn readings(&self) -> Vec<(&'static dyn Reading, u32)> {
        let mut fields = Vec::from_iter(self.fields());
        fields.sort_by_key(|field| field.name());
        fields.dedup();
        let reading =
            |field: &Field| Some((field.origin().analysis()?, Check::enough(self.checks(), field, u32::MAX)));
        fields.into_iter().filter_map(reading).collect()
    }

    fn level_of<'a>(&'a self, facts: Facts<'a>) -> Option<BySlot<'a>> {
        let mut tables = Vec::new();
        for (place, checks) in &self.tables {
            let tests = checks.iter().map(|check| check.on(move |field| field.values(facts)));
            tables.push((&self.levels[*place], tests.collect::<Option<Vec<_>>>()?));
        }
        Some(Box::new(move |slot| {
            let first = tables.iter().find(|(_, tests)| tests.iter().all(|passes| passes(slot)));
            first.map_or(Value::Null, |(name, _)| Value::Name(name))
        }))
    }

    fn shared(&self) -> Arc<dyn Grading> {
        Arc::new(self.clone())
    }
}
