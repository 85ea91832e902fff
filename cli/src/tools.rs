//! Whether this machine can run a kata's own programs, which need not be in the entry's language.

use kata_judge::internals::build;
use kata_judge::internals::cache::Cache;
use kata_judge::internals::judge::{ToolKind, validator_job};
use kata_judge::internals::kata::{Kata, Sources};
use kata_judge::internals::language::{Job, Language};
use kata_judge::internals::verdict::Fault;

/// Whether it can make the generated cases.
pub fn can_generate(kata: &Kata, cache: &Cache) -> bool {
    let tools = [
        ToolKind::Generator,
        ToolKind::Validator,
        ToolKind::Reference,
    ];
    tools.into_iter().all(|tool| can_run(tool, kata, cache))
}

/// Whether it can tell a right answer from a wrong one.
pub fn can_compare(kata: &Kata, cache: &Cache) -> bool {
    let paths = kata.validation.output_validators.iter();
    let mut validators = paths.flat_map(|path| Sources::read(&kata.root, path));
    can_run(ToolKind::Checker, kata, cache)
        && validators
            .all(|sources| can_build(cache, sources.language, validator_job(kata, &sources)))
}

/// A tool that cannot be read is left for the judge to report.
fn can_run(tool: ToolKind, kata: &Kata, cache: &Cache) -> bool {
    match tool.path(kata).map(|path| tool.source(kata, path)) {
        Some(Ok(source)) => can_build(cache, source.entry.language, source.job(kata)),
        Some(Err(_)) | None => true,
    }
}

fn can_build(cache: &Cache, language: &dyn Language, job: Job) -> bool {
    !matches!(build::key(cache, language, job), Err(Fault::Missing(_)))
}
