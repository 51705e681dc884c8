//! What nodes can know about the point being shaded, and how each stage comes by it.
//!
//! Expressions read the vertex as `mesh.name`, and what the vertex stage handed on as `pixel.name`.

use super::value::Type;
use crate::source::word_length;

/// A member of `GraphGeometry`, which is written `@name` in `nodes.txt`.
#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    pub ty: Type,
    /// For a custom interpolator, the name of its block.
    pub block: Option<String>,
    /// Its value in the vertex stage.
    pub vertex: String,
    /// Its value in the fragment stage.
    pub fragment: String,
    /// Its value in a Fullscreen graph, whose pixels stand for what the camera sees there.
    pub fullscreen: String,
}

impl Field {
    pub fn standard(name: &str) -> Option<Self> {
        let (vector, scalar) = (Type::Vector(3), Type::Vector(1));
        let own = [format!("mesh.{name}"), format!("pixel.{name}")];
        let (ty, [vertex, fragment, fullscreen]) = match name {
            "object_position" => (
                vector,
                [
                    "mesh.position",
                    "TransformWorldToObject(pixel.world_position)",
                    "GraphScenePosition(pixel.uv0.xy)",
                ],
            ),
            "object_normal" => (
                vector,
                [
                    "mesh.normal",
                    "TransformWorldToObjectNormal(pixel.world_normal)",
                    "GraphSceneNormal(pixel.uv0.xy)",
                ],
            ),
            "object_tangent" => (
                vector,
                [
                    "mesh.tangent.xyz",
                    "TransformWorldToObjectDir(pixel.world_tangent)",
                    "UNITY_MATRIX_V[0].xyz",
                ],
            ),
            "object_bitangent" => (
                vector,
                [
                    "normalize(cross(mesh.normal, mesh.tangent.xyz)) * mesh.tangent.w",
                    "TransformWorldToObjectDir(pixel.world_bitangent)",
                    "UNITY_MATRIX_V[1].xyz",
                ],
            ),
            "world_position" => {
                (vector, [WORLD_POSITION, &own[1], "GraphScenePosition(pixel.uv0.xy)"])
            }
            "world_normal" => (
                vector,
                [WORLD_NORMAL, "normalize(pixel.world_normal)", "GraphSceneNormal(pixel.uv0.xy)"],
            ),
            "world_tangent" => {
                (vector, [WORLD_TANGENT, "normalize(pixel.world_tangent)", "UNITY_MATRIX_V[0].xyz"])
            }
            "world_bitangent" => (
                vector,
                [WORLD_BITANGENT, "normalize(pixel.world_bitangent)", "UNITY_MATRIX_V[1].xyz"],
            ),
            "screen_position" => (
                Type::Vector(4),
                [
                    "ComputeScreenPos(TransformObjectToHClip(mesh.position))",
                    &own[1],
                    "float4(pixel.uv0.xy, 0.0, 1.0)",
                ],
            ),
            "color" => (Type::Vector(4), [&own[0], &own[1], "1.0"]),
            "front_face" => (Type::Bool, ["true", &own[1], "true"]),
            "vertex_id" | "instance_id" => (scalar, [&own[0], &own[1], "0.0"]),
            _ if name.starts_with("uv") => (Type::Vector(4), [&own[0], &own[1], "pixel.uv0"]),
            _ => return None,
        };
        Some(Self {
            name: name.into(),
            ty,
            block: None,
            vertex: vertex.into(),
            fragment: fragment.into(),
            fullscreen: fullscreen.into(),
        })
    }

    pub fn interpolator(block: &str, name: String, ty: Type) -> Self {
        let fragment = format!("pixel.{name}");
        Self {
            name,
            ty,
            block: Some(block.into()),
            vertex: "0.0".into(),
            fragment,
            fullscreen: "0.0".into(),
        }
    }
}

const WORLD_POSITION: &str = "TransformObjectToWorld(mesh.position)";
const WORLD_NORMAL: &str = "TransformObjectToWorldNormal(mesh.normal)";
const WORLD_TANGENT: &str = "TransformObjectToWorldDir(mesh.tangent.xyz)";
const WORLD_BITANGENT: &str = "cross(TransformObjectToWorldNormal(mesh.normal), TransformObjectToWorldDir(mesh.tangent.xyz)) * (mesh.tangent.w * unity_WorldTransformParams.w)";

/// The declaration of `mesh.name`.
pub(super) fn attribute(name: &str) -> String {
    let (ty, semantic) = match name {
        "position" => ("float3", "POSITION"),
        "normal" => ("float3", "NORMAL"),
        "tangent" => ("float4", "TANGENT"),
        "color" => ("float4", "COLOR"),
        "vertex_id" => ("uint", "SV_VertexID"),
        "instance_id" => ("uint", "SV_InstanceID"),
        _ => return format!("float4 {name} : TEXCOORD{}", name.trim_start_matches("uv")),
    };
    format!("{ty} {name} : {semantic}")
}

/// The members of `owner` that some code reads, in the order of first use.
pub(super) fn members_read<'t>(code: &'t str, owner: &str) -> Vec<&'t str> {
    let mut members = Vec::new();
    for (start, _) in code.match_indices(&format!("{owner}.")) {
        let rest = &code[start + owner.len() + 1..];
        let member = &rest[..word_length(rest.as_bytes())];
        if !members.contains(&member) {
            members.push(member);
        }
    }
    members
}
