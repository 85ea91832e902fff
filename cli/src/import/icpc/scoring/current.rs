//! Points by the format 2025-09: `max_score`, `score_aggregation` and `require_pass`.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::score::Scale;

use super::{MAX_POINTS, Set, Worth, unbounded, unlike_a_kata, whole};
use crate::import::icpc::data::{Folder, SAMPLES, SECRET};
use crate::import::icpc::package::Package;
use crate::import::icpc::yaml;

#[derive(Clone, Copy, PartialEq)]
enum Aggregation {
    PassFail,
    Sum,
    Min,
}

struct Cutter<'a, 'p> {
    package: &'p Package,
    has_validator: bool,
    sets: Vec<Set<'a>>,
}

pub fn sets<'a>(
    package: &Package,
    data: &'a Folder,
    has_validator: bool,
) -> Result<Vec<Set<'a>>, Diagnostic> {
    let mut cutter = Cutter {
        package,
        has_validator,
        sets: Vec::new(),
    };
    for folder in &data.folders {
        if folder.path == SAMPLES {
            cutter.sets.push(whole(folder, Worth::default()));
        } else {
            cutter.cut(folder, &[])?;
        }
    }
    Ok(cutter.sets)
}

/// The first of `names` that the folder sets. The later ones are those of the format's drafts.
fn key(folder: &Folder, names: &[&'static str]) -> &'static str {
    names
        .iter()
        .find(|name| folder.settings.get(name).is_some())
        .unwrap_or(&names[0])
}

fn sets_scoring(folder: &Folder) -> bool {
    ["max_score", "score_aggregation", "require_pass", "scoring"]
        .iter()
        .any(|key| folder.settings.get(key).is_some())
}

fn aggregation(folder: &Folder) -> Result<Aggregation, Diagnostic> {
    let known = |word: &serde_json::Value| match yaml::scalar(word)?.as_str() {
        "pass-fail" => Some(Aggregation::PassFail),
        "sum" => Some(Aggregation::Sum),
        "min" => Some(Aggregation::Min),
        _ => None,
    };
    let key = key(folder, &["score_aggregation", "scoring.aggregation"]);
    let default = if folder.path == SECRET {
        Aggregation::Sum
    } else {
        Aggregation::PassFail
    };
    Ok(folder
        .settings
        .read(key, "`pass-fail`, `sum` or `min`", known)?
        .unwrap_or(default))
}

impl<'a> Cutter<'a, '_> {
    /// `inherited` is what the folders above require.
    fn cut(&mut self, folder: &'a Folder, inherited: &[String]) -> Result<(), Diagnostic> {
        let requires = [inherited, &self.required(folder)?].concat();
        let has_groups = folder.cases.is_empty()
            && folder
                .folders
                .iter()
                .all(|group| group.settings.top.is_object());
        if !has_groups && let Some(group) = folder.folders.iter().find(|group| sets_scoring(group))
        {
            let why = format!("holds cases of no group beside the group {}", group.path);
            return Err(unlike_a_kata(self.package, folder, &why));
        }
        let aggregation = aggregation(folder)?;
        let points = match aggregation {
            Aggregation::Sum if has_groups => {
                return folder
                    .folders
                    .iter()
                    .try_for_each(|group| self.cut(group, &requires));
            }
            Aggregation::Min if has_groups => self.least_of_groups(folder)?,
            _ => self.max_score(folder)?,
        };
        let full = match aggregation {
            Aggregation::Sum => Some(points / folder.all_cases().len() as f64),
            Aggregation::Min if !has_groups => Some(points),
            Aggregation::Min | Aggregation::PassFail => None,
        };
        let scale = full.filter(|_| self.has_validator).map(|full| Scale {
            full,
            most: full,
            default: full,
        });
        let all_or_nothing = aggregation != Aggregation::Sum;
        self.sets.push(whole(
            folder,
            Worth {
                points,
                all_or_nothing,
                requires,
                scale,
            },
        ));
        Ok(())
    }

    fn max_score(&self, folder: &Folder) -> Result<f64, Diagnostic> {
        let key = key(folder, &["max_score", "scoring.score"]);
        let bound = match folder.settings.get(key) {
            Some(score) if score == "unbounded" => None,
            None if folder.path == SECRET => Some(100.0),
            _ => folder.settings.number(key, 0.0..=MAX_POINTS)?,
        };
        bound.ok_or_else(|| unbounded(self.package, folder, "max_score"))
    }

    fn least_of_groups(&self, folder: &Folder) -> Result<f64, Diagnostic> {
        let mut least = MAX_POINTS;
        for group in &folder.folders {
            if aggregation(group)? != Aggregation::PassFail {
                return Err(unlike_a_kata(
                    self.package,
                    folder,
                    "takes the least of its groups' partial scores",
                ));
            }
            least = least.min(self.max_score(group)?);
        }
        Ok(least)
    }

    /// The sets that its `require_pass` names. The format has them come before it.
    fn required(&self, folder: &Folder) -> Result<Vec<String>, Diagnostic> {
        let key = key(
            folder,
            &[
                "require_pass",
                "scoring.require_pass",
                "scoring.require-pass",
            ],
        );
        let mut paths = Vec::new();
        for name in folder.settings.words(key)? {
            let (path, before) = (format!("data/{}/", name.trim_end_matches('/')), paths.len());
            let named = self
                .sets
                .iter()
                .filter(|set| format!("{}/", set.path).starts_with(&path));
            for set in named {
                paths.push(set.path.to_owned());
                // A group that is barred has not passed.
                paths.extend(set.worth.requires.iter().cloned());
            }
            // A package need not have samples.
            if paths.len() == before && name != "sample" {
                let error = folder.settings.error(
                    key,
                    format!("`{name}` is no group that comes before this one"),
                );
                return Err(error.help("write `sample`, or a name such as `secret/group1`"));
            }
        }
        Ok(paths)
    }
}
