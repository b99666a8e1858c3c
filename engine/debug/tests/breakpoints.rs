use super::*;

const COUNTER: &str = r#"const LIMIT = 3;
let hp = 10;
fn update(dt) {
    // A comment.
    let n = step_number();
    this.hp -= 1;
    if n >= LIMIT { print(`late ${n}`); }
    print("end");
}"#;

#[test]
fn it_stops_before_the_statement_in_every_step() {
    let mut trial = Trial::of(COUNTER, &[at(6)]);
    assert_eq!([trial.place(), trial.locals(), trial.look("this.hp")], ["update:6 @0", "dt=0.1 n=0", "10"]);
    trial.go(Stride::Continue);
    assert_eq!([trial.place(), trial.look("this.hp * LIMIT + n")], ["update:6 @1", "28"]);
}

#[test]
fn a_line_with_no_statement_gives_the_next_and_the_top_level_is_refused() {
    let trial = Trial::unstarted(COUNTER);
    let game = trial.load().unwrap();
    let placed = |spec| {
        trial
            .breakpoint(&game, &spec)
            .map_or_else(|fault| fault.message.clone(), |own| format!("{}:{}", own.line, own.column))
    };
    assert_eq!([3, 4, 6, 7].map(|line| placed(at(line))), ["5:5", "5:5", "6:5", "7:5"]);
    assert_eq!(placed(BreakpointSpec { column: Some(10), ..at(7) }), "7:21");
    assert!(placed(at(2)).contains("top level") && placed(at(9)).contains("no statement"));
    assert!(placed(when(5, "n >")).starts_with("`n >`"));
    assert!(placed(BreakpointSpec { hits: Some("often".into()), ..at(5) }).contains("not a hit count"));
}

#[test]
fn a_condition_chooses_the_hit_and_one_that_fails_stops_and_says_so() {
    assert_eq!(Trial::of(COUNTER, &[when(6, "n == 4 && this.hp == 6")]).place(), "update:6 @4");
    let trial = Trial::of(COUNTER, &[when(6, "this.hpp > 1")]);
    assert!(
        trial.place() == "update:6 @0" && trial.explanation().contains("the condition `this.hpp > 1` failed")
    );
}

#[test]
fn hits_are_counted_where_the_condition_holds_and_going_back_takes_them_back() {
    let counted =
        |hits: &str, spec| Trial::of(COUNTER, &[BreakpointSpec { hits: Some(hits.into()), ..spec }]);
    assert_eq!(counted("3", when(6, "n % 2 == 1")).place(), "update:6 @5");
    assert_eq!(
        counted("> 2", at(6)).places(DebugCommand::GoOn(Stride::Continue), 2),
        ["update:6 @3", "update:6 @4"]
    );
    let mut trial = counted("% 4", at(6));
    assert_eq!(
        trial.places(DebugCommand::GoOn(Stride::Continue), 3),
        ["update:6 @7", "update:6 @11", "update:6 @15"]
    );
    assert_eq!(trial.places(DebugCommand::RunBack, 2), ["update:6 @11", "update:6 @7"]);
    assert_eq!(trial.go(Stride::Continue).place(), "update:6 @11");
}

#[test]
fn log_messages_and_prints_come_once_each_in_their_order() {
    let log =
        BreakpointSpec { log: Some("hp {this.hp}, { #{ a: n }.a } {nope} {".into()), ..when(8, "n == 3") };
    let mut trial = Trial::of(COUNTER, &[log, when(6, "n == 4")]);
    assert_eq!(trial.printed[..3], ["end"; 3]);
    assert!(
        trial.printed[3] == "late 3"
            && trial.printed[4].starts_with("hp 6, 3 <")
            && trial.printed[4].ends_with("> {")
    );
    assert_eq!(trial.printed[5..], ["end"]);
    trial.printed.clear();
    trial.places(DebugCommand::GoOn(Stride::Over), 3);
    assert_eq!(trial.printed, ["late 4"]);
    trial.go(Stride::Over);
    assert_eq!(trial.printed, ["late 4", "end"]);
}

#[test]
fn init_and_draw_can_be_stopped_in() {
    let script = "fn init() {\n print(1);\n print(2);\n}\nfn draw() {\n fill_rect(0, 0, 1, 1, \"red\");\n}";
    let mut trial = Trial::of(script, &[at(3), at(6)]);
    assert_eq!((trial.place(), trial.printed.join(" ")), ("init:3 @start".into(), "1".into()));
    assert_eq!(trial.places(DebugCommand::GoOn(Stride::Continue), 2), ["draw:6 @0", "draw:6 @1"]);
    assert_eq!(trial.printed, ["1", "2"]);
    assert_eq!(trial.places(DebugCommand::RunBack, 3), ["draw:6 @0", "init:3 @start", "init:2 @start"]);
    assert_eq!(trial.stop().reason, Reason::StartOfHistory);
}

