//! The inspector, through clicks and keys in a session's window.

use super::Inspector;
use crate::raster::DrawList;
use crate::replay::Recording;
use crate::script::{DebugShape, Game, Settings};
use crate::session::{Command, Config, Session, SessionKind, UserInput};
use crate::step::tests::scripted;
use crate::step::{self, Start};
use crate::world::{Button, Event};

const MANIFEST: &str = r#"game.hero = { name = "Sir Reginald of the Long Name the Third, Esquire", bag = [{ item = "rope", count = 2 }] }
    prototype.bat = { tags = ["foe"] }
    scene.play.entities = [{ behaviours = ["main"] }, { prototype = "bat" }, { prototype = "bat" }]"#;

const SCRIPT: &str = "let hp = 9;\nfn update(dt) {\n this.x = step_number() + 1;\n if step_number() % 50 == 20 { this.hp -= 1; }\n}";

struct Window(Session);

impl Window {
    fn of(script: &str, steps: u64) -> Self {
        let mut session = Session::new(Config::new(SessionKind::Development));
        let game = Game::load(&scripted(MANIFEST, &[("main", script)]), &Settings::default(), None).unwrap();
        session.start(&game, Recording::new(&Start::default())).unwrap();
        (0..steps).for_each(|_| session.run_command(Command::Step(Vec::new())));
        session.run_command(Command::Pause);
        session.receive(UserInput::Resized([960, 720]));
        let mut window = Self(session);
        window.tap("f1");
        window
    }

    fn inspector(&self) -> &Inspector {
        self.0.inspector()
    }

    fn send(&mut self, event: Event) {
        self.0.receive(UserInput::Event(event));
        self.0.tick();
        self.0.frame(&mut DrawList::default());
    }

    fn tap(&mut self, key: &str) {
        self.send(Event::Down(Button::key(key).unwrap()));
        self.send(Event::Up(Button::key(key).unwrap()));
    }

    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|c| if c == '\n' { self.tap("enter") } else { self.send(Event::Typed(c)) });
    }

    fn click_at(&mut self, x: i64, y: i64) {
        self.send(Event::Mouse(x, y));
        self.tap("mouse_left");
    }

    fn click(&mut self, label: &str, is_on_value: bool) {
        let panel = &self.inspector().panel;
        let row = panel
            .rows
            .iter()
            .position(|row| row.label == label)
            .unwrap_or_else(|| panic!("no {label} in {:?}", self.rows()));
        self.click_at(
            if is_on_value { panel.values_left + 2 } else { panel.area.left + 30 },
            panel.first_top + row as i64 * panel.line + 2,
        );
    }

    fn rows(&self) -> Vec<String> {
        let host = &self.0.timeline().unwrap().host;
        let rows = self.inspector().panel.rows.iter();
        rows.map(|row| format!("{}{}|{}", " ".repeat(row.depth as usize), row.label, row.shown_value(host)))
            .collect()
    }

    fn step(&self) -> u64 {
        self.0.timeline().unwrap().step()
    }
}

#[test]
fn maps_arrays_and_long_strings_open_and_a_part_can_be_changed() {
    let mut window = Window::of(SCRIPT, 0);
    ["hero", "bag", "[0]", "name"].into_iter().for_each(|label| window.click(label, false));
    assert_eq!(
        window.rows()[1..7],
        [
            "game|",
            " hero|map of 2",
            "  bag|array of 1",
            "   [0]|map of 2",
            "    count|2",
            "    item|\"rope\""
        ]
    );
    let name = window.inspector().panel.rows[8..10].iter().map(|row| row.label.as_str());
    assert_eq!(String::from_iter(name), "Sir Reginald of the Long Name the Third, Esquire");
    window.click("count", true);
    window.type_text("40\n");
    assert_eq!(step::dump(&window.0.timeline().unwrap().host)["game"]["hero"]["bag"][0]["count"], 40);
}

