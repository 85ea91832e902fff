//! The flags that every command takes.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use kata_judge::internals::diagnostic::Diagnostic;
use kata_judge::internals::language;
use kata_judge::internals::recipes;
use kata_judge::internals::root::Root;

#[derive(clap::Args)]
pub struct Global {
    /// The contest's folder [default: KATA_ROOT, else the nearest folder upward that has katas/]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// When to use color
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
}

impl Global {
    pub fn root(&self) -> Result<Root, Diagnostic> {
        recipes::open_contest(self.root.as_deref())
    }
}

/// The help of a `--lang` option.
pub fn language_help(default: &str) -> String {
    format!(
        "One of {} [default: {default}]",
        language::ids().collect::<Vec<_>>().join(", ")
    )
}

/// The value of a `--listen` option. A port alone is one of this machine's loopback address.
pub fn listen_address(text: &str) -> Result<SocketAddr, Diagnostic> {
    let bare_port = text
        .parse::<u16>()
        .ok()
        .map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
    bare_port
        .or_else(|| text.to_socket_addrs().ok()?.next())
        .ok_or_else(|| {
            Diagnostic::new(format!("`{text}` is not an address to listen on")).help(
                "give a host and a port, as in 127.0.0.1:8080, or 0.0.0.0:8080 for every network",
            )
        })
}
