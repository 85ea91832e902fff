//! Contests made with `--lang`, on a machine whose PATH has no Rust.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use kata_judge::internals::language::{self, toolchain};
use serde_json::json;

use super::*;
use crate::dojo::tmux::Tmux;
use crate::fixture::{QUICK_DOCTOR, assert_verdict, has_language};
use crate::serve::server::Server;

/// An empty folder, and a PATH with only Python and a shell's tools.
struct Machine {
    home: Contest,
    bin: tempfile::TempDir,
}

impl Machine {
    fn with_python() -> Option<Self> {
        if !has_language("python") {
            return None;
        }
        let (home, bin) = (Contest::empty(), tempfile::tempdir().unwrap());
        fs::remove_dir(home.path("katas")).unwrap();
        let asked = ["-c", "import sys; print(sys.executable, end='')"];
        let python = Ran::of(Command::new("python3").args(asked)).out;
        symlink(python, bin.path().join("python3")).unwrap();
        for tool in ["sh", "env", "cat"] {
            let found = toolchain::on_path(Path::new(tool)).into_iter().next();
            symlink(found.unwrap(), bin.path().join(tool)).unwrap();
        }
        Some(Self { home, bin })
    }

    fn with_python_contest() -> Option<Self> {
        let machine = Self::with_python()?;
        machine.run("init . --lang python").exits(0);
        Some(machine)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.home.command(&line.split(' ').collect::<Vec<_>>());
        command
            .env("PATH", self.bin.path())
            .env("HOME", self.bin.path())
            .env_remove("KATA_RUSTC");
        command
    }

    #[track_caller]
    fn run(&self, line: &str) -> Ran {
        let ran = Ran::of(&mut self.command(line));
        ran.never_says("cargo").never_says("Cargo");
        ran
    }
}

fn files_under(dir: &Path) -> Vec<PathBuf> {
    let found = walkdir::WalkDir::new(dir).into_iter().map(Result::unwrap);
    found
        .filter(|item| item.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
        .collect()
}

#[track_caller]
fn assert_no_trace_of_cargo(dir: &Path) {
    let files = files_under(dir);
    assert!(!files.is_empty());
    for path in files {
        let name = path.strip_prefix(dir).unwrap().display();
        let content = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let all = format!("{name}\n{content}").to_lowercase();
        for trace in ["cargo", "rustup", "grade.rs", "_entries.rs", "target/"] {
            assert!(!all.contains(trace), "{name} has {trace}");
        }
    }
}

#[test]
fn an_organizer_runs_a_whole_contest_with_python_alone() {
    let Some(machine) = Machine::with_python() else {
        return;
    };
    let home = &machine.home;
    machine.run("init . --lang py").exits(0).says("kata judge");
    machine.run("judge").exits(0).says("single_pass");
    machine.run("check").exits(0);
    machine.run("new second").exits(0).says("reference.py");
    machine.run("open longest_run").exits(0);
    machine
        .run("announce longest_run")
        .says("## Start from a stub\n\n### Python");
    machine.run("status").exits(0);
    machine.run("rank longest_run").exits(0).says("Python");
    machine.run("handout out").exits(0);
    machine.run("publish site --preview").exits(0);
    assert_no_trace_of_cargo(home.root());

    let mut serve = machine.command("serve --listen 127.0.0.1:0 --allow-unconfined");
    Server::spawn(&mut serve)
        .get("/katas/longest_run")
        .is(200)
        .says("value=\"python\" selected")
        .never_says("cargo");
}

#[test]
fn a_contestant_gets_the_contest_s_language_unless_the_kata_bars_it() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    machine.run("handout out").exits(0);
    machine
        .run("--root out show longest_run")
        .says("def longest_run(");
    machine
        .run("--root out start longest_run ana")
        .says("ana.py")
        .says("kata judge longest_run ana");
    machine.run("--root out judge longest_run ana").exits(1);

    machine
        .run("open longest_run --languages c,python")
        .exits(0);
    machine.run("start longest_run bo").says("bo.py");
    machine.run("open longest_run --languages go,c").exits(0);
    machine.run("start longest_run cy").says("cy.go");

    machine.home.write(".kata-language", "\u{feff}Python\r\n");
    machine.run("show longest_run").exits(0);
    machine.home.write(".kata-language", "pyton\n");
    machine
        .run("show longest_run")
        .exits(2)
        .says(".kata-language:1")
        .says("python");
}

