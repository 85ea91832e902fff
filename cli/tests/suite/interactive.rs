//! Programs that follow the ICPC protocol: interactors, and validators of output and input.

mod blame;
mod commands;
mod languages;
mod transcript;
mod validators;

use crate::fixture::Contest;

const INTERACTOR: &str = "katas/k/output_validator/interactor.c";

/// Sends the numbers of its input one by one, and wants the double of each. A negative one makes it misbehave.
const ASKS_FOR_DOUBLES: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
static void leave(const char *folder, const char *name, const char *message) {
    char path[4096];
    snprintf(path, sizeof path, "%s%s", folder, name);
    FILE *file = fopen(path, "w");
    fputs(message, file);
    fclose(file);
}
int main(int count, char **arguments) {
    FILE *input = fopen(arguments[1], "r");
    long asked, given;
    while (fscanf(input, "%ld", &asked) == 1) {
        if (asked == -1) return 0;
        if (asked == -2) for (;;) printf("%1000d\n", 1);
        if (asked == -3) for (;;) {}
        if (asked == -4) for (;;) sleep(1);
        if (asked == -5) { for (clock_t until = clock() + CLOCKS_PER_SEC * 3 / 5; clock() < until;) {} continue; }
        printf("%ld\n", asked);
        fflush(stdout);
        if (scanf("%ld", &given) != 1 || given != 2 * asked) {
            leave(arguments[3], "teammessage.txt", "not the double");
            leave(arguments[3], "judgemessage.txt", "a secret remark");
            puts("no");
            return 43;
        }
    }
    puts("0");
    return 42;
}
"#;

/// The loop of a right entry in C.
const DOUBLES: &str =
    r#"while (scanf("%ld", &n) == 1 && n) { printf("%ld\n", 2 * n); fflush(stdout); }"#;

fn in_c(body: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\nint main(void) {{ long n; {body} return 0; }}\n"
    )
}

fn with_format_2(interface: &str, rest: &str) -> Contest {
    let contest = Contest::empty();
    contest.write(
        "katas/k/kata.toml",
        format!("format = 2\ntitle = 'K'\ninterface = '{interface}'\n{rest}"),
    );
    contest
}

/// With an interactive kata `k`, whose one case has this input.
fn doubling(input: &str, settings: &str) -> Contest {
    let contest = with_format_2(
        "interactive",
        &format!("{settings}\n[[case]]\nname = 'c'\ninput = '{input}'\n"),
    );
    contest.write(INTERACTOR, ASKS_FOR_DOUBLES);
    contest
}
