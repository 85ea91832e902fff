//! Copies the package's validators, with all that lies beside them.

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::{layout, text};

use super::data::Folder;
use super::draft::{Draft, Names};
use super::files::{base_name, split_name};
use super::package::{Kind, Package, SETTINGS, Version};
use super::program::{self, Program};

/// As for any kata's validator.
const MAX_BYTES: u64 = 4 << 20;
const MAX_FILES: usize = 200;

/// Who gives a passed case its score, under the legacy format's grader.
#[derive(Clone, Copy, PartialEq)]
pub enum Scorer {
    Settings,
    Validator,
}

pub struct Validators {
    pub has_output: bool,
    /// Their folders in the kata, if there are several output validators.
    pub several: Vec<String>,
    pub scorer: Scorer,
    /// The name of each input validator in the package, and in the kata.
    pub inputs: Vec<(String, String)>,
}

pub fn write(package: &Package, data: &Folder, draft: &mut Draft) -> anyhow::Result<Validators> {
    let (files, outputs) = (&package.files, output_validators(package, draft)?);
    refuse_unusable(package, data, &outputs)?;
    let (mut several, mut names) = (Vec::new(), Names::default());
    for program in &outputs {
        if outputs.len() == 1 {
            copy(package, program, layout::OUTPUT_VALIDATOR, draft)?;
        } else {
            let name = names.take(program.name, "");
            copy(
                package,
                program,
                &format!("{}/{name}", layout::OUTPUT_VALIDATOR),
                draft,
            )?;
            several.push(name);
        }
    }
    // The drafts that kept the legacy grader had no setting to say that a validator gives scores.
    let mentions_score = |(path, _): (&str, _)| {
        files
            .text(path)
            .is_ok_and(|source| source.contains("score"))
    };
    let may_score = package.version == Version::Current
        && outputs
            .iter()
            .flat_map(Program::sources)
            .any(mentions_score);
    let scorer = if package.is(Kind::Score) || may_score {
        Scorer::Validator
    } else {
        Scorer::Settings
    };

    let mut validators = Validators {
        has_output: !outputs.is_empty(),
        several,
        scorer,
        inputs: Vec::new(),
    };
    let mut names = Names::default();
    for path in ["input_validators", "input_format_validators"]
        .into_iter()
        .flat_map(|folder| files.children(folder))
    {
        let program = Program::at(files, path);
        match usable(package, &program) {
            Ok(()) => {
                let name = names.take(program.name, "");
                copy(
                    package,
                    &program,
                    &format!("{}/{name}", layout::INPUT_VALIDATORS),
                    draft,
                )?;
                validators.inputs.push((program.name.to_owned(), name));
            }
            Err(_) if is_header(path) => {}
            Err(why) => draft.pass_over(path, why),
        }
    }
    Ok(validators)
}

fn is_header(path: &str) -> bool {
    ["h", "hh", "hpp"].contains(&split_name(path).1)
}

fn output_validators<'a>(
    package: &'a Package,
    draft: &mut Draft,
) -> Result<Vec<Program<'a>>, Diagnostic> {
    let files = &package.files;
    let programs_in = |folder| {
        files
            .children(folder)
            .into_iter()
            .map(|path| Program::at(files, path))
    };
    let mut programs: Vec<Program> = programs_in("output_validators").collect();
    // The sources belong directly in `output_validator/`, but the format's drafts kept them one folder down.
    if programs_in("output_validator").any(|program| files.has(program.path) && program.is_code()) {
        programs.push(Program::at(files, "output_validator"));
    } else {
        programs.extend(programs_in("output_validator"));
    }
    let (programs, others): (Vec<_>, Vec<_>) = programs.into_iter().partition(Program::is_code);
    for other in others.iter().filter(|other| !is_header(other.path)) {
        if !is_put_aside(other) {
            let error = files.error(
                other.path,
                "this may be an output validator, but it is in no known language",
            );
            return Err(error.help("if it is none, remove it from a copy of the package"));
        }
        draft.pass_over(other.path, "as they are no programs");
    }
    let is_needed = [Kind::Custom, Kind::Interactive, Kind::Score]
        .into_iter()
        .any(|kind| package.is(kind));
    if package.version == Version::Legacy && !is_needed {
        for program in programs {
            draft.leave_out(
                program.path,
                "since problem.yaml lacks `validation: custom`",
            );
        }
        return Ok(Vec::new());
    }
    if programs.is_empty() && is_needed {
        let error = files.error(
            SETTINGS,
            "this problem needs an output validator, and the package has none",
        );
        return Err(error.help("add it to the package"));
    }
    Ok(programs)
}

