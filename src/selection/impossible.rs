//! Conditions that no puzzle can meet, with the reason.

use super::conditions::Criteria;
use crate::error::Message;
use crate::solver::{Grade, Ordering, Technique, TechniqueSet};

impl Criteria {
    /// Why no puzzle of any list can pass, if that is known.
    pub(crate) fn impossibility(&self, ordering: &Ordering) -> Option<Message> {
        let lacks = |grade| ordering.techniques().iter().all(|technique| technique.grade() != grade);
        // A full grid is easy under any ordering.
        if self.grades.iter().all(|&grade| lacks(grade) && grade > Grade::Easy)
            && let Some(grade) = self.grades.first()
        {
            let cause = format!("the ordering has no technique of the grade {grade}");
            return Some(Message::from(cause).and("; add one with ").option("order"));
        }
        self.check_tests().and_then(|()| self.check_techniques(ordering)).err()
    }

    pub(crate) fn check_tests(&self) -> Result<(), Message> {
        let cause = |test| format!("no puzzle can pass {test} and meet the other conditions");
        self.hopeless.as_ref().map_or(Ok(()), |test| Err(cause(test).into()))
    }

    pub(crate) fn check_techniques(&self, ordering: &Ordering) -> Result<(), Message> {
        let techniques = ordering.techniques();
        let wanted = TechniqueSet(self.uses.0 | self.needs.0);
        let hardest = Some(self.hardest).filter(|it| it.iter().count() == 1).unwrap_or_default();
        for place in TechniqueSet(wanted.0 | hardest.0).iter() {
            let technique = &techniques[place];
            if self.without.contains(place) {
                return Err(Message::from(format!("{technique} is both asked for and ruled out by "))
                    .option("without"));
            }
            if let Some(cover) = technique.covered_by(&techniques[..place]) {
                return Err(Message::from(format!(
                    "{technique} never fires after {}; move it forward with ",
                    listed(&cover)
                ))
                .option("order"));
            }
            if let Some(grade) = self.grades.iter().max().filter(|&&grade| grade < technique.grade()) {
                return Err(format!(
                    "a puzzle that uses {technique} is at least {}, not {grade}",
                    technique.grade()
                )
                .into());
            }
            if let Some(last) = self.hardest.last().filter(|&last| last < place) {
                let last = &techniques[last];
                return Err(format!(
                    "{technique} comes after {last} in the ordering, so {last} would not be the hardest"
                )
                .into());
            }
        }
        for place in self.needs.iter() {
            let technique = &techniques[place];
            let others = ordering.without(place);
            if let Some(cover) = technique.covered_by(others.techniques()) {
                let cause =
                    format!("no puzzle needs {technique}, since it is always covered by {}", listed(&cover));
                return Err(Message::from(cause).and("; ask for ").choice("hardest", technique.name()));
            }
        }
        Ok(())
    }
}

fn listed(techniques: &[&Technique]) -> String {
    techniques.iter().map(|technique| technique.name()).collect::<Vec<_>>().join(", ")
}
