//! Texture reads, in Cg's style and as methods. Shaders count rows from the bottom, and hosts from
//! the top, so everything vertical in a flat texture is turned over here.

use super::{Lowered, Lowerer, handle::Handle};
use crate::{
    hlsl::ast,
    interface::{Texel, TextureDimension, TextureDimension::*},
    ir::{BinaryOp::*, Expr, Op, Scalar, Stage, Texture, Type},
    source::Diagnostic,
};

/// For suggestions.
pub(super) const COMMON_READS: [&str; 6] =
    ["tex2D", "tex2Dlod", "tex2Dproj", "tex3D", "texCUBE", "texCUBElod"];

/// What a sampled read takes beside its coordinate.
enum Mode {
    Plain,
    Level(Expr),
    Bias(Expr),
    Gradients(Expr, Expr),
    Compare { reference: Expr, has_mipmaps: bool },
    Gather(usize),
    GatherCompare(Expr),
}

/// The texture's shape, the coordinate's width and the suffix of a name such as `tex2Dlod`.
fn cg_name(name: &str) -> Option<(TextureDimension, u8, &str)> {
    let shapes = [("tex2D", D2, 2), ("tex1D", D2, 1), ("tex3D", D3, 3), ("texCUBE", Cube, 3)];
    let found = shapes.into_iter().find_map(|(prefix, dimension, width)| {
        Some((dimension, width, name.strip_prefix(prefix)?))
    });
    found.filter(|(.., suffix)| ["", "lod", "bias", "proj", "grad"].contains(suffix))
}

pub(super) fn is_cg_read(name: &str) -> bool {
    cg_name(name).is_some()
}

/// The width of a coordinate without its layer, and whether a layer follows.
fn coordinate_shape(dimension: TextureDimension) -> (u8, bool) {
    (
        if matches!(dimension, D2 | D2Array) { 2 } else { 3 },
        matches!(dimension, D2Array | CubeArray),
    )
}

fn texture_of(ty: Type) -> Lowered<Texture> {
    match ty {
        Type::Texture(texture) | Type::Combined(texture) => Ok(texture),
        _ => Err(super::Reported),
    }
}

fn texel_type(texture: Texture) -> Type {
    match texture.texel {
        Texel::Int => Type::vector(Scalar::Int, 4),
        Texel::Uint => Type::vector(Scalar::Uint, 4),
        _ => Type::floats(4),
    }
}

fn size_of(texture: &Expr, level: Option<Expr>) -> Lowered<Expr> {
    let ty =
        Type::vector(Scalar::Uint, if texture_of(texture.ty)?.dimension == D3 { 3 } else { 2 });
    let level = level.filter(|level| level.op != Op::Literal(0.0));
    Ok(Expr::builtin(
        "textureDimensions",
        ty,
        Vec::from_iter([texture.clone()].into_iter().chain(level)),
    ))
}

impl Lowerer<'_, '_> {
    pub(super) fn cg_read(&mut self, name: &str, mut values: Vec<Expr>) -> Lowered<Expr> {
        let (dimension, width, suffix) = cg_name(name).ok_or(super::Reported)?;
        if !matches!((suffix, values.len()), ("" | "grad", 4) | ("" | "lod" | "bias" | "proj", 2)) {
            return self.fail(format!("`{name}` does not take {} arguments", values.len()));
        }
        let (texture, sampler) = self.combined(name, dimension, values.remove(0))?;
        let is_packed = !matches!(suffix, "" | "grad");
        let mut vectors = Vec::new();
        for value in values {
            let value = self.convert(value, Type::floats(if is_packed { 4 } else { width }))?;
            vectors.push(if is_packed && !matches!(value.op, Op::Construct if value.args.last().is_some_and(Expr::is_cheap)) { self.reuse(value) } else { value });
        }
        let widen = |value: Expr, v: f64| {
            if width == 1 { Expr::vector(vec![value, Expr::float(v)]) } else { value }
        };
        let given = vectors.remove(0);
        let (coordinate, last) = (given.clone().resize(width), || given.clone().component(3));
        let (coordinate, mode) = match (suffix, vectors.pop(), vectors.pop()) {
            (_, Some(down), Some(across)) => {
                (coordinate, Mode::Gradients(widen(across, 0.0), widen(down, 0.0)))
            }
            ("lod", ..) => (coordinate, Mode::Level(last())),
            ("bias", ..) => (coordinate, Mode::Bias(last())),
            ("proj", ..) => (coordinate.binary(Divide, last()), Mode::Plain),
            _ => (coordinate, Mode::Plain),
        };
        self.sample(texture, sampler, widen(coordinate, 0.5), mode, None)
    }

