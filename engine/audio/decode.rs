//! Recorded sound (WAV, Ogg Vorbis, MP3, FLAC) as stereo frames at its own rate, looped to the sample.

use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rodio::Source as _;

use super::{Reader, Source, StereoSample, cut_short, kind, read_at, unreadable};
use crate::fault::{Result, fail, guarded};
use crate::limits;

#[derive(Clone)]
pub struct EncodedAudio {
    source: Arc<dyn Source>,
    pub rate: u32,
    pub frames: u64,
}

struct Decoder {
    samples: rodio::Decoder<Box<dyn Reader>>,
    channels: u16,
    position: u64,
}

impl Decoder {
    fn open(source: &dyn Source) -> Result<Self> {
        let mut reader = source.open().map_err(unreadable)?;
        let length = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
        reader.rewind().map_err(unreadable)?;
        let builder = rodio::Decoder::builder().with_data(reader).with_byte_len(length).with_gapless(true);
        let samples = builder.build().map_err(|_| kind::unknown())?;
        Ok(Self { channels: samples.channels().get(), samples, position: 0 })
    }
}

impl Iterator for Decoder {
    type Item = StereoSample;

    fn next(&mut self) -> Option<StereoSample> {
        const SIDE: f32 = std::f32::consts::FRAC_1_SQRT_2;
        let mut frame = [0.0; 2];
        for channel in 0..self.channels {
            // A float file can hold NaN, which would silence the limiter for good.
            let sample = Some(self.samples.next()?).filter(|sample| sample.abs() < 1e3).unwrap_or(0.0);
            let gains = match (self.channels, channel) {
                (1, _) => [1.0, 1.0],
                (_, 0) => [1.0, 0.0],
                (_, 1) => [0.0, 1.0],
                (3 | 5.., 2) => [SIDE, SIDE],
                (6.., 3) => [0.0, 0.0],
                (5, 3) | (4 | 6.., 2 | 4 | 6) => [SIDE, 0.0],
                _ => [0.0, SIDE],
            };
            frame = [frame[0] + sample * gains[0], frame[1] + sample * gains[1]];
        }
        self.position += 1;
        Some(frame)
    }
}

impl EncodedAudio {
    /// The sound starts at the byte `start`.
    pub fn open(source: Arc<dyn Source>, start: u64) -> Result<Self> {
        guarded(|| {
            let source = if start == 0 { source } else { Arc::new(Rest { whole: source, start }) };
            let source = with_container_depth(source).map_err(unreadable)?;
            let is_length_known = check_container(&mut source.open().map_err(unreadable)?, start)?;
            let decoder = Decoder::open(&*source)?;
            let rate = decoder.samples.sample_rate().get();
            if !(1000..=768_000).contains(&rate) {
                fail!("its sample rate is {rate} Hz; rates from 1,000 to 768,000 Hz can be played");
            }
            let most = limits::MUSIC_SECONDS * u64::from(rate);
            let frames = match decoder.samples.total_duration().filter(|_| is_length_known) {
                Some(duration) => (duration.as_secs_f64() * f64::from(rate)).round() as u64,
                None => decoder.take(most as usize + 1).count() as u64,
            };
            match frames {
                0 => fail!("the file holds no sound"),
                _ if frames > most => {
                    fail!("it lasts more than the limit of {}", limits::shown::MUSIC_SECONDS)
                }
                _ => {}
            }
            let recording = Self { source: source.clone(), rate, frames };
            recording.check_ending().map(|()| recording)
        })
    }

    /// MP3 and FLAC show a cut only by running out before the length in their header.
    fn check_ending(&self) -> Result<()> {
        let mut magic = [0; 4];
        self.source.open().and_then(|mut reader| reader.read_exact(&mut magic)).map_err(unreadable)?;
        let near_end = self.frames.saturating_sub(5000);
        let is_whole = matches!(&magic, b"RIFF" | b"OggS")
            || self.decoder_at(near_end, 0).is_some_and(|mut rest| rest.next().is_some());
        if is_whole { Ok(()) } else { Err(cut_short()) }
    }

    /// Decoding is exact and seeking is quick, so it seeks only past `exact_until`.
    fn decoder_at(&self, frame: u64, exact_until: u64) -> Option<Decoder> {
        let mut decoder = Decoder::open(&*self.source).ok()?;
        if frame > exact_until {
            match decoder.samples.try_seek(Duration::from_secs_f64(frame as f64 / f64::from(self.rate))) {
                Ok(()) => decoder.position = frame,
                Err(_) => decoder = Decoder::open(&*self.source).ok()?,
            }
        }
        while decoder.position < frame {
            decoder.next()?;
        }
        Some(decoder)
    }

