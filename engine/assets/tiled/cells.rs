//! The tiles of one layer, in every encoding and compression, whole or in chunks.

use std::io::Read;

use base64::Engine;

use super::node::Node;
use crate::assets::tile_map::check_cells;
use crate::assets::{Content, TileId};
use crate::fault::{Result, guarded, shortened};
use crate::math::PixelRect;

pub fn read(layer: &Node) -> Result<Content> {
    let data = layer.child("data").ok_or_else(|| layer.fault("the layer has no data"))?;
    let area = |node: &Node, placed: bool| {
        let corner = |name| if placed { node.number(name, 0_i32).map(i64::from) } else { Ok(0) };
        Ok(PixelRect::sized(
            corner("x")?,
            corner("y")?,
            node.number("width", 0_u32)?.into(),
            node.number("height", 0_u32)?.into(),
        ))
    };
    let chunks: Vec<(&Node, PixelRect)> =
        data.all("chunk").map(|chunk| Ok((chunk, area(chunk, true)?))).collect::<Result<_>>()?;
    let Some(cells) =
        chunks.iter().map(|(_, area)| area.rect()).reduce(|a, b| a.union(b)).map(|all| all.pixels())
    else {
        // A layer of an infinite map has no chunks until something is painted on it.
        let cells = area(layer, false)?;
        let is_blank = data.text.trim().is_empty() && data.children.is_empty();
        let count = check_cells(cells)?;
        return Ok(Content::Tiles {
            cells,
            ids: if is_blank { vec![TileId(0); count] } else { decode(data, data, count)? },
            loose: None,
        });
    };
    let mut ids = vec![TileId(0); check_cells(cells)?];
    for (chunk, area) in chunks.into_iter().filter(|(_, area)| !area.is_empty()) {
        for (row, y) in
            decode(data, chunk, check_cells(area)?)?.chunks(area.width() as usize).zip(area.top - cells.top..)
        {
            ids[(y * cells.width() + area.left - cells.left) as usize..][..row.len()].copy_from_slice(row);
        }
    }
    Ok(Content::Tiles { cells, ids, loose: None })
}

fn decode(data: &Node, holder: &Node, count: usize) -> Result<Vec<TileId>> {
    let ids: Option<Vec<TileId>> = match data.attribute("encoding") {
        None => holder.all("tile").map(|tile| tile.number("gid", 0).ok().map(TileId)).collect(),
        Some("csv") => {
            holder.text.split(',').take(count + 1).map(|id| id.trim().parse().ok().map(TileId)).collect()
        }
        Some("base64") => {
            let packed = base64::engine::general_purpose::STANDARD
                .decode(holder.text.replace([' ', '\t', '\n'], ""))
                .unwrap_or_default();
            let reader: Option<Box<dyn Read>> = match data.attribute("compression") {
                None => Some(Box::new(&packed[..])),
                Some("zlib") => Some(Box::new(flate2::read::ZlibDecoder::new(&packed[..]))),
                Some("gzip") => Some(Box::new(flate2::read::GzDecoder::new(&packed[..]))),
                Some("zstd") => ruzstd::decoding::StreamingDecoder::new(&packed[..])
                    .ok()
                    .map(|decoder| Box::new(decoder) as _),
                Some(other) => {
                    return Err(data.fault(format!("`{}` compression is not known", shortened(other))));
                }
            };
            let mut bytes = Vec::new();
            // Reading one tile too many is enough to refuse data that unpacks without end.
            let read = guarded(|| {
                Ok(reader.and_then(|reader| reader.take(4 * count as u64 + 4).read_to_end(&mut bytes).ok()))
            })?;
            read.map(|_| bytes.as_chunks().0.iter().map(|&id| TileId(u32::from_le_bytes(id))).collect())
        }
        Some(other) => return Err(data.fault(format!("the `{}` encoding is not known", shortened(other)))),
    };
    ids.filter(|ids| ids.len() == count)
        .ok_or_else(|| holder.fault(format!("the layer's data is damaged: it should hold {count} tiles")))
}
