//! Types that link to themselves.
//!
//! Cases write a linked list as an array, and the judge holds it as a list, so length costs no depth. The same
//! goes for a binary tree, level by level.

use super::{Body, Definition, Field, Fields, Function, Interface, Shape, Type};

/// A struct that holds some data, and `Option<Box<Self>>`.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub fields: &'a [Field],
    /// The index of the field that leads to the next node.
    pub next: usize,
}

impl<'a> Node<'a> {
    /// The fields before the link, and those after it.
    pub fn data(self) -> (&'a [Field], &'a [Field]) {
        (&self.fields[..self.next], &self.fields[self.next + 1..])
    }
}

/// A struct that holds one field of data, and `Option<Box<Self>>` twice.
#[derive(Clone, Copy)]
pub struct TreeNode<'a> {
    pub fields: &'a [Field],
    /// The index of the field of data.
    pub data: usize,
    /// The indices of the left link and the right one.
    pub links: [usize; 2],
}

impl<'a> TreeNode<'a> {
    pub fn data_type(self) -> &'a Type {
        &self.fields[self.data].ty
    }

    /// 0 for the left link, 1 for the right one, and `None` for the data.
    pub fn side(self, field: usize) -> Option<usize> {
        self.links.iter().position(|&link| link == field)
    }
}

impl Interface {
    /// Whether the definition is a node of a list or a tree, which is equal only to itself: two leaves
    /// with the same value are still two leaves. An enum is a value, and so is a struct that the kata puts
    /// in a set or a key, or that holds itself only through an enum.
    pub fn is_node(&self, index: usize) -> bool {
        self.links_to_itself(index) && !self.is_in_key(index)
    }

    /// Whether it is an optional node or a list of nodes, which a new node can do without.
    pub fn is_link(&self, ty: &Type) -> bool {
        let (Shape::Option(item) | Shape::List(item)) = &ty.shape else {
            return false;
        };
        matches!(item.shape, Shape::Named(index) if self.is_node(index)) || self.is_link(item)
    }

    /// How many of these fields a stub's constructor requires. A node can do without the links at its end, and
    /// without its data too if that is only whole numbers.
    pub fn required_fields(&self, fields: &[Field]) -> usize {
        let mut required = fields;
        while let [before @ .., last] = required
            && self.is_link(&last.ty)
        {
            required = before;
        }
        let is_number = |field: &Field| matches!(field.ty.shape, Shape::Int(_));
        if required.iter().all(is_number) {
            0
        } else {
            required.len()
        }
    }

    /// Whether it is a struct that holds itself with no enum on the way.
    fn links_to_itself(&self, start: usize) -> bool {
        let fields = |index: usize| match &self.definitions[index].body {
            Body::Struct(fields) => &fields.list[..],
            Body::Enum(_) => &[],
        };
        let mut pending: Vec<&Type> = fields(start).iter().map(|field| &field.ty).collect();
        let mut opened = vec![false; self.definitions.len()];
        while let Some(ty) = pending.pop() {
            match ty.shape {
                Shape::Named(index) if index == start => return true,
                Shape::Named(index) if !opened[index] => {
                    opened[index] = true;
                    pending.extend(fields(index).iter().map(|field| &field.ty));
                }
                _ => pending.extend(ty.children()),
            }
        }
        false
    }

    /// The types of a definition's fields, and every type inside them.
    pub fn inside<'a>(&'a self, definition: &'a Definition) -> Vec<&'a Type> {
        self.reachable(definition.fields().into_iter().map(|field| &field.ty))
    }

    pub fn contains_itself(&self, index: usize) -> bool {
        self.inside(&self.definitions[index])
            .iter()
            .any(|ty| ty.shape == Shape::Named(index))
    }

    /// Whether the definition is part of a set's item or of a map's key.
    pub fn is_in_key(&self, index: usize) -> bool {
        let fields = self
            .definitions
            .iter()
            .flat_map(Definition::fields)
            .map(|field| &field.ty);
        let mut keys = Vec::new();
        for ty in self.reachable(fields.chain(self.functions().iter().flat_map(Function::types))) {
            if let Shape::Set(key) | Shape::Map(key, _) = &ty.shape {
                keys.push(&**key);
            }
        }
        self.leads_to(keys, index)
    }

    /// The node, if `ty` is a binary tree: either a node, or an `Option` of one. A tree in a set or a key stays
    /// a plain struct, since its fields decide the order of the wire's bytes.
    pub fn tree_node(&self, ty: &Type) -> Option<TreeNode<'_>> {
        let root = match &ty.shape {
            Shape::Option(inner) => inner,
            _ => ty,
        };
        let Shape::Named(index) = root.shape else {
            return None;
        };
        let Body::Struct(Fields { named: true, list }) = &self.definitions[index].body else {
            return None;
        };
        let is_link = |field: &Field| matches!(&field.ty.shape, Shape::Option(child) if child.shape == root.shape);
        let [a, b, c] = list.as_slice() else {
            return None;
        };
        let (data, mut links) = match [a, b, c].map(is_link) {
            [false, true, true] => (0, [1, 2]),
            [true, false, true] => (1, [0, 2]),
            [true, true, false] => (2, [0, 1]),
            _ => return None,
        };
        if &*list[links[1]].name == "left" {
            links.reverse();
        }
        let inside = self.reachable([&list[data].ty]);
        if inside.iter().any(|ty| ty.shape == root.shape) || self.is_in_key(index) {
            return None;
        }
        Some(TreeNode {
            fields: list,
            data,
            links,
        })
    }

    /// The node, if `ty` is a linked list: either a node, or an `Option` of one.
    pub fn linked_node(&self, ty: &Type) -> Option<Node<'_>> {
        let head = if let Shape::Option(inner) = &ty.shape {
            inner
        } else {
            ty
        };
        let Shape::Named(index) = head.shape else {
            return None;
        };
        let Body::Struct(fields) = &self.definitions[index].body else {
            return None;
        };
        let is_link = |field: &Field| matches!(&field.ty.shape, Shape::Option(next) if next.shape == head.shape);
        let node = Node {
            fields: &fields.list,
            next: fields.list.iter().position(is_link)?,
        };
        let (before, after) = node.data();
        let data = self.reachable(before.iter().chain(after).map(|field| &field.ty));
        (fields.named && !data.is_empty() && data.iter().all(|ty| ty.shape != head.shape))
            .then_some(node)
    }
}
