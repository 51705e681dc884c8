//! Properties, keywords, state and textures.

use bevy::{
    image::{ImageAddressMode, ImageSampler},
    prelude::*,
    render::storage::ShaderBuffer,
};
use shaderlab2wgsl_bevy::effects::{burning_edges::*, gamma_tint::*, namesake, picture::*, steps};

use crate::stage::{EXPECTED, SIDE, Stage, image, ramp, stored};

/// A quad that fills the picture, and its material.
fn picture_stage() -> (Stage, Handle<Picture>) {
    let mut stage = Stage::new(PicturePlugin);
    stage.flat_camera(Camera3d::default());
    let (mesh, material) = (stage.add(Rectangle::default()), stage.add(Picture::default()));
    stage.spawn((Mesh3d(mesh), MeshMaterial3d(material.clone())));
    (stage, material)
}

fn decoded(color: Vec3) -> Vec3 {
    color.map(Srgba::gamma_function)
}

#[test]
fn unset_textures_are_unitys_and_normal_maps_are_not_decoded() {
    let (mut stage, material) = picture_stage();
    stage.draw().assert_formula(|_| decoded(Vec3::splat(0.5)));
    stage.change(&material, |it| it.show = Show::Bump);
    stage.draw().assert_formula(|_| vec3(0.5, 0.5, 1.0));

    let normals = stage.image(|_| decoded(vec3(0.25, 0.5, 0.75)).extend(1.0));
    stage.change(&material, |it| it.bump_map = normals.clone());
    stage.draw().assert_formula(|_| vec3(0.25, 0.5, 0.75));
    stage.change(&normals.unwrap(), |it| *it = image(|_| Vec4::ONE));
    stage.draw().assert_formula(|_| Vec3::ONE);
}

#[test]
fn textures_repeat_unless_their_image_has_a_sampler() {
    let (mut stage, material) = picture_stage();
    let shift = vec2(0.25, 0.5);
    let plain = stage.image(ramp);
    stage
        .change(&material, |it| (it.main_tex, it.main_tex_st) = (plain, (Vec2::ONE, shift).into()));
    stage.draw().assert_formula(|uv| stored(ramp((uv + shift).fract())).xyz());

    let mut clamped = Image { sampler: ImageSampler::nearest(), ..image(ramp) };
    clamped.sampler.get_or_init_descriptor().set_address_mode(ImageAddressMode::ClampToEdge);
    let clamped = Some(stage.add(clamped));
    // Reads now fall on the edges between texels, where Unity takes the upper one.
    let half = 0.5 / SIDE as f32;
    stage.change(&material, |it| {
        (it.main_tex, it.main_tex_st) = (clamped, vec4(1.0, 1.0, 0.25, -half))
    });
    stage.draw().assert_formula(|uv| stored(ramp(vec2((uv.x + 0.25).min(1.0 - half), uv.y))).xyz());
}

#[test]
fn colours_keywords_arrays_and_texel_sizes_reach_the_shader() {
    let (mut stage, material) = picture_stage();
    let main_tex = stage.image(ramp);
    let extra = vec3(0.0, 0.1, 0.2);
    stage.change(&material, |it| {
        *it = Picture {
            main_tex,
            color: Color::srgb(0.5, 0.8, 1.0),
            extras: [Vec3::ONE, extra],
            ..default()
        };
    });
    let tinted = |uv| stored(ramp(uv)).xyz() * decoded(vec3(0.5, 0.8, 1.0));
    stage.draw().assert_formula(|uv| tinted(uv) + extra);
    stage.change(&material, |it| it.invert = true);
    stage.draw().assert_formula(|uv| 1.0 - tinted(uv) + extra);
    stage.change(&material, |it| (it.invert, it.show) = (false, Show::Size));
    stage.draw().assert_formula(|_| vec3(1.0, 1.0, 0.0) / SIDE as f32 + extra);
}

#[test]
fn a_structured_buffer_is_a_shader_buffer() {
    let (mut stage, material) = picture_stage();
    stage.change(&material, |it| it.show = Show::Buffer);
    stage.draw().assert_formula(|_| Vec3::ZERO);
    let levels = Some(stage.add::<ShaderBuffer>(vec![0.25_f32, 0.75]));
    stage.change(&material, |it| it.levels = levels);
    stage.draw().assert_formula(|uv| Vec3::splat(if uv.y < 0.5 { 0.25 } else { 0.75 }));
}

