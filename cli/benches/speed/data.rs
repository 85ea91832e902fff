//! What large cases and long cases cost.

use crate::workbench::{Workbench, bounded, ratio};

const OBJECT: &str = "pub struct Doubler; impl Doubler { pub fn new() -> Self; pub fn twice(&self, n: i64) -> i64; }";
/// A language, its extension, the entry as a function, and as an object.
const ENTRIES: [[&str; 4]; 3] = [
    [
        "Rust",
        "rs",
        "pub fn twice(n: i64) -> i64 { 2 * n }",
        "pub struct Doubler; impl Doubler { pub fn new() -> Self { Self } pub fn twice(&self, n: i64) -> i64 { 2 * n } }",
    ],
    [
        "Python",
        "py",
        "def twice(n): return 2 * n",
        "class Doubler:\n    def twice(self, n): return 2 * n",
    ],
    [
        "Java",
        "java",
        "class Twice { static long twice(long n) { return 2 * n; } }",
        "class Doubler { long twice(long n) { return 2 * n; } }",
    ],
];

pub fn per_step() {
    const SIZES: [usize; 2] = [100, 10_000];
    let bench = Workbench::new();
    for size in SIZES {
        let head = |interface| format!("format = 1\ntitle = 'Twice'\ninterface = '{interface}'\n");
        let case = |n| {
            format!(
                "[[case]]\nname = 'c{n}'\ninput = {{ n = {n} }}\nexpect = {}\n",
                2 * n
            )
        };
        let step = |n| {
            format!(
                "{{ call = 'twice', input = {{ n = {n} }}, expect = {} }},",
                2 * n
            )
        };
        let of_ten = |n| {
            format!(
                "[[case]]\nname = 'c{n}'\nsteps = [{}]\n",
                (n..n + 10).map(step).collect::<String>()
            )
        };
        let cases: String = (0..size).map(case).collect();
        bench.write(
            &format!("katas/f{size}/kata.toml"),
            head("pub fn twice(n: i64) -> i64;") + &cases,
        );
        let cases: String = (0..size).step_by(10).map(of_ten).collect();
        bench.write(&format!("katas/o{size}/kata.toml"), head(OBJECT) + &cases);
        for [_, extension, function, object] in ENTRIES {
            bench.write(
                &format!("submissions/f{size}/{extension}.{extension}"),
                function,
            );
            bench.write(
                &format!("submissions/o{size}/{extension}.{extension}"),
                object,
            );
        }
    }
    for [name, extension, ..] in ENTRIES {
        if bench.has(
            name,
            &format!("kata judge o100 {extension} | grep accepted"),
        ) {
            let scripts = ["f100", "f10000", "o100", "o10000"]
                .map(|kata| format!("kata judge {kata} {extension}"));
            let [few_cases, cases, few_steps, steps] =
                bench.medians(7, scripts.each_ref().map(String::as_str));
            let further = |few, many| (many - few) / (SIZES[1] - SIZES[0]) as f64;
            let work = format!("each further step, in cases of ten, {name}");
            ratio(
                &work,
                further(few_steps, steps),
                ("a function case", further(few_cases, cases)),
                Some(2.0),
            );
        }
    }
}

pub fn two_gigabytes_of_inputs() {
    let bench = Workbench::new();
    bench.write(
        "katas/big/kata.toml",
        "format = 1\ntitle = 'Count'\ninterface = 'stdio'\n",
    );
    bench.write("input", "1234567 9\n".repeat(2_000_000));
    bench.write(
        "count.c",
        "#include <stdio.h>\nint main(void) { static char part[1 << 16]; size_t all = 0, got;\n\
         while ((got = fread(part, 1, sizeof part, stdin))) all += got;\nprintf(\"%zu\\n\", all); return 0; }\n",
    );
    bench.output(
        "mkdir -p katas/big/cases/all; \
         for n in $(seq 100); do ln input katas/big/cases/all/$n.in; echo 20000000 > katas/big/cases/all/$n.ans; done",
    );
    // GNU time would count the compiler too, so the entry is built beforehand.
    bench.output("kata judge big count.c");
    let timed =
        |command: &str| format!("env time -f %M -o peak kata {command} > /dev/null; cat peak");
    let served = "kata serve --listen 127.0.0.1:0 > log 2>&1 & trap 'kill $!' EXIT; \
        until address=$(grep -o 'http://[0-9.:]*' log); do sleep 0.1; done; \
        curl -fsS $address/katas/big > /dev/null; awk '/VmHWM/ { print $2 }' /proc/$!/status";
    let commands = [
        ("list", timed("list"), 60.0),
        ("submit", timed("submit big counter count.c"), 60.0),
        ("serve", served.to_owned(), 60.0),
        ("judge", timed("judge big count.c"), 200.0),
    ];
    for (command, script, most) in commands {
        let kib: f64 = bench.output(&script).trim().parse().expect("a number");
        bounded(
            &format!("memory of `kata {command}`, 100 inputs of 20 MB"),
            kib * 1024e-6,
            most,
            |mb| format!("{mb:.0} MB"),
        );
    }
}
