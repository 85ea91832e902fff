//! The problems.yaml of a contest, which lies beside its packages or beside their folder `problems/`.

use std::path::Path;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::file;

use super::yaml::{self, Yaml};

const FILE: &str = "problems.yaml";
const MAX_BYTES: u64 = 1 << 20;

/// What it says of the package at `path`, which is nothing if it is absent or does not list it.
pub fn entry_of(path: &Path) -> Result<Yaml, Diagnostic> {
    // A link keeps its own name and place, but `.` has neither.
    let whole = if path.file_name().is_some() {
        std::path::absolute(path)
    } else {
        path.canonicalize()
    };
    let whole = whole.map_err(|error| Diagnostic::unreadable(path, &error))?;
    let name = if whole.is_dir() {
        whole.file_name()
    } else {
        whole.file_stem()
    };
    let (Some(name), Some(folder)) = (name, whole.parent()) else {
        return Ok(Yaml::default());
    };
    let above = folder.parent().filter(|_| folder.ends_with("problems"));
    let Some(list) = [folder]
        .into_iter()
        .chain(above)
        .map(|folder| folder.join(FILE))
        .find(|list| list.is_file())
    else {
        return Ok(Yaml::default());
    };
    let mut yaml = Yaml::parse_any(list.clone(), file::read_text(&list, &list, MAX_BYTES)?)?;
    // The key `problems` and `short-name` are those of the older contests.
    let problems = yaml.get("problems").unwrap_or(&yaml.top).as_array();
    let is_ours = |problem: &&serde_json::Value| {
        ["id", "short-name"]
            .iter()
            .any(|key| yaml::scalar(&problem[key]).is_some_and(|id| name == id.as_str()))
    };
    yaml.top = problems
        .into_iter()
        .flatten()
        .find(is_ours)
        .cloned()
        .unwrap_or_default();
    Ok(yaml)
}
