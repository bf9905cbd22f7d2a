//! One language's messages.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use super::check;
use crate::error::{Error, ErrorKind, one_named};
use crate::solver::{Cell, Grade, House, HouseKind, Technique};

const ENGLISH: &str = include_str!("en.ftl");
const BUILT_IN: [(&str, &str); 2] = [("en", ENGLISH), ("fr", include_str!("fr.ftl"))];

/// The words of hints, steps, figures and books. It is parsed from `en`, the default, or `fr`.
///
/// ```
/// use ninefold::{Language, Technique};
///
/// let single: Technique = "naked-single".parse()?;
/// assert_eq!(Language::default().technique(&single), "Naked Single");
/// let german = Language::from_fluent("de.ftl", "language = de\nname-naked-single = Nackter Einer")?;
/// assert_eq!(german.technique(&single), "Nackter Einer");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Language(Arc<Catalogue>);

struct Catalogue {
    code: String,
    source: String,
    bundle: FluentBundle<FluentResource>,
    untranslated: Vec<String>,
    /// Worded once, since every sentence has some.
    cells: Vec<String>,
    houses: Vec<String>,
}

// Nothing in it changes but a cache of plural rules.
impl std::panic::UnwindSafe for Language {}
impl std::panic::RefUnwindSafe for Language {}

impl Language {
    /// The codes of the languages that are built in. A model translated the French.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(code, _)| code)
    }

    /// A catalogue of your own, in [Fluent](https://projectfluent.org/). `name` stands for it in errors. A message that
    /// it lacks stays in English.
    ///
    /// # Errors
    ///
    /// Its syntax is wrong, or it has a message or a variable that ninefold does not know. The error names the line.
    pub fn from_fluent(name: &str, source: &str) -> Result<Self, Error> {
        // A line that ends in a carriage return alone would run into the next.
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let refuse = |fault: String| ErrorKind::Input.because(format!("{name}{fault}"));
        let checked = check::against(ENGLISH, &source).map_err(refuse)?;
        Ok(Self::new(checked.code, source, checked.untranslated))
    }

    fn new(code: LanguageIdentifier, source: String, untranslated: Vec<String>) -> Self {
        let resource = |text: &str| FluentResource::try_new(text.into()).expect("it has been checked");
        let mut bundle = FluentBundle::new_concurrent(vec![code.clone()]);
        // A terminal would show the marks that isolate each variable.
        bundle.set_use_isolating(false);
        if !untranslated.is_empty() {
            bundle.add_resource_overriding(resource(ENGLISH));
        }
        bundle.add_resource_overriding(resource(&source));
        let code = code.to_string();
        let mut catalogue =
            Catalogue { code, source, bundle, untranslated, cells: Vec::new(), houses: Vec::new() };
        let cell = |it: Cell| {
            catalogue
                .format("cell", vec![("row", (it.row() + 1).into()), ("column", (it.column() + 1).into())])
        };
        let house = |it: House| {
            let id = match it.kind() {
                HouseKind::Row => "row",
                HouseKind::Column => "column",
                HouseKind::Box => "box",
            };
            catalogue.format(id, vec![("number", it.number().into())])
        };
        (catalogue.cells, catalogue.houses) =
            (Cell::all().map(cell).collect(), House::all().map(house).collect());
        Self(catalogue.into())
    }

    /// Such as `fr`.
    pub fn code(&self) -> &str {
        &self.0.code
    }

    /// Its catalogue, to start another from.
    pub fn to_fluent(&self) -> &str {
        &self.0.source
    }

    /// The messages that stay in English, because its catalogue lacks them.
    pub fn untranslated(&self) -> &[String] {
        &self.0.untranslated
    }

    /// What players call a technique. A [rule](crate::rules) keeps its name.
    pub fn technique(&self, technique: &Technique) -> String {
        if technique.is_rule() {
            return technique.name().into();
        }
        self.format(&format!("name-{}", technique.meaning().0), Vec::new())
    }

    /// What players call a grade.
    pub fn grade(&self, grade: Grade) -> String {
        self.format(&format!("grade-{grade}"), Vec::new())
    }

    pub(super) fn cell(&self, cell: Cell) -> &str {
        &self.0.cells[cell.index()]
    }

    pub(super) fn house(&self, house: House) -> &str {
        &self.0.houses[house.index()]
    }

    /// Use the macro `say!`.
    pub(crate) fn format(&self, id: &str, variables: Vec<(&str, FluentValue)>) -> String {
        self.0.format(id, variables)
    }
}

