//! The pictures that a statement shows. They go under the kata's `images/`.

use std::collections::{BTreeMap, BTreeSet};

use crate::import::icpc::draft::{Draft, Names};
use crate::import::icpc::files::{base_name, split_name};
use crate::import::icpc::package::Package;
use crate::site;

const MAX_BYTES: u64 = 32 << 20;
/// The better first. A page cannot show the last.
const FORMATS: [&str; 7] = ["png", "jpg", "jpeg", "svg", "gif", "webp", "pdf"];

#[derive(Default)]
pub struct Pictures {
    names: Names,
    /// The path in the kata, by the path in the package.
    placed: BTreeMap<String, String>,
    missing: BTreeSet<String>,
}

impl Pictures {
    /// The path in the kata of what a statement in `folder` calls `name`, with or without an extension.
    pub fn place(&mut self, package: &Package, folder: &str, name: &str) -> Option<String> {
        let path = format!("{folder}/{}", name.trim().trim_start_matches("./"));
        let stem = path.strip_suffix(".pdf").unwrap_or(&path);
        let guesses = FORMATS
            .iter()
            .flat_map(|format| [format.to_string(), format.to_uppercase()]);
        let mut paths = [stem.to_owned()]
            .into_iter()
            .chain(guesses.map(|format| format!("{stem}.{format}")));
        let format = |path: &str| split_name(path).1.to_lowercase();
        let Some(path) =
            paths.find(|path| package.files.has(path) && FORMATS.contains(&format(path).as_str()))
        else {
            self.missing.insert(name.to_owned());
            return None;
        };
        let take = |path: &String| {
            format!(
                "images/{}",
                self.names
                    .take(split_name(base_name(path)).0, &format!(".{}", format(path)))
            )
        };
        Some(self.placed.entry(path).or_insert_with_key(take).clone())
    }

    pub fn copy(self, package: &Package, draft: &mut Draft) -> anyhow::Result<()> {
        for (from, to) in &self.placed {
            draft.write(to, package.files.bytes(from, MAX_BYTES)?)?;
            if package.files.size(from) > site::EMBEDDED_BYTES {
                draft.note(format!(
                    "{to} is over 2 MiB, so pages leave it out: make it smaller"
                ));
            } else if to.ends_with(".pdf") {
                draft.note(format!(
                    "{to} is only linked, since a page cannot show a PDF: convert it to PNG or SVG"
                ));
            }
        }
        self.missing.iter().for_each(|name| {
            draft.leave_out(name, "as pictures that are not beside the statement")
        });
        Ok(())
    }
}
