//! Levels as a list of rules, of which the first that a row passes counts.

use super::features::{NULL, Table};

/// `FIELD<=threshold`, or `FIELD>threshold`. As in a scale, null fails both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bound {
    pub column: usize,
    pub threshold: u32,
    pub is_above: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub level: u8,
    pub bounds: Vec<Bound>,
}

impl Rule {
    fn passes(&self, table: &Table, row: u32) -> bool {
        self.bounds.iter().all(|bound| {
            let value = table.columns[bound.column][row as usize];
            value != NULL && (value > bound.threshold) == bound.is_above
        })
    }
}

/// The level that the rules give a row. The last rule has no bounds.
pub(super) fn level_of(rules: &[Rule], table: &Table, row: u32) -> u8 {
    rules.iter().find(|rule| rule.passes(table, row)).map_or(0, |rule| rule.level)
}

/// Puts the leaves of a tree in the order of their levels. The hardest level then needs no tests, and takes the rest.
pub(super) fn in_order(mut leaves: Vec<Rule>) -> Vec<Rule> {
    leaves.sort_by_key(|leaf| leaf.level);
    let level = leaves.last().map_or(0, |leaf| leaf.level);
    leaves.retain(|leaf| leaf.level != level);
    leaves.push(Rule { level, bounds: Vec::new() });
    leaves
}

/// Drops each bound, and then each rule, without which all these rows keep their levels. Many bounds only keep out
/// rows that an earlier rule has taken.
pub(super) fn shortened(mut rules: Vec<Rule>, table: &Table, rows: &[u32]) -> Vec<Rule> {
    let levels = Vec::from_iter(rows.iter().map(|&row| level_of(&rules, table, row)));
    let keep_if_alike = |rules: &mut Vec<Rule>, shorter: Vec<Rule>| {
        if rows.iter().zip(&levels).all(|(&row, &level)| level_of(&shorter, table, row) == level) {
            *rules = shorter;
        }
    };
    for place in 0..rules.len() {
        for bound in rules[place].bounds.clone() {
            let mut shorter = rules.clone();
            shorter[place].bounds.retain(|&other| other != bound);
            keep_if_alike(&mut rules, shorter);
        }
    }
    for place in (0..rules.len() - 1).rev() {
        let mut shorter = rules.clone();
        shorter.remove(place);
        keep_if_alike(&mut rules, shorter);
    }
    rules
}