    /// The texture and sampler of a Cg sampler.
    fn combined(
        &mut self,
        name: &str,
        dimension: TextureDimension,
        value: Expr,
    ) -> Lowered<(Handle, Handle)> {
        let ty = value.ty;
        match (ty, &self.handles(value)?[..]) {
            (Type::Combined(declared), [texture, sampler]) if declared.dimension == dimension => {
                Ok((texture.clone(), sampler.clone()))
            }
            // A plain `sampler` takes its shape from its use.
            (_, [Handle::Sampler { name, comparison: false, .. }]) => {
                let ty = Type::Combined(Texture { dimension, texel: Texel::Float, width: 4 });
                let handles = self.uniform_handles(name, ty)?;
                let value = self.bundle(ty, handles, None, false);
                self.combined(name, dimension, value)
            }
            _ => {
                let error = Diagnostic::error(format!("`{name}` cannot read {}", self.show(ty)));
                let is_bare = matches!(ty, Type::Texture(_));
                Err(self.report(if is_bare {
                    error.help("use its `Sample` method, with a sampler")
                } else {
                    error
                }))
            }
        }
    }

    pub(super) fn texture_method(
        &mut self,
        object: Expr,
        name: &ast::Name,
        mut values: Vec<Expr>,
    ) -> Lowered<Expr> {
        let (ty, declared) = (object.ty, texture_of(object.ty)?);
        let texture = self.handles(object)?.remove(0);
        let (width, has_layer) = coordinate_shape(declared.dimension);
        let full_width = width + u8::from(has_layer);
        match (&*name.text, values.len()) {
            ("GetDimensions", _) => return self.dimensions(&texture, values),
            ("Load", 1 | 2) if !matches!(declared.dimension, Cube | CubeArray) => {
                let at =
                    self.convert(values.remove(0), Type::vector(Scalar::Int, full_width + 1))?;
                let at = self.reuse(at);
                let offset = values
                    .pop()
                    .map(|offset| self.convert(offset, Type::vector(Scalar::Int, width)))
                    .transpose()?;
                return Ok(self
                    .load(
                        &texture,
                        at.clone().resize(full_width),
                        at.component(full_width),
                        offset,
                    )?
                    .resize(declared.width));
            }
            (_, 2..) if matches!(values[0].ty, Type::Sampler { .. }) => {}
            _ => return self.no_method(ty, name),
        }
        let mut rest = values.split_off(2).into_iter();
        let coordinate = self.convert(values.remove(1), Type::floats(full_width))?;
        let sampler = self.handles(values.remove(0))?.remove(0);
        let mut next = |this: &mut Self, width: u8| match rest.next() {
            Some(value) => this.convert(value, Type::floats(width)),
            None => this.no_method(ty, name),
        };
        let mode = match &*name.text {
            "Sample" => Mode::Plain,
            "SampleLevel" => Mode::Level(next(self, 1)?),
            "SampleBias" => Mode::Bias(next(self, 1)?),
            "SampleGrad" => Mode::Gradients(next(self, width)?, next(self, width)?),
            "SampleCmp" => Mode::Compare { reference: next(self, 1)?, has_mipmaps: true },
            "SampleCmpLevelZero" => Mode::Compare { reference: next(self, 1)?, has_mipmaps: false },
            "Gather" | "GatherRed" => Mode::Gather(0),
            "GatherGreen" => Mode::Gather(1),
            "GatherBlue" => Mode::Gather(2),
            "GatherAlpha" => Mode::Gather(3),
            "GatherCmp" | "GatherCmpRed" => Mode::GatherCompare(next(self, 1)?),
            "CalculateLevelOfDetail" | "CalculateLevelOfDetailUnclamped"
                if !matches!(declared.dimension, Cube | CubeArray) =>
            {
                return self.level_of_detail(
                    &texture,
                    coordinate.resize(width),
                    !name.text.ends_with("Unclamped"),
                );
            }
            _ => return self.no_method(ty, name),
        };
        let offset = rest
            .next()
            .map(|offset| self.convert(offset, Type::vector(Scalar::Int, width)))
            .transpose()?;
        if rest.next().is_some()
            || offset.is_some() && matches!(declared.dimension, Cube | CubeArray)
        {
            return self.no_method(ty, name);
        }
        let is_texel =
            !matches!(mode, Mode::Compare { .. } | Mode::Gather(_) | Mode::GatherCompare(_));
        let read = self.sample(texture, sampler, coordinate, mode, offset)?;
        Ok(if is_texel { read.resize(declared.width) } else { read })
    }

