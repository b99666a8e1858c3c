//! Writes random programs. They are mostly well typed, so that they run a while before any error.

use crate::math::Rng;

/// Each choice is text in which a capital letter after `$` stands for a further choice.
type Grammar = [(char, &'static [&'static str])];

/// What Rhai as it comes does just as we do.
#[rustfmt::skip]
const PLAIN: &Grammar = &[
    ('I', &[
        "0", "1", "2", "3", "-4", "7", "i", "j", "($I + $I)", "($I - $I)", "($I * $I)", "($I / 3)", "($I / 4)", "($I % 5)", "($I % 8)",
        "($I & 6)", "($I ^ $I)", "(1 << ($I & 3))", "(-$I)", "abs($I)", "min($I, $I)", "$A.len()", "$S.len", "$M.len()", "pair[$I % 2]",
        "grid[$I % 2][$I % 2]", "map.a", "twice($I)", "to_int($F % 99.0)", "(if $B { $I } else { $I })", "(map.none ?? $I)", "sign($F)",
        "down($I % 4)", "(switch $I { 0 => $I, 1 | 2 => $I, 3..6 => 9, _ => $I })", "$A.index_of($I)", "{ let k = $I; k + $I }",
        "$A.reduce(|sum, item| sum + item + j, 0)", "$A.reduce_rev(|sum, item, at| sum * 2 + item - at, $I)", "$A.reduce(|sum| sum + this, 1)",
        "($A.find(|item| item > j) ?? 0)", "($A.find_map(|item, at| if at > 0 { item }) ?? $I)", "$A.index_of(|item| item == j, $I)",
        "$C.call($I)", "call($C, $I)", "apply($C, $I)", "$S.index_of($S)", "$S.index_of('a', $I)", "($A.get($I) ?? -1)", "($M.get($S) ?? 5)",
        "(map.none?.deep.er ?? $I)", "(map?.a ?? $I)", "(nothing?[$I] ?? 2)", "(nothing?.len().abs() ?? 3)", "spot.sum()", "spots[$I % 2].sum()", "first_over($A, $I)",
        "(fussy($I) + 1)", "parse_int(`${$I}`)", "grown($A, $I).len()", "long_way($I, $A)",
    ]),
    ('F', &[
        "0.0", "0.1", "-2.5", "1e-20", "0.30000000000000004", "f", "($F + $F)", "($F - $I)", "($I * $F)", "($F / 3)", "($F % 2.0)", "(2 - $F)",
        "(-$F)", "abs($F)", "floor($F)", "$F.round", "sqrt(abs($F))", "max($F, $I)", "to_float($I)", "$F.fraction()", "($F * PI())",
    ]),
    ('B', &[
        "true", "false", "b", "($I < $I)", "($I >= $I)", "($I == $I)", "($F < $F)", "($F > $I)", "($F <= $F)", "($F == $F)", "($F >= 0.1)",
        "($I != $F)", "($B && $B)", "($B || $B)", "(!$B)", "($B ^ $B)", "($S == $S)", "($S < $S)", "($I in $A)", "($I !in 0..3)", "($S in $M)",
        "($A == $A)", "($X == $X)", "($X != $X)", "($X < $X)", "($M == $M)", "$A.some(|item| item > j)", "$A.all(|| this < 5)", "$S.contains($S)",
        "$S.starts_with($S)", "$S.ends_with('é')", "$I.is_odd", "$A.is_empty()", "($I in $R)",
    ]),
    ('S', &[
        "\"a\"", "\"é\"", "\"\"", "\" a,b a \"", "\"a longer string, of ASCII\"", "s", "($S + $S)", "($S + $I)", "($F + $S)", "($S + $X)", "($X + $S)",
        "`<${$X}>`", "type_of($X)", "$S.to_upper()", "$S.to_lower()", "to_string($F)", "to_debug($X)", "$S.sub_string($I, $I)", "$S.sub_string($I)", "$S.sub_string($R)",
        "($S - \"a\")", "max($S, $S)", "(switch $S { \"a\" => $S, \"é\" if $B => $S, _ => \"z\" })", "$S.split(\",\")[0]", "$M.to_json()",
        "$S.split($I).to_debug()", "$S.split().to_string()", "$S.split_rev($S, $I).to_string()", "$M.keys().to_string()", "`${$S.get($I)}`", "(\"abc\" + $S)[1..3]",
    ]),
    ('A', &[
        "list", "list", "[]", "[$I, $I]", "grid[$I % 2]", "($A + $A)", "$A.map(|item| item * j)", "$A.map($C)", "$A.map(|| this + 1)",
        "$A.filter(|item| item > 0)", "$A.filter(|item, at| at != j)", "$M.values()", "$A.extract($I, $I)", "$A.extract($I)", "$A.extract($R)", "$A.order()",
        "$A.order_desc()", "$A.order(|a, b| a % 3 - b % 3)", "$A.zip($A, |a, b| a - b)", "$A.zip($A, |a, b, at| a + b * at)", "$A.map(\"twice\")",
        "$A.map(|item| pair.filter(|other| other > item).len())", "$A.map(|item| { if item > 2 { return 0; } item })", "spots.map(|one| one.sum())",
        "grown($A, $I)", "map($A, Fn(\"abs\"))",
    ]),
    ('M', &[
        "map", "#{}", "#{ b: $I, a: $I }", "($M + $M)", "$M.filter(|key, value| value > j)", "$M.filter(|key| this > 1)", "$M.map(|key, value| value + key.len())",
    ]),
    ('C', &["twice", "Fn(\"twice\")", "add.curry($I)", "(|x| x + 1)", "(|x| x * j)", "adder($I)", "scale", "Fn(\"abs\")"]),
    ('R', &["(1..3)", "($I..$I)", "($I..=$I)"]),
    ('X', &["$I", "$F", "$B", "$S", "$A", "$M", "()", "'c'", "9223372036854775807", "#{ k: $X }", "[$X]"]),
    ('P', &["i", "j", "pair[$I % 2]", "grid[$I % 2][1]", "map.a", "spot.x", "spots[$I % 2].y"]),
    ('L', &["list", "list", "nest.inner", "nest[\"inner\"]"]),
    ('W', &["s", "nest.word"]),
    ('T', &[
        "$P = $I;", "$P += $I;", "$P -= $I;", "$P *= $I % 3;", "f = $F;", "f *= $F;", "b = $B;", "$W = $S;", "$W += $X;", "map[$S] = $I;", "map.fresh = $I;",
        "$L = $A + [1, 2];", "$L.push($I);", "$L += $A;", "$L += $I;", "$L.insert($I, $I);", "$L.reverse();", "$L.sort();", "$L.sort_desc();", "push(list, $I);",
        "print($L.pop());", "print($L.shift());", "print($L.remove($I));", "$L.truncate($I);", "$L.chop($I);", "$L.pad($I % 9, $I);", "$L.splice($I, $I, $A);",
        "$L.splice($R, $A);", "print($L.drain($I, $I));", "print($L.retain($R));", "print($L.split($I));", "$L.dedup();", "$L.dedup(|a, b| a < b);", "$L.set($I, $I);",
        "$L.append($A);", "$L.sort(|a, b| b - a);", "$L.sort(|a, b| a % 2 < b % 2);", "print($L.retain(|item| item != j));", "print($L.drain(|item, at| at == 1));",
        "$L.for_each(|| this += j);", "$L.for_each(|at| this = at);", "pair.for_each(|| i += this);", "print($L.retain(|| { this += 1; this % 2 == 0 }));",
        "$L.grow($I);", "$L.grow_slowly($I);", "spot.nudge($I);", "spots[$I % 2].nudge($I);", "spots.for_each(|| this.nudge(1));", "$P.double();", "print(counter.step($I));",
        "spot.call(|by| this.x += by, $I);", "map += $M;", "map.mixin($M);", "map.fill_with($M);", "map.set($S, $I);", "print(map.remove(\"b\"));",
        "print(map.retain(|key, value| key == \"a\" || value > 1));", "print(map.drain(|key| { this += 1; key > \"b\" }));", "$W.trim();", "$W.replace($S, $S);", "$W.crop($I, $I);",
        "$W.truncate($I);", "$W.pad($I % 20, \"xé\");", "print($W.pop());", "print($W.pop($I));", "$W.remove('a');", "$W.make_upper();", "$W.set($I, 'é');", "$W.append($X);",
        "grid[0] = [$I, $I];", "let i = $I;", "let list = $A + [3, 4];", "print($X);", "print($X);", "debug($X);", "print(take(nest.spare));",
        "{ let bump = || { i += 1; i }; bump.call(); $T print(bump.call()); }", "{ let all = []; for k in 0..2 { let own = k; all.push(|| [own, k]); } for one in all { print(one.call()); } }",
        "if $B { $T $T }", "if $B { $T } else if $B { $T } else { $T }", "{ $T $T }",
        "for j in 0..$I % 4 { $T if $B { continue; } $T }", "for (item, j) in $A { $T print(item); if $B { break; } }",
        "for k in range(3, 0, -1) { $T print(k); }", "for c in $S { print(c); }", "for c in $S.chars() { print(c); }", "{ let k = 0; while k < 3 && $B { k += 1; if $B { continue; } $T } }",
        "for (item, j) in $I..$X { print(item); if j > 1 { break; } }", "for (item, j) in $X..=$I { print(item); if j > 1 { break; } }",
        "{ let k = range($F, 1e18, 0.5); for (f, turn) in k { if turn > 1 { break; } $T } }", "for (f, turn) in range($F, 2.0, 0.75) { print(f); if turn > 3 { break; } }",
        "{ let k = 0; do { k += 1; $T } until k > 1; }", "{ let k = 0; j = loop { k += 1; $T if k > 1 { break $I; } }; }",
        "switch $X { 1 => { $T } \"a\" => { $T } true => { $T } _ => { $T } }", "if $B && $B && $B { return; }",
        "try { $T if $B { throw $I; } $T } catch (thrown) { print(type_of(thrown)); }", "try { try { fail($X); } catch { $T throw; } } catch (thrown) { print(type_of(thrown)); }",
        "try { $L.for_each(|| { this += 1; fussy(this); }); } catch (thrown) { print(thrown); }", "try { spot.spoil(); } catch {}",
        "try { pair[$I] = $I; } catch (error) { print([error.error, error.index, error.length]); }", "try { $L.retain(|item| fussy(item) > 1); } catch {}",
    ]),
];

