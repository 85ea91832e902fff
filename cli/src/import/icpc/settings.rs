//! The text of kata.toml.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::score::Scale;
use toml_edit::{Array, InlineTable, Value};

use super::cases::Group;
use super::data::{Arguments, InputArguments};
use super::files::split_name;
use super::package::{Kind, Package};
use super::scoring::Worth;
use super::validators::Validators;

const MIB: f64 = 1_048_576.0;
const SWITCHES: [&str; 2] = ["case_sensitive", "space_change_sensitive"];
const TOLERANCES: [&str; 3] = [
    "float_tolerance",
    "float_absolute_tolerance",
    "float_relative_tolerance",
];

type Keys = Vec<(&'static str, Value)>;

pub struct Settings<'a> {
    pub package: &'a Package,
    pub title: &'a str,
    pub groups: &'a [Group],
    pub validators: &'a Validators,
}

fn table(name: &str, keys: &Keys) -> String {
    let lines: String = keys
        .iter()
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n[{name}]\n{lines}")
    }
}

fn list(words: &[String]) -> Value {
    Array::from_iter(words).into()
}

fn number(number: f64) -> Value {
    if number.fract() == 0.0 {
        (number as i64).into()
    } else {
        number.into()
    }
}

impl Settings<'_> {
    /// A limit that the package leaves open is the one that the format calls typical.
    pub fn text(&self, seconds: f64) -> Result<String, Diagnostic> {
        let (
            settings,
            Validators {
                has_output,
                several,
                inputs,
                ..
            },
        ) = (&self.package.settings, self.validators);
        let size = |key, range, default: f64| -> Result<Value, Diagnostic> {
            Ok(format!("{}MiB", settings.number(key, range)?.unwrap_or(default)).into())
        };
        let longest = self
            .groups
            .iter()
            .map(|group| group.longest_answer)
            .max()
            .unwrap_or(0);
        let limits = vec![
            ("time", format!("{seconds}s").into()),
            ("memory", size("limits.memory", 8.0..=65536.0, 2048.0)?),
            (
                "output",
                size(
                    "limits.output",
                    1.0..=256.0,
                    (2.0 * longest as f64 / MIB).ceil().max(8.0),
                )?,
            ),
        ];

        let common = self
            .groups
            .first()
            .map(|group| group.arguments.clone())
            .unwrap_or_default();
        let (compare, arguments) = (self.compare(&common)?, self.arguments(&common)?);
        let mut validation = Keys::new();
        if *has_output || !inputs.is_empty() {
            let seconds = settings
                .number("limits.validation_time", 1.0..=600.0)?
                .unwrap_or(60.0);
            validation.push(("time", format!("{seconds}s").into()));
            validation.push((
                "memory",
                size("limits.validation_memory", 8.0..=65536.0, 2048.0)?,
            ));
        }
        if !several.is_empty() {
            validation.push(("output_validators", list(several)));
        }
        let format = if validation.is_empty()
            && self
                .groups
                .iter()
                .all(|group| group.arguments.output == common.output)
        {
            1
        } else {
            2
        };
        validation.extend(
            arguments
                .iter()
                .filter(|(_, value)| value.as_array().is_none_or(|list| !list.is_empty()))
                .cloned(),
        );

        let (title, interface) = (
            Value::from(self.title),
            if self.package.is(Kind::Interactive) {
                "interactive"
            } else {
                "stdio"
            },
        );
        let mut text = format!(
            "#:schema ../_kata.schema.json\nformat = {format}\ntitle = {title}\ninterface = \"{interface}\"\n"
        );
        text += "icpc_rules = true\n";
        if *has_output || !inputs.is_empty() {
            text += "secret_validators = true\n";
        }
        text.extend([
            table("limits", &limits),
            table("compare", &compare),
            table("validation", &validation),
        ]);
        for group in self.groups {
            let mut keys = self.points(&group.worth);
            if !has_output && group.arguments.output != common.output {
                keys.push((
                    "compare",
                    InlineTable::from_iter(self.compare(&group.arguments)?).into(),
                ));
            }
            let own = self
                .arguments(&group.arguments)?
                .into_iter()
                .zip(&arguments);
            keys.extend(
                own.filter(|(own, common)| own.1.to_string() != common.1.to_string())
                    .map(|(own, _)| own),
            );
            text += &table(&format!("groups.{}", toml_edit::Key::new(&group.id)), &keys);
        }
        Ok(text)
    }

    fn points(&self, worth: &Worth) -> Keys {
        if worth.points == 0.0 {
            return Keys::new();
        }
        let mut keys = vec![("points", number(worth.points))];
        if worth.all_or_nothing {
            keys.push(("all_or_nothing", true.into()));
        }
        if !worth.requires.is_empty() {
            let required = self
                .groups
                .iter()
                .filter(|group| worth.requires.contains(&group.set));
            keys.push((
                "require_pass",
                Array::from_iter(required.map(|group| &group.id)).into(),
            ));
        }
        if let Some(Scale {
            full,
            most,
            default,
        }) = worth.scale
        {
            let others = [("most", most), ("default", default)]
                .into_iter()
                .filter(|(_, score)| *score != full);
            let scores = [("full", full)]
                .into_iter()
                .chain(others)
                .map(|(key, score)| (key, number(score)));
            keys.push(("score", InlineTable::from_iter(scores).into()));
        }
        keys
    }

    /// Those of problem.yaml come first.
    fn output_flags(&self, arguments: &Arguments) -> Result<Vec<String>, Diagnostic> {
        Ok([
            self.package.settings.words("validator_flags")?,
            arguments.output.clone(),
        ]
        .concat())
    }

    /// A key for each kind of validator that the kata has.
    fn arguments(&self, arguments: &Arguments) -> Result<Keys, Diagnostic> {
        let (
            mut keys,
            Validators {
                has_output, inputs, ..
            },
        ) = (Keys::new(), self.validators);
        if *has_output {
            keys.push((
                "output_validator_args",
                list(&self.output_flags(arguments)?),
            ));
        }
        let input = match &arguments.input {
            InputArguments::ForAll(words) => list(words),
            InputArguments::ByValidator(named) => {
                let own = |(theirs, ours): &(String, String)| {
                    let (_, words) = named
                        .iter()
                        .find(|(name, _)| name == theirs || split_name(name).0 == theirs)?;
                    Some((ours.clone(), list(words)))
                };
                InlineTable::from_iter(inputs.iter().filter_map(own)).into()
            }
        };
        keys.extend((!inputs.is_empty()).then_some(("input_validator_args", input)));
        Ok(keys)
    }

    /// The default validator's flags, as the keys of `[compare]`.
    fn compare(&self, arguments: &Arguments) -> Result<Keys, Diagnostic> {
        let flags = if self.validators.has_output {
            Vec::new()
        } else {
            self.output_flags(arguments)?
        };
        let (mut keys, mut words) = (Keys::new(), flags.iter());
        while let Some(word) = words.next() {
            let switch = SWITCHES
                .into_iter()
                .find(|key| key == word)
                .map(|key| (key, true.into()));
            let mut tolerance = || {
                let key = TOLERANCES.into_iter().find(|key| key == word)?;
                let number = words
                    .next()?
                    .parse::<f64>()
                    .ok()
                    .filter(|number| number.is_finite() && *number >= 0.0)?;
                Some((key, format!("{number:e}").parse().ok()?))
            };
            let (key, value) = switch.or_else(&mut tolerance).ok_or_else(|| {
                let message = format!(
                    "the default validator cannot take `{word}` in the flags `{}`",
                    flags.join(" ")
                );
                let help = format!(
                    "use {}, or a number after {}",
                    SWITCHES.join(", "),
                    TOLERANCES.join(", ")
                );
                match self.package.settings.words("validator_flags") {
                    Ok(own) if own.contains(word) => self
                        .package
                        .settings
                        .error("validator_flags", message)
                        .help(help),
                    _ => self.package.files.error("data", message).help(help),
                }
            })?;
            // A later flag replaces an earlier one, and `float_tolerance` stands for both of the others.
            keys.retain(|(known, _)| {
                *known != key && !(key == TOLERANCES[0] && TOLERANCES.contains(known))
            });
            keys.push((key, value));
        }
        Ok(keys)
    }
}
