//! `kata serve`.

use anyhow::bail;
use kata_judge::internals::root::Root;

use super::global::listen_address;
use crate::check::soundness::CheckOptions;
use crate::exit::Status;
use crate::output;
use crate::site::LocaleArgs;
use crate::web::serve::{self, ServerOptions};

const LOCALE_HELP: &str =
    "The language for a browser that asks for none of these; visitors can switch";

#[derive(clap::Args)]
#[command(mut_arg("locale", |locale| locale.help(LOCALE_HELP)))]
pub struct Serve {
    /// The address and port; port 0 takes any that is free, and the first line of output has it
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
    check: CheckOptions,
    #[command(flatten)]
    locale: LocaleArgs,
}

impl Serve {
    pub fn run(self, root: Root) -> anyhow::Result<Status> {
        let address = listen_address(&self.listen)?;
        match serve::gap_in_confinement(&root)? {
            Some(why) if self.allow_unconfined => {
                output::warning(format!("{why}; let in only people whom you trust"))
            }
            Some(why) => bail!(
                "{why}, and the form runs strangers' code\n   \
                 = help: see `kata doctor`, or pass --allow-unconfined if you trust everyone who can reach the form"
            ),
            None => {}
        }
        let (disk_limit, locale) = (u64::from(self.max_disk) << 20, self.locale.locale);
        match serve::run(
            root,
            ServerOptions {
                address,
                behind_proxy: self.behind_proxy,
                disk_limit,
                locale,
                check: self.check,
            },
        )? {}
    }
}
