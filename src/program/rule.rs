//! A rule that is a program in any language. `docs/rules.md` gives the protocol.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::command_line::Program;
use super::exchange::Exchange;
use crate::error::{Error, ErrorKind, Message};
use crate::solver::grid::{Cell, Cells, Digit, Position};
use crate::solver::technique::rule::{Removals, Rule, line_of};
use crate::solver::{Grade, Ordering, ParseOrderingError, Technique};

/// A [`Rule`] that is a program. Its text is that of `--rule`: `NAME=COMMAND`, or `NAME:GRADE=COMMAND`.
///
/// The program reads a line of 81 cells, a space and 729 marks, and answers with a line of removals such as
/// `r1c2<>5 r7c2<>5`, or an empty one. A `;` parts one instance from the next. It is started when it is first needed, once
/// for each thread, and runs until the last copy of its [technique](Self::technique) is dropped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutsideRule {
    /// Its name in orderings and records.
    pub name: String,
    /// `extreme` unless it is given.
    pub grade: Grade,
    /// What to run.
    pub program: Program,
    /// The longest that one answer may take, by default 10 seconds. The first includes the program's start.
    pub timeout: Duration,
}

impl OutsideRule {
    /// The technique that asks the program.
    ///
    /// # Errors
    ///
    /// As for [`Technique::from_rule`].
    pub fn technique(&self) -> Result<Technique, Error> {
        let asker = Asker { program: self.program.clone(), timeout: self.timeout, idle: Mutex::default() };
        Technique::from_rule(&self.name, self.grade, asker).map_err(refusal)
    }

    /// The techniques of several rules.
    ///
    /// # Errors
    ///
    /// A name will not do, or comes twice.
    pub fn techniques(rules: &[Self]) -> Result<Vec<Technique>, Error> {
        let technique = |(place, rule): (usize, &Self)| {
            if rules[..place].iter().any(|earlier| earlier.name == rule.name) {
                return Err(ErrorKind::Request.because(format!("two rules are called {}", rule.name)));
            }
            rule.technique()
        };
        rules.iter().enumerate().map(technique).collect()
    }

    /// Refuses a rule that would never run, which is most likely an oversight.
    ///
    /// # Errors
    ///
    /// None of the orderings has one of the rules.
    pub fn check_used<'a>(
        rules: &[Technique],
        orderings: impl IntoIterator<Item = &'a Ordering>,
    ) -> Result<(), Error> {
        let used = Vec::from_iter(orderings.into_iter().flat_map(Ordering::techniques));
        let Some(unused) = rules.iter().find(|rule| !used.contains(rule)) else { return Ok(()) };
        let fact = Message::from(format!("the rule {unused} is in no ordering; give it a place, as in "));
        Err(ErrorKind::Request.because(fact.choice("order", format!("human,{unused}"))))
    }
}

fn refusal(cause: ParseOrderingError) -> Error {
    ErrorKind::Request.because(cause.to_string())
}

impl FromStr for OutsideRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (name, command) = text.split_once('=').ok_or_else(|| {
            ErrorKind::Request.because("give a name, = and a command, such as mine='python3 rule.py'")
        })?;
        let (name, grade) = match name.split_once(':') {
            Some((name, grade)) => (name, grade.trim().parse().map_err(refusal)?),
            None => (name, Grade::Extreme),
        };
        Ok(Self {
            name: name.trim().into(),
            grade,
            program: command.parse()?,
            timeout: Duration::from_secs(10),
        })
    }
}

impl fmt::Display for OutsideRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}={}", self.name, self.grade, self.program)
    }
}

struct Asker {
    program: Program,
    timeout: Duration,
    /// The copies of the program that no thread is asking, each with the process that started it.
    idle: Mutex<Vec<(u32, Exchange)>>,
}

