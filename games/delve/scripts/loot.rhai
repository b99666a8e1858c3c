// Treasure: the small change that things drop, and the prizes that the hero holds up.
import "quest" as quest;
import "talk" as talk;

export const PURSE = 20; // coins
export const PRIZES = #{
    purse: #{ frame: 0, words: "A purse of twenty coins!" },
    key: #{ frame: 1, words: "A small key! It will open one locked door." },
    royal_key: #{ frame: 2, words: "The Moth Key! It opens the way to the queen." },
    heartstone: #{ frame: 3, words: "A heartstone! You have one more heart." },
    tonic: #{ frame: 4, words: "A tonic! You will drink it when your last heart is gone." },
    iron: #{ frame: 5, words: "Star iron! Bram would give his beard to work this." },
    sword: #{ frame: 6, words: "A sword! Swing it at brambles, pots and anything that bites." },
    star_blade: #{ frame: 6, words: "The Star Blade! It cuts twice as deep." },
};

// Leaves a coin, by a chance from 0 to 1; or sometimes a heart, if the hero needs one.
fn drop(x, y, chance) {
    if game.quest.health < game.quest.most_health && rand() < 0.25 {
        create("heart", x, y);
    } else if rand() < chance {
        create("coin", x, y);
    }
}

// Waits until the player has read what it is.
fn award(name) {
    switch name {
        "purse" => game.quest.coins += PURSE,
        "key" => game.quest.keys += 1,
        "tonic" => game.quest.tonics += 1,
        "heartstone" => {
            game.quest.most_health += 2;
            game.quest.health = game.quest.most_health;
        }
        _ => quest::mark(name),
    }
    quest::store();

    let hero = find("hero");
    hero.send("face", vec2(0, 1));
    let prize = create("prize", hero.x, hero.y - 12, #{ frame: PRIZES[name].frame });
    prize.tween(#{ y: hero.y - 25 }, 0.4, #{ ease: "back" });
    emit("glitter", hero.x, hero.y - 22, 24);
    play_sound("prize");
    talk::say("", PRIZES[name].words);
    prize.destroy();
}
