//! Writes the cases, as the kata's groups.

use std::collections::HashSet;

use kata_judge::internals::kata::{EXAMPLES, GENERATED};
use kata_judge::internals::layout;
use kata_judge::internals::report::OWN_TESTS;

use super::data::{self, Arguments, Case, SAMPLES, SECRET};
use super::draft::{Draft, Names};
use super::files::{base_name, split_name};
use super::package::{Kind, Package};
use super::scoring::{Set, Worth};

/// As for any kata.
const MAX_FILE_BYTES: u64 = 32 << 20;

/// A sample with one of these files is shown or given in another form, so its own files stay secret.
const REPLACEMENTS: [&str; 6] = [
    "interaction",
    "out",
    "in.statement",
    "ans.statement",
    "in.download",
    "ans.download",
];

pub struct Group {
    pub id: String,
    /// The path of the set that it is, or is a part of.
    pub set: String,
    /// Each one's path in the package, without the extension, and its name in the kata.
    pub cases: Vec<(String, String)>,
    pub arguments: Arguments,
    pub worth: Worth,
    pub longest_answer: u64,
}

pub fn write(package: &Package, sets: &[Set], draft: &mut Draft) -> anyhow::Result<Vec<Group>> {
    let mut ids = Names::default();
    for reserved in [EXAMPLES, GENERATED, OWN_TESTS] {
        ids.take(reserved, "");
    }
    let (mut groups, mut number) = (Vec::new(), 0);
    for set in sets {
        for (index, cases) in by_arguments(package, set)?.into_iter().enumerate() {
            let id = match set.path.strip_prefix(SECRET) {
                None if index == 0 => EXAMPLES.to_owned(),
                None => ids.take(EXAMPLES, ""),
                Some("") => ids.take("secret", ""),
                Some(rest) => ids.take(&rest.replace('/', "-"), ""),
            };
            // The number keeps the package's order, and keeps an id such as `1-small` whole.
            number += usize::from(set.path != SAMPLES);
            let (public, hidden) = (
                format!("{}/{id}", layout::CASES),
                format!("{}/{number:02}-{id}", layout::HIDDEN_CASES),
            );
            let (arguments, worth) = (cases[0].arguments.clone(), set.worth.clone());
            let mut group = Group {
                id,
                set: set.path.to_owned(),
                cases: Vec::new(),
                arguments,
                worth,
                longest_answer: 0,
            };
            let mut names = Names::default();
            for case in cases {
                let name = names.take(&case.path[set.path.len() + 1..].replace('/', "-"), "");
                let folder = if is_public(package, case) {
                    &public
                } else {
                    &hidden
                };
                copy(package, case, &format!("{folder}/{name}"), draft)?;
                if set.path == SAMPLES {
                    offer_downloads(package, case, &name, draft)?;
                }
                group
                    .cases
                    .push((case.path.clone(), format!("{}::{name}", group.id)));
                group.longest_answer = group
                    .longest_answer
                    .max(package.files.size(&format!("{}.ans", case.path)));
            }
            groups.push(group);
        }
    }
    if !sets
        .iter()
        .flat_map(|set| &set.cases)
        .any(|case| is_public(package, case))
    {
        draft.mention("no sample may be given to contestants, so every case is hidden");
    }
    name_the_rest(package, sets, draft);
    Ok(groups)
}

/// Whether contestants may have the case's `.in` and `.ans` files.
fn is_public(package: &Package, case: &Case) -> bool {
    let is_replaced = REPLACEMENTS
        .iter()
        .any(|ending| package.files.has(&format!("{}.{ending}", case.path)));
    case.path.starts_with(SAMPLES) && !is_replaced && !package.is(Kind::Interactive)
}

/// Attaches the files that the package gives to contestants in place of a sample's own.
fn offer_downloads(
    package: &Package,
    case: &Case,
    name: &str,
    draft: &Draft,
) -> anyhow::Result<()> {
    for (ending, offered) in [
        ("in.download", "in"),
        ("out", "ans"),
        ("ans.download", "ans"),
    ] {
        let path = format!("{}.{ending}", case.path);
        if package.files.has(&path) {
            draft.write(
                &format!("attachments/samples/{name}.{offered}"),
                package.files.bytes(&path, MAX_FILE_BYTES)?,
            )?;
        }
    }
    Ok(())
}

/// A group's cases share their arguments.
fn by_arguments<'a>(package: &Package, set: &Set<'a>) -> anyhow::Result<Vec<Vec<&'a Case>>> {
    let mut parts: Vec<Vec<&Case>> = Vec::new();
    for &case in &set.cases {
        match parts
            .iter_mut()
            .find(|part| part[0].arguments == case.arguments)
        {
            Some(part) => part.push(case),
            None => parts.push(vec![case]),
        }
    }
    if parts.len() > 1 && set.worth.points > 0.0 {
        let message =
            "the cases of this group share its points, but differ in their validators' arguments";
        return Err(package
            .files
            .error(set.path, message)
            .help("give them the same arguments, in a copy of the package")
            .into());
    }
    Ok(parts)
}

/// A case that a kata cannot hold refuses the package, since a wrong entry might pass without it.
fn copy(package: &Package, case: &Case, to: &str, draft: &Draft) -> anyhow::Result<()> {
    let files = &package.files;
    for extension in ["in", "ans"] {
        let path = format!("{}.{extension}", case.path);
        let refuse = |what: &str| {
            let error = files.error(
                &path,
                format!("this file is {what}, so a kata cannot hold its case"),
            );
            error.help("if the other cases are enough, remove this one from a copy of the package")
        };
        if files.size(&path) > MAX_FILE_BYTES {
            return Err(refuse("over 32 MiB").into());
        }
        let is_optional = extension == "ans" && package.is(Kind::Interactive);
        let content = if is_optional && !files.has(&path) {
            Vec::new()
        } else {
            files.bytes(&path, MAX_FILE_BYTES)?
        };
        if str::from_utf8(&content).is_err() {
            return Err(refuse("not UTF-8 text").into());
        }
        draft.write(&format!("{to}.{extension}"), content)?;
    }
    Ok(())
}

fn name_the_rest(package: &Package, sets: &[Set], draft: &mut Draft) {
    const UNUSED: &str = "as a kata has no use for them";
    let cases: HashSet<&str> = sets
        .iter()
        .flat_map(|set| &set.cases)
        .map(|case| case.path.as_str())
        .collect();
    for path in package.files.children("data") {
        if ![SAMPLES, SECRET].contains(&path) && !data::is_settings(path) {
            draft.pass_over(path, UNUSED);
        }
    }
    for path in [SAMPLES, SECRET]
        .into_iter()
        .flat_map(|folder| package.files.under(folder))
    {
        let (stem, extension) = split_name(path);
        let is_shown = path.starts_with(SAMPLES)
            && ["interaction", "statement", "download", "out"].contains(&extension);
        let has_hint = || {
            package
                .yaml(path)
                .is_ok_and(|own| own.get("hint").is_some())
        };
        match extension {
            _ if is_shown || data::is_settings(path) => {}
            "yaml" if cases.contains(stem) && has_hint() => {
                draft.pass_over("the cases' hints", UNUSED)
            }
            "in" | "ans" | "yaml" if cases.contains(stem) => {}
            "ans" => draft.leave_out(path, "as answers without an input"),
            _ if cases.contains(stem) => {
                draft.pass_over(&format!("the cases' .{extension} files"), UNUSED)
            }
            _ => draft.pass_over(base_name(path), UNUSED),
        }
    }
}
