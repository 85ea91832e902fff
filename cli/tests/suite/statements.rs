//! A kata's own text on pages, in posts and in reports: its formulas, its control characters, and its limits.

use std::fs;

use kata_judge::internals::text::is_unprintable;

use crate::fixture::Contest;
use crate::ranking::{PAST, RIGHT, SQUARE, with_entries};
use crate::serve::browser::Browser;
use crate::serve::server::Server;

const FORMULAS: &str = r"# K

Pay $5 and $6 for $a \div \frac{b}{c}$, if $n \le \maxn$.

$$\begin{cases} 1 & \text{if odd} \\ 1000000 & \text{or else} \end{cases}$$
";

fn with_statement(statement: &str) -> Contest {
    let contest = with_entries(PAST, &[("ana.rs", RIGHT)]);
    contest.write("katas/k/README.md", statement);
    contest
}

#[test]
fn a_formula_is_mathml_on_a_page_and_its_source_in_a_terminal() {
    let contest = with_statement(FORMULAS);
    contest
        .run(&["show", "k"])
        .exits(0)
        .says(r"$a \div \frac{b}{c}$")
        .says("$5 and $6");
    contest.run(&["publish", "out"]).exits(0);
    let server = Server::start(&contest, &[]);
    for page in [
        contest.read("out/katas/k.html"),
        server.get("/katas/k").body,
    ] {
        let formula = "<math><mi>a</mi><mo>÷</mo><mfrac><mi>b</mi><mi>c</mi></mfrac></math>";
        assert!(
            page.contains(&format!("Pay $5 and $6 for {formula}")),
            "{page}"
        );
        assert!(
            page.contains(r">$n \le \maxn$</code>") && !page.contains(" style="),
            "{page}"
        );
    }

    let Some(browser) = Browser::start() else {
        return;
    };
    browser.go(&server, "/katas/k");
    let [above, below] =
        ["mfrac > :first-child", "mfrac > :last-child"].map(|part| browser.right_edge(part));
    assert!(
        (above - below).abs() < 4.0,
        "a fraction's parts are one over the other: {above}, {below}"
    );
    // The stylesheet aligns the cells, since the page may have no `style` attribute.
    assert!(
        browser.right_edge("mtr:first-child mn") + 40.0 < browser.right_edge("mtr:last-child mn")
    );
}

#[test]
fn a_statement_past_a_limit_is_plain_text_and_its_line_is_named() {
    let contest = with_statement(&format!("# K\n\nFine.\n\n{} deep\n", ">".repeat(40_000)));
    contest
        .run(&["publish", "out"])
        .exits(0)
        .says("nested over 64 deep")
        .says("katas/k/README.md:5");
    let page = contest.read("out/katas/k.html");
    assert!(page.contains("&gt;&gt; deep") && !page.contains("<blockquote>"));
}

#[test]
fn a_picture_that_is_named_many_times_does_not_fill_the_memory() {
    let contest = with_statement(&"![a](a.png)\n".repeat(10_000));
    contest
        .write("katas/k/a.png", vec![0; 2 << 20])
        .run(&["publish", "out"])
        .exits(0);
    assert!(
        fs::metadata(contest.path("out/katas/k.html"))
            .unwrap()
            .len()
            < 50 << 20
    );
}

#[test]
fn no_control_character_reaches_a_page_a_post_or_a_report() {
    let (toml, raw) = (
        r"a\u001b[31m\u0007\u009b\u202eb",
        "a\x1b[31m\x07\u{9b}\u{202e}b",
    );
    let wrong = format!("/* {} */ {SQUARE}", "\x1b[31m\x07\u{9b}");
    let contest = with_entries(
        PAST,
        &[
            ("ana.rs", &format!("// \x1b\u{9b}\n{RIGHT}")),
            ("bia.rs", &wrong),
        ],
    );
    let case = format!(
        "\n[[case]]\nname = \"{toml}\"\nhint = \"{toml}\"\ninput = {{ n = 7 }}\nexpect = 14\n"
    );
    let settings = contest
        .read("katas/k/kata.toml")
        .replace("title = \"K\"", &format!("title = \"{toml}\""));
    contest.write("katas/k/kata.toml", settings + &case);
    contest.write(
        "katas/k/README.md",
        format!("# {raw}\n\n{raw} &#27; `{raw}` ${raw}$ [a](b '{raw}')\n"),
    );
    contest.write(
        "katas/k/kata.pt-BR.toml",
        format!("title = \"{toml}\"\n[groups]\nexamples = \"{toml}\"\n"),
    );

    let mut texts = Vec::new();
    for locale in ["en", "pt-BR"] {
        contest
            .run(&["publish", "out", "--locale", locale])
            .exits(0);
        let files = ["index.html", "index.md", "katas/k.html", "katas/k.md"];
        texts.extend(files.map(|file| contest.read(&format!("out/{file}"))));
    }
    let server = Server::start(&contest, &[]);
    texts.extend(["/", "/katas/k", "/katas/k/results"].map(|path| server.get(path).body));
    contest
        .run(&["judge", "k", "--junit", "report.xml"])
        .exits(1);
    texts.push(contest.read("report.xml"));
    for text in &texts {
        assert!(
            text.contains("u{1b}") || text.contains("u\\{1b"),
            "the text is not in\n{text}"
        );
    }
    texts.push(contest.run(&["rank", "k", "--csv"]).exits(0).out.clone());
    for text in texts {
        assert_eq!(
            text.lines().find(|line| line.contains(is_unprintable)),
            None
        );
    }
}