#[test]
fn looking_cannot_change_the_run() {
    let script = "let items = [1];\nfn bump() { this.x += 1; }\nfn update(dt) {\n let n = rand_int(0, 1000000);\n game.score += n;\n}";
    let mut trial = Trial::of(script, &[when(5, "rand() >= 0.0")]);
    for change in [
        "this.x = 5",
        "this.items.push(2)",
        "bump()",
        "create(\"helper\", 0, 0)",
        "this.destroy()",
        "save(\"a\", 1)",
        "draw_pixel(0, 0, 1)",
    ] {
        assert!(trial.look(change).contains("the debugger only looks"), "{change}: {}", trial.look(change));
    }
    assert!(trial.look("n = 1").contains("constant") && trial.look("loop {}").contains("limit"));
    for _ in 0..5 {
        trial.look("print(rand())");
        trial.go(Stride::Continue);
    }
    let mut plain = crate::step::start(trial.session.game().unwrap(), &Start::default()).unwrap();
    crate::step::tests::play(&mut plain, 5);
    assert_eq!(crate::step::dump(&trial.session.timeline().unwrap().host), crate::step::dump(&plain));
    assert!(trial.printed.is_empty());
}

#[test]
fn an_error_stops_at_its_statement_with_its_locals_and_not_at_one_that_is_caught() {
    let script = r#"fn pick(items, index) {
        let offset = 1;
        items[index + offset]
    }
    fn update(dt) {
        try { pick([], 0); } catch { }
        let list = ["a", "b", "c"];
        print(pick(list, step_number()));
    }"#;
    let mut trial = Trial::of(script, &[]);
    assert_eq!(
        [trial.place(), trial.locals()],
        ["pick:3 update:8 @2", r#"items=["a", "b", "c"] index=2 offset=1"#]
    );
    assert!(trial.explanation().contains("out of bounds") && trial.look_in(1, "list.len()") == "3");
    assert_eq!(trial.go(Stride::Continue).place(), "pick:3 update:8 @2");
    assert_eq!(
        trial.places(DebugCommand::StepBack, 3),
        ["pick:3 update:8 @2", "pick:2 update:8 @2", "update:8 @2"]
    );
    assert_eq!(trial.printed, ["b", "c"]);
}

#[test]
fn a_fault_of_the_engines_own_stops_in_its_phase() {
    let trial = Trial::of("fn init() { change_scene(\"play\"); }", &[]);
    assert!(
        trial.explanation().contains("the scene changed more than") && trial.place() == "start @start",
        "{}",
        trial.place()
    );
}

#[test]
fn a_value_on_loan_to_a_method_shows_under_both_its_names() {
    let script = "fn hurt() {\n this.hp -= 1;\n this.hp\n}\nfn update(dt) {\n game.foes[1].hurt();\n game.foes.for_each(|| {\n this.hp += 10;\n this.hp += 1;\n });\n}";
    let mut trial = Trial::of(script, &[at(3), at(9)]);
    assert_eq!([trial.look("this"), trial.look("game.foes")], ["#{ hp: 5 }", "[#{ hp: 5 }, #{ hp: 5 }]"]);
    trial.go(Stride::Continue).go(Stride::Continue);
    assert_eq!(
        [trial.place(), trial.look("game.foes")],
        ["closure:9 update:7 @0", "[#{ hp: 16 }, #{ hp: 15 }]"]
    );
}

#[test]
fn a_script_that_a_function_pointer_to_send_runs_has_its_whole_stack() {
    let script = "fn hear() {\n print(1);\n}\nfn update(dt) {\n try { Fn(\"send\").call(this, \"hear\"); } catch { print(2); }\n}";
    let trial = Trial::of(script, &[at(2)]);
    assert_eq!((trial.place(), trial.printed.len()), ("hear:2 update:5 @0".into(), 0));
}

#[test]
fn a_watch_has_the_this_that_the_script_would_have() {
    let script = "let speed = 10;\nfn faster() {\n this.hp += this.speed;\n}\nfn update(dt) {\n game.foes.for_each(|| {\n this.hp += this.speed;\n this.faster();\n });\n game.hero.faster();\n}";
    let mut trial = Trial::of(script, &[when(7, "this.speed == 10"), at(3)]);
    assert_eq!([trial.place(), trial.look("[this.hp, this.speed]")], ["closure:7 update:6 @0", "[5, 10]"]);
    trial.go(Stride::Continue);
    assert_eq!(trial.look("[this.hp, this.speed]"), "[15, 10]");
    // A method of a map has only the map.
    trial.places(DebugCommand::GoOn(Stride::Continue), 3);
    assert_eq!([trial.place(), trial.look("[this.hp, this.speed]")], ["faster:3 update:10 @0", "[3, ()]"]);
}

#[test]
fn a_callback_in_a_watch_has_its_item_as_this_and_its_faults_blame_no_script() {
    let mut trial = Trial::of(COUNTER, &[at(6)]);
    assert_eq!(trial.look("game.foes.map(|| this.hp)"), "[5, 6]");
    assert_eq!(trial.look("[1, 2].map(|| this * 2)"), "[2, 4]");
    assert_eq!(trial.look("[1, 2].map(|item| this.hp + item)"), "[11, 12]");
    let stop = trial.session.stop_mut().unwrap();
    let frame = stop.frames[0].clone();
    assert_eq!(stop.host.look("[1].map(|item| item.nonsense)", Some(&frame)).unwrap_err().location, None);
    assert!(stop.host.look("this.hp", None).unwrap_err().message.contains("no script is running"));
}

#[test]
fn a_log_message_may_have_a_brace_in_a_string() {
    let log = BreakpointSpec { log: Some(r#"{"}" + n}!"#.into()), ..at(6) };
    assert_eq!(Trial::of(COUNTER, &[log, at(7)]).printed, ["}0!"]);
}
