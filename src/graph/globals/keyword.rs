//! Keywords: the graph's own shader variants.

use super::{attribute, number_property};
use crate::{
    graph::{
        MAX_SLOTS,
        file::{Entry, Object},
        names,
    },
    interface::Property,
    source::{Diagnostic, Result},
};

pub(in crate::graph) struct Keyword {
    name: String,
    /// The slot id, label and keyword of each entry. Empty for a Boolean keyword.
    entries: Vec<(i64, String, String)>,
    /// `None` for a predefined keyword, which the pipeline sets.
    directive: Option<&'static str>,
}

impl Keyword {
    pub fn read(saved: Entry, name: String) -> Result<Self> {
        let (feature, multi_compile) = (Some("shader_feature"), Some("multi_compile"));
        let directive = saved.object.choice(
            "m_KeywordDefinition",
            0,
            &[feature, multi_compile, None, multi_compile],
        )?;
        let mut entries = Vec::new();
        if saved.object.index("m_KeywordType")? == Some(1) {
            for entry in saved.object.or_default::<Vec<Object>>("m_Entries")? {
                let keyword = format!("{name}_{}", entry.text("referenceName")?);
                if !names::is_identifier(&keyword) {
                    return Err(Diagnostic::error(format!(
                        "the keyword `{keyword}` is not an identifier"
                    )));
                }
                entries.push((
                    entry.or_default("id")?,
                    entry.text("displayName")?.into_owned(),
                    keyword,
                ));
            }
            if !(1..=MAX_SLOTS).contains(&entries.len()) {
                return Err(Diagnostic::error(format!(
                    "the keyword `{name}` must have 1 to {MAX_SLOTS} entries"
                )));
            }
        }
        Ok(Self { name, entries, directive })
    }

    /// The keyword that each value of its property enables.
    fn options(&self) -> Vec<&str> {
        match self.entries.is_empty() {
            true => vec!["", &self.name],
            false => self.entries.iter().map(|(.., keyword)| keyword.as_str()).collect(),
        }
    }

    pub fn pragma(&self) -> Option<String> {
        let blank = if self.entries.is_empty() { "_" } else { "" };
        // A lone `shader_feature` entry would be off by default.
        let directive = self
            .directive
            .map(|directive| if self.entries.len() == 1 { "multi_compile" } else { directive })?;
        Some(format!("#pragma {directive} {blank}{}\n", self.options().join(" ")))
    }

    /// The id of each input of its node, and the condition that selects it. Exactly one holds.
    pub fn cases(&self) -> Vec<(i64, String)> {
        let Some(((last, ..), others)) = self.entries.split_last() else {
            return vec![
                (1, format!("defined({})", self.name)),
                (2, format!("!defined({})", self.name)),
            ];
        };
        let mut none_yet = String::new();
        let mut cases = Vec::new();
        for (id, _, keyword) in others {
            cases.push((*id, format!("{none_yet}defined({keyword})")));
            none_yet += &format!("!defined({keyword}) && ");
        }
        cases.push((*last, none_yet + "1"));
        cases
    }

    /// The switch or menu that materials show for it.
    pub fn property(&self, saved: Entry) -> Result<Option<Property>> {
        if self.directive.is_none()
            || !saved.object.or_default::<bool>("m_GeneratePropertyBlock")?
        {
            return Ok(None);
        }
        let (name, attribute) = match self.entries.is_empty() {
            true => {
                let name = self.name.strip_suffix("_ON").filter(|name| !name.is_empty());
                (name.unwrap_or(&self.name), attribute("Toggle", [self.name.clone()]))
            }
            false => (
                &*self.name,
                attribute("KeywordEnum", self.entries.iter().map(|(_, label, _)| label.clone())),
            ),
        };
        let property = number_property(
            name,
            &saved.object.text("m_Name")?,
            saved.object.number("m_Value")?,
            attribute,
        );
        Ok(Some(Property {
            keywords: self.options().into_iter().map(String::from).collect(),
            ..property
        }))
    }
}
