//! Bags and draws as events.

use serde_json::json;

use super::reading::with_pieces;
use crate::chance::Grain;
use crate::lua::fault::Fault;
use crate::lua::handle::Handle;
use crate::lua::host::Host;
use crate::lua::talk::Event;
use crate::primitives::bag::{Piece, PieceSet};

pub fn joined(set: &PieceSet, pieces: &[Piece]) -> String {
    pieces.iter().map(|&piece| set.id(piece)).collect::<Vec<_>>().join(" ")
}

#[inline(never)]
pub fn tell(host: &mut Host, kind: &str, verb: &str, bag: usize, pieces: &[Piece]) -> Result<(), Fault> {
    let bag = &host.objects.bags[bag];
    let (set, total) = (bag.set(), bag.total(pieces));
    let shown: Vec<_> =
        pieces.iter().map(|&piece| json!({ "id": set.id(piece), "value": set.value(piece) })).collect();
    let names = if pieces.is_empty() { "nothing".into() } else { joined(set, pieces) };
    let event = Event::new(kind, format!("{verb} {names}.")).with(json!({ "pieces": shown, "total": total }));
    host.emit(event)
}

pub fn show_bag(host: &mut Host, name: &str, bag: Handle) -> Result<(), Fault> {
    let mut describe = |part: &str| {
        with_pieces(host, bag, Some(part), Grain::Pieces, |set, pieces| {
            let kinds = pieces
                .chunk_by(PartialEq::eq)
                .map(|alike| (set.id(alike[0]), set.value(alike[0]), alike.len()));
            let text: Vec<_> = kinds
                .clone()
                .map(|(id, _, count)| if count > 1 { format!("{id} x{count}") } else { id.into() })
                .collect();
            let data: Vec<_> =
                kinds.map(|(id, value, count)| json!({ "id": id, "value": value, "count": count })).collect();
            let total: i64 = pieces.iter().map(|&piece| set.value(piece)).sum();
            Ok((pieces.len(), total, if text.is_empty() { "none".into() } else { text.join(", ") }, data))
        })
    };
    let ((count, total, inside, pieces), (gone, _, discards, discarded)) =
        (describe("inside")?, describe("discarded")?);
    let text = format!("In the {name}: {count}, worth {total}. {inside}.\nDiscarded: {gone}. {discards}.");
    let data =
        json!({ "name": name, "count": count, "total": total, "pieces": pieces, "discarded": discarded });
    host.emit(Event::new("bag", text).with(data))
}