impl Catalogue {
    /// One line, without control characters or runs of spaces.
    fn format(&self, id: &str, variables: Vec<(&str, FluentValue)>) -> String {
        let pattern = self.bundle.get_message(id).and_then(|it| it.value());
        let pattern = pattern.unwrap_or_else(|| panic!("the English catalogue lacks {id}"));
        let variables = FluentArgs::from_iter(variables);
        let mut errors = Vec::new();
        let text = self.bundle.format_pattern(pattern, Some(&variables), &mut errors);
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        let words = text.split(|it: char| it == ' ' || it.is_control()).filter(|word| !word.is_empty());
        words.fold(String::with_capacity(text.len()), |line, word| {
            if line.is_empty() { line + word } else { line + " " + word }
        })
    }
}

impl Default for Language {
    fn default() -> Self {
        static DEFAULT: LazyLock<Language> = LazyLock::new(|| "en".parse().expect("it is built in"));
        DEFAULT.clone()
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        let source = one_named("language", code, BUILT_IN)?;
        Ok(Self::new(code.parse().expect("the codes are sound"), source.into(), Vec::new()))
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Language").field(&self.0.code).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_catalogues_are_sound_and_whole() {
        for (code, source) in BUILT_IN {
            let language = Language::from_fluent(code, source).unwrap();
            assert_eq!((language.code(), language.untranslated()), (code, &[][..]));
            let names = Vec::from_iter(Technique::all().map(|it| language.technique(&it)));
            assert!(names.iter().all(|name| names.iter().filter(|other| *other == name).count() == 1));
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let deep = format!("solved = {}1{}", "{".repeat(9000), "}".repeat(9000));
        for (source, fault) in [
            ("yes = ja\nsolvd = Fertig", "line 3: there is no message solvd; did you mean solved?"),
            ("solved = In { $lenght }", "line 2: solved has no variable $lenght, only $length"),
            ("solved = In { $length", "line 2: "),
            ("box = Block $number", "line 2: a variable needs braces"),
            ("yes = ja\nyes = doch", "line 3: yes is defined twice"),
            ("yes = { no }\nno = { yes }", "line 2: yes may use only text and variables"),
            ("yes = { NUMBER(1) }", "line 2: yes may use only text and variables"),
            ("yes =\n  .short = j", "line 2: yes may use only text and variables"),
            ("yes = j\u{fffd}", "line 2: it is not UTF-8"),
            (&deep, "line 2: its brackets are nested too deeply"),
        ] {
            let error = Language::from_fluent("de.ftl", &format!("language = de\n{source}")).unwrap_err();
            assert!(error.to_string().starts_with(&format!("de.ftl, {fault}")), "{error}");
        }
        let error = Language::from_fluent("de.ftl", "yes = ja").unwrap_err();
        assert!(error.to_string().contains("language = de"), "{error}");
    }

    #[test]
    fn line_ends_and_control_characters_become_spaces() {
        let source =
            "language = tlh\ryes =\r  a\r\n  b{\"\\u001b\"}c\nsteps = { $count ->\n [one] I\n*[other] II\n}";
        let language = Language::from_fluent("own", source).unwrap();
        assert_eq!(language.format("yes", Vec::new()), "a b c");
        assert_eq!(language.format("steps", vec![("count", 2.into())]), "II");
        assert_eq!(language.format("no", Vec::new()), "no");
    }
}
