//! What shows over the game, and when a frame is needed.

use super::*;

#[test]
fn what_a_reload_cuts_loose_is_reported_and_stays_on_screen() {
    let mut trial = Trial::of(r#"fn init() { this.every(1, "tick"); } fn tick() { this.x += 1; }"#);
    trial.save("");
    let notice = "a timer no longer calls `tick`, as scripts/main.rhai no longer has it";
    assert_eq!(trial.effects_but_sound(), ["notice: reloaded main.rhai", &format!("report: {notice}")]);
    trial.wait(300);
    assert_eq!(trial.session.inspector.notice.as_deref(), Some(notice));
}

#[test]
fn a_busy_frame_names_its_work_and_the_next_frame_takes_that_away() {
    let painted = |overlay: &DrawList| {
        let mut frame = Frame::default();
        Painter::default().paint(overlay, &mut frame);
        frame
    };
    let mut trial = Trial::of(WALKER);
    trial.session.receive(UserInput::Resized([320, 160]));
    trial.session.run_command(Command::Announce(Ok("earlier news".into())));
    let mut overlay = DrawList::default();
    trial.session.frame(&mut overlay);
    let before = painted(&overlay);
    assert!(trial.session.is_check_due() && !trial.session.has_new_frame());

    trial.session.busy_frame("loading", &mut overlay).unwrap();
    let busy = painted(&overlay);
    assert!(trial.session.has_new_frame());
    trial.session.frame(&mut overlay);
    assert!(painted(&overlay) == before && busy != before);

    trial.session.run_command(Command::ShowProgress("loading".into()));
    trial.session.frame(&mut overlay);
    assert!(painted(&overlay) == busy);
}

#[test]
fn a_notice_shows_for_its_time_and_a_still_game_needs_no_new_frame() {
    let mut trial = Trial::of(WALKER);
    let mut overlay = DrawList::default();
    trial.session.receive(UserInput::Resized([640, 320]));
    trial.tap("f6");
    trial.session.run_command(Command::Announce(Ok("saved".into())));
    trial.session.frame(&mut overlay);
    let with_notice = overlay.covered_pixels();
    trial.wait(120);
    assert!(!trial.session.has_new_frame());
    assert!((trial.session.seconds_to_next_tick().unwrap() - 0.5).abs() < 1e-9);
    trial.wait(31);
    assert!(trial.session.has_new_frame());
    trial.session.frame(&mut overlay);
    assert!(overlay.covered_pixels() < with_notice);
}
