use ninefold::Puzzle;

use crate::support::{Scratch, mixed_list};

#[test]
fn each_record_gets_its_canonical_form_in_order() {
    let many: String = (0..3000).map(|seed| format!("{seed:081}\n")).collect();
    let text = many + &mixed_list();
    let records = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let answer = |line: &str| match line.split(' ').next().unwrap().parse::<Puzzle>() {
        Ok(puzzle) => puzzle.canonical().to_string(),
        Err(_) => "malformed".into(),
    };
    let expected: Vec<_> = records.map(answer).collect();
    let scratch = Scratch::with(&[("a.txt", &text)]);
    for threads in [1, 3] {
        let ran = scratch.run(&format!("canon a.txt --threads {threads}"));
        assert_eq!(ran.stdout.lines().collect::<Vec<_>>(), expected);
        assert_eq!(ran.status, 1, "{}", ran.stderr);
    }
}

#[test]
fn grids_without_one_solution_are_no_fault() {
    let blanks = ".".repeat(79);
    let ran = Scratch::with(&[("a.txt", &format!("77{blanks}\n..{blanks}\n"))]).run("canon a.txt");
    assert_eq!((ran.status, ran.stdout), (0, format!("{blanks}11\n{blanks}..\n")));
}
