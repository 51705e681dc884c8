//! Gradients, which are constants of a graph.

use std::fmt::Write;

use crate::{
    graph::{
        file::Object,
        value::{Type, Value},
    },
    source::{Diagnostic, Result},
};

const MAX_KEYS: usize = 8;

pub(in crate::graph) struct Gradient {
    /// 0 blends, 1 steps, 2 blends perceptually.
    mode: usize,
    /// Red, green, blue and position.
    colors: Vec<[f32; 4]>,
    /// Alpha and position.
    alphas: Vec<[f32; 4]>,
}

impl Gradient {
    /// The gradient of a property or slot.
    pub fn of_value(owner: &Object) -> Result<Self> {
        let saved = owner.child("m_Value")?;
        let count = |key| Ok::<_, Diagnostic>(0..saved.or_default::<usize>(key)?.min(MAX_KEYS));
        let key = |index| saved.vector(&format!("key{index}"));
        let time = |list, index| {
            Ok::<_, Diagnostic>(saved.number(&format!("{list}time{index}"))? / 65535.0)
        };
        let mut gradient =
            Self { mode: saved.or_default("m_Mode")?, colors: Vec::new(), alphas: Vec::new() };
        for index in count("m_NumColorKeys")? {
            let [red, green, blue, _] = key(index)?;
            gradient.colors.push([red, green, blue, time('c', index)?]);
        }
        for index in count("m_NumAlphaKeys")? {
            gradient.alphas.push([key(index)?[3], time('a', index)?, 0.0, 0.0]);
        }
        Ok(gradient)
    }

    /// The gradient of a Gradient node.
    pub fn of_node(saved: &Object) -> Result<Self> {
        let keys = |list| -> Result<Vec<_>> {
            let key = |key: &Object| {
                Ok([key.number("x")?, key.number("y")?, key.number("z")?, key.number("w")?])
            };
            saved.or_default::<Vec<Object>>(list)?.iter().take(MAX_KEYS).map(key).collect()
        };
        Ok(Self {
            mode: saved.or_default("m_SerializableMode")?,
            colors: keys("m_SerializableColorKeys")?,
            alphas: keys("m_SerializableAlphaKeys")?,
        })
    }

    /// A function that returns it, from the parameter list on.
    pub fn constructor(&self) -> String {
        let mut text = format!(
            "()\n{{\n    Gradient gradient = (Gradient)0;\n    gradient.type = {};\n",
            self.mode.min(2)
        );
        for (list, keys, width) in [("colors", &self.colors, 4), ("alphas", &self.alphas, 2)] {
            _ = writeln!(text, "    gradient.{list}Length = {};", keys.len());
            for (index, key) in keys.iter().enumerate() {
                _ = writeln!(
                    text,
                    "    gradient.{list}[{index}] = {};",
                    Value::constant(key, Type::Vector(width)).text
                );
            }
        }
        text + "    return gradient;\n}\n"
    }
}
