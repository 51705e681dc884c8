//! The value of every node. The cases of a test share one graph, in which a uniform picks the one to show.

use std::f32::consts::PI;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3, vec4};
use serde_json::json;
use shaderlab2wgsl::runtime::*;

use super::{Graph, material, notation::inline};
use crate::world::{Point, SIDE, World, inside};

const VALUES: &str = include_str!("values.txt");

type Formula = Box<dyn Fn(&Point) -> Vec4>;
/// A node, and a formula for each of its outputs.
type Case = (&'static str, Vec<Formula>);

/// A value as a slot of four floats receives it.
trait Widen {
    fn widen(self) -> Vec4;
}

macro_rules! widen {
    ($($ty:ty => $widen:expr),*) => { $(impl Widen for $ty { fn widen(self) -> Vec4 { $widen(self) } })* };
}
widen!(f32 => Vec4::splat, Vec2 => |it: Vec2| it.extend(0.0).extend(1.0), Vec3 => |it: Vec3| it.extend(1.0), Vec4 => Vec4::from);

macro_rules! cases {
    ($point:ident; $($node:literal => $($value:expr),+;)*) => {
        vec![$(($node, vec![$(Box::new(|$point: &Point| { let _ = $point; $value.widen() }) as Formula),+])),*]
    };
}

fn check(mut world: World, cases: Vec<Case>) {
    let key = |r: u8, g: u8, a: u8| json!({"r": r, "g": g, "b": 0, "a": a});
    let ramp = json!({
        "key0": key(1, 0, 1), "key1": key(0, 1, 0), "ctime0": 13107, "ctime1": 65535, "atime0": 0, "atime1": 65535,
        "m_NumColorKeys": 2, "m_NumAlphaKeys": 2,
    });
    let target =
        json!({"m_SurfaceType": 1, "m_AllowMaterialOverride": true, "m_CastShadows": false});
    let mut graph = Graph::universal("Unlit", target)
        .property("Vector1", "_Case", json!({}))
        .property("Vector1", "_Zero", json!({}))
        .property("Gradient", "_Ramp", json!({"m_Value": ramp}))
        .property("Texture2D", "_Grid", json!({}))
        .property("Texture2D", "_Tiled", json!({"useTilingAndOffset": true}))
        .property("Texture2D", "_Layer", json!({}))
        .property("Texture2DArray", "_Layers", json!({}))
        .property("Texture3D", "_Volume", json!({}))
        .property("Cubemap", "_Cube", json!({}));
    let pick = inline("Pick", "Out = Case == Index ? Value : Before;");
    let (mut shown, mut last) = (Vec::new(), graph.add("Vector1 X:1=0 >Out:1")[0]);
    for (node, formulas) in &cases {
        let outputs = graph.add(node);
        assert_eq!(outputs.len(), formulas.len(), "{node}");
        for (output, formula) in outputs.into_iter().zip(formulas) {
            let (index, before) = (shown.len(), last.0);
            last = graph.add(&format!(
                "{pick} Value:4 Before:4=@{before} Case:1=$_Case Index:1={index} >Out:4"
            ))[0];
            graph.connect(output, (last.0, 1));
            shown.push((node, formula));
        }
    }
    let graph = graph
        .surface(&format!("BaseColor:3=@{}", last.0))
        .surface(&format!("Alpha:1=(Split In=@{} >R:1 >G:1 >B:1 >A:1).A", last.0));

    let mut material = material(&graph);
    assign_textures(&world, &mut material);
    material.set("_SrcBlend", 1.0).unwrap();
    material.set("_DstBlend", 0.0).unwrap();
    let (backdrop, behind) = World::backdrop();
    let mut faults = String::new();
    for (index, (node, formula)) in shown.into_iter().enumerate() {
        material.set("_Case", index as f32).unwrap();
        let picture = world.draw(&material, &[(&backdrop, behind)]);
        faults.extend(world.fault(&picture, formula).map(|fault| format!("{node}\n    {fault}\n")));
    }
    assert!(faults.is_empty(), "\n{faults}");
}

fn texture(
    world: &World,
    dimension: TextureDimension,
    size: [u32; 3],
    texel: fn(f32) -> [f32; 4],
) -> Texture {
    let texels: Vec<_> =
        (0..size.iter().product::<u32>()).flat_map(|index| texel(index as f32)).collect();
    let sampler = SamplerSettings { filter: Filter::Point, ..SamplerSettings::default() };
    let (pixels, mipmaps) = (Pixels::RgbaF32(&texels), dimension == TextureDimension::D2);
    Texture::new(
        &world.renderer,
        &TextureData { pixels, size, dimension, srgb: false, mipmaps, sampler },
    )
    .unwrap()
}

fn numbered(world: &World, dimension: TextureDimension) -> Texture {
    texture(world, dimension, [1, 1, 6], |index| [index, 0.0, 0.0, 1.0])
}

/// Those that `values.txt` describes.
fn assign_textures(world: &World, material: &mut Material) {
    use TextureDimension::{Cube, D2, D2Array, D3};
    let grid =
        texture(world, D2, [4, 4, 1], |index| [index % 4.0, 3.0 - (index / 4.0).floor(), 9.0, 0.5]);
    for (name, texture) in [
        ("_Grid", grid.clone()),
        ("_Tiled", grid),
        ("_Layer", texture(world, D2, [2, 1, 1], |_| [0.25; 4])),
        ("_Layers", numbered(world, D2Array)),
        ("_Volume", numbered(world, D3)),
        ("_Cube", numbered(world, Cube)),
    ] {
        material.set(name, texture).unwrap();
    }
    material.set("_Tiled_ST", [2.0, 2.0, 0.25, 0.0]).unwrap();
}

#[test]
fn nodes_compute_the_listed_values() {
    let constant = |list: &str| {
        let numbers: Vec<f32> = list.split(',').map(|number| number.parse().unwrap()).collect();
        let value = match numbers[..] {
            [x] => x.widen(),
            [x, y] => vec2(x, y).widen(),
            [x, y, z] => vec3(x, y, z).widen(),
            _ => Vec4::from_slice(&numbers),
        };
        Box::new(move |_: &Point| value) as Formula
    };
    let lines = VALUES.lines().filter_map(|line| line.split_once(" => "));
    check(
        World::flat(),
        lines.map(|(node, values)| (node, values.split(" | ").map(constant).collect())).collect(),
    );
}

/// A little more than the width of an edge, in UV.
const EDGE: f32 = 1.5 / SIDE as f32;

/// How far a point lies inside a polygon that stands on a side, with corners at distance 0.5.
fn polygon(away: Vec2, sides: u8, scale: f32) -> f32 {
    let outward =
        |side| Vec2::from_angle(2.0 * PI * f32::from(side) / f32::from(sides)).rotate(Vec2::NEG_Y);
    let reach = (0..sides).map(|side| outward(side).dot(away)).fold(f32::MIN, f32::max);
    0.5 * scale * (PI / f32::from(sides)).cos() - reach
}

fn rounded_box(away: Vec2, half: Vec2, radius: f32) -> f32 {
    radius - (away.abs() - half + radius).max(Vec2::ZERO).length()
}

fn bayer(screen: Vec2) -> f32 {
    const THRESHOLDS: [[u8; 4]; 4] =
        [[1, 9, 3, 11], [13, 5, 15, 7], [4, 12, 2, 10], [16, 8, 14, 6]];
    let pixel = (screen * SIDE as f32).as_usizevec2() % 4;
    f32::from(THRESHOLDS[pixel.x][pixel.y]) / 17.0
}

#[test]
fn shapes_and_derivatives_follow_the_uv() {
    const PIXEL: f32 = 1.0 / SIDE as f32;
    let cases = cases! { p;
        "Ellipse UV:UV Width:1=0.9 Height:1=0.6 >Out:1" =>
            inside(0.3 - ((p.uv - 0.5) * vec2(0.6 / 0.9, 1.0)).length(), EDGE);
        "Rectangle UV:UV Width:1=0.8 Height:1=0.4 >Out:1" =>
            inside((vec2(0.4, 0.2) - (p.uv - 0.5).abs()).min_element(), EDGE);
        "Rectangle UV:UV Width:1=1 Height:1=1 >Out:1" => 1.0;
        "RoundedRectangle UV:UV Width:1=1 Height:1=0.8 Radius:1=0.3 >Out:1" =>
            inside(rounded_box(p.uv - 0.5, vec2(0.5, 0.4), 0.3), EDGE);
        "Polygon UV:UV Sides:1=3 Width:1=0.9 Height:1=0.9 >Out" => inside(polygon(p.uv - 0.5, 3, 0.9), EDGE);
        "RoundedPolygon UV:UV Width:1=1 Height:1=1 Sides:1=5 Roundness:1=0 >Out:1" =>
            inside(polygon(p.uv - 0.5, 5, 1.0), EDGE);
        "RoundedPolygon UV:UV Width:1=1 Height:1=1 Sides:1=4 Roundness:1=1 >Out:1" =>
            inside(0.5 * (PI / 4.0).cos() - p.uv.distance(Vec2::splat(0.5)), EDGE);
        "Checkerboard UV:UV ColorA:ColorRGB=1,0,0 ColorB:ColorRGB=0,0,1 Frequency:2=1,2 >Out:3" =>
            Vec3::X.lerp(Vec3::Z, inside((2.0 * PI * p.uv.x).sin() * -(4.0 * PI * p.uv.y).sin(), 0.3));
        "DDX In=(UV >Out:4) >Out" => vec4(PIXEL, 0.0, 0.0, 0.0);
        "DDY In=(UV >Out:4) >Out" => vec4(0.0, PIXEL, 0.0, 0.0);
        "DDXY In=(DotProduct A=(UV >Out:4) B=1,-2 >Out:1) >Out" => 3.0 * PIXEL;
        "Dither In=1 ScreenPosition:ScreenPosition >Out" => 1.0 - bayer(p.screen);
        "NormalFromHeight In:1=(DotProduct A=(UV >Out:4) B=1,-2 >Out:1) Strength:1=0.5 >Out:3" =>
            vec3(-0.5, 1.0, 1.0).normalize();
        "NormalFromTexture Texture:Texture2DInput=$_Grid UV:2=0.5 Sampler:SamplerState Offset:1=0.5 Strength:1=2 >Out:3" =>
            vec3(-2.0, 0.0, 1.0).normalize();
        // Hashes of sines vary between GPUs, so this compares the noise with its own three octaves.
        "Subtract A=(Noise .m_HashType=1 UV:2=(Add A=8,4 B=$_Zero >Out) Scale:1=1 >Out:1) >Out B=(DotProduct A=0.125,0.25,0.5 >Out:1 B=(Vector3 >Out:3
            X:1=(RandomRange Seed:2=(Add A=8,4 B=$_Zero >Out) Min:1=0 Max:1=1 >Out:1)
            Y:1=(RandomRange Seed:2=(Add A=4,2 B=$_Zero >Out) Min:1=0 Max:1=1 >Out:1)
            Z:1=(RandomRange Seed:2=(Add A=2,1 B=$_Zero >Out) Min:1=0 Max:1=1 >Out:1)))" => 0.0;
        "SceneDepth .m_DepthSamplingMode=2 UV:ScreenPosition >Out:1" => p.backdrop_depth();
    };
    check(World::flat(), cases);
}