#[test]
fn git_sees_no_builds_and_none_is_under_target() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    let root = machine.home.root();
    Ran::of(machine.command("judge").env_remove("KATA_CACHE")).exits(0);
    assert!(root.join(".kata-cache").is_dir() && !root.join("target").exists());
    git(root, &["init", "-q"]);
    let seen = git(root, &["ls-files", "--others", "--exclude-standard"]);
    assert!(seen.contains(".kata-language"), "{seen}");
    assert!(
        !seen.contains("cache") && !seen.contains("private/"),
        "{seen}"
    );
}

#[test]
fn git_sees_no_builds_in_a_contest_that_was_given_its_language_by_hand() {
    let contest = initialized();
    contest.write(".kata-language", "java\n");
    Ran::of(contest.command(&["judge"]).env_remove("KATA_CACHE")).exits(0);
    assert!(contest.path(".kata-cache/items").is_dir());
    git(contest.root(), &["init", "-q"]);
    let seen = git(
        contest.root(),
        &["ls-files", "--others", "--exclude-standard"],
    );
    assert!(!seen.contains(".kata-cache"), "{seen}");
}

#[test]
fn a_command_that_would_choose_rust_says_what_to_type_and_writes_nothing() {
    let Some(machine) = Machine::with_python() else {
        return;
    };
    machine
        .run("init club")
        .exits(2)
        .says("kata init club --lang python");
    assert!(!machine.home.path("club").exists());

    Ran::of(&mut machine.command("init . --lang rust")).exits(0);
    machine
        .run("start longest_run ana")
        .exits(2)
        .says("kata start longest_run ana --lang python");
    assert!(!machine.home.path("submissions/longest_run/ana.rs").exists());
    machine
        .run("dojo start longest_run --people a,b")
        .exits(2)
        .says("--lang python");
    machine.run("new second").exits(0).says("validator.py");
}

#[test]
fn a_handout_in_another_language_leaves_cargo_behind_and_stays_so() {
    let contest = initialized();
    contest.write("Cargo.lock", "");
    contest
        .run(&["handout", "out", "--lang", "java"])
        .exits(0)
        .never_says("since yours");
    contest.run(&["handout", "out"]).exits(0);
    assert_no_trace_of_cargo(&contest.path("out"));
    assert!(contest.read("out/README.md").contains("YOUR_NAME.java"));
    contest
        .run(&["--root", "out", "start", "longest_run", "ana"])
        .says("ana.java");

    contest.write("README.md", "# Our club\n");
    contest.run(&["handout", "out"]).exits(0);
    assert!(contest.read("out/README.md").starts_with("# Our club"));
    contest.write("README.md", "# Our club\n\nRun `cargo test`.\n");
    contest.run(&["handout", "out"]).says("a new README.md");
    assert_no_trace_of_cargo(&contest.path("out"));

    contest.run(&["handout", "out", "--lang", "rust"]).exits(0);
    assert!(contest.path("out/Cargo.toml").exists());
    assert!(!contest.path("out/.kata-language").exists());
}

#[test]
fn a_new_contest_in_each_language_is_green_and_has_no_trace_of_cargo() {
    for language in language::ALL.iter().filter(|one| one.id() != "rust") {
        let (outer, id) = (Contest::empty(), language.id());
        outer.run(&["init", "club", "--lang", id]).exits(0);
        assert_no_trace_of_cargo(&outer.path("club"));
        if !has_language(id) {
            continue;
        }
        let mut judge = outer.command(&["--root", "club", "judge", "--json"]);
        // These toolchains are all over PATH, so the two that the starter must not need are hidden by name.
        judge.env("KATA_RUSTC", "/none");
        if id != "python" {
            judge.env("KATA_PYTHON", "/none");
        }
        let entry = Ran::of(&mut judge).entry();
        assert_verdict(&entry, "accepted");
        assert_eq!(entry["language"], id);
    }
}

