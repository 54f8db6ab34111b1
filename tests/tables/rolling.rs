use std::collections::VecDeque;

use sporran::chance::{Chance, Die, Generator, Halt};
use sporran::primitives::dice::Expr;
use sporran::primitives::table::*;

use crate::{chances, load};

/// A game whose dice are forced until its queue is empty.
struct Game {
    faces: VecDeque<i64>,
    generator: Generator,
    engine_choices: usize,
    is_exploring: bool,
    banned: Vec<usize>,
    spent: Spent,
    landed: Vec<(usize, usize, Option<i64>)>,
}

impl Game {
    fn new(faces: &[i64]) -> Self {
        let (banned, spent, landed) = Default::default();
        let faces = faces.iter().copied().collect();
        Self {
            faces,
            generator: Generator::new(1),
            engine_choices: 0,
            is_exploring: false,
            banned,
            spent,
            landed,
        }
    }

    fn results(&mut self, set: &TableSet, options: RollOptions) -> Result<Vec<Rolled>, TableError> {
        let mut results = Vec::new();
        set.roll(0, &options, self, &mut results).map(|()| results)
    }

    fn roll_with(&mut self, set: &TableSet, options: RollOptions) -> String {
        let results = self.results(set, options).unwrap();
        results.iter().map(|rolled| set.text_of(rolled)).collect::<Vec<_>>().join("; ")
    }

    fn roll(&mut self, set: &TableSet) -> String {
        self.roll_with(set, RollOptions::default())
    }
}

impl Chance for Game {
    fn below(&mut self, bound: u64) -> Result<u64, Halt> {
        self.engine_choices += 1;
        self.generator.below(bound)
    }

    fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<(), Halt> {
        for face in faces {
            *face = self
                .faces
                .pop_front()
                .unwrap_or_else(|| die.lowest() + self.generator.pick(die.sides()) as i64);
        }
        if self.faces.front() == Some(&0) { Err(Halt) } else { Ok(()) }
    }

    fn is_exploring(&self) -> bool {
        self.is_exploring
    }
}

impl Context for Game {
    type Chance = Self;

    fn chance(&mut self) -> &mut Self {
        self
    }

    fn allows(&mut self, _: usize, row: usize) -> Result<bool, Halt> {
        Ok(!self.banned.contains(&row))
    }

    fn spent(&mut self) -> &mut Spent {
        &mut self.spent
    }

    fn landed(&mut self, table: usize, row: usize, total: Option<i64>) {
        self.landed.push((table, row, total));
    }
}

/// Builds tables from CSV, after a change that only Lua could ask for.
fn build(csv: &str, change: impl FnOnce(&mut TableSpec)) -> (TableSet, Vec<Problem>) {
    let mut specs = sporran::import::read("t.csv", csv.as_bytes()).unwrap().tables;
    change(&mut specs[0]);
    TableSet::build(specs)
}

fn set(csv: &str) -> TableSet {
    load("t.csv", csv).0
}

fn kinds(csv: &str) -> Vec<ProblemKind> {
    build(csv, |_| {}).1.iter().map(|problem| problem.kind).collect()
}

#[test]
fn a_plain_row_takes_only_the_die_and_is_given_as_written() {
    let mut game = Game::new(&[4, 2]);
    let results = game.results(&set("d66,text,wealth\n11-36,low,1\n41-66,high,2"), RollOptions::default());
    assert_eq!(results.unwrap(), [Rolled { row: 1, ..Rolled::default() }]);
    assert_eq!((game.engine_choices, game.landed), (0, vec![(0, 1, Some(42))]));
}

#[test]
fn chances_follow_the_die_and_the_weights() {
    for (csv, expected) in [
        ("2d6,text\n2,a\n3-6,b\n7+,c", ["1/36", "7/18", "7/12"]),
        ("1d6*10+1d6,text\n11,a\n12-21,b\n22-66,c", ["1/36", "1/6", "29/36"]),
        ("4dF,text\n-4,a\n-3 to 0,b\n1+,c", ["1/81", "49/81", "31/81"]),
        ("d6,text\n1,a\n2-3,b\n6,c", ["1/4", "1/2", "1/4"]),
        ("d6,text\n1-4,a\n4-6,b\n7,c", ["2/3", "1/2", "0"]),
        ("weight,text\n0.5,a\n,b\n1.5,c", ["1/6", "1/3", "1/2"]),
        ("d66,weight,text\n11,,a\n12-66,,b\n,4,c", ["1/40", "7/8", "1/10"]),
        ("2d6,weight,text\n2,,a\n3-12,,b\n,1,c", ["11/432", "385/432", "1/12"]),
        (
            "d1000000000000,text\n1,a\n2,b\n3+,c",
            ["1/1000000000000", "1/1000000000000", "499999999999/500000000000"],
        ),
    ] {
        assert_eq!(chances(&set(csv), 0), expected, "{csv}");
    }
}

