//! The files of one kata.

use std::collections::HashSet;

use kata_judge::internals::interface::Kind;
use kata_judge::internals::language::Language;
use kata_judge::internals::text::clip;
use kata_judge::internals::{kata, layout};

use super::api::{Api, Call};
use super::cases::{self, comment, quoted};
use super::comparison::{self, Guess};
use super::{Exercise, checker, data};

/// This many of the cases outside any group are the statement's examples.
const EXAMPLE_COUNT: usize = 3;
/// Characters of the data's comments that a README takes, to stay within the size of a statement.
const MAX_COMMENTS: usize = 20_000;

pub struct Draft {
    pub id: String,
    /// Paths within the kata's folder, and their content.
    pub files: Vec<(String, String)>,
    /// Of its functions, or of its object's constructor and methods.
    pub signatures: Vec<String>,
    pub cases: usize,
    /// What the author should look at.
    pub notes: Vec<String>,
}

impl Draft {
    /// `part` names the function among those of an exercise that has several. `rules` are for the statement.
    pub(super) fn new(
        id: String,
        exercise: &Exercise,
        api: &Api,
        part: Option<&str>,
        rules: &[String],
        tools: &dyn Language,
    ) -> Self {
        let statement = &exercise.statement;
        let title = statement
            .title
            .clone()
            .unwrap_or_else(|| exercise.slug.clone());
        let title = part.map_or(title.clone(), |part| {
            format!("{title}: {}", part.replace('-', " "))
        });

        let with_prose = api.functions().into_iter().map(|function| {
            let mut prose = comments(exercise, function.calls.iter().copied());
            prose.push(&statement.body);
            prose.extend(
                function
                    .calls
                    .iter()
                    .map(|call| call.case.label.comments.as_str()),
            );
            (function, prose)
        });
        let guesses = comparison::guesses(&with_prose.collect::<Vec<_>>());

        let ungrouped = api.cases().filter(|calls| calls[0].case.groups.is_empty());
        let mut examples: Vec<&[Call]> = ungrouped.take(EXAMPLE_COUNT).collect();
        if examples.is_empty() {
            examples = first_cases(api);
        }
        let mut task = task(api, part.is_some());
        task.extend(
            rules
                .iter()
                .chain(guesses.iter().map(|guess| &guess.rule))
                .cloned(),
        );
        let notes = clip(
            &comments(exercise, api.calls.iter()).join("\n\n"),
            MAX_COMMENTS,
        );
        let mut files = vec![
            (
                layout::SETTINGS.to_owned(),
                settings(&title, api, &guesses) + &cases::tables(api, &examples),
            ),
            (
                layout::STATEMENT.to_owned(),
                statement.readme(&title, &exercise.slug, &task.join("\n\n"), &notes),
            ),
        ];
        files.extend(
            statement
                .license
                .clone()
                .map(|license| ("LICENSE".to_owned(), license)),
        );
        let checked: Vec<&str> = guesses
            .iter()
            .filter_map(|guess| guess.checked.as_deref())
            .collect();
        if !checked.is_empty() {
            files.push(checker::file(api, &checked, tools));
        }
        files.extend(cases::group_files(api, &examples));

        let mut notes: Vec<String> = guesses.iter().map(note).collect();
        notes.extend(api.guesses.iter().map(|guess| format!("guessed: {guess}")));
        if api
            .calls
            .iter()
            .all(|call| call.answer == api.calls[0].answer)
        {
            notes.push(
                "weak: every case has the same answer, so an entry passes by giving just that"
                    .to_owned(),
            );
        }
        if statement.body.is_empty() {
            notes.push("the exercise has no statement: write one in README.md".to_owned());
        }
        Self {
            id,
            files,
            signatures: api.signatures.clone(),
            cases: api.cases().count(),
            notes,
        }
    }
}

fn note(
    Guess {
        setting, reason, ..
    }: &Guess,
) -> String {
    setting.as_ref().map_or(reason.clone(), |setting| {
        format!("guessed `{setting}`: {reason}")
    })
}

/// Those of the data, and of the groups of `calls`.
fn comments<'a>(exercise: &'a Exercise, calls: impl Iterator<Item = &'a Call<'a>>) -> Vec<&'a str> {
    let groups = data::gather(
        calls
            .flat_map(|call| &call.case.groups)
            .map(|group| (group.offset, group)),
    );
    let of_groups = groups
        .into_iter()
        .map(|(_, group)| group[0].comments.as_str());
    [exercise.data.comments.as_str()]
        .into_iter()
        .chain(of_groups)
        .filter(|text| !text.is_empty())
        .collect()
}

fn settings(title: &str, api: &Api, guesses: &[Guess]) -> String {
    let (format, title, interface) = (kata::FORMAT, quoted(title), &api.source);
    let setting = |guess: &Guess| {
        Some(comment(&format!("A guess: {}.", guess.reason)) + guess.setting.as_ref()? + "\n")
    };
    let compare: String = guesses.iter().filter_map(setting).collect();
    let heading = if compare.is_empty() {
        ""
    } else {
        "\n[compare]\n"
    };
    let schema = "#:schema ../_kata.schema.json";
    format!(
        "{schema}\nformat = {format}\ntitle = {title}\ninterface = \"\"\"\n{interface}\"\"\"\n{heading}{compare}"
    )
}

/// What Exercism's statement cannot say, since it is written for no language or signature.
fn task(api: &Api, is_part: bool) -> Vec<String> {
    let opening = match &api.interface.kind {
        Kind::Object(_) => {
            "Write one object. Each case makes a new one, and calls its methods one at a time."
        }
        Kind::Functions(functions) if functions.len() > 1 => {
            "Write several functions. Each case calls one of them."
        }
        Kind::Functions(_) | Kind::Program if is_part => {
            "This kata is one part of the exercise. Write one function."
        }
        Kind::Functions(_) | Kind::Program => "Write one function.",
    };
    let mut parts = vec![opening.to_owned()];
    if api
        .interface
        .functions()
        .iter()
        .any(|function| function.result().is_some())
    {
        parts.push(
            "Where there is no answer, return an error. Its message is not compared.".to_owned(),
        );
    }
    parts
}

/// The first case of each function, or of the object. As examples, they are shown in each reader's language.
fn first_cases<'a>(api: &'a Api) -> Vec<&'a [Call<'a>]> {
    let mut seen = HashSet::new();
    api.cases()
        .filter(|calls| seen.insert(api.name_of(&calls[0])))
        .collect()
}
