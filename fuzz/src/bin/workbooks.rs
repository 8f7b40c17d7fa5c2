//! What a workbook holds, packed here so that no checksum stands in the way. The first byte chooses the format.
#![no_main]

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

const XLSX: [(&str, &str); 3] = [
    (
        "_rels/.rels",
        r#"<Relationships><Relationship Id="a" Type="x/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>"#,
    ),
    (
        "xl/_rels/workbook.xml.rels",
        r#"<Relationships><Relationship Id="a" Type="x/worksheet" Target="sheet.xml"/></Relationships>"#,
    ),
    ("xl/workbook.xml", r#"<workbook><sheets><sheet name="s" r:id="a"/></sheets></workbook>"#),
];

fn zipped<'a>(parts: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, inside @ ..] = bytes else { return };
    let workbook = match choice % 4 {
        0 => {
            let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
            file.create_stream("Workbook").unwrap().write_all(inside).unwrap();
            file.into_inner().into_inner()
        }
        1 => zipped([("content.xml", inside)]),
        2 => {
            let own = ["xl/sheet.xml", "xl/styles.xml", "xl/sharedStrings.xml"];
            let own = own.into_iter().zip(inside.split(|&byte| byte == 0));
            zipped(own.chain(XLSX.map(|(name, text)| (name, text.as_bytes()))))
        }
        _ => inside.to_vec(),
    };
    oddball_fuzz::exercise(
        "puzzle: {kind: table, file: book, ties: group}\nstrategy: rule entropy",
        &workbook,
    );
});
