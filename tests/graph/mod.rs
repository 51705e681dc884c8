//! Writes Shader Graph files, in either format, from a short notation for nodes.
//!
//! ```text
//! Add A=1,2 B=(UV .m_OutputChannel=1 >Out:4) >Out
//! ```
//!
//! After a node's type come its saved settings (`.key=JSON`), inputs and outputs (`>Name`). A slot
//! may have a `:Type`, of which `1` to `4` are vectors and the default is dynamic; then JSON
//! settings of its own, an `#id` and a `=value`. A value is numbers, a `$_Property`, `@index` of an
//! earlier node, or a `(node)` with perhaps `.Output`. Inputs count from id 1, and the first output is 0.

use serde_json::{Value, json};

/// A node's or slot's type, and its saved settings.
type Saved = (String, Value);
/// A node's index and a slot's id.
pub type Port = (usize, i64);

#[derive(Clone, Default)]
pub struct Graph {
    nodes: Vec<(Saved, Vec<Saved>)>,
    edges: Vec<(Port, Port)>,
    /// Properties, keywords and dropdowns, each with the key of the list that it is in.
    inputs: Vec<(&'static str, Saved)>,
    /// The target, its sub target and its data.
    target: Vec<Saved>,
}

impl Graph {
    /// A graph for URP with a sub target such as `Lit`. Both save all of the settings.
    pub fn universal(sub_target: &str, settings: Value) -> Self {
        Self::targeting("Universal", sub_target, settings)
    }

    pub fn targeting(pipeline: &str, sub_target: &str, settings: Value) -> Self {
        let links =
            json!({"m_ActiveSubTarget": {"m_Id": "target1"}, "m_Datas": [{"m_Id": "target2"}]});
        let target = vec![
            (format!("{pipeline}Target"), merged(links, &settings)),
            (format!("{pipeline}{sub_target}SubTarget"), settings.clone()),
            (format!("{sub_target}Data"), settings),
        ];
        Self { target, ..Self::default() }
    }

    /// Adds a property of a type such as `Vector1`.
    pub fn property(self, kind: &str, name: &str, settings: Value) -> Self {
        self.input("m_Properties", &format!("{kind}ShaderProperty"), name, settings)
    }

    pub fn keyword(self, name: &str, settings: Value) -> Self {
        self.input("m_Keywords", "ShaderKeyword", name, settings)
    }

    pub fn dropdown(self, name: &str, settings: Value) -> Self {
        self.input("m_Dropdowns", "ShaderDropdown", name, settings)
    }

    fn input(mut self, list: &'static str, kind: &str, name: &str, settings: Value) -> Self {
        let common = json!({
            "m_ObjectId": name, "m_Guid": {"m_GuidSerialized": name}, "m_Name": name.trim_matches('_'),
            "m_OverrideReferenceName": name, "m_GeneratePropertyBlock": true,
        });
        self.inputs.push((list, (kind.into(), merged(common, &settings))));
        self
    }

    /// Adds a fragment block from the notation of its slot, such as `Alpha:1=0.5`.
    pub fn surface(self, slot: &str) -> Self {
        self.block("SurfaceDescription", slot)
    }

    pub fn vertex(self, slot: &str) -> Self {
        self.block("VertexDescription", slot)
    }

    fn block(self, stage: &str, slot: &str) -> Self {
        let name = slot.split(':').next().unwrap();
        self.node(&format!("Block .m_SerializedDescriptor=\"{stage}.{name}\" {slot}"))
    }

    pub fn node(mut self, notation: &str) -> Self {
        self.add(notation);
        self
    }

    /// Adds a node and those inside it, and gives its outputs.
    pub fn add(&mut self, mut notation: &str) -> Vec<Port> {
        let node = self.read_node(&mut notation);
        assert_eq!(notation, "");
        self.outputs(node).map(|(_, port)| port).collect()
    }

    pub fn connect(&mut self, from: Port, to: Port) {
        self.edges.push((from, to));
    }

    fn outputs(&self, node: usize) -> impl Iterator<Item = (&str, Port)> {
        let slots = self.nodes[node].1.iter().filter(|(_, slot)| slot["m_SlotType"] == 1);
        slots.map(move |(_, slot)| {
            (slot["m_ShaderOutputName"].as_str().unwrap(), (node, slot["m_Id"].as_i64().unwrap()))
        })
    }

