//! A package's test data, as a tree of folders with their settings.

use kata_judge::internals::diagnostic::Diagnostic;

use super::files::{base_name, split_name};
use super::package::Package;
use super::yaml::{self, Yaml};

pub const SAMPLES: &str = "data/sample";
pub const SECRET: &str = "data/secret";
const MAX_DEPTH: usize = 16;

/// What the validators are told about a case.
#[derive(Clone, Default, PartialEq)]
pub struct Arguments {
    pub output: Vec<String>,
    pub input: InputArguments,
}

#[derive(Clone, PartialEq)]
pub enum InputArguments {
    ForAll(Vec<String>),
    ByValidator(Vec<(String, Vec<String>)>),
}

impl Default for InputArguments {
    fn default() -> Self {
        Self::ForAll(Vec::new())
    }
}

pub struct Case {
    /// Of its files in the package, without the extension.
    pub path: String,
    pub arguments: Arguments,
}

pub struct Folder {
    pub path: String,
    pub settings: Yaml,
    pub cases: Vec<Case>,
    /// Those that hold a case.
    pub folders: Vec<Folder>,
}

impl Folder {
    /// `data/`, with the samples and the secret data as its folders.
    pub fn read(package: &Package) -> Result<Self, Diagnostic> {
        let (settings, arguments) = settings(package, "data", &Arguments::default())?;
        let mut folders = vec![
            Self::at(package, SAMPLES, &arguments)?,
            Self::at(package, SECRET, &arguments)?,
        ];
        folders.retain(|folder| !folder.all_cases().is_empty());
        if !folders.iter().any(|folder| folder.path == SECRET) {
            let help = "add .in and .ans files; if the package has generators, run them with its own tools first";
            return Err(package
                .files
                .error(SECRET, "this package has no secret cases")
                .help(help));
        }
        Ok(Self {
            path: "data".to_owned(),
            settings,
            cases: Vec::new(),
            folders,
        })
    }

    fn at(package: &Package, path: &str, inherited: &Arguments) -> Result<Self, Diagnostic> {
        let files = &package.files;
        if path.split('/').count() > MAX_DEPTH {
            return Err(files
                .error(path, format!("this folder is over {MAX_DEPTH} deep"))
                .help("move its cases up"));
        }
        let (settings, arguments) = settings(package, path, inherited)?;
        let mut folder = Self {
            path: path.to_owned(),
            settings,
            cases: Vec::new(),
            folders: Vec::new(),
        };
        for child in files.children(path) {
            match (files.has(child), split_name(child)) {
                (true, (stem, "in")) => {
                    let own = package.yaml(&format!("{stem}.yaml"))?;
                    folder.cases.push(Case {
                        path: stem.to_owned(),
                        arguments: arguments.overridden(&own)?,
                    });
                }
                (true, _) => {}
                (false, (stem, "files")) if files.has(&format!("{stem}.in")) => {
                    let error = files.error(
                        child,
                        "this case gives files to a submission, and a kata cannot",
                    );
                    return Err(error.help("remove the case from a copy of the package"));
                }
                (false, _) => folder.folders.push(Self::at(package, child, &arguments)?),
            }
        }
        folder
            .folders
            .retain(|folder| !folder.all_cases().is_empty());
        Ok(folder)
    }

    /// The first settings here or below that give their flags to one output validator, by its name.
    pub fn choosing_a_validator(&self) -> Option<&Yaml> {
        if self.settings.get("output_validator_flags.name").is_some() {
            return Some(&self.settings);
        }
        self.folders.iter().find_map(Self::choosing_a_validator)
    }

    pub fn all_cases(&self) -> Vec<&Case> {
        self.cases
            .iter()
            .chain(self.folders.iter().flat_map(Self::all_cases))
            .collect()
    }
}

pub fn is_settings(path: &str) -> bool {
    ["test_group.yaml", "testdata.yaml"].contains(&base_name(path))
}

fn settings(
    package: &Package,
    folder: &str,
    inherited: &Arguments,
) -> Result<(Yaml, Arguments), Diagnostic> {
    let current = format!("{folder}/test_group.yaml");
    let settings = package.yaml(&if package.files.has(&current) {
        current
    } else {
        format!("{folder}/testdata.yaml")
    })?;
    let arguments = inherited.overridden(&settings)?;
    Ok((settings, arguments))
}

impl Arguments {
    fn overridden(&self, settings: &Yaml) -> Result<Self, Diagnostic> {
        if !settings.words("args")?.is_empty() {
            let error = settings.error(
                "args",
                "this gives arguments to a submission, and a kata cannot",
            );
            return Err(error.help("remove these cases from a copy of the package"));
        }
        let output = |value: &serde_json::Value| match value.as_object() {
            Some(named) => named.get("flags").map_or(Some(Vec::new()), yaml::words),
            None => yaml::words(value),
        };
        let input = |value: &serde_json::Value| {
            let Some(table) = value.as_object() else {
                return yaml::words(value).map(InputArguments::ForAll);
            };
            let by_validator = match (table.get("name"), table.get("flags")) {
                (Some(name), Some(flags)) => vec![(yaml::scalar(name)?, yaml::words(flags)?)],
                _ => table
                    .iter()
                    .map(|(name, words)| Some((name.clone(), yaml::words(words)?)))
                    .collect::<Option<_>>()?,
            };
            Some(InputArguments::ByValidator(by_validator))
        };
        let (mut arguments, due) = (self.clone(), "words, or a list of them");
        for ending in ["flags", "args"] {
            arguments.output = settings
                .read(&format!("output_validator_{ending}"), due, output)?
                .unwrap_or(arguments.output);
            arguments.input = settings
                .read(&format!("input_validator_{ending}"), due, input)?
                .unwrap_or(arguments.input);
        }
        Ok(arguments)
    }
}
