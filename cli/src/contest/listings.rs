//! Finds an author's files with one listing of each folder, however many authors are looked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::name;
use kata_judge::internals::root::Root;

/// A folder's items, by each folded id that their names may stand for.
type Listing = HashMap<String, Vec<PathBuf>>;

/// A folder is listed when it is first asked about, and later changes are not seen.
pub struct Listings<'a> {
    pub root: &'a Root,
    listed: RefCell<HashMap<PathBuf, Listing>>,
    katas: RefCell<Option<Vec<String>>>,
}

impl<'a> Listings<'a> {
    pub fn new(root: &'a Root) -> Self {
        Self {
            root,
            listed: RefCell::default(),
            katas: RefCell::default(),
        }
    }

    /// The items of `folder` that are named for this id, with an extension or without, in natural order.
    pub fn named(&self, folder: &Path, id: &str) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut listed = self.listed.borrow_mut();
        let listing = match listed.entry(folder.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(list(self.root, folder)?),
        };
        Ok(listing.get(&name::fold(id)).cloned().unwrap_or_default())
    }

    /// The katas that have a folder of entries.
    pub fn katas(&self) -> Result<Vec<String>, Diagnostic> {
        let mut katas = self.katas.borrow_mut();
        if let Some(known) = &*katas {
            return Ok(known.clone());
        }
        let mut listed = self.root.list(&self.root.submissions_dir())?;
        listed.retain(|(_, path)| path.is_dir());
        let ids = listed.into_iter().map(|(id, _)| id).collect();
        Ok(katas.insert(ids).clone())
    }
}

fn list(root: &Root, folder: &Path) -> Result<Listing, Diagnostic> {
    let mut listing = Listing::new();
    for (whole, path) in root.list(folder)? {
        let stem = whole.rsplit_once('.').map(|(stem, _)| stem);
        for id in [Some(&*whole), stem]
            .into_iter()
            .flatten()
            .filter_map(name::to_id)
        {
            let paths = listing.entry(name::fold(&id)).or_default();
            if paths.last() != Some(&path) {
                paths.push(path.clone());
            }
        }
    }
    Ok(listing)
}
