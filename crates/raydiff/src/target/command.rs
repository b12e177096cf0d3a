//! Splits a target's command into words. No shell ever runs it.

/// The words of a command, by the quoting rules of this platform's shell.
pub(super) fn split(command: &str) -> Result<Vec<String>, &'static str> {
    let words = if cfg!(windows) { split_windows(command) } else { shlex::split(command) };
    let words = words.ok_or("its command has a quote that is never closed")?;
    if words.is_empty() { Err("its command is empty") } else { Ok(words) }
}

/// Double quotes group, and a backslash is a path separator.
fn split_windows(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quoted) = (Vec::new(), None::<String>, false);
    for c in command.chars() {
        match c {
            '"' => (quoted, word) = (!quoted, word.or(Some(String::new()))),
            _ if c.is_whitespace() && !quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    (!quoted).then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split_windows(r#""C:\Program Files\e.exe" -n C:\x\net "" "#).unwrap();
        assert_eq!(words, [r"C:\Program Files\e.exe", "-n", r"C:\x\net", ""]);
        assert_eq!(split_windows(r#"a "b"#), None);
    }
}