    /// `texture[at]`.
    pub(super) fn texture_element(&mut self, object: Expr, at: Expr) -> Lowered<Expr> {
        let declared = texture_of(object.ty)?;
        if matches!(declared.dimension, Cube | CubeArray) {
            return self.fail("a cube map cannot be indexed");
        }
        let (width, has_layer) = coordinate_shape(declared.dimension);
        let at = self.convert(at, Type::vector(Scalar::Int, width + u8::from(has_layer)))?;
        let texture = self.handles(object)?.remove(0);
        Ok(self.load(&texture, at, Expr::int(0), None)?.resize(declared.width))
    }

    fn sample(
        &mut self,
        texture: Handle,
        sampler: Handle,
        coordinate: Expr,
        mode: Mode,
        offset: Option<Expr>,
    ) -> Lowered<Expr> {
        let mode = self.mode_for_stage(mode);
        let (texture, sampler) = self.sampled_pair(texture, sampler, &mode)?;
        let kind = texture_of(texture.ty)?;
        if matches!((&mode, kind.dimension, &offset), (Mode::Plain, D2, None)) {
            return Ok(Expr::helper("tex2D", texel_type(kind), [texture, sampler, coordinate]));
        }
        let (width, has_layer) = coordinate_shape(kind.dimension);
        let is_flat = width == 2;
        let coordinate = if has_layer { self.reuse(coordinate) } else { coordinate };
        let layer = has_layer.then(|| nearest_layer(coordinate.clone().component(width)));
        let mut coordinate = coordinate.resize(width);
        let turned = |vector: Expr| {
            let mirror = Expr::vector(
                [1.0, -1.0].map(|sign| Expr::literal(vector.ty.with_width(1), sign)).into(),
            );
            if is_flat { vector.binary(Multiply, mirror) } else { vector }
        };
        // WGSL only takes a constant offset in -8..8; any other moves the coordinate.
        let constant_offset =
            offset.as_ref().and_then(|offset| self.constant(&turned(offset.clone())));
        let constant_offset =
            constant_offset.filter(|steps| steps.iter().all(|step| (-8.0..8.0).contains(step)));
        if let (Some(offset), None) = (offset, &constant_offset) {
            let step = offset
                .convert(Scalar::Float)
                .binary(Divide, size_of(&texture, None)?.convert(Scalar::Float));
            coordinate = coordinate.binary(Add, step);
        }
        let coordinate = match mode {
            _ if !is_flat => coordinate,
            Mode::Compare { .. } | Mode::Gather(_) | Mode::GatherCompare(_) => {
                Expr::helper("flip_v", coordinate.ty, [coordinate])
            }
            _ => Expr::helper("texture_uv", coordinate.ty, [coordinate, size_of(&texture, None)?]),
        };
        let mut arguments = Vec::from_iter([texture, sampler, coordinate].into_iter().chain(layer));
        let (name, ty, more) = match mode {
            Mode::Plain => ("textureSample", texel_type(kind), vec![]),
            Mode::Level(level) => ("textureSampleLevel", texel_type(kind), vec![level]),
            Mode::Bias(bias) => ("textureSampleBias", texel_type(kind), vec![bias]),
            Mode::Gradients(across, down) => {
                ("textureSampleGrad", texel_type(kind), vec![turned(across), turned(down)])
            }
            Mode::Compare { reference, has_mipmaps: true } => {
                ("textureSampleCompare", Type::FLOAT, vec![reference])
            }
            Mode::Compare { reference, .. } => {
                ("textureSampleCompareLevel", Type::FLOAT, vec![reference])
            }
            Mode::GatherCompare(reference) => {
                ("textureGatherCompare", Type::floats(4), vec![reference])
            }
            Mode::Gather(channel) => {
                arguments.insert(0, Expr::int(channel));
                ("textureGather", texel_type(kind), vec![])
            }
        };
        arguments.extend(more);
        arguments.extend(constant_offset.map(|steps| {
            Expr::vector(steps.into_iter().map(|step| Expr::literal(Type::INT, step)).collect())
        }));
        let read = Expr::builtin(name, ty, arguments);
        Ok(if is_flat && name.starts_with("textureGather") {
            read.swizzle(&[3, 2, 1, 0])
        } else {
            read
        })
    }

