//! The URP library and stand-ins, in perspective, against formulas.

use glam::{Mat4, Vec2, Vec3, Vec4, vec3};
use shaderlab2wgsl::runtime::*;

use crate::{
    support::{convert_in, material_of},
    world::{Point, World, inside, urp},
};

const ALBEDO: Vec3 = vec3(0.9, 0.5, 0.1);
const SUN: Vec3 = vec3(0.0, 0.6, -0.8);
const LAMP: Vec3 = vec3(1.0, 0.0, -2.0);

fn include(file: &str) -> String {
    format!(
        "#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/{file}.hlsl\"\n"
    )
}

fn with_keywords(keywords: &[&str], body: &str) -> Material {
    let pragmas: String =
        keywords.iter().map(|name| format!("#pragma multi_compile _ {name}\n")).collect();
    urp("", &(pragmas + &include("Lighting")), body)
}

/// A stock shader whose base colour is [`ALBEDO`].
fn stand_in(name: &str, keywords: &[&str], values: &[(&str, f32)]) -> Material {
    let path =
        format!("{}/src/library/shaders/universal/{name}.shader", env!("CARGO_MANIFEST_DIR"));
    let converter = shaderlab2wgsl::Converter::new().keywords(keywords.iter().copied());
    let mut material = material_of(converter.convert(path).unwrap());
    let encoded = ALBEDO.map(|x| 1.055 * x.powf(1.0 / 2.4) - 0.055);
    material.set("_BaseColor", encoded.extend(1.0).to_array()).unwrap();
    keywords.iter().for_each(|keyword| material.set_keyword(keyword, true).unwrap());
    values.iter().for_each(|(name, value)| material.set(name, *value).unwrap());
    material
}

fn lit_world() -> World {
    let mut world = World::oblique();
    world.scene.lights = vec![
        Light::directional((-SUN).into()),
        Light { intensity: 5.0, ..Light::point(LAMP.into(), 8.0) },
    ];
    world.scene.ambient = Ambient::Flat([1.0, 0.0, 0.0]);
    world
}

/// The sum of a lighting model over the lights of [`lit_world`].
fn summed(p: &Point, model: impl Fn(Vec3) -> Vec3) -> Vec3 {
    let squared = LAMP.distance_squared(p.world);
    let falloff = (1.0 - (squared / 64.0).powi(2)).max(0.0).powi(2) / squared;
    model(SUN) + model((LAMP - p.world).normalize()) * 5.0 * falloff
}

#[test]
fn lit_adds_each_light_and_the_ambient() {
    let mut world = lit_world();
    for (metallic, smoothness) in [(0.0, 0.5), (0.8, 0.3)] {
        let picture = world.draw(
            &stand_in("Lit", &[], &[("_Metallic", metallic), ("_Smoothness", smoothness)]),
            &[],
        );
        world.assert(&picture, |p| {
            let direct =
                summed(p, |to_light| p.shade(p.normal, to_light, ALBEDO, metallic, smoothness));
            (direct + ALBEDO * Vec3::X * 0.96 * (1.0 - metallic)).extend(1.0)
        });
    }
}

#[test]
fn simple_lit_is_blinn_phong_and_unlit_is_its_colour() {
    let mut world = lit_world();
    let mut simple = stand_in("SimpleLit", &["_SPECULAR_COLOR"], &[]);
    simple.set("_SpecColor", [0.0, 1.0, 1.0, 0.3]).unwrap();
    let picture = world.draw(&simple, &[]);
    world.assert(&picture, |p| {
        let model = |to_light: Vec3| {
            let highlight = p.normal.dot((to_light + p.to_eye).normalize()).powi(16);
            ALBEDO * p.normal.dot(to_light) + vec3(0.0, highlight, highlight)
        };
        (summed(p, model) + ALBEDO * Vec3::X).extend(1.0)
    });
    let picture = world.draw(&stand_in("Unlit", &[], &[]), &[]);
    world.assert(&picture, |_| ALBEDO.extend(1.0));
}