#[test]
fn rolling_again_and_choosing_at_once_give_the_same_odds() {
    // With "c" banned and a gap, a, b and d are as 1/36, 9/36 and one face of eleven.
    let csv = "2d6,weight,text\n2,,a\n3-5,,b\n6-9,,c\n,1,d";
    let (set, _) = build(csv, |table| table.rows[2].conditional = true);
    for is_exploring in [false, true] {
        let mut game = Game { is_exploring, banned: vec![2], ..Game::new(&[]) };
        let rolls: Vec<_> = (0..20_000).map(|_| game.roll(&set)).collect();
        for (text, share) in [("a", 11.0), ("b", 99.0), ("c", 0.0), ("d", 36.0)] {
            let seen = rolls.iter().filter(|roll| *roll == text).count() as f64 / 20_000.0;
            assert!((seen - share / 146.0).abs() < 0.012, "{text}: {seen}");
        }
    }
}

#[test]
fn a_modifier_or_another_die_stops_at_the_ends() {
    let set = set("d6,text\n1-2,low\n3-5,middle\n6,high");
    for (face, modifier, text) in [(2, 1, "middle"), (6, 9, "high"), (1, -3, "low"), (1, i64::MAX, "high")] {
        assert_eq!(Game::new(&[face]).roll_with(&set, RollOptions { modifier, die: None }), text);
    }
    let die = Expr::parse("d20").unwrap();
    assert_eq!(Game::new(&[17]).roll_with(&set, RollOptions { modifier: 0, die: Some(&die) }), "high");
}

#[test]
fn gaps_and_retired_faces_are_rolled_again() {
    assert_eq!(Game::new(&[6, 3, 1]).roll(&set("d6,text\n1-2,a\n4-5,b")), "a");
    let (set, problems) = build("d6,text\n1-2,a\n3-5,b", |table| table.retired.push(Keys::range(6, 6)));
    assert_eq!((problems, Game::new(&[6, 1]).roll(&set)), (vec![], "a".into()));
}

#[test]
fn without_repeats_every_row_comes_up_before_any_returns() {
    for csv in ["d100,text\n1,a\n2,b\n3-100,c", "weight,text\n1,a\n1,b\n1000,c"] {
        let (set, _) = build(csv, |table| table.repeats = false);
        let mut game = Game::new(&[]);
        for _ in 0..5 {
            let mut round = [(); 3].map(|()| game.roll(&set));
            round.sort();
            assert_eq!(round, ["a", "b", "c"]);
        }
    }
}

#[test]
fn nothing_comes_up_when_no_row_is_allowed() {
    let (set, _) = build("d6,text\n1-6,a", |table| table.rows[0].conditional = true);
    let mut game = Game { banned: vec![0], ..Game::new(&[]) };
    assert_eq!(game.results(&set, RollOptions::default()).unwrap(), []);
}

#[test]
fn nested_rolls_are_flat_and_their_fields_merge() {
    let set = set("Table: top\nd4,text,wealth,kind,roll_on\n1-4,A coffer,2,box,crypt x 2\n\
                   Table: crypt\nd6,text,wealth,kind\n1-5,Coins,1d4,money\n6,A crown,10,hat");
    let mut game = Game::new(&[1, 2, 3, 6]);
    let results = game.results(&set, RollOptions::default()).unwrap();
    let fields = [("wealth".into(), Field::Integer(5)), ("kind".into(), Field::Text("money".into()))];
    assert_eq!((set.text_of(&results[0]), set.fields_of(&results[0])), ("A coffer: Coins", &fields[..]));
    assert_eq!(results[1], Rolled { table: 1, row: 1, via: vec![(0, 0)], ..Rolled::default() });
    assert_eq!(game.landed, [(0, 0, Some(1)), (1, 0, Some(2)), (1, 1, Some(6))]);
}

