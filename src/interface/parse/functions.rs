//! The interface's functions, or its object's constructor and methods.

use syn::parse::ParseStream;
use syn::spanned::Spanned;

use super::{Declarations, EXAMPLE, Parsed, distinct, docs_of, name_of, refuse};
use crate::interface::{Field, Function, Holder, Kind, Object, Receiver, Shape, Type};

/// A function as it was written.
pub struct Declared {
    attributes: Vec<syn::Attribute>,
    signature: syn::Signature,
}

/// An `impl` block.
pub struct Methods {
    pub of: syn::Ident,
    pub functions: Vec<Declared>,
}

impl Declared {
    /// Where its parameters' types stand, and then its answer's.
    pub fn spans_of_types(&self) -> impl Iterator<Item = proc_macro2::Span> {
        let answer = match &self.signature.output {
            syn::ReturnType::Type(_, ty) => ty.span(),
            syn::ReturnType::Default => self.signature.span(),
        };
        self.signature
            .inputs
            .iter()
            .filter_map(|input| Some(parameter(input).ok()?.1.span()))
            .chain([answer])
    }
}

pub fn function(input: ParseStream) -> syn::Result<Declared> {
    let attributes = input.call(syn::Attribute::parse_outer)?;
    input.parse::<syn::Visibility>()?;
    let signature = input.parse()?;
    if !input.is_empty() && input.parse::<syn::Token![;]>().is_err() {
        return Err(input.error("the function ends with `;`, and has no body"));
    }
    Ok(Declared {
        attributes,
        signature,
    })
}

pub fn methods(input: ParseStream) -> syn::Result<Methods> {
    input.call(syn::Attribute::parse_outer)?;
    input.parse::<syn::Token![impl]>()?;
    let (of, body) = (input.parse()?, input.fork());
    let inside;
    syn::braced!(inside in input);
    let mut functions = Vec::new();
    while !inside.is_empty() {
        functions.push(function(&inside)?);
    }
    if functions.is_empty() {
        Err(body.error("this `impl` is empty"))
    } else {
        Ok(Methods { of, functions })
    }
}

impl Declarations {
    /// Takes the object's struct out of the types, since its insides are the entry's own.
    pub(super) fn take_object(&mut self) -> Parsed<Option<syn::DeriveInput>> {
        let Some(Methods { of, .. }) = self.methods.first() else {
            return Ok(None);
        };
        if let Some(second) = self.methods.get(1) {
            return refuse(
                second.of.span(),
                "the interface has a second `impl`",
                "a kata has one object, in one `impl`",
            );
        }
        if let Some(Declared { signature, .. }) = self.functions.first() {
            return refuse(
                signature.span(),
                "this function is outside the `impl`",
                "make it a method, with `&self`",
            );
        }
        let help = format!("declare `pub struct {of};`: its fields are the entry's own");
        let Some(index) = self.types.iter().position(|ty| ty.ident == *of) else {
            return refuse(of.span(), format!("there is no struct `{of}`"), &help);
        };
        let object = self.types.remove(index);
        match &object.data {
            syn::Data::Struct(data)
                if data.fields.is_empty() && object.generics.params.is_empty() =>
            {
                Ok(Some(object))
            }
            _ => refuse(
                object.ident.span(),
                "an object is a plain struct without fields",
                &help,
            ),
        }
    }

    /// The functions in the order of the type model, which has a constructor first.
    pub(super) fn in_order(&self) -> Vec<&Declared> {
        let methods = self.methods.iter().flat_map(|methods| &methods.functions);
        let mut declared: Vec<&Declared> = self.functions.iter().chain(methods).collect();
        declared.sort_by_key(|one| !(self.functions.is_empty() && one.signature.ident == "new"));
        declared
    }

    pub(super) fn kind(&self, object: Option<&syn::DeriveInput>) -> Parsed<Kind> {
        let declared = self.in_order();
        distinct(declared.iter().map(|one| &one.signature.ident))?;
        let functions = declared
            .iter()
            .map(|one| self.function(one, object.map(|object| &object.ident)));
        let functions = functions.collect::<Parsed<Vec<_>>>()?;
        match object {
            None if functions.is_empty() => refuse(
                proc_macro2::Span::call_site(),
                "the interface declares no function",
                EXAMPLE,
            ),
            None => Ok(Kind::Functions(functions)),
            Some(object) if functions[0].receiver != Receiver::Makes => refuse(
                object.ident.span(),
                "the object has no constructor",
                "add `pub fn new() -> Self;` to its `impl`",
            ),
            Some(object) if functions.len() == 1 => refuse(
                object.ident.span(),
                "the object has no method",
                "add one, as in `pub fn total(&self) -> i32;`",
            ),
            Some(object) => Ok(Kind::Object(Object {
                name: name_of(&object.ident),
                docs: docs_of(&object.attrs),
                functions,
            })),
        }
    }

