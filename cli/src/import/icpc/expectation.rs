//! What a submission is expected to get: by its folder, by submissions.yaml, or by DOMjudge's comment.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::text;
use serde_json::Value;

use super::package::{Package, Version};
use super::yaml::{self, Yaml};

const ALL: &[&str] = &["AC", "WA", "TLE", "RTE"];
const FAILURES: &[&str] = &["WA", "TLE", "RTE"];
const OWN_KEYS: [&str; 7] = [
    "permitted",
    "required",
    "authors",
    "language",
    "entrypoint",
    "model_solution",
    "use_for_time_limit",
];
/// Patterns that one with braces may stand for.
const MAX_PATTERNS: usize = 256;

#[derive(Debug, PartialEq)]
pub enum Expectation {
    Right,
    /// With the words for its `kata: expect` line, unless any failure will do.
    Wrong(Option<String>),
    /// It may pass, and it may fail.
    Open,
}

/// Every case must get a permitted verdict, and some case must get a required one.
struct Rule {
    permitted: Vec<&'static str>,
    required: Vec<&'static str>,
}

pub struct Expectations {
    version: Version,
    settings: Yaml,
}

impl Expectations {
    pub fn read(package: &Package) -> Result<Self, Diagnostic> {
        let settings = package.yaml("submissions/submissions.yaml")?;
        let mut patterns = settings
            .top
            .as_object()
            .into_iter()
            .flatten()
            .map(|(pattern, _)| pattern);
        if let Some(pattern) = patterns.find(|pattern| without_braces(pattern).is_none()) {
            let error = settings.error(
                pattern,
                format!("`{}` has too many choices", text::clip(pattern, 60)),
            );
            return Err(error.help("split it into several patterns, or use `*`"));
        }
        Ok(Self {
            version: package.version,
            settings,
        })
    }

    /// The entries of submissions.yaml for `path`, which is as in `accepted/a.py`.
    fn entries(&self, path: &str) -> Vec<(&String, &Value)> {
        self.settings
            .top
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(pattern, _)| matches(pattern, path))
            .collect()
    }

    /// Whether a score, a message or the verdicts of single groups are expected too.
    pub fn has_details(&self, path: &str) -> bool {
        let entries = self
            .entries(path)
            .into_iter()
            .filter_map(|(_, entry)| entry.as_object());
        entries
            .flatten()
            .any(|(key, _)| !OWN_KEYS.contains(&key.as_str()))
    }

    pub fn is_python_2(&self, path: &str) -> bool {
        self.entries(path)
            .iter()
            .any(|(_, entry)| entry["language"] == "python2")
    }

    pub fn sets_time_limit(&self, path: &str) -> bool {
        self.entries(path)
            .iter()
            .all(|(_, entry)| entry["use_for_time_limit"] != false)
    }

    /// Those of the `cases`, each as in `data/secret/1`, on which a wrong submission must have time to spare.
    pub fn cases_in_time<'a>(
        &self,
        path: &str,
        source: &str,
        cases: &[&'a str],
    ) -> Result<Vec<&'a str>, Diagnostic> {
        if self.version == Version::Legacy || !self.sets_time_limit(path) {
            return Ok(Vec::new());
        }
        let entries = self.entries(path);
        let is_never_slow = self
            .rules(path, source)?
            .iter()
            .any(|rule| !rule.permitted.contains(&"TLE"));
        if is_never_slow
            || entries
                .iter()
                .any(|(_, entry)| entry["use_for_time_limit"] == "lower")
        {
            return Ok(cases.to_vec());
        }
        let bounds = |rule: &Value| match yaml::words(&rule["permitted"]) {
            _ if rule["use_for_time_limit"] == "lower" => true,
            Some(permitted) => {
                rule["use_for_time_limit"] != false
                    && !permitted.iter().any(|verdict| verdict == "TLE")
            }
            None => false,
        };
        let of_some_cases = entries
            .iter()
            .filter_map(|(_, entry)| entry.as_object())
            .flatten();
        let patterns: Vec<&String> = of_some_cases
            .filter(|(_, rule)| bounds(rule))
            .map(|(pattern, _)| pattern)
            .collect();
        let is_meant = |case: &&str| {
            patterns
                .iter()
                .any(|pattern| matches(&format!("data/{pattern}"), case))
        };
        Ok(cases.iter().copied().filter(is_meant).collect())
    }

    pub fn of(&self, path: &str, source: &str) -> Result<Expectation, Diagnostic> {
        Ok(conclude(&self.rules(path, source)?))
    }

    fn rules(&self, path: &str, source: &str) -> Result<Vec<Rule>, Diagnostic> {
        let folder = path.split('/').next().unwrap_or(path);
        let mut rules = vec![domjudge_rule(source).unwrap_or_else(|| self.default_rule(folder))];
        for (pattern, entry) in self.entries(path) {
            // A folder's own name replaces its defaults, and any other pattern adds to them.
            if pattern != folder {
                rules.push(Rule {
                    permitted: ALL.into(),
                    required: ALL.into(),
                });
            }
            let index = if pattern == folder {
                0
            } else {
                rules.len() - 1
            };
            let Rule {
                permitted,
                required,
            } = &mut rules[index];
            for (key, verdicts) in [("permitted", permitted), ("required", required)] {
                let Some(written) = entry.get(key) else {
                    continue;
                };
                let known = |word: &String| ALL.iter().copied().find(|known| known == word);
                *verdicts = yaml::words(written)
                    .and_then(|words| words.iter().map(known).collect())
                    .ok_or_else(|| {
                        let error = self.settings.error(
                            key,
                            format!("`{key}` of `{pattern}` holds no known verdicts"),
                        );
                        error.help("write a list of AC, WA, TLE and RTE")
                    })?;
            }
        }
        Ok(rules)
    }

    fn default_rule(&self, folder: &str) -> Rule {
        let (permitted, required): (&[_], &[_]) = match (folder, self.version) {
            ("accepted", _) => (&["AC"], ALL),
            ("wrong_answer", _) => (&["AC", "WA"], &["WA"]),
            ("time_limit_exceeded", Version::Legacy) => (&["AC", "WA", "TLE"], &["TLE"]),
            ("time_limit_exceeded", Version::Current) => (&["AC", "TLE"], &["TLE"]),
            ("run_time_error", Version::Legacy) => (ALL, &["RTE"]),
            ("run_time_error", Version::Current) => (&["AC", "RTE"], &["RTE"]),
            ("brute_force", _) => (&["AC", "TLE", "RTE"], &["TLE", "RTE"]),
            ("rejected" | "partially_accepted", _) => (ALL, FAILURES),
            _ => (ALL, ALL),
        };
        Rule {
            permitted: permitted.into(),
            required: required.into(),
        }
    }
}

