//! The parse tree, and the messages for text that fits no rule.

use pest::{Parser, iterators::Pair};

use crate::{
    interface::Setting,
    source::{Diagnostic, FileId, Result, Span, is_blank},
};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/shaderlab.pest"]
struct Grammar;

/// How each command is written. The first word is its keyword.
const FORMS: &[&str] = &[
    "Shader \"Name\" { ... }",
    "Properties { ... }",
    "Category { ... }",
    "SubShader { ... }",
    "Pass { ... }",
    "GrabPass { \"_TextureName\" }",
    "UsePass \"Shader/PASS\"",
    "Fallback \"Shader\"",
    "Name \"Name\"",
    "LOD 100",
    "Tags { \"Name\" = \"Value\" }",
    "PackageRequirements { \"package\": \"version\" }",
    "CustomEditor \"Class\"",
    "CustomEditorForRenderPipeline \"Class\" \"Pipeline\"",
    "Dependency \"Name\" = \"Shader\"",
    "Cull Back",
    "ZWrite On",
    "ZTest LEqual",
    "ZClip On",
    "Offset -1, -1",
    "Blend SrcAlpha OneMinusSrcAlpha",
    "BlendOp Add",
    "ColorMask RGB",
    "AlphaToMask On",
    "Conservative Off",
    "Stencil { Ref 1 Comp Equal }",
    "Lighting On",
    "Material { Diffuse [_Color] }",
    "Color (1, 1, 1, 1)",
    "ColorMaterial AmbientAndDiffuse",
    "SeparateSpecular On",
    "AlphaTest Greater 0.5",
    "Fog { Mode Off }",
    "BindChannels { Bind \"Color\", color }",
    "SetTexture [_MainTex] { Combine texture * primary }",
    "Combine texture * primary",
    "CGPROGRAM ... ENDCG",
    "CGINCLUDE ... ENDCG",
    "HLSLPROGRAM ... ENDHLSL",
    "HLSLINCLUDE ... ENDHLSL",
];

/// A matched rule.
#[derive(Clone)]
pub(super) struct Node<'a> {
    pair: Pair<'a, Rule>,
    file: FileId,
}

/// Parses a whole file. The grammar takes any text, so only pest's guard on its stack can fail.
pub(super) fn parse(text: &str, file: FileId) -> Option<Node<'_>> {
    Some(Node { pair: Grammar::parse(Rule::file, text).ok()?.next()?, file })
}

/// The name after `Shader`, without reading further.
pub(crate) fn declared_name(text: &str) -> Option<&str> {
    let pair = Grammar::parse(Rule::header, text).ok()?.next()?.into_inner().nth(1)?;
    Some(unquote(pair.as_str()))
}

