//! One saved JSON object. Most of a graph file is editor layout, so values stay unparsed until asked for.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::source::{Diagnostic, Result};

#[derive(Clone, Default)]
pub(in crate::graph) struct Object<'a>(Vec<(&'a str, &'a RawValue)>);

/// A string, borrowed unless it has escapes.
#[derive(Default, Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Object<'a> {
    /// Parses JSON that was saved inside a string.
    pub fn parse(json: &'a str) -> Result<Self> {
        serde_json::from_str(json)
            .map_err(|error| Diagnostic::error(format!("its saved data is damaged: {error}")))
    }

    pub fn raw(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, value)| value.get())
    }

    pub fn get<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>> {
        let damaged = |_| Diagnostic::error(format!("`{key}` has a value of the wrong type"));
        self.raw(key).map(|json| serde_json::from_str(json).map_err(damaged)).transpose()
    }

    pub fn or_default<T: Deserialize<'a> + Default>(&self, key: &str) -> Result<T> {
        Ok(self.get(key)?.unwrap_or_default())
    }

    pub fn text(&self, key: &str) -> Result<Cow<'a, str>> {
        Ok(self.or_default::<Text>(key)?.0)
    }

    pub fn child(&self, key: &str) -> Result<Self> {
        self.or_default(key)
    }

    /// A menu's position or a switch's state.
    pub fn index(&self, key: &str) -> Result<Option<usize>> {
        match self.raw(key) {
            Some("true") => Ok(Some(1)),
            Some("false") => Ok(Some(0)),
            _ => self.get(key),
        }
    }

    /// The entry of `options` that a menu is set to, or the one at `default` if it was not saved.
    pub fn choice<T: Copy>(&self, key: &str, default: usize, options: &[T]) -> Result<T> {
        let index = self.index(key)?.unwrap_or(default);
        options.get(index).copied().ok_or_else(|| unknown_setting(key, index))
    }

    /// A number, switch, vector, colour or row-major 4×4 matrix, padded with zeros.
    pub fn numbers(&self, key: &str) -> Result<[f32; 16]> {
        let mut numbers = [0.0; 16];
        match self.raw(key) {
            Some(json) if json.starts_with('{') => {
                let parts = self.child(key)?;
                for (name, _) in &parts.0 {
                    let index = match name.as_bytes() {
                        b"x" | b"r" => 0,
                        b"y" | b"g" => 1,
                        b"z" | b"b" => 2,
                        b"w" | b"a" => 3,
                        [b'e', row @ b'0'..=b'3', column @ b'0'..=b'3'] => {
                            (row - b'0') * 4 + column - b'0'
                        }
                        _ => continue,
                    };
                    numbers[usize::from(index)] = parts.number(name)?;
                }
            }
            _ => numbers[0] = self.number(key)?,
        }
        Ok(numbers)
    }

    pub fn vector(&self, key: &str) -> Result<[f32; 4]> {
        let [x, y, z, w, ..] = self.numbers(key)?;
        Ok([x, y, z, w])
    }

    /// A finite number, or a switch as 0 or 1.
    pub fn number(&self, key: &str) -> Result<f32> {
        Ok(match self.raw(key) {
            Some("true") => 1.0,
            Some("false") => 0.0,
            _ => (self.or_default::<f64>(key)? as f32).clamp(f32::MIN, f32::MAX),
        })
    }

    /// Both formats' version of the object's behaviour.
    pub fn version(&self) -> Result<Option<usize>> {
        Ok(self.get("m_SGVersion")?.or(self.get("m_NodeVersion")?))
    }

    /// The GUID of the asset that a string of JSON such as `m_SerializedTexture` refers to.
    pub fn asset(&self, key: &str) -> Result<Option<String>> {
        let json = self.text(key)?;
        if json.is_empty() {
            return Ok(None);
        }
        let wrapper = Object::parse(&json)?;
        let Some((name, _)) = wrapper.0.first() else { return Ok(None) };
        wrapper.child(name)?.get("guid")
    }
}

pub(in crate::graph) fn unknown_setting(key: &str, index: usize) -> Diagnostic {
    Diagnostic::error(format!("the setting `{key}` is {index}, which is not a known option"))
}

impl<'de: 'a, 'a> Deserialize<'de> for Object<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members)
    }
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Object<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(14);
        while let Some(member) = map.next_entry()? {
            members.push(member);
        }
        Ok(Object(members))
    }
}
