//! Finds the comments that belong to a statement or declaration, so that the WGSL can keep them.

use crate::source::is_blank;

/// The comment lines directly above the code that starts at `start`, and whether a blank line
/// stands above them.
pub(crate) fn above(text: &str, start: usize) -> (Vec<&str>, bool) {
    let mut found = Vec::new();
    let Some(mut before) =
        text[..start].trim_end_matches(|c| c != '\n' && is_blank(c)).strip_suffix('\n')
    else {
        return (found, false);
    };
    let mut follows_blank_line = false;
    while let Some((earlier, line)) = before.rsplit_once('\n') {
        let line = line.trim_matches(is_blank);
        if let Some(comment) = line.strip_prefix("//") {
            found.push(comment);
            before = earlier;
        } else if let Some((earlier, comment)) = block_comment_ending(before) {
            found.extend(
                comment
                    .lines()
                    .rev()
                    .map(|line| line.trim_start_matches(|c| c == '*' || is_blank(c))),
            );
            before = earlier;
        } else {
            follows_blank_line = line.is_empty();
            break;
        }
    }
    (found.into_iter().rev().filter(is_legible).collect(), follows_blank_line)
}

/// The comment that ends the line of the code that ends at `end`.
pub(crate) fn beside(text: &str, end: usize) -> Option<&str> {
    let rest = text[end..].trim_start_matches(|c| c != '\n' && (c == ';' || is_blank(c)));
    rest.strip_prefix("//")?.lines().next().filter(is_legible)
}

/// One in a legacy code page has lost its letters.
fn is_legible(comment: &&str) -> bool {
    !comment.contains(char::REPLACEMENT_CHARACTER)
}

/// The text before the lines of a `/* */` comment that ends this text, and the comment's inside.
fn block_comment_ending(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_end_matches([' ', '\t']).strip_suffix("*/")?;
    // An earlier `*/` shows that this one closes nothing, and ends the search.
    let from = inside.rfind("*/").map_or(0, |end| end + 2);
    let start = from + inside[from..].rfind("/*")?;
    let (earlier, comment) = (&inside[..start], &inside[start + 2..]);
    let earlier = earlier.trim_end_matches([' ', '\t']).strip_suffix('\n')?;
    Some((earlier, comment.trim_matches(is_blank)))
}
