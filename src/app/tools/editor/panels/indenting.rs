//! The text under the editor's field, in which a new line starts where the one before did, or further in after a bracket.

use egui::TextBuffer;
use std::ops::Range;

pub struct Indenting(pub String);

impl TextBuffer for Indenting {
    fn is_mutable(&self) -> bool {
        true
    }

    fn as_str(&self) -> &str {
        &self.0
    }

    fn insert_text(&mut self, text: &str, char_index: usize) -> usize {
        if text != "\n" {
            return self.0.insert_text(text, char_index);
        }
        let line = self.0.char_range(0..char_index).rsplit('\n').next().unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
        let step = if indent.starts_with('\t') { "\t" } else { "  " };
        let deeper = if line.trim_end().ends_with(['{', '[']) { step } else { "" };
        let new_line = format!("\n{indent}{deeper}");
        self.0.insert_text(&new_line, char_index)
    }

    fn delete_char_range(&mut self, char_range: Range<usize>) {
        self.0.delete_char_range(char_range);
    }
}

#[cfg(test)]
mod tests {
    use super::Indenting;
    use egui::TextBuffer;

    /// The bar is the cursor.
    fn after_enter(text: &str) -> String {
        let cursor = text.chars().position(|letter| letter == '|').unwrap();
        let mut buffer = Indenting(text.replace('|', ""));
        let moved = buffer.insert_text("\n", cursor);
        buffer.insert_text("|", cursor + moved);
        buffer.0
    }

    #[test]
    fn enter_keeps_the_indent_and_deepens_it_after_a_bracket() {
        assert_eq!(after_enter("{\n  \"ö\": 1,|\n}"), "{\n  \"ö\": 1,\n  |\n}");
        assert_eq!(after_enter("{\n  \"a\": [|"), "{\n  \"a\": [\n    |");
        assert_eq!(after_enter("\t{|"), "\t{\n\t\t|");
        assert_eq!(after_enter("{\n|  1"), "{\n\n|  1");
    }
}
