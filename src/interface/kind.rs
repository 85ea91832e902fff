//! What an entry is: functions, an object, or a program.

use std::sync::{Arc, LazyLock};

use super::{Field, Holder, Shape, Type};

/// Match on it without a wildcard, so that the compiler lists each place that a new kind touches.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// One or more. A case calls one of them.
    Functions(Vec<Function>),
    /// A case makes a new one, and calls its methods in turn.
    Object(Object),
    /// A whole program, which reads standard input and writes standard output.
    Program,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub name: Arc<str>,
    pub docs: Vec<String>,
    /// The constructor, and then the methods.
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub name: Arc<str>,
    pub docs: Vec<String>,
    pub receiver: Receiver,
    pub parameters: Vec<Field>,
    /// The type of the answer. A constructor's is `()` or `Result<(), E>`, and that of a function
    /// that [changes an argument](Self::changed) is that argument's.
    pub returns: Type,
}

/// What a function has to do with the kata's object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    None,
    /// It is the constructor, `new`.
    Makes,
    /// `&self`.
    Reads,
    /// `&mut self`.
    Changes,
}

/// A program's input and output, as cases and the author's tools see them.
pub(super) static PROGRAM: LazyLock<Function> = LazyLock::new(|| {
    let text = Type {
        holders: vec![Holder::Borrow],
        ..Type::plain(Shape::Text, "str")
    };
    Function::new(
        "main",
        vec![Field {
            name: "input".into(),
            ty: text,
        }],
        Type::plain(Shape::Text, "String"),
    )
});

impl Function {
    pub fn new(name: &str, parameters: Vec<Field>, returns: Type) -> Self {
        Self {
            name: name.into(),
            docs: Vec::new(),
            receiver: Receiver::None,
            parameters,
            returns,
        }
    }

    /// `T` and `E`, if it returns `Result<T, E>`.
    pub fn result(&self) -> Option<(&Type, &Type)> {
        match &self.returns.shape {
            Shape::Result(ok, error) => Some((ok, error)),
            _ => None,
        }
    }

    /// The type of the answer, short of any `Result` around it.
    pub fn answer(&self) -> &Type {
        self.result().map_or(&self.returns, |(ok, _)| ok)
    }

    /// The index of the `&mut` parameter. Its value after the call is the answer.
    pub fn changed(&self) -> Option<usize> {
        self.parameters
            .iter()
            .position(|parameter| parameter.ty.holders.first() == Some(&Holder::Mut))
    }

    /// Whether it is declared to return no value, though it may fail.
    pub fn is_void(&self) -> bool {
        self.changed().is_some() || self.answer().shape == Shape::Unit
    }

    /// Whether it is a constructor or a method without a value, which a case may call without an `expect`.
    pub fn needs_no_answer(&self) -> bool {
        self.receiver != Receiver::None && self.answer().shape == Shape::Unit
    }

    /// The parameters, for code that only looks at the arguments.
    pub fn read_only_parameters(&self) -> Vec<Field> {
        let mut parameters = self.parameters.clone();
        self.changed()
            .inspect(|&index| parameters[index].ty.holders[0] = Holder::Borrow);
        parameters
    }

    /// The types of its parameters and its answer.
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters
            .iter()
            .map(|parameter| &parameter.ty)
            .chain([&self.returns])
    }
}
