//! Looks up a field of a JSON object by any of several names.

use serde_json::{Map, Value};

/// The fields of an object.
pub type Fields = Map<String, Value>;

/// One field of a JSON object.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    /// The name, as spelled in the file.
    pub name: &'a str,
    pub value: &'a Value,
}

impl Field<'_> {
    /// Whether the field has one of these names, ignoring case. `names` must be in lower case.
    pub fn is_named(&self, names: &[&str]) -> bool {
        names.contains(&self.name.trim().to_lowercase().as_str())
    }
}

/// Returns the fields that are not null.
pub fn all_fields(fields: &Fields) -> impl Iterator<Item = Field<'_>> {
    let all = fields.iter().map(|(name, value)| Field { name, value });
    all.filter(|field| !field.value.is_null())
}

/// Finds a field that has one of these names and is not null.
pub fn field<'a>(fields: &'a Fields, names: &[&str]) -> Option<Field<'a>> {
    all_fields(fields).find(|field| field.is_named(names))
}

/// Returns the value of the first string field that has one of these names.
pub fn text<'a>(fields: &'a Fields, names: &[&str]) -> Option<&'a str> {
    all_fields(fields).filter(|field| field.is_named(names)).find_map(|field| field.value.as_str())
}
