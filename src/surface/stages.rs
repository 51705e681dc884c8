//! The two entry functions as they grow. A value is worked out, and passed from one stage to the
//! other, when something first asks for it.

use super::inspect::Record;

pub(super) struct Stages<'s> {
    /// The author's vertex struct, if there is one.
    vertex_type: Option<&'s Record>,
    pub varyings: Lines,
    pub vertex: Lines,
    pub fragment: Lines,
    /// A member that the pass needs and the author's vertex struct lacks.
    pub missing_attribute: Option<String>,
}

#[derive(Default)]
pub(super) struct Lines(Vec<String>);

impl Lines {
    pub fn push(&mut self, line: impl Into<String>) {
        self.0.push(line.into());
    }

    /// Ends a paragraph.
    pub fn gap(&mut self) {
        if self.0.last().is_some_and(|line| !line.is_empty()) {
            self.push("");
        }
    }

    /// Declares a variable, unless that has been done, and gives its name.
    pub fn local(&mut self, ty: &str, name: &'static str, value: &str) -> &'static str {
        self.push_once(format!("{ty} {name} = {value};"));
        name
    }

    pub fn push_once(&mut self, line: String) {
        if !self.0.contains(&line) {
            self.0.push(line);
        }
    }

    pub fn indented(&self) -> String {
        self.0.iter().flat_map(|line| ["    ", line, "\n"]).collect()
    }
}

impl<'s> Stages<'s> {
    pub fn new(vertex_type: Option<&'s Record>) -> Self {
        let (varyings, vertex, fragment) = Default::default();
        Self { vertex_type, varyings, vertex, fragment, missing_attribute: None }
    }

    /// A member of the vertex, after the vertex function has run.
    pub fn attribute(&mut self, name: &str) -> String {
        if self.vertex_type.is_some_and(|record| record.member(name).is_none()) {
            self.missing_attribute.get_or_insert_with(|| name.into());
        }
        format!("v.{name}")
    }

    /// The number of components of a member of the vertex.
    pub fn attribute_width(&self, name: &str) -> u8 {
        self.vertex_type.and_then(|record| record.member(name)?.ty.width()).unwrap_or(4)
    }

    /// Passes on a value of the vertex stage, and gives the fragment stage's name for it.
    pub fn varying(&mut self, ty: &str, name: &str, value: &str) -> String {
        let (element, lengths) = ty.split_at(ty.find('[').unwrap_or(ty.len()));
        let assignment = format!("o.{name} = {value};");
        if !self.vertex.0.contains(&assignment) {
            // Each has a semantic of its own, as a matrix takes several indices.
            let index = self.varyings.0.len();
            self.varyings.push(format!("{element} {name}{lengths} : SURFACE{index}_;"));
            self.vertex.push(assignment);
        }
        format!("IN.{name}")
    }

    pub fn vertex_position(&mut self) -> &'static str {
        let mut vertex = self.attribute("vertex");
        if self.attribute_width("vertex") == 3 {
            vertex = format!("float4({vertex}, 1)");
        }
        self.vertex.local("float3", "worldPos", &format!("mul(unity_ObjectToWorld, {vertex}).xyz"))
    }

    pub fn vertex_normal(&mut self) -> &'static str {
        let value = format!("UnityObjectToWorldNormal({})", self.attribute("normal"));
        self.vertex.local("float3", "worldNormal", &value)
    }

    pub fn position(&mut self) -> String {
        let value = self.vertex_position();
        self.varying("float3", "worldPos", value)
    }

    /// Interpolated, and not made unit length again.
    pub fn normal(&mut self) -> String {
        let value = self.vertex_normal();
        self.varying("float3", "worldNormal", value)
    }

    /// The tangent, binormal and normal in world space.
    pub fn basis(&mut self) -> [String; 3] {
        let normal = self.normal();
        let tangent = self.attribute("tangent");
        let direction = format!("UnityObjectToWorldDir({tangent}.xyz)");
        let binormal = format!(
            "cross(worldNormal, o.worldTangent) * ({tangent}.w * unity_WorldTransformParams.w)"
        );
        [
            self.varying("float3", "worldTangent", &direction),
            self.varying("float3", "worldBinormal", &binormal),
            normal,
        ]
    }

    pub fn world_to_tangent(&mut self) -> &'static str {
        let value = format!("float3x3({})", self.basis().join(", "));
        self.fragment.local("float3x3", "worldToTangent", &value)
    }

    /// The unit vector toward the camera.
    pub fn view(&mut self) -> &'static str {
        let value = format!("normalize(UnityWorldSpaceViewDir({}))", self.position());
        self.fragment.local("float3", "worldViewDir", &value)
    }
}
