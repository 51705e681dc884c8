//! Joins a lowered module to Bevy: its lights and shadows, its meshes and its prepasses.
//!
//! Every `bevy::` helper here is a function of `support/unity.wesl`.

use crate::{
    interface::{
        FRAME_GROUP, Role, VertexAttribute,
        engine::{EngineTexture, Frame},
    },
    ir::{
        BinaryOp, Block, Expr, Field, FunctionId, Io, LocalId, Module, Op, Reach, Scalar, Stmt,
        StructId, Type,
    },
    legalize,
    source::{Diagnostic, Result},
};

/// How many inter-stage variables every device has.
const VARYINGS: usize = 15;
/// The side of Bevy's shadow maps, unless a game changes it.
const SHADOW_MAP_SIDE: f64 = 2048.0;
const SHADOW: &str = "bevy::shadow";
/// It stands in the WGSL of a module that can fill the normal and motion vector prepasses.
pub(super) const PREPASS_OUTPUT: &str = "bevy::output_or_normal";
/// It stands in the WGSL of a module that reads `SV_VertexID`.
pub(super) const VERTEX_ID: &str = "bevy::vertex_id";

/// Takes the place of [`legalize::run`].
pub(crate) fn adapt(module: &mut Module, role: &Role) -> Result<()> {
    use_bevy_lighting(module);
    refuse_what_bevy_lacks(module)?;
    module.object_varies = true;
    legalize::run(module);

    let mut vertex = Entry::new(module, module.vertex, "Vertex", "mesh");
    let mut fragment = Entry::new(module, module.fragment, "Varyings", "varyings");
    let instance = begin_vertex(module, &mut vertex);
    let position = fragment.input(module, "position", Type::floats(4), Io::Builtin("position"));
    let has_shadows = reaches(module, fragment.id, |op| op == Op::Helper(SHADOW));
    let has_object = reaches(module, fragment.id, |op| matches!(op, Op::Object(_)));
    if has_shadows || has_object {
        let instance = pass_on(module, &fragment, "instance_index", instance);
        fragment.call("bevy::set_instance", [instance]);
    }
    let fills_prepass = finish_fragment(module, &vertex, &fragment, role);
    if fills_prepass
        || has_shadows
        || reaches(module, fragment.id, |op| op == Op::Helper("bevy::fog_distance"))
    {
        fragment.call("bevy::begin_fragment", [position]);
    }
    if has_shadows {
        fragment.call("bevy::begin_shadows", []);
    }
    if has_object {
        fragment.call("load_object", []);
    }
    for Entry { id, prologue, .. } in [vertex, fragment] {
        module[id].body.splice(..0, prologue);
    }
    Ok(())
}

/// Redirects the calls of our library's functions that know how lights, shadows and fog work.
fn use_bevy_lighting(module: &mut Module) {
    let names: Vec<_> = module.functions.iter().map(|function| function.name.clone()).collect();
    let frame = |field: &str| {
        let index = Frame::VALUES.iter().position(|value| value.field == field);
        Expr::leaf(Op::Frame(index.unwrap_or_default()), Type::floats(4))
    };
    let mut redirect = |expr: &mut Expr| {
        let Op::Call(id) = expr.op else { return };
        let helper = |name, args: &[Expr]| Expr::helper(name, expr.ty, args);
        *expr = match (&*names[id.0], &expr.args[..]) {
            ("EngineShadow", [light, _, point]) => helper(SHADOW, &[light.clone(), point.clone()]),
            ("EngineMainShadow", [point]) => {
                helper(SHADOW, &[frame("light_shadow"), point.clone()])
            }
            ("EngineSampleShadow", [.., texel, depth, strength]) => {
                let place = [texel.clone(), depth.clone(), frame("camera_position")];
                let point = Expr::helper("bevy::shadow_position", texel.ty, place);
                let lit = helper(SHADOW, &[frame("light_shadow"), point]);
                Expr::builtin("mix", expr.ty, [Expr::float(1.0), lit, strength.clone()])
            }
            ("EngineShadowMapSize", []) => {
                let [texel, side] = [1.0 / SHADOW_MAP_SIDE, SHADOW_MAP_SIDE];
                Expr::vector([texel, texel, side, side].map(Expr::float).into())
            }
            ("EngineLightFalloff", args) => helper("bevy::light_falloff", args),
            ("EngineAmbientL0L1", args) => {
                expr.clone().binary(BinaryOp::Add, helper("bevy::environment", args))
            }
            ("EngineFogFactor", args) => {
                let clearness = Expr::new(expr.op, expr.ty, [helper("bevy::fog_distance", args)]);
                helper("bevy::fog_factor", &[clearness])
            }
            _ => return,
        };
    };
    module.rewrite(&mut redirect);
}