/// What needs the engine, and the order of evaluation where ours is not that of Rhai's fast operators.
#[rustfmt::skip]
const ENGINE: &Grammar = &[
    ('I', &[
        "this.n", "game.n", "LIMIT", "util::TEN", "this.grid[$I % 2][$I % 2]", "this.bag[\"a\"]", "util::add($I, $I)", "other.n", "other.own()",
        "clamp($I, -3, 3)", "rand_int(0, 9)", "{ i += 1; i }", "(i + { i += 1; i })", "(list + [list.pop()]).len()", "(this.fresh ?? $I)", "(game[$S] ?? 1)",
        "util::apply($C, $I)", "OPS.triple.call($I)", "(this.dots.pop()?.x ?? 0)", "this.dots[0].sum()", "other.send(\"own\")", "spot.with_helper()",
    ]),
    ('F', &["dt", "this.x", "this.vy", "other.y", "this.r", "v.x", "sin($F)", "(abs($F) ** 0.5)", "$V.length()", "this.at.y", "lerp($F, $I, 0.25)", "rand()"]),
    ('B', &[
        "(this.x < $F)", "($I < this.vy)", "(this.x > this.y)", "($F < INF)", "(other == this)", "(j < { j += 1; j })", "this.visible", "(\"fresh\" in this)",
        "($S in game)", "list.some(|item| item + 1 in list)",
    ]),
    ('S', &["this.name", "$A.join($S)"]),
    ('A', &[
        "this.items", "game.items", "TABLE", "this.grid[$I % 2]", "$A.filter(|item| item > this.n)", "$A.map(|| this + this.n)", "$A.map(|item| item + own())",
        "$A.order(|a, b| (a - b) / 2.0)", "this.items.filter(|item| { this.items.push(item); $B })", "[other].map(|| this.n)",
    ]),
    ('M', &["this.bag", "$M.filter(|key| this > this.n)"]),
    ('C', &["(|x| x + this.n)", "util::scaler($I)", "OPS.triple", "(|x| util::add(x, own()))"]),
    ('V', &["v", "this.at", "vec2($F, $I)", "($V + $V)", "($V * $F)", "(-$V)", "$V.rotated($I)", "($V / 2)"]),
    ('X', &["$V", "other", "$R"]),
    ('P', &["this.n", "game.n", "other.n", "this.grid[$I % 2][1]", "this.bag.a", "this.items[0]", "this.dots[0].x", "game[\"n\"]"]),
    ('L', &["this.items", "game.items", "other.items", "this.bag2.inner", "this[\"items\"]"]),
    ('W', &["this.name"]),
    ('T', &[
        "v = $V;", "v.x += $F;", "this.x = $F;", "this.x += $I;", "this.vy -= $F;", "other.y = $I;", "this.r = $F;", "this.r += $I;", "this.at.y = $F;",
        "this.visible = $B;", "this.fresh = $X;", "this.grid[0] = [$I, $I];", "bump($I);", "other.bump($I);", "other.send(\"bump\", $I);", "$A.for_each(|| print(j));",
        "this.dots[0].nudge($I);", "this.dots.for_each(|| { this.x += 1; this.n += 1; bump(1); });", "$L.for_each(|| { this += 1; $T });", "this.dots.push(spot);",
        "$L.sort(|a, b| rand_int(-1, 1));", "{ let keep = || list.len(); list.for_each(|| this += keep.call()); }", "game.items.grow_and_count($I);", "this.tags.push(\"t\");",
        "{ let later = || { $T }; later.call(); }", "try { $T $T } catch (error) { print(error); }",
    ]),
];

