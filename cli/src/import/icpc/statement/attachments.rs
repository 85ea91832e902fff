//! The files that come with a statement. Code refers to them by name, so they keep their names and folders.

use std::collections::HashSet;

use kata_judge::internals::name;
use kata_judge::internals::text::is_unprintable;

use super::latex::escape;
use crate::import::icpc::draft::Draft;
use crate::import::icpc::package::Package;
use crate::site::{self, percent};

pub const FOLDER: &str = site::ATTACHMENTS;
pub const MAX_BYTES: u64 = 32 << 20;
const MAX_NAME_BYTES: usize = 200;

/// Copies them, and gives a list item for each. `reserved` are paths that the statement itself may take.
pub fn copy(
    package: &Package,
    reserved: &[String],
    draft: &mut Draft,
) -> anyhow::Result<Vec<String>> {
    let mut taken: HashSet<String> = reserved.iter().map(|path| name::fold(path)).collect();
    let mut items = Vec::new();
    for path in package.files.under(FOLDER) {
        let size = package.files.size(path);
        if size > MAX_BYTES {
            draft.leave_out(path, "as attachments of over 32 MiB");
            continue;
        }
        let mut parts: Vec<String> = path.split('/').map(portable).collect();
        let last = parts.len() - 1;
        let (file, mut number) = (parts[last].clone(), 1);
        while !taken.insert(name::fold(&parts.join("/"))) {
            number += 1;
            parts[last] = format!("{number}-{file}");
        }
        let kept = parts.join("/");
        if kept != path {
            draft.note(format!(
                "{path} became {kept}, since not every system could keep that name"
            ));
        }
        if size > site::EMBEDDED_BYTES {
            draft.note(format!(
                "{kept} is over 2 MiB, so it is in the handout, and pages only name it"
            ));
        }
        draft.write(&kept, package.files.bytes(path, MAX_BYTES)?)?;
        items.push(format!(
            "- [{}]({})",
            escape(&path[FOLDER.len() + 1..]),
            percent::encode_path(&kept)
        ));
    }
    Ok(items)
}

/// A file's or a folder's name, changed only where Windows would refuse it or a terminal would act on it.
fn portable(name: &str) -> String {
    let is_refused = |c: char| c.is_control() || is_unprintable(c) || "<>:\"\\|?*".contains(c);
    let mut name = name[name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME_BYTES))..]
        .replace(is_refused, "_");
    if name.ends_with(['.', ' ']) {
        name.push('_');
    }
    if name::is_device(&name::fold(name.split('.').next().unwrap_or_default())) {
        name.insert(0, '_');
    }
    name
}
