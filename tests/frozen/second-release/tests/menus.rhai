// The library's boxes, options and high scores.
import "ui" as ui;
import "high_scores" as high_scores;

fn opened(message, argument) {
    let talker = create("talker", 0, 0);
    talker.send(message, argument);
    step(2);
    talker
}

fn tap_each(keys) {
    for key in keys {
        tap(key);
        step(3);
    }
}

fn test_talk_is_typed_a_page_at_a_time() {
    opened("say", #{
        name: "Imp", portrait: "imp", place: "top", margin: 20, padding: 3, lines: 1, speed: 100,
        font: "chunky", color: 15, highlight: 11, edge: 9,
    });
    step(3);
    screenshot("say");
    tap_each(["space", "space"]);
    assert(ui::is_open(), "there is another page");
}

fn test_a_question_gives_the_index_of_its_answer() {
    let talker = opened("ask", #{ speed: 0, panel: "panel", border: 2, size: 12, accept: ["y"], sound: "hum" });
    screenshot("ask");
    tap_each(["down", "y"]);
    assert_eq([talker.answer, ui::is_open(), sounds_played()], [1, false, ["hum", "hum"]]);
}

fn test_a_menu_can_be_a_grid_and_be_cancelled() {
    let talker = opened("menu", #{ title: "Camp", columns: 2, selected: 1 });
    screenshot("menu");
    tap_each(["down", "enter"]);
    assert_eq(talker.answer, 3);
    talker = opened("menu", #{ can_cancel: true, back: ["n"], at: [-99, -99], margin: 3 });
    assert_eq([find("ui_box").x, find("ui_box").y], [3, 3]);
    tap_each(["n"]);
    assert_eq(talker.answer, -1);
}

fn test_options_are_saved() {
    change_scene("empty");
    step();
    opened("settings", #{});
    tap_each(["left", "down", "down", "down", "enter", "o", "backspace"]);
    assert_eq([music_volume(), bindings("fire"), bindings("settings")], [0.9, ["o", "pad_x"], ["x"]]);
    assert_eq([load("options", ()).music, ui::is_open()], [0.9, false]);
}

fn test_a_high_score_takes_its_place() {
    save("high_scores", [#{ name: "LOW", score: 10 }]);
    high_scores::enter("TOP", 90);
    assert_eq(high_scores::place_of(50), 1);
    let talker = opened("score", 50);
    tap_each(["m", "i", "d", "enter", "enter"]);
    assert_eq([talker.answer, high_scores::list().map(|entry| entry.name)], [1, ["TOP", "MID", "LOW"]]);
    opened("table", #{});
    screenshot("high_scores");
}

fn test_boxes_follow_each_other_and_need_no_options() {
    let talker = create("talker", 0, 0);
    talker.send("chat");
    step(10);
    tap_each(["enter"]);
    step(10);
    tap_each(["enter", "down", "enter", "enter"]);
    assert_eq([talker.answer, ui::is_open()], [[0, 1], false]);
}
