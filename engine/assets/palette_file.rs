//! Palettes as paint programs save them: lines of hexadecimal, GIMP's, the three kinds of `.pal`, or a picture.

use super::picture::{Picture, Pixels};
use super::store::FOLDER;
use super::{Folders, decode_text};
use crate::fault::{Fault, Location, Result};
use crate::limits;
use crate::raster::{Color, Palette};

pub fn read_palette(folders: &Folders, name: &str) -> Result<Palette> {
    let file = folders.find(FOLDER, name)?.ok_or_else(|| {
        Fault::unknown("palette", name, folders.names(FOLDER))
            .help_or("put the file in the game's assets folder")
    })?;
    folders.decode(&file, |bytes| {
        Palette::new(match bytes {
            _ if Picture::is_one(bytes) => swatches(&Picture::decode(bytes)?.frames[0]),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', chunk @ ..] => {
                let count =
                    chunk.get(10..12).map(|count| usize::from(count[0]) + 256 * usize::from(count[1]));
                let entries = count.and_then(|count| chunk[12..].get(..4 * count));
                entries.ok_or_else(|| Fault::new("the file is cut short"))?.chunks(4).map(opaque).collect()
            }
            _ => match decode_text(&folders.label(&file), bytes) {
                Ok(text) if is_mostly_letters(&text) => listed(&folders.label(&file), &text)?,
                Err(fault) if bytes.iter().all(|&byte| byte >= b'\t') && bytes.len() != 768 => {
                    return Err(fault);
                }
                _ => bare(bytes)?,
            },
        })
    })
}

/// Bare bytes can happen to be valid text.
fn is_mostly_letters(text: &str) -> bool {
    !text.contains(|c: char| c < '\t')
        && 2 * text.chars().filter(char::is_ascii).count() > text.chars().count()
}

fn opaque(bytes: &[u8]) -> Color {
    Color::from_rgba([bytes[0], bytes[1], bytes[2], 255])
}

/// Three bytes a colour, with no header. Photoshop adds how many of its 256 are used.
fn bare(bytes: &[u8]) -> Result<Vec<Color>> {
    let used = match bytes.get(768..) {
        Some(&[high, low, _, _]) => bytes.get(..3 * usize::from(u16::from_be_bytes([high, low]))),
        _ => Some(bytes).filter(|bytes| bytes.len() % 3 == 0),
    };
    let used = used.ok_or_else(|| {
        Fault::new("this is not a kind of palette that can be read")
            .help("save it as .hex, .gpl, .pal or a picture")
    })?;
    // VGA's have six bits a channel.
    let is_vga = bytes.len() == 768 && bytes.iter().all(|&byte| byte < 64);
    let widened = Vec::from_iter(used.iter().map(|&byte| if is_vga { byte << 2 | byte >> 4 } else { byte }));
    Ok(widened.chunks(3).map(opaque).collect())
}

/// A row of equal swatches gives each, so that a colour may come twice. Any other picture gives each colour once.
fn swatches(pixels: &Pixels) -> Vec<Color> {
    let [width, height] = pixels.size();
    let places = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_cut_at = |side: &usize| {
        width % side == 0 && places().all(|(x, y)| pixels.color(x, y) == pixels.color(x / side * side, 0))
    };
    let widest = if height == 1 { 1 } else { width };
    if let Some(side) = (1..=widest).rev().find(is_cut_at) {
        return (0..width).step_by(side).map(|x| pixels.color(x, 0)).collect();
    }
    let mut colors = indexmap::IndexSet::<u32, foldhash::fast::FixedState>::default();
    for color in places().map(|(x, y)| pixels.color(x, y)).filter(|color| color.alpha() > 0) {
        if colors.insert(color.0) && colors.len() > limits::PALETTE_COLORS {
            break;
        }
    }
    colors.into_iter().map(Color).collect()
}

fn listed(file: &str, text: &str) -> Result<Vec<Color>> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    let header = lines.next_if(|(line, _)| ["GIMP Palette", "JASC-PAL"].contains(line)).map(|(line, _)| line);
    let wrong =
        |number: usize, message: &str| Fault::new(message).at(|| Location::new(file, text, number, 1));
    // A version, and then the number of colours.
    let promised = if header == Some("JASC-PAL") { lines.nth(1) } else { None };
    let mut has_alpha = promised.is_some();
    let mut colors = Vec::new();
    for (line, number) in lines {
        let color = match header {
            None if line.starts_with(';') || line.starts_with("# ") => continue,
            None => {
                let digits = line.trim_start_matches('#').trim_start_matches("0x");
                let color = Color::from_bytes(format!("#{digits}").as_bytes());
                // Paint.NET, whose files start with a comment, puts the alpha first.
                let is_alpha_first = digits.len() == 8 && text.trim_start().starts_with(';');
                color
                    .map(|color| if is_alpha_first { Color(color.0.rotate_left(8)) } else { color })
                    .ok_or("expected a colour in hexadecimal, such as ff8000")
            }
            Some(_) if line.starts_with('#') || line.starts_with("Name:") || line.starts_with("Columns:") => {
                continue;
            }
            Some(_) if let Some(channels) = line.strip_prefix("Channels:") => {
                has_alpha = channels.trim() == "RGBA";
                continue;
            }
            Some(_) => {
                let mut parts = line.split_whitespace().map(|part| part.parse::<u8>().ok());
                let [red, green, blue, alpha] = [(); 4].map(|()| parts.next().flatten());
                let alpha = alpha.filter(|_| has_alpha).unwrap_or(255);
                let color = || Some(Color::from_rgba([red?, green?, blue?, alpha]));
                color().ok_or("expected red, green and blue, each from 0 to 255")
            }
        };
        colors.push(color.map_err(|message| wrong(number, message))?);
    }
    match promised {
        Some((count, number)) if count.parse::<usize>().map_or(true, |count| count > colors.len()) => {
            Err(wrong(number, &format!("expected the number of colours, which is {}", colors.len()))
                .help("if the file is cut short, export it again"))
        }
        _ => Ok(colors),
    }
}