    /// A vertex has no neighbours to choose a mip level by, so it reads the first.
    fn mode_for_stage(&mut self, mode: Mode) -> Mode {
        self.body.effects.depends_on_stage |=
            matches!(mode, Mode::Plain | Mode::Bias(_) | Mode::Compare { has_mipmaps: true, .. });
        match mode {
            _ if self.stage == Stage::Fragment => mode,
            Mode::Plain => Mode::Level(Expr::float(0.0)),
            Mode::Bias(bias) => Mode::Level(bias),
            Mode::Compare { reference, .. } => Mode::Compare { reference, has_mipmaps: false },
            other => other,
        }
    }

    /// The two as WGSL names them, in the forms that this kind of read needs.
    fn sampled_pair(
        &mut self,
        texture: Handle,
        sampler: Handle,
        mode: &Mode,
    ) -> Lowered<(Expr, Expr)> {
        let kind = texture_of(texture.ty())?;
        let compares = matches!(mode, Mode::Compare { .. } | Mode::GatherCompare(_));
        let gathers = matches!(mode, Mode::Gather(_) | Mode::GatherCompare(_));
        if sampler.ty() != (Type::Sampler { comparison: compares }) {
            return self.fail(format!(
                "this read needs {}",
                self.show(Type::Sampler { comparison: compares })
            ));
        }
        if kind.dimension == D3 && (compares || gathers) {
            return self.fail("a 3D texture cannot be compared or gathered");
        }
        let (texture, sampler) = match (texture, kind.texel) {
            (_, Texel::Int | Texel::Uint) => {
                return self.fail("a texture of integers is read with `Load`, not with a sampler");
            }
            (Handle::Texture(name, _), _) if compares => {
                (Handle::Texture(name, Texture { texel: Texel::Depth, ..kind }), sampler)
            }
            (_, _) if compares => {
                return self.fail(
                    "pass the comparison sampler to this function together with its texture",
                );
            }
            // Only its own sampler is sure not to filter.
            (Handle::Texture(name, _), Texel::UnfilterableFloat) => {
                (Handle::Texture(name.clone(), kind), Handle::sampler_of(&name))
            }
            (texture, _) => (texture, sampler),
        };
        Ok((self.resource(&texture), self.resource(&sampler)))
    }

