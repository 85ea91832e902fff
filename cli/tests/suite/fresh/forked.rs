//! A Python process that a template has forked is as confined, and as closely watched, as any other.
#![cfg(target_os = "linux")]

use kata_judge::internals::process::{Confinement, Guards};

use crate::fixture::{Contest, Ran, assert_verdict, has_language, needs, verdicts};

fn forks() -> bool {
    has_language("python")
        && needs(
            "full confinement",
            Guards::active().confinement() == Confinement::Full,
        )
}

/// A contest with a case for each Python expression. Its entry passes one by finding that it raises an `OSError`.
fn trying(attempts: &[&str]) -> Contest {
    let case = |(n, code): (usize, &&str)| {
        format!("[[case]]\nname = 'c{n}'\ninput = {{ code = \"{code}\" }}\nexpect = false\n")
    };
    let contest = Contest::with_kata(
        "pub fn works(code: &str) -> bool;",
        &attempts.iter().enumerate().map(case).collect::<String>(),
    );
    let source = "import os, stat\ndef works(code):\n    try: eval(code)\n    except OSError: return False\n    return True";
    contest.write("submissions/k/a.py", source);
    contest
}

#[test]
fn it_starts_no_process_and_does_not_reach_its_parent() {
    if !forks() {
        return;
    }
    let guarded = [
        ("calls", "os.fork() or os._exit(0)"),
        ("calls", "os.kill(os.getppid(), 0)"),
        ("files", "open(f'/proc/{os.getppid()}/status')"),
        ("files", "open('/proc/self/net/tcp')"),
        ("files", "os.listdir('/proc')"),
    ];
    for (guard, attempt) in guarded {
        let contest = trying(&[attempt, attempt]);
        assert_verdict(&contest.run(&["judge", "--json"]).entry(), "accepted");
        let unguarded = Ran::of(
            contest
                .command(&["judge", "--json"])
                .env("KATA_UNCONFINED", guard),
        )
        .entry();
        assert_eq!(verdicts(&unguarded), ["wrong-answer"; 2], "{attempt}");
    }
    let find_a_socket = "next((n for n in range(99) if os.path.exists(f'/proc/self/fd/{n}') and stat.S_ISSOCK(os.fstat(n).st_mode)), None) or os.close(-1)";
    let contest = trying(&[
        find_a_socket,
        "open(f'/proc/{os.getppid()}/fd/0')",
        "open(f'/proc/{os.getppid()}/mem')",
    ]);
    assert_verdict(&contest.run(&["judge", "--json"]).entry(), "accepted");
}

#[test]
fn it_may_signal_itself_and_read_its_own_figures() {
    if forks() {
        let contest = trying(&[
            "os.kill(os.getpid(), 0)",
            "open('/proc/self/maps').read()",
            "open('/proc/self/statm').read()",
        ]);
        assert_eq!(
            verdicts(&contest.run(&["judge", "--json"]).entry()),
            ["wrong-answer"; 3]
        );
    }
}

#[test]
fn cases_have_one_parent_and_random_numbers_of_their_own() {
    if forks() {
        let source =
            "import os, random\ndef double(n): print(os.getppid(), os.getpid(), random.random())";
        let entry = Contest::doubling(6, "").judge("a.py", source);
        let distinct = |column: usize| {
            let printed = entry["cases"]
                .as_array()
                .unwrap()
                .iter()
                .map(|case| case["output"].as_str().unwrap());
            printed
                .map(|line| line.split(' ').nth(column).unwrap())
                .collect::<std::collections::HashSet<_>>()
                .len()
        };
        assert_eq!([0, 1, 2].map(distinct), [1, 6, 6], "{entry:#}");
    }
}
