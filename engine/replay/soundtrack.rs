//! The sound of a run, mixed in step with it and not with any clock.

use crate::audio::{Mixer, MixerCommand, SAMPLE_RATE, StereoSample};

/// Commands in order, each with the step that it sounds from.
#[derive(Clone, Default)]
pub struct Soundtrack(pub Vec<(u64, MixerCommand)>);

impl Soundtrack {
    /// Gives `sink` exactly `steps` steps of sound, a step at a time.
    pub fn mix<E>(
        &self,
        steps: u64,
        fps: u32,
        mut sink: impl FnMut(&[StereoSample]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut mixer = Mixer::default();
        let mut block = Vec::new();
        let mut commands = self.0.iter().peekable();
        let frames_before = |step: u64| step * u64::from(SAMPLE_RATE) / u64::from(fps);
        (0..steps).try_for_each(|step| {
            while let Some((_, command)) = commands.next_if(|&&(at, _)| at <= step) {
                mixer.apply(command.clone().into());
            }
            block.resize((frames_before(step + 1) - frames_before(step)) as usize, [0.0; 2]);
            mixer.fill(&mut block);
            sink(&block)
        })
    }
}
