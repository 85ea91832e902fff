//! The validators that follow the ICPC protocol, built and confined like entries. Their faults are the kata's.

mod scores;

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR_STR, Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::Judge;
use crate::build;
use crate::cause::{Cause, Failure, Note};
use crate::folder::file;
use crate::interface::Interface;
use crate::kata::{Kata, Problem, Sources, program_name};
use crate::language::{Contract, Job, OTHERS, Role};
use crate::process::{Printed, SCRATCH_QUOTA};
use crate::run::validator::{self, Conversation, Ending, Validated};
use crate::run::{LimitedProgram, Outcome, Precision, Run};
use crate::text;
use crate::value::wire;
use crate::verdict::Fault;

const INPUT: &str = "case.in";
const ANSWER: &str = "case.ans";
const FEEDBACK: &str = "feedback";
const FOR_TEAM: &str = "teammessage.txt";
const FOR_JUDGES: &str = "judgemessage.txt";

/// A built validator.
struct Built {
    limited: LimitedProgram,
    /// Its main source, relative to the root.
    path: PathBuf,
    /// Those that its prepared command has.
    arguments: Vec<OsString>,
}

pub fn job<'a>(kata: &Kata, sources: &'a Sources) -> Job<'a> {
    static PROGRAM: Interface = Interface::PROGRAM;
    Job {
        source: &sources.source,
        others: &sources.others,
        contract: Contract {
            interface: &PROGRAM,
            kata_dir: None,
            icpc_rules: kata.icpc_rules,
        },
        role: Role::Entry,
    }
}

/// `text` with the validator's paths where a tool named its files. Its `main` is directly in its folder.
fn with_paths(text: &str, file_name: &str, main: &Path) -> String {
    text.replace(file_name, &main.to_string_lossy())
        .replace(OTHERS, &main.with_file_name("").to_string_lossy())
}

impl Built {
    fn open(judge: &Judge, path: &Path) -> Result<Self, Fault> {
        let (sources, limits) = (
            Sources::read(&judge.kata.root, path)?,
            judge.kata.validation.limits,
        );
        let program = build::build(
            &judge.cache,
            sources.language,
            job(&judge.kata, &sources),
            limits.memory,
        );
        let file_name = sources.language.file_name(&sources.source);
        let program = program.map_err(|error| match error.into_fault(&file_name) {
            Fault::Broken(message) => {
                Fault::Broken(with_paths(&message, &file_name, &sources.main))
            }
            other => other.for_tool(&sources.main),
        })?;
        Ok(Self {
            limited: LimitedProgram::new(program, limits, Precision::Rough),
            path: sources.main,
            arguments: Vec::new(),
        })
    }

    /// From now on it gets these arguments, and may use the `folder` of a case.
    fn set_arguments(
        &mut self,
        arguments: Vec<OsString>,
        folder: Option<&Path>,
    ) -> Result<(), Fault> {
        if arguments != self.arguments {
            self.limited.program.relaunch(|command| {
                command
                    .args(&arguments)
                    .reads
                    .extend(folder.map(Path::to_owned));
                command.outbox = folder.map(|folder| folder.join(FEEDBACK));
            })?;
            self.arguments = arguments;
        }
        Ok(())
    }

    fn with_path(&self, text: &str) -> String {
        let program = &self.limited.program;
        let text = program
            .language
            .without_noise(Role::Entry, text.trim_end().to_owned());
        with_paths(&text, &program.file_name, &self.path)
    }

    fn fault(&self, what: &str, printed: &str) -> Fault {
        Fault::Tool {
            file: self.path.display().to_string(),
            said: format!("{what}\n{}", self.with_path(printed)),
        }
    }
}

/// One of the programs under `input_validators/`.
pub struct InputValidator {
    built: Built,
    name: String,
    kata: Arc<Kata>,
}

impl InputValidator {
    pub fn open_all(judge: &Judge) -> Result<Vec<Self>, Fault> {
        let open = |path: &PathBuf| {
            Ok(Self {
                built: Built::open(judge, path)?,
                name: program_name(path),
                kata: judge.kata.clone(),
            })
        };
        judge.kata.tools.input_validators.iter().map(open).collect()
    }