    fn read_node(&mut self, rest: &mut &str) -> usize {
        let (node, kind) = (self.nodes.len(), word(rest));
        self.nodes.push(((format!("{kind}Node"), json!({"m_Name": kind})), Vec::new()));
        loop {
            *rest = rest.trim_start();
            if rest.is_empty() || eat(rest, ')') {
                return node;
            } else if eat(rest, '.') {
                let key = word(rest);
                assert!(eat(rest, '='), "{rest}");
                self.nodes[node].0.1[key] = saved_value(rest);
            } else {
                let slot = self.read_slot(node, rest);
                self.nodes[node].1.push(slot);
            }
        }
    }

    fn read_slot(&mut self, node: usize, rest: &mut &str) -> Saved {
        let (is_output, name) = (eat(rest, '>'), word(rest));
        let kind = match if eat(rest, ':') { word(rest) } else { "DynamicVector" } {
            width @ ("1" | "2" | "3" | "4") => format!("Vector{width}"),
            kind => kind.into(),
        };
        let mut slot = if rest.starts_with('{') { saved_value(rest) } else { json!({}) };
        let outputs = self.outputs(node).count() as i64;
        let id = match is_output {
            _ if eat(rest, '#') => word(rest).parse().unwrap(),
            true => -outputs,
            false => self.nodes[node].1.len() as i64 - outputs + 1,
        };
        if eat(rest, '=') {
            match self.read_value(rest, &kind) {
                Ok(source) => self.connect(source, (node, id)),
                Err(constant) => slot["m_Value"] = constant,
            }
        }
        let own =
            json!({"m_Id": id, "m_ShaderOutputName": name, "m_SlotType": u8::from(is_output)});
        (format!("{kind}MaterialSlot"), merged(slot, &own))
    }

    /// The output to connect, or else the constant to save.
    fn read_value(&mut self, rest: &mut &str, kind: &str) -> Result<Port, Value> {
        if eat(rest, '(') {
            let node = self.read_node(rest);
            let wanted = eat(rest, '.').then(|| word(rest));
            let mut outputs = self.outputs(node);
            return Ok(outputs.find(|(name, _)| wanted.is_none_or(|it| it == *name)).unwrap().1);
        } else if eat(rest, '@') {
            return Ok((word(rest).parse().unwrap(), 0));
        } else if eat(rest, '$') {
            let name = word(rest);
            let links =
                format!(".m_Property={{\"m_Id\":\"{name}\"}} .m_PropertyGuidSerialized=\"{name}\"");
            return Ok(self.add(&format!("Property {links} >Out"))[0]);
        }
        let list;
        (list, *rest) = rest.split_at(rest.find([' ', ')', '\n']).unwrap_or(rest.len()));
        let numbers: Vec<f64> = list.split(',').map(|number| number.parse().unwrap()).collect();
        let parts = || "xyzw".chars().zip(numbers.iter().cycle());
        match (kind, numbers.len()) {
            // The editor widens a dynamic slot only for an edge.
            ("DynamicVector" | "DynamicValue", width @ 2..) => {
                let slots: String =
                    parts().take(width).map(|(axis, x)| format!("{axis}:1={x} ")).collect();
                Ok(self.add(&format!("Vector{width} {slots} >Out:{width}"))[0])
            }
            ("Vector1", _) => Err(json!(numbers[0])),
            ("Boolean", _) => Err(json!(numbers[0] != 0.0)),
            ("DynamicValue", _) => {
                Err((0..4).map(|column| (format!("e0{column}"), numbers[0])).collect())
            }
            _ => Err(parts().map(|(axis, x)| (axis, *x)).collect()),
        }
    }

