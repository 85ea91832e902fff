//! What a reader of the results can find, on a phone too.

use super::assert_holds;
use crate::fixture::has_language;
use crate::ranking::{PAST, RIGHT, SQUARE, add_other, with_entries};
use crate::serve::browser::Browser;

const PYTHON: &str = "def double(n):\n    return 2 * n\n";
const LONG: &str = "Maria Aparecida dos Santos de Albuquerque";

fn long_id(ending: &str) -> String {
    format!("{LONG} {ending}").replace(' ', "_")
}

#[test]
fn on_a_phone_the_head_the_names_and_the_time_stay_in_view_and_a_link_leads_to_ones_row() {
    if !has_language("python") {
        return;
    }
    let Some(browser) = Browser::start() else {
        return;
    };
    let settings = format!("[groups.small]\npoints = 100\n{PAST}rank_by = ['time', 'size']\n");
    let contest = with_entries(&settings, &[]);
    let case = "[[case]]\nname = 'x'\ninput.n = 9\nexpect = 18\n";
    contest.write("katas/k/cases/small.toml", case);
    for n in 1..=24 {
        let source = if n == 1 {
            PYTHON
        } else {
            "def double(n): return 0"
        };
        contest.write(
            &format!("submissions/k/{}.py", long_id(&n.to_string())),
            source,
        );
    }
    browser.become_a_phone(390);
    let number = |css: &str, name| browser.property(css, name).as_f64().unwrap();
    for locale in ["en", "pt-BR"] {
        contest
            .run(&["publish", "out", "--locale", locale])
            .exits(0);
        for page in ["out/index.html", "out/katas/k.html"] {
            browser.open(&format!("file://{}", contest.path(page).display()));
            assert!(number("html", "scrollWidth") <= 390.0, "{page}");
            browser.click(".finder summary");
            browser.click(".finder li:last-child a");
            browser.sees("tr:target .name", &format!("{LONG} 24"));
            let scrolled = number(".scroll", "scrollTop");
            let head = number("th.name", "offsetTop") - scrolled - number("html", "scrollTop");
            assert!(scrolled > 0.0 && head >= -1.0, "{page}: {scrolled}, {head}");
        }
        let time = browser.property(".scroll td:nth-child(4)", "textContent");
        assert_holds(time.as_str().unwrap(), &[" ms"]);
        assert!(browser.right_edge(".scroll td:nth-child(5)") <= browser.right_edge(".scroll"));
        browser.click("tr:target td:last-child");
        assert!(number(".scroll", "scrollLeft") > 100.0);
        assert!(
            browser.right_edge("tr:target .name") >= number("tr:target .name", "offsetWidth") - 1.0
        );
    }
}

#[test]
fn charts_show_whole_names() {
    let contest = with_entries(PAST, &[]);
    for ending in ["Lima", "Melo"] {
        contest.write(&format!("submissions/k/{}.rs", long_id(ending)), RIGHT);
    }
    contest.run(&["publish", "out"]).exits(0);
    let (page, file) = (
        contest.read("out/katas/k.html"),
        contest.read("out/katas/k.svg"),
    );
    let (_, chart) = page.split_once("id=\"times\"").unwrap();
    let (chart, _) = chart.split_once("<h2").unwrap();
    for chart in [chart, &file] {
        assert_holds(
            chart,
            &[&format!(">{LONG} Lima<"), &format!(">{LONG} Melo<")],
        );
    }
    assert_holds(&file, &["width=\"746\""]);
}

#[test]
fn a_languages_winner_has_code_and_a_signature_and_every_link_leads_somewhere() {
    if !has_language("python") {
        return;
    }
    let [winner, second] = [100, 200].map(|size| format!("{PYTHON}# {}\n", "x".repeat(size)));
    let entries = [
        ("ana.rs", RIGHT),
        ("bia.rs", RIGHT),
        ("caio.rs", RIGHT),
        ("davi.py", &winner),
        ("eva.py", &second),
    ];
    let contest = with_entries(&format!("{PAST}rank_by = ['size']\n"), &entries);
    contest.run(&["publish", "out", "--fresh"]).exits(0);
    let (page, post) = (
        contest.read("out/katas/k.html"),
        contest.read("out/katas/k.md"),
    );
    assert_holds(&post, &["### The best in Python: davi", &winner]);
    assert!(!post.contains(&second) && !page.contains("by-eva"));
    assert_eq!(page.matches("id=\"by-ana\"").count(), 1);
    for part in [
        "by-davi",
        "row-eva",
        "languages",
        "ranking",
        "times",
        "groups",
        "code",
        "statement",
    ] {
        assert_holds(&page, &[&format!("href=\"#{part}\"")]);
    }
    for link in page.split("href=\"#").skip(1) {
        let (id, _) = link.split_once('"').unwrap();
        assert!(
            id == "top" || page.contains(&format!(" id=\"{id}\"")),
            "{id}"
        );
    }
    assert_eq!(page.matches("The signature in").count(), 2);
    for (language, keyword) in [("Rust", ">fn<"), ("Python", ">def<")] {
        let (_, signature) = page
            .split_once(&format!("The signature in {language}"))
            .unwrap();
        assert_holds(
            signature.split("</pre>").next().unwrap(),
            &[keyword, ">double<"],
        );
    }
}

#[test]
fn a_languages_winner_that_fails_keeps_its_code_unseen() {
    if !has_language("python") {
        return;
    }
    let failing = "def double(n):\n    return 4  # blunder\n";
    let contest = with_entries(PAST, &[("ana.rs", SQUARE), ("bia.py", failing)]);
    contest.run(&["publish", "out"]).exits(0);
    assert!(!super::everything(&contest.path("out")).contains("blunder"));
    assert_holds(
        &contest.read("out/katas/k.html"),
        &["href=\"#row-bia\"", "The signature in"],
    );
}

#[test]
fn in_the_season_an_entry_without_a_rank_is_told_from_none() {
    let contest = with_entries(PAST, &[("ana.rs", RIGHT)]);
    add_other(&contest, 1, PAST);
    for (kata, author, year) in [("k", "bia", 2021), ("other", "caio", 2019)] {
        let version = format!("_history/{author}/{year}0101T000000.000Z.rs");
        contest.write(&format!("submissions/{kata}/{version}"), RIGHT);
        contest.write(&format!("submissions/{kata}/{author}.rs"), RIGHT);
    }
    contest.run(&["publish", "out"]).exits(0);
    assert_holds(
        &contest.read("out/index.md"),
        &[
            "| bia | 0.000 | late | – |",
            "| caio | 0.000 | – | early |",
            "A dash means no entry.",
        ],
    );
    contest.run(&["rank"]).exits(0).says("early");
}
