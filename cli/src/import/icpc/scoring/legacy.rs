//! Points by the legacy format's default grader.
//!
//! Each folder gets a verdict and a score from those of its parts, and one that is not accepted scores nothing.
//! A folder that adds up other folders is cut into their sets. Any other becomes one set.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::score::Scale;

use super::{MAX_POINTS, Set, Worth, unbounded, unlike_a_kata, whole};
use crate::import::icpc::data::{Folder, SAMPLES};
use crate::import::icpc::package::Package;
use crate::import::icpc::validators::Scorer;
use crate::import::icpc::yaml;

const STOPS_EARLY: &str =
    "keeps the points of the cases before its first failure, and of no later one";

/// The settings of one folder, which inherits each that it lacks.
struct Grader<'p> {
    package: &'p Package,
    scorer: Scorer,
    flags: Vec<String>,
    accept_score: f64,
    breaks: bool,
    /// The upper end of `range`.
    highest: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Sum,
    Average,
    Min,
    Max,
}

/// What a folder is cut into.
struct Part<'a> {
    sets: Vec<Set<'a>>,
    /// The sets that an entry must pass for the folder to be accepted. `None` if any one of its cases may do.
    gate: Option<Vec<String>>,
}

pub fn sets<'a>(
    package: &Package,
    data: &'a Folder,
    scorer: Scorer,
) -> Result<Vec<Set<'a>>, Diagnostic> {
    let defaults = Grader {
        package,
        scorer,
        flags: Vec::new(),
        accept_score: 1.0,
        breaks: true,
        highest: f64::INFINITY,
    };
    defaults.within(data)?.cut_top(data)
}

