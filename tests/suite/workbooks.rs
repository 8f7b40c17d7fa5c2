//! Workbooks as tables. They are put together here, from the least that each format needs.

use std::io::{Cursor, Write};

use itertools::Itertools;
use oddball::{Code, Error, Loader, Program};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::Sandbox;

#[derive(Clone, Copy)]
enum Cell {
    Text(&'static str),
    Number(f64),
    Percent(f64),
}
use Cell::{Number, Percent, Text};

/// A name, and the cells at their rows and columns, in order.
type Sheet = (&'static str, Vec<(u32, u32, Cell)>);

fn grid(top: u32, rows: &[&[Cell]]) -> Vec<(u32, u32, Cell)> {
    let cells = |(cells, row): (&&[Cell], u32)| {
        cells.iter().zip(1..).map(|(&cell, column)| (row, column, cell)).collect_vec()
    };
    rows.iter().zip(top..).flat_map(cells).collect()
}

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx_parts(sheets: &[Sheet]) -> Vec<(String, String)> {
    let link = |id: usize, sort: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="x/relationships/{sort}" Target="{target}"/>"#)
    };
    let links = (0..sheets.len()).map(|id| link(id, "worksheet", &format!("worksheets/{id}.xml"))).join("");
    let names = sheets
        .iter()
        .enumerate()
        .map(|(id, (name, _))| format!(r#"<sheet name="{name}" r:id="r{id}"/>"#))
        .join("");
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/></cellXfs></styleSheet>"#;
    let mut parts = vec![
        (
            "_rels/.rels".into(),
            format!("<Relationships>{}</Relationships>", link(0, "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")),
        ("xl/styles.xml".into(), styles.into()),
    ];
    for (id, (_, cells)) in sheets.iter().enumerate() {
        let cell = |&(row, column, cell): &(u32, u32, Cell)| {
            let letters =
                if column == 16_383 { "XFD".into() } else { char::from(b'A' + column as u8).to_string() };
            let rest = match cell {
                Text(text) => format!(r#"t="inlineStr"><is><t>{text}</t></is>"#),
                Number(number) => format!("><v>{number}</v>"),
                Percent(number) => format!(r#"s="1"><v>{number}</v>"#),
            };
            format!(r#"<row r="{0}"><c r="{letters}{0}" {rest}</c></row>"#, row + 1)
        };
        let text =
            format!("<worksheet><sheetData>{}</sheetData></worksheet>", cells.iter().map(cell).join(""));
        parts.push((format!("xl/worksheets/{id}.xml"), text));
    }
    parts
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    zipped(&xlsx_parts(sheets))
}

fn ods_of(tables: &str) -> Vec<u8> {
    zipped(&[("content.xml".into(), format!("<office:spreadsheet>{tables}</office:spreadsheet>"))])
}

fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let mut xml = String::new();
    for (name, cells) in sheets {
        xml += &format!(r#"<table:table table:name="{name}">"#);
        let mut next_row = 0;
        for cells in cells.chunk_by(|a, b| a.0 == b.0) {
            xml += &format!(
                r#"<table:table-row table:number-rows-repeated="{}"/><table:table-row>"#,
                cells[0].0 - next_row
            );
            let mut next_column = 0;
            for &(row, column, cell) in cells {
                let (value, text) = match cell {
                    Text(text) => (String::new(), text.to_owned()),
                    Number(number) => {
                        (format!(r#" office:value="{number}""#), number.to_string().replace('.', ","))
                    }
                    Percent(number) => {
                        (format!(r#" office:value="{number}""#), format!("{}%", 100.0 * number))
                    }
                };
                xml += &format!(
                    "<table:table-cell table:number-columns-repeated=\"{}\"/><table:table-cell{value}>\
                     <office:annotation><text:p>note</text:p></office:annotation><text:p>{text}</text:p></table:table-cell>",
                    column - next_column
                );
                (next_row, next_column) = (row + 1, column + 1);
            }
            xml += "</table:table-row>";
        }
        xml += "</table:table>";
    }
    ods_of(&xml)
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

fn record(kind: u32, fields: Vec<u8>) -> Vec<u8> {
    [words(&[kind, fields.len() as u32]), fields].concat()
}

fn xls(sheets: &[Sheet]) -> Vec<u8> {
    xls_with(sheets, &[], &[])
}

/// With further records for the whole workbook, and for each sheet.
fn xls_with(sheets: &[Sheet], shared: &[u8], own: &[u8]) -> Vec<u8> {
    let part = |sort, records: Vec<Vec<u8>>| {
        let more = if sort == 5 { shared } else { own };
        [record(0x809, words(&[0x600, sort])), records.concat(), more.into(), record(0x0a, Vec::new())]
            .concat()
    };
    let wide = |text: &str| [vec![1], text.encode_utf16().flat_map(u16::to_le_bytes).collect()].concat();
    let cell = |&(row, column, cell): &(u32, u32, Cell)| match cell {
        Text(text) => {
            record(0x204, [words(&[row, column, 0, text.chars().count() as u32]), wide(text)].concat())
        }
        Number(number) | Percent(number) => {
            let style = matches!(cell, Percent(_)).into();
            record(0x203, [words(&[row, column, style]), number.to_le_bytes().into()].concat())
        }
    };
    let bodies = sheets.iter().map(|(_, cells)| part(0x10, cells.iter().map(cell).collect())).collect_vec();
    let globals = |mut start: usize| {
        let mut records = [0, 9].map(|format| record(0xe0, words(&[0, format, 0]))).to_vec();
        for ((name, _), body) in sheets.iter().zip(&bodies) {
            records.push(record(
                0x85,
                [words(&[start as u32, 0, 0]), vec![name.len() as u8], wide(name)].concat(),
            ));
            start += body.len();
        }
        part(5, records)
    };
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let stream = [globals(globals(0).len()), bodies.concat()].concat();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.flush().unwrap();
    file.into_inner().into_inner()
}

type Writer = fn(&[Sheet]) -> Vec<u8>;
const FORMATS: [(&str, Writer); 3] = [("xlsx", xlsx), ("ods", ods), ("xls", xls)];

fn faults() -> Sheet {
    let rows: [&[Cell]; 5] = [
        &[Text("Faults; by symptom")],
        &[Text("fault"), Text("duty"), Text("ripple")],
        &[Text("câble, 6\" long"), Percent(0.5), Number(0.1 + 0.2)],
        &[Text("plug"), Percent(0.25), Number(0.3)],
        &[Text("surge"), Percent(0.25), Number(2.0)],
    ];
    ("Faults", grid(2, &rows))
}

fn notes() -> Sheet {
    ("Notes", grid(0, &[&[Text("made up")]]))
}

fn load(workbook: &[u8], settings: &str) -> Result<Program, Error> {
    Loader::new(|_| Ok(workbook.to_vec()))
        .parse(&format!("puzzle: {{kind: table, file: book, {settings}}}\nstrategy: rule entropy"))
}

#[test]
fn a_workbook_gives_the_tree_of_the_text_that_it_shows() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "fault,duty,ripple\n\"câble, 6\"\" long\",50%,0.3\nplug,25%,0.3\nsurge,25%,2\n");
    let tree = |file: &str| file.split_once("strategy:").unwrap().1.to_owned();
    let clean = tree(&sandbox.output("solve t.csv --readings duty"));
    assert!(clean.contains("duty") && clean.contains("ripple"), "{clean}");
    for (end, write) in FORMATS {
        sandbox.write(format!("t.{end}"), write(&[faults(), notes()]));
        assert_eq!(tree(&sandbox.output(&format!("solve t.{end} --readings duty"))), clean, "{end}");

        let second = write(&[notes(), faults()]);
        sandbox.write(format!("t.{end}"), &second);
        sandbox.output(&format!("solve t.{end} --sheet faults --readings duty -o best.yaml"));
        assert_eq!(tree(&sandbox.read("best.yaml")), clean, "{end}");
        sandbox.output("check best.yaml");

        let mut piped = assert_cmd::Command::from_std(
            sandbox.command("solve - --sheet Faults --readings duty -o piped.yaml"),
        );
        piped.write_stdin(second).assert().success();
        sandbox.output("check piped.yaml");
        assert_eq!(tree(&sandbox.read("piped.yaml")), clean, "{end}");
    }
}

#[test]
fn a_wrong_sheet_lists_the_sheets() {
    for (end, write) in FORMATS {
        let error = load(&write(&[notes(), faults()]), "sheet: Data").err().unwrap().to_string();
        assert!(error.contains("no sheet `Data`") && error.contains("`Notes`, `Faults`"), "{end}: {error}");
    }
    let error = load(b"n,t\na,x\n", "sheet: Data").err().unwrap().to_string();
    assert!(error.contains("has no sheets"), "{error}");
}

#[test]
fn a_cover_page_leads_on_to_the_next_sheet() {
    let cover = ("Cover", grid(0, &[&[Text("Faults")], &[Text("made up")]]));
    for first in [cover, notes()] {
        let said = match load(&xlsx(&[first, faults()]), "") {
            Ok(program) => program.check().to_json(),
            Err(error) => error.to_string(),
        };
        assert!(said.contains("`--sheet Faults`"), "{said}");
    }
    let cover = ("Cover", grid(0, &[&[Text("Faults")], &[Text("made up")]]));
    let said = load(&xlsx(&[cover, faults()]), "weight: duty").err().unwrap().to_string();
    assert!(said.contains("`--sheet Faults`"), "{said}");
}

#[test]
fn a_stray_cell_is_named_however_far_it_lies() {
    let with_stray = |row, column| [(faults().0, [faults().1, vec![(row, column, Text("oops"))]].concat())];
    let far =
        [("XFD1048576", 1_048_575, 16_383), ("XFD1048576", 1_048_575, 16_383), ("IV65536", 65_535, 255)];
    for ((_, write), (cell, row, column)) in FORMATS.into_iter().zip(far) {
        let error = load(&write(&with_stray(row, column)), "").err().unwrap().to_string();
        assert!(error.contains(&format!("cell {cell} of the sheet `Faults`")), "{error}");
    }
}

#[test]
fn a_number_is_not_misread_beside_texts_with_decimal_commas() {
    let rows: [&[Cell]; 3] =
        [&[Text("n"), Text("v")], &[Text("a"), Number(4.125)], &[Text("b"), Text("3,5")]];
    for ((end, write), settings) in FORMATS.into_iter().cartesian_product(["readings: v", "weight: v"]) {
        let error = load(&write(&[("s", grid(0, &rows))]), settings).err().unwrap().to_string();
        assert!(error.contains("`4.125` could hold a decimal point"), "{end}: {error}");
    }
}

#[test]
fn every_sort_of_record_in_an_xls_file_is_read() {
    let strings = [words(&[2, 0, 2, 0, 3]), vec![8, 1, 0, b'a']].concat();
    // The text goes on with wide characters, and then has one run of styling.
    let strings =
        [record(0xfc, strings), record(0x3c, [vec![1], words(&[0x3b2, 0x63, 0, 0])].concat())].concat();
    let formula =
        |row, value: [u32; 4]| record(0x06, [words(&[row, 2, 0]), words(&value), vec![0; 8]].concat());
    let cells = [
        record(0xfd, words(&[1, 2, 0, 0, 0])),
        record(0x27e, words(&[2, 2, 0, 1250 << 2 | 3, 0])),
        record(0xbd, words(&[3, 2, 1, 0, 0x3fe0, 2])),
        record(0x205, words(&[4, 2, 0, 0x107])),
        formula(5, [1, 1, 0, 0xffff]),
        formula(6, [0, 0, 0, 0xffff]),
        record(0x207, [words(&[2]), b"\0ok".into()].concat()),
        // Neither merged cells that are cut short, nor the cells of a chart, matter.
        record(0xe5, words(&[9])),
        [record(0x809, words(&[0x600, 0x20])), formula(1, [1, 0, 0, 0xffff]), record(0x0a, Vec::new())]
            .concat(),
    ];
    let names = ["a", "b", "c", "d", "e", "f"].map(|name| [Text(name), Text("overwritten")]);
    let rows =
        [&[Text("n"), Text("v")][..]].into_iter().chain(names.iter().map(|row| &row[..])).collect_vec();
    let sheet = [("s", grid(0, &rows))];
    let tree = |bytes: &[u8]| load(bytes, "").unwrap().to_yaml(".").unwrap();
    let text = "n,v\na,aβc\nb,12.5\nc,50%\nd,#DIV/0!\ne,TRUE\nf,ok";
    assert_eq!(tree(&xls_with(&sheet, &strings, &cells.concat())), tree(text.as_bytes()));

    let cut_short = record(0xfc, [words(&[1, 0, 1, 0, 1]), vec![12]].concat());
    for shared in [cut_short, record(0x2f, words(&[0]))] {
        assert_eq!(
            load(&xls_with(&sheet, &shared, &[]), "").err().unwrap().diagnostics()[0].code(),
            Code::Syntax
        );
    }
}

#[test]
fn a_small_file_that_stands_for_a_vast_one_is_refused() {
    let repeated = format!(
        "<table:table><table:table-row table:number-rows-repeated=\"4000000000\">\
         <table:table-cell table:number-columns-repeated=\"16384\"><text:p>{}</text:p></table:table-cell>\
         </table:table-row></table:table>",
        "x".repeat(1000)
    );
    let mut styled = xlsx_parts(&[faults()]);
    styled[3].1 = format!(
        r#"<styleSheet><numFmts><numFmt numFmtId="200" formatCode="{}"/></numFmts><cellXfs>{}</cellXfs></styleSheet>"#,
        "0".repeat(1 << 20),
        r#"<xf numFmtId="200"/>"#.repeat(10_000)
    );
    // One packed megabyte, copied until the whole is over the limit.
    let mut packed =
        ZipWriter::new_append(Cursor::new(zipped(&[("0".into(), " ".repeat(1 << 20))]))).unwrap();
    (1..=256).for_each(|copy| packed.deep_copy_file("0", &copy.to_string()).unwrap());
    // The second string goes on in another record, and every cell names it.
    let strings =
        [words(&[2, 0, 2, 0, 1]), vec![0, b'a'], words(&[16_000]), vec![0], vec![b'x'; 8000]].concat();
    let strings = [record(0xfc, strings), record(0x3c, [vec![0], vec![b'x'; 8000]].concat())].concat();
    let cells = (0..10_000).flat_map(|row| record(0xfd, words(&[row, 0, 0, 1, 0]))).collect_vec();
    let shared = xls_with(&[notes(), faults()], &strings, &cells);
    let mut texts = xlsx_parts(&[faults()]);
    texts.push(("xl/sharedStrings.xml".into(), "<si/>".repeat(17 << 20)));
    let sheets = ods_of(&"<table:table/>".repeat(70_000));
    for workbook in [
        zipped(&texts),
        sheets,
        shared,
        ods_of(&repeated),
        zipped(&styled),
        packed.finish().unwrap().into_inner(),
    ] {
        assert_eq!(load(&workbook, "").err().unwrap().diagnostics()[0].code(), Code::TooLarge);
    }
}

#[test]
fn a_workbook_that_is_cut_short_is_an_error() {
    for (end, write) in FORMATS {
        let whole = write(&[faults()]);
        for length in [8, whole.len() / 2] {
            let error = load(&whole[..length], "").err().unwrap();
            assert_eq!(error.diagnostics()[0].code(), Code::Syntax, "{end}");
        }
    }
}

#[test]
fn a_web_page_under_the_name_of_a_workbook_is_refused() {
    for page in
        ["<HTML><table>\n<tr><td>1,5\n<tr><td>2,5\n", "<?xml version=\"1.0\"?>\n<Workbook>\n</Workbook>"]
    {
        assert!(load(page.as_bytes(), "").err().unwrap().to_string().contains("a web page or XML"), "{page}");
    }
}

#[test]
fn digits_that_a_format_hides_still_count() {
    let rows: [&[Cell]; 4] = [
        &[Text("n"), Text("share"), Text("duty")],
        &[Text("a"), Percent(1.0 / 3.0), Percent(0.501)],
        &[Text("b"), Percent(0.001 / 7.0), Percent(0.502)],
        &[Text("c"), Percent(2.0 / 3.0), Percent(1.0 / 7.0)],
    ];
    for (end, write) in FORMATS {
        let program = load(&write(&[("s", grid(0, &rows))]), "weight: share, readings: duty").unwrap();
        assert_eq!(program.check().verdict(), oddball::Verdict::Proved, "{end}");
    }
}

#[test]
fn a_strategy_for_cells_that_are_now_read_otherwise_is_refuted_and_drawn() {
    let rows: [&[Cell]; 3] = [&[Text("n"), Text("t")], &[Text("a"), Text("✓")], &[Text("b"), Text("✗")]];
    let workbook = FORMATS[0].1(&[("s", grid(0, &rows))]);
    let text = "puzzle: {kind: table, file: book}\nstrategy: {ask: t, 1: a, 0: b}";
    let stored = Loader::new(|_| Ok(workbook.clone())).parse(text).unwrap();
    assert_eq!(stored.check().verdict(), oddball::Verdict::Refuted);
    assert!(stored.check().to_string().contains("--prune") && stored.render(&Default::default()).is_ok());
}

#[test]
fn a_raised_digit_is_an_exponent() {
    let workbook = std::fs::read(crate::support::repo("tests/workbooks/raised.xlsx")).unwrap();
    let drawn = load(&workbook, "literal: all").unwrap().render(&Default::default()).unwrap();
    assert!(drawn.contains("10³") && !drawn.contains("103"), "{drawn}");
}
