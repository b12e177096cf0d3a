//! The fields of one JSON object, found by any of their names.

use serde_json::{Map, Value};

/// The fields of an object.
pub type Fields = Map<String, Value>;

/// One field.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// As the file spells it.
    pub name: &'a str,
    pub value: &'a Value,
}

impl Field<'_> {
    /// Whether it has one of these names, which are in lower case.
    pub fn is_named(&self, names: &[&str]) -> bool {
        names.contains(&self.name.trim().to_lowercase().as_str())
    }
}

/// The fields that are not null.
pub fn all_fields(fields: &Fields) -> impl Iterator<Item = Field<'_>> {
    let all = fields.iter().map(|(name, value)| Field { name, value });
    all.filter(|field| !field.value.is_null())
}

/// A field that has one of these names and is not null.
pub fn field<'a>(fields: &'a Fields, names: &[&str]) -> Option<Field<'a>> {
    all_fields(fields).find(|field| field.is_named(names))
}

/// The text of a field that has one of these names.
pub fn text<'a>(fields: &'a Fields, names: &[&str]) -> Option<&'a str> {
    all_fields(fields).filter(|field| field.is_named(names)).find_map(|field| field.value.as_str())
}
