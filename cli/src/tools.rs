//! Whether this machine can run a kata's own programs, which need not be in the entry's language.

use std::path::PathBuf;

use kata_judge::internals::cache::Cache;
use kata_judge::internals::judge::{ToolKind, validator_job};
use kata_judge::internals::kata::{Kata, Sources};
use kata_judge::internals::language::rust::carried;
use kata_judge::internals::language::{Job, Language};

/// A program that the command does not carry, and so needs its language's toolchain.
///
/// One that cannot be read is left for the judge to report.
pub struct Need {
    pub path: PathBuf,
    pub language: &'static dyn Language,
}

impl Need {
    fn of(path: PathBuf, language: &'static dyn Language, job: Job) -> Option<Self> {
        match carried::find(language, job) {
            Some(_) => None,
            None => Some(Self { path, language }),
        }
    }

    fn of_tool(tool: ToolKind, kata: &Kata) -> Option<Self> {
        let source = tool.source(kata, tool.path(kata)?).ok()?;
        Self::of(
            source.entry.path.clone(),
            source.entry.language,
            source.job(kata),
        )
    }

    fn is_met(&self, cache: &Cache) -> bool {
        self.language.toolchain(cache).is_ok()
    }
}

/// Whether it can make the generated cases.
pub fn can_generate(kata: &Kata, cache: &Cache) -> bool {
    let tools = [
        ToolKind::Generator,
        ToolKind::Validator,
        ToolKind::Reference,
    ];
    let mut needs = tools
        .into_iter()
        .filter_map(|tool| Need::of_tool(tool, kata));
    needs.all(|need| need.is_met(cache))
}

/// Whether it can tell a right answer from a wrong one.
pub fn can_compare(kata: &Kata, cache: &Cache) -> bool {
    needs_to_compare(kata).iter().all(|need| need.is_met(cache))
}

/// Those of the checker, or of the output validators.
pub fn needs_to_compare(kata: &Kata) -> Vec<Need> {
    let mut needs = Vec::from_iter(Need::of_tool(ToolKind::Checker, kata));
    for path in &kata.validation.output_validators {
        if let Ok(sources) = Sources::read(&kata.root, path) {
            let job = validator_job(kata, &sources);
            needs.extend(Need::of(sources.main.clone(), sources.language, job));
        }
    }
    needs
}