#[test]
fn the_stock_vertex_function_serves_an_authors_fragment_function() {
    let text = r#"Shader "Test" { SubShader { Pass { HLSLPROGRAM
        #pragma vertex LitPassVertex
        #pragma fragment Frag
        #include "Packages/com.unity.render-pipelines.universal/Shaders/LitInput.hlsl"
        #include "Packages/com.unity.render-pipelines.universal/Shaders/LitForwardPass.hlsl"
        float4 Frag(Varyings i) : SV_Target { return float4(i.viewDirWS + i.bitangentWS, i.vertexSH.r); }
        ENDHLSL } } }"#;
    let mut world = lit_world();
    let picture =
        world.draw(&material_of(convert_in(ColorSpace::Linear, "Test.shader", text)), &[]);
    world.assert(&picture, |p| (p.eye - p.world + p.basis.y_axis).extend(1.0));
}

#[test]
fn the_half_vectors_cosines_and_specular_occlusion_follow_their_formulas() {
    const BODY: &str = "float3 V = GetWorldSpaceNormalizeViewDir(i.world);
        float3 N = normalize(i.normal), L = GetMainLight().direction;
        float LdotV, NdotH, LdotH, inverseLength;
        GetBSDFAngle(V, L, dot(N, L), dot(N, V), LdotV, NdotH, LdotH, inverseLength);
        return float4(NdotH, LdotH, GetSpecularOcclusionFromAmbientOcclusion(0.14, 0.5, 0), 1);";
    let mut world = lit_world();
    let picture = world.draw(&with_keywords(&[], BODY), &[]);
    world.assert(&picture, |p| {
        let half = (SUN + p.to_eye).normalize();
        vec3(p.normal.dot(half), SUN.dot(half), 0.3).extend(1.0)
    });
}

#[test]
fn a_light_loop_runs_only_in_a_shader_that_declares_its_keyword() {
    const BODY: &str = "Light sun = GetMainLight();
        float3 sum = LightingLambert(sun.color, sun.direction, i.normal);
        #ifdef _ADDITIONAL_LIGHTS
        LIGHT_LOOP_BEGIN(GetAdditionalLightsCount())
            Light light = GetAdditionalLight(lightIndex, i.world);
            sum += LightingLambert(light.color * light.distanceAttenuation, light.direction, i.normal);
        LIGHT_LOOP_END
        #endif
        return float4(sum, 1);";
    let mut world = lit_world();
    let picture = world.draw(&with_keywords(&["_ADDITIONAL_LIGHTS"], BODY), &[]);
    world.assert(&picture, |p| {
        summed(p, |to_light| Vec3::splat(p.normal.dot(to_light))).extend(1.0)
    });
    let picture = world.draw(&with_keywords(&[], BODY), &[]);
    world.assert(&picture, |p| Vec3::splat(p.normal.dot(SUN)).extend(1.0));
}

#[test]
fn shadows_fall_alike_through_the_library_and_through_a_shaders_own_reads() {
    const BODY: &str = "float4 main = TransformWorldToShadowCoord(i.world);
        float own = SampleShadowmap(TEXTURE2D_ARGS(_MainLightShadowmapTexture, sampler_MainLightShadowmapTexture),
            main, GetMainLightShadowSamplingData(), GetMainLightShadowParams(), false);
        Light lamp = GetAdditionalLight(0, i.world, 1);
        float4 params = GetAdditionalLightShadowParams(0);
        int slice = params.z ? params.w + CubeMapFaceID(-lamp.direction) : 0;
        float atlas = SampleShadowmap(TEXTURE2D_ARGS(_AdditionalLightsShadowmapTexture, sampler_LinearClampCompare),
            mul(_AdditionalLightsWorldToShadow[slice], float4(i.world, 1)), GetAdditionalLightShadowSamplingData(0), params, true);
        return float4(GetMainLight(main).shadowAttenuation, own, lamp.shadowAttenuation, atlas);";
    let receiver = with_keywords(
        &["_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHT_SHADOWS"],
        BODY,
    );
    // A unit quad beside the view, whose edge at y = 0 crosses both shadows.
    let (caster, center) = (stand_in("Lit", &[], &[]), vec3(-2.0, 0.5, -2.0));
    let (sun, lamp) = (vec3(1.2, -0.1, 1.0), vec3(-3.5, 0.3, -4.0));
    let lit = |p: &Point, ray: Vec3| {
        let hit = p.world + ray * (center.z - p.world.z) / ray.z;
        1.0 - inside((Vec2::splat(0.5) - (hit - center).truncate().abs()).min_element(), 0.07)
    };
    let mut world = World::flat();
    for light in
        [Light::point(lamp.into(), 12.0), Light::spot(lamp.into(), (-lamp).into(), 12.0, 1.0)]
    {
        world.scene.lights =
            vec![Light::directional(sun.into()).with_shadows(), light.with_shadows()];
        let picture = world.draw(&receiver, &[(&caster, Mat4::from_translation(center))]);
        world.assert(&picture, |p| {
            let (main, other) = (lit(p, sun), lit(p, p.world - lamp));
            Vec4::new(main, main, other, other)
        });
    }
}

