//! Decides which blocks of a reply are worth a trial. A block is believed only about its change.

use super::Attempt;
use super::feedback::clipped;
use super::reply::Block;
use crate::domain::change::Change;
use crate::domain::mutant::{Mutant, Origin};
use crate::domain::rule::Rule;
use crate::plan::Project;
use crate::project::recipe::{self, Recipe};
use crate::project::stored::StoredFile;
use crate::project::toml_file::{InputError, TomlFile};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

const ID_WORDS: usize = 6;
const ID_WORD_LENGTH: usize = 14;

pub(super) struct Candidate {
    pub mutant: Arc<Mutant>,
    /// What is judged is what is stored.
    pub file: TomlFile,
}

pub struct Screen<'a> {
    pub(super) project: &'a Project,
    pub(super) rule: &'a Rule,
    /// How many of a reply's candidates are judged.
    pub(super) most: usize,
    /// The rule's mutants that a person found not to be violations.
    pub(super) rejected: Vec<Mutant>,
    /// Those of the pair that most forms suit, the plain one first.
    pub(super) generated: Vec<Mutant>,
    known: HashMap<Likeness, String>,
    /// In lower case.
    taken_ids: HashSet<String>,
}

/// Each file's lines. Names, indentation and line breaks stay, since checks are fooled by all three.
type Likeness = BTreeMap<String, Vec<String>>;

impl<'a> Screen<'a> {
    pub fn new(project: &'a Project, rule: &'a Rule, most: usize) -> Result<Self, InputError> {
        let files = recipe::rejected(project.tree.folder())?;
        // One that no longer loads can't be proposed again either.
        let rejected = files.iter().filter_map(|(id, file)| project.loader().load(id, file).ok());
        let rejected: Vec<Mutant> = rejected.filter(|mutant| mutant.rule == rule.id).collect();
        let catalog = project.catalog()?;
        let best = project.pairs.iter().filter(|pair| pair.rule == rule.id).min_by_key(|pair| pair.rank());
        let forms = |pair| catalog.plain(pair).into_iter().chain(catalog.others(pair).0);
        let generated: Vec<Mutant> = best.into_iter().flat_map(forms).collect();

        let stored = project.stored.iter().map(|mutant| &**mutant).filter(|mutant| mutant.rule == rule.id);
        let known = stored.chain(&generated).map(|mutant| (mutant, ""));
        let known = known.chain(rejected.iter().map(|mutant| (mutant, ", which was rejected")));
        let known = known.filter(|(mutant, _)| mutant.stale.is_none());
        let known = known.map(|(mutant, fate)| (likeness(&mutant.change), format!("`{}`{fate}", mutant.id))).collect();
        // An entry left behind in accepted.toml would excuse a new mutant of the same id.
        let accepted = project.accepted.iter().filter_map(|entry| entry.mutant.as_ref());
        let ids = project.stored.iter().map(|mutant| &mutant.id).chain(accepted).chain(files.iter().map(|(id, _)| id));
        Ok(Self {
            project,
            rule,
            most,
            rejected,
            generated,
            known,
            taken_ids: ids.map(|id| id.to_lowercase()).collect(),
        })
    }

    pub(super) fn sort_out(&mut self, blocks: &[Block]) -> (Vec<Candidate>, Vec<Attempt>) {
        let (mut candidates, mut dropped) = (Vec::new(), Vec::new());
        for (number, block) in (1..).zip(blocks) {
            let admitted = match block.is_closed {
                false => Err(InputError::new("the reply ends before the block does")),
                true if candidates.len() == self.most => {
                    Err(InputError::new(format!("it is past the limit of {} for one round", self.most)))
                }
                true => self.admit(&block.text),
            };
            match admitted {
                Ok(candidate) => candidates.push(candidate),
                Err(InputError { message, help, .. }) => {
                    let why = Vec::from_iter([message].into_iter().chain(help)).join("; ");
                    dropped.push(Attempt::Dropped { place: format!("block {number}"), why: clipped(&[&why]) });
                }
            }
        }
        (candidates, dropped)
    }

    fn admit(&mut self, text: &str) -> Result<Candidate, InputError> {
        let unparsed =
            |error: InputError| InputError { message: format!("it does not parse: {}", error.message), ..error };
        let proposed = Recipe::from(TomlFile::new("reply", text).parse::<StoredFile>().map_err(unparsed)?);
        if proposed.rule != self.rule.id {
            return Err(InputError::new(format!("it is for the rule `{}`, not `{}`", proposed.rule, self.rule.id)));
        }
        let id = recipe::free_id(&slug(&proposed.description), |id| self.taken_ids.contains(id));
        // Only a rule on names, which has no places, has a reason to go without a control.
        let control = proposed.control.filter(|_| self.generated.is_empty());
        let file = Recipe { origin: Origin::Llm, pending: true, control, ..proposed }.file(&id);
        let mutant = self.project.loader().load(&id, &TomlFile::from_reader(file.text.as_bytes(), &file.name)?)?;
        if let Some(why) = &mutant.stale {
            return Err(InputError::new(format!("it does not apply: {why}")));
        }
        if let Some(twin) = self.known.get(&likeness(&mutant.change)) {
            return Err(InputError::new(format!("it repeats {twin}")));
        }
        self.known.insert(likeness(&mutant.change), format!("`{id}`"));
        self.taken_ids.insert(id);
        Ok(Candidate { mutant: Arc::new(mutant), file })
    }
}

fn likeness(change: &Change) -> Likeness {
    let lines = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        text.lines().map(str::trim_end).filter(|line| !line.is_empty()).map(str::to_owned).collect()
    };
    change.files.iter().map(|file| (file.path.clone(), lines(&file.after()))).collect()
}

fn slug(description: &str) -> String {
    let lower = description.to_lowercase();
    let words = lower.split(|character: char| !character.is_ascii_alphanumeric());
    let telling = words.filter(|word| !["", "a", "an", "the"].contains(word)).take(ID_WORDS);
    let words: Vec<&str> = telling.map(|word| &word[..word.len().min(ID_WORD_LENGTH)]).collect();
    if words.is_empty() { "proposed".to_owned() } else { words.join("-") }
}
