//! Finds the Rust programs that the command carries: all that the judge builds for a kata of the shelf or for the
//! starter kata, and the doctor's probe.

#[expect(dead_code, reason = "only its Rust programs are carried")]
#[path = "../src/starter_kata.rs"]
mod starter_kata;

use std::fs;
use std::path::Path;

use kata_judge::internals::entry::Entry;
use kata_judge::internals::interface::Interface;
use kata_judge::internals::judge::{ToolKind, idle_interface, validator_job};
use kata_judge::internals::kata::{Kata, Sources};
use kata_judge::internals::language::rust::Rust;
use kata_judge::internals::language::rust::carried::Part;
use kata_judge::internals::language::{Contract, Job, Language, OtherFiles, Role};
use kata_judge::internals::root::Root;
use kata_judge::internals::verdict::Fault;
use kata_judge::internals::{file, layout};

use crate::shelf::KataFiles;
use crate::{Result, leave_out};

const PROBE: &str = "src/doctor/probe.rs";

/// A part, and the file that it comes from.
pub struct Wanted {
    pub origin: String,
    pub part: Part,
}

/// Only a folder loads as a kata, so they are written to a `contest` first.
pub fn all(shelf: &[KataFiles], contest: &Path) -> Result<Vec<Wanted>> {
    println!("cargo::rerun-if-changed={PROBE}");
    let probe = file::decode_source(fs::read(PROBE)?);
    let mut wanted = Vec::new();
    let program = Interface::PROGRAM;
    let job = entry_job(&probe, Contract::plain(&program));
    add(&mut wanted, Path::new(PROBE), &Rust, job);

    if contest.exists() {
        fs::remove_dir_all(contest)?;
    }
    let root = Root::at(contest);
    for KataFiles { id, files } in shelf.iter().chain([&starter()]) {
        for (name, content) in files {
            let path = root.kata_dir(id).join(name);
            fs::create_dir_all(path.parent().unwrap_or(&path))?;
            fs::write(path, content)?;
        }
        if let Err(fault) = add_kata(&mut wanted, &root, id) {
            leave_out(&format!("the kata `{id}`"), fault);
        }
    }
    Ok(wanted)
}

fn starter() -> KataFiles {
    let files = starter_kata::IN_RUST.map(|(path, text)| (path.to_owned(), text.into()));
    KataFiles {
        id: "longest_run".to_owned(),
        files: files.into(),
    }
}

fn add_kata(wanted: &mut Vec<Wanted>, root: &Root, id: &str) -> std::result::Result<(), Fault> {
    let kata = Kata::load_unfilled(root, id)?;
    for tool in ToolKind::ALL {
        if let Some(path) = tool.path(&kata) {
            let source = tool.source(&kata, path)?;
            add(
                wanted,
                &source.entry.path,
                source.entry.language,
                source.job(&kata),
            );
        }
    }
    let validators = kata.validation.output_validators.iter();
    for path in validators.chain(&kata.tools.input_validators) {
        let sources = Sources::read(root, path)?;
        add(
            wanted,
            &sources.main,
            sources.language,
            validator_job(&kata, &sources),
        );
    }
    // These are for `kata check`.
    for folder in [layout::RIGHT, layout::WRONG] {
        for (_, path) in root.list(&kata.dir.join(folder))? {
            let entry = Entry::open(root, &path, &kata.interface)?;
            let job = Job {
                others: &entry.others,
                ..entry_job(&entry.source, kata.contract())
            };
            add(wanted, &entry.path, entry.language, job);
        }
    }
    // A solution that comes near a limit is compared with the idle entry.
    if !kata.interface.is_program() {
        let interface = idle_interface(&kata.interface);
        let source = Rust.idle_entry(&interface);
        let job = entry_job(&source, Contract::plain(&interface));
        add(wanted, root.shown(&kata.dir), &Rust, job);
    }
    Ok(())
}

fn entry_job<'a>(source: &'a str, contract: Contract<'a>) -> Job<'a> {
    Job {
        source,
        others: OtherFiles::NONE,
        contract,
        role: Role::Entry,
    }
}

fn add(wanted: &mut Vec<Wanted>, origin: &Path, language: &dyn Language, job: Job) {
    if let Some(part) = Part::of(language, job)
        && !wanted.iter().any(|known| known.part.name == part.name)
    {
        let origin = origin.display().to_string();
        wanted.push(Wanted { origin, part });
    }
}