#[test]
fn a_huge_array_is_listed_a_page_at_a_time() {
    let mut window = Window::of("fn init() { game.all = []; game.all.pad(100000, 0); }", 0);
    window.click("all", false);
    window.send(Event::Wheel(-1000));
    window.click("99800 more", false);
    window.send(Event::Wheel(-1000));
    assert!(window.rows().contains(&"  [399]|0".into()) && window.rows().contains(&"  99600 more|".into()));
}

#[test]
fn the_filter_goes_by_name_behaviour_or_tag_and_enter_selects_the_first() {
    let mut window = Window::of(SCRIPT, 0);
    window.click_at(900, 8);
    window.type_text("BAT");
    assert_eq!(window.rows(), ["entities|2 of 3 in play", " bat#2|0, 0", " bat#3|0, 0"]);
    window.type_text("#3\n");
    assert_eq!(window.inspector().selected.unwrap().serial(), 3);
    window.click_at(900, 8);
    window.click_at(900, 8);
    (0..5).for_each(|_| window.tap("backspace"));
    window.type_text("foe");
    assert_eq!(window.rows().len(), 3);
}

#[test]
fn an_entity_shows_each_call_that_it_waits_in_with_its_line_and_locals() {
    let mut window =
        Window::of("fn init() {\n let mood = 3;\n rest(2);\n}\nfn rest(seconds) {\n wait(seconds);\n}", 0);
    assert!(window.rows().contains(&" main#1|in init".into()));
    window.click("main#1", false);
    assert_eq!(
        window.rows()[1..6],
        ["waiting|2.00 s", " in init|main.rhai:3", "  mood|3", " in rest|main.rhai:6", "  seconds|2"]
    );
}

#[test]
fn a_long_result_is_all_there_from_its_start_and_earlier_lines_come_back() {
    let mut window = Window::of(SCRIPT, 0);
    window.tap("tab");
    window.type_text("1 + 1\nlet all = []; for n in 0..2000 { all.push(n); } all\n");
    let mut lines = Vec::from_iter(window.inspector().console.shown().map(String::from));
    assert!(lines[0].starts_with("> let all"));
    for _ in 0..10 {
        window.tap("page_down");
        let unseen = Vec::from_iter(
            window
                .inspector()
                .console
                .shown()
                .filter(|line| !lines.iter().any(|seen| seen == line))
                .map(String::from),
        );
        lines.extend(unseen);
    }
    assert_eq!(lines[1..].concat(), format!("{:?}", Vec::from_iter(0..2000)));

    ["up", "up", "home", "delete"].into_iter().for_each(|key| window.tap(key));
    window.type_text("41\n");
    assert_eq!(window.inspector().console.shown().last(), Some("42"));
}

#[test]
fn a_number_is_plotted_at_every_step_and_follows_the_run() {
    let mut window = Window::of(SCRIPT, 130);
    window.click("main#1", false);
    window.click("x", false);
    let plotted = |window: &Window| {
        Vec::from_iter(window.inspector().plot().unwrap().samples.values().map(|value| value.unwrap() as u64))
    };
    assert_eq!(plotted(&window), Vec::from_iter(0..=130));
    window.0.run_command(Command::Seek(40));
    window.0.run_command(Command::TakeOver);
    (0..3).for_each(|_| window.0.run_command(Command::Step(Vec::new())));
    assert_eq!(plotted(&window), Vec::from_iter(0..=43));
}

#[test]
fn f4_goes_back_change_by_change_and_names_the_line() {
    let mut window = Window::of(SCRIPT, 130);
    window.tap("f4");
    assert_eq!(window.step(), 130);
    window.click("main#1", false);
    window.click("hp", true);
    let mut go_back = || {
        window.tap("f4");
        let change = window.inspector().picked.as_ref().unwrap().last_change.as_ref().unwrap();
        (window.step(), change.text.clone(), change.source.clone().unwrap_or_default())
    };
    let line = "4 | if step_number() % 50 == 20 { this.hp -= 1; }";
    assert_eq!(go_back(), (120, "main#1.hp: 7 -> 6, in step 120, by main.rhai:4".into(), line.into()));
    assert_eq!([go_back().0, go_back().0], [70, 20]);
    assert!(go_back().1.starts_with("main#1.hp begins as 9, in the start"));
}

