//! Whether a name can be changed without changing what the game does.

use super::{Index, Meaning, Occurrence, occurrences};
use crate::assets::Root;
use crate::fault::{Fault, Location, Result, fail, is_in_word, is_plain_name};
use crate::limits;
use crate::script::{CAMERA_PROPERTIES, GLOBALS, Hook, api, builtin_functions};
use crate::world::Property;

/// Whether the engine reads or gives it as a map's key, as far as its manual tells.
fn is_engines_key(name: &str) -> bool {
    let docs = api::natives().map(|native| native.doc).chain(Hook::ALL.iter().map(|hook| hook.doc()));
    let mut code_words = docs
        .flat_map(|doc| doc.split('`').skip(1).step_by(2))
        .flat_map(|code| code.split(|c| !is_in_word(c)));
    api::natives().any(|native| native.options.contains(&name))
        || CAMERA_PROPERTIES.contains(&name)
        || builtin_functions().iter().any(|(builtin, _)| builtin.trim_start_matches("get$") == name)
        || code_words.any(|word| word == name)
}

/// What `name` must not be, for a thing with that meaning.
fn check_not_reserved(name: &str, meaning: Meaning) -> Result<()> {
    match meaning {
        Meaning::Function(_) | Meaning::Message if Hook::ALL.iter().any(|hook| hook.name() == name) => {
            fail!("`{name}` is a hook, which the engine calls by that name")
        }
        Meaning::Field { .. } if Property::ALL.iter().any(|property| property.name() == name) => {
            fail!("`{name}` is a property of every entity")
        }
        _ => Ok(()),
    }
}

impl Index {
    /// Gives all that a rename must change.
    pub fn renamable(&self, of: &Occurrence) -> Result<Vec<&Occurrence>> {
        let name = &of.name;
        check_not_reserved(name, of.meaning)?;
        let all = self.references(of);
        let is_field = matches!(of.meaning, Meaning::Field { .. } | Meaning::GameField);
        let may_be_a_key =
            all.iter().any(|other| other.meaning == Meaning::Field { is_surely_an_entitys: false });
        let can_be_looked_up = is_field || matches!(of.meaning, Meaning::Function(_) | Meaning::Message);
        if of.meaning == Meaning::Text {
            fail!(
                "`{name}` may be the name of a file, a tag or anything else, so it cannot be renamed from here"
            );
        } else if of.meaning == Meaning::Engine
            || !all.iter().any(|other| other.is_declaration || other.is_assigned || other.is_key)
        {
            fail!("`{name}` is not defined in this game");
        } else if let Some(other) = all.iter().find(|other| self.files[other.file].id.root == Root::Library) {
            let file = self.files[other.file].id.name();
            return Err(Fault::new(format!("`{name}` is in the library's {file} too"))
                .help("copy that into the game's scripts first"));
        } else if may_be_a_key && is_engines_key(name) {
            fail!("`{name}` is also a key of the engine's own maps, and some of its uses here may be that");
        } else if all.iter().all(|other| other.is_key) {
            fail!(
                "`{name}` is a key that is never read by that name, so something must look it up as it runs"
            );
        }
        self.check_whole(name, &all)?;
        if can_be_looked_up {
            self.check_not_looked_up(name, all.iter().any(|other| other.is_key))?;
        }
        Ok(all)
    }

    fn placed(&self, fault: Fault, occurrence: &Occurrence) -> Fault {
        let file = &self.files[occurrence.file];
        fault.at(|| Location::at_byte(file.id.name(), &file.text, occurrence.range.start))
    }

    /// A mistake such as an open string can hide uses of a name.
    fn check_whole(&self, name: &str, all: &[&Occurrence]) -> Result<()> {
        let is_local = matches!(all[0].meaning, Meaning::Local { .. });
        let files = self.files.iter().enumerate().filter(|&(index, file)| {
            file.id.path.ends_with(".rhai") && file.text.contains(name) && (!is_local || index == all[0].file)
        });
        files.into_iter().try_for_each(|(_, file)| {
            file.check_syntax().map_err(|fault| fault.prefixed(format!("mend {} first", file.id.name())))
        })
    }