    /// All that their rulings on the inputs of a group depend on.
    pub(super) fn key_of_all(judge: &Judge, group: &str) -> Result<String, Fault> {
        let key = |path: &PathBuf| {
            let sources = Sources::read(&judge.kata.root, path)?;
            let mut key = build::key(&judge.cache, sources.language, job(&judge.kata, &sources))
                .map_err(|fault| fault.for_tool(&sources.main))?;
            Ok(key
                .add(format!(
                    "{:?}",
                    judge.kata.input_validator_args(group, &program_name(path))
                ))
                .hex())
        };
        judge.kata.tools.input_validators.iter().map(key).collect()
    }

    /// Why the input is not valid for its group, if it is not. Any exit but with 42 refuses it.
    pub fn objection(&mut self, group: &str, input: &[u8]) -> Result<Option<String>, Fault> {
        let arguments = self.kata.input_validator_args(group, &self.name);
        self.built
            .set_arguments(arguments.iter().map(OsString::from).collect(), None)?;
        let Validated { ending, printed } =
            validator::validate(&mut self.built.limited, wire::text_of(input))?;
        let how = match ending {
            Ending::Accepted => return Ok(None),
            Ending::Rejected => "refuses it".to_owned(),
            Ending::Otherwise(exit) => format!("{exit}, where 42 means valid"),
            Ending::Stopped(why) => return Err(self.built.fault(&why.to_string(), &printed)),
        };
        let said = text::clip(&self.built.with_path(&printed), 2000);
        Ok(Some(
            format!("`{}` {how}\n{said}", self.name)
                .trim_end()
                .to_owned(),
        ))
    }
}

/// The programs in `output_validator/`, which must all accept. An interactive kata has one, the interactor.
pub struct OutputValidator {
    /// Never empty.
    programs: Vec<Built>,
    /// Holds the present case, and the folder for feedback.
    folder: TempDir,
    kata: Arc<Kata>,
    /// Whether its messages for the judges are passed on.
    pub reveal: bool,
}

impl OutputValidator {
    /// `None` if the kata has none.
    pub fn open(judge: &Judge) -> Result<Option<Self>, Fault> {
        let paths = &judge.kata.validation.output_validators;
        if paths.is_empty() && judge.kata.is_interactive {
            return Err(Fault::Missing(
                "the interactor is secret, so only the organizer can run this kata".to_owned(),
            ));
        }
        if paths.is_empty() {
            return Ok(None);
        }
        let programs = paths
            .iter()
            .map(|path| Built::open(judge, path))
            .collect::<Result<_, _>>()?;
        let folder = judge.cache.scratch()?;
        fs::create_dir(folder.path().join(FEEDBACK))?;
        Ok(Some(Self {
            programs,
            folder,
            kata: judge.kata.clone(),
            reveal: judge.options.reveal,
        }))
    }

    /// Why `output` is wrong, if it is. The input and the answer are in the form of [`wire`].
    pub fn objection(
        &mut self,
        group: &str,
        case: [&[u8]; 2],
        output: &[u8],
    ) -> Result<Option<Failure>, Fault> {
        self.set_group(group)?;
        lay_out(self.folder.path(), case)?;
        for index in 0..self.programs.len() {
            // One validator's praise must not become the message of another's refusal.
            for message in [FOR_TEAM, FOR_JUDGES].map(|name| self.feedback_path(name)) {
                if message.is_file() {
                    fs::remove_file(message)?;
                }
            }
            let validated = validator::validate(&mut self.programs[index].limited, output)?;
            let objection = self.read_ruling(index, validated, Cause::OutputRejected)?;
            if objection.is_some() {
                return Ok(objection);
            }
        }
        Ok(None)
    }

    /// The part of its points that the case which was just accepted earns.
    pub fn share(&self, group: &str) -> Result<f64, Fault> {
        let Some(scale) = self.kata.scale(group) else {
            return Ok(1.0);
        };
        let [score, multiplier] =
            [scores::SCORE, scores::MULTIPLIER].map(|name| self.written(name));
        scores::share(scale, score.as_deref(), multiplier.as_deref())
            .map_err(|why| self.programs[0].fault(&why, ""))
    }

    /// Whether it left a score for the last case, be it read or not.
    pub fn gave_a_score(&self) -> bool {
        [scores::SCORE, scores::MULTIPLIER]
            .iter()
            .any(|name| self.feedback_path(name).exists())
    }

