//! Lines of WGSL: indented, wrapped where they are long, and with comments that stay comments.

use std::{borrow::Cow, ops::Range};

use crate::source::{is_blank, report::is_unprintable};

const WIDTH: usize = 100;
const INDENT: usize = 4;
/// Beyond this indent, wrapping no longer helps the reader.
const DEEPEST_WRAP: usize = 60;
/// A list of items no longer than this is filled like a paragraph.
const SHORT_ITEM: usize = 16;
/// Where a long line may break, best first.
const OPERATORS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["|", "^", "&"],
    &["==", "!=", "<", "<=", ">", ">="],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Default)]
pub(crate) struct Text {
    out: String,
    indent: usize,
}

impl Text {
    pub fn len(&self) -> usize {
        self.out.len()
    }

    pub fn finish(self) -> String {
        self.out
    }

    pub fn fits(&self, code: &str) -> bool {
        self.indent + code.len() <= WIDTH
    }

    /// A line of code, in which binary operators have a space on each side.
    pub fn line(&mut self, code: &str) {
        self.wrap(code, self.indent, self.indent + INDENT);
    }

    /// The same from pieces, which are only joined beforehand if the line is too long.
    pub fn joined(&mut self, pieces: &[&str]) {
        match self.indent + pieces.iter().map(|piece| piece.len()).sum::<usize>() {
            ..=WIDTH => self.push_all(pieces, self.indent),
            _ => self.line(&pieces.concat()),
        }
    }

    /// Starts a block.
    pub fn open(&mut self, header: &str) {
        self.joined(&[header, " {"]);
        self.indent += INDENT;
    }

    /// Ends a block and starts the next, as `else` does.
    pub fn reopen(&mut self, header: &str) {
        self.leave_block();
        self.open(&format!("}} {header}"));
    }

    pub fn close(&mut self) {
        self.leave_block();
        self.line("}");
    }

    /// Never two in a row, nor at the start of a block.
    pub fn blank_line(&mut self) {
        if !(self.out.is_empty() || self.out.ends_with("\n\n") || self.out.ends_with("{\n")) {
            self.out.push('\n');
        }
    }

    /// Finished lines, after a blank one.
    pub fn paragraph(&mut self, lines: &str) {
        self.blank_line();
        self.out.extend([lines, "\n"]);
    }

    pub fn comment(&mut self, comment: &str) {
        self.push(&comment_text(comment), self.indent);
    }

    /// A comment at the end of the last line.
    pub fn remark(&mut self, remark: &str) {
        if !self.out.ends_with(";\n") {
            return self.comment(remark);
        }
        self.out.pop();
        self.out.extend([" ", &comment_text(remark), "\n"]);
    }

    fn leave_block(&mut self) {
        self.indent -= INDENT;
        if self.out.ends_with("\n\n") {
            self.out.pop();
        }
    }

    fn push(&mut self, line: &str, indent: usize) {
        self.push_all(&[line], indent);
    }

    fn push_all(&mut self, pieces: &[&str], indent: usize) {
        (0..indent / INDENT).for_each(|_| self.out += "    ");
        pieces.iter().for_each(|piece| self.out += piece);
        self.out.push('\n');
    }

    /// Breaks at the loosest operators, else inside the longest parentheses.
    fn wrap(&mut self, code: &str, indent: usize, hanging: usize) {
        if indent + code.len() <= WIDTH || indent > DEEPEST_WRAP {
            return self.push(code, indent);
        }
        let outline = Outline::of(code);
        let group = outline.longest_group.clone().filter(|inside| inside.len() > SHORT_ITEM);
        // If an operand must be broken anyway, that may be all that it takes.
        let is_enough = |inside: &Range<usize>| {
            indent + inside.start <= WIDTH && code.len() - inside.end <= WIDTH / 2
        };
        let breaks = OPERATORS
            .iter()
            .map(|operators| outline.breaks(code, operators))
            .find(|breaks| !breaks.is_empty());
        if let Some(breaks) = breaks
            && !(group.as_ref().is_some_and(is_enough)
                && pieces(code, &breaks).any(|piece| hanging + piece.len() > WIDTH))
        {
            return self.fill(code, &breaks, indent, hanging);
        }
        let Some(inside) = group else { return self.push(code, indent) };
        self.push(&code[..inside.start], indent);
        self.list(&code[inside.clone()], indent + INDENT);
        self.wrap(&code[inside.end..], indent, indent + INDENT);
    }

