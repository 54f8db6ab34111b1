//! Small games from the whole API, by seed.

use sporran::chance::Generator;

/// Statements that take chance. A move has few of them, so that its odds can be counted.
const BY_CHANCE: &[&str] = &[
    "note(s, roll('d4'))",
    "note(s, roll('2d3kh1', 'Best', 1, 'luck'))",
    "note(s, move_roll('d3'))",
    "note(s, roll_dice('3d2').total)",
    "note(s, roll_dice('3d3kh2').sorted[1])",
    "note(s, roll_dice('2d3').faces[2])",
    "s.last = roll_dice('2d2') note(s, s.last.total)",
    "note(s, math.random(3))",
    "note(s, shuffled({ 1, 2, 3 })[2])",
    "s.weapon = pick(GEAR)",
    "local d = s.bag:draw_to(move_target(3, 1)) note(s, #d) d:put_back()",
    "local d = s.bag:draw(2) note(s, d:total()) d:discard(1) d:put_back()",
    "local d = s.bag:draw() note(s, d:ids()[1]) d:put_back()",
    "s.hand:draw() note(s, s.hand:count('A'))",
    "note(s, omens:roll().text)",
    "local row = finds:roll() note(s, row.worth) note(s, row.text) table.insert(s.pack, row)",
    "only_for(s.crew[2], function() note(s, roll('d2')) say('Hush.') end)",
];

/// Each may come once in a move.
const QUESTIONS: &[&str] = &[
    "s.tool = ask(TOOL) note(s, s.tool.id)",
    "local a, b = ask(PAIR) note(s, a) note(s, b)",
    "note(s, ask(STAKE))",
    "note(s, confirm('sure', 'Sure, at {}?', s.trace))",
    "note(s, ask_all(s.crew, { id = 'vote', from = { 'yes', 'no' } })[2])",
];

const CERTAIN: &[&str] = &[
    "s.weapon = SWORD",
    "note(s, s.weapon == SWORD) note(s, s.weapon == GEAR[3])",
    "s.spare = s.weapon and s.weapon.knots note(s, s.spare == GEAR[3].knots)",
    "s.marks[SHIELD] = (s.marks[SHIELD] or 0) + 1 note(s, s.marks[SHIELD]) s.marks[SHIELD] = nil",
    "s.marks[SWORD] = (s.marks[SWORD] or 0) + 1 note(s, s.marks[SWORD])",
    "note(s, s.stats == tools[1].stats) s.stats = tools[1].stats",
    "s.marks[s.actor] = s.trace % 5 s.marks[s.trace % 4] = 0.5",
    "for key, value in pairs(s.marks) do note(s, type(key)) note(s, value) end",
    "for _, value in next, s.deep.list do note(s, value) end",
    "table.insert(s.deep.list, s.trace % 7) table.sort(s.deep.list) note(s, table.remove(s.deep.list, 2))",
    "s.alias = s.alias or s.deep.list s.alias[1] = s.trace % 9 note(s, s.deep.list[1])",
    "table.insert(s.pack, sporran.new(tools[1], { wear = s.trace % 3 }))",
    "local item = table.remove(s.pack, 1) note(s, item and (item.wear or item.text)) note(s, #s.pack)",
    "s.actor = s.crew[s.trace % 2 + 1] note(s, s.actor == s.crew[1])",
    "s.owed:grant(s.actor.name, 'luck', 1, 'a favour', 'dusk')",
    "note(s, s.owed:spend_as_bonus('Ash', 'luck'))",
    "s.owed:expire('dusk', 'Bo') note(s, s.owed:get('Bo', 'luck'))",
    "bonus(1, 'unspent, perhaps')",
    "note(s, s.bag:count(nil, 'discarded')) s.bag:restore()",
    "s.hand:put_back() note(s, s.bag:highest(2))",
    "note(s, on_price(s, 3))",
    "s.campaign.nights = (s.campaign.nights or 0) + 1 note(s, s.moves)",
    "say('{name} has {2} {coin/coins}.', s.actor, s.trace) aloud(function() say('{}', s.bag) end)",
    "outcome(bands:find(s.trace % 3))",
    "if s.trace % 4 == 0 then refuse('Not at {}.', s.trace) end",
    "if s.trace % 23 == 0 then finish('over') end",
    "omens:refill()",
];

const HOOKS: [&str; 4] = ["before_move", "bonus", "after_move", "after_command"];

fn any<'a>(chance: &mut Generator, from: &[&'a str]) -> &'a str {
    from[chance.pick(from.len() as u64) as usize]
}

fn rule(chance: &mut Generator) -> String {
    let mut steps: Vec<&str> = (0..2 + chance.pick(5)).map(|_| any(chance, CERTAIN)).collect();
    let mut others: Vec<&str> = (0..1 + chance.pick(3)).map(|_| any(chance, BY_CHANCE)).collect();
    let first = chance.pick(QUESTIONS.len() as u64) as usize;
    others.extend(QUESTIONS.iter().cycle().skip(first).take(chance.pick(3) as usize));
    for step in others {
        steps.insert(chance.pick(steps.len() as u64 + 1) as usize, step);
    }
    let mut steps: Vec<String> = steps.iter().map(|step| format!("  do {step} end")).collect();
    steps.push(match chance.pick(3) {
        0 => format!("  final_outcome(bands:find(s.trace % 3)) do {} end", any(chance, BY_CHANCE)),
        _ => "  outcome(bands:find(s.trace % 3))".into(),
    });
    steps.join("\n")
}

pub fn game(seed: u64) -> String {
    let chance = &mut Generator::new(seed);
    let mut source = include_str!("ground.lua").to_owned();
    for number in 0..3 {
        let when = if number == 0 {
            "nil"
        } else {
            any(chance, &["nil", "is_odd", "function(s) return #s.bag > 2 end"])
        };
        source += &format!(
            "game:move({{ id = 'm{number}', when = {when}, run = function(s)\n{}\nend }})\n",
            rule(chance)
        );
    }
    for _ in 0..chance.pick(3) {
        let (hook, steps) = (
            any(chance, &HOOKS),
            CERTAIN.iter().filter(|it| !it.contains("outcome") && !it.contains("refuse")),
        );
        source += &format!(
            "game:on('{hook}', function(s) {} end)\n",
            any(chance, &steps.copied().collect::<Vec<_>>())
        );
    }
    source
}