fn unquote(string: &str) -> &str {
    let mut characters = string.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

impl<'a> Node<'a> {
    pub fn rule(&self) -> Rule {
        self.pair.as_rule()
    }

    pub fn span(&self) -> Span {
        let span = self.pair.as_span();
        Span::new(self.file, span.start()..span.end())
    }

    /// The text, without a string's quotes or the brackets of an attribute or `[_Name]`.
    pub fn text(&self) -> &'a str {
        match self.rule() {
            Rule::string | Rule::attribute => unquote(self.pair.as_str()),
            Rule::reference => self.first().text(),
            _ => self.pair.as_str(),
        }
    }

    /// Whether this is the word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.pair.as_str().eq_ignore_ascii_case(word)
    }

    pub fn children(&self) -> impl Iterator<Item = Node<'a>> + use<'a> {
        let file = self.file;
        self.pair.clone().into_inner().map(move |pair| Node { pair, file })
    }

    pub fn all(&self, rule: Rule) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.children().filter(move |child| child.rule() == rule)
    }

    pub fn find(&self, rule: Rule) -> Option<Self> {
        self.all(rule).next()
    }

    /// The first part, such as a command's keyword. A single token is its own first part.
    pub fn first(&self) -> Self {
        self.children().next().unwrap_or_else(|| self.clone())
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span())
    }

    pub fn number(&self) -> Result<f32> {
        let number = self.text().trim_end_matches(['f', 'F']).parse::<f32>().ok();
        match number.filter(|_| self.rule() == Rule::number) {
            Some(number) if number.is_finite() => Ok(number),
            Some(_) => Err(self.error("this number is too large for a float")),
            None => Err(self.error(format!("expected a number, found `{}`", self.excerpt()))),
        }
    }

    pub fn string(&self) -> Result<&'a str> {
        match self.rule() {
            Rule::string => Ok(self.text()),
            _ => Err(self.error(format!("expected a name in quotes, found `{}`", self.excerpt()))),
        }
    }

    /// `[_Name]`, or else the value that `fixed` reads.
    pub fn setting<T>(&self, fixed: impl FnOnce() -> Result<T>) -> Result<Setting<T>> {
        match self.rule() {
            Rule::reference => Ok(Setting::Property { property: self.text().to_owned() }),
            _ => fixed().map(Setting::Fixed),
        }
    }

    /// The value that goes with this word, in any letter case.
    pub fn choose<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Result<T> {
        match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.text())) {
            Some(&(_, value)) => Ok(value),
            None => {
                Err(self.unknown(what, &choices.iter().map(|(name, _)| *name).collect::<Vec<_>>()))
            }
        }
    }

    /// The error for a word that is none of the known ones.
    pub fn unknown(&self, what: &str, known: &[&str]) -> Diagnostic {
        self.error(format!("unknown {what} `{}`", self.excerpt()))
            .help(format!("use one of {}", known.join(", ")))
            .suggest(self.text(), known.iter().copied())
    }

    /// The error for a `stray` node in the block with this keyword.
    pub fn stray(&self, block: &Node) -> Diagnostic {
        let word = self.excerpt();
        let start = self.span().start as usize;
        let place = Span::new(self.file, start..start + self.first_token().len());
        let error = |message: String| Diagnostic::error(message).at(place);
        let keyword = |form: &&'static str| form.split(' ').next().unwrap_or(form);
        let form = FORMS.iter().find(|form| keyword(form).eq_ignore_ascii_case(&word));
        match (block.rule(), form) {
            (Rule::properties_keyword | Rule::tags_keyword, Some(_))
                if ["SubShader", "Pass"].iter().any(|next| next.eq_ignore_ascii_case(&word)) =>
            {
                error(format!("expected `}}` before `{word}`")).label(block.span(), "still open")
            }
            (Rule::properties_keyword, _) => error("cannot read this property".into())
                .help("a property is written as `_Name (\"Label\", Type) = default`"),
            (Rule::tags_keyword, _) => error("cannot read this tag".into())
                .help("a tag is written as `\"Name\" = \"Value\"`"),
            (_, Some(form)) => error(format!("cannot read this `{}`", keyword(form)))
                .help(format!("it is written as `{form}`")),
            _ if matches!(&*word, "Program" | "SubProgram" | "GpuProgramID") => compiled(place),
            _ if word.starts_with(char::is_alphabetic) => {
                error(format!("unknown ShaderLab command `{word}`"))
                    .suggest(&word, FORMS.iter().map(keyword))
            }
            _ if word == "#" => error("a `#` line outside a program".into())
                .help("move it between `CGPROGRAM` and `ENDCG`"),
            _ => error(format!("expected a ShaderLab command, found `{word}`")),
        }
    }

    fn first_token(&self) -> &'a str {
        let text = self.text();
        let is_letter = |c: char| (c.is_alphanumeric() || c == '_') && !is_blank(c);
        let word = text.find(|c| !is_letter(c)).unwrap_or(text.len());
        &text[..word.max(text.chars().next().map_or(0, char::len_utf8))]
    }

    /// The start of the text, fit to be quoted in a message.
    fn excerpt(&self) -> String {
        let text = if self.rule() == Rule::stray { self.first_token() } else { self.text() };
        text.chars().take(40).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
    }
}

/// The refusal of a shader that was taken out of a built game.
pub(super) fn compiled(place: Span) -> Diagnostic {
    Diagnostic::error("this is a compiled shader, which no longer holds its HLSL")
        .at(place)
        .help("convert the `.shader` file that it was compiled from")
}