impl Asker {
    fn idle(&self) -> MutexGuard<'_, Vec<(u32, Exchange)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_idle(&self) -> Option<Exchange> {
        let (owner, exchange) = self.idle().pop()?;
        if owner == std::process::id() {
            return Some(exchange);
        }
        // After a fork, it belongs to the parent, and its thread is gone.
        std::mem::forget(exchange);
        None
    }
}

impl Drop for Asker {
    fn drop(&mut self) {
        let count = self.idle().len();
        let mut all = Vec::from_iter((0..count).filter_map(|_| self.take_idle()));
        // So that they end side by side.
        all.iter_mut().for_each(|exchange| _ = exchange.close());
    }
}

impl Rule for Asker {
    fn find(&self, position: &Position, removals: &mut Removals) -> Result<(), Error> {
        let mut exchange =
            self.take_idle().map_or_else(|| Exchange::start(&self.program), Ok).map_err(|cause| {
                let path = Path::new(&self.program.executable);
                let remedy = if path.is_file() {
                    "; name its interpreter first, or make it executable and start its name with ./"
                } else {
                    ""
                };
                ErrorKind::Rule.because(format!("cannot run {}: {cause}{remedy}", path.display()))
            })?;
        let answer = exchange
            .ask(line_of(position) + "\n", self.timeout)
            .map_err(|cause| ErrorKind::Rule.because(cause))?;
        for instance in instances(&answer)? {
            removals.remove_together(instance);
        }
        self.idle().push((std::process::id(), exchange));
        Ok(())
    }

    /// About that of a short script.
    fn cost(&self) -> Duration {
        Duration::from_micros(200)
    }
}

/// The removals of each instance in an answer.
fn instances(answer: &str) -> Result<Vec<Vec<(Digit, Cells)>>, Error> {
    let instance = |text: &str| {
        let mut all = Vec::new();
        for word in text.split([' ', '\t', ',']).filter(|word| !word.is_empty()) {
            all.extend(removals_in(word).ok_or_else(|| {
                let wanted =
                    "removals such as r1c2<>5 r7c2<>5, with rows and columns from 1, or an empty line";
                let shown = String::from_iter(word.chars().take(40));
                ErrorKind::Rule.because(format!("its answer has {shown:?}, but must be {wanted}"))
            })?);
        }
        Ok(all)
    };
    answer.trim().split(';').map(instance).collect()
}

/// `r1c2<>5`, or with several rows, columns or digits as in `r13c2<>57`.
fn removals_in(word: &str) -> Option<Vec<(Digit, Cells)>> {
    let digits = |text: &str| {
        let all = text.bytes().map(|byte| Digit::from_value(byte.wrapping_sub(b'0')));
        all.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    };
    let (place, removed) = word.split_once("<>")?;
    let (rows, columns) = place.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let columns = digits(columns)?;
    let row = |row: Digit| columns.iter().map(move |column| Cell::at(row.index(), column.index()));
    let cells = Cells::from_iter(digits(rows)?.into_iter().flat_map(row));
    Some(digits(removed)?.into_iter().map(|digit| (digit, cells)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_read_in_the_notation_of_explain() {
        let read = |answer| {
            let removal = |(digit, cells): (Digit, Cells)| {
                cells.into_iter().map(move |cell| format!("{cell}-{digit} "))
            };
            let instance = |removals: Vec<_>| String::from_iter(removals.into_iter().flat_map(removal));
            Some(Vec::from_iter(instances(answer).ok()?.into_iter().map(instance)).join("/"))
        };
        assert_eq!(read("\r\n").unwrap(), "");
        assert_eq!(
            read("r1c2<>5, R9C9<>1; r13c2<>57\n").unwrap(),
            "r1c2-5 r9c9-1 /r1c2-5 r3c2-5 r1c2-7 r3c2-7 "
        );
        for wrong in ["r0c1<>1", "r1c1<>0", "r1c1=5", "r1c1<>", "rc<>1", "none", "r1c1<>5x", "[]"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
