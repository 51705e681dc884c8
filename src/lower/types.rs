//! Written types to IR types, and back for messages.

use std::rc::Rc;

use super::{Lowered, Lowerer, Reported, body::Binding, function::Callee};
use crate::{
    hlsl::{
        BuiltinType, ItemKind,
        ast::{self, TemplateArgument},
        builtin_type,
    },
    interface::Texel,
    ir::{Field, Interpolation, Module, Scalar, Shape, Texture, Type},
    limits,
};

impl Lowerer<'_, '_> {
    pub(super) fn ty(&mut self, written: &ast::Type, modifiers: &ast::Modifiers) -> Lowered<Type> {
        let ty = match written {
            ast::Type::Struct(structure) => self.structure(structure)?,
            ast::Type::Named(name, arguments) => match self.named_type(name, arguments)? {
                Some(ty) => ty,
                None => return self.unknown("type", name),
            },
        };
        Ok(if modifiers.has("unsigned") { ty.with_scalar(Scalar::Uint) } else { ty })
    }

    /// `None` if the name is no type's.
    pub(super) fn named_type(
        &mut self,
        name: &ast::Name,
        arguments: &[TemplateArgument],
    ) -> Lowered<Option<Type>> {
        if let Some(Binding::Type(ty)) = self.body.lookup(&name.text) {
            return Ok(Some(*ty));
        }
        if let Some(builtin) = builtin_type(&name.text) {
            return self.at(name.at, |this| this.builtin_type(name, builtin, arguments)).map(Some);
        }
        match self.declarations(name, ItemKind::Type).first() {
            Some(&item) => match self.at(name.at, |this| this.declared(item))? {
                Binding::Type(ty) => Ok(Some(ty)),
                _ => Err(Reported),
            },
            None => Ok(None),
        }
    }

    fn builtin_type(
        &mut self,
        name: &ast::Name,
        builtin: BuiltinType,
        arguments: &[TemplateArgument],
    ) -> Lowered<Type> {
        let element = match arguments.first() {
            Some(TemplateArgument::Type(ty)) => self.ty(ty, &ast::Modifiers::default())?,
            _ => Type::floats(4),
        };
        let scalar = element.scalar().unwrap_or(Scalar::Float);
        let size = |index: usize| match arguments.get(index) {
            Some(TemplateArgument::Size(size)) => Some(*size).filter(|size| (1..=4).contains(size)),
            other => other.is_none().then_some(4),
        };
        let texel = match scalar {
            Scalar::Int => Texel::Int,
            Scalar::Uint => Texel::Uint,
            _ => Texel::Float,
        };
        let texture = |dimension| Texture { dimension, texel, width: element.width().unwrap_or(4) };
        Ok(match (builtin, size(1), size(2)) {
            (BuiltinType::Void, ..) => Type::Void,
            (BuiltinType::Numeric(scalar, shape), ..) => Type::Numeric(scalar, shape),
            (BuiltinType::Vector, Some(width), _) => Type::vector(scalar, width),
            (BuiltinType::Matrix, Some(rows), Some(columns)) => Type::matrix(scalar, rows, columns),
            (BuiltinType::Vector | BuiltinType::Matrix, ..) => {
                return self.fail("a vector or matrix is 1 to 4 wide");
            }
            (BuiltinType::Texture(dimension), ..) => Type::Texture(texture(dimension)),
            (BuiltinType::Combined(dimension), ..) => Type::Combined(texture(dimension)),
            (BuiltinType::Sampler { comparison }, ..) => Type::Sampler { comparison },
            (BuiltinType::Buffer { writable, raw }, ..) => {
                let size = self.out.module.size(element);
                if size.handles > 0 || size.components == 0 {
                    return self.fail("a buffer's elements must be made of numbers");
                }
                Type::Buffer {
                    elements: self.out.module.array_of(if raw { Type::UINT } else { element }, 0),
                    writable,
                    raw,
                }
            }
            (BuiltinType::Unsupported, ..) => {
                return self.fail(format!("`{}` is not supported", name.text));
            }
        })
    }