    /// Plays from the frame `start` to the end, or round `repeat` for ever.
    pub fn play(
        &self,
        start: u64,
        repeat: Option<Range<u64>>,
    ) -> impl Iterator<Item = StereoSample> + Send + use<> {
        const WINDING_SPEED: u64 = 64;
        let recording = self.clone();
        let end = repeat.as_ref().map_or(self.frames, |repeat| repeat.end);
        let mut playing = guarded(|| Ok(self.decoder_at(start, u64::from(self.rate)))).ok().flatten();
        let mut waiting: Option<Decoder> = None;
        std::iter::from_fn(move || {
            let decoder = playing.as_mut()?;
            let frame = if decoder.position < end { decoder.next() } else { None };
            let Some(repeat) = &repeat else { return frame };
            // The next pass is wound to the loop's start a little at a time, so the seam costs nothing.
            // A decoder is large, so it is opened only when twice the time that this takes is left.
            if frame.is_some() && end - decoder.position >= repeat.start / (WINDING_SPEED / 2) {
                return frame;
            }
            if frame.is_none() {
                playing = None;
            }
            if waiting.is_none() {
                waiting = Decoder::open(&*recording.source).ok();
            }
            let next_pass = waiting.as_mut()?;
            let behind = repeat.start - next_pass.position;
            let catch_up = if frame.is_some() { behind.min(WINDING_SPEED) } else { behind };
            next_pass.take(catch_up as usize).for_each(drop);
            frame.or_else(|| {
                playing = waiting.take();
                playing.as_mut()?.next()
            })
        })
    }
}

/// A file without its first bytes, or a reader of one.
struct Rest<T> {
    whole: T,
    start: u64,
}

impl Source for Rest<Arc<dyn Source>> {
    fn open(&self) -> std::io::Result<Box<dyn Reader>> {
        let mut rest = Rest { whole: self.whole.open()?, start: self.start };
        rest.rewind()?;
        Ok(Box::new(rest))
    }
}

impl Read for Rest<Box<dyn Reader>> {
    fn read(&mut self, bytes: &mut [u8]) -> std::io::Result<usize> {
        self.whole.read(bytes)
    }
}

impl Seek for Rest<Box<dyn Reader>> {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        let to =
            if let SeekFrom::Start(at) = to { SeekFrom::Start(at.saturating_add(self.start)) } else { to };
        Ok(self.whole.seek(to)?.saturating_sub(self.start))
    }
}

/// The decoder would read 24-bit samples in four bytes each as if they were packed. They are 32-bit
/// samples with a spare byte, so the header is made to say that.
fn with_container_depth(source: Arc<dyn Source>) -> std::io::Result<Arc<dyn Source>> {
    let mut reader = source.open()?;
    let mut bytes = Vec::new();
    (&mut reader).take(36).read_to_end(&mut bytes)?;
    let is_wav = bytes.get(8..16) == Some(b"WAVEfmt ");
    if !matches!(bytes[..], [.., channels, 0, _, _, _, _, _, _, _, _, block, 0, 24, 0] if is_wav && bytes.len() == 36 && block / 4 == channels)
    {
        return Ok(source);
    }
    bytes[34] = 32;
    reader.take(limits::FILE_BYTES as u64).read_to_end(&mut bytes)?;
    Ok(Arc::new(Arc::<[u8]>::from(bytes)))
}

/// Refuses a WAV or Ogg file that is cut short, and says whether the header's length can be trusted.
/// Tags of `tag_bytes` came before it.
fn check_container(reader: &mut dyn Reader, tag_bytes: u64) -> Result<bool> {
    const WINDOW: u64 = 1 << 17;
    let length = reader.seek(SeekFrom::End(0)).map_err(unreadable)?;
    let mut read_at = |offset: u64| read_at(reader, offset, WINDOW as usize);
    let head = read_at(0)?;
    match head.first_chunk() {
        None => Err(cut_short()),
        Some(b"RIFF") => {
            let mut at = 12;
            while let Some(&[a, b, c, d, e, f, g, h]) = read_at(at)?.first_chunk() {
                let size = u64::from(u32::from_le_bytes([e, f, g, h]));
                if [a, b, c, d] == *b"data" {
                    // A recorder that writes to a pipe cannot go back to fill in the size.
                    let is_open_ended = size >= 0x7fff_0000;
                    return if is_open_ended || at + 8 + size <= length {
                        Ok(!is_open_ended)
                    } else {
                        Err(cut_short())
                    };
                }
                at += 8 + size.next_multiple_of(2);
                if size == 0 && !a.is_ascii_graphic() {
                    break;
                }
            }
            Err(cut_short())
        }
        Some(b"OggS") => {
            let tail = read_at(length.saturating_sub(WINDOW))?;
            let is_last_page = |at: usize| {
                let page = &tail[at..];
                let sizes = page.get(27..27 + usize::from(*page.get(26)?))?;
                let size = 27 + sizes.len() + sizes.iter().map(|&size| usize::from(size)).sum::<usize>();
                Some(page.starts_with(b"OggS") && page[5] & 4 != 0 && size <= page.len())
            };
            let is_whole = (0..tail.len()).rev().any(|at| tail[at] == b'O' && is_last_page(at) == Some(true));
            if is_whole { Ok(true) } else { Err(cut_short()) }
        }
        Some(b"fLaC") => Ok(true),
        // Without this header an MP3's length is only an estimate.
        Some(_) => {
            let header = head
                .array_windows::<16>()
                .find(|header| header.starts_with(b"Xing") || header.starts_with(b"Info"));
            match header {
                Some(&[.., flags, _, _, _, _, a, b, c, d])
                    if flags & 3 == 3
                        && flags < 16
                        && u64::from(u32::from_be_bytes([a, b, c, d])) > length + tag_bytes =>
                {
                    Err(cut_short())
                }
                _ => Ok(header.is_some()),
            }
        }
    }
}
