//! Which keyword combinations are converted.

use shaderlab2wgsl::{Conversion, Converter};

use crate::support::{convert, refusal, unlit, validated};

fn variants(conversion: &Conversion) -> Vec<String> {
    let variants = &conversion.compiled.interface.passes[0].variants;
    variants.iter().map(|variant| variant.keywords.join("+")).collect()
}

/// A shader with this many toggles `K0`, `K1`, ..., each of which changes the colour.
fn toggles(count: usize) -> String {
    let pragmas: String = (0..count).map(|k| format!("#pragma shader_feature K{k}\n")).collect();
    let sums: String = (0..count).map(|k| format!("#if K{k}\nsum += {k}.5;\n#endif\n")).collect();
    unlit(&pragmas, &format!("float sum = 0;\n{sums}return sum;"))
}

#[test]
fn up_to_sixteen_combinations_are_all_converted() {
    let conversion = convert(&toggles(4));
    assert_eq!((variants(&conversion).len(), conversion.compiled.modules.len()), (16, 16));
}

#[test]
fn beyond_that_only_the_default_and_those_asked_for() {
    let conversion = validated(
        Converter::new().keywords(["K3", "K30"]).convert_text("Test.shader", &toggles(40)),
    );
    assert_eq!(variants(&conversion), ["", "K3+K30"]);
}

#[test]
fn a_toggle_that_starts_on_is_the_default() {
    let shader = toggles(5)
        .replace("SubShader", "Properties { [Toggle(K2)] _On (\"On\", Float) = 1 } SubShader");
    assert_eq!(variants(&convert(&shader)), ["K2"]);
}

#[test]
fn keywords_that_no_code_tests_make_no_variants() {
    let pragmas = "#pragma multi_compile _ A B\n#pragma multi_compile UNUSED ALSO_UNUSED\n#pragma shader_feature INNER";
    let conversion =
        convert(&unlit(pragmas, "#if B\n#if INNER\nreturn 2;\n#endif\n#endif\nreturn 1;"));
    assert_eq!(conversion.compiled.interface.keywords(), ["A", "B", "INNER"]);
    assert_eq!((variants(&conversion).len(), conversion.compiled.modules.len()), (6, 2));
}

#[test]
fn the_engines_keywords_are_fixed() {
    let pragmas = "#pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS\n#pragma multi_compile LIGHTMAP_OFF LIGHTMAP_ON";
    let body = "#if _ADDITIONAL_LIGHTS && LIGHTMAP_OFF && !LIGHTMAP_ON\nreturn 1;\n#else\n#error wrong\n#endif";
    assert_eq!(variants(&convert(&unlit(pragmas, body))), [""]);
}

#[test]
fn a_broken_variant_is_an_error_only_if_a_material_needs_it() {
    let shader =
        unlit("#pragma shader_feature RARE", "#if RARE\nreturn missing;\n#endif\nreturn 1;");
    let conversion = convert(&shader);
    assert_eq!(variants(&conversion), [""]);
    assert!(conversion.warnings[0].to_string().contains("the variant with RARE is left out"));
    assert!(Converter::new().keywords(["RARE"]).convert_text("Test.shader", &shader).is_err());
    assert!(
        refusal(&shader.replace("shader_feature", "multi_compile"))
            .contains("unknown name `missing`")
    );
}

#[test]
fn fog_code_that_never_compiled_is_left_out_with_a_warning() {
    let fogged = |body| unlit("#pragma multi_compile_fog", body);
    let conversion = convert(&fogged("UNITY_APPLY_FOG(i.fogCoord, gone); return 1;"));
    assert_eq!(conversion.compiled.modules, convert(&unlit("", "return 1;")).compiled.modules);
    let warning = conversion.warnings[0].to_string();
    assert!(warning.contains("the variant with fog is left out"), "{warning}");

    let errors = refusal(&fogged("UNITY_APPLY_FOG(i.fogCoord, gone); return lost;"));
    assert!(errors.contains("`lost`") && !errors.contains("`gone`"), "{errors}");
}
