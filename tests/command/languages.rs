//! `--language`

use crate::pdf::{list, printed, texts};
use crate::support::{PUZZLES, Scratch};

#[test]
fn french_leaves_no_english_for_a_player_or_a_reader() {
    let scratch = Scratch::with(&[("in.txt", &list(9))]);
    let hint = scratch.run(&format!("hint {} --language fr", PUZZLES[0])).stdout;
    assert!(hint.starts_with("Singleton caché\u{a0}: Dans le bloc"), "{hint}");
    scratch.run("explain in.txt --line 2 --short --order graded --language fr --report a.html");
    let page = scratch.read("a.html");
    assert!(page.contains("<html lang=\"fr\">") && page.contains("Résolue en"));
    assert!([">Next", "cannot", "Hidden Single", ">placed", ">r1<"].iter().all(|word| !page.contains(word)));
    let pdf = printed(&scratch, "in.txt --book --title T --solutions --language fr");
    assert!(
        texts(&pdf, "Sommaire").len() == 1
            && texts(&pdf, "No. ").is_empty()
            && !texts(&pdf, "Nº 1 · Facile").is_empty()
    );
}

#[test]
fn a_catalogue_of_ones_own_is_used_and_stays_text() {
    let english = Scratch::with(&[]).run("languages en").stdout;
    let own = english.replace("= Hidden Single", "= <b>&Einer");
    let scratch =
        Scratch::with(&[("own.ftl", &own), ("part.ftl", "language = de\nyes = ja"), ("in.txt", &list(1))]);
    let ran = scratch.run("explain in.txt --order graded --language own.ftl --report a.html");
    assert!(ran.stderr.is_empty() && scratch.read("a.html").contains("&lt;b&gt;&amp;Einer"));
    scratch.run("explain in.txt --order graded --language own.ftl --report %n.svg");
    assert!(
        !scratch.read("a.html").contains("<b>&E") && scratch.read("1.svg").contains("&lt;b&gt;&amp;Einer")
    );
    let ran = scratch.run("hint in.txt --language part.ftl");
    assert!(
        ran.status == 0
            && ran.stderr.contains("English stands in")
            && ran.stdout.starts_with("Hidden Single")
    );
    let ran = scratch.run("hint in.txt --language de");
    assert!(ran.status == 2 && ran.stderr.contains("en, fr, or a Fluent file"), "{}", ran.stderr);
}
