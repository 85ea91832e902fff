//! What a package may ask for that a kata cannot do. Without it verdicts would be wrong, so the package is refused.

use kata_judge::internals::diagnostic::{Diagnostic, Place};

use super::package::{DOMJUDGE, Kind, Package};
use super::validators::Validators;

const REMOVE: &str = "if the problem can do without it, remove it from a copy of the package";

pub fn refuse(package: &Package, validators: &Validators) -> Result<(), Diagnostic> {
    let (files, settings) = (&package.files, &package.settings);
    for (folder, what) in [
        ("include", "adds files to each submission"),
        ("static_validator", "judges the source"),
    ] {
        if !files.under(folder).is_empty() {
            return Err(files
                .error(folder, format!("this {what}, and a kata cannot"))
                .help(REMOVE));
        }
    }
    if settings
        .get("allow_file_writing")
        .is_some_and(|allows| allows != false)
    {
        let error = settings.error(
            "allow_file_writing",
            "this lets a submission write files, and a kata cannot",
        );
        return Err(error.help(REMOVE));
    }
    if settings.get("limits.code").is_some() {
        return Err(settings
            .error(
                "limits.code",
                "this limits a submission's size, and a kata cannot",
            )
            .help(REMOVE));
    }
    if settings
        .words("languages")?
        .iter()
        .any(|language| language != "all")
    {
        let error = settings.error(
            "languages",
            "this limits the languages, which only a kata's contest can do",
        );
        return Err(error.help(
            "remove it from a copy of the package, and then set `languages` under [contest]",
        ));
    }
    // DOMjudge's export names the validator that it has put in the package.
    for (key, is_here) in [
        ("special_compare", validators.has_output),
        ("special_run", package.is(Kind::Interactive)),
    ] {
        if let Some((_, line)) = package.domjudge(key).filter(|_| !is_here) {
            let error = Diagnostic::new(format!(
                "`{key}` names a program on a DOMjudge server, which the package lacks"
            ));
            let help = "in a copy of the package, put an output validator or `validator_flags` in its place";
            return Err(error
                .at(Place::line(&files.shown(DOMJUDGE), line))
                .help(help));
        }
    }
    Ok(())
}
