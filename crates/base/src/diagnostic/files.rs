//! From a file to its text, or to the reason why it has none.

use std::io::ErrorKind::NotFound;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{DecoderResult, Encoding};
use itertools::Itertools;

use super::{Code, Diagnostic, io_reason};
use crate::limits;
use crate::source::{ReadFile, Source, Span};

impl Source {
    /// Reads and decodes a file, or says why not.
    pub fn read(path: &Path, read_file: &ReadFile) -> Result<Arc<Self>, Diagnostic> {
        let (name, bytes) = Self::read_bytes(path, read_file)?;
        Self::from_bytes(&name, &bytes)
    }

    /// The name of a file, and all that it holds.
    pub fn read_bytes(path: &Path, read_file: &ReadFile) -> Result<(String, Vec<u8>), Diagnostic> {
        Self::named(path, read_file(path))
    }

    /// The same for a file in `folder` that this one names by the scalar at `span`, with where it was found.
    pub fn read_named(
        &self,
        (path, span): (&str, Span),
        folder: &Path,
        read_file: &ReadFile,
    ) -> (PathBuf, Result<(String, Vec<u8>), Diagnostic>) {
        let paths = self.spellings(path, span).into_iter().map(|path| folder.join(path));
        let (path, read) = paths
            .map(|path| (path.clone(), read_file(&path)))
            .find_or_first(|(_, read)| !read.as_ref().is_err_and(|error| error.kind() == NotFound))
            .unwrap_or_else(|| (folder.to_owned(), Err(NotFound.into())));
        let read = Self::named(&path, read);
        (path, read)
    }

    fn named(path: &Path, read: std::io::Result<Vec<u8>>) -> Result<(String, Vec<u8>), Diagnostic> {
        let name = path.display().to_string();
        let bytes = read.map_err(|error| {
            Diagnostic::new(Code::Io, format!("cannot read `{name}`: {}", io_reason(&error)))
                .hint("check the path; one inside a file is relative to that file")
        })?;
        Self::check_size(&name, &bytes).map(|()| (name, bytes))
    }

    fn check_size(name: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        if bytes.len() > limits::FILE_BYTES {
            let way_round = match Path::new(name).extension().map(|end| end.to_ascii_lowercase()) {
                Some(end) if end != "yaml" && end != "yml" => {
                    "leave out the lines or the columns that the puzzle can do without"
                }
                _ => {
                    "in a strategy, share subtrees with `goto` or build them with a `rule`; or split the puzzle"
                }
            };
            return Err(Diagnostic::too_large(format!("`{name}` is larger than 32 MB"), way_round));
        }
        Ok(())
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Arc<Self>, Diagnostic> {
        Self::check_size(name, bytes)?;
        if let Some((what, hint)) = binary(bytes) {
            return Err(Diagnostic::new(Code::Syntax, format!("`{name}` is {what}")).hint(hint));
        }
        let source = Self::decode(name, bytes);
        let Some((encoding, sound)) = before_bad_byte(bytes) else { return Ok(source) };
        let message = format!("the file is marked as {}, but a byte here is not", encoding.name());
        let error = source.finding_at(Self::new("", &sound).text.len(), Code::Syntax, message);
        Err(error.hint("type the character again, and save the file as UTF-8"))
    }

    /// The warning for text that was read as Windows-1252, at the first character that could be wrong.
    pub fn encoding_warning(self: &Arc<Self>) -> Option<Diagnostic> {
        let at = self.assumed_1252.then(|| self.text.find(|c: char| !c.is_ascii()).unwrap_or(0))?;
        let message = "the file is not UTF-8, so it was read as Windows-1252";
        let hint = "if a letter looks wrong, save the file as UTF-8; in a spreadsheet, choose `CSV UTF-8`";
        Some(self.finding_at(at, Code::Encoding, message).hint(hint))
    }

    fn finding_at(self: &Arc<Self>, at: usize, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).at((at..self.text.ceil_char_boundary(at + 1)).into()).within(self)
    }
}

/// If the bytes break the encoding that their mark names: that encoding, and the text up to there.
fn before_bad_byte(bytes: &[u8]) -> Option<(&'static Encoding, String)> {
    let (encoding, _) = Encoding::for_bom(bytes)?;
    let mut decoder = encoding.new_decoder_with_bom_removal();
    let mut text = String::with_capacity(decoder.max_utf8_buffer_length_without_replacement(bytes.len())?);
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    matches!(result, DecoderResult::Malformed(..)).then_some((encoding, text))
}

/// What a file is and what to do about it, if it is not text that can be read.
fn binary(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    const SAVE: &str = "save it as plain text in UTF-8; in a spreadsheet, choose `CSV UTF-8`";
    const TYPE: &str = "name a text file: a strategy in YAML, a table in CSV, or a word list";
    let head = &bytes[..bytes.len().min(4096)];
    let starts = |signatures: &[&[u8]]| signatures.iter().any(|signature| head.starts_with(signature));
    let zeros = |parity| head.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let (fewer, more) = (zeros(0).min(zeros(1)), zeros(0).max(zeros(1)));
    // Text may hold a stray control character, but of arbitrary bytes a tenth are such.
    let controls = head.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    let is_noise = controls > 2 && 20 * controls > head.len() && (more > 0 || str::from_utf8(bytes).is_err());
    Some(match () {
        () if starts(&[b"PK\x03\x04", b"PK\x05\x06"]) => {
            ("a workbook, a document or a zip archive, not text", SAVE)
        }
        () if starts(&[b"\xd0\xcf\x11\xe0"]) => ("an Excel workbook or a Word document, not text", SAVE),
        () if starts(&[b"{\\rtf"]) => ("rich text (RTF), not plain text", SAVE),
        () if starts(&[b"%PDF-"]) => ("a PDF, not text", TYPE),
        () if starts(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"]) => {
            ("a picture, not text", TYPE)
        }
        () if starts(&[b"\x1f\x8b", b"\xfd7zXZ", b"7z\xbc\xaf", b"\x28\xb5\x2f\xfd"]) => {
            ("a compressed file, not text", "unpack it first")
        }
        () if starts(&[b"\xff\xfe\0\0", b"\0\0\xfe\xff"]) => ("in UTF-32, which is not read", SAVE),
        () if Encoding::for_bom(head).is_some() || !is_noise => return None,
        () if 20 * more > head.len() && 20 * fewer < more => ("in UTF-16 without a byte-order mark", SAVE),
        () => ("a binary file, not text", TYPE),
    })
}
