//! The records that an `.xls` file is a run of: each a type, a length and its fields.

use encoding_rs::Encoding;

const CONTINUE: u16 = 0x3c;

/// Each method takes a field from the front, and gives `None` if the record is too short for it.
pub struct Record<'a> {
    pub kind: u16,
    pub fields: &'a [u8],
    /// The stream after it, where a long record goes on.
    after: &'a [u8],
}

/// They end early if the stream is cut short.
pub fn records(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    std::iter::successors(Record::first(stream), |record| Record::first(record.after))
}

impl<'a> Record<'a> {
    fn first(stream: &'a [u8]) -> Option<Self> {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let (fields, after) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some(Self { kind: u16::from_le_bytes([a, b]), fields, after })
    }

    /// Moves to the record that continues this one.
    pub fn go_on(&mut self) -> Option<()> {
        Self::first(self.after).filter(|next| next.kind == CONTINUE).map(|next| *self = next)
    }

    pub fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.fields.split_off(..N)?.try_into().ok()
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.fields.split_off_first().copied()
    }

    pub fn word(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn long(&mut self) -> Option<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    /// A number in four bytes: 30 bits of an integer or of a float, perhaps in hundredths.
    pub fn packed_number(&mut self) -> Option<f64> {
        let bits = self.long()?;
        let number = if bits & 2 > 0 {
            f64::from(bits as i32 >> 2)
        } else {
            f64::from_bits(u64::from(bits & !3) << 32)
        };
        Some(if bits & 1 > 0 { number / 100.0 } else { number })
    }

    /// A text of this many characters, which is in a `code_page` only in files older than Excel 97.
    pub fn text(&mut self, length: usize, code_page: Option<&'static Encoding>) -> Option<String> {
        if let Some(encoding) = code_page {
            return Some(
                encoding.decode_without_bom_handling(self.fields.split_off(..length)?).0.into_owned(),
            );
        }
        let flags = self.byte().or((length == 0).then_some(0))?;
        let runs = if flags & 8 > 0 { self.word()? } else { 0 };
        let phonetics = if flags & 4 > 0 { self.long()? } else { 0 };
        let text = self.characters(length, flags)?;
        self.skip((4 * usize::from(runs)).saturating_add(phonetics as usize)).map(|()| text)
    }

    /// Where they go on in the next record, it says again whether each takes two bytes.
    fn characters(&mut self, mut left: usize, mut flags: u8) -> Option<String> {
        let mut units = Vec::new();
        loop {
            let width = 1 + usize::from(flags & 1);
            let part = self.fields.split_off(..width * left.min(self.fields.len() / width))?;
            units.extend(
                part.chunks(width).map(|unit| u16::from_le_bytes([unit[0], *unit.get(1).unwrap_or(&0)])),
            );
            left -= part.len() / width;
            if left == 0 {
                return Some(String::from_utf16_lossy(&units));
            }
            self.go_on()?;
            flags = self.byte()?;
        }
    }

    fn skip(&mut self, mut length: usize) -> Option<()> {
        while length > self.fields.len() {
            length -= self.fields.len();
            self.go_on()?;
        }
        self.fields.split_off(..length).map(drop)
    }
}
