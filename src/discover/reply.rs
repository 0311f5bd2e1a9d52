//! Finds the fenced TOML blocks in a reply. Nothing else in it counts.

use regex::Regex;
use std::sync::LazyLock;

/// A model that is stuck repeats itself for as long as it is allowed to.
const MOST_BLOCKS: usize = 100;

pub(super) struct Block {
    pub text: String,
    /// Otherwise the reply ends inside it.
    pub is_closed: bool,
}

/// More lenient than Markdown, since models start a fence in the middle of a line, or inside a tag.
pub(super) fn blocks(reply: &str) -> Vec<Block> {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)^([ \t]*).*?(`{3,}|~{3,})[ \t]*toml\b[^`]*$").expect("valid regex"));
    let mut blocks = Vec::new();
    let mut lines = reply.lines();
    while let Some(opening) = lines.find_map(|line| OPENING.captures(line)).filter(|_| blocks.len() < MOST_BLOCKS) {
        let (indent, fence) = (&opening[1], &opening[2]);
        let mut block = Block { text: String::new(), is_closed: false };
        for line in lines.by_ref() {
            block.is_closed = line.trim().starts_with(fence) && line.trim().trim_matches(['`', '~']).is_empty();
            if block.is_closed {
                break;
            }
            block.text.extend([line.strip_prefix(indent).unwrap_or(line), "\n"]);
        }
        blocks.push(block);
    }
    blocks
}

/// A Markdown block that the text can't close.
pub(super) fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_found_as_models_write_them() {
        let reply = "a = 0\n```java\nb\n```\nSure: ```TOML\r\nc = 1\r\n```\r\n\
            1. Next\n   ````toml\n   d = '''\n    ```\n   '''\n   ````\nUse ```toml``` fences.\n~~~toml\ne = ";
        let found = Vec::from_iter(blocks(reply).into_iter().map(|block| (block.text, block.is_closed)));
        let expected = [("c = 1\n", true), ("d = '''\n ```\n'''\n", true), ("e = \n", false)];
        assert_eq!(found, expected.map(|(text, is_closed)| (text.to_owned(), is_closed)));
    }
}
