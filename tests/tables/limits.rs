//! Each limit that the manual states: what is at it works, and what is past it is refused.

use sporran::import::{self, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, MOST_TABLES};

use crate::common::Home;
use crate::refuses;

#[test]
fn a_file_is_read_up_to_each_limit() {
    let check = |name, most: usize, words, file: &dyn Fn(usize) -> String| {
        assert!(import::read(name, file(most).as_bytes()).is_ok(), "{words}");
        refuses(name, file(most + 1), words);
    };
    check("t.txt", MOST_ROWS, "1000000 lines", &|lines| "\n".repeat(lines - 2) + "Hat\nCap");
    check("t.csv", MOST_TABLES, "10000 tables", &|count| {
        (0..count).map(|at| format!("Table: t{at}\ntext\nHat\n")).collect()
    });
    check("t.csv", MOST_COLUMNS, "200 columns", &|count| {
        let names: String = (1..count).map(|at| format!(",c{at}")).collect();
        format!("text{names}\nHat{}", ",x".repeat(count - 1))
    });
    check("t.json", 30, "limit", &|depth| {
        "[".repeat(depth)
            + r#"{"name": "t", "results": [{"range": [1, 1], "text": "a"}]}"#
            + &"]".repeat(depth)
    });
    refuses("t.csv", vec![b'a'; MOST_BYTES + 1], "32 MB");
}

#[test]
fn a_table_rolls_up_to_each_limit() {
    let check = |most: usize, file: &dyn Fn(usize) -> String| {
        for (size, status) in [(most, 0), (most + 1, 1)] {
            let home = Home::new();
            home.write("t.csv", file(size));
            let output = home.run(&["table", "t.csv"]);
            assert_eq!(output.status, status, "{size}: {}", output.stderr);
        }
    };
    check(30, &|dice| format!("{dice}d2,text\n{dice}-{},Hat", dice * 2));
    check(100, &|rows| format!("d1,text\n{}", "1,Hat\n".repeat(rows)));
    check(1_000_000_000, &|weight| format!("text,weight\nHat,{weight}"));
    check(10_000, &|rolls| format!("Table: a\ntext,roll_on\nHat,b x {rolls}\nTable: b\ntext\nCap"));
    check(100, &|depth| {
        let chain = (0..depth).map(|at| format!("Table: t{at}\ntext,roll_on\nHat,t{}\n", at + 1));
        chain.collect::<String>() + &format!("Table: t{depth}\ntext\nCap")
    });
}
