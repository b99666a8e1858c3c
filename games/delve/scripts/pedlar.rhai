// The pedlar's shop: one tonic at a time, and one heartstone ever.
import "loot" as loot;
import "quest" as quest;
import "talk" as talk;

const WARES = [
    #{ prize: "tonic", label: "Tonic: a second life", price: 15 },
    #{ prize: "heartstone", label: "Heartstone: one more heart", price: 50 },
];

fn talk() {
    let wares = WARES.filter(|ware| is_in_stock(ware.prize));
    if wares.is_empty() { return talk::say("pedlar", "You have bought all I have. I could weep for joy."); }
    let rows = wares.map(|ware| [ware.label, `${ware.price} coins`]) + ["Just looking"];
    let choice = talk::ask("pedlar", "Going somewhere dangerous? Wonderful!", rows);
    if choice in 0..wares.len() { sell(wares[choice]); }
}

fn is_in_stock(prize) {
    if prize == "tonic" { game.quest.tonics == 0 } else { !quest::is_done(`bought ${prize}`) }
}

fn sell(ware) {
    if game.quest.coins < ware.price {
        play_sound("denied");
        return talk::say("pedlar", "Not enough, my dove. People drop coins in bushes all the time.");
    }
    game.quest.coins -= ware.price;
    quest::mark(`bought ${ware.prize}`);
    loot::award(ware.prize);
}