    fn function(
        &self,
        Declared {
            attributes,
            signature,
        }: &Declared,
        object: Option<&syn::Ident>,
    ) -> Parsed<Function> {
        if signature.generics.lifetimes().count() != signature.generics.params.len() {
            return refuse(
                signature.generics.span(),
                "the function cannot be generic",
                "name the types",
            );
        }
        let receiver = receiver(signature, object.is_some())?;
        let written = signature
            .inputs
            .iter()
            .skip(usize::from(signature.receiver().is_some()));
        let written = written.map(parameter).collect::<Parsed<Vec<_>>>()?;
        distinct(written.iter().map(|(name, _)| *name))?;
        let field = |(name, ty): &(&syn::Ident, &syn::Type)| {
            Ok(Field {
                name: name_of(name),
                ty: self.argument(ty)?,
            })
        };
        let parameters = written.iter().map(field).collect::<Parsed<Vec<_>>>()?;
        let changed: Vec<&Field> = parameters
            .iter()
            .filter(|one| one.ty.holders.first() == Some(&Holder::Mut))
            .collect();
        let returns = match (
            &signature.output,
            changed.as_slice(),
            object.filter(|_| receiver == Receiver::Makes),
        ) {
            (output, [], Some(object)) => self.made(output, object, signature)?,
            (syn::ReturnType::Type(_, returns), [], None) => self.resolve(returns, 0, true)?,
            (syn::ReturnType::Default, [], None) if receiver == Receiver::None => {
                let help = "add `-> Type`, or take the list that it changes as `&mut`";
                return refuse(
                    signature.span(),
                    "the function returns nothing to judge",
                    help,
                );
            }
            (syn::ReturnType::Default, [], None) => Type::plain(Shape::Unit, ""),
            (syn::ReturnType::Default, [changed], None) => changed.ty.owned(),
            _ => {
                let help = "change one argument and return nothing, or take the values and return the changed ones";
                return refuse(signature.span(), "`&mut` cannot be judged here", help);
            }
        };
        Ok(Function {
            name: name_of(&signature.ident),
            docs: docs_of(attributes),
            receiver,
            parameters,
            returns,
        })
    }

    fn argument(&self, ty: &syn::Type) -> Parsed<Type> {
        let syn::Type::Reference(syn::TypeReference {
            mutability: Some(_),
            elem,
            ..
        }) = ty
        else {
            return self.resolve(ty, 0, false);
        };
        let changed = self.held(elem, Holder::Mut, 0)?;
        match changed.shape {
            Shape::List(_) | Shape::Array(..) | Shape::Set(_) | Shape::Map(..)
                if changed.holders.len() == 1 =>
            {
                Ok(changed)
            }
            _ => refuse(
                ty.span(),
                "`&mut` cannot be judged on this type: most languages change only a list, a set or a map in place",
                "take the value, and return the changed one",
            ),
        }
    }

    /// A constructor's answer: nothing, or its error.
    fn made(
        &self,
        output: &syn::ReturnType,
        object: &syn::Ident,
        signature: &syn::Signature,
    ) -> Parsed<Type> {
        let unit = Type::plain(Shape::Unit, "");
        let is_object = |ty: &syn::Type| {
            last_name(ty).is_some_and(|name| name.ident == "Self" || name.ident == *object)
        };
        if let syn::ReturnType::Type(_, ty) = output {
            if is_object(ty) {
                return Ok(unit);
            }
            if let Some(name) = last_name(ty).filter(|name| name.ident == "Result")
                && let syn::PathArguments::AngleBracketed(list) = &name.arguments
                && let [
                    syn::GenericArgument::Type(ok),
                    syn::GenericArgument::Type(error),
                ] = Vec::from_iter(&list.args)[..]
                && is_object(ok)
            {
                let error = self.resolve(error, 1, false)?;
                return Ok(Type::plain(
                    Shape::Result(Box::new(unit), Box::new(error)),
                    "Result",
                ));
            }
        }
        refuse(
            signature.span(),
            "`new` must return the object",
            "write `-> Self`, or `-> Result<Self, String>`",
        )
    }
}

fn last_name(ty: &syn::Type) -> Option<&syn::PathSegment> {
    if let syn::Type::Path(path) = ty {
        path.path.segments.last()
    } else {
        None
    }
}

fn receiver(signature: &syn::Signature, is_in_impl: bool) -> Parsed<Receiver> {
    match (
        signature.receiver().map(|receiver| &receiver.kind),
        is_in_impl,
        signature.ident == "new",
    ) {
        (None, false, _) => Ok(Receiver::None),
        (Some(_), false, _) => refuse(
            signature.span(),
            "`self` is for a method",
            "put the function in an `impl`",
        ),
        (None, true, true) => Ok(Receiver::Makes),
        (Some(_), true, true) => refuse(
            signature.span(),
            "`new` makes the object",
            "remove its `self`",
        ),
        (Some(syn::ReceiverKind::Reference(.., None)), true, false) => Ok(Receiver::Reads),
        (Some(syn::ReceiverKind::Reference(.., Some(_))), true, false) => Ok(Receiver::Changes),
        (_, true, false) => refuse(
            signature.span(),
            "a method takes `&self` or `&mut self` first",
            "add it, or call the constructor `new`",
        ),
    }
}

fn parameter(argument: &syn::FnArg) -> Parsed<(&syn::Ident, &syn::Type)> {
    if let syn::FnArg::Typed(typed) = argument
        && let syn::Pat::Ident(pattern) = &*typed.pat
    {
        return Ok((&pattern.ident, &typed.ty));
    }
    refuse(
        argument.span(),
        "a parameter needs a plain name",
        "write `name: Type`; cases give their input by name",
    )
}
