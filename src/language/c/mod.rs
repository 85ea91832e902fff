//! Recognized, so that such entries are `not-judged`.

use std::path::Path;

use super::{BuildError, Contract, Job, Language, Launch, Site, Toolchain};
use crate::cache::{Cache, Key};
use crate::verdict::Fault;

fn unsupported() -> Fault {
    Fault::Missing("this language is not supported".to_owned())
}

#[derive(Debug)]
pub struct C;

impl Language for C {
    fn id(&self) -> &'static str {
        "c"
    }
    fn name(&self) -> &'static str {
        "C"
    }
    fn extension(&self) -> &'static str {
        "c"
    }
    fn stub(&self, _: Contract) -> Result<String, String> {
        Err(unsupported().to_string())
    }
    fn toolchain(&self, _: &Cache) -> Result<&'static Toolchain, Fault> {
        Err(unsupported())
    }
    fn fingerprint(&self, _: Job, _: &mut Key) -> Result<(), Fault> {
        Err(unsupported())
    }
    fn compile(&self, _: Job, _: &Site) -> Result<(), BuildError> {
        Err(unsupported().into())
    }
    fn launch(&self, _: Job, _: &Path, _: u64, _: &Cache) -> Result<Launch, Fault> {
        Err(unsupported())
    }
    fn is_native(&self) -> bool {
        false
    }
    fn ran_out_of_memory(&self, _: &str) -> bool {
        false
    }
}

#[derive(Debug)]
pub struct Cpp;

impl Language for Cpp {
    fn id(&self) -> &'static str {
        "cpp"
    }
    fn name(&self) -> &'static str {
        "C++"
    }
    fn extension(&self) -> &'static str {
        "cpp"
    }
    fn stub(&self, _: Contract) -> Result<String, String> {
        Err(unsupported().to_string())
    }
    fn toolchain(&self, _: &Cache) -> Result<&'static Toolchain, Fault> {
        Err(unsupported())
    }
    fn fingerprint(&self, _: Job, _: &mut Key) -> Result<(), Fault> {
        Err(unsupported())
    }
    fn compile(&self, _: Job, _: &Site) -> Result<(), BuildError> {
        Err(unsupported().into())
    }
    fn launch(&self, _: Job, _: &Path, _: u64, _: &Cache) -> Result<Launch, Fault> {
        Err(unsupported())
    }
    fn is_native(&self) -> bool {
        false
    }
    fn ran_out_of_memory(&self, _: &str) -> bool {
        false
    }
}
