use super::*;

fn ordering(text: &str) -> Ordering {
    text.parse().unwrap()
}

#[test]
fn presets_expand() {
    let sizes: Vec<_> = Ordering::presets().map(|(name, _)| ordering(name).techniques().len()).collect();
    assert_eq!(sizes, [2, 7, 7, 20, 22, 4, 5, 49, 41, 49, 41, 52]);
    let expert = ordering("expert");
    assert!(expert.techniques().starts_with(ordering("human").techniques()));
    let logical = expert.techniques().iter().filter(|it| !it.assumes_uniqueness());
    assert!(logical.eq(ordering("expert-no-uniqueness").techniques()));
    assert_eq!(Ordering::default(), ordering("human"));
    let graded = ordering("graded");
    let logical = graded.techniques().iter().filter(|it| !it.assumes_uniqueness());
    assert!(logical.eq(ordering("graded-no-uniqueness").techniques()));
    assert!(graded.techniques().is_sorted_by_key(Technique::grade));
    assert!(expert.techniques().iter().all(|technique| graded.techniques().contains(technique)));
}

#[test]
fn every_name_reads_back_and_is_in_the_guide() {
    let guide = concat!(include_str!("../../../docs/techniques.md"), include_str!("../../../docs/expert.md"));
    for technique in Technique::all() {
        assert_eq!(technique.name().parse(), Ok(technique.clone()));
        assert!(guide.contains(&format!("`{technique}`")), "{technique}");
    }
    assert_eq!(Grade::ALL.map(|grade| grade.name().parse::<Grade>().unwrap()), Grade::ALL);
}

#[test]
fn a_repeat_keeps_its_first_place_and_spelling() {
    let text = "x-chain:5, xy-chain:6,x-chain:4,xy-chain,xy-chain:7,x-chain:7,x-chain";
    assert_eq!(ordering(text).to_string(), "x-chain:5,xy-chain:6,xy-chain:7,x-chain:7");
}

#[test]
fn errors_name_the_cause() {
    let too_many: Vec<_> = (2..131).map(|limit| format!("xy-chain:{limit}")).collect();
    assert_eq!(ordering(&too_many[1..].join(",")).techniques().len(), 128);
    for (text, cause) in [
        ("singles,xwing", "\"xwing\"; did you mean \"x-wing\"?"),
        ("Human", "did you mean \"human\"?"),
        ("kite", "did you mean \"two-string-kite\"?"),
        ("xy-chian:8", "did you mean \"xy-chain\"?"),
        ("\x1b[2J", "\"\\u{1b}[2J\""),
        ("", "a name is missing"),
        ("singles,,x-wing", "a name is missing"),
        ("x-wing:4", "x-wing takes no limit"),
        ("human:4", "human takes no limit"),
        ("x-chain:1", "from 2 to 999, not \"1\""),
        ("x-chain:1000", "from 2 to 999"),
        ("x-chain:", "from 2 to 999"),
        (&too_many.join(","), "at most 128"),
    ] {
        let error = text.parse::<Ordering>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_grade_is_the_highest_not_the_last() {
    let ordering = ordering("x-wing,singles");
    let mut used = TechniqueSet::default();
    assert_eq!((ordering.grade(used), used.last()), (Grade::Easy, None));
    used.insert(2);
    used.insert(0);
    assert_eq!((ordering.grade(used), used.last()), (Grade::Hard, Some(2)));
    assert_eq!(ordering.without(1).to_string(), "x-wing,hidden-single");
}
