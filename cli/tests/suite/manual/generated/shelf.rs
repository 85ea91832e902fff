//! The table of the shelf, from what `kata add` lists.

use super::{assert_page_has, table};
use crate::fixture::Contest;

#[test]
fn the_page_of_the_shelf_has_its_katas() {
    let mut rows = vec![Vec::from(["kata", "level", "kind"].map(String::from))];
    for line in Contest::empty().run(&["add"]).exits(0).out.lines() {
        let mut cells = Vec::from_iter(line.split("  ").map(str::trim));
        cells.retain(|cell| !cell.is_empty());
        let [id, _title, level, kind] = cells[..] else {
            panic!("not a row of the shelf: {line}");
        };
        let statement = format!("[`{id}`](../../katas/{id}/README.md)");
        rows.push(vec![statement, level.to_owned(), kind.to_owned()]);
    }
    assert_page_has("docs/reference/shelf.md", &table(&rows));
}
