//! What came of one input, as text.

use kata_judge::internals::judge::Trial;
use kata_judge::internals::kata::{Expect, Kata, Problem, Step};
use kata_judge::internals::language::Language;
use kata_judge::internals::locale::Locale;
use kata_judge::internals::render::{Line, Notation, Text, Tone, call, failure};
use kata_judge::internals::text;
use kata_judge::internals::value::Value;
use kata_judge::internals::verdict::Verdict;

use crate::site::Localize;

/// Characters of an answer that are shown.
const MAX_SHOWN: usize = 100_000;

/// One line goes beside its label, from the column `width` on, and more go below it.
fn section(text: &mut Text, label: &str, width: usize, body: &str, locale: Locale) {
    let label = Line::new(Tone::Strong, label.trim_end());
    match body.trim_end().lines().collect::<Vec<_>>()[..] {
        [] => text.push(label.with(Tone::Faint, locale.say("run.nothing"))),
        [line] => text.push(label.padded(width).with(Tone::Plain, line)),
        ref lines => {
            text.push(label);
            text.append(
                2,
                Text {
                    lines: lines.iter().map(Line::plain).collect(),
                },
            );
        }
    }
}

fn shown(language: &dyn Language, step: &Step, value: &Value) -> String {
    match value {
        Value::Text(output) if step.interface.is_program() => text::clip(output, MAX_SHOWN),
        value => Notation::of_answer(language, step).brief(value, MAX_SHOWN),
    }
}

/// The answer to the last call that was made, in the entry's notation; or a whole program's output.
pub fn answer(
    kata: &Kata,
    language: &dyn Language,
    problem: &Problem,
    trial: &Trial,
) -> Option<String> {
    if kata.is_interactive {
        return None;
    }
    let step = &problem.steps(&kata.interface)[trial.earlier.len()];
    Some(shown(language, step, &step.decode(trial.answer.as_ref()?)?))
}

/// The calls that were made, each but the last with the entry's answer.
fn calls(steps: &[Step], trial: &Trial, language: &dyn Language, locale: Locale) -> Text {
    let answered: Vec<Step> = steps
        .iter()
        .zip(&trial.earlier)
        .map(|(step, expect)| Step { expect, ..*step })
        .collect();
    let mut text = call::earlier(&answered, language, locale);
    text.append(0, call::whole(&steps[answered.len()], language, locale));
    text
}

/// A wrong answer as a failed case shows it: the call, and where the two answers differ.
/// `None` for any other result.
pub fn difference(
    kata: &Kata,
    language: &dyn Language,
    problem: &Problem,
    trial: &Trial,
    locale: Locale,
) -> Option<Text> {
    if trial.verdict != Some(Verdict::WrongAnswer) || trial.failure.is_some() || kata.is_interactive
    {
        return None;
    }
    let steps = problem.steps(&kata.interface);
    let (step, answer) = (&steps[trial.earlier.len()], trial.answer.as_deref());
    let mut text = Text::default();
    if !kata.interface.is_program() {
        text.append(0, calls(&steps, trial, language, locale));
    }
    text.append(
        2,
        failure::answers(&kata.rules, step, answer, language, locale),
    );
    if !trial.printed.trim().is_empty() {
        let label = locale.say("failure.printed");
        section(
            &mut text,
            label,
            label.chars().count(),
            &trial.printed,
            locale,
        );
    }
    Some(text)
}

pub fn describe(
    kata: &Kata,
    language: &dyn Language,
    problem: &Problem,
    trial: &Trial,
    locale: Locale,
) -> Text {
    let steps = problem.steps(&kata.interface);
    let step = &steps[trial.earlier.len()];
    let shown = |value: &Value| shown(language, step, value);
    let actual = trial.answer.as_ref().and_then(|answer| step.decode(answer));
    let expected = (problem.expect != Expect::Missing).then(|| step.expected());

    let has_checker = kata.tools.checker.is_some() || kata.tools.output_validator.is_some();
    let is_one_of_many = match (&expected, &actual) {
        (Some(Some(expected)), Some(actual))
            if shown(expected).trim_end() != shown(actual).trim_end() =>
        {
            has_checker || trial.verdict == Some(Verdict::Accepted)
        }
        _ => false,
    };
    let expected_label = if is_one_of_many {
        locale.say("diff.one-right-answer-label")
    } else {
        locale.say("failure.expected")
    };
    let width = expected_label.trim_end().chars().count() + 1;

    let mut text = Text::default();
    if !trial.printed.trim().is_empty() {
        section(
            &mut text,
            locale.say("failure.printed"),
            width,
            &trial.printed,
            locale,
        );
    }
    if steps.len() > 1 {
        text.append(0, calls(&steps, trial, language, locale));
    }
    if kata.is_interactive {
        trial
            .dialogue
            .iter()
            .for_each(|dialogue| text.append(0, failure::dialogue(dialogue, locale)));
    } else {
        actual.iter().for_each(|actual| {
            section(
                &mut text,
                locale.say("run.answer"),
                width,
                &shown(actual),
                locale,
            )
        });
        if let Some(expected) = &expected {
            section(
                &mut text,
                expected_label,
                width,
                &expected
                    .as_ref()
                    .map_or(locale.say("diff.any-error").to_owned(), shown),
                locale,
            );
        }
    }
    let time = format!("{:.2} ms", trial.cpu.as_secs_f64() * 1e3);
    text.push(match trial.verdict {
        Some(verdict) if actual.is_none() => Line::new(Tone::of(verdict), locale.verdict(verdict)),
        Some(verdict) => Line::new(Tone::of(verdict), locale.verdict(verdict))
            .with(Tone::Faint, format!(" ({time})")),
        None => Line::new(
            Tone::Faint,
            locale.say_with("run.not-compared", &[("time", &time)]),
        ),
    });
    if let Some(failure) = &trial.failure {
        text.append(2, Text::quote_in(locale, &failure.words(locale), 60));
    } else if trial.verdict == Some(Verdict::WrongAnswer) {
        text.append(
            2,
            failure::answers(&kata.rules, step, trial.answer.as_deref(), language, locale),
        );
    }
    text
}
