//! Remembers the latest lines of a text, so that a grid can be passed on as it was written.

use std::collections::VecDeque;

use crate::input::parse::is_rule;

/// The most lines of titles and rules above a grid that are passed on with it.
const LINES_ABOVE: usize = 8;

#[derive(Default)]
pub(super) struct Transcript(VecDeque<(u64, Vec<u8>)>);

impl Transcript {
    /// Remembers a line, and forgets those that no grid can need. `first_row` is the line of the oldest row that is
    /// not yet part of a finished grid.
    pub(super) fn note(&mut self, number: u64, line: &[u8], first_row: Option<u64>) {
        self.0.push_back((number, line.to_owned()));
        self.forget_up_to(first_row.unwrap_or(number).saturating_sub(LINES_ABOVE as u64 + 1));
    }

    /// Whether all remembered lines are too far up to go with a grid that starts after `line`.
    pub(super) fn is_out_of_reach(&self, line: u64) -> bool {
        self.0.back().is_none_or(|&(number, _)| number + LINES_ABOVE as u64 <= line)
    }

    pub(super) fn forget_up_to(&mut self, last: u64) {
        while self.0.front().is_some_and(|&(number, _)| number <= last) {
            self.0.pop_front();
        }
    }

    /// Removes and returns the text of the grid whose rows run from line `first` to `last`. It includes the lines
    /// right above the grid and the rule below it, and ends in an empty line.
    pub(super) fn take_grid(&mut self, first: u64, last: u64) -> Vec<u8> {
        let is_gap = |(_, line): &&(u64, Vec<u8>)| line.iter().all(|byte| b" \t,;".contains(byte));
        self.forget_up_to(
            self.0
                .iter()
                .take_while(|it| it.0 < first)
                .filter(is_gap)
                .last()
                .map_or(0, |&(number, _)| number),
        );
        // Nine dashes could be the next grid's first row.
        let below = self.0.iter().find(|&&(number, _)| number > last);
        let below = below.map(|(_, line)| String::from_utf8_lossy(line));
        let last =
            last + u64::from(below.is_some_and(|line| is_rule(&line) && line.matches('-').count() != 9));
        let lines = self.0.iter().take_while(|&&(number, _)| number <= last);
        let text = lines.flat_map(|(_, line)| line.iter().chain(b"\n")).chain(b"\n").copied().collect();
        self.forget_up_to(last);
        text
    }
}