fn refuse_what_bevy_lacks(module: &Module) -> Result<()> {
    let reach = Reach::of(module, &[module.vertex, module.fragment]);
    let supplied = reach.resources.iter().map(|&id| &module[id]);
    let reads_map = supplied.filter(|resource| resource.group == FRAME_GROUP).any(|resource| {
        let texture = EngineTexture::from_name(&resource.name);
        matches!(texture, Some(EngineTexture::ShadowMap | EngineTexture::ScreenShadows))
    });
    // A place in the additional lights' atlas does not say which of Bevy's lights is meant.
    if reads_map || module.functions.iter().any(|it| &*it.name == "EngineWorldToAtlas") {
        return Err(Diagnostic::error("Bevy's shadow maps cannot be read as Unity's textures")
            .help("use `SHADOW_ATTENUATION`, `UNITY_LIGHT_ATTENUATION` or `GetMainLight`"));
    }
    if reaches(module, module.vertex, |op| op == Op::Helper(SHADOW)) {
        return Err(Diagnostic::error("Bevy gives no shadows to the vertex stage")
            .help("read the shadow in the fragment function"));
    }
    let is_joint = |field: &Field| {
        use VertexAttribute::{BlendIndices, BlendWeights};
        matches!(field.io, Some(Io::Attribute(BlendIndices | BlendWeights)))
    };
    if module.structs.iter().flat_map(|structure| &structure.fields).any(is_joint) {
        return Err(Diagnostic::error("Bevy keeps a mesh's joints for its own skinning")
            .help("remove `BLENDINDICES` and `BLENDWEIGHT`: the vertices arrive skinned"));
    }
    Ok(())
}

/// An entry point, and what is to run before its body.
struct Entry {
    id: FunctionId,
    /// Its first parameter.
    port: (LocalId, StructId),
    prologue: Block,
}

impl Entry {
    fn new(module: &mut Module, id: FunctionId, structure: &str, variable: &str) -> Self {
        let first = module[id].parameters.first().map(|&local| (local, module[id][local].ty));
        let port = match first {
            Some((local, Type::Struct(structure))) => (local, structure),
            _ => {
                let structure = module.add_struct(structure.into(), Vec::new());
                module[id].add_local(variable, Type::Struct(structure));
                let local = LocalId(module[id].locals.len() - 1);
                module[id].parameters.push(local);
                (local, structure)
            }
        };
        Self { id, port, prologue: Block::new() }
    }

    /// The input for this purpose, added if it is new.
    fn input(&self, module: &mut Module, name: &str, ty: Type, io: Io) -> Expr {
        let (local, structure) = self.port;
        let port = Expr::leaf(Op::Local(local), Type::Struct(structure));
        Expr::new(Op::Member(field(module, structure, name, ty, io)), ty, [port])
    }

    fn attribute(&self, module: &mut Module, name: &str, attribute: VertexAttribute) -> Expr {
        self.input(module, name, Type::floats(4), Io::Attribute(attribute))
    }

    fn call<const N: usize>(&mut self, helper: &'static str, args: [Expr; N]) {
        self.prologue.push(Stmt::Call(Expr::helper(helper, Type::Void, args)));
    }
}

fn field(module: &mut Module, structure: StructId, name: &str, ty: Type, io: Io) -> usize {
    let fields = &mut module[structure].fields;
    fields.iter().position(|field| field.io == Some(io)).unwrap_or_else(|| {
        fields.push(Field { name: name.into(), ty, io: Some(io), ..Field::default() });
        fields.len() - 1
    })
}