#[test]
fn the_workflow_installs_a_wheel_and_differs_in_nothing_that_protects() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    let path = ".github/workflows/grade.yml";
    let (plain, with_cargo) = (machine.home.read(path), initialized().read(path));
    let own: Vec<&str> = plain
        .lines()
        .filter(|line| {
            !with_cargo.contains(line) && !line.contains("wheel") && !line.contains(".whl")
        })
        .collect();
    assert_eq!(own, ["          pipx install \"$KATA_INSTALL\""]);
    assert!(plain.contains("ref: ${{ github.base_ref }}\n"), "{plain}");
}

#[test]
fn an_imported_checker_is_in_python() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    let expected = json!({ "names": ["a", "b"], "pairs": [[1, 9], [3, 3]] });
    let case = json!({ "description": "nine", "property": "f", "input": { "n": 9 }, "expected": expected });
    machine
        .home
        .write(
            "specs/k/canonical-data.json",
            json!({ "cases": [case] }).to_string(),
        )
        .write(
            "specs/k/description.md",
            "Return the names and the pairs in any order.",
        );
    machine.run("import exercism specs/k").exits(0);
    assert!(machine.home.path("katas/k/checker.py").exists());
    for (names, pairs, verdict) in [
        ("['b', 'a']", "[[3, 3], [1, 9]]", "accepted"),
        ("['b', 'a']", "[[3, 3], [9, 1]]", "wrong-answer"),
        ("['b', 'a', 'a']", "[[3, 3], [1, 9]]", "wrong-answer"),
    ] {
        let source = format!("def f(n):\n    return {{'names': {names}, 'pairs': {pairs}}}\n");
        machine.home.write("submissions/k/a.py", source);
        assert_verdict(&machine.run("judge k --json").entry(), verdict);
    }
}

#[test]
fn a_shelf_kata_with_a_checker_is_handed_out_and_graded_until_the_checker_changes() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    machine.run("add dominoes").exits(0);
    machine.run("handout out").exits(0).never_says("warning");
    let entry = "def chain(tiles):\n    return tiles\n";
    machine.home.write("out/submissions/dominoes/ana.py", entry);
    let judged = machine.run("--root out judge dominoes --json");
    assert_verdict(&judged.entry(), "wrong-answer");

    let path = "katas/dominoes/checker.rs";
    let changed = machine.home.read(path) + "\npub fn more() {}\n";
    machine.home.write(path, changed);
    machine
        .run("handout out")
        .exits(0)
        .says("contestants need Rust too")
        .says(path);
}

#[test]
fn a_handout_warns_of_an_output_validator_in_another_language_unless_it_is_carried() {
    let contest = initialized();
    contest.run(&["add", "guess_number"]).exits(0);
    let hand_out = |language| contest.run(&["handout", "out", "--lang", language]);
    hand_out("java").exits(0).never_says("contestants need");

    let path = "katas/guess_number/output_validator/interactor.rs";
    contest.write(path, contest.read(path) + "\nfn more() {}\n");
    hand_out("java")
        .says("contestants need Rust too")
        .says(path);
    hand_out("rust").never_says("contestants need");

    fs::remove_file(contest.path(path)).unwrap();
    contest.write(&path.replace(".rs", ".py"), "exit(42)\n");
    hand_out("rust").says("contestants need Python too");
}

