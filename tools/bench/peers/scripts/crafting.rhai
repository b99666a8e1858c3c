// 200 workshops gather, craft and sell, with inventories and recipes under string keys.
const SHOPS = 200;
const RAW = ["wood", "ore", "coal", "herb", "hide"];
const PRICES = #{ sword: 40, shield: 32, potion: 9, boots: 14 };
const RECIPES = [
    #{ makes: "sword", amount: 1, needs: #{ ingot: 2, plank: 1, leather: 1 } },
    #{ makes: "shield", amount: 1, needs: #{ plank: 3, ingot: 1 } },
    #{ makes: "boots", amount: 1, needs: #{ leather: 3 } },
    #{ makes: "potion", amount: 2, needs: #{ herb: 3, coal: 1 } },
    #{ makes: "ingot", amount: 1, needs: #{ ore: 2, coal: 1 } },
    #{ makes: "plank", amount: 2, needs: #{ wood: 2 } },
    #{ makes: "leather", amount: 1, needs: #{ hide: 2 } },
];
let seed = 12345;
let shops = [];

fn roll(n) { this.seed = this.seed * 16807 % 2147483647; this.seed % n }

fn init() {
    for i in 0..SHOPS { this.shops.push(#{ gold: 0, stock: #{} }); }
}

fn held(item) { this.stock[item] ?? 0 }

fn give(item, amount) { this.stock[item] = this.held(item) + amount; }

fn take(item, amount) {
    this.stock[item] -= amount;
    if this.stock[item] == 0 { this.stock.remove(item); }
}

fn craft(recipe) {
    for item in recipe.needs.keys() {
        if this.held(item) < recipe.needs[item] { return false; }
    }
    for item in recipe.needs.keys() { this.take(item, recipe.needs[item]); }
    this.give(recipe.makes, recipe.amount);
    true
}

fn sell() {
    for item in this.stock.keys() {
        if item in PRICES { this.gold += PRICES[item] * this.stock.remove(item); }
    }
}

fn update(dt) {
    let sum = 0;
    for i in 0..SHOPS {
        for trip in 0..4 {
            let item = RAW[this.roll(RAW.len())];
            let amount = 1 + this.roll(3);
            this.shops[i].give(item, amount);
        }
        for recipe in RECIPES { if this.shops[i].craft(recipe) { sum += 1; } }
        this.shops[i].sell();
        sum += this.shops[i].gold * 100;
    }
    if step_number() == 3 { print(sum); }
}