    /// Lets an entry talk to it. The outcome is an empty answer if the entry is accepted.
    pub(super) fn converse(
        &mut self,
        group: &str,
        problem: &Problem,
        entry: &mut LimitedProgram,
    ) -> Result<Run, Fault> {
        self.set_group(group)?;
        let prepare = || lay_out(self.folder.path(), [&problem.input, problem.expect.bytes()]);
        let Conversation {
            mut run,
            interactor,
        } = validator::converse(entry, &mut self.programs[0].limited, prepare)?;
        let ruling = interactor.map(|ended| self.read_ruling(0, ended, Cause::DialogueRejected));
        let said = run.dialogue.as_deref().filter(|said| !said.is_empty());
        let with_dialogue = |fault: Fault| match said {
            Some(said) => fault.with_context(&format!("the dialogue:\n{}", said.trim_end())),
            None => fault,
        };
        if let Some(why) = ruling.transpose().map_err(with_dialogue)?.flatten() {
            run.outcome = Outcome::Failed(why);
        }
        Ok(run)
    }

    fn set_group(&mut self, group: &str) -> Result<(), Fault> {
        let folder = self.folder.path();
        let mut arguments =
            Vec::from([INPUT, ANSWER, FEEDBACK].map(|name| folder.join(name).into_os_string()));
        arguments[2].push(MAIN_SEPARATOR_STR);
        arguments.extend(
            self.kata
                .output_validator_args(group)
                .iter()
                .map(OsString::from),
        );
        self.programs
            .iter_mut()
            .try_for_each(|program| program.set_arguments(arguments.clone(), Some(folder)))
    }

    fn read_ruling(
        &self,
        program: usize,
        validated: Validated,
        unexplained: Cause,
    ) -> Result<Option<Failure>, Fault> {
        let Validated { ending, printed } = validated;
        let for_judges = || self.feedback(FOR_JUDGES).filter(|_| self.reveal);

        // What it prints is for the judges too, and may give the answer away.
        let fault = |what: &str| {
            let details = for_judges()
                .map(|message| format!("for the judges: {message}"))
                .into_iter()
                .chain([printed.clone()])
                .collect::<Vec<_>>()
                .join("\n");
            let is_withheld = !self.reveal && !printed.trim().is_empty();
            self.programs[program].fault(
                what,
                if is_withheld {
                    "--reveal or KATA_REVEAL=1 shows what it printed"
                } else {
                    &details
                },
            )
        };
        match ending {
            Ending::Accepted => Ok(None),
            Ending::Rejected => {
                let cause = self
                    .feedback(FOR_TEAM)
                    .map_or(unexplained, Cause::Objection);
                Ok(Some(Failure {
                    notes: for_judges().into_iter().map(Note::ForJudges).collect(),
                    ..cause.into()
                }))
            }
            Ending::Otherwise(exit) => Err(fault(&format!(
                "it {exit}, where it must exit with 42 or 43"
            ))),
            Ending::Stopped(why) => Err(fault(&why.to_string())),
        }
    }

    fn feedback_path(&self, name: &str) -> PathBuf {
        self.folder.path().join(FEEDBACK).join(name)
    }

    /// The start and the end of a file that it left. One that cannot be read counts as empty.
    fn written(&self, name: &str) -> Option<String> {
        let path = Some(self.feedback_path(name)).filter(|path| path.exists())?;
        let mut text = Printed::default();
        text.push(&file::read_bounded(&path, Path::new(name), SCRATCH_QUOTA).unwrap_or_default());
        Some(text.text().trim().to_owned())
    }

    fn feedback(&self, name: &str) -> Option<String> {
        self.written(name).filter(|message| !message.is_empty())
    }
}

/// Writes a case's input and answer, and clears away the feedback on the last one.
fn lay_out(folder: &Path, [input, answer]: [&[u8]; 2]) -> Result<(), Fault> {
    fs::write(folder.join(INPUT), wire::text_of(input))?;
    fs::write(folder.join(ANSWER), wire::text_of(answer))?;
    // The folder itself stays, since the right to write in it would not pass to a new one.
    for item in fs::read_dir(folder.join(FEEDBACK))? {
        let path = item?.path();
        if path.is_dir() {
            fs::remove_dir_all(path)
        } else {
            fs::remove_file(path)
        }?;
    }
    Ok(())
}