#[test]
fn an_empty_folder_takes_the_language_that_is_first_played_in_it() {
    let Some(machine) = Machine::with_python() else {
        return;
    };
    let home = &machine.home;
    let Some(tmux) = Tmux::open(home) else {
        return;
    };
    fs::create_dir(home.path("mine")).unwrap();
    tmux.run_in("mine", "play --as ana --lang python")
        .shows(&["You play as ana, in Python"]);
    tmux.press(&["q"]).ends_with(0);
    assert_eq!(home.read("mine/.kata-language"), "python\n");
    assert_no_trace_of_cargo(&home.path("mine"));
    Ran::of(
        machine
            .command("--root mine judge")
            .env_remove("KATA_CACHE"),
    )
    .exits(1);
    assert!(home.path("mine/.kata-cache").is_dir() && !home.path("mine/target").exists());

    machine.run("--root mine handout out").exits(0);
    assert!(home.read("out/README.md").contains("YOUR_NAME.py"));
}

#[test]
fn play_and_the_dojo_take_the_contest_s_language_though_rust_is_installed() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    let Some(tmux) = Tmux::open(&machine.home) else {
        return;
    };
    tmux.run_in(".", "play --as ana")
        .shows(&["You play as ana, in Python"]);
    tmux.press(&["q"]).ends_with(0);
    tmux.start("longest_run --people Ana,Bia")
        .shows(&["solution.py"]);
}

#[test]
fn without_rust_the_doctor_tries_whether_c_can_include_a_file() {
    use kata_judge::internals::process::{Confinement, Guards};

    let is_confined = Guards::active().confinement() == Confinement::Full;
    if !has_language("c") || !crate::fixture::needs("full confinement", is_confined) {
        return;
    }
    let contest = Contest::empty();
    for (unconfined, outcome) in [("", "holds"), ("all", "DOES NOT HOLD")] {
        let mut doctor = contest.command(&["doctor"]);
        doctor
            .envs(QUICK_DOCTOR)
            .env("KATA_RUSTC", "/none")
            .env("KATA_NODE", "/none")
            .env("KATA_UNCONFINED", unconfined);
        let out = Ran::of(&mut doctor).out;
        let row = out.lines().find(|row| row.contains("while it is compiled"));
        assert!(row.is_some_and(|row| row.ends_with(outcome)), "{out}");
    }
}

#[test]
fn a_post_and_a_handout_lead_with_the_contests_language_and_promise_no_missing_one() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    let post = machine.run("announce longest_run");
    post.exits(0)
        .says("Languages: Python\n")
        .says("not installed here: Rust");
    assert!(!post.out.contains("Rust"), "{}", post.out);
    let out = tempfile::tempdir().unwrap();
    for (flag, first) in [("", "## Python"), (" --lang go", "## Go")] {
        let dir = out.path().join(first.len().to_string());
        machine
            .run(&format!("handout {}{flag}", dir.display()))
            .exits(0);
        let page = fs::read_to_string(dir.join("katas/longest_run/SIGNATURES.md")).unwrap();
        assert!(page.starts_with(first), "{page}");
    }
    machine.run("open longest_run --languages go").exits(0);
    machine
        .run("announce longest_run")
        .exits(2)
        .says("is installed here");
}

#[test]
fn a_check_speaks_python_in_a_python_contest() {
    let Some(machine) = Machine::with_python_contest() else {
        return;
    };
    let write = |path: &str, text: &str| machine.home.write(&format!("katas/k/{path}"), text);
    write(
        "kata.toml",
        "format = 2\ntitle = 'K'\ninterface = 'pub fn find(n: u8) -> Option<u8>;'\n\
         [[case]]\nname = 'a'\ninput = { n = 1 }\nexpect = 1\n",
    );
    machine
        .run("check k")
        .says("private/reference.py")
        .never_says(".rs");
    machine
        .run("check k --mutants")
        .says("solution as private/reference.py");

    write(
        "checker.py",
        "def check(n, expected, actual):\n    if actual is not None:\n        1 / actual\n",
    );
    machine
        .run("check k")
        .says("the answer 0:")
        .never_says("Some(");

    write(
        "private/reference.rs",
        "pub fn find(n: u8) -> Option<u8> { Some(n) }",
    );
    write("private/generator.py", "def generate(rng):\n    return 1\n");
    let ran = Ran::of(&mut machine.command("check k"));
    assert_eq!(
        ran.out.matches("private/reference.rs").count(),
        1,
        "{}",
        ran.out
    );
}
