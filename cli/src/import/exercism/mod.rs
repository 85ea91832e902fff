//! From an exercise of exercism/problem-specifications to the files of its katas.
//!
//! `data` reads the cases, `purity` refuses those that no function could pass, and `sequence` turns
//! operations into an object's calls. For each kata, `api` and `infer` find an interface, `convert` gives the
//! values its types, `comparison` guesses the rules, and `draft`, `cases`, `checker` and `statement` write it all down.

mod api;
mod cases;
mod checker;
mod comparison;
mod convert;
mod data;
mod draft;
mod infer;
mod names;
mod purity;
mod sequence;
mod statement;

use std::path::{Path, PathBuf};

use kata_judge::internals::diagnostic::{Diagnostic, Place};
use kata_judge::internals::language::Language;
use kata_judge::internals::root::Root;
use kata_judge::internals::{file, name};

use self::api::Api;
use self::data::{Case, Data};
pub use self::draft::Draft;
use self::sequence::Sequences;
use self::statement::Statement;

const DATA: &str = "canonical-data.json";
const MAX_DATA_BYTES: u64 = 4 << 20;
const MAX_KATAS: usize = 64;

/// The folders of the exercises at `path`: one exercise, a folder of them, or the whole repository.
pub fn find(root: &Root, path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    path.metadata()
        .map_err(|error| Diagnostic::unreadable(path, &error))?;
    let is_exercise = |folder: &Path| {
        statement::FILES
            .iter()
            .chain([&DATA])
            .any(|file| folder.join(file).exists())
    };
    let within = path.join("exercises");
    let found = match path.parent() {
        Some(folder) if path.ends_with(DATA) => vec![folder.to_owned()],
        _ if !path.is_dir() => Vec::new(),
        _ if is_exercise(path) => vec![path.to_owned()],
        _ => {
            let listed = root.list(if within.is_dir() { &within } else { path })?;
            listed
                .into_iter()
                .map(|(_, folder)| folder)
                .filter(|folder| is_exercise(folder))
                .collect()
        }
    };
    if found.is_empty() {
        let help = format!("give a folder that holds {DATA}, or a folder of such folders");
        return Err(Diagnostic::new("there is no exercise here")
            .in_file(path)
            .help(help));
    }
    Ok(found)
}

/// What becomes of an exercise with several properties.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    /// A kata for each, named `<id>-<property>`.
    ByProperty,
    /// One kata of several functions.
    Whole,
}

/// Why an exercise makes no kata.
struct Refusal {
    line: u32,
    why: String,
}

impl Refusal {
    fn impure(line: u32, why: &str) -> Self {
        Self {
            line,
            why: format!("it is no pure function, since {why}"),
        }
    }
}

pub struct Exercise {
    pub slug: String,
    data: Data,
    statement: Statement,
}

impl Exercise {
    pub fn read(folder: &Path) -> Result<Self, Diagnostic> {
        let path = folder.join(DATA);
        if !path.exists() {
            return Err(
                Diagnostic::new(format!("this exercise has no cases: there is no {DATA}"))
                    .in_file(folder)
                    .help("write this kata by hand, starting from `kata new`"),
            );
        }
        let json = file::read_text(&path, &path, MAX_DATA_BYTES)?;
        let whole = folder
            .join(".")
            .canonicalize()
            .map_err(|error| Diagnostic::unreadable(folder, &error))?;
        let slug = folder
            .file_name()
            .or(whole.file_name())
            .and_then(|slug| name::to_id(&slug.to_string_lossy()));
        let slug = slug.ok_or_else(|| {
            Diagnostic::new("this folder's name is no id")
                .in_file(folder)
                .help(name::RULE)
        })?;
        Ok(Self {
            statement: Statement::read(folder, &whole)?,
            ..Self::parse(&slug, &path, &json)?
        })
    }

    /// An exercise that has nothing but its canonical data.
    pub fn parse(slug: &str, path: &Path, json: &str) -> Result<Self, Diagnostic> {
        Ok(Self {
            slug: slug.to_owned(),
            data: Data::parse(path, json)?,
            statement: Statement::default(),
        })
    }

    /// A kata named `id`, or one for each property. A checker, if one is needed, is in the language `tools`.
    pub fn drafts(
        &self,
        id: &str,
        split: Split,
        tools: &dyn Language,
    ) -> Result<Vec<Draft>, Diagnostic> {
        let cases = &self.data.cases;
        let objection = cases
            .iter()
            .find_map(|case| Some(Refusal::impure(case.line, &purity::objection(case)?)));
        let drafts = match (
            objection,
            cases.iter().find_map(|case| sequence::key(&case.input)),
        ) {
            (Some(refusal), _) => Err(refusal),
            (None, Some(key)) => self.object(id, key, tools).map(|draft| vec![draft]),
            (None, None) => self.functions(id, split, tools),
        };
        drafts.map_err(|Refusal { line, why }| {
            Diagnostic::new(format!("`{}` cannot be imported: {why}", self.slug))
                .at(Place::line(&self.data.path, line))
                .help("remove such cases from a copy of the exercise, or write the kata by hand with `kata new`")
        })
    }

    /// The cases have their operations under `key`.
    fn object(&self, id: &str, key: &str, tools: &dyn Language) -> Result<Draft, Refusal> {
        let sequences = Sequences::read(&self.data.cases, key)?;
        let calls: Vec<&Case> = sequences.cases.iter().flatten().collect();
        let api = Api::of(&calls, Some(&names::type_name(&self.slug)))?;
        let mut draft = Draft::new(id.to_owned(), self, &api, None, &sequences.rules, tools);
        draft.notes.extend_from_slice(&sequences.notes);
        Ok(draft)
    }

    fn functions(
        &self,
        id: &str,
        split: Split,
        tools: &dyn Language,
    ) -> Result<Vec<Draft>, Refusal> {
        let mut katas = self.data.properties();
        if let Some(cases) = katas.get(MAX_KATAS) {
            return Err(Refusal {
                line: cases[0].line,
                why: format!("it has over {MAX_KATAS} properties"),
            });
        }
        if split == Split::Whole {
            katas = vec![self.data.cases.iter().collect()];
        }
        let has_parts = katas.len() > 1;
        katas
            .iter_mut()
            .for_each(|cases| cases.retain(|case| !purity::expects_condition(case)));
        katas.retain(|cases| !cases.is_empty());
        if katas.is_empty() {
            let why = "its cases expect conditions, and no values".to_owned();
            return Err(Refusal {
                line: self.data.cases[0].line,
                why,
            });
        }
        let mut ids = names::Unique::new("-");
        let draft = |cases: &Vec<&Case>| {
            let api = Api::of(cases, None)?;
            if let Some((line, why)) = api.functions().iter().find_map(purity::contradiction) {
                return Err(Refusal::impure(line, &why));
            }
            let part = has_parts.then(|| names::words(&cases[0].property).join("-"));
            let id = part
                .as_ref()
                .map_or(id.to_owned(), |part| ids.take(&format!("{id}-{part}")));
            Ok(Draft::new(id, self, &api, part.as_deref(), &[], tools))
        };
        let mut drafts = katas.iter().map(draft).collect::<Result<Vec<_>, _>>()?;
        let left_out = self
            .data
            .cases
            .iter()
            .filter(|case| purity::expects_condition(case));
        let note = |case: &Case| {
            format!(
                "left out: the case {} expects a condition, and no value",
                case.label.quoted()
            )
        };
        drafts[0].notes.extend(left_out.map(note));
        Ok(drafts)
    }
}
