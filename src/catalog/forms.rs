//! One language's forms, built in and the user's, with their templates compiled.

use super::form::{FamilyFile, Form, PLAIN, PLAIN_CYCLE};
use super::lang::LANGUAGES;
use crate::domain::path;
use crate::project::FORMS_FOLDER;
use crate::project::library::{self, Entry};
use crate::project::toml_file::{InputError, TomlFile};
use minijinja::syntax::SyntaxConfig;
use minijinja::{AutoEscape, Environment, UndefinedBehavior, Value};
use std::collections::BTreeMap;
use std::path::Path;

pub struct Forms {
    templates: Environment<'static>,
    families: BTreeMap<String, Family>,
    all: Vec<Known>,
}

pub struct Family {
    pub summary: String,
    pub default: bool,
}

pub struct Known {
    pub family: String,
    pub form: Form,
    pub built_in: bool,
}

impl Known {
    pub fn is_plain(&self) -> bool {
        [PLAIN, PLAIN_CYCLE].contains(&self.form.id.as_str())
    }
}

/// The user's form files, each under `<language>/<family>`.
pub fn users(project: &Path) -> Result<Vec<Entry>, InputError> {
    let entries = library::users(project, FORMS_FOLDER)?;
    let names: Vec<&str> = LANGUAGES.iter().map(|language| language.name).collect();
    match entries.iter().find(|(key, _)| !names.contains(&path::parent(key))) {
        Some((_, file)) => Err(InputError::new("this file is not in a language's folder")
            .at(&file.name)
            .help(format!("move it to {FORMS_FOLDER}/<language>/, for one of: {}", names.join(", ")))),
        None => Ok(entries),
    }
}

impl Forms {
    pub fn load(language: &str, users: &[Entry]) -> Result<Self, InputError> {
        let mut templates = Environment::new();
        let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).keep_trailing_newline(true).build();
        templates.set_syntax(syntax.expect("the default delimiters are valid"));
        templates.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        templates.set_auto_escape_callback(|_| AutoEscape::None);
        let mut forms = Self { templates, families: BTreeMap::new(), all: Vec::new() };
        for (name, path) in [
            ("path", "{{ name }}.{{ ext }}"),
            ("target_path", "{{ name }}.{{ ext }}"),
            ("cycle_path", "{{ name }}/{{ name }}.{{ ext }}"),
        ] {
            forms.templates.add_template(name, path).expect("valid template");
        }
        for (family, file) in library::built_in::<library::Forms>(language) {
            forms.add_family(&family, &file, true)?;
        }
        for (key, file) in users.iter().filter(|(key, _)| path::parent(key) == language) {
            forms.add_family(path::file_name(key), file, false)?;
        }
        Ok(forms)
    }

    pub fn all(&self) -> &[Known] {
        &self.all
    }

    pub fn families(&self) -> &BTreeMap<String, Family> {
        &self.families
    }

    /// Renders one of a form's templates, or else the language's of the same name.
    pub fn render(&self, form: &Form, key: &str, context: Value) -> Result<String, minijinja::Error> {
        let own = self.templates.get_template(&format!("{}.{key}", form.id));
        own.or_else(|_| self.templates.get_template(key))?.render(context)
    }

    fn add_family(&mut self, family: &str, file: &TomlFile, built_in: bool) -> Result<(), InputError> {
        let parsed: FamilyFile = file.parse()?;
        for (name, template) in parsed.templates {
            self.templates.add_template_owned(name, template).map_err(|error| InputError::new(error).at(&file.name))?;
        }
        if !parsed.form.is_empty() {
            let described = Family { summary: parsed.summary, default: parsed.default };
            self.families.entry(family.to_owned()).or_insert(described);
        }
        for form in parsed.form {
            let (span, form) = (form.span(), form.into_inner());
            if let Some(first) = self.all.iter().find(|known| known.form.id == form.id) {
                let help = format!("rename it; the family `{}` has a form of this id", first.family);
                return Err(file.error(&span, format!("duplicate form `{}`", form.id)).help(help));
            }
            if form.source.is_some() != form.cycle.is_empty() {
                return Err(file.error(&span, "a form has either `source` or `cycle`").help("give exactly one"));
            }
            for (key, template) in templates_of(&form) {
                let added = self.templates.add_template_owned(format!("{}.{key}", form.id), template);
                added.map_err(|error| file.error(&span, error).help("correct the Jinja syntax"))?;
            }
            self.all.push(Known { family: family.to_owned(), form, built_in });
        }
        Ok(())
    }
}

fn templates_of(form: &Form) -> Vec<(String, String)> {
    let when = form.when.as_ref().map(|when| format!("{{% if {when} %}}yes{{% endif %}}"));
    let single = [
        ("when", &when),
        ("source", &form.source),
        ("path", &form.path),
        ("target", &form.target),
        ("target_path", &form.target_path),
        ("cycle_path", &form.cycle_path),
    ];
    let mut templates: Vec<_> =
        single.iter().filter_map(|(key, text)| Some((key.to_string(), (*text).clone()?))).collect();
    templates.extend(form.cycle.iter().enumerate().map(|(step, text)| (format!("cycle.{step}"), text.clone())));
    for file in &form.file {
        templates.push((format!("file.{}.path", file.key), file.path.clone()));
        templates.push((format!("file.{}", file.key), file.content.clone()));
    }
    templates
}