    fn list(&mut self, code: &str, indent: usize) {
        let mut breaks = Outline::of(code).spaces;
        breaks.retain(|&at| code[..at].ends_with(','));
        if breaks.is_empty() {
            return self.wrap(code, indent, indent + INDENT);
        }
        let code = format!("{code},");
        if indent + code.len() <= WIDTH
            || pieces(&code, &breaks).all(|item| item.len() <= SHORT_ITEM)
        {
            return self.fill(&code, &breaks, indent, indent);
        }
        pieces(&code, &breaks).for_each(|item| self.wrap(&code[item], indent, indent + INDENT));
    }

    /// Puts as many of the pieces between these spaces on each line as fit.
    fn fill(&mut self, code: &str, breaks: &[usize], mut indent: usize, hanging: usize) {
        let mut line = 0..0;
        for piece in pieces(code, breaks) {
            if !line.is_empty() && indent + piece.end - line.start > WIDTH {
                self.wrap(&code[line], indent, hanging + INDENT);
                (line, indent) = (piece, hanging);
            } else {
                line.end = piece.end;
            }
        }
        self.wrap(&code[line], indent, hanging + INDENT);
    }
}

fn pieces<'a>(code: &str, breaks: &'a [usize]) -> impl Iterator<Item = Range<usize>> + 'a {
    let starts = [0].into_iter().chain(breaks.iter().map(|at| at + 1));
    starts.zip(breaks.iter().copied().chain([code.len()])).map(|(start, end)| start..end)
}

/// What a line looks like outside of all brackets.
struct Outline {
    spaces: Vec<usize>,
    /// The inside of the longest pair of parentheses.
    longest_group: Option<Range<usize>>,
}

impl Outline {
    fn of(code: &str) -> Self {
        let mut outline = Self { spaces: Vec::new(), longest_group: None };
        let (mut depth, mut templates, mut start, mut previous) = (0, 0, 0, b' ');
        for (at, byte) in code.bytes().enumerate() {
            match byte {
                b'(' | b'[' => {
                    start = if depth == 0 { at + 1 } else { start };
                    depth += 1;
                }
                // A line may start with the end of a list.
                b')' | b']' if depth > 0 => {
                    depth -= 1;
                    if depth == 0
                        && byte == b')'
                        && outline
                            .longest_group
                            .as_ref()
                            .is_none_or(|longest| longest.len() < at - start)
                    {
                        outline.longest_group = Some(start..at);
                    }
                }
                b'<' if previous.is_ascii_alphanumeric() => templates += 1,
                b'>' if templates > 0 => templates -= 1,
                b' ' if depth + templates == 0 => outline.spaces.push(at),
                _ => {}
            }
            previous = byte;
        }
        outline
    }

    /// The spaces that stand before one of these operators.
    fn breaks(&self, code: &str, operators: &[&str]) -> Vec<usize> {
        let is_before_operator = |&at: &usize| {
            code[at + 1..].split_once(' ').is_some_and(|(word, _)| operators.contains(&word))
        };
        self.spaces.iter().copied().filter(is_before_operator).collect()
    }
}

/// One line of comment, without what would end it early, turn its direction or address Bevy.
fn comment_text(comment: &str) -> String {
    let is_unsafe = |character| is_unprintable(character) || is_blank(character);
    let is_plain = comment.bytes().all(|byte| matches!(byte, b' '..=b'"' | b'$'..=b'~'));
    let comment: Cow<str> = match is_plain {
        true => comment.into(),
        false => comment.replace(is_unsafe, " ").replace("#{", "# {").into(),
    };
    let space = if comment.starts_with([' ', '/']) { "" } else { " " };
    ["//", space, &comment].concat().trim_end().to_owned()
}
