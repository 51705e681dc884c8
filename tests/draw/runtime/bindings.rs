//! Generated bindings, compiled into this test and drawn through.

use std::{fs, path::Path};

use super::{
    dissolving::Dissolving,
    typed::{Quality, Typed},
    *,
};

/// `INSTA_UPDATE=always` rewrites the files, as it does snapshots.
#[test]
fn the_checked_in_bindings_are_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_updating = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
    for (input, folder) in [
        ("samples/Dissolving.shader", "examples/effects"),
        ("tests/draw/runtime/inputs", "tests/draw/runtime/generated"),
    ] {
        let (fresh, folder) = (tempfile::tempdir().unwrap(), root.join(folder));
        shaderlab2wgsl::Converter::new().convert_into([root.join(input)], fresh.path()).unwrap();
        let fresh = files(fresh.path());
        if is_updating && fresh != files(&folder) {
            files(&folder).iter().for_each(|(name, _)| fs::remove_file(folder.join(name)).unwrap());
            fresh.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
        }
        assert!(
            fresh == files(&folder),
            "{folder:?} is out of date: run this with INSTA_UPDATE=always"
        );
    }
}

/// The name and text of each file in a folder, but for its index.
fn files(folder: &Path) -> Vec<(std::ffi::OsString, String)> {
    let entries =
        fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|it| it.file_name() != "mod.rs");
    let mut files: Vec<_> =
        entries.map(|it| (it.file_name(), fs::read_to_string(it.path()).unwrap())).collect();
    files.sort();
    files
}

/// Each of the values that `Typed.shader` can show.
fn shown(host: &mut Host, typed: &Typed) -> [[f32; 4]; 9] {
    std::array::from_fn(|show| probed(&host.fill(&Typed { show: show as i32, ..typed.clone() })))
}

#[track_caller]
fn assert_shown(found: [[f32; 4]; 9], expected: [[f32; 4]; 9]) {
    found.into_iter().zip(expected).for_each(|(found, expected)| assert_near(found, expected));
}

#[test]
fn the_default_is_the_properties_block() {
    let expected = [
        [decode(0.5), 1.0, 0.0, 0.5],
        [0.5, 2.0, 0.0, 1.0],
        [1.0, 2.0, 3.0, decode(0.5)],
        [0.5, 0.5, 1.0, 1.0],
        [0.25, 0.25, 4.0, 4.0],
        [1.0, 0.0, 0.0, 0.0],
        CLEAR,
        CLEAR,
        CLEAR,
    ];
    let mut host = Host::new();
    assert_shown(shown(&mut host, &Typed::default()), expected);
    let untyped = Material::new(Typed::default().shader().unwrap());
    assert_shown(
        std::array::from_fn(|show| probed(&host.fill(&with(&untyped, "_Show", show as i32)))),
        expected,
    );
}

#[test]
fn every_field_reaches_the_shader_and_can_be_set_by_its_unity_name() {
    let mut host = Host::new();
    let (texture, points) = (host.corners(), storage(&[BLUE], wgpu::BufferUsages::STORAGE));
    let warp = std::array::from_fn(|index| index as f32);
    let typed = Typed {
        tint: [0.0, 0.25, 1.0, 0.25],
        glow: [3.0; 4],
        metal: 0.75,
        wind: [-1.0; 4],
        main_tex: TextureSlot { offset: [0.5, 0.0], ..(&texture).into() },
        rim: false,
        quality: Quality::High,
        points: Some(points.clone()),
        weights: [5.0, 6.0, 7.0],
        type_: true,
        warp,
        ..Typed::default()
    };
    assert_shown(
        shown(&mut host, &typed),
        [
            [0.0, decode(0.25), 1.0, 0.25],
            [3.0; 4],
            [-1.0, -1.0, -1.0, decode(0.75)],
            GREEN,
            [0.5, 0.5, 2.0, 2.0],
            [0.0, 1.0, 0.0, 0.0],
            [5.0, 6.0, 7.0, 1.0],
            [40.0, 51.0, 62.0, 73.0],
            BLUE,
        ],
    );
    assert_all(&host.fill(&Typed { cull: 1.0, ..typed.clone() }), CLEAR);

    let mut by_name = Typed::default();
    for (name, value) in [
        ("_Tint", Value::from(typed.tint)),
        ("_Glow", typed.glow.into()),
        ("_Metal", 0.75.into()),
        ("_Wind", typed.wind.into()),
        ("_MainTex", texture.into()),
        ("_MainTex_ST", [1.0, 1.0, 0.5, 0.0].into()),
        ("_Rim", 0.into()),
        ("_Quality", 1.into()),
        ("_Points", points.into()),
        ("_Weights", vec![5.0, 6.0, 7.0].into()),
        ("type", true.into()),
        ("_Warp", warp.into()),
    ] {
        by_name.set(name, value).unwrap();
    }
    assert_eq!(by_name, typed);
    assert_eq!(by_name.set("_Tnit", 0), Err(Error::UnknownProperty("_Tnit".into())));
    assert_eq!(
        by_name.set("_Quality", 2).unwrap_err().to_string(),
        "`_Quality` takes a number from 0 to 1, not 2"
    );
}

#[test]
fn a_material_file_is_a_constructor() {
    let mut host = Host::new();
    let mut stormy = Typed::stormy();
    let values = shown(&mut host, &stormy);
    assert_near(values[2], [-9.0, 0.0, 9.0, decode(0.5)]);
    assert_near(values[5], [0.0, 1.0, 0.0, 0.0]);
    (stormy.show, stormy.main_tex.texture) = (3, Some(host.corners()));
    // Its queue is later than that of the material that is listed after it.
    let picture = host.quads(&front(), &[(&stormy, HERE), (&Typed::default(), HERE)]);
    assert_formula(&picture, |u, v| corners(2.0 * u, v + 0.5));
}

#[test]
fn one_burning_log_does_not_burn_the_others() {
    let mut host = Host::new();
    let guide = host.texture(TextureDimension::D2, [1, 2, 1], &[grey(0.75), grey(0.25)]);
    let whole =
        Dissolving { slice_guide: guide.into(), slice_amount: 0.0, ..Dissolving::default() };
    let burning = Dissolving { slice_amount: 0.5, ..whole.clone() };
    let scene = lit(&[Light::directional([0.0, 0.0, 1.0])]);
    let picture =
        host.quads(&scene, &[(&burning, at(-0.5, 0.0, 0.0)), (&whole, at(0.5, 0.0, 0.0))]);
    assert_formula(&picture, |u, v| if u < 0.5 && v < 0.5 { CLEAR } else { WHITE });
}
