//! The way to a real sound device: rodio, ALSA, and a private PulseAudio whose output is recorded.

use std::f64::consts::TAU;

use crate::common::{PROGRAM, Run, has, wait_until};
use crate::desktop::{Desktop, Window};
use crate::process::Process;

const MUSIC_HERTZ: f64 = 400.0;
const EFFECT_HERTZ: f64 = 2000.0;
/// Longer than the three seconds after which the engine looks for a device again.
const STEPS_PAST_A_RETRY: usize = 240;

const JUKEBOX: &str = r#"fn init() { play_music("tone.ogg"); }
fn update(dt) { if triggered("space") { play_sound("beep.wav"); } print("step"); }"#;

/// The music lasts half a second. ALSA knows of no device but the sandbox's own server.
fn jukebox() -> Option<Desktop> {
    has(&["pulseaudio", "parec", "sox"]).then_some(())?;
    let desktop = Desktop::with_game(JUKEBOX)?;
    std::fs::create_dir(desktop.path("game/assets")).unwrap();
    for (name, hertz) in [("tone.ogg", MUSIC_HERTZ), ("beep.wav", EFFECT_HERTZ)] {
        let arguments = format!("-n -r 44100 game/assets/{name} synth 0.5 sine {hertz} vol 0.4");
        Run::from(desktop.on_display("sox", &arguments).output().unwrap()).succeeds();
    }
    let socket = desktop.path("pulse.socket");
    desktop.write("alsa.conf", format!("pcm.!default {{ type pulse server \"unix:{}\" }}", socket.display()));
    Some(desktop)
}

fn audio_command(desktop: &Desktop, program: &str, arguments: &str) -> std::process::Command {
    let mut command = desktop.on_display(program, arguments);
    for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
        command.env(variable, desktop.path(""));
    }
    command.env("PULSE_SERVER", format!("unix:{}", desktop.path("pulse.socket").display()));
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("ALSA_CONFIG_PATH", desktop.path("alsa.conf"));
    command
}

fn play_aloud(desktop: &Desktop) -> Window {
    desktop.open(&mut audio_command(desktop, PROGRAM, "run game --scale 2"))
}

struct SoundServer {
    recorder: Process,
    _server: Process,
}

impl SoundServer {
    fn start(desktop: &Desktop) -> Self {
        let socket = desktop.path("pulse.socket");
        let mut command = audio_command(desktop, "pulseaudio", "-n --exit-idle-time=-1 --use-pid-file=no");
        command.args(["-L", "module-null-sink sink_name=room rate=48000 norewinds=1", "-L"]);
        command.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
        let server = Process::start(desktop, &mut command);
        wait_until("the sound server", || std::os::unix::net::UnixStream::connect(&socket).is_ok());

        let format = "-d room.monitor --format=s16le --rate=48000 --channels=1 --latency-msec=20";
        let recorder = Process::start(desktop, &mut audio_command(desktop, "parec", format));
        wait_until("the recorder", || !recorder.bytes().is_empty());
        Self { recorder, _server: server }
    }

    /// For each fiftieth of a second so far, whether a tone of this pitch was in it.
    fn heard(&self, hertz: f64) -> Vec<bool> {
        let has_tone = |block: &[[u8; 2]]| {
            let mut sine = 0.0;
            let mut cosine = 0.0;
            for (index, &bytes) in block.iter().enumerate() {
                let sample = f64::from(i16::from_le_bytes(bytes)) / 32768.0;
                let phase = TAU * hertz * index as f64 / 48_000.0;
                sine += sample * phase.sin();
                cosine += sample * phase.cos();
            }
            2.0 * f64::hypot(sine, cosine) / block.len() as f64 > 0.1
        };
        self.recorder.bytes().as_chunks().0.chunks_exact(960).map(has_tone).collect()
    }

    fn seconds_of(&self, hertz: f64) -> f64 {
        self.heard(hertz).into_iter().filter(|&is_heard| is_heard).count() as f64 / 50.0
    }
}

#[track_caller]
fn assert_one_warning(run: Run, part: &str) {
    let err = run.succeeds().err;
    assert!(err.lines().count() == 1 && err.starts_with("warning") && err.contains(part), "{err}");
}

#[test]
fn looped_ogg_music_and_an_effect_reach_the_device() {
    let Some(desktop) = jukebox() else { return };
    let server = SoundServer::start(&desktop);
    let game = play_aloud(&desktop);
    wait_until("three turns of the music", || server.seconds_of(MUSIC_HERTZ) > 1.5);
    assert_eq!(server.seconds_of(EFFECT_HERTZ), 0.0);
    desktop.tap("space");
    wait_until("the effect", || server.seconds_of(EFFECT_HERTZ) > 0.2);
    assert_eq!(desktop.close(game).succeeds().err, "");
}

#[test]
fn music_stops_with_a_pause_and_goes_on_after_it() {
    let Some(desktop) = jukebox() else { return };
    let server = SoundServer::start(&desktop);
    let _game = play_aloud(&desktop);
    wait_until("the music", || server.seconds_of(MUSIC_HERTZ) > 0.2);
    desktop.pause();
    wait_until("silence", || server.heard(MUSIC_HERTZ).ends_with(&[false; 25]));
    let before = server.seconds_of(MUSIC_HERTZ);
    desktop.tap("F6");
    wait_until("the music to loop again", || server.seconds_of(MUSIC_HERTZ) > before + 0.7);
}

#[test]
fn with_no_device_there_is_one_warning_and_the_game_goes_on() {
    let Some(desktop) = jukebox() else { return };
    let game = play_aloud(&desktop);
    game.says("warning");
    desktop.tap("space");
    game.prints_more("step", STEPS_PAST_A_RETRY);
    assert_one_warning(desktop.close(game), "no sound device");
}

#[test]
fn device_that_vanishes_gives_one_warning_and_is_used_again_when_it_returns() {
    let Some(desktop) = jukebox() else { return };
    let server = SoundServer::start(&desktop);
    let game = play_aloud(&desktop);
    wait_until("the music", || server.seconds_of(MUSIC_HERTZ) > 0.2);
    drop(server);
    game.says("warning");
    game.prints_more("step", STEPS_PAST_A_RETRY);

    let server = SoundServer::start(&desktop);
    wait_until("the music again", || server.seconds_of(MUSIC_HERTZ) > 0.2);
    assert_one_warning(desktop.close(game), "has gone");
}
