//! The first pass: which values are scalars, and whether there are too many.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::limits;

#[derive(Default)]
pub struct Survey {
    /// For each key and value in order, whether it is a scalar.
    scalars: Vec<bool>,
    keys: usize,
    bytes: usize,
}

impl Survey {
    pub fn into_shapes(self) -> Vec<bool> {
        self.scalars
    }

    /// Aliases can repeat a long text as well as a long list.
    pub fn overflowed(&self) -> bool {
        self.scalars.len() - self.keys > limits::NODES || self.bytes > 4 * limits::FILE_BYTES
    }

    fn note<E: de::Error>(&mut self, scalar: bool) -> Result<(), E> {
        self.scalars.push(scalar);
        if self.overflowed() { Err(E::custom("too many values")) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Survey {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($($argument:ty)?))*) => {
        $(fn $method<E: de::Error>(self $(, _: $argument)?) -> Result<(), E> {
            self.note(true)
        })*
    };
}

impl<'de> Visitor<'de> for &mut Survey {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value without a tag")
    }

    scalars! {
        visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128) visit_f64(f64)
        visit_unit() visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.bytes += text.len();
        self.note(true)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.note(false)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.note(false)?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            self.keys += 1;
            entries.next_value_seed(&mut *self)?;
        }
        Ok(())
    }
}