    /// For a field's or a function's name. `is_key` is whether it is to change as a map's key.
    fn check_not_looked_up(&self, name: &str, is_key: bool) -> Result<()> {
        let refuse = |why: String, at| Err(self.placed(Fault::new(why).help("rename it by hand"), at));
        let named = |is_wanted: fn(&Occurrence) -> bool| self.named(name).find(|other| is_wanted(other));
        let key = named(|other| other.is_key);
        let method = named(|other| other.is_member && matches!(other.meaning, Meaning::Function(_)));
        let entry = named(|other| {
            other.is_key || (other.is_assigned && matches!(other.meaning, Meaning::Field { .. }))
        });
        let listing = ["keys", "values", "actions"]
            .into_iter()
            .find_map(|lister| self.named(lister).find(|other| other.is_called));
        let table = named(|other| other.meaning == Meaning::Text && other.is_declaration);
        if let Some(loose) = self.occurrences.iter().find(|other| other.may_come_to_name(name)) {
            refuse(format!("this string may come to name `{name}` as the game runs"), loose)
        } else if let Some(method) = method.filter(|_| entry.is_some()) {
            refuse(format!("this may call the function `{name}`, or a map's closure of that name"), method)
        } else if let Some(listing) = listing.filter(|_| key.is_some()) {
            refuse(format!("`{name}` is a map's key, and this may list it as the game runs"), listing)
        } else if let Some(table) = table.filter(|_| is_key) {
            refuse(format!("`{name}` is a map's key, which may be looked up by this name"), table)
        } else if let Some(file) = self.asset_naming(name) {
            Err(Fault::new(format!("`{name}` is in {file} too")).help("rename it there, and here by hand"))
        } else {
            Ok(())
        }
    }

    /// A map's objects can set fields, and a data file can hold any name.
    fn asset_naming(&self, name: &str) -> Option<String> {
        const QUOTING: [&str; 9] = ["tmx", "tmj", "tx", "tj", "tsx", "tsj", "ldtk", "ldtkl", "json"];
        const PLAIN: [&str; 4] = ["toml", "txt", "csv", "tsv"];
        let names = self.folders.names_under(Root::Game, "assets/", 4);
        names.into_iter().map(|name| format!("assets/{name}")).find(|path| {
            let ending = path.rsplit('.').next().unwrap_or("").to_lowercase();
            let text = || {
                let file = self.folders.game_file(path);
                file.and_then(|file| self.folders.read_text(&file, limits::FILE_BYTES)).unwrap_or_default()
            };
            if QUOTING.contains(&ending.as_str()) {
                text().contains(&format!("\"{name}\""))
            } else {
                PLAIN.contains(&ending.as_str()) && text().split(|c| !is_in_word(c)).any(|word| word == name)
            }
        })
    }

    /// As [`renamable`](Self::renamable), if `new` would then stand for the same thing and for nothing else.
    pub fn rename(&self, of: &Occurrence, new: &str) -> Result<Vec<&Occurrence>> {
        let all = self.renamable(of)?;
        if !is_plain_name(new) || GLOBALS.contains(&new) {
            return Err(Fault::new(format!("`{new}` cannot be a name"))
                .help("use letters, digits and _, and no keyword"));
        }
        check_not_reserved(new, of.meaning)?;
        let is_in_its_files = |other: &Occurrence| all.iter().any(|own| own.file == other.file);
        let is_taken = self.named(new).any(|other| match (of.meaning, other.meaning) {
            (Meaning::Field { .. }, Meaning::Field { .. }) | (Meaning::GameField, Meaning::GameField) => true,
            (Meaning::Function(_) | Meaning::Message, Meaning::Message)
            | (Meaning::Message, Meaning::Function(_)) => true,
            (Meaning::Function(_), Meaning::Function(_)) => {
                is_in_its_files(other) || all.iter().any(|own| own.meaning == Meaning::Message)
            }
            (own, others) => own == others,
        });
        let changed = self.file_whose_meaning_changes(&all, new).filter(|_| !is_taken);
        if let Some(file) =
            changed.map(|file| &self.files[file].id).filter(|file| file.path.ends_with(".toml"))
        {
            // The parser gives the place of only the first.
            return Err(Fault::new(format!(
                "`{}` is in several headers or dotted keys of {}",
                of.name,
                file.name()
            ))
            .help("rename it by hand"));
        }
        if new != of.name && (is_taken || changed.is_some()) {
            return Err(
                Fault::new(format!("`{new}` already means something else here")).help("choose another name")
            );
        }
        Ok(all)
    }

    /// Reads each file again as it would be, to see if one name would hide another.
    fn file_whose_meaning_changes(&self, renamed: &[&Occurrence], new: &str) -> Option<usize> {
        // A local is known by its place among the occurrences, since its place in the text moves.
        let meanings = |file: usize, text: &str| {
            let found = occurrences(file, self.files[file].id.path.ends_with(".toml"), text, &mut |_| None);
            let meaning = |occurrence: &Occurrence| match occurrence.meaning {
                Meaning::Local { file, declared_at } => Meaning::Local {
                    file,
                    declared_at: found.partition_point(|other| other.range.start < declared_at),
                },
                other => other,
            };
            Vec::from_iter(found.iter().map(meaning))
        };
        renamed.chunk_by(|a, b| a.file == b.file).find_map(|in_file| {
            let file = in_file[0].file;
            let mut text = self.files[file].text.clone();
            in_file.iter().rev().for_each(|occurrence| text.replace_range(occurrence.range.clone(), new));
            (meanings(file, &text) != meanings(file, &self.files[file].text)).then_some(file)
        })
    }
}
