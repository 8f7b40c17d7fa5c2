//! Workbooks as real programs write them, and the shapes that merged cells take.

use itertools::Itertools;

use super::cells::Cells;
use super::merged::Area;

/// Each row of these files says what it holds, then how its last cell is to be read, and ends with that cell.
#[test]
fn a_cell_is_read_alike_whichever_program_saved_it() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/workbooks");
    let names = "libreoffice.ods libreoffice.xls libreoffice.xlsx openpyxl.xlsx xlsxwriter.xlsx xlwt.xls";
    for path in names.split(' ').map(|name| folder.join(name)) {
        let (_, source) = super::read("book", &std::fs::read(&path).unwrap(), None).unwrap();
        let rows = csv::Reader::from_reader(source.text.as_bytes()).into_records().collect_vec();
        assert!(rows.len() > 1, "{path:?}");
        for row in rows.into_iter().map(Result::unwrap) {
            assert_eq!(row[2], row[1], "{path:?}: {}", &row[0]);
        }
    }
}

/// `|` ends a row. An area is its first and last row, and its first and last column.
fn merged(rows: &str, [top, bottom, left, right]: [u32; 4]) -> String {
    let mut cells = Cells::default();
    for (line, row) in rows.split('|').zip(0..) {
        line.split(',').zip(0..).for_each(|(cell, column)| cells.put(row, column, cell).unwrap());
    }
    cells.merged.push(Area { rows: top..bottom + 1, columns: left..right + 1 });
    cells.into_csv().unwrap().trim_end().replace('\n', "|")
}

#[test]
fn a_merged_cell_stands_for_all_that_it_covers() {
    assert_eq!(merged("n,t|a,on|b,hidden|c,off", [1, 2, 1, 1]), "n,t|a,on|b,on|c,off");
    assert_eq!(merged("n,t|a,|b,hidden|c,off", [1, 2, 1, 1]), "n,t|a|b|c,off");
    assert_eq!(merged("n,t,u|a,on|b,x,y", [1, 1, 1, 2]), "n,t,u|a,on,on|b,x,y");
    assert_eq!(merged("n,t|a,on|,off", [1, 2, 0, 0]), "n,t|a,on|a,off");
}

#[test]
fn a_cell_that_is_merged_to_make_room_is_read_once() {
    assert_eq!(merged("title,hidden|n,t|a,on", [0, 0, 0, 1]), "title|n,t|a,on");
    assert_eq!(merged("title,,2024|n,t,u|a,on,x", [0, 0, 0, 1]), "title,,2024|n,t,u|a,on,x");
    assert_eq!(merged("n,t|a,on|footnote", [2, 2, 0, 1]), "n,t|a,on|footnote");
    assert_eq!(merged("n,t|a,on||b,off", [1, 2, 0, 0]), "n,t|a,on||b,off");
    assert_eq!(merged("n,t,,u|a,on,,x", [1, 1, 1, 2]), "n,t,,u|a,on,,x");
    assert_eq!(merged("n,t|,V|a,1", [0, 1, 0, 0]), "n,t|,V|a,1");
}
