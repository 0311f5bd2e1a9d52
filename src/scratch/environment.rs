//! Points whatever names the original at the copy.

use super::command::Environment;
use regex::bytes::{Captures, Regex};
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

/// Git sets these for hooks. They would lead git in the copy back to the original.
const GIT_LOCATIONS: [&str; 7] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_PREFIX",
];

pub struct Relocation {
    original: PathBuf,
    copy: PathBuf,
    mention: Regex,
}

impl Relocation {
    pub fn new(original: &Path, copy: &Path) -> Self {
        let escaped: String = original.as_os_str().as_bytes().iter().map(|byte| format!("\\x{byte:02x}")).collect();
        let mention = Regex::new(&format!(r#"(?-u)(^|[^\w./-]|://|-[A-Z]){escaped}(/[^\s:;"']*|[\w.-]*)"#));
        Self { original: original.to_owned(), copy: copy.to_owned(), mention: mention.expect("escaped text is valid") }
    }

    /// A path that was left out of the copy keeps pointing at the original.
    pub fn text(&self, text: &[u8]) -> Vec<u8> {
        let relocate = |found: &Captures| {
            let inside = found[2].strip_prefix(b"/").map(|rest| Path::new(OsStr::from_bytes(rest)));
            // Without a slash, anything that follows belongs to a neighbour's longer name.
            match inside.map_or(!found[2].is_empty(), |inside| self.is_left_out(inside)) {
                true => found[0].to_vec(),
                false => [&found[1], self.copy.as_os_str().as_bytes(), &found[2]].concat(),
            }
        };
        self.mention.replace_all(text, relocate).into_owned()
    }

    /// This process's environment, for a command in the copy.
    pub fn environment(&self) -> Environment {
        let inherited = std::env::vars_os().filter(|(name, _)| !GIT_LOCATIONS.iter().any(|known| name == known));
        inherited.map(|(name, value)| (name, self.value(&value))).collect()
    }

    /// A list of paths may also reach the original through a link.
    fn value(&self, value: &OsStr) -> OsString {
        let relocate = |part: &[u8]| {
            let path = Path::new(OsStr::from_bytes(part));
            let real =
                (path.is_absolute() && !path.starts_with(&self.original)).then(|| path.canonicalize().ok()).flatten();
            match real.filter(|real| real.starts_with(&self.original)) {
                Some(real) => self.text(real.as_os_str().as_bytes()),
                None => part.to_vec(),
            }
        };
        let direct = self.text(value.as_bytes());
        OsString::from_vec(direct.split(|byte| *byte == b':').map(relocate).collect::<Vec<_>>().join(&b':'))
    }

    fn is_left_out(&self, inside: &Path) -> bool {
        self.original.join(inside).exists() && !self.copy.join(inside).exists()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_originals_own_path_is_replaced() {
        let relocation = Relocation::new(Path::new("/no/my shop"), Path::new("/copy"));
        let text = b"#!/no/my shop/bin/python '/no/my shop' file:///no/my shop\n/no/my shop2 /x/no/my shop";
        let expected = "#!/copy/bin/python '/copy' file:///copy\n/no/my shop2 /x/no/my shop";
        assert_eq!(String::from_utf8(relocation.text(text)).unwrap(), expected);
    }
}
