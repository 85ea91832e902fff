//! Where each of the author's tools is, and what it must implement.

use std::path::{Path, PathBuf};

use super::tool_input::{self, Calls};
use crate::entry::Entry;
use crate::interface::{Field, Function, Interface, Shape, Type};
use crate::kata::Kata;
use crate::language::{Contract, Job, Role};
use crate::verdict::Fault;

/// A tool's source, and the interface that it implements.
pub struct Source {
    pub entry: Entry,
    pub interface: Interface,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ToolKind {
    Validator,
    Checker,
    Generator,
    Reference,
}

impl ToolKind {
    pub const ALL: [Self; 4] = [
        Self::Validator,
        Self::Checker,
        Self::Generator,
        Self::Reference,
    ];

    pub fn path(self, kata: &Kata) -> Option<&PathBuf> {
        let tools = &kata.tools;
        match self {
            Self::Validator => tools.validator.as_ref(),
            Self::Checker => tools.checker.as_ref(),
            Self::Generator => tools.generator.as_ref(),
            Self::Reference => tools.reference.as_ref(),
        }
    }

    pub fn source(self, kata: &Kata, path: &Path) -> Result<Source, Fault> {
        let entry = Entry::open(&kata.root, path, &kata.interface)?;
        let kata = &kata.interface;
        let [ok, error] = [
            Type::plain(Shape::Unit, ""),
            Type::plain(Shape::Text, "String"),
        ]
        .map(Box::new);
        let objection = Type::plain(Shape::Result(ok, error), "Result");
        let check = |function: &Function| {
            let answers = ["expected", "actual"].map(|name| Field {
                name: name.into(),
                ty: function.returns.clone(),
            });
            let name = if kata.callees().len() > 1 {
                format!("check_{}", function.name)
            } else {
                "check".to_owned()
            };
            Function::new(
                &name,
                [function.read_only_parameters(), answers.into()].concat(),
                objection.clone(),
            )
        };
        let calls = if entry.language.id() == "python" {
            Calls::Tuples
        } else {
            Calls::Enum
        };
        let interface = match self {
            Self::Checker => kata.with_functions(kata.callees().iter().map(check).collect()),
            Self::Validator => tool_input::interface(kata, calls, "validate", objection),
            Self::Generator => {
                tool_input::interface(kata, calls, "generate", Type::plain(Shape::Unit, ""))
            }
            Self::Reference => kata.clone(),
        };
        let role = match self {
            Self::Validator | Self::Checker => Role::Ruling,
            Self::Generator => Role::Generator,
            Self::Reference => Role::Entry,
        };
        Ok(Source {
            entry,
            interface,
            role,
        })
    }
}

impl Source {
    pub fn job<'a>(&'a self, kata: &'a Kata) -> Job<'a> {
        // Only the reference is an entry, which may use the kata's own Java types.
        let kata_dir = (self.role == Role::Entry).then_some(kata.dir.as_path());
        Job {
            source: &self.entry.source,
            others: &self.entry.others,
            contract: Contract {
                interface: &self.interface,
                kata_dir,
                icpc_rules: kata.icpc_rules,
            },
            role: self.role,
        }
    }
}
