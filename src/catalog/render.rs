//! Writes one form out for one pair: the mutant's files, and its control's.

use super::form::{Form, Side};
use super::forms::{Forms, Known};
use super::lang::{Facts, Language};
use super::pairs::{Pair, Target};
use super::place::Place;
use crate::domain::change::{Action, Change, FileChange, appended};
use crate::domain::mutant::{Generated, Mutant, Origin};
use crate::domain::path;
use crate::project::tree::Tree;
use minijinja::{Value, context};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// Something that a template can refer to.
#[derive(Clone, PartialEq)]
enum Used {
    New(String),
    Existing(String),
    External(String),
}

impl Used {
    fn name(&self) -> &str {
        let (Self::New(name) | Self::Existing(name) | Self::External(name)) = self;
        name
    }
}

/// The things in a template's reach, by key.
type Scope = BTreeMap<String, Used>;

/// Files that go to one place under one name: each with its key and the key of its template.
type Group = Vec<(String, String, Used)>;

struct Writer<'a> {
    tree: &'a Tree,
    language: &'a dyn Language,
    forms: &'a Forms,
    form: &'a Form,
    token: String,
    /// Its cycle runs through two places.
    between_places: bool,
}

pub fn mutant(
    tree: &Tree,
    language: &dyn Language,
    forms: &Forms,
    known: &Known,
    pair: &Pair,
) -> Result<Mutant, String> {
    let form = &known.form;
    let id = format!("{}:{}", pair.id(), form.id);
    let between_places = matches!(&pair.to, Target::Cycle(to) if *to != pair.from);
    let writer = Writer { tree, language, forms, form, token: token(&id), between_places };
    let from = pair.from.path();
    let (change, control, batch) = match &pair.to {
        Target::Cycle(to) => {
            let (change, control) = writer.cycle(&pair.from, to)?;
            (change, control, (*to == pair.from).then(|| format!("cycles in {from}")))
        }
        _ => {
            let (change, control) = writer.dependency(pair)?;
            (change, control, (!matches!(pair.from, Place::File(_))).then(|| from.clone()))
        }
    };
    let has_own_names = change.added_paths().all(|path| path.to_lowercase().contains(&writer.token));
    let to = pair.to_name();
    let to_word = path::file_name(match &pair.to {
        Target::Place(Place::File(file)) => path::stem(file),
        Target::Place(place) | Target::Cycle(place) => place.folder(),
        Target::External(name) => name.rsplit_once('.').map_or(name, |(package, _)| package),
    });
    Ok(Mutant {
        id,
        rule: pair.rule.clone(),
        description: form.description.clone(),
        origin: Origin::Catalog,
        change,
        control: Some(control),
        batch: batch.filter(|_| has_own_names && !form.alone),
        generated: Some(Generated {
            language: pair.language.to_owned(),
            form: form.id.clone(),
            family: known.family.clone(),
            family_summary: forms.families()[&known.family].summary.clone(),
            measured: known.built_in && forms.families()[&known.family].default,
            plain: known.is_plain(),
            target_words: vec![
                format!("{}{TARGET}", writer.token),
                to_word.to_lowercase().replace('-', "_"),
                to_word.to_lowercase(),
            ],
            token: writer.token,
            from,
            to,
        }),
        ..Mutant::default()
    })
}

// The last letters of each side's name. Consonants, like the token, so that no word can form.
const SOURCE: &str = "x";
const TARGET: &str = "z";
const TWIN: &str = "w";
const NEUTRAL: &str = "n";
const STEPS: [&str; 6] = ["x", "z", "k", "m", "p", "v"];

/// The same on every machine, and too odd to match anyone's exemption.
fn token(id: &str) -> String {
    const LETTERS: &[u8; 16] = b"bcfghjkmnpqrvwxz";
    let hash = Sha256::digest(id);
    std::iter::once('q').chain(hash.iter().take(9).map(|byte| char::from(LETTERS[usize::from(byte % 16)]))).collect()
}