    fn load(
        &mut self,
        texture: &Handle,
        at: Expr,
        level: Expr,
        offset: Option<Expr>,
    ) -> Lowered<Expr> {
        let texture = self.resource(texture);
        let kind = texture_of(texture.ty)?;
        let (width, has_layer) = coordinate_shape(kind.dimension);
        let at = self.reuse(at);
        let layer = has_layer.then(|| at.clone().component(width));
        let at = self
            .reuse(offset.into_iter().fold(at.resize(width), |at, offset| at.binary(Add, offset)));
        let size = self.bind("size", size_of(&texture, Some(level.clone()))?);
        let is_inside = Expr::builtin(
            "all",
            Type::BOOL,
            [at.clone().convert(Scalar::Uint).binary(Less, size.clone())],
        );
        let last_row = size.component(1).convert(Scalar::Int).binary(Subtract, Expr::int(1));
        let at = if width == 2 {
            Expr::vector(vec![at.clone().component(0), last_row.binary(Subtract, at.component(1))])
        } else {
            at
        };
        let ty = texel_type(kind);
        let texel = Expr::builtin(
            "textureLoad",
            ty,
            Vec::from_iter([texture, at].into_iter().chain(layer).chain([level])),
        );
        // Outside the texture Direct3D reads zero, and WGSL may read the edge.
        Ok(Expr::builtin("select", ty, [Expr::zero(ty), texel, is_inside]))
    }

    fn dimensions(&mut self, texture: &Handle, mut outputs: Vec<Expr>) -> Lowered<Expr> {
        let texture = self.resource(texture);
        let dimension = texture_of(texture.ty)?.dimension;
        let count = if matches!(dimension, D2 | Cube) { 2 } else { 3 };
        let level = match outputs.len().checked_sub(count) {
            Some(0) => None,
            Some(2) => Some(self.convert(outputs.remove(0), Type::UINT)?),
            _ => {
                return self.fail(format!(
                    "`GetDimensions` takes {count} or {} arguments for this texture",
                    count + 2
                ));
            }
        };
        let size = self.bind("size", size_of(&texture, level)?);
        let mut values: Vec<Expr> =
            (0..size.width()).map(|axis| size.clone().component(axis)).collect();
        let query = |name| Expr::builtin(name, Type::UINT, [texture.clone()]);
        values.extend(coordinate_shape(dimension).1.then(|| query("textureNumLayers")));
        values.push(query("textureNumLevels"));
        for (output, value) in outputs.into_iter().zip(values) {
            self.store_converted(output, value)?;
        }
        Ok(Expr::zero(Type::Void))
    }

    fn level_of_detail(
        &mut self,
        texture: &Handle,
        coordinate: Expr,
        is_clamped: bool,
    ) -> Lowered<Expr> {
        let texture = self.resource(texture);
        let texels = self.bind(
            "texels",
            coordinate.binary(Multiply, size_of(&texture, None)?.convert(Scalar::Float)),
        );
        let mut spans = Vec::new();
        for derivative in ["ddx", "ddy"] {
            spans.push(Expr::builtin(
                "length",
                Type::FLOAT,
                [self.intrinsic_call(derivative, vec![texels.clone()])?],
            ));
        }
        let level = Expr::builtin("log2", Type::FLOAT, [Expr::builtin("max", Type::FLOAT, spans)]);
        let levels =
            Expr::builtin("textureNumLevels", Type::UINT, [texture]).convert(Scalar::Float);
        let last = levels.binary(Subtract, Expr::float(1.0));
        Ok(if is_clamped {
            Expr::builtin("clamp", Type::FLOAT, [level, Expr::float(0.0), last])
        } else {
            level
        })
    }
}

fn nearest_layer(mut layer: Expr) -> Expr {
    match layer.op {
        Op::Convert => layer.args.remove(0).convert(Scalar::Int),
        Op::Literal(value) => Expr::float(value.round_ties_even()).convert(Scalar::Int),
        _ => Expr::builtin("round", Type::FLOAT, [layer]).convert(Scalar::Int),
    }
}
