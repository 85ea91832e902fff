//! The kata that `kata new` and `kata init` write. The build script reads this file too, to carry its programs.

/// Each file's path in the kata, and its text.
pub type Files = [(&'static str, &'static str); 9];

macro_rules! asset {
    ($($name:expr),*) => { include_str!(concat!("../assets/starter/", $($name),*)) };
}

/// The files of a new kata, with its programs in the language of this extension.
macro_rules! files {
    ($extension:literal) => {
        [
            ("kata.toml", asset!("kata.toml")),
            ("README.md", asset!("README.md")),
            ("cases/edges.toml", asset!("edges.toml")),
            (
                concat!("validator.", $extension),
                asset!("validator.", $extension),
            ),
            ("private/cases/hidden.toml", asset!("hidden.toml")),
            (
                concat!("private/reference.", $extension),
                asset!("solution.", $extension),
            ),
            (
                concat!("private/generator.", $extension),
                asset!("random_inputs.", $extension),
            ),
            (
                concat!("private/wrong/counts_every_copy.", $extension),
                asset!("counts_every_copy.", $extension),
            ),
            (
                concat!("private/wrong/forgets_last_run.", $extension),
                asset!("forgets_last_run.", $extension),
            ),
        ]
    };
}

pub const IN_RUST: Files = files!("rs");
pub const IN_PYTHON: Files = files!("py");

/// Only `kata init` writes these. A kata from `kata new` is rewritten, and would keep the starter's Portuguese.
pub const IN_PORTUGUESE: [(&str, &str); 2] = [
    ("README.pt-BR.md", asset!("README.pt-BR.md")),
    ("kata.pt-BR.toml", asset!("kata.pt-BR.toml")),
];
