//! A whole random shader, and the picture that it must draw.
//!
//! Each row of pixels runs the program with another input. Each column shows, as four bytes, one
//! component of a variable at the end.

use super::{
    code::{Memory, Place, Statement},
    statement::{Function, Jumps},
    value::{Kind, STEPS, Type},
};

pub const ROWS: u32 = 4;
const INPUT: [f64; 4] = [0.5, -1.5, 2.0, 3.0];
const FUNCTIONS: usize = 4;
const VARIABLES: usize = 7;
const STATEMENTS: usize = 14;

#[derive(Clone)]
pub struct Variable {
    /// For an array, all elements, as the rows of one type.
    pub place: Place,
    pub length: Option<usize>,
    is_writable: bool,
}

pub struct Generator {
    pub random: fastrand::Rng,
    pub scope: Vec<Variable>,
    pub functions: Vec<Function>,
    /// A static that only ever has numbers added to it.
    pub tally: Place,
    /// A variable that the current expression may change in passing. It is out of scope meanwhile,
    /// since HLSL leaves the order of side effects open.
    pub spare: Option<Variable>,
    /// How much memory is in use.
    cells: usize,
}

#[derive(Clone)]
pub struct Program {
    globals: String,
    declarations: Vec<Statement>,
    pub statements: Vec<Statement>,
    /// Statements whose result HLSL leaves open. They must still convert.
    pub undefined: Vec<Statement>,
    /// One for each column.
    pub outputs: Vec<Place>,
    cells: usize,
}

impl Generator {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.random.usize(..count) == 0
    }

    pub fn allocate(&mut self, name: String, ty: Type) -> Place {
        self.cells += ty.size();
        Place::at(name, ty, self.cells - ty.size())
    }

    pub fn declare(&mut self, ty: Type, is_writable: bool) -> Place {
        let place = self.allocate(format!("v{}", self.cells), ty);
        self.scope.push(Variable { place: place.clone(), length: None, is_writable });
        place
    }

    pub fn variable(&mut self, is_written: bool) -> Option<Variable> {
        let fitting = self.scope.iter().filter(|variable| variable.is_writable || !is_written);
        self.random.choice(fitting.collect::<Vec<_>>()).cloned()
    }

    /// Makes a whole expression, with a [`Self::spare`] variable.
    pub fn sequenced<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> T {
        let index = self.random.usize(..self.scope.len());
        if !self.scope[index].is_writable {
            return make(self);
        }
        let spare = self.scope.remove(index);
        self.spare = Some(spare.clone());
        let made = make(self);
        self.spare = None;
        self.scope.insert(index, spare);
        made
    }

    /// Declares a struct with a plain field and an array, all zero, and gives its definition.
    fn record(&mut self) -> String {
        let (plain, element, length) = (self.any_type(), self.any_type(), self.random.usize(2..4));
        let place = self.allocate("record.plain".to_owned(), plain);
        self.scope.push(Variable { place, length: None, is_writable: true });
        let place = self
            .allocate("record.list".to_owned(), Type { rows: element.rows * length, ..element });
        self.scope.push(Variable { place, length: Some(length), is_writable: true });
        format!("struct Record {{ {plain} plain; {element} list[{length}]; }};")
    }
}

impl Program {
    pub fn new(seed: u64) -> Self {
        let tally = Place::at("tally".to_owned(), Type::scalar(Kind::Int), 0);
        let (random, scope, functions) = (fastrand::Rng::with_seed(seed), Vec::new(), Vec::new());
        let mut generator =
            Generator { random, scope, functions, tally: tally.clone(), spare: None, cells: 1 };
        let mut input = |name: &str, ty: Type| {
            let place = generator.allocate(name.to_owned(), ty);
            generator.scope.push(Variable { place, length: None, is_writable: false });
        };
        input("row", Type::scalar(Kind::Int));
        input("_Input", Type::vector(Kind::Float, 4));
        let mut globals = String::new();
        for _ in 0..FUNCTIONS {
            let function = generator.function();
            globals += &format!("{}\n", function.text);
            generator.functions.push(function);
        }
        let inputs = generator.scope.len();
        globals += &generator.record();

        let mut program = Self {
            globals,
            declarations: vec![],
            statements: vec![],
            undefined: vec![],
            outputs: vec![],
            cells: 0,
        };
        while program.declarations.len() < VARIABLES {
            let ty = generator.any_type();
            program.declarations.push(generator.declaration(ty, 1));
            program.cells = generator.cells;
            if program.expected().is_none() {
                program.declarations.pop();
                generator.scope.pop();
            }
        }
        program.outputs =
            generator.scope[inputs..].iter().flat_map(components).chain([tally]).collect();
        while program.statements.len() < STATEMENTS {
            program.statements.push(generator.statement(2, &Jumps::default()));
            program.cells = generator.cells;
            if program.expected().is_none() {
                program.undefined.extend(program.statements.pop());
            }
        }
        program
    }

    /// For each row from the bottom, the word that each column shows.
    pub fn expected(&self) -> Option<Vec<Vec<u32>>> {
        let run = |row: u32| {
            let mut memory: Memory = [0.0, row.into()].into_iter().chain(INPUT).collect();
            memory.resize(self.cells, 0.0);
            for statement in self.declarations.iter().chain(&self.statements) {
                (statement.run)(&mut memory)?;
            }
            let word = |place: &Place| {
                let scale = if place.ty.kind == Kind::Float { STEPS } else { 1.0 };
                Some(((place.read().run)(&mut memory)?[0] * scale) as i64 as u32)
            };
            self.outputs.iter().map(word).collect()
        };
        (0..ROWS).map(run).collect()
    }

    pub fn shader(&self) -> String {
        let word = |place: &Place| match place.ty.kind {
            Kind::Float => format!("(uint)(int)({} * {STEPS})", place.text),
            _ => format!("(uint){}", place.text),
        };
        let words = self.outputs.iter().map(word).collect::<Vec<_>>().join(", ");
        let body = Statement::sequence([&self.declarations[..], &self.statements].concat()).text;
        let ([x, y, z, w], globals) = (INPUT, &self.globals);
        format!(
            "Shader \"Random\" {{
Properties {{ _Input (\"Input\", Vector) = ({x}, {y}, {z}, {w}) }}
SubShader {{ Pass {{
CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma target 5.0
float4 vert(float4 vertex : POSITION) : SV_POSITION {{ return UnityObjectToClipPos(vertex); }}
float4 _Input;
static int tally = 0, row;
static float parity;
{globals}
float4 frag(float4 pixel : SV_POSITION) : SV_Target {{
int column = pixel.x;
row = pixel.y;
parity = column & 1;
Record record = (Record)0;
{body}
uint words[] = {{ {words} }};
return (words[column] >> uint4(0, 8, 16, 24)) & 255;
}}
ENDCG
}} }} }}"
        )
    }
}

fn components(variable: &Variable) -> Vec<Place> {
    let (place, ty) = (&variable.place, variable.place.ty);
    let rows = ty.rows / variable.length.unwrap_or(1);
    let component = |index: usize| {
        let subscripts = [
            variable.length.map(|_| index / ty.columns / rows),
            (rows > 1).then_some(index / ty.columns % rows),
            (ty.columns > 1).then_some(index % ty.columns),
        ];
        let suffix: String = subscripts.iter().flatten().map(|at| format!("[{at}]")).collect();
        place.clone().select(&suffix, vec![index])
    };
    (0..ty.size()).map(component).collect()
}