    /// The file as Unity 2020.2 and later save it.
    pub fn text(&self) -> String {
        let mut objects = Vec::new();
        let mut link = |(kind, settings): &Saved, id: String| {
            let own =
                json!({"m_Type": format!("UnityEditor.ShaderGraph.{kind}"), "m_ObjectId": id});
            objects.push(merged(own, settings));
            json!({"m_Id": objects.last().unwrap()["m_ObjectId"]})
        };
        let mut root =
            json!({"m_Nodes": [], "m_Properties": [], "m_Keywords": [], "m_Dropdowns": []});
        for (index, ((kind, settings), slots)) in self.nodes.iter().enumerate() {
            let slots =
                slots.iter().enumerate().map(|(at, it)| link(it, format!("slot{index}.{at}")));
            let settings = merged(json!({"m_Slots": slots.collect::<Value>()}), settings);
            let node = link(&(kind.clone(), settings), format!("node{index}"));
            root["m_Nodes"].as_array_mut().unwrap().push(node);
        }
        for (list, input) in &self.inputs {
            root[list].as_array_mut().unwrap().push(link(input, String::new()));
        }
        let parts = self.target.iter().enumerate().map(|(at, it)| link(it, format!("target{at}")));
        root["m_ActiveTargets"] = parts.collect::<Vec<_>>().into_iter().take(1).collect();
        let end = |(node, slot): Port| json!({"m_Node": {"m_Id": format!("node{node}")}, "m_SlotId": slot});
        root["m_Edges"] = self.edges_between(end).collect();
        [root].iter().chain(&objects).map(|object| format!("{object:#}\n\n")).collect()
    }

    /// The file as earlier versions save it. It needs a master node.
    pub fn old_text(&self) -> String {
        let nested = |(kind, settings): &Saved| {
            let kind = json!({"fullName": format!("UnityEditor.ShaderGraph.{kind}")});
            let mut settings = settings.clone();
            settings
                .as_object_mut()
                .unwrap()
                .retain(|key, _| key != "m_ObjectId" && key != "m_Property");
            json!({"typeInfo": kind, "JSONnodeData": settings.to_string()})
        };
        let nodes = self.nodes.iter().enumerate().map(|(index, ((kind, settings), slots))| {
            let slots: Value = slots.iter().map(nested).collect();
            let own =
                json!({"m_GuidSerialized": format!("node{index}"), "m_SerializableSlots": slots});
            nested(&(kind.clone(), merged(own, settings)))
        });
        let end = |(node, slot): Port| json!({"m_NodeGUIDSerialized": format!("node{node}"), "m_SlotId": slot});
        let listed = |wanted| {
            self.inputs.iter().filter(move |(list, _)| *list == wanted).map(|(_, it)| nested(it))
        };
        let root = json!({
            "m_SerializedProperties": listed("m_Properties").collect::<Value>(),
            "m_SerializedKeywords": listed("m_Keywords").collect::<Value>(),
            "m_SerializableNodes": nodes.collect::<Value>(),
            "m_SerializableEdges": self.edges_between(end).map(|it| nested(&("Edge".into(), it))).collect::<Value>(),
        });
        format!("{root:#}")
    }

    fn edges_between(&self, end: impl Fn(Port) -> Value) -> impl Iterator<Item = Value> {
        self.edges
            .iter()
            .map(move |&(from, to)| json!({"m_OutputSlot": end(from), "m_InputSlot": end(to)}))
    }
}

/// The start of a Sub Graph node for the file with this GUID, whose properties are its inputs in order.
pub fn sub_graph(guid: &str, properties: &[&str]) -> String {
    let asset = json!(json!({"subGraph": {"guid": guid}}).to_string());
    let (guids, ids) = (json!(properties), json!(Vec::from_iter(1..=properties.len())));
    format!("SubGraph .m_SerializedSubGraph={asset} .m_PropertyGuids={guids} .m_PropertyIds={ids}")
}

/// The start of a Custom Function node with this code.
pub fn inline(name: &str, body: &str) -> String {
    format!(
        "CustomFunction .m_SourceType=1 .m_FunctionName=\"{name}\" .m_FunctionBody={}",
        json!(body)
    )
}

pub fn meta(guid: &str) -> String {
    format!("fileFormatVersion: 2\nguid: {guid}\n")
}

fn merged(mut object: Value, more: &Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn eat(rest: &mut &str, sign: char) -> bool {
    rest.strip_prefix(sign).map(|after| *rest = after).is_some()
}

fn word<'t>(rest: &mut &'t str) -> &'t str {
    let end = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let word;
    (word, *rest) = rest.split_at(end.unwrap_or(rest.len()));
    assert_ne!(word, "", "{rest}");
    word
}

fn saved_value(rest: &mut &str) -> Value {
    let mut values = serde_json::Deserializer::from_str(rest).into_iter();
    let value = values.next().unwrap().unwrap_or_else(|error| panic!("{error}: {rest}"));
    *rest = &rest[values.byte_offset()..];
    value
}