#[test]
fn render_state_follows_properties() {
    let (mut stage, material) = picture_stage();
    let (background, gray) = (vec3(0.0, 0.1, 0.3), decoded(Vec3::splat(0.5)));
    stage.app.insert_resource(ClearColor(LinearRgba::from_vec3(background).into()));
    stage.change(&material, |it| it.cull = 1.0);
    stage.draw().assert_formula(|_| background);
    stage.change(&material, |it| (it.cull, it.dst_blend) = (2.0, 1.0));
    stage.draw().assert_formula(|_| background + gray);
}

#[test]
fn a_gamma_project_computes_with_encoded_colours() {
    let mut stage = Stage::new(GammaTintPlugin);
    stage.flat_camera(Camera3d::default());
    let main_tex = stage.image(ramp);
    stage.quad(GammaTint { main_tex, ..default() }, Transform::from_xyz(0.0, 0.5, 0.0));
    stage.quad(GammaTint::default(), Transform::from_xyz(0.0, -0.5, 0.0));
    stage.draw().assert_formula(|uv| {
        let texel = stored(ramp(uv - vec2(0.0, 0.5))).xyz().map(Srgba::gamma_function_inverse);
        decoded(if uv.y > 0.5 { texel } else { Vec3::splat(0.5) } + 0.25)
    });
}

#[test]
fn a_mat_file_gives_its_values_and_loads_its_textures_as_unity_imports_them() {
    let mut stage = Stage::new(BurningEdgesPlugin);
    let material = BurningEdges::burning_wood(stage.app.world().resource());
    assert_eq!((material.slice_amount, material.burn_size), (0.3, 0.2));
    stage.flat_camera(Camera3d::default());
    stage.quad(material.clone(), default());
    stage.draw();

    let images = stage.app.world().resource::<Assets<Image>>();
    let settings = [&material.main_tex, &material.slice_guide, &material.burn_ramp].map(|handle| {
        let image = images.get(handle.as_ref().unwrap()).unwrap();
        let ImageSampler::Descriptor(sampler) = &image.sampler else { panic!("it has no sampler") };
        (image.texture_descriptor.format.is_srgb(), sampler.address_mode_u)
    });
    let (repeat, clamp) = (ImageAddressMode::Repeat, ImageAddressMode::ClampToEdge);
    assert_eq!(settings, [(true, repeat), (false, repeat), (true, clamp)]);
}

#[test]
fn a_read_in_a_varying_loop_is_valid_in_browsers() {
    let mut stage = Stage::new(steps::StepsPlugin);
    stage.flat_camera(Camera3d::default());
    stage.quad(steps::Steps::default(), default());
    stage.draw().assert_formula(|uv| Vec3::X * (uv.x * 4.0).ceil() / 4.0);
    stage.assert_valid_in_browsers();
}

#[test]
fn shaders_with_the_same_file_name_keep_their_own_code() {
    let mut stage = Stage::new((steps::StepsPlugin, namesake::steps::StepsPlugin));
    stage.flat_camera(Camera3d::default());
    stage.quad(steps::Steps::default(), default());
    stage.quad(namesake::steps::Steps::default(), Transform::from_xyz(0.0, 0.5, 1.0));
    let picture = stage.draw();
    assert_eq!([picture.at(0.9, 0.25), picture.at(0.9, 0.75)], [Vec3::X, Vec3::Y]);
}

#[test]
fn an_image_of_the_wrong_shape_is_reported_and_the_game_goes_on() {
    let mut stage = Stage::new(steps::StepsPlugin);
    stage.flat_camera(Camera3d::default());
    let mut layers = image(ramp);
    layers.reinterpret_stacked_2d_as_array(2).unwrap();
    let main_tex = Some(stage.add(layers));
    stage.quad(steps::Steps { main_tex }, default());
    let message = "`_MainTex` of `Tests/Steps` takes a D2 image, not D2Array";
    EXPECTED.lock().unwrap().insert(message, false);
    stage.draw().assert_formula(|uv| Vec3::X * (uv.x * 4.0).ceil() / 4.0);
    assert!(EXPECTED.lock().unwrap()[message]);
}
