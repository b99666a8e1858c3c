use super::*;

const BACK: DebugCommand = DebugCommand::RunBack;

const SCRIPT: &str = r#"fn damage() {
    let roll = 1;
    roll
}
fn hurt(amount) {
    this.hp -= amount;
}
fn init() {
    this.y = 7;
    this.tween(#{ alpha: 0.0 }, 0.5);
}
fn update(dt) {
    let n = step_number();
    if n == 4 { game.hero.hp -= damage(); }
    if n == 12 { game.hero.bag.push(3); }
    if n == 13 { game.foes[1].hurt(2); }
    if n == 15 { game.foes.for_each(|| this.hp += 1); }
    if n == 21 { game.hero.hp -= damage(); }
    if n == 22 { this.vx = 10; }
    if n == 24 { this.vx = 0; }
    game.hero.hp += 0;
}"#;

fn watching(path: &str) -> Trial {
    let mut trial = Trial::of(SCRIPT, &[when(13, "step_number() == 35")]);
    trial.watch(path);
    trial
}

#[test]
fn running_back_stops_on_each_statement_that_changed_it_and_then_on_its_making() {
    let mut trial = watching("game.hero.hp");
    assert_eq!(trial.command(BACK).explanation(), "game.hero.hp: 2 -> 1, in step 21, by main.rhai:18");
    assert_eq!([trial.place(), trial.look("game.hero.hp")], ["update:18 @21", "2"]);
    assert_eq!(trial.places(BACK, 2), ["update:14 @4", "start @start"]);
    assert!(
        trial
            .explanation()
            .starts_with("game.hero.hp begins as 3, in the start, by the engine's `start` phase")
    );
    assert_eq!(trial.places(DebugCommand::GoOn(Stride::Continue), 2), ["update:14 @4", "update:18 @21"]);
}

#[test]
fn a_change_by_a_method_or_a_callback_is_found_inside_it() {
    assert_eq!(
        watching("game.hero.bag").command(BACK).explanation(),
        "game.hero.bag: [1, 2] -> [1, 2, 3], in step 12, by main.rhai:15"
    );
    assert_eq!(
        watching("game.foes.1.hp").places(BACK, 3),
        ["closure:17 update:17 @15", "hurt:6 update:16 @13", "start @start"]
    );
    assert_eq!(
        watching("game.foes").places(BACK, 3),
        ["closure:17 update:17 @15", "closure:17 update:17 @15", "hurt:6 update:16 @13"]
    );
}

#[test]
fn a_change_by_the_engine_names_its_phase() {
    let mut trial = watching("this.x");
    assert_eq!(trial.command(BACK).place(), "move @23");
    assert!(
        trial
            .explanation()
            .starts_with("main#1.x: 1.0 -> 2.0, in step 23, by the engine's `move` phase (velocity")
    );
    assert_eq!(watching("this.alpha").command(BACK).place(), "move @4");
    assert_eq!(watching("this.y").command(BACK).place(), "init:9 @start");
}

#[test]
fn a_condition_on_a_watch_passes_over_other_changes() {
    let mut trial = watching("game.hero.hp");
    trial.watches[0].condition = Some("game.hero.hp == 2".into());
    trial.set_traps();
    assert_eq!(trial.command(BACK).place(), "update:14 @4");
}

#[test]
fn a_line_from_the_console_is_named_whether_it_has_just_run_or_lies_in_the_past() {
    let mut trial = watching("game.score");
    trial.session.run_command(Command::Evaluate("game.score = 9".into()));
    assert_eq!([trial.settle().place(), trial.look("game.score")], ["update:13 @35", "9"]);
    assert_eq!(
        trial.command(BACK).explanation(),
        "game.score: 0 -> 9, in step 35, by a reload or the console"
    );
    for _ in 0..30 {
        trial.go(Stride::Over);
    }
    assert!(trial.command(BACK).explanation().contains("in step 35, by the engine's `console` phase"));
}

#[test]
fn a_run_at_full_speed_can_be_searched_between_its_fewer_keyframes() {
    let script = "fn update(dt) {\n if step_number() == 55 { game.score = 7; }\n if step_number() == 115 { throw 1; }\n}";
    let mut trial = Trial::unstarted(script);
    trial.session.start(&trial.load().unwrap(), Recording::new(&Start::default())).unwrap();
    (0..116).for_each(|_| trial.session.step_at_full_speed());
    let kept = trial.session.timeline().unwrap().keyframe_worlds().map(|world| world.step);
    assert_eq!(Vec::from_iter(kept), [0, 40, 80]);
    assert_eq!(trial.watch("game.score").command(DebugCommand::RunBack).place(), "update:2 @55");
}
