//! `kata import`.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;
use kata_judge::internals::text::count;

use super::setup::open;
use crate::contest::round;
use crate::defaults::ToolLanguage;
use crate::exit::Status;
use crate::import::exercism::{self, Draft, Exercise, Split};
use crate::import::icpc;
use crate::import::icpc::contest_list::{self, Contest};
use crate::import::install::Stage;
use crate::output;

#[derive(clap::Subcommand)]
pub enum Collection {
    /// From a copy of github.com/exercism/problem-specifications
    Exercism {
        /// One exercise's folder, or a folder of them
        path: PathBuf,
        /// The kata's name, for one exercise [default: the name of its folder]
        #[arg(long = "as", value_name = "KATA")]
        name: Option<String>,
        /// Make one kata of an exercise with several functions, not a kata for each
        #[arg(long)]
        whole: bool,
    },
    /// From problem packages in the format of the ICPC, Kattis and DOMjudge
    Icpc {
        /// One package's folder or zip, or a folder of them; with a contest.yaml, they become a round
        path: PathBuf,
        /// The kata's name, for one package [default: the name of its folder or zip]
        #[arg(long = "as", value_name = "KATA")]
        name: Option<String>,
        /// The language of the statement to take, such as sv or pt-BR [default: en, or else any]
        #[arg(long)]
        locale: Option<String>,
    },
}

impl Collection {
    pub fn run(self, root: &Root) -> anyhow::Result<Status> {
        match self {
            Self::Exercism { path, name, whole } => exercises(
                root,
                &path,
                name.as_deref(),
                if whole {
                    Split::Whole
                } else {
                    Split::ByProperty
                },
            ),
            Self::Icpc { path, name, locale } => {
                packages(root, &path, name.as_deref(), locale.as_deref())
            }
        }
    }
}

fn exercises(root: &Root, path: &Path, name: Option<&str>, split: Split) -> anyhow::Result<Status> {
    let folders = exercism::find(root, path)?;
    check_name(name, folders.len(), "exercise")?;
    let (mut status, mut exercises, mut katas) = (Status::Fine, 0, Vec::new());
    for folder in &folders {
        match import(root, folder, name, split) {
            Ok(drafts) => {
                drafts.iter().try_for_each(announce)?;
                exercises += 1;
                katas.extend(drafts.into_iter().map(|draft| draft.id));
            }
            Err(error) => status = status.max(Status::report(&error)),
        }
    }
    if folders.len() > 1 {
        let all = count(folders.len(), "exercise");
        output::line(format!(
            "\nimported {exercises} of {all}, as {}",
            count(katas.len(), "kata")
        ))?;
    }
    if let Some(first) = katas.first() {
        output::line(format!("look at what was inferred with: kata show {first}"))?;
    }
    Ok(status)
}

fn packages(
    root: &Root,
    path: &Path,
    name: Option<&str>,
    locale: Option<&str>,
) -> anyhow::Result<Status> {
    let folder = contest_list::packages_in(path);
    let packages = icpc::find(root, &folder)?;
    let contest = if packages == [path] {
        None
    } else {
        Contest::of(&folder)?
    };
    let mut by_package = Vec::new();
    check_name(name, packages.len(), "package")?;
    let (mut status, mut katas) = (Status::Fine, Vec::new());
    for package in &packages {
        match icpc::import(root, path, package, name, locale) {
            Ok(icpc::Imported {
                id,
                summary,
                warnings,
                routine_notes,
            }) => {
                output::line(format!("katas/{id}: {summary}"))?;
                // Among many packages, routine notes would bury the warnings.
                if packages.len() == 1 {
                    routine_notes
                        .iter()
                        .try_for_each(|note| output::line(format!("  {note}")))?;
                }
                warnings
                    .iter()
                    .try_for_each(|warning| output::line(format!("  warning: {warning}")))?;
                by_package.push((package.as_path(), id.clone()));
                katas.push(id);
            }
            Err(error) => status = status.max(Status::report(&error)),
        }
    }
    if packages.len() > 1 {
        output::line(format!(
            "\nimported {} of {}",
            katas.len(),
            count(packages.len(), "package")
        ))?;
        if !katas.is_empty() {
            output::line(format!(
                "each kata's {} says what was worked out or left out",
                icpc::NOTES
            ))?;
        }
    }
    if !katas.is_empty() {
        let which = if let [only] = &katas[..] {
            format!(" {only}")
        } else {
            String::new()
        };
        output::line(format!("prove the import with: kata check{which}"))?;
        if let Some(contest) = contest {
            make_round(root, contest, &by_package)?;
        }
    }
    Ok(status)
}

