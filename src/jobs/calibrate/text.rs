//! Learned rules as the file of a scale.

use super::features::Features;
use super::rules::{Bound, Rule};
use crate::output::reports::calibration::totals;
use crate::schema::fields::Grading;
use crate::solver::Ordering;
use crate::text::{counted, percent, wrapped};

const LINE_WIDTH: usize = 100;

pub(super) fn scale(
    features: &Features,
    rules: &[Rule],
    levels: &[String],
    confusions: &[Vec<u64>],
) -> String {
    let [right, all] = totals(confusions);
    let mut text = format!(
        "# Learned by ninefold calibrate from {}. On rows that it had not learned from, it got {}% right.\n\n",
        counted(all, "puzzle"),
        percent(right, all)
    );
    let classifier = &features.classifier;
    text += &format!("order = {}\n", order(classifier.ordering()));
    let tests_cost =
        rules.iter().flat_map(|it| &it.bounds).any(|it| features.fields[it.column].0.name() == "cost");
    if let Some(scale) = classifier.scale.as_ref().filter(|_| tests_cost) {
        text += "\n[weights]\n";
        for (technique, weight) in classifier.ordering().techniques().iter().zip(scale.weights()) {
            let key =
                if technique.name().contains(':') { quoted(technique.name()) } else { technique.to_string() };
            text += &format!("{key} = {weight}\n");
        }
    }
    for (place, name) in (0..).zip(levels) {
        let heading = format!("[[level]]\nname = {}\n", quoted(name));
        if rules.iter().all(|rule| rule.level != place) {
            text += &format!(
                "\n# No test was found for this level, so no puzzle gets it.\n{heading}where = [\"clues>81\"]\n"
            );
        }
        for Rule { bounds, .. } in rules.iter().filter(|rule| rule.level == place) {
            text += &format!("\n{heading}");
            if bounds.is_empty() {
                text += "# This takes every puzzle that is left, however hard. To limit it, add a where.\n";
            } else {
                let tests = Vec::from_iter(bounds.iter().map(|bound| quoted(&test(features, bound))));
                text += &format!("where = [{}]\n", tests.join(", "));
            }
        }
    }
    text
}

fn test(features: &Features, &Bound { column, threshold, is_above }: &Bound) -> String {
    let operator = match (is_above, threshold) {
        (true, _) => ">",
        (false, 0) => "=",
        (false, _) => "<=",
    };
    format!("{}{operator}{}", features.fields[column].0, features.spelled(column, threshold))
}

/// By the name of its preset, if it is one.
fn order(ordering: &Ordering) -> String {
    let preset = Ordering::presets().map(|(name, _)| name).find(|name| name.parse().as_ref() == Ok(ordering));
    match &wrapped(&preset.map_or_else(|| ordering.to_string().replace(',', ", "), String::from), LINE_WIDTH)
        [..]
    {
        [line] => quoted(line),
        lines => format!("\"\"\"\n    {}\"\"\"", lines.join("\n    ")),
    }
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}