/// Waits, in every place that one can stand.
#[rustfmt::skip]
const WAITING: &Grammar = &[
    ('I', &["pause($I)", "pause($I)", "util::dawdle($I)", "count_down($I % 3)", "{ wait(); $I }", "(map.none ?? pause($I))", "search($A, $I)", "[$I, pause($I)][0]"]),
    ('F', &["pause($F)"]),
    ('B', &["pause($B)", "($B && pause($B))", "(pause($B) || $B)"]),
    ('S', &["pause($S)", "`${$I}${pause($S)}${$I}`"]),
    ('A', &["pause($A)", "[$I, pause($I)]"]),
    ('M', &["pause($M)", "#{ a: pause($I), b: $I }"]),
    ('T', &[
        "wait();", "wait(0.5);", "wait(abs($I % 4) / 4.0);", "pause($X);", "wait(); print([i, j, list]);", "{ let j = $I; wait(); $T print(j); }",
        "{ const K = [1, 2]; for k in K { wait(); $T print(k); } }", "for k in 0..2 { $T wait(); print(k); }", "for (item, j) in $A { wait(); $T }",
        "{ let k = 0; while pause(k) < 2 { k += 1; $T } }", "{ let k = 0; do { $T k += 1; } while pause(k < 2); }",
        "switch pause($I) { 0 => { wait(); $T } 1 if pause($B) => { $T } 2..5 => wait(), _ => { $T wait(); } }",
        "try { wait(); print(fussy(pause(7))); } catch (thrown) { wait(); $T print(thrown); }", "try { tardy($I); $T } catch { $T wait(); }",
    ]),
];