#[test]
fn overlapping_rows_all_come_up() {
    assert_eq!(Game::new(&[3]).roll(&set("d4,text\n1-3,a\n3-4,b")), "a; b");
}

#[test]
fn dice_in_text_are_rolled_when_they_count_something() {
    let roll = |text: &str, bare_dice| {
        let row = RowSpec { text: text.into(), bare_dice, ..RowSpec::default() };
        Game::new(&[3, 3, 3])
            .roll(&TableSet::build(vec![TableSpec { rows: vec![row], ..TableSpec::default() }]).0)
    };
    for (text, rolled) in [
        ("[[1d6]] rats and {2d4+1} bats", "3 rats and 7 bats"),
        ("[[/r 1d6 # swarm]]{some} rats, `dice: 1d4|avg` bats, `1d4 + 2` cats", "3 rats, 3 bats, 5 cats"),
        ("[[1d6[fire]]] sparks", "3 sparks"),
        ("A box of d6 x 100 pips", "A box of 300 pips"),
        ("2d6 × 1,000 gp", "6000 gp"),
        ("d6p", "3p"),
        ("Beans (grow in d6 turns)", "Beans (grow in 3 turns)"),
    ] {
        assert_eq!(roll(text, true), rolled);
    }
    for text in [
        "Dagger (d6)",
        "Axe (d6 one hand or d8 both)",
        "Roll 2d6 now",
        "Takes 2d6 fire damage",
        "Sword d8",
        "A d20 made of bone",
        "+1d4 bonus",
        "{name} and [[1d0]]",
        "R2d2 unit",
    ] {
        assert_eq!(roll(text, true), text);
    }
    assert_eq!(roll("d6 rats and [[d6]] bats", false), "d6 rats and 3 bats");
}

#[test]
fn mistakes_are_found_at_load() {
    use ProblemKind::*;
    assert_eq!(kinds("d6,text\n1-3,a\n3-4,b\n9,c\n,d"), [Overlap, Gap, Unreachable, Unkeyed]);
    assert_eq!(kinds("d66,text\n11-16,a\n21-66,b"), []);
    assert_eq!(kinds("weight,text\n-1,a"), [BadWeight, Empty]);
    assert_eq!(kinds(&format!("d6,text\n{}", "1-6,a\n".repeat(MOST_OVERLAPS + 1)))[0], Crowded);
    assert_eq!(build("d6,text\n1-6,a", |table| table.die = Some("six".into())).1[0].kind, BadDie);
    assert_eq!(kinds("500d100,text\n500+,a"), [BadDie]);
    let (_, problems) = build("Table: top\ntext,roll_on\nBox,cript\nTable: crypt\ntext\nDust", |_| {});
    let message = r#"t.csv:3: in the table "top", the row "Box" rolls on "cript", but there is no such table. Did you mean "crypt"?"#;
    assert_eq!(problems[0].to_string(), message);
}

#[test]
fn only_a_loop_with_no_way_out_is_refused() {
    let pair =
        |second: &str| format!("Table: a\nd6,text,roll_on\n1-6,x,b\nTable: b\nd6,text,roll_on\n{second}");
    let (_, problems) = build(&pair("1-6,y,a"), |_| {});
    assert!(matches!(&problems[..], [only] if only.kind.is_fatal() && only.message.contains("a -> b -> a")));
    assert!(kinds(&pair("1-6,y,a\n7,out,")).contains(&ProblemKind::Loop));
    assert_eq!(kinds(&pair("1-5,y,a\n6,out,")), []);
    assert_eq!(kinds(&pair("1-6,y,a x 1d2-1")), []);
}

#[test]
fn runaway_rolls_stop_and_halts_pass_through() {
    let roll = |csv: &str, faces: &[i64]| Game::new(faces).results(&set(csv), RollOptions::default());
    assert!(matches!(roll("text,roll_on\nx,t", &[]), Err(TableError::TooDeep(_))));
    assert!(matches!(
        roll("Table: a\ntext,roll_on\nx,b x 999999999999\nTable: b\ntext\ny", &[]),
        Err(TableError::TooMany(_))
    ));
    assert!(matches!(roll("d6,text\n1-6,a", &[1, 0]), Err(TableError::Halted)));
}
