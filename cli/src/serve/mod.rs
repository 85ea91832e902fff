//! The contest's web site.

mod app;
mod catalog;
mod feedback;
mod form;
mod gate;
mod listen;
mod log;
mod pages;
mod problem;
mod queue;
mod routes;
mod statement;
mod throttle;
mod upload;
mod visitor;

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::Arc;

use anyhow::{Context, bail};
use kata_judge::cache::Cache;
use kata_judge::diagnostic::Diagnostic;
use kata_judge::judge::pool;
use kata_judge::language;
use kata_judge::process::{self, Confinement, Guards};
use kata_judge::root::Root;

use self::app::App;
use self::catalog::Catalog;
use self::gate::Gate;
use self::queue::Queue;
use crate::intake::desk;
use crate::site::LocaleArgs;
use crate::status::Status;
use crate::{Global, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Serve the statements, the form for entries, and the results
    Serve(Serve),
}

#[derive(clap::Args)]
pub struct Serve {
    /// The address and port; port 0 takes any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: String,
    /// All visitors come through a TLS proxy: trust its X-Forwarded-For, and mark cookies Secure
    #[arg(long)]
    behind_proxy: bool,
    /// Refuse entries once the kept versions take this many MiB
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    max_disk: u32,
    /// Serve even where entries cannot be fully confined
    #[arg(long)]
    allow_unconfined: bool,
    #[command(flatten)]
    locale: LocaleArgs,
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<Status> {
        let Self::Serve(serve) = self;
        serve.run(global.root()?)
    }
}

impl Serve {
    fn run(self, root: Root) -> anyhow::Result<Status> {
        let address = self.address()?;
        match weakness(&root)? {
            Some(why) if self.allow_unconfined => output::warning(format!("{why}; let in only people whom you trust")),
            Some(why) => bail!(
                "{why}, and the form runs strangers' code\n   \
                 = help: see `kata doctor`, or pass --allow-unconfined if you trust everyone who can reach the form"
            ),
            None => {}
        }
        desk::repair(&root)?;
        let catalog = Arc::new(Catalog::new(root.clone()));
        if catalog.all()?.is_empty() && !root.kata_ids()?.is_empty() {
            return Err(Diagnostic::new("no kata loads, so there is nothing to serve")
                .help("mend the errors above")
                .into());
        }

        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_stack_size(pool::STACK)
            .max_blocking_threads(24)
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = listen::bind(address).with_context(|| format!("cannot listen on {address}"))?;
            let app = App {
                gate: Gate::new(root.clone(), u64::from(self.max_disk) << 20),
                queue: Queue::start(catalog.clone())?,
                catalog,
                root,
                locale: self.locale.locale,
                behind_proxy: self.behind_proxy,
            };
            output::line(format!("serving on http://{}", listener.local_addr()?))?;
            match listen::accept(listener, routes::router(app), self.behind_proxy).await {}
        })
    }

    fn address(&self) -> Result<SocketAddr, Diagnostic> {
        let bare_port = self.listen.parse::<u16>().ok().map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
        bare_port.or_else(|| self.listen.to_socket_addrs().ok()?.next()).ok_or_else(|| {
            Diagnostic::new(format!("`{}` is not an address to listen on", self.listen))
                .help("give a host and a port, as in 127.0.0.1:8080, or 0.0.0.0:8080 for every network")
        })
    }
}

/// Why an entry could reach more than it should, if it could.
fn weakness(root: &Root) -> anyhow::Result<Option<String>> {
    let confinement = Guards::active().confinement();
    if confinement != Confinement::Full {
        return Ok(Some(format!("confinement is {confinement} here, not full")));
    }
    let cache = Cache::at(root.cache_dir());
    let toolchains = language::ALL.iter().filter_map(|language| language.toolchain(&cache).ok());
    let reads: Vec<_> = toolchains.flat_map(|toolchain| toolchain.reads.clone()).collect();
    let mut secret = vec![root.path().to_owned(), root.submissions_dir(), root.cache_dir()];
    secret.extend(root.kata_ids()?.iter().map(|id| root.kata_dir(id)));
    let exposed = secret.iter().find(|folder| process::exposes(&reads, folder));
    Ok(exposed.map(|folder| {
        format!("confinement is partial: entries can read {}, among a toolchain's files", folder.display())
    }))
}
