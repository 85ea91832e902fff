//! The contest's web site.

mod app;
mod catalog;
mod feedback;
mod identity;
mod limits;
mod log;
mod pages;
mod queue;
mod request;
mod rounds;
mod routes;
mod runs;
mod statement;
mod unsent;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Context;
use jiff::Timestamp;
use kata_judge::internals::cache::Cache;
use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::judge::pool;
use kata_judge::internals::language;
use kata_judge::internals::process::{self, Confinement, Guards};
use kata_judge::internals::root::Root;

use self::app::App;
use self::catalog::{Catalog, ServedKata};
use self::limits::access::Access;
use self::limits::run_limits::RunLimits;
use self::queue::Queue;
use self::request::cookies::ContestTags;
use self::request::visitor::Site;
use self::rounds::Rounds;
use self::unsent::UnsentEntries;
use super::listen;
use crate::check::soundness::CheckOptions;
use crate::contest::intake::submit;
use crate::contest::offer::window::Phase;
use crate::contest::offer::{offered, state};
use crate::contest::people::roster::Roster;
use crate::output;
use crate::site::Locale;

pub struct ServerOptions {
    pub address: SocketAddr,
    pub behind_proxy: bool,
    /// The most bytes that the kept versions may take.
    pub disk_limit: u64,
    /// For a visitor whose browser asks for no language that the site has.
    pub locale: Locale,
    pub check: CheckOptions,
}

/// Serves until the process is ended.
pub fn run(
    root: Root,
    ServerOptions {
        address,
        behind_proxy,
        disk_limit,
        locale,
        check,
    }: ServerOptions,
) -> anyhow::Result<Infallible> {
    // Without its list, a class could let nobody in.
    Roster::read(&root)?;
    submit::repair(&root)?;
    let catalog = Arc::new(Catalog::new(root.clone()));
    let katas = catalog.all()?;
    if katas.is_empty() && !offered::katas(&root)?.ids.is_empty() {
        return Err(
            Diagnostic::new("no kata loads, so there is nothing to serve")
                .help("mend the errors above")
                .into(),
        );
    }
    for ServedKata { kata, .. } in katas
        .iter()
        .map(Arc::as_ref)
        .filter(|served| served.phase() == Phase::Upcoming)
    {
        output::note(format!(
            "withheld `{}`, which {}",
            kata.id,
            state::describe(kata, Timestamp::now())
        ));
    }

    if !super::assets::has_editor() {
        output::note(
            "pages have a plain text box, since this `kata` was built without network: install it again to get the editor",
        );
    }

    let runtime = tokio::runtime::Builder::new_multi_thread()
        .thread_stack_size(pool::STACK)
        .max_blocking_threads(24)
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let listener =
            listen::bind(address).with_context(|| format!("cannot listen on {address}"))?;
        let queue = Queue::start(catalog.clone(), check)?;
        let app = App {
            access: Access::new(root.clone(), disk_limit),
            rounds: Rounds::start(catalog.clone(), queue.clone())?,
            queue,
            run_limits: RunLimits::default(),
            unsent: UnsentEntries::default(),
            site: Site {
                tags: ContestTags::of(&root)?,
                locale,
                behind_proxy,
            },
            catalog,
            root,
        };
        output::line(format!("serving on http://{}", listener.local_addr()?))?;
        Ok(listen::accept(listener, routes::router(app), behind_proxy, locale).await)
    })
}

/// Why an entry could reach more than it should, if it could.
pub fn gap_in_confinement(root: &Root) -> anyhow::Result<Option<String>> {
    let confinement = Guards::active().confinement();
    if confinement != Confinement::Full {
        return Ok(Some(format!("confinement is {confinement} here, not full")));
    }
    let cache = Cache::at(root.cache_dir());
    let toolchains = language::all().filter_map(|language| language.toolchain(&cache).ok());
    let reads: Vec<_> = toolchains
        .flat_map(|toolchain| toolchain.reads.clone())
        .collect();
    let mut secret = vec![
        root.path().to_owned(),
        root.submissions_dir(),
        root.cache_dir(),
    ];
    secret.extend(root.kata_ids()?.iter().map(|id| root.kata_dir(id)));
    let exposed = secret
        .iter()
        .find(|folder| process::exposes(&reads, folder));
    Ok(exposed.map(|folder| {
        format!(
            "confinement is partial: entries can read {}, among a toolchain's files",
            folder.display()
        )
    }))
}