/// `util` also has `dawdle`, which is `pause` by another name.
pub const WAITING_FUNCTIONS: &str = r#"
fn pause(x) { print("pause"); wait(0.25); x }
fn count_down(n) { if n <= 0 { return 0; } wait(); n + count_down(n - 1) }
fn search(items, least) { for item in items { if pause(item) > least { return item; } } -1 }
fn tardy(x) { wait(); if x > 1 { throw x; } }
"#;

pub const PLAIN_FUNCTIONS: &str = r#"
fn twice(x) { x * 2 }
fn add(a, b) { a + b }
fn apply(f, x) { f.call(x) }
fn adder(n) { |x| x + n }
fn down(x) { if x <= 0 { return 0; } 1 + down(x - 1) }
fn first_over(items, least) { for item in items { if item > least { return item; } } -1 }
fn grown(items, item) { items.push(item); items }
fn long_way(x, items) { if x < -99 { return long_way(0, items); } items.push(x); items.len() }
fn fail(why) { throw why; }
fn fussy(x) { if x == 7 { fail(x); } x }
fn sum() { this.x + this.y }
fn nudge(by) { this.x += by; }
fn spoil() { this.y += 1; throw; }
fn double() { this *= 2; }
fn grow(item) { this.push(item); }
fn grow_slowly(count) { if count % 3 > 0 { this.grow(count); this.grow_slowly(count - 1); } }
"#;

