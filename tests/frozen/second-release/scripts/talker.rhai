// Opens the library's boxes when it is sent a message, and keeps the answer.
import "ui" as ui;
import "options" as options;
import "high_scores" as high_scores;

let answer = ();

fn say(look) { ui::say("One two three four five six seven eight nine ten eleven twelve", look); }
fn ask(look) { this.answer = ui::ask("Stay?", ["Yes", "No"], look); }
fn menu(look) { this.answer = ui::menu(["Map", ["Gold", 12], "Rest", "Quit"], look); }
fn settings(look) { options::open(look); }
fn score(points) { this.answer = high_scores::add(points, #{ paper: 3 }); }
fn table(look) { high_scores::show(look); }

fn chat() {
    ui::say("Hi");
    let asked = ui::ask("Tea?", ["Yes", "No"]);
    let picked = ui::menu(["Milk", "Lemon"]);
    high_scores::show();
    this.answer = [asked, picked];
}
