//! The methods of word lists.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{Lua, Table, Value};
use smallvec::SmallVec;

use super::bag::reading::with_pieces;
use super::binder::Binder;
use super::loading::read;
use crate::chance::Grain;
use crate::lua::fault::Fault;
use crate::lua::handle::Handle;
use crate::lua::objects::{Brought, Lexicons};
use crate::lua::shared::Shared;
use crate::lua::texts::{Room, too_much};
use crate::mods::decode;
use crate::primitives::lexicon::{Lexicon, Rack, Search, english_index};

const MOST_LETTER_BYTES: usize = 1_000_000;
const MOST_LISTS: usize = 20;
const STEPS_PER_SEARCH: u64 = 2000;

pub fn bind(host: &Binder, methods: &Binder) -> mlua::Result<()> {
    host.add("english", |_, _, ()| {
        english_index()
            .ok_or("This copy of the game has no English word list. To have one, call sporran.lexicon().")?;
        Ok(Handle::Lexicon(0))
    })?;
    host.add("lexicon", load)?;

    methods.add("contains", |_, shared, (handle, word): (Handle, String)| {
        let (lexicons, index) = ready(shared, handle, "contains")?;
        Ok(lexicons.get(index).contains(&word))
    })?;
    methods.add("spell", |lua, shared, (handle, word, tiles): (Handle, String, Value)| {
        with_faces(shared, handle, "spell", &tiles, |lexicon, faces| match lexicon.spell(&word, faces) {
            Ok(used) => Ok((Some(lua.create_sequence_from(used.into_iter().map(|at| faces[at]))?), None)),
            Err(why) => Ok((None, Some(why.to_string()))),
        })
    })?;
    methods.add("words", |lua, shared, (handle, tiles, limits): (Handle, Value, Option<Table>)| {
        let search = search(shared, limits)?;
        with_faces(shared, handle, "words", &tiles, |lexicon, faces| {
            Ok(lua.create_sequence_from(lexicon.words(&rack(lexicon, faces)?, &search))?)
        })
    })?;
    methods.add("longest", |lua, shared, (handle, tiles, limits): (Handle, Value, Option<Table>)| {
        let search = search(shared, limits)?;
        with_faces(shared, handle, "longest", &tiles, |lexicon, faces| {
            Ok(lexicon
                .longest(&rack(lexicon, faces)?, &search)
                .map(|word| lua.create_string(word))
                .transpose()?)
        })
    })
}

/// A mod's list is indexed at its first use, which is not held against the mod's steps.
fn ready(shared: &Shared, handle: Handle, method: &str) -> Result<(Lexicons, usize), Fault> {
    let Handle::Lexicon(index) = handle else { return Err(handle.lacks(method).into()) };
    let lexicons = shared.host.borrow().lexicons.clone();
    if index > 0 && !lexicons.0[index - 1].is_indexed.replace(true) {
        shared.guard.unmetered(|| lexicons.get(index).len());
    }
    Ok((lexicons, index))
}

fn load(
    _: &Lua,
    shared: &Shared,
    (index, file, tiles, fold): (usize, String, Table, Table),
) -> Result<Handle, Fault> {
    if shared.host.borrow().lexicons.0.len() >= MOST_LISTS {
        return Err(format!("At most {MOST_LISTS} word lists can be loaded.").into());
    }
    let mut room = Room::default();
    let tiles = room.copy_list(&tiles)?;
    let copy = |pair: mlua::Result<_>| -> Result<_, Fault> {
        let (from, to) = pair?;
        Ok((room.copy(&from)?, room.copy(&to)?))
    };
    let mut fold = fold.pairs().map(copy).collect::<Result<Vec<_>, _>>()?;
    fold.sort();
    let tiles: Vec<&str> = tiles.iter().map(String::as_str).collect();
    let fold: Vec<(&str, &str)> = fold.iter().map(|(from, to)| (from.as_str(), to.as_str())).collect();
    let lexicon = shared.guard.unmetered(|| -> Result<_, Fault> {
        let (shown, bytes) = read(shared, index, &file)?;
        Ok(Lexicon::from_list(decode(&shown, &bytes)?, &tiles, &fold)
            .map_err(|error| format!("{shown}: {error}"))?)
    })?;
    let mut host = shared.host.borrow_mut();
    Rc::make_mut(&mut host.lexicons.0).push(Rc::new(Brought { lexicon, is_indexed: Cell::new(false) }));
    Ok(Handle::Lexicon(host.lexicons.0.len()))
}

fn search(shared: &Shared, limits: Option<Table>) -> mlua::Result<Search> {
    shared.guard.spend(STEPS_PER_SEARCH);
    let mut search = Search::default();
    if let Some(limits) = limits {
        search.min_tiles = limits.get::<Option<usize>>("shortest")?.unwrap_or(search.min_tiles);
        search.max_rarity = limits.get::<Option<u8>>("rarest")?.unwrap_or(search.max_rarity);
    }
    Ok(search)
}

fn rack(lexicon: &Lexicon, faces: &[&str]) -> Result<Rack, String> {
    lexicon.rack(faces.iter().copied()).map_err(|error| error.to_string())
}

/// Tiles are a draw, a list of faces, or letters in one string.
fn with_faces<T>(
    shared: &Shared,
    handle: Handle,
    method: &str,
    tiles: &Value,
    use_faces: impl FnOnce(&Lexicon, &[&str]) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let (lexicons, index) = ready(shared, handle, method)?;
    let lexicon = lexicons.get(index);
    let faces: Vec<String> = match (Handle::of(tiles), tiles) {
        (Some(draw), _) => {
            return with_pieces(&mut shared.host.borrow_mut(), draw, None, Grain::Pieces, |set, pieces| {
                use_faces(lexicon, &pieces.iter().map(|&piece| set.id(piece)).collect::<SmallVec<[_; 16]>>())
            });
        }
        (None, Value::Table(faces)) => Room::default().copy_list(faces)?,
        (None, Value::String(letters)) if letters.as_bytes().len() > MOST_LETTER_BYTES => {
            return Err(too_much());
        }
        (None, Value::String(letters)) => letters.to_string_lossy().chars().map(String::from).collect(),
        _ => {
            return Err(
                format!("`{method}` needs tiles: a draw, a list of faces, or letters in quotes.").into()
            );
        }
    };
    use_faces(lexicon, &faces.iter().map(String::as_str).collect::<Vec<_>>())
}
