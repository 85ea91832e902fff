//! `kata check` in passing, for the commands whose results are only as good as the kata.

use std::fs;

use kata_judge::internals::cache::Key;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::Options;
use kata_judge::internals::kata::Kata;

use super::Extras;
use crate::exit::Status;
use crate::{output, tree};

pub fn warn_if_unsound(kata: &Kata) {
    warn(&kata.id, status(kata));
}

/// For results that are about to be made public. A check that this machine cannot make is only a warning.
pub fn refuse_if_unsound(kata: &Kata) -> Result<(), Diagnostic> {
    let (id, status) = (&kata.id, status(kata));
    if matches!(status, Status::Failed | Status::Invalid) {
        return Err(Diagnostic::new(format!(
            "`{id}` fails its check, so its results may be wrong; nothing was published"
        ))
        .help(format!("see why with `kata check {id}`; if the results are right all the same, pass --despite-check")));
    }
    warn(id, status);
    Ok(())
}

fn warn(id: &str, status: Status) {
    match status {
        Status::Fine => {}
        Status::Unable => output::warning(format!(
            "`{id}` cannot be checked here; see why with: kata check {id}"
        )),
        Status::Failed | Status::Invalid => {
            output::warning(format!(
                "`{id}` fails its check, so verdicts may be wrong; see why with: kata check {id}"
            ));
        }
    }
}

/// How the kata's check ends. A pass is remembered until one of its files changes.
fn status(kata: &Kata) -> Status {
    let files = tree::fingerprint(&kata.dir, 6);
    let marks = kata.root.cache_dir().join("checked");
    let mark = marks.join(
        Key::new("kata")
            .add(kata.dir.as_os_str().as_encoded_bytes())
            .hex(),
    );
    if fs::read_to_string(&mark).is_ok_and(|passed| passed == files) {
        return Status::Fine;
    }
    let status = check_quietly(kata);
    if status == Status::Fine {
        // Without the mark, the kata is merely checked again.
        let _ = fs::create_dir_all(&marks).and_then(|()| fs::write(&mark, files));
    }
    status
}

fn check_quietly(kata: &Kata) -> Status {
    let Ok(options) = Options::resolve(None, false) else {
        return Status::Invalid;
    };
    match super::examine(&kata.root, &kata.id, options, Extras::default()) {
        Ok((findings, _)) => findings.conclude().1,
        Err(error) if error.is::<Diagnostic>() => Status::Invalid,
        Err(_) => Status::Unable,
    }
}