/// Gives the index of Bevy's instance.
fn begin_vertex(module: &mut Module, entry: &mut Entry) -> Expr {
    let [instance, vertex] = ["instance_index", "vertex_index"]
        .map(|name| entry.input(module, name, Type::UINT, Io::Builtin(name)));
    let inputs: Vec<_> = module[entry.port.1].fields.iter().map(|field| field.io).collect();
    let uv_set = |expr: &Expr| match (expr.op, &expr.args[..]) {
        (Op::Member(index), [port]) if port.ty == Type::Struct(entry.port.1) => match inputs[index]
        {
            Some(Io::Attribute(VertexAttribute::Uv(set))) => Some(set),
            _ => None,
        },
        _ => None,
    };
    module[entry.id].rewrite(&mut |expr| {
        if let Some(set) = uv_set(expr) {
            // A mesh can compress each set in its own way.
            let unpack = if set == 0 { "bevy::first_uv" } else { "bevy::later_uv" };
            *expr = Expr::helper(unpack, expr.ty, [expr.clone()]);
        } else if *expr == instance {
            // Bevy's indices count through a whole batch, and Unity's through one object.
            *expr = Expr::helper("at_runtime", Type::UINT, [Expr::zero(Type::UINT)]);
        } else if *expr == vertex {
            *expr = Expr::helper(VERTEX_ID, Type::UINT, []);
        }
    });
    let indices = Io::Attribute(VertexAttribute::BlendIndices);
    let joints = entry.input(module, "joints", Type::vector(Scalar::Uint, 4), indices);
    let weights = entry.attribute(module, "weights", VertexAttribute::BlendWeights);
    entry.call("bevy::begin_vertex", [instance.clone(), vertex, joints, weights]);
    if reaches(module, entry.id, |op| matches!(op, Op::Object(_))) {
        entry.call("load_object", []);
    }
    instance
}

/// Converts the colour for Bevy's target. Says whether the prepasses' outputs were added too.
fn finish_fragment(module: &mut Module, vertex: &Entry, fragment: &Entry, role: &Role) -> bool {
    let Type::Struct(output) = module[fragment.id].result else { return false };
    let fields = &module[output].fields;
    let is_color =
        |field: &Field| field.io == Some(Io::Target(0)) && field.ty.scalar() >= Some(Scalar::Half);
    let Some(index) = fields.iter().position(is_color) else { return false };
    let fills_prepass = matches!(role, Role::Always | Role::ForwardBase)
        && fields.iter().all(|field| field.io != Some(Io::Target(1)))
        && module[fragment.port.1].fields.len() + 2 <= VARYINGS;

    let (mut helper, mut args) = ("bevy::output", Vec::new());
    if fills_prepass {
        let [normal, motion] = [
            ("normal", VertexAttribute::Normal, "bevy::prepass_normal"),
            ("position", VertexAttribute::Position, "bevy::prepass_motion"),
        ]
        .map(|(name, attribute, helper)| {
            let attribute = vertex.attribute(module, name, attribute);
            let value = Expr::helper(helper, Type::floats(3), [attribute]);
            pass_on(module, fragment, helper.trim_start_matches("bevy::"), value)
        });
        (helper, args) = (PREPASS_OUTPUT, vec![normal]);
        field(module, output, "motion", Type::floats(2), Io::Target(1));
        let motion = Expr::helper("bevy::motion_vector", Type::floats(2), [motion]);
        rewrite_result(module, fragment.id, |values| values.push(motion.clone()));
    }
    if *role != Role::ShadowCaster {
        rewrite_result(module, fragment.id, |values| {
            let args = [&values[index..=index], &args[..]].concat();
            values[index] = Expr::helper(helper, Type::floats(4), args);
        });
    }
    fills_prepass
}

/// Adds a varying with this value of the vertex stage, and gives what the fragment stage reads.
fn pass_on(module: &mut Module, fragment: &Entry, name: &str, value: Expr) -> Expr {
    let location = module[fragment.port.1].fields.len() as u32 - 1;
    let varying = fragment.input(module, name, value.ty, Io::Varying(location));
    rewrite_result(module, module.vertex, |values| values.push(value.clone()));
    varying
}

/// Changes the members of the struct that an entry point returns.
fn rewrite_result(module: &mut Module, entry: FunctionId, change: impl Fn(&mut Vec<Expr>)) {
    let result = module[entry].result;
    module[entry].rewrite(&mut |expr| {
        if expr.op == Op::Construct && expr.ty == result {
            change(&mut expr.args);
        }
    });
}

fn reaches(module: &Module, entry: FunctionId, test: impl Fn(Op) -> bool) -> bool {
    let reach = Reach::of(module, &[entry]);
    let mut test = |expr: &Expr| test(expr.op);
    let mut statements = reach.functions.iter().flat_map(|&id| &module[id].body);
    let mut initializers = reach.globals.iter().flat_map(|&id| &module[id].initializer);
    statements.any(|stmt| stmt.any_expression(&mut test))
        || initializers.any(|value| value.any(&mut test))
}