    /// An element type with its dimensions. `[]` takes the length that `components` fill.
    pub(super) fn with_dimensions(
        &mut self,
        mut ty: Type,
        dimensions: &[Option<ast::Expr>],
        components: usize,
    ) -> Lowered<Type> {
        for dimension in dimensions.iter().rev() {
            let each = self.out.module.size(ty);
            let length = match dimension {
                Some(size) => self.at(size.at, |this| {
                    let size = this.expression(size)?;
                    match this.constant(&size).as_deref() {
                        Some(&[length]) => Ok(length as usize),
                        _ => this.fail("an array's length must be a constant number"),
                    }
                })?,
                None => components / each.components.max(1),
            };
            if length == 0 || ty == Type::Void {
                return self.fail("an array needs at least one element");
            }
            self.check_size(length.saturating_mul((each.components + each.handles).max(1)))?;
            ty = Type::Array(self.out.module.array_of(ty, length));
        }
        Ok(ty)
    }

    fn check_size(&mut self, components: usize) -> Lowered<()> {
        if components >= limits::COMPONENTS {
            return self.fail(format!(
                "an array or struct must hold fewer than {} numbers",
                limits::COMPONENTS
            ));
        }
        Ok(())
    }

    fn structure(&mut self, written: &Rc<ast::Struct>) -> Lowered<Type> {
        let mut fields = Vec::new();
        let mut methods: Vec<Callee> = Vec::new();
        if let Some(base) = &written.base
            && let Type::Struct(base) = self.ty(base, &ast::Modifiers::default())?
        {
            fields.clone_from(&self.out.module[base].fields);
            methods.extend(self.methods.get(&base).into_iter().flatten().cloned());
        }
        for declaration in &written.fields {
            let element = self.ty(&declaration.ty, &declaration.modifiers)?;
            for declarator in &declaration.declarators {
                let ty = self.at(declarator.name.at, |this| {
                    if element == Type::Void || declaration.modifiers.has("static") {
                        return this.fail("a struct's member cannot be `static` or `void`");
                    }
                    this.with_dimensions(element, &declarator.dimensions, 0)
                })?;
                let (name, semantic) = (declarator.name.text.clone(), declarator.semantic.clone());
                fields.push(Field {
                    name,
                    ty,
                    semantic,
                    interpolation: interpolation(&declaration.modifiers),
                    io: None,
                });
            }
        }
        let name = written.name.as_ref().map_or_else(|| "Unnamed".into(), |name| name.text.clone());
        let id = self.out.module.add_struct(name.clone(), fields);
        let size = self.out.module[id].size;
        self.at(written.at, |this| this.check_size(size.components + size.handles))?;
        self.out.module[id].comment = self.comment_above(written.at);
        if let Some(item) = self.body.item {
            methods.splice(
                0..0,
                written.methods.iter().map(|function| Callee {
                    item,
                    function: function.clone(),
                    owner: None,
                }),
            );
        }
        methods.iter_mut().for_each(|method| method.owner = Some(id));
        self.methods.insert(id, methods);
        self.body.declare(&name, Binding::Type(Type::Struct(id)));
        Ok(Type::Struct(id))
    }

    pub(super) fn show(&self, ty: Type) -> String {
        format!("`{}`", type_name(&self.out.module, ty))
    }
}

pub(super) fn interpolation(modifiers: &ast::Modifiers) -> Interpolation {
    Interpolation {
        flat: modifiers.has("nointerpolation"),
        no_perspective: modifiers.has("noperspective"),
        centroid: modifiers.has("centroid"),
        per_sample: modifiers.has("sample"),
    }
}

/// A type as HLSL spells it.
pub(crate) fn type_name(module: &Module, ty: Type) -> String {
    match ty {
        Type::Void => "void".into(),
        Type::Numeric(scalar, shape) => {
            let scalar = format!("{scalar:?}").to_lowercase();
            match shape {
                Shape::Scalar => scalar,
                Shape::Vector(width) => format!("{scalar}{width}"),
                Shape::Matrix { rows, columns } => format!("{scalar}{rows}x{columns}"),
            }
        }
        Type::Struct(id) => module[id].name.to_string(),
        Type::Array(id) => {
            format!("{}[{}]", type_name(module, module[id].element), module[id].length)
        }
        Type::Texture(texture) => {
            format!("Texture{:?}", texture.dimension).replace("D2", "2D").replace("D3", "3D")
        }
        Type::Combined(texture) => {
            type_name(module, Type::Texture(texture)).to_uppercase().replace("TEXTURE", "sampler")
        }
        Type::Sampler { comparison: false } => "SamplerState".into(),
        Type::Sampler { comparison: true } => "SamplerComparisonState".into(),
        Type::Buffer { elements, .. } => {
            format!("StructuredBuffer<{}>", type_name(module, module[elements].element))
        }
    }
}