/// From a comment such as `@EXPECTED_RESULTS@: TIMELIMIT, RUN-ERROR`.
fn domjudge_rule(source: &str) -> Option<Rule> {
    let line = source
        .split_once("@EXPECTED_RESULTS@:")?
        .1
        .lines()
        .next()?
        .to_uppercase()
        .replace('_', "-");
    let names = [
        ("AC", ["CORRECT", "ACCEPTED"]),
        ("WA", ["WRONG-ANSWER", "NO-OUTPUT"]),
        ("TLE", ["TIMELIMIT", "TIME-LIMIT"]),
        ("RTE", ["RUN-ERROR", "RUN-TIME-ERROR"]),
    ];
    let named = names
        .into_iter()
        .filter(|(_, names)| names.iter().any(|name| line.contains(name)));
    let required: Vec<&str> = named.map(|(verdict, _)| verdict).collect();
    let permitted = if required == ["AC"] {
        vec!["AC"]
    } else {
        ALL.into()
    };
    (!required.is_empty()).then_some(Rule {
        permitted,
        required,
    })
}

fn conclude(rules: &[Rule]) -> Expectation {
    let permitted = |verdict: &&str| rules.iter().all(|rule| rule.permitted.contains(verdict));
    let failures: Vec<&str> = FAILURES.iter().copied().filter(permitted).collect();
    let must_fail = rules
        .iter()
        .filter(|rule| !permitted(&"AC") || !rule.required.contains(&"AC"));
    let required = must_fail.map(|rule| {
        Vec::from_iter(
            failures
                .iter()
                .filter(|&failure| rule.required.contains(failure)),
        )
    });
    let ours = |verdict: &&&str| match **verdict {
        "WA" => "wrong-answer",
        "TLE" => "time-limit",
        // The format has no verdict for memory: a program that runs out of it crashes.
        _ => "runtime-error or memory-limit",
    };
    match required.min_by_key(Vec::len) {
        None if failures.is_empty() => Expectation::Right,
        None => Expectation::Open,
        Some(required) if required.is_empty() => Expectation::Open,
        Some(required) if required.len() == FAILURES.len() => Expectation::Wrong(None),
        Some(required) => {
            let place = if required.len() < failures.len() {
                " on some case"
            } else {
                ""
            };
            Expectation::Wrong(Some(
                required.iter().map(ours).collect::<Vec<_>>().join(" or ") + place,
            ))
        }
    }
}

/// The patterns that one with `{a,b}` stands for, unless they are too many.
fn without_braces(pattern: &str) -> Option<Vec<String>> {
    let (mut pending, mut plain) = (vec![pattern.to_owned()], Vec::new());
    for _ in 0..MAX_PATTERNS {
        let Some(pattern) = pending.pop() else { break };
        match pattern
            .split_once('}')
            .and_then(|(start, after)| Some((start.rsplit_once('{')?, after)))
        {
            Some(((before, choices), after)) => pending.extend(
                choices
                    .split(',')
                    .take(MAX_PATTERNS)
                    .map(|choice| format!("{before}{choice}{after}")),
            ),
            None => plain.push(pattern),
        }
    }
    pending.is_empty().then_some(plain)
}

/// Whether a pattern, with `*` and `{a,b}`, matches a path or a folder above it.
fn matches(pattern: &str, path: &str) -> bool {
    without_braces(pattern)
        .into_iter()
        .flatten()
        .any(|pattern| {
            let mut names = path.split('/');
            pattern
                .trim_end_matches('/')
                .split('/')
                .all(|part| names.next().is_some_and(|name| fits(part, name)))
        })
}

fn fits(pattern: &str, name: &str) -> bool {
    let pieces: Vec<&str> = pattern.split('*').collect();
    let [first, middle @ .., last] = &pieces[..] else {
        return pattern == name;
    };
    let rest = name
        .strip_prefix(first)
        .and_then(|rest| rest.strip_suffix(last));
    rest.and_then(|rest| {
        middle
            .iter()
            .try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1))
    })
    .is_some()
}
