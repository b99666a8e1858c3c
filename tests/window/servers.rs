//! X servers as they come, with no window manager.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, ImageFormat};

use crate::common::{PROGRAM, Sandbox, has, wait_until};
use crate::desktop::{Desktop, MANIFEST};
use crate::process::Process;

const GAME: &str = "size = [64, 64]\nbackground = \"#ff8000\"\nscene.play = {}";
const RUN: &str = "rhaster run . --mute --steps 2";

fn with_xvfb_run() -> Option<Sandbox> {
    has(&["xvfb-run", "xauth"]).then(|| Sandbox::new(&[("game.toml", GAME)]))
}

#[test]
fn the_window_opens_every_time_on_a_server_that_resets() {
    let Some(sandbox) = with_xvfb_run() else { return };
    sandbox.shell(&format!("xvfb-run -a sh -ec 'for run in $(seq 20); do {RUN}; done'")).succeeds();
}

#[test]
fn an_absent_input_method_is_passed_over_and_16_bit_colour_is_refused() {
    let Some(sandbox) = with_xvfb_run() else { return };
    // A number apart from the other test's, since `xvfb-run` does not reserve the one that it picks.
    assert_eq!(sandbox.shell(&format!("XMODIFIERS=@im=ibus xvfb-run -n 199 -a {RUN}")).succeeds().err, "");
    sandbox
        .shell(&format!("xvfb-run -n 299 -a -s '-screen 0 640x480x16' {RUN}"))
        .fails_with(&["16-bit colour", "set it to 24"]);
}

#[test]
fn a_30_bit_screen_shows_the_same_colour() {
    let Some(sandbox) = with_xvfb_run() else { return };
    let arguments = "-displayfd 1 -nolisten tcp -nocursor -screen 0 320x240x30".split(' ');
    let server = Process::start(&sandbox, sandbox.command("Xvfb").args(arguments));
    let display = format!(":{}", server.prints(""));
    let (connection, _) = x11rb::connect(Some(&display)).unwrap();
    let _game = Process::start(
        &sandbox,
        sandbox.command(PROGRAM).args(["run", ".", "--mute"]).env("DISPLAY", display),
    );
    let root = connection.setup().roots[0].root;
    // 128 of 255 is 514 of 1023.
    wait_until("orange", || {
        let image =
            connection.get_image(ImageFormat::Z_PIXMAP, root, 160, 120, 1, 1, !0).unwrap().reply().unwrap();
        image.data == (1023_u32 << 20 | 514 << 10).to_ne_bytes()
    });
}

#[test]
fn the_window_has_the_games_icon() {
    let Some(desktop) = Desktop::with_game("") else { return };
    let icon = "icon = 'dot'\nsprite.dot = { rows = ['r'], palette = { r = '#ff0000' } }";
    desktop.write("game/game.toml", format!("{icon}\n{MANIFEST}"));
    let window = desktop.play("");
    let (connection, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    let property = connection.intern_atom(false, b"_NET_WM_ICON").unwrap().reply().unwrap().atom;
    wait_until("the icon", || {
        let request =
            connection.get_property(false, window.id.parse().unwrap(), property, AtomEnum::CARDINAL, 0, 3);
        request.unwrap().reply().unwrap().value32().is_some_and(|numbers| numbers.eq([32, 32, 0xffff_0000]))
    });
}
