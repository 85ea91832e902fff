//! Finds a Node that is new enough. JavaScript and TypeScript may each get another one.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::cache::Cache;
use crate::language::toolchain::{self, Toolchain};
use crate::verdict::Fault;

/// Debian's Node keeps some of its own modules here.
const DEBIAN_MODULES: &str = "/usr/share/nodejs";

struct Node {
    /// The major and the minor number.
    version: (u32, u32),
    erases_types: bool,
    toolchain: Toolchain,
}

pub fn for_javascript(cache: &Cache) -> Result<&'static Toolchain, Fault> {
    static FOUND: OnceLock<Option<Toolchain>> = OnceLock::new();
    FOUND
        .get_or_init(|| find(cache, |node| node.version >= (20, 0)))
        .as_ref()
        .ok_or_else(|| missing("20 or later"))
}

pub fn for_typescript(cache: &Cache) -> Result<&'static Toolchain, Fault> {
    static FOUND: OnceLock<Option<Toolchain>> = OnceLock::new();
    let found =
        FOUND.get_or_init(|| find(cache, |node| node.version >= (22, 18) && node.erases_types));
    found.as_ref().ok_or_else(|| {
        missing("22.18 or later with its TypeScript parser, which some distributions leave out")
    })
}

fn missing(which: &str) -> Fault {
    toolchain::missing(format!(
        "no Node {which}: install it from https://nodejs.org, or set KATA_NODE"
    ))
}

fn find(cache: &Cache, will_do: fn(&Node) -> bool) -> Option<Toolchain> {
    let candidates = toolchain::candidates("KATA_NODE", &["node", "nodejs"]);
    Some(
        candidates
            .iter()
            .filter_map(|candidate| examine(cache, candidate))
            .find(will_do)?
            .toolchain,
    )
}

fn examine(cache: &Cache, candidate: &Path) -> Option<Node> {
    let answer = toolchain::ask(
        cache,
        candidate,
        &["--eval", include_str!("runtime/probe.cjs")],
    )?;
    let mut lines = answer.lines();
    let (about, program) = (lines.next()?, PathBuf::from(lines.next()?));
    let (number, erases_types) = (about.split(' ').next()?, about.ends_with(" typescript"));
    let mut parts = number.split('.').map(|part| part.parse().ok());
    let version = (parts.next()??, parts.next()??);
    let reads = lines
        .chain([DEBIAN_MODULES])
        .map(PathBuf::from)
        .filter(|path| path.exists())
        .collect();
    let toolchain = Toolchain {
        program,
        version: format!("Node {number}"),
        reads,
    };
    toolchain.program.is_file().then_some(Node {
        version,
        erases_types,
        toolchain,
    })
}
