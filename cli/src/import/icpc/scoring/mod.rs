//! Cuts the tree of test data into flat sets of cases, each with its points.
//!
//! An entry must earn from the sets just what the package gives it. Where they cannot say that, the package is refused.

mod current;
mod legacy;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::score::Scale;

use super::data::{Case, Folder, SAMPLES};
use super::draft::Draft;
use super::package::{Kind, Package, Version};
use super::validators::Validators;

const MAX_POINTS: f64 = 1e6;
const LEGACY_KEYS: [&str; 3] = ["accept_score", "grader_flags", "range"];

#[derive(Clone, Default)]
pub struct Worth {
    pub points: f64,
    pub all_or_nothing: bool,
    /// The paths of the sets that an entry must pass to earn these points.
    pub requires: Vec<String>,
    /// Present if the output validator scores the cases.
    pub scale: Option<Scale>,
}

pub struct Set<'a> {
    /// The folder that it stands for.
    pub path: &'a str,
    pub cases: Vec<&'a Case>,
    pub worth: Worth,
}

pub fn sets<'a>(
    package: &Package,
    data: &'a Folder,
    validators: &Validators,
    draft: &mut Draft,
) -> Result<Vec<Set<'a>>, Diagnostic> {
    if !package.is(Kind::Scoring) {
        return Ok(unscored(data));
    }
    for key in ["grading.objective", "scoring.objective"] {
        if package
            .settings
            .get(key)
            .is_some_and(|objective| objective == "min")
        {
            let error = package.settings.error(
                key,
                "the least score wins in this problem, and the highest in a kata",
            );
            return Err(error.help("choose another problem"));
        }
    }
    let mut sets = if package.version == Version::Legacy || has_legacy_keys(data) {
        legacy::sets(package, data, validators.scorer)?
    } else {
        current::sets(package, data, validators.has_output)?
    };
    for Set { worth, .. } in &mut sets {
        if worth.points > MAX_POINTS {
            return Err(unlike_a_kata(
                package,
                data,
                &format!("has a group worth over {MAX_POINTS} points"),
            ));
        }
        worth.points = (worth.points * 100.0).round() / 100.0;
    }
    if sets.iter().all(|set| set.worth.points == 0.0) {
        draft.note("no group has a highest score above 0, so the kata has no points");
        return Ok(unscored(data));
    }
    Ok(sets)
}

fn whole(folder: &Folder, worth: Worth) -> Set<'_> {
    Set {
        path: &folder.path,
        cases: folder.all_cases(),
        worth,
    }
}

fn unscored(folder: &Folder) -> Vec<Set<'_>> {
    if folder.path == SAMPLES {
        return vec![whole(folder, Worth::default())];
    }
    let own = Set {
        path: &folder.path,
        cases: folder.cases.iter().collect(),
        worth: Worth::default(),
    };
    [own]
        .into_iter()
        .chain(folder.folders.iter().flat_map(unscored))
        .collect()
}

/// Drafts of the current format still had the legacy grader.
fn has_legacy_keys(folder: &Folder) -> bool {
    LEGACY_KEYS
        .iter()
        .any(|key| folder.settings.get(key).is_some())
        || folder.folders.iter().any(has_legacy_keys)
}

/// `key` is the setting that would give the bound.
fn unbounded(package: &Package, folder: &Folder, key: &str) -> Diagnostic {
    let error = package.files.error(
        &folder.path,
        "this group's score has no upper bound, and a kata's points need one",
    );
    error.help(format!("give it a `{key}`, in a copy of the package"))
}

/// `rule` ends the sentence "a kata cannot score a group that".
fn unlike_a_kata(package: &Package, folder: &Folder, rule: &str) -> Diagnostic {
    let error = package.files.error(
        &folder.path,
        format!("a kata cannot score a group that {rule}"),
    );
    error.help("change its scoring in a copy of the package, or choose another problem")
}
