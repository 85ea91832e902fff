//! From nothing installed to a first verdict on one's own entry, by the wheel and by `cargo install`.

use crate::workbench::{Workbench, median, ratio};

/// Starts with an empty cache. The entry meets all the cases, the generated ones too.
const FIRST_VERDICT: &str = r#"
    export PATH="$PWD/bin:$PATH"
    test "$(command -v kata)" = "$PWD/bin/kata"
    kata init contest --lang python
    cd contest
    kata add poker
    kata start poker ana --lang python
    echo 'def winner(hand1, hand2): return "Tie"' > submissions/poker/ana.py
    kata judge poker | grep wrong-answer"#;

/// It takes the wheel that `WHEEL` names, or else builds one.
pub fn to_a_first_verdict() {
    let bench = Workbench::new();
    bench.output(
        r#"git clone --quiet "$REPO" clone
        cargo fetch --locked --manifest-path clone/Cargo.toml
        python3 -m venv tools
        tools/bin/pip install --quiet --requirement clone/.ci/package-requirements.txt
        if [ -n "${WHEEL:-}" ]; then
            mkdir dist
            (cd "$REPO"; cp "$WHEEL" "$OLDPWD/dist")
        else
            PATH="$PWD/tools/bin:$PATH" clone/.ci/package.py --out dist
            rm -r clone/target
        fi"#,
    );
    let by_wheel = format!(
        "cd \"$(mktemp -d wheel.XXXXXX)\"
        UV_TOOL_DIR=$PWD/tool UV_TOOL_BIN_DIR=$PWD/bin ../tools/bin/uv tool install --no-cache --offline ../dist/*.whl
        {FIRST_VERDICT}"
    );
    let by_cargo = format!(
        "mkdir cargo; cd cargo
        cargo install --locked --offline --path ../clone/cli --root .
        {FIRST_VERDICT}"
    );
    ratio(
        "from the wheel to a verdict on one's own entry",
        median((0..3).map(|_| bench.seconds(&by_wheel)).collect()),
        ("through `cargo install`", bench.seconds(&by_cargo)),
        Some(0.1),
    );
}