fn to_object(p: &Point, direction: Vec3) -> Vec3 {
    p.transform.inverse().transform_vector3(direction)
}

fn to_tangent(p: &Point, direction: Vec3) -> Vec3 {
    p.basis.transpose() * direction
}

/// The raw depth of [`World::oblique`]'s camera at a distance.
fn raw_depth(distance: f32) -> f32 {
    0.3 / (100.0 - 0.3) * (100.0 / distance - 1.0)
}

#[test]
fn geometry_and_scene_nodes_see_the_world() {
    const V: Vec3 = vec3(1.0, 2.0, 3.0);
    let mut world = World::oblique();
    let data = MeshData::quad();
    let second = data.uvs[0].iter().map(|[u, v]| [2.0 * v, *u]).collect();
    let data = MeshData {
        colors: vec![[0.1, 0.2, 0.3, 0.4]; 4],
        uvs: vec![data.uvs[0].clone(), second],
        ..data
    };
    world.quad = Mesh::new(&world.renderer, &data).unwrap();
    world.scene = Scene {
        time: 2.0,
        delta_time: 0.25,
        lights: vec![Light::directional([0.0, -0.6, 0.8])],
        ambient: Ambient::Flat([1.0, 0.0, 1.0]),
        fog: Some(Fog { color: [0.0, 1.0, 1.0], mode: FogMode::Linear { start: 1.0, end: 21.0 } }),
        reflection: Some(numbered(&world, TextureDimension::Cube)),
        ..world.scene.clone()
    };
    let cases = cases! { p;
        "Position .m_Space=0 >Out:3" => p.object;
        "Position .m_Space=1 >Out:3" => p.view.transform_point3(p.world);
        "Position .m_Space=2 >Out:3" => p.world;
        "Position .m_Space=4 >Out:3" => p.world;
        "NormalVector .m_Space=0 >Out:3" => Vec3::NEG_Z;
        "NormalVector .m_Space=1 >Out:3" => p.view.transform_vector3(p.normal);
        "NormalVector .m_Space=2 >Out:3" => p.normal;
        "NormalVector .m_Space=3 >Out:3" => Vec3::Z;
        "TangentVector .m_Space=0 >Out:3" => Vec3::X;
        "TangentVector .m_Space=2 >Out:3" => p.basis.x_axis;
        "BitangentVector .m_Space=0 >Out:3" => Vec3::Y;
        "BitangentVector .m_Space=2 >Out:3" => p.basis.y_axis;
        "ComputeDeform >P:3 >N:3 >T:3" => p.object, Vec3::NEG_Z, Vec3::X;
        "ViewDirection .m_SGVersion=0 .m_Space=2 >Out:3" => p.eye - p.world;
        "ViewDirection .m_SGVersion=1 .m_Space=2 >Out:3" => p.to_eye;
        "ViewDirection .m_SGVersion=1 .m_Space=0 >Out:3" => to_object(p, p.to_eye).normalize();
        "ViewDirection .m_SGVersion=1 .m_Space=3 >Out:3" => to_tangent(p, p.to_eye);
        "ViewVector .m_Space=0 >Out:3" => to_object(p, p.eye - p.world);
        "ViewVector .m_Space=1 >Out:3" => -p.view.transform_point3(p.world);
        "Fresnel Normal:Normal{\"m_Space\":2} ViewDir:ViewDirection{\"m_Space\":2} Power:1=1 >Out:1" =>
            1.0 - p.normal.dot(p.to_eye);
        "ScreenPosition .m_ScreenSpaceType=0 >Out:4" => p.screen.extend(0.0).extend(0.0);
        "ScreenPosition .m_ScreenSpaceType=1 >Out:4" => p.screen.extend(raw_depth(p.eye_depth)).extend(1.0) * p.eye_depth;
        "ScreenPosition .m_ScreenSpaceType=2 >Out:4" => (2.0 * p.screen - 1.0).extend(0.0).extend(0.0);
        "ScreenPosition .m_ScreenSpaceType=3 >Out:4" => (2.0 * p.screen).fract().extend(0.0).extend(0.0);
        "ScreenPosition .m_ScreenSpaceType=4 >Out:4" => (p.screen * SIDE as f32).extend(0.0).extend(0.0);
        "Swizzle ._maskInput=\"xy\" In=(UV .m_OutputChannel=1 >Out:4) >Out:2" => vec2(2.0 * p.uv.y, p.uv.x);
        "TilingAndOffset UV:UV{\"m_Channel\":1} Tiling:2=1 Offset:2=0 >Out:2" => vec2(2.0 * p.uv.y, p.uv.x);
        "VertexColor >Out:4" => vec4(0.1, 0.2, 0.3, 0.4);
        "InstanceID >Out:1" => 0.0;
        "IsFrontFace >Out:Boolean" => 1.0;

        "Transform .m_Conversion={\"from\":0,\"to\":2} In:3=1,2,3 >Out:3" => p.transform.transform_point3(V);
        "Transform .m_Conversion={\"from\":1,\"to\":0} In:3=1,2,3 >Out:3" =>
            (p.view * p.transform).inverse().transform_point3(V);
        "Transform .m_Conversion={\"from\":0,\"to\":1} .m_ConversionType=1 .m_Normalize=false In:3=1,2,3 >Out:3" =>
            (p.view * p.transform).transform_vector3(V);
        "Transform .m_Conversion={\"from\":0,\"to\":2} .m_ConversionType=2 In:3=1,2,3 >Out:3" =>
            (Mat3::from_mat4(p.transform).inverse().transpose() * V).normalize();
        "Transform .m_Conversion={\"from\":2,\"to\":3} .m_ConversionType=1 In:3=1,2,3 >Out:3" => to_tangent(p, V).normalize();
        "Transform .m_SGVersion=2 .m_Conversion={\"from\":3,\"to\":2} In:3=1,2,3 >Out:3" => p.world + p.basis * V;
        "Transform .m_SGVersion=2 .m_Conversion={\"from\":2,\"to\":5} In:Position{\"m_Space\":2} >Out:3" =>
            p.screen.extend(raw_depth(p.eye_depth));
        "Multiply A:DynamicValue=(TransformationMatrix .m_MatrixType=0 >Out:Matrix4) B:DynamicValue=1,2,3,1 >Out:DynamicValue" =>
            p.transform.transform_point3(V);
        "Multiply A:DynamicValue=(TransformationMatrix .m_MatrixType=3 >Out:Matrix4) B:DynamicValue=1,2,3,1 >Out:DynamicValue" =>
            p.view.inverse().transform_point3(V);
        "NormalFromHeight .m_OutputSpace=1 In:1=(Split In=(UV >Out:4) >R:1) Strength:1=12 >Out:3" =>
            p.basis * vec3(-1.0, 0.0, 1.0).normalize();
        // _Layer is 0.25 high everywhere.
        "ParallaxMapping Heightmap:Texture2DInput=$_Layer HeightmapSampler:SamplerState Amplitude:1=50 UVs:UV >ParallaxUVs:2" =>
            { let view = to_tangent(p, p.to_eye); p.uv + 0.5 * (0.25 - 0.5) * view.xy() / (view.z + 0.42) };
        "ParallaxOcclusionMapping Heightmap:Texture2DInput=$_Layer HeightmapSampler:SamplerState Amplitude:1=50 Steps:1=5 UVs:UV Lod:1=0 LodThreshold:1=7 >PixelDepthOffset:1 >ParallaxUVs:2" =>
            0.75 * 0.5 / p.normal.dot(p.to_eye), p.uv - 0.75 * 0.5 * to_tangent(p, p.to_eye).xy() / p.normal.dot(p.to_eye);

        "Time >Time:1 >SineTime:1 >CosineTime:1 >DeltaTime:1 >SmoothDelta:1" => 2.0, 2f32.sin(), 2f32.cos(), 0.25, 0.25;
        "Camera >Position:3 >Direction:3 >Orthographic:1 >NearPlane:1 >FarPlane:1 >ZBufferSign:1" =>
            p.eye, (Vec3::Z - p.eye).normalize(), 0.0, 0.3, 100.0, -1.0;
        "Screen >Width:1 >Height:1" => SIDE as f32, SIDE as f32;
        "Object >Position:3 >Scale:3" => vec3(0.3, -0.2, 1.0), vec3(12.0, 9.0, 2.0);
        "Ambient >ColorSky:3 >Equator:3 >Ground:3" => vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 0.0, 1.0);
        "BakedGI Position:3=0 Normal:3=0,1,0 >Out:3" => vec3(1.0, 0.0, 1.0);
        "MainLightDirection >Direction:3" => vec3(0.0, -0.6, 0.8);
        "ReflectionProbe ViewDir:3=0,1,0.2 Normal:3=0,0,1 LOD:1=0 >Out:3" => vec3(3.0, 0.0, 0.0);
        "Fog Position:Position{\"m_Space\":0} >Color:4 >Density:1" => vec3(0.0, 1.0, 1.0), (p.eye_depth - 1.3) / 20.0;
        "SceneColor UV:ScreenPosition >Out:3" => p.behind * 0.1;
        "SceneDepth .m_DepthSamplingMode=0 UV:ScreenPosition >Out:1" => p.backdrop_depth() / 100.0;
        "SceneDepth .m_DepthSamplingMode=1 UV:ScreenPosition >Out:1" => raw_depth(p.backdrop_depth());
        "SceneDepth .m_DepthSamplingMode=2 UV:ScreenPosition >Out:1" => p.backdrop_depth();
        "SceneDepthDifference .m_DepthSamplingMode=2 SceneUV:ScreenPosition PositionWS:Position{\"m_Space\":2} >Out:1" =>
            p.backdrop_depth() - p.eye_depth;
        "UniversalSampleBuffer .m_BufferType=0 UV:ScreenPosition >Output:3" => Vec3::NEG_Z;
    };
    check(world, cases);
}

#[test]
fn every_node_of_the_catalog_is_drawn_by_a_test() {
    let tests = [VALUES, include_str!("nodes.rs"), include_str!("features.rs")].concat();
    let catalog = include_str!("../../../src/graph/nodes.txt").lines();
    let names = catalog
        .filter(|line| line.starts_with(char::is_uppercase))
        .filter_map(|line| line.split('(').next());
    let is_drawn = |name: &str| {
        ["\n", "\"", "("].iter().any(|start| tests.contains(&format!("{start}{name} ")))
    };
    // The names that end so stand for unconnected slots.
    let missing: Vec<_> = names.filter(|name| !name.ends_with("Slot") && !is_drawn(name)).collect();
    assert_eq!(missing, [""; 0]);
}