#[test]
fn marks_last_as_long_as_they_are_told_rewind_and_are_no_part_of_the_world() {
    let script = r#"fn update(dt) { debug_text(step_number(), 1, 2); if step_number() == 55 { debug_circle(0, 0, 5, "red", 0.1); } }
        fn draw() { debug_line(0, 0, 9, 9); }"#;
    let mut window = Window::of(script, 70);
    window.tap("f2");
    let mut marks_at = |step| {
        window.0.run_command(Command::Seek(step));
        window.0.frame(&mut DrawList::default());
        let describe = |mark: &crate::script::DebugMark| match &mark.shape {
            DebugShape::Label(text) => text.to_string(),
            DebugShape::Circle(_) => "circle".into(),
            DebugShape::Line(_) => "line".into(),
        };
        Vec::from_iter(window.0.timeline().unwrap().host.debug_marks.iter().map(describe)).join(" ")
    };
    // Step 60 is a keyframe's.
    assert_eq!(
        [62, 61, 60, 56, 55].map(&mut marks_at),
        ["61 line", "circle 60 line", "circle 59 line", "55 circle line", "54 line"]
    );
    let mut unmarked = Window::of("", 55);
    assert_eq!(
        step::dump(&window.0.timeline().unwrap().host),
        step::dump(&unmarked.0.timeline().unwrap().host)
    );
    assert!(window.0.picture() == unmarked.0.picture());
}

#[test]
fn too_many_marks_push_out_the_oldest() {
    let window = Window::of("fn init() { for n in 0..10005 { debug_circle(n, 0, 1); } }", 0);
    let marks = &window.0.timeline().unwrap().host.debug_marks;
    assert_eq!((marks.iter().count(), marks.iter().next().unwrap().at.x), (crate::limits::DEBUG_MARKS, 5.0));
}

#[test]
fn the_whole_game_stays_in_sight_beside_the_panels_and_the_pointer_follows_it() {
    let mut window = Window::of(SCRIPT, 3);
    window.click("main#1", false);
    window.click("x", true);
    let area = window.0.viewport().area;
    let inspector = window.inspector();
    for covered in [inspector.panel.area, inspector.console.area, inspector.picked_areas.whole] {
        assert!(!covered.is_empty() && area.clipped(covered).is_empty(), "{covered:?} is over {area:?}");
    }
    assert_eq!([area.left, area.right], [0, inspector.panel.area.left]);
    window.0.run_command(Command::Resume);
    window.send(Event::Mouse(area.right - 1, area.top));
    window.0.pass_time(0.1);
    window.0.tick();
    window.0.run_command(Command::Evaluate("screen_width() - mouse_x() < 3 && mouse_y() == 0".into()));
    window.0.frame(&mut DrawList::default());
    assert_eq!(window.inspector().console.shown().last(), Some("true"));

    window.tap("f1");
    let area = window.0.viewport().area;
    assert_eq!(area.left + area.right, 960);
}

#[test]
fn every_part_can_be_drawn_in_any_window_with_any_numbers() {
    let script = "let big = 0.0;\nfn update(dt) { this.big = [1e308, -1e308, 0.0][step_number() % 3];
        debug_line(-1e300, 0, 1e300, 1e300); debug_circle(5, 5, 1e300); debug_circle(5, 5, -4); debug_text(\"星\\n星\", 1, 1); }";
    let mut window = Window::of(script, 9);
    window.click("main#1", false);
    window.click("big", true);
    ["f2", "f4"].into_iter().for_each(|key| window.tap(key));
    window.type_text("\"星星星星星星星星星星星星星星星星\"\n星星");
    let mut painter = crate::raster::Painter::new(1);
    for size in [[1, 1], [7, 300], [300, 7], [64, 64], [320, 180], [640, 360], [3840, 2160]] {
        window.0.receive(UserInput::Resized(size));
        let mut overlay = DrawList::default();
        let picture = window.0.frame(&mut overlay);
        painter.present(&picture, window.0.presentation(), &overlay, |_, _| {});
        assert_eq!(overlay.size(), size);
        assert!(window.inspector().panel.area.width() <= size[0] as i64 / 2);
    }
}
