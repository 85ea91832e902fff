//! One call of a case, with the answer that it should get. Only an object's case has several.

use std::sync::Arc;

use crate::interface::{Function, Interface, Kind};
use crate::value::{Value, wire};

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub interface: &'a Interface,
    pub function: &'a Function,
    /// What a worker is sent: see [`wire::start_call`].
    pub call: &'a [u8],
    /// A value of the function's return type. Empty if any error will do.
    pub expect: &'a [u8],
}

impl<'a> Step<'a> {
    pub fn new(interface: &'a Interface, call: &'a [u8], expect: &'a [u8]) -> Self {
        Self {
            interface,
            function: wire::split_call(interface, call).0,
            call,
            expect,
        }
    }

    pub fn arguments(&self) -> Vec<(Arc<str>, Value)> {
        let (_, arguments) = wire::split_call(self.interface, self.call);
        wire::decode_fields(self.interface, &self.function.parameters, arguments)
            .unwrap_or_default()
    }

    /// The arguments as a case gives them: a table, or a program's text.
    pub fn input(&self) -> Value {
        match self.interface.kind {
            Kind::Functions(_) | Kind::Object(_) => Value::Struct(self.arguments()),
            Kind::Program => Value::record(false, self.arguments()),
        }
    }

    /// An answer to this call, to be shown. A program's output need not be UTF-8.
    pub fn decode(&self, answer: &[u8]) -> Option<Value> {
        match self.interface.kind {
            Kind::Functions(_) | Kind::Object(_) => {
                wire::decode(self.interface, &self.function.returns, answer).ok()
            }
            Kind::Program => Some(Value::Text(
                String::from_utf8_lossy(wire::text_of(answer)).into_owned(),
            )),
        }
    }

    /// `None` if any error will do.
    pub fn expected(&self) -> Option<Value> {
        if self.expect.is_empty() {
            None
        } else {
            self.decode(self.expect)
        }
    }

    pub fn expects_error(&self) -> bool {
        self.function.result().is_some() && self.expect.first() != Some(&0)
    }

    /// Whether it expects no more than that a constructor or a method returns. A case does not spell that out.
    pub fn only_returns(&self) -> bool {
        self.function.needs_no_answer() && !self.expects_error()
    }

    /// The TOML that states the expected answer.
    pub fn expectation_toml(&self) -> String {
        match self.expected() {
            Some(error @ Value::Err(_)) => format!("error = {}", error.to_toml()),
            Some(value) => format!("expect = {}", value.to_toml()),
            None => "error = true".to_owned(),
        }
    }
}
