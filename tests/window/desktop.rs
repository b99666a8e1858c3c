//! A private X server with a window manager, and a user's hands and eyes on it.

use std::ops::Deref;
use std::os::unix::fs::FileExt;
use std::process::Command;

use crate::common::{PROGRAM, Run, Sandbox, has, wait_for, wait_until};
use crate::process::Process;

pub const SCREEN: [u32; 2] = [1280, 720];
pub const BLACK: [u8; 3] = [0, 0, 0];
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];

/// A blue 320×180 game whose one entity has the behaviour `main`.
pub const MANIFEST: &str = r##"title = "Trial"
size = [320, 180]
background = "#0000ff"
[scene.play]
entities = [{ behaviours = ["main"], x = 100, y = 90 }]
"##;

/// With no frame and at the origin, a window's pixels are the screen's.
const OPENBOX_SETTINGS: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
<theme><keepBorder>no</keepBorder></theme><applications>
<application class="*"><decor>no</decor><position force="yes"><x>0</x><y>0</y></position></application>
</applications></openbox_config>"#;

pub struct Desktop {
    pub display: String,
    _servers: [Process; 2],
    sandbox: Sandbox,
}

impl Deref for Desktop {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Desktop {
    /// With [`MANIFEST`] and `script` in the folder `game`. `None` if the tools are not installed.
    pub fn with_game(script: &str) -> Option<Self> {
        has(&["Xvfb", "openbox", "xdotool", "wmctrl"]).then_some(())?;
        let sandbox = Sandbox::new(&[("game/game.toml", MANIFEST), ("game/scripts/main.rhai", script)]);
        sandbox.write("openbox.xml", OPENBOX_SETTINGS);

        let [width, height] = SCREEN;
        let arguments =
            format!("-displayfd 1 -nolisten tcp -nocursor -fbdir . -screen 0 {width}x{height}x24");
        let server = Process::start(&sandbox, sandbox.command("Xvfb").args(arguments.split(' ')));
        let display = format!(":{}", server.prints(""));

        let mut openbox = sandbox.command("openbox");
        openbox.args(["--sm-disable", "--config-file", "openbox.xml", "--startup", "echo ready"]);
        let manager =
            Process::start(&sandbox, openbox.env("DISPLAY", &display).env("HOME", sandbox.path("")));
        manager.prints("ready");
        Some(Self { display, _servers: [manager, server], sandbox })
    }

    /// `arguments` are parted by spaces.
    pub fn on_display(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.command(program);
        command.env("DISPLAY", &self.display).args(arguments.split_whitespace());
        command
    }

    /// Opens the game in a 640×360 window, with no sound.
    pub fn play(&self, flags: &str) -> Window {
        self.open(&mut self.on_display(PROGRAM, &format!("run game --mute --scale 2 {flags}")))
    }

    /// Returns once the new window has focus.
    pub fn open(&self, command: &mut Command) -> Window {
        let before = self.focused();
        let process = Process::start(self, command);
        let id = wait_for("a window", || self.focused().filter(|id| Some(id) != before.as_ref()));
        Window { process, id }
    }

    fn focused(&self) -> Option<String> {
        let run = Run::from(self.on_display("xdotool", "getactivewindow").output().unwrap());
        (run.status == Some(0)).then(|| run.out.trim().into())
    }

    /// A second window, which takes the focus and is too small to hide anything.
    pub fn open_another(&self) -> Window {
        self.write("other/game.toml", "size = [16, 16]\n[scene.empty]\nentities = []\n");
        self.open(&mut self.on_display(PROGRAM, "run other --mute --scale 1"))
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        Run::from(self.on_display("xdotool", arguments).output().unwrap()).succeeds();
    }

    /// Presses and lets go of each of `keys` in turn.
    pub fn tap(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    pub fn type_text(&self, text: &str) {
        // xdotool would type a line feed, which is not the Enter key.
        Run::from(self.on_display("xdotool", "type --").arg(text.replace('\n', "\r")).output().unwrap())
            .succeeds();
    }

    /// As the close button would.
    #[track_caller]
    pub fn close(&self, window: Window) -> Run {
        Run::from(self.on_display("wmctrl", &format!("-i -c {}", window.id)).output().unwrap()).succeeds();
        window.process.ends()
    }

    pub fn save_script(&self, script: &str) {
        self.write("game/scripts/main.rhai", script);
    }

    /// Xvfb keeps its screen in an XWD file: a header, a colour table, then rows of BGRX.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let file = std::fs::File::open(self.path("Xvfb_screen0")).unwrap();
        let word = |at: u32| {
            let mut bytes = [0; 4];
            file.read_exact_at(&mut bytes, at.into()).unwrap();
            bytes
        };
        let [header_bytes, row_bytes, colors] = [0, 48, 76].map(|at| u32::from_be_bytes(word(at)));
        let [blue, green, red, _] = word(header_bytes + 12 * colors + y * row_bytes + 4 * x);
        [red, green, blue]
    }

    #[track_caller]
    pub fn shows(&self, x: u32, y: u32, color: [u8; 3]) {
        wait_until(&format!("{color:?} at ({x}, {y})"), || self.pixel(x, y) == color);
    }

    /// An error's banner is dark red, across the top of the window.
    #[track_caller]
    pub fn shows_banner(&self) {
        wait_until("the banner", || matches!(self.pixel(2, 2), [64..128, ..48, ..64]));
    }

    /// The timeline is a dark strip along the bottom of the window.
    #[track_caller]
    pub fn pause(&self) {
        self.shows(1, 358, BLUE);
        self.tap("F6");
        wait_until("the timeline", || self.pixel(1, 358) != BLUE);
    }
}

pub struct Window {
    pub process: Process,
    pub id: String,
}

impl Deref for Window {
    type Target = Process;

    fn deref(&self) -> &Process {
        &self.process
    }
}
