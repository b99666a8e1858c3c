//! Tells what kind of sound a file holds. A decoder would search any file for something that it knows, and
//! play noise if it found it in the middle of another format.

use super::tracker::Format;
use super::{Reader, cut_short, read_at};
use crate::fault::{Fault, Result};

/// How far into a file the first frame of an MP3 may be, after any tags.
const MP3_REACH: usize = 1 << 20;
/// Enough for every signature.
const HEAD: usize = 4096;

pub enum Kind {
    /// WAV, Ogg, FLAC or MP3, which starts at this byte.
    Recorded(u64),
    /// The same, for MIDI.
    Midi(u64),
    Module(Format),
}

/// Bytes, where they stand, and what a file that has them is.
const FOREIGN: &[(usize, &[u8], &str)] = &[
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (0, b"TTA1", "True Audio"),
    (0, b"tBaK", "TAK"),
    (0, b"OFR ", "OptimFROG"),
    (0, b"ajkg", "Shorten"),
    (0, b"MPCK", "Musepack"),
    (0, b"qoaf", "QOA"),
    (0, b"caff", "Core Audio (CAF)"),
    (0, b".snd", "Sun AU"),
    (0, b"Creative Voice", "Creative VOC"),
    (0, b"#!AMR", "AMR"),
    (0, b"\x0b\x77", "AC-3"),
    (0, b"\x7f\xfe\x80\x01", "DTS"),
    (0, b"\xff\xf1", "AAC"),
    (0, b"\xff\xf9", "AAC"),
    (0, b"\xff\xfc", "MP2"),
    (0, b"\xff\xfd", "MP2"),
    (0, b"\xff\xf4", "MP2"),
    (0, b"\xff\xf5", "MP2"),
    (4, b"ftyp", "MPEG-4 (M4A or MP4)"),
    (0, b"\0\0\x01\xba", "an MPEG video"),
    (0, b"\x30\x26\xb2\x75", "Windows Media"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"FLV\x01", "a Flash video"),
    (0, b"RF64", "an RF64 WAV"),
    (0, b"RIFX", "a big-endian WAV"),
    (0, b"riff", "Wave64"),
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF"),
    (8, b"8SVX", "Amiga IFF"),
    (8, b"AVI ", "an AVI video"),
    (8, b"XWMA", "Windows Media"),
    (8, b"sfbk", "a SoundFont"),
    (28, b"OpusHead", "Ogg Opus"),
    (28, b"Speex", "Ogg Speex"),
    (0, b"NESM\x1a", "NSF"),
    (0, b"SNES-SPC700", "SPC"),
    (0, b"Vgm ", "VGM"),
    (0, b"GBS\x01", "GBS"),
    (0, b"PSID", "SID"),
    (0, b"RSID", "SID"),
    (0, b"MO3", "an MO3 module"),
    (0, b"MTM\x10", "a MultiTracker module"),
    (0, b"MMD", "an OctaMED module"),
    (0, b"OKTASONG", "an Oktalyzer module"),
    (0, b"DBM0", "a DigiBooster module"),
    (0, b"FamiTracker", "a FamiTracker project"),
    (0, b"SVOX", "a SunVox project"),
    (0, b"PK\x03\x04", "a ZIP archive"),
    (0, b"\x1f\x8b", "a gzip archive"),
    (0, b"\x89PNG", "a PNG picture"),
    (0, b"\xff\xd8\xff", "a JPEG picture"),
    (0, b"version https://git-lfs", "a Git LFS pointer"),
];

const CURE: &str = "save it as WAV, Ogg Vorbis, MP3, FLAC, MIDI, MOD, XM, S3M or IT";

pub fn refused(name: &str) -> Fault {
    Fault::new(format!("this is {name}, which is not a kind of sound that can be played")).help(CURE)
}

pub fn unknown() -> Fault {
    Fault::new("this is not a kind of sound that can be played, or it is cut short").help(CURE)
}

