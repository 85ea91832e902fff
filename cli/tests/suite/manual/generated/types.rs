//! The tables of types, from the syntax with which each language writes its stubs.

use kata_judge::internals::interface::Interface;
use kata_judge::internals::language::{self, Language};

use super::{assert_page_has, table};

const TYPES: [&str; 23] = [
    "bool",
    "i8",
    "u8",
    "i16",
    "u16",
    "i32",
    "u32",
    "i64",
    "u64",
    "i128",
    "u128",
    "isize",
    "usize",
    "f32",
    "f64",
    "char",
    "String",
    "Vec<i32>",
    "[i32; 3]",
    "HashSet<i32>",
    "HashMap<i32, bool>",
    "(i32, bool)",
    "Option<i32>",
];

/// More would not fit across a page.
const COLUMNS: usize = 4;

struct Column {
    languages: Vec<&'static str>,
    cells: Vec<String>,
}

fn cell(language: &dyn Language, rust_type: &str) -> String {
    let interface = Interface::parse(&format!("pub fn f(x: {rust_type}) -> bool;")).unwrap();
    if language.supports(&interface).is_err() {
        return "none".to_owned();
    }
    let (template, function) = (language.template().unwrap(), &interface.functions()[0]);
    if language.id() == "c" {
        // C has no name for a list: it takes several parameters.
        let declaration = (template.declaration)(&interface, function);
        let (_, parameters) = declaration.trim_end_matches(')').split_once('(').unwrap();
        let alone = parameters.strip_suffix('x').unwrap_or(parameters);
        return format!("`{}`", alone.trim_end());
    }
    let name = (template.syntax.ty)(&interface, &function.parameters[0].ty);
    format!("`{name}`")
}

/// Languages that agree on every type share a column. Rust needs none: a kata is written in it.
fn columns() -> Vec<Column> {
    let mut columns: Vec<Column> = Vec::new();
    for &language in language::ALL
        .iter()
        .filter(|language| language.id() != "rust")
    {
        let cells = Vec::from(TYPES.map(|rust_type| cell(language, rust_type)));
        match columns.iter_mut().find(|column| column.cells == cells) {
            Some(same) => same.languages.push(language.name()),
            None => columns.push(Column {
                languages: vec![language.name()],
                cells,
            }),
        }
    }
    columns
}

fn table_of(columns: &[Column]) -> String {
    let mut rows = vec![vec!["kata".to_owned()]];
    rows.extend(TYPES.map(|rust_type| vec![format!("`{rust_type}`")]));
    for column in columns {
        rows[0].push(column.languages.join(", "));
        for (row, cell) in rows[1..].iter_mut().zip(&column.cells) {
            row.push(cell.clone());
        }
    }
    table(&rows)
}

#[test]
fn the_page_of_types_has_those_of_the_stubs() {
    let tables = Vec::from_iter(columns().chunks(COLUMNS).map(table_of));
    assert_page_has("docs/reference/types.md", &tables.join("\n"));
}
