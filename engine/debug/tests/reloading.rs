use super::*;
use crate::session::Direction;

const SCRIPT: &str = "fn update(dt) {\n let speed = 1;\n this.x += speed;\n game.score += 1;\n}";

#[test]
fn a_save_while_stopped_tries_the_step_again_and_the_breakpoint_follows_its_line() {
    let mut trial = Trial::of(SCRIPT, &[when(4, "step_number() == 3")]);
    trial.save(&format!("// Faster.\n{}", SCRIPT.replace("speed = 1", "speed = 50")));
    assert_eq!([trial.place(), trial.look("[this.x, speed, game.score]")], ["update:5 @3", "[53.0, 50, 3]"]);
}

#[test]
fn with_no_breakpoint_in_the_way_it_stops_at_the_start_of_the_same_function() {
    let script = format!("{SCRIPT}\nfn late_update(dt) {{\n let a = 1;\n let b = 2;\n}}");
    let mut trial = Trial::of(&script, &[when(8, "step_number() == 3")]);
    trial.session.debugger().set_traps(Vec::new(), Vec::new());
    assert_eq!(trial.save(&script.replace("a = 1", "a = 5")).place(), "late_update:7 @3");
}

#[test]
fn a_fix_for_an_error_plays_on_from_the_same_step() {
    let broken = SCRIPT.replace("game.score += 1", "if this.x > 2 { game.scroe += 1; }");
    let mut trial = Trial::of(&broken, &[]);
    assert_eq!(trial.place(), "update:4 @2");
    trial.save(SCRIPT);
    let world = &trial.session.timeline().unwrap().host.world;
    assert!(
        trial.session.stop().is_none()
            && world.step > 100
            && world.entities[0].position.x == world.step as f64
    );
}

#[test]
fn a_save_while_stopped_in_init_begins_again_whether_or_not_that_failed() {
    let script = "fn init() {\n this.x = 1;\n this.y = [][0];\n}";
    let mut trial = Trial::of(script, &[at(3)]);
    assert!(matches!(trial.stop().reason, Reason::Breakpoint(..)));
    assert!(matches!(trial.go(Stride::Continue).stop().reason, Reason::Error(_)));
    assert_eq!(trial.save(&script.replace("[][0]", "2")).place(), "init:3 @start");
    assert_eq!(trial.save(&script.replace("[][0]", "2").replace("x = 1", "x = 8")).look("this.x"), "8.0");
}

#[test]
fn the_past_is_shown_in_the_code_that_ran_then() {
    let mut trial = Trial::of(SCRIPT, &[at(4)]);
    trial.go(Stride::Continue).go(Stride::Continue);
    trial.save(&format!("\n\n{}", SCRIPT.replace("speed = 1", "speed = 50")));
    assert_eq!([trial.command(DebugCommand::RunBack).place(), trial.look("speed")], ["update:4 @1", "1"]);
    assert_eq!(
        [trial.command(DebugCommand::StepBack).go(Stride::Over).place(), trial.look("speed")],
        ["update:4 @1", "1"]
    );
    assert_eq!([trial.go(Stride::Continue).place(), trial.look("speed")], ["update:6 @1", "50"]);
}

#[test]
fn the_windows_own_keys_carry_the_debugger_along() {
    let mut trial = Trial::of(SCRIPT, &[when(4, "step_number() % 5 == 4")]);
    trial.session.run_command(Command::StartScrubbing(Direction::Back));
    trial.session.run_command(Command::StopScrubbing);
    assert_eq!(trial.settle().place(), "update:2 @3");
    trial.session.run_command(Command::Resume);
    assert_eq!(trial.settle().place(), "update:4 @4");
    trial.session.run_command(Command::Resume);
    assert_eq!(trial.settle().place(), "update:4 @9");
    trial.session.run_command(Command::Restart);
    assert_eq!(trial.settle().place(), "update:4 @4");
}