const PLAIN_VARIABLES: &str = r#"let i = 1; let j = 2; let f = 1.5; let b = true; let s = "b"; let list = [1, 7, 3]; let pair = [4, 5];
let map = #{ a: 2 }; let grid = [[1, 2], [3, 4]]; let spot = #{ x: 1, y: 2 }; let spots = [spot, #{ y: 5, x: 6 }]; let nothing = ();
let nest = #{ inner: [2, 2, 1], word: "é a", spare: 1 }; let scale = |x| x * 3; let counter = #{ total: 0, step: |by| { this.total += by; this.total } };
"#;
const RESULTS: &str = "print([i, j, f, b, s, list, pair, map, grid, spot, spots, nest, counter.total]);";

const HEAD: &str = r#"import "util" as util;
const LIMIT = 5; const TABLE = [1, 2, 3]; const OPS = #{ triple: |x| x * 3 + LIMIT };
let n = 2; let r = 0.5; let name = "a"; let items = [4, 5]; let grid = [[1, 2], [3, 4]]; let bag = #{ a: 1 }; let at = vec2(1, 2);
let dots = [#{ x: 1, y: 2 }, #{ x: 3, y: 4 }, #{ x: 5, y: 6 }]; let bag2 = #{ inner: [3, 1] };
fn own() { this.n + twice(1) }
fn bump(by) { this.n += by; }
fn with_helper() { own() + sum() }
fn grow_and_count(item) { this.push(item); print(game.items.len()); }
fn update(dt) {
let v = vec2(3, 4); let other = find("thing");
"#;

pub const UTIL: &str = "export const TEN = 10; fn add(a, b) { a + b } fn apply(f, x) { f.call(x) } fn scaler(k) { |x| add(x * k, TEN) }";

fn expand(rng: &mut Rng, grammars: &[&Grammar], kind: char, depth: u32) -> String {
    // Now and then a value of any type stands in, to compare the errors.
    let kind = if "IFBSAMV".contains(kind) && rng.int(0, 400) == 0 { 'X' } else { kind };
    let is_short = |choice: &&str| {
        choice.matches('$').count() <= usize::from("TX".contains(kind)) && !choice.contains("$T")
    };
    let rules = grammars.iter().flat_map(|grammar| grammar.iter()).filter(|(name, _)| *name == kind);
    // Only a thread can keep a closure, or an endless range, across a wait.
    let may_stand = |choice: &&str| {
        !grammars.contains(&WAITING)
            || !["let bump", "($C", "1e18"].iter().any(|unfit| choice.contains(unfit))
    };
    let choices = rules.flat_map(|(_, choices)| choices.iter().copied()).filter(may_stand);
    let choices = Vec::from_iter(choices.filter(|choice| depth > 0 || is_short(choice)));
    let mut text = String::new();
    let mut chars = rng.pick(&choices).chars().peekable();
    while let Some(c) = chars.next() {
        match chars.next_if(|next| c == '$' && next.is_ascii_uppercase()) {
            Some(inner) => text += &expand(rng, grammars, inner, depth.saturating_sub(1)),
            None => text.push(c),
        }
    }
    text
}

fn statements(seed: u64, grammars: &[&Grammar]) -> String {
    let mut rng = Rng::new(seed);
    let statements = Vec::from_iter((0..8).map(|_| expand(&mut rng, grammars, 'T', 3))).join("\n");
    format!("{PLAIN_VARIABLES}{statements}\n{RESULTS}")
}

/// Without those that every program has.
pub fn own_lines(program: &str) -> &str {
    let start = program.split_once(PLAIN_VARIABLES).map_or(program, |(_, rest)| rest);
    start.split_once(RESULTS).map_or(start, |(own, _)| own).trim_end()
}

/// To follow [`PLAIN_FUNCTIONS`].
pub fn plain_statements(seed: u64) -> String {
    statements(seed, &[PLAIN])
}

/// To follow both kinds of functions. `j` starts as `seat()`, and no closure stands in a variable from the start.
pub fn waiting_statements(seed: u64) -> String {
    let statements = statements(seed, &[PLAIN, WAITING, WAITING]).replace("let j = 2", "let j = seat()");
    let (before, rest) = statements.split_once("let scale =").unwrap();
    let rest = rest.split_once('\n').unwrap().1;
    let rest =
        rest.replace("scale", "(|x| x * 3)").replace("counter.step", "twice").replace(", counter.total", "");
    format!("{before}\n{rest}")
}

pub fn program(seed: u64) -> String {
    format!("{HEAD}{}\nprint(v);\n}}{PLAIN_FUNCTIONS}", statements(seed, &[PLAIN, ENGINE, ENGINE]))
}
