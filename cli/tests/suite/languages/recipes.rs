//! Languages from `languages.toml`. The recipes are the manual's.

use std::fs;

use super::assert_fails;
use crate::conformance::assert_mentions;
use crate::fixture::{Contest, assert_verdict, has_program, needs, repository};

const CASE: &str = "[[case]]\nname = 'a'\ninput = '''20 22\nação'''\nexpect = '42 4'\n";
const PERL: &str = "binmode STDIN, ':utf8';\nmy ($a, $b) = split ' ', <STDIN>;\nprint $a + $b, ' ', length <STDIN>;\n";

fn with_manuals_recipes(rest: &str) -> Contest {
    let manual =
        fs::read_to_string(repository().join("docs/organizers/other-languages.md")).unwrap();
    let recipes = manual
        .split_once("```toml")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let contest = Contest::with_kata("stdio", rest);
    contest.write("languages.toml", recipes);
    contest
}

fn has_tool(program: &str) -> bool {
    needs(
        program,
        !kata_judge::internals::language::toolchain::on_path(program.as_ref()).is_empty(),
    )
}

#[test]
fn each_recipe_of_the_manual_judges_a_program() {
    let contest = with_manuals_recipes(CASE);
    let pascal = "var a, b: longint;\nbegin readln(a, b); writeln(a + b, ' 4') end.";
    for (program, file, source) in [
        (
            "ruby",
            "ruby.rb",
            "require 'set'\ndef depth(n) = n == 0 ? 0 : depth(n - 1) + 1\ndepth(100_000)\nputs gets.split.sum(&:to_i), gets.size",
        ),
        ("perl", "perl.pl", PERL),
        (
            "lua",
            "lua.lua",
            "local a, b = io.read('n', 'n', 'l')\nprint(a + b, utf8.len(io.read()))",
        ),
        ("fpc", "pascal.pas", pascal),
    ] {
        if has_tool(program) {
            let entry = contest.judge(file, source);
            assert_verdict(&entry, "accepted");
            assert_eq!(entry["language"], file.split('.').next().unwrap());
        }
    }
}

#[test]
fn a_failure_names_the_entrys_line() {
    if has_program("ruby") {
        let contest = with_manuals_recipes(CASE);
        assert_fails(
            &contest.judge("ana.rb", "\n) memory\n"),
            "compile-error",
            "ana.rb:2",
        );
        let crash = contest.judge("ana.rb", "\nnil.size\n");
        assert_verdict(&crash, "runtime-error");
        assert_mentions(&crash["cases"][0]["output"], "ana.rb:2");
    }
}

#[test]
fn neither_the_compiler_nor_the_entry_reads_the_answers() {
    if has_tool("fpc") && has_tool("perl") {
        let contest = with_manuals_recipes(CASE);
        let answer = contest
            .write("katas/k/private/answer.txt", "'42 4'")
            .path("katas/k/private/answer.txt");
        let answer = answer.display();
        let reader = contest.judge(
            "ana.pl",
            format!("open my $file, '<', '{answer}' or die $!;\nprint eval <$file>;"),
        );
        if needs("confinement", reader["confinement"] == "full") {
            assert_mentions(&reader["cases"][0]["output"], "Permission denied");
            let includer = contest.judge("bia.pas", format!("begin writeln({{$I {answer}}}) end."));
            assert_fails(&includer, "compile-error", "include file");
        }
    }
}

#[test]
fn an_added_language_is_known_to_the_other_commands() {
    if has_tool("perl") {
        let contest = with_manuals_recipes(&format!("[limits.perl]\ntime = '300ms'\n{CASE}"));
        assert_verdict(&contest.judge("ana.pl", "1 while 1;"), "time-limit");
        contest.write("submissions/k/ana.pl", PERL);
        contest.run(&["grade"]).exits(0).says("1 passed");
        contest
            .run(&["rank", "k", "--json"])
            .exits(0)
            .says("\"perl\"");
        contest
            .run(&["start", "k", "bia", "--lang", "pascal"])
            .exits(0);
        assert_eq!(contest.read("submissions/k/bia.pas"), "begin\nend.\n");
        let elsewhere = tempfile::tempdir().unwrap();
        contest
            .run(&["handout", elsewhere.path().to_str().unwrap()])
            .exits(0);
        assert!(elsewhere.path().join("languages.toml").exists());
    }
}

#[test]
fn a_missing_program_is_not_judged_and_a_function_kata_is_refused() {
    let contest = Contest::with_kata("stdio", CASE);
    contest.write(
        "languages.toml",
        "format = 1\n[rare]\nextension = 'rare'\nrun = ['not-installed', '{source}']",
    );
    assert_fails(
        &contest.judge("ana.rare", ""),
        "not-judged",
        "no `not-installed`",
    );
    contest.run(&["grade"]).exits(0).says("1 ignored");
    contest.write("katas/f/kata.toml", crate::conformance::data("two.toml"));
    contest
        .run(&["start", "f", "ana", "--lang", "rare"])
        .exits(2)
        .says("only katas of whole programs");
}

#[test]
fn a_wrong_recipe_is_refused_at_its_line() {
    let contest = Contest::with_kata("stdio", CASE);
    let reads_all = format!(
        "[a]\nextension = 'a'\nrun = ['a', '{{source}}']\nreads = ['{}']",
        contest.root().display()
    );
    for (recipe, line, words) in [
        (
            "[a]\nextension = 'a'\nrun = 'a {source}'",
            4,
            "a program and its arguments",
        ),
        (
            "[a]\nextension = 'a'\nrun = ['a {source}']",
            4,
            "not a program to start",
        ),
        (
            "[a]\nextension = 'a'\nrun = ['a', '{file}']",
            4,
            "`{file}` stands for nothing",
        ),
        (
            "[a]\nextension = 'a'\nrun = ['a']",
            4,
            "does not name the entry",
        ),
        (
            "[a]\nextension = 'a'\nrun = ['{program}']",
            4,
            "nothing makes {program}",
        ),
        ("[a]\nextension = 'a'\nbiuld = []", 4, "`build`"),
        ("[a]\nextension = 'a'", 2, "`run` is missing"),
        ("[a]\nextension = '.a'", 3, "without a dot"),
        ("[a]\nextension = 'py'", 3, "Python already"),
        ("[a]\nextension = 'md'", 3, "passes over"),
        ("[python]", 2, "the judge's own"),
        ("['F#']", 2, "cannot be a language's id"),
        ("[a", 2, "not valid TOML"),
        (&reads_all, 5, "the contest's own files"),
    ] {
        contest.write("languages.toml", format!("format = 1\n{recipe}\n"));
        contest
            .run(&["list"])
            .exits(2)
            .says(&format!("languages.toml:{line}"))
            .says(words);
    }
    contest.run(&["doctor"]).exits(2).says("languages.toml:5");
}