#[test]
fn fog_follows_its_mode_where_the_shader_asks_for_it() {
    const BODY: &str = "return float4(MixFog(float3(1, 0, 0), i.fog), 1);";
    let (fogged, plain) = (urp("", "#pragma multi_compile_fog", BODY), urp("", "", BODY));
    let mut world = World::oblique();
    for mode in [
        FogMode::Linear { start: 2.0, end: 12.0 },
        FogMode::Exponential { density: 0.1 },
        FogMode::ExponentialSquared { density: 0.1 },
    ] {
        world.scene.fog = Some(Fog { color: [0.0, 0.0, 1.0], mode });
        let picture = world.draw(&fogged, &[]);
        world.assert(&picture, |p| {
            let depth = (p.eye_depth - 0.3) * 100.0 / 99.7;
            let clear = match mode {
                FogMode::Linear { start, end } => (end - depth) / (end - start),
                FogMode::Exponential { density } => (-density * depth).exp(),
                FogMode::ExponentialSquared { density } => (-(density * depth).powi(2)).exp(),
            };
            Vec3::Z.lerp(Vec3::X, clear).extend(1.0)
        });
    }
    let picture = world.draw(&plain, &[]);
    world.assert(&picture, |_| Vec3::X.extend(1.0));
}

#[test]
fn a_transparent_surface_sees_the_colour_depth_and_position_behind_it() {
    let includes = include("DeclareDepthTexture") + &include("DeclareOpaqueTexture");
    let reading = |body| {
        urp(
            "\"Queue\" = \"Transparent\"",
            &includes,
            &format!("float2 uv = i.screen.xy / i.screen.w; {body}"),
        )
    };
    let (mut world, (backdrop, at)) = (World::oblique(), World::backdrop());
    let body = "return float4(SampleSceneColor(uv), LinearEyeDepth(SampleSceneDepth(GetNormalizedScreenSpaceUV(i.clip)), _ZBufferParams));";
    let picture = world.draw(&reading(body), &[(&backdrop, at)]);
    world.assert(&picture, |p| (p.behind * 0.1).extend(p.backdrop_depth()));
    let body = "return float4(ComputeWorldSpacePosition(uv, LoadSceneDepth(i.clip.xy), UNITY_MATRIX_I_VP), 1);";
    let picture = world.draw(&reading(body), &[(&backdrop, at)]);
    world.assert(&picture, |p| p.behind.extend(1.0));
}

#[test]
fn blits_keep_the_picture_upright() {
    let mut world = World::oblique();
    for (file, vertex, uv) in [
        ("core/Runtime/Utilities/Blit", "Vert", "texcoord"),
        ("universal/Shaders/Utils/Fullscreen", "FullscreenVert", "uv"),
    ] {
        let text = format!(
            "Shader \"Test\" {{ SubShader {{ Pass {{ ZTest Always ZWrite Off Cull Off HLSLPROGRAM
            #pragma vertex {vertex}
            #pragma fragment Frag
            {}#include \"Packages/com.unity.render-pipelines.{file}.hlsl\"
            float4 Frag(Varyings i) : SV_Target {{
                return float4(SAMPLE_TEXTURE2D_X(_BlitTexture, sampler_PointClamp, i.{uv}).rg, i.{uv} * _BlitTexture_TexelSize.zw);
            }}
            ENDHLSL }} }} }}",
            include("Core")
        );
        let picture =
            world.blit(&material_of(convert_in(ColorSpace::Linear, "Test.shader", &text)));
        world.assert(&picture, |p| Vec4::from((p.behind.truncate() * 0.1, p.screen * 32.0)));
    }
}