/// `by_package` has each package that was imported, with its kata.
fn make_round(root: &Root, contest: Contest, by_package: &[(&Path, String)]) -> anyhow::Result<()> {
    let mut round = contest.round;
    let id = round.id.clone();
    if round::path(root, &id).exists() {
        output::warning(format!(
            "rounds/{id}.toml is left as it was; `kata open KATA… --round {id}` names its katas anew"
        ));
        return Ok(());
    }
    if contest.problems.is_empty() {
        round.katas = by_package.iter().map(|(_, kata)| kata.clone()).collect();
    }
    for problem in &contest.problems {
        let is_named = |package: &Path| {
            [package.file_name(), package.file_stem()].contains(&Some(problem.as_ref()))
        };
        match by_package.iter().find(|(package, _)| is_named(package)) {
            Some((_, kata)) => round.katas.push(kata.clone()),
            None => output::warning(format!(
                "the round lacks `{problem}`, which was not imported, so the katas after it have earlier letters"
            )),
        }
    }
    round.check_katas()?;
    round.write(root)?;
    // Dates that have passed would close the katas, and a past contest is imported to be played again.
    match contest.start.filter(|start| *start > Timestamp::now()) {
        Some(start) => open::open_imported(root, &id, start, contest.thaw),
        None => Ok(output::line(format!(
            "wrote rounds/{id}.toml, with {}; give it a date with: kata open --round {id} --opens DATE",
            count(round.katas.len(), "kata")
        ))?),
    }
}

/// `found` is how many of the `thing` the path holds.
fn check_name(name: Option<&str>, found: usize, thing: &str) -> Result<(), Diagnostic> {
    let Some(name) = name else { return Ok(()) };
    if found > 1 {
        let message = format!("--as names one {thing}, and this folder holds {found}");
        return Err(Diagnostic::new(message)
            .help(format!("give the path of one {thing}, or leave out --as")));
    }
    if !name::is_id(name) {
        return Err(Diagnostic::new(format!("`{name}` cannot be a kata's name")).help(name::RULE));
    }
    Ok(())
}

fn import(
    root: &Root,
    folder: &Path,
    name: Option<&str>,
    split: Split,
) -> anyhow::Result<Vec<Draft>> {
    let exercise = Exercise::read(folder)?;
    let tools = ToolLanguage::usual(root)?;
    let mut drafts = exercise.drafts(name.unwrap_or(&exercise.slug), split, tools.language())?;
    for draft in &mut drafts {
        let has_checker = draft
            .files
            .iter()
            .any(|(path, _)| path.starts_with("checker."));
        if has_checker && !tools.is_installed(root) {
            let name = tools.language().name();
            draft.notes.push(format!(
                "its checker needs {name}, which is not installed: no entry is judged until it is"
            ));
        }
    }
    install(root, folder, &drafts)?;
    Ok(drafts)
}

fn announce(draft: &Draft) -> std::io::Result<()> {
    let heading = format!("katas/{}: {}", draft.id, count(draft.cases, "case"));
    output::line(match draft.signatures.as_slice() {
        [signature] => format!("{heading}, {signature}"),
        signatures => format!("{heading}\n    {}", signatures.join("\n    ")),
    })?;
    draft
        .notes
        .iter()
        .try_for_each(|note| output::line(format!("  {note}")))
}

/// Puts an exercise's katas into the contest: all of them, or none.
fn install(root: &Root, exercise: &Path, drafts: &[Draft]) -> anyhow::Result<()> {
    let stage = Stage::new(
        root,
        exercise,
        drafts.iter().map(|draft| draft.id.clone()).collect(),
    )?;
    for draft in drafts {
        draft
            .files
            .iter()
            .try_for_each(|(file, content)| stage.write(&draft.id, file, content))?;
    }
    stage.install()
}
