//! Inputs of any size.

use serde_json::{Value, json};

fn shader(declarations: &str, statements: &str) -> String {
    format!(
        "Shader \"Bench\" {{ SubShader {{ Pass {{
        CGPROGRAM
        #pragma vertex vert_img
        #pragma fragment frag
        #include \"UnityCG.cginc\"
        {declarations}
        float4 frag(v2f_img i) : SV_Target {{
            float4 color = i.uv.xyxy;
            {statements}
            return color;
        }}
        ENDCG
        }} }} }}"
    )
}

/// A shader that calls this many different functions.
pub fn functions(count: usize) -> String {
    let declare = |index| {
        format!(
            "float4 wave{index}(float4 c) {{
                float3 n = normalize(c.xyz + {index});
                if (c.w > 0.5) n *= sin(_Time.y);
                return float4(lerp(c.rgb, n, 0.25), dot(n, c.xyz));
            }}\n"
        )
    };
    let call = |index| format!("color = wave{index}(color);\n");
    shader(&(0..count).map(declare).collect::<String>(), &(0..count).map(call).collect::<String>())
}

/// A shader with this many different variants, and the keyword of each.
pub fn variants(count: usize) -> (String, Vec<String>) {
    let keywords: Vec<_> = (0..count).map(|index| format!("MODE_{index}")).collect();
    let branch = |(index, keyword)| format!("#ifdef {keyword}\ncolor *= {index};\n#endif\n");
    let branches: String = keywords.iter().enumerate().map(branch).collect();
    (shader(&format!("#pragma multi_compile {}", keywords.join(" ")), &branches), keywords)
}

/// An unlit graph whose colour passes through this many Sine nodes.
pub fn nodes(count: usize) -> String {
    let link = |id: &str| json!({ "m_Id": id });
    let object = |id: &str, kind: &str, mut members: Value| {
        members["m_ObjectId"] = id.into();
        members["m_Type"] = format!("UnityEditor.ShaderGraph.{kind}").into();
        members
    };
    let slot = |id: &str, kind: &str, name: &str, is_output: u8| {
        let value = json!({ "x": 0.25, "y": 0.5, "z": 0.75, "w": 1.0 });
        let members = json!({
            "m_Id": is_output, "m_SlotType": is_output, "m_ShaderOutputName": name, "m_Value": value
        });
        object(id, kind, members)
    };

    let ids: Vec<_> = (0..=count).map(|index| format!("node{index}")).collect();
    let edge = |pair: &[String]| {
        json!({
            "m_OutputSlot": { "m_Node": link(&pair[0]), "m_SlotId": 1 },
            "m_InputSlot": { "m_Node": link(&pair[1]), "m_SlotId": 0 },
        })
    };
    let graph = json!({
        "m_Nodes": ids.iter().map(|id| link(id)).collect::<Vec<_>>(),
        "m_Edges": ids.windows(2).map(edge).collect::<Vec<_>>(),
        "m_ActiveTargets": [link("target")],
    });
    let block = json!({
        "m_SerializedDescriptor": "SurfaceDescription.BaseColor", "m_Slots": [link("color")]
    });
    let mut objects = vec![
        object("graph", "GraphData", graph),
        object("target", "UniversalTarget", json!({ "m_ActiveSubTarget": link("unlit") })),
        object("unlit", "UniversalUnlitSubTarget", json!({})),
        object(&ids[count], "BlockNode", block),
        slot("color", "ColorRGBMaterialSlot", "BaseColor", 0),
    ];
    for id in &ids[..count] {
        let [input, output] = ["in", "out"].map(|side| format!("{id}.{side}"));
        objects.push(object(id, "SineNode", json!({ "m_Slots": [link(&input), link(&output)] })));
        objects.push(slot(&input, "DynamicVectorMaterialSlot", "In", 0));
        objects.push(slot(&output, "DynamicVectorMaterialSlot", "Out", 1));
    }
    objects.iter().map(|object| format!("{object:#}\n\n")).collect()
}