pub fn identify(reader: &mut dyn Reader) -> Result<Kind> {
    let mut start = 0;
    let mut head = read_at(reader, 0, HEAD)?;
    if head.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    // Tags are passed over unread, so a damaged one does no harm.
    while let Some(size) = id3_size(&head) {
        start += size;
        head = read_at(reader, start, HEAD)?;
    }
    let has = |at: usize, signature: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(signature));
    if head.len() < 4 {
        return Err(cut_short());
    } else if has(0, b"MThd") {
        return Ok(Kind::Midi(start));
    } else if has(8, b"RMIDdata") {
        return Ok(Kind::Midi(start + 20));
    } else if has(0, b"RIFF") && (has(8, b"WAVE") || head.len() < 12) {
        return foreign_in_wav(&head).map_or(Ok(Kind::Recorded(start)), |name| Err(refused(name)));
    } else if let Some(format) = Format::signed_in(&head).filter(|_| start == 0) {
        return Ok(Kind::Module(format));
    } else if let Some((.., name)) = FOREIGN.iter().find(|&&(at, signature, _)| has(at, signature)) {
        return Err(refused(name));
    } else if has(0, b"OggS") || has(0, b"fLaC") {
        return Ok(Kind::Recorded(start));
    }
    // Tags are often followed by padding, or are wrong about their size.
    let bytes = read_at(reader, start, MP3_REACH)?;
    let is_start =
        |&at: &usize| starts_mp3(&bytes[at..], at == 0) || (start > 0 && bytes[at..].starts_with(b"fLaC"));
    match (0..bytes.len()).find(is_start) {
        Some(at) => Ok(Kind::Recorded(start + at as u64)),
        // The oldest MODs have no signature.
        None if start == 0 => Ok(Kind::Module(Format::UnsignedMod)),
        None => Err(unknown()),
    }
}

fn id3_size(head: &[u8]) -> Option<u64> {
    let &[b'I', b'D', b'3', 2..=4, _, flags, ref size @ ..] = head.first_chunk::<10>()? else { return None };
    let footer = if flags & 0x10 == 0 { 0 } else { 10 };
    Some(10 + footer + size.iter().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7f)))
}

/// The size in bytes of the MP3 frame that starts here, and its sample rate.
fn mp3_frame(bytes: &[u8]) -> Option<(usize, usize)> {
    const KILOBITS: [[usize; 14]; 2] = [
        [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ];
    let &[0xff, version, speeds] = bytes.first_chunk()? else { return None };
    let halvings = [0xfa, 0xf2, 0xe2].iter().position(|&known| known == version & 0xfe)?;
    let rate = [44_100, 48_000, 32_000].get(usize::from(speeds >> 2 & 3))? >> halvings;
    let kilobits = KILOBITS[halvings.min(1)].get(usize::from(speeds >> 4).checked_sub(1)?)?;
    Some(((144_000 >> halvings.min(1)) * kilobits / rate + usize::from(speeds >> 1 & 1), rate))
}

/// Any bytes hold what looks like a frame here and there, but not several that follow one another.
fn starts_mp3(mut bytes: &[u8], may_be_short: bool) -> bool {
    let Some((_, rate)) = mp3_frame(bytes) else { return false };
    for _ in 0..3 {
        match mp3_frame(bytes) {
            Some((size, own_rate)) if own_rate == rate => bytes = bytes.get(size..).unwrap_or_default(),
            _ => return may_be_short && (bytes.len() < 4 || bytes.starts_with(b"TAG")),
        }
    }
    true
}

/// What a WAV file holds, if that is known and cannot be played.
fn foreign_in_wav(head: &[u8]) -> Option<&'static str> {
    let body = |name: &[u8; 4]| head.get(head.array_windows().position(|found| found == name)? + 8..);
    match (u16::from_le_bytes(*body(b"fmt ")?.first_chunk()?), body(b"data").unwrap_or_default()) {
        (0x31, _) => Some("GSM in a WAV file"),
        (0x50 | 0x55, _) => Some("MPEG audio in a WAV file"),
        (0x160..=0x163, _) => Some("Windows Media in a WAV file"),
        // Discs carry these as if they were plain samples.
        (0x92 | 0x2000, _) | (_, [0x72, 0xf8, 0x1f, 0x4e, ..]) => Some("AC-3 in a WAV file"),
        (0x2001, _) | (_, [0xff, 0x1f, 0x00, 0xe8, ..] | [0xfe, 0x7f, 0x01, 0x80, ..]) => {
            Some("DTS in a WAV file")
        }
        _ => None,
    }
}