impl Grader<'_> {
    fn within(&self, folder: &Folder) -> Result<Self, Diagnostic> {
        let settings = &folder.settings;
        if settings
            .get("grading")
            .is_some_and(|grading| grading == "custom")
        {
            return Err(unlike_a_kata(
                self.package,
                folder,
                "has a grader of its own",
            ));
        }
        if settings
            .number("reject_score", -MAX_POINTS..=MAX_POINTS)?
            .is_some_and(|score| score != 0.0)
        {
            return Err(unlike_a_kata(
                self.package,
                folder,
                "gives a `reject_score` to a failed case",
            ));
        }
        let upper_end = |range: &serde_json::Value| yaml::words(range)?.get(1)?.parse::<f64>().ok();
        Ok(Self {
            flags: settings
                .read("grader_flags", "words", yaml::words)?
                .unwrap_or_else(|| self.flags.clone()),
            accept_score: settings
                .number("accept_score", 0.0..=MAX_POINTS)?
                .unwrap_or(self.accept_score),
            breaks: settings
                .get("on_reject")
                .map_or(self.breaks, |action| action == "break"),
            highest: settings
                .read("range", "two numbers, such as `0 100`", upper_end)?
                .unwrap_or(self.highest),
            ..*self
        })
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|own| own == flag)
    }

    /// Whether the folder may be accepted though a part of it is not.
    fn is_lenient(&self) -> bool {
        self.has("always_accept") || self.has("accept_if_any_accepted")
    }

    fn mode(&self) -> Mode {
        let named = |flag: &String| match flag.as_str() {
            "sum" => Some(Mode::Sum),
            "avg" => Some(Mode::Average),
            "min" => Some(Mode::Min),
            "max" => Some(Mode::Max),
            _ => None,
        };
        self.flags.iter().rev().find_map(named).unwrap_or(Mode::Sum)
    }

    /// The highest score of the folder.
    fn best(&self, folder: &Folder) -> Result<f64, Diagnostic> {
        if self.scorer == Scorer::Validator {
            return if self.highest.is_finite() {
                Ok(self.highest)
            } else {
                Err(unbounded(self.package, folder, "range"))
            };
        }
        let mut scores = vec![self.accept_score; folder.cases.len()];
        for inner in &folder.folders {
            scores.push(self.within(inner)?.best(inner)?);
        }
        Ok(match self.mode() {
            Mode::Sum => scores.iter().sum(),
            Mode::Average => scores.iter().sum::<f64>() / scores.len() as f64,
            Mode::Min => scores.into_iter().fold(f64::INFINITY, f64::min),
            Mode::Max => scores.into_iter().fold(0.0, f64::max),
        })
    }

    /// `data/`, which has the secret data, and before that perhaps the samples.
    fn cut_top<'a>(&self, data: &'a Folder) -> Result<Vec<Set<'a>>, Diagnostic> {
        let [samples, secret] = &data.folders[..] else {
            return Ok(self
                .within(&data.folders[0])?
                .cut(&data.folders[0], 1.0)?
                .sets);
        };
        let (of_samples, of_secret) = (self.within(samples)?, self.within(secret)?);
        let samples_matter = match self.mode() {
            _ if self.has("ignore_sample") => self.breaks,
            Mode::Sum | Mode::Average => return Ok(self.split(data, 1.0)?.sets),
            Mode::Min
                if self.scorer == Scorer::Settings
                    && of_samples.best(samples)? >= of_secret.best(secret)? =>
            {
                true
            }
            Mode::Max if of_samples.best(samples)? == 0.0 => self.breaks || !self.is_lenient(),
            Mode::Min | Mode::Max => {
                return Err(unlike_a_kata(
                    self.package,
                    data,
                    "may take the score of the samples for its own",
                ));
            }
        };
        let (first, mut rest) = (of_samples.cut(samples, 0.0)?, of_secret.cut(secret, 1.0)?);
        if samples_matter {
            self.require(data, &mut rest.sets, &first.gate)?;
        }
        Ok(first.sets.into_iter().chain(rest.sets).collect())
    }

    /// `weight` is what a point here is worth in the end.
    fn cut<'a>(&self, folder: &'a Folder, weight: f64) -> Result<Part<'a>, Diagnostic> {
        let adds = matches!(self.mode(), Mode::Sum | Mode::Average);
        if adds && !folder.folders.is_empty() && folder.path != SAMPLES {
            return self.split(folder, weight);
        }
        let best = if weight == 0.0 {
            0.0
        } else {
            self.best(folder)?
        };
        let worth = if best > 0.0 {
            self.worth(folder, best, weight)?
        } else {
            Worth::default()
        };
        Ok(Part {
            sets: vec![whole(folder, worth)],
            gate: self.gate(Some(vec![folder.path.clone()])),
        })
    }

    /// The folder's gate, given the one for passing all its parts.
    fn gate(&self, of_all_parts: Option<Vec<String>>) -> Option<Vec<String>> {
        if self.has("always_accept") {
            Some(Vec::new())
        } else if self.has("accept_if_any_accepted") {
            None
        } else {
            of_all_parts
        }
    }

    /// What a folder is worth as one set.
    fn worth(&self, folder: &Folder, best: f64, weight: f64) -> Result<Worth, Diagnostic> {
        let (mode, cases) = (self.mode(), folder.all_cases().len() as f64);
        let all_or_nothing = self.goes_by_worst_case(folder)?;
        if !all_or_nothing && (!folder.folders.is_empty() || mode == Mode::Max) {
            return Err(unlike_a_kata(
                self.package,
                folder,
                "takes the least or the best of partial scores",
            ));
        }
        if !all_or_nothing && self.is_lenient() && self.breaks {
            return Err(unlike_a_kata(self.package, folder, STOPS_EARLY));
        }
        let (full, most) = match mode {
            Mode::Sum => (best / cases, best),
            Mode::Average => (best, best * cases),
            Mode::Min | Mode::Max => (best, best),
        };
        let scale = Scale {
            full,
            most,
            default: self.accept_score.min(most),
        };
        Ok(Worth {
            points: weight * best,
            all_or_nothing,
            requires: if all_or_nothing || self.is_lenient() {
                Vec::new()
            } else {
                vec![folder.path.clone()]
            },
            scale: (self.scorer == Scorer::Validator).then_some(scale),
        })
    }

    /// Whether the folder's score follows from its worst case alone.
    fn goes_by_worst_case(&self, folder: &Folder) -> Result<bool, Diagnostic> {
        for inner in &folder.folders {
            if !self.within(inner)?.goes_by_worst_case(inner)? {
                return Ok(false);
            }
        }
        let is_pass_fail = self.scorer == Scorer::Settings && !self.is_lenient();
        Ok(is_pass_fail || self.mode() == Mode::Min || folder.all_cases().len() == 1)
    }

    /// Cuts a folder that adds up its parts.
    fn split<'a>(&self, folder: &'a Folder, weight: f64) -> Result<Part<'a>, Diagnostic> {
        let count = folder.cases.len() + folder.folders.len();
        let each = if self.mode() == Mode::Average {
            weight / count as f64
        } else {
            weight
        };
        let mut parts = Vec::new();
        if !folder.cases.is_empty() {
            parts.push(self.own_cases(folder, each)?);
        }
        for inner in &folder.folders {
            parts.push(self.within(inner)?.cut(inner, each)?);
        }
        let gates: Vec<_> = parts.iter().map(|part| part.gate.clone()).collect();
        for (index, part) in parts.iter_mut().enumerate() {
            for (other, gate) in gates.iter().enumerate() {
                let is_needed = if self.is_lenient() {
                    self.breaks && other < index
                } else {
                    other != index
                };
                if is_needed {
                    self.require(folder, &mut part.sets, gate)?;
                }
            }
        }
        let sets: Vec<Set> = parts.into_iter().flat_map(|part| part.sets).collect();
        // Groups that only inherit the range of the whole do not say how it is shared.
        let points: f64 = sets.iter().map(|set| set.worth.points).sum();
        if self.scorer == Scorer::Validator && points > weight * self.highest + 0.01 {
            let error = self.package.files.error(
                &folder.path,
                "the ranges of this group's parts add up to over its own",
            );
            return Err(error.help("give each folder in it a `range`, in a copy of the package"));
        }
        let of_all_parts = gates
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .map(|gates| gates.concat());
        Ok(Part {
            sets,
            gate: self.gate(of_all_parts),
        })
    }

    /// The cases that lie beside other folders.
    fn own_cases<'a>(&self, folder: &'a Folder, weight: f64) -> Result<Part<'a>, Diagnostic> {
        if self.scorer == Scorer::Validator {
            return Err(unlike_a_kata(
                self.package,
                folder,
                "has both folders and cases with scores of their own",
            ));
        }
        if self.is_lenient() && self.breaks {
            return Err(unlike_a_kata(self.package, folder, STOPS_EARLY));
        }
        let points = weight * self.accept_score * folder.cases.len() as f64;
        let worth = Worth {
            points,
            all_or_nothing: !self.is_lenient(),
            ..Worth::default()
        };
        let set = Set {
            path: &folder.path,
            cases: folder.cases.iter().collect(),
            worth,
        };
        Ok(Part {
            sets: vec![set],
            gate: Some(vec![folder.path.clone()]),
        })
    }

    fn require(
        &self,
        folder: &Folder,
        sets: &mut [Set],
        gate: &Option<Vec<String>>,
    ) -> Result<(), Diagnostic> {
        for set in sets.iter_mut().filter(|set| set.worth.points > 0.0) {
            let Some(paths) = gate else {
                return Err(unlike_a_kata(
                    self.package,
                    folder,
                    "needs any one case of a part to pass for another to count",
                ));
            };
            set.worth.requires.extend_from_slice(paths);
        }
        Ok(())
    }
}
