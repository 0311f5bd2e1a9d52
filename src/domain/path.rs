//! Project paths: relative, with `/` between folders. The project's own folder is `""`.

/// Spells a path that a user typed in the one way, or says why it leaves the project.
pub fn normalize(typed: &str) -> Result<String, &'static str> {
    let path = typed.replace('\\', "/");
    let has_drive = matches!(path.as_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic());
    if path.starts_with('/') || has_drive {
        return Err("it is absolute");
    }
    if path.chars().any(char::is_control) {
        return Err("it holds a control character (in \"...\", a backslash starts an escape)");
    }
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    if parts.contains(&"..") {
        return Err("`..` may lead out of the project");
    }
    Ok(parts.join("/"))
}

pub fn join(folder: &str, rest: &str) -> String {
    match (folder, rest) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{folder}/{rest}"),
    }
}

pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The file's name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// What remains of `path` below `folder`; `""` if they are the same.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    match path.strip_prefix(folder)? {
        rest if folder.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

/// `path`, then each folder above it, down to `""`.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

pub fn common_folder<'a>(one: &'a str, other: &str) -> &'a str {
    ancestors(one).find(|folder| below(other, folder).is_some()).unwrap_or("")
}

/// The way from `folder` to `path`, such as `../infrastructure/db.ts`.
pub fn relative(folder: &str, path: &str) -> String {
    let common = common_folder(folder, path);
    let ups = ancestors(folder).take_while(|above| *above != common).map(|_| "..");
    join(&ups.collect::<Vec<_>>().join("/"), below(path, common).unwrap_or(path))
}

/// Where `relative` leads from `folder`; `None` if that is outside the project.
pub fn resolve(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_path_agree() {
        for typed in ["a/b.rs", "./a//b.rs", r"a\b.rs", "a/./b.rs/"] {
            assert_eq!(normalize(typed).as_deref(), Ok("a/b.rs"));
        }
        for typed in ["/etc/x", r"C:\x", "a/../../x", r"..\x", "a\tb"] {
            assert!(normalize(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_folder_does_not_hold_its_longer_named_sibling() {
        assert_eq!(below("src/domainx/a", "src/domain"), None);
        assert_eq!(below("src/domain/a", "src/domain"), Some("a"));
    }

    #[test]
    fn relative_and_resolve_undo_each_other() {
        for (folder, path) in [("a/b", "a/c/d"), ("", "a"), ("a", "b"), ("a", "a/b"), ("a/b", "a")] {
            assert_eq!(resolve(folder, &relative(folder, path)).as_deref(), Some(path));
        }
    }
}