impl Writer<'_> {
    fn dependency(&self, pair: &Pair) -> Result<(Change, Change), String> {
        let from = self.package(&pair.from, None, SOURCE);
        let mut users = match &from {
            Place::File(file) => vec![("source".to_owned(), "source".to_owned(), Used::Existing(file.clone()))],
            place => vec![self.main_file(place, SOURCE, "source", "path", "source")?],
        };
        users.extend(self.extra_files(&from, SOURCE, Side::From)?);
        let source = users[0].2.name().to_owned();
        if matches!(&pair.to, Target::Place(to) if to.holds_file(&source)) {
            return Err("its file would lie inside the forbidden place; narrow `from`".to_owned());
        }
        let mut twins_place = self.package(&pair.from, Some(&source), TWIN);
        if self.form.file.iter().any(|file| file.at == Side::Neutral) {
            let to = match &pair.to {
                Target::Place(to) => to.folder(),
                _ => "",
            };
            twins_place = Place::Folder(path::common_folder(path::parent(pair.from.folder()), to).to_owned());
            users.extend(self.extra_files(&twins_place, NEUTRAL, Side::Neutral)?);
            twins_place = self.package(&twins_place, users.last().map(|(_, _, relay)| relay.name()), TWIN);
        }
        let existing = |used| vec![("target".to_owned(), String::new(), used)];
        let targets = match &pair.to {
            Target::External(name) => existing(Used::External(name.clone())),
            Target::Place(Place::File(file)) => existing(Used::Existing(file.clone())),
            Target::Place(place) | Target::Cycle(place) => {
                self.targets(&self.package(place, Some(&source), TARGET), TARGET)?
            }
        };
        let twins = self.targets(&twins_place, TWIN)?;

        let (real, harmless) = (scope(&[&users, &targets]), scope(&[&users, &twins]));
        self.require_when(&users[0].2, &real)?;
        let targets = self.write(&targets, &real)?;
        let change = [self.write(&users, &real)?, targets.clone()].concat();
        let control = [self.write(&users, &harmless)?, targets, self.write(&twins, &harmless)?].concat();
        Ok((self.registered(change)?, self.registered(control)?))
    }

    /// In the control, each step uses a leaf beside it in place of the next step.
    fn cycle(&self, one: &Place, other: &Place) -> Result<(Change, Change), String> {
        if self.form.cycle.len() > STEPS.len() || (self.form.cycle.len() == 1 && one != other) {
            return Err("a cycle of this length doesn't fit these places".to_owned());
        }
        let mut steps = Vec::new();
        for (step, letter) in STEPS.iter().enumerate().take(self.form.cycle.len()) {
            let place = if step == 0 { one } else { other };
            let place = if self.between_places { self.package(place, None, letter) } else { place.clone() };
            let mut files = vec![self.main_file(&place, letter, "source", "cycle_path", &format!("cycle.{step}"))?];
            files.extend(self.extra_files(&place, letter, Side::From)?);
            steps.push((place, files));
        }
        let (mut change, mut control) = (Vec::new(), Vec::new());
        for (step, (place, files)) in steps.iter().enumerate() {
            let mut real = scope(&[files]);
            real.insert("target".to_owned(), steps[(step + 1) % steps.len()].1[0].2.clone());
            self.require_when(&files[0].2, &real)?;
            change.extend(self.write(files, &real)?);

            let Used::New(path) = &files[0].2 else { unreachable!("a step is a new file") };
            let beside = match place {
                Place::Folder(_) => Place::File(path.clone()),
                _ => place.clone(),
            };
            let leaf = self.targets(&beside, &format!("{}{TWIN}", STEPS[step]))?;
            let harmless = scope(&[files, &leaf]);
            control.extend([self.write(files, &harmless)?, self.write(&leaf, &harmless)?].concat());
        }
        Ok((self.registered(change)?, self.registered(control)?))
    }

    fn package(&self, place: &Place, user: Option<&str>, letter: &str) -> Place {
        match place {
            Place::Folder(folder) => {
                Place::Folder(self.language.package(folder, user, &format!("{}{letter}", self.token)))
            }
            _ => place.clone(),
        }
    }

    fn targets(&self, place: &Place, letter: &str) -> Result<Group, String> {
        let mut files = vec![self.main_file(place, letter, "target", "target_path", "target")?];
        files.extend(self.extra_files(place, letter, Side::To)?);
        Ok(files)
    }

    fn main_file(
        &self,
        place: &Place,
        letter: &str,
        key: &str,
        path: &str,
        content: &str,
    ) -> Result<(String, String, Used), String> {
        let path = self.path(place, letter, path)?;
        if matches!(place, Place::Pattern { .. }) && !place.holds_file(&path) {
            return Err(format!("its file would not match {}", place.path()));
        }
        Ok((key.to_owned(), content.to_owned(), Used::New(path)))
    }

    fn extra_files(&self, place: &Place, letter: &str, side: Side) -> Result<Group, String> {
        let locate = |key: &String| {
            let path = self.path(place, letter, &format!("file.{key}.path"))?;
            Ok((key.clone(), format!("file.{key}"), Used::New(path)))
        };
        self.form.file.iter().filter(|file| file.at == side).map(|file| locate(&file.key)).collect()
    }

    /// For a place that is a file, new files go beside it.
    fn path(&self, place: &Place, letter: &str, template: &str) -> Result<String, String> {
        let name = self.language.file_name(&format!("{}{letter}", self.token));
        let (home, name, ext) = match place {
            Place::Folder(folder) => {
                let home = self.language.home(folder)?;
                let ext = self.language.extension(&home);
                (home, name, ext)
            }
            Place::File(file) => (path::parent(file).to_owned(), name, path::extension(file).to_owned()),
            Place::Pattern { folder, name: pattern } => {
                let ext = Some(path::extension(pattern)).filter(|ext| !ext.is_empty() && !ext.contains('*'));
                let ext = ext.map_or_else(|| self.language.extension(folder), str::to_owned);
                (folder.clone(), path::stem(pattern).replacen('*', &name, 1).replace('*', ""), ext)
            }
        };
        let rendered = self.forms.render(
            self.form,
            template,
            context! { name, ext, token => self.token.as_str(), between_places => self.between_places },
        );
        let rendered = rendered.map_err(|error| error.to_string())?;
        let path = path::resolve(&home, rendered.trim()).ok_or("its file would lie outside the project")?;
        match self.tree.folder().join(&path).exists() {
            true => Err(format!("{path} already exists")),
            false => Ok(path),
        }
    }

    fn require_when(&self, source: &Used, scope: &Scope) -> Result<(), String> {
        match &self.form.when {
            Some(when) if self.content(source, "when", scope)?.is_empty() => {
                Err(format!("it needs {}", self.form.needs.as_ref().unwrap_or(when)))
            }
            _ => Ok(()),
        }
    }

    fn write(&self, files: &Group, scope: &Scope) -> Result<Vec<FileChange>, String> {
        let write = |(_, template, file): &(String, String, Used)| {
            let path = file.name();
            let content = self.language.restyle(path, self.content(file, template, scope)?);
            Ok(match file {
                Used::Existing(path) => {
                    let before = std::fs::read_to_string(self.tree.folder().join(path));
                    let before = before.map_err(|error| format!("{path} can't be read: {error}"))?;
                    let after = self.language.embed(&before, &content)?.into_bytes();
                    FileChange { path: path.clone(), action: Action::Rewrite { before: before.into_bytes(), after } }
                }
                Used::New(path) | Used::External(path) => FileChange::add(path, content),
            })
        };
        files.iter().filter(|(_, template, _)| !template.is_empty()).map(write).collect()
    }

    fn content(&self, file: &Used, template: &str, scope: &Scope) -> Result<String, String> {
        let (Used::New(path) | Used::Existing(path) | Used::External(path)) = file;
        let mut own = with_path(self.language.describe(path)?, path);
        own.insert("existing", matches!(file, Used::Existing(_)).into());
        let mut context =
            BTreeMap::from([("token", Value::from(self.token.as_str())), ("file", Value::from_object(own))]);
        // A reference that the language can't make matters only if the template uses it.
        let mut unreachable = None;
        for (key, used) in
            scope.iter().filter(|(key, used)| *used != file || (*key == "target" && template != "target"))
        {
            match self.reference(path, used) {
                Ok(facts) => drop(context.insert(key, Value::from_object(facts))),
                Err(why) => unreachable = Some(why),
            }
        }
        let context = Value::from_pairs(context);
        self.forms.render(self.form, template, context).map_err(|error| {
            let needs = self.form.needs.as_ref().map(|needs| format!("it needs {needs}"));
            unreachable.or(needs).unwrap_or_else(|| error.to_string())
        })
    }

    fn reference(&self, user: &str, used: &Used) -> Result<Facts, String> {
        let mut facts = match used {
            Used::New(path) | Used::Existing(path) => with_path(self.language.refer(user, path)?, path),
            Used::External(name) => self.language.refer_external(user, name)?,
        };
        facts.insert("generated", matches!(used, Used::New(_)).into());
        facts.insert("external", matches!(used, Used::External(_)).into());
        Ok(facts)
    }

    fn registered(&self, files: Vec<FileChange>) -> Result<Change, String> {
        let mut change = Change { files };
        for (path, lines) in self.language.register(&change.added_paths().collect::<Vec<_>>())? {
            match change.files.iter_mut().find(|file| file.path == path).map(|file| &mut file.action) {
                Some(Action::Add(text) | Action::Append { lines: text, .. }) => text.push_str(&lines),
                Some(Action::Rewrite { after, .. }) => *after = appended(after, &lines),
                None => {
                    let action = match self.tree.read(&path) {
                        Some(before) => Action::Append { before, lines },
                        None => Action::Add(lines),
                    };
                    change.files.push(FileChange { path, action });
                }
            }
        }
        Ok(change)
    }
}

fn scope(groups: &[&Group]) -> Scope {
    groups.iter().copied().flatten().map(|(key, _, used)| (key.clone(), used.clone())).collect()
}

fn with_path(mut facts: Facts, path: &str) -> Facts {
    facts.entry("path").or_insert_with(|| path.into());
    facts.entry("stem").or_insert_with(|| path::stem(path).into());
    facts
}
