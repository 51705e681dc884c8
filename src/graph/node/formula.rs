//! Fills in the formulas of `nodes.txt`.

use crate::{
    graph::{
        body::{Builder, Need, Shape},
        catalog::Kind,
        file::{Carries, Object, Slot, unknown_setting},
        value::{Source, Type, Value},
    },
    source::{Diagnostic, Result},
};

/// What a formula's placeholders refer to.
struct Scope<'a, 'n> {
    settings: &'a Object<'a>,
    shape: Shape,
    inputs: Vec<Input<'a, 'n>>,
    /// The inputs read so far, and the results of earlier formulas.
    known: Vec<(&'static str, Value)>,
    reads: Vec<Source>,
}

#[derive(Clone, Copy)]
struct Input<'a, 'n> {
    name: &'static str,
    slot: Option<&'n Slot<'a>>,
    default: Option<&'static str>,
}

impl<'a> Builder<'a, '_, '_, '_> {
    pub(super) fn formulas(&mut self, kind: &'static Kind, slots: &[Slot<'a>]) -> Result<()> {
        let names: Vec<_> = kind.inputs().map(|(name, _)| name).collect();
        let inputs = kind.inputs().zip(bind(&names, slots, false));
        let mut scope = Scope {
            settings: self.node().object,
            shape: self.shape(slots)?,
            inputs: inputs.map(|((name, default), slot)| Input { name, slot, default }).collect(),
            known: Vec::new(),
            reads: Vec::new(),
        };
        let names: Vec<_> = kind
            .formulas
            .iter()
            .filter(|formula| formula.ty.is_none())
            .map(|formula| formula.name)
            .collect();
        let mut outputs = bind(&names, slots, true).into_iter();
        // A texture's name says more than `Sample Texture 2D` does.
        let title = match self.node().kind.starts_with("SampleTexture") {
            true => {
                let name = self.named("Texture", &mut scope)?.text;
                let property = self.context.globals.properties.iter().find(|it| it.name == name);
                property.map_or(&*name, |it| it.readable_name()).to_owned().into()
            }
            false => self.graph.title(self.current),
        };
        for formula in &kind.formulas {
            let (ty, slot) = match formula.ty {
                Some("dynamic") => (Type::Vector(scope.shape.size), None),
                Some(ty) => {
                    (Type::Vector(ty.trim_start_matches("float").parse().unwrap_or(1)), None)
                }
                None => match outputs.next().flatten() {
                    Some(slot) => (self.slot_type(slot, scope.shape)?, Some(slot.id)),
                    None => continue,
                },
            };
            let is_main = slot.is_some() && matches!(formula.name, "Out" | "RGBA" | "Output");
            let title =
                if is_main { title.to_string() } else { format!("{title} {}", formula.name) };
            let value = self.evaluate(kind, formula.template, &mut scope, &title, ty)?;
            scope.known.push((formula.name, value.clone()));
            if let Some(slot) = slot {
                self.set(slot, value);
            }
        }
        Ok(())
    }

    /// The value of an unconnected slot that stands for a node with no inputs, such as Position.
    pub(super) fn bound_value(
        &mut self,
        kind: &'static Kind,
        slot: &Slot<'a>,
        ty: Type,
    ) -> Result<Value> {
        let mut scope = Scope {
            settings: slot.object,
            shape: self.shape(&[])?,
            inputs: Vec::new(),
            known: Vec::new(),
            reads: Vec::new(),
        };
        let template = kind.formulas.first().map_or("", |formula| formula.template);
        self.evaluate(kind, template, &mut scope, slot.kind, ty)
    }

    fn evaluate(
        &mut self,
        kind: &Kind,
        template: &'static str,
        scope: &mut Scope<'a, '_>,
        title: &str,
        ty: Type,
    ) -> Result<Value> {
        let mut text = String::new();
        self.expand(template, scope, &mut text)?;
        let reads = std::mem::take(&mut scope.reads);
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.')) {
            return Ok(Value { text, ty, source: reads.first().copied() });
        }
        Ok(self.declare(title, ty, &text, reads, vec![Need::Library(kind.includes)]))
    }

    fn expand(
        &mut self,
        mut template: &'static str,
        scope: &mut Scope<'a, '_>,
        out: &mut String,
    ) -> Result<()> {
        while let Some(start) = template.find(['$', '@', '{']) {
            out.push_str(&template[..start]);
            let (sign, rest) = (template.as_bytes()[start], &template[start + 1..]);
            if sign == b'{' {
                let end = top_level(rest, '}').unwrap_or(rest.len());
                self.setting(&rest[..end], scope, out)?;
                template = rest.get(end + 1..).unwrap_or("");
                continue;
            }
            let is_letter =
                |letter: char| letter.is_ascii_alphanumeric() || sign == b'@' && letter == '_';
            let name;
            (name, template) =
                rest.split_at(rest.find(|letter| !is_letter(letter)).unwrap_or(rest.len()));
            let value = match (sign, name) {
                (b'@', _) => self.context.globals.geometry(name)?,
                (_, "dynamic") => {
                    Value::global(Type::Vector(scope.shape.size).to_string(), Type::Bool)
                }
                _ => self.named(name, scope)?,
            };
            out.push_str(&value.text);
            scope.reads.extend(value.source);
        }
        out.push_str(template);
        Ok(())
    }

    fn named(&mut self, name: &'static str, scope: &mut Scope<'a, '_>) -> Result<Value> {
        if let Some((_, value)) = scope.known.iter().find(|(known, _)| *known == name) {
            return Ok(value.clone());
        }
        let value = match scope.inputs.iter().find(|input| input.name == name).copied() {
            Some(Input { slot: Some(slot), .. })
                if slot.kind != "SamplerState" || self.connected(slot)?.is_some() =>
            {
                self.operand(slot, scope.shape)?
            }
            Some(Input { name: "Sampler", .. }) => Value::global(
                format!("sampler{}", self.named("Texture", scope)?.text),
                Type::Sampler,
            ),
            Some(Input { default: Some(default), .. }) => Value::global(default, Type::Vector(1)),
            _ => return Err(Diagnostic::error(format!("it lacks the slot `{name}`"))),
        };
        scope.known.push((name, value.clone()));
        Ok(value)
    }

    /// An input, left a scalar where HLSL widens it by itself: `color * 2.0` reads better.
    fn operand(&mut self, slot: &Slot<'a>, shape: Shape) -> Result<Value> {
        if !shape.matrix && !matches!(slot.carries()?, Carries::Fixed(_)) {
            let is_scalar = match self.connected(slot)? {
                Some(value) => matches!(value.ty, Type::Bool | Type::Vector(1)),
                None => slot.object.numbers("m_Value")?[..shape.size]
                    .windows(2)
                    .all(|pair| pair[0] == pair[1]),
            };
            if is_scalar {
                return self.input(slot, Shape { size: 1, ..shape });
            }
        }
        self.input(slot, shape)
    }

    /// `{setting}` or `{setting: first | second}`.
    fn setting(
        &mut self,
        inside: &'static str,
        scope: &mut Scope<'a, '_>,
        out: &mut String,
    ) -> Result<()> {
        let (head, options) =
            inside.split_once(':').map_or((inside, None), |(head, options)| (head, Some(options)));
        let (path, default) = head
            .split_once('=')
            .map_or((head, None), |(path, default)| (path, default.parse().ok()));
        let child;
        let (owner, key) = match path.split_once('.') {
            Some((parent, key)) => {
                child = scope.settings.child(parent)?;
                (&child, key)
            }
            None => (scope.settings, path),
        };
        let unsaved = || Diagnostic::error(format!("it lacks the setting `{path}`"));
        let Some(mut options) = options else {
            let width = match owner.raw(key).ok_or_else(unsaved)? {
                vector if vector.starts_with('{') => vector.matches(':').count().clamp(1, 4),
                _ => 1,
            };
            out.push_str(&Value::constant(&owner.numbers(key)?, Type::Vector(width)).text);
            return Ok(());
        };
        // The last option of these also serves all higher numbers.
        let (index, is_open) = match path {
            "width" => (Some(scope.shape.size - 1), true),
            "matrix" => (Some(usize::from(scope.shape.matrix)), true),
            "version" => (owner.version()?, true),
            "tiled" => {
                let texture = self.named("Texture", scope)?.ty;
                (Some(usize::from(matches!(texture, Type::Texture { tiled: true, .. }))), true)
            }
            _ => (owner.index(key)?, false),
        };
        let index = index.or(default).ok_or_else(unsaved)?;
        for _ in 0..index {
            match top_level(options, '|') {
                Some(end) => options = &options[end + 1..],
                None if is_open => break,
                None => return Err(unknown_setting(path, index)),
            }
        }
        self.expand(options[..top_level(options, '|').unwrap_or(options.len())].trim(), scope, out)
    }
}

/// Where `wanted` first stands outside any braces.
fn top_level(text: &str, wanted: char) -> Option<usize> {
    let mut depth = 0;
    text.find(|character| {
        let found = depth == 0 && character == wanted;
        depth += i32::from(character == '{') - i32::from(character == '}');
        found
    })
}

/// The slot for each name: the one saved under it or else, since Unity has renamed some, the one
/// at its place in the list.
fn bind<'a, 'n>(names: &[&str], slots: &'n [Slot<'a>], outputs: bool) -> Vec<Option<&'n Slot<'a>>> {
    let side = || slots.iter().filter(|slot| slot.is_output == outputs);
    let is_called = |slot: &Slot, name: &str| {
        let letters = slot.name.bytes().filter(u8::is_ascii_alphanumeric);
        letters
            .map(|letter| letter.to_ascii_lowercase())
            .eq(name.bytes().map(|letter| letter.to_ascii_lowercase()))
    };
    let unclaimed = |slot: &&Slot| !names.iter().any(|name| is_called(slot, name));
    (names.iter().enumerate())
        .map(|(place, name)| {
            side()
                .find(|slot| is_called(slot, name))
                .or_else(|| side().nth(place).filter(unclaimed))
        })
        .collect()
}
