//! Carries the mixer to the sound device through rodio. With no device, the game goes on in silence.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::time::Duration;

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::report_to_stderr;
use crate::audio::{Cue, Mixer, MixerCommand, SAMPLE_RATE, StereoSample};
use crate::fault::Fault;

/// The device holds two of these: 21 ms in all.
const DEVICE_FRAMES: u32 = 512;
const BLOCK_FRAMES: usize = 128;

#[derive(Default)]
struct Shared {
    mixer: Mutex<Mixer>,
    has_returned: AtomicBool,
}

pub struct Speaker(Arc<Shared>);

impl Speaker {
    /// The device is opened on another thread, so that a slow one does not hold up the first frame.
    pub fn start() -> Self {
        let shared = Arc::<Shared>::default();
        let weak = Arc::downgrade(&shared);
        std::thread::spawn(move || keep_playing(&weak));
        Self(shared)
    }

    pub fn play(&self, command: MixerCommand) {
        let cue = Cue::from(command);
        if let Ok(mut mixer) = self.0.mixer.lock() {
            mixer.apply(cue);
        }
    }

    /// True once after a device has come back, as the music is then behind.
    pub fn has_returned(&self) -> bool {
        self.0.has_returned.swap(false, Relaxed)
    }
}

fn keep_playing(shared: &Weak<Shared>) {
    // ALSA would print eight lines of its own for a missing device.
    #[cfg(target_os = "linux")]
    let mut _alsa_messages;
    let mut has_played = false;
    let mut has_warned = false;
    while shared.strong_count() > 0 {
        #[cfg(target_os = "linux")]
        (_alsa_messages = alsa::Output::local_error_handler());
        let (lost, wait_for_loss) = mpsc::sync_channel(1);
        let Some(sink) = open(lost) else {
            if !std::mem::replace(&mut has_warned, true) {
                let trouble =
                    if has_played { "the sound device has gone" } else { "there is no sound device" };
                report_to_stderr(&Fault::new(format!("{trouble}; playing on in silence")).warning());
            }
            std::thread::sleep(Duration::from_secs(3));
            continue;
        };
        if let Some(shared) = shared.upgrade() {
            shared.has_returned.store(has_played || has_warned, Relaxed);
        }
        sink.mixer().add(MixerSource {
            shared: shared.clone(),
            block: [[0.0; 2]; BLOCK_FRAMES],
            taken: 2 * BLOCK_FRAMES,
        });
        has_played = true;
        // A busy machine can make a good device fail too, so it is gone only if it will not open again.
        let _ = wait_for_loss.recv();
        drop(sink);
        std::thread::sleep(Duration::from_millis(50));
    }
}

fn open(lost: mpsc::SyncSender<()>) -> Option<MixerDeviceSink> {
    // A lost device calls this in a busy loop, so it must be cheap.
    let on_error = move |error: rodio::cpal::Error| {
        if error.kind() != ErrorKind::Xrun {
            let _ = lost.try_send(());
        }
    };
    let mut attempts = [(true, true), (false, true), (false, false)].into_iter().filter_map(
        |(has_our_format, has_short_buffer)| {
            let mut builder = DeviceSinkBuilder::from_default_device().ok()?;
            if has_our_format {
                builder =
                    builder.with_sample_rate(NonZero::new(SAMPLE_RATE)?).with_channels(NonZero::new(2)?);
            }
            if has_short_buffer {
                builder = builder.with_buffer_size(BufferSize::Fixed(DEVICE_FRAMES));
            }
            builder.with_error_callback(on_error.clone()).open_stream().ok()
        },
    );
    attempts.next().map(|mut sink| {
        sink.log_on_drop(false);
        sink
    })
}

/// The one endless source that rodio plays.
struct MixerSource {
    shared: Weak<Shared>,
    block: [StereoSample; BLOCK_FRAMES],
    taken: usize,
}

impl Iterator for MixerSource {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK_FRAMES {
            self.shared.upgrade()?.mixer.lock().ok()?.fill(&mut self.block);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.block.as_flattened()[self.taken - 1])
    }
}

impl rodio::Source for MixerSource {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> rodio::ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> rodio::SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