/// Whether it holds only notes, templates and backups.
fn is_put_aside(program: &Program) -> bool {
    const ENDINGS: [&str; 10] = [
        ".template",
        ".disabled",
        ".md",
        ".txt",
        ".bak",
        ".orig",
        ".old",
        "~",
        "README",
        "LICENSE",
    ];
    program
        .files
        .iter()
        .all(|(path, _)| is_header(path) || ENDINGS.iter().any(|ending| path.ends_with(ending)))
}

fn refuse_unusable(
    package: &Package,
    data: &Folder,
    outputs: &[Program],
) -> Result<(), Diagnostic> {
    let files = &package.files;
    for program in outputs {
        if let Some(script) = program.script() {
            let error = files.error(
                script,
                "the judge runs no script, and this one may change what the validator does",
            );
            return Err(error.help(
                "if it only compiles or starts the sources, remove it from a copy of the package",
            ));
        }
        if let Err(why) = usable(package, program) {
            let error = files.error(
                program.path,
                format!("the output validator cannot be run, as it is {why}"),
            );
            return Err(error
                .help("rewrite it in a copy of the package; without it, verdicts would be wrong"));
        }
    }
    let [_, second, ..] = outputs else {
        return Ok(());
    };
    if package.is(Kind::Interactive) {
        let error = files.error(
            second.path,
            "an interactive problem has one interactor, and this is a second",
        );
        return Err(error.help("keep one, in a copy of the package"));
    }
    if let Some(settings) = data.choosing_a_validator() {
        let error = settings.error(
            "output_validator_flags",
            "this chooses one output validator, and a kata runs them all",
        );
        return Err(error.help("join them into one, in a copy of the package"));
    }
    Ok(())
}

fn usable(package: &Package, program: &Program) -> Result<(), &'static str> {
    if program.script().is_some() {
        return Err("made by a `build` or `run` script");
    }
    program.language(package)?;
    let bytes: u64 = program
        .files
        .iter()
        .map(|(path, _)| package.files.size(path))
        .sum();
    if program.files.len() > MAX_FILES || bytes > MAX_BYTES {
        Err("over 200 files or 4 MiB")
    } else {
        Ok(())
    }
}

fn copy(package: &Package, program: &Program, to: &str, draft: &mut Draft) -> anyhow::Result<()> {
    let files = &package.files;
    // A validator of one file may include the headers of its folder.
    let folder = program
        .path
        .rsplit_once('/')
        .filter(|_| files.has(program.path));
    let beside = folder.map_or(Vec::new(), |(folder, _)| files.children(folder));
    let headers = beside
        .into_iter()
        .filter(|path| is_header(path))
        .map(|path| (path, base_name(path)));
    for (path, within) in program.files.iter().copied().chain(headers) {
        if within.contains(['\\', ':']) || within.contains(text::is_unprintable) {
            draft.leave_out(path, "for a name that some systems cannot store");
            continue;
        }
        let name = match (split_name(within), program::extension(within)) {
            ((stem, written), known) if written != known => format!("{stem}.{known}"),
            _ => within.to_owned(),
        };
        let bytes = files.bytes(path, MAX_BYTES)?;
        let has_constants = !package.constants.is_empty()
            && str::from_utf8(&bytes).is_ok_and(|text| text.contains("{{"));
        draft.write(
            &format!("{to}/{name}"),
            if has_constants {
                package.filled(path)?.into_bytes()
            } else {
                bytes
            },
        )?;
    }
    Ok(())
}
