//! Any file, in each format, is refused or gives tables that roll and export.
#![no_main]

use sporran::chance::Generator;
use sporran::import;
use sporran::primitives::table::{RollOptions, Roller, Table, TableSet};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["t.csv", "t.md", "t.txt", "t.json", "t.xlsx", "t.ods"] {
        let Ok(imported) = import::read(name, bytes) else { continue };
        let (set, _) = TableSet::build(imported.tables);
        let mut roller = Roller::new(Generator::new(1));
        for (index, table) in set.tables().iter().enumerate() {
            assert_eq!(set.chances(index).len(), table.rows.len());
            drop(set.roll(index, &RollOptions::default(), &mut roller, &mut Vec::new()));
        }
        let specs: Vec<_> = set.tables().iter().map(Table::spec).collect();
        import::to_csv(&specs, &mut Vec::new()).unwrap();
        import::to_markdown(&specs, &mut Vec::new()).unwrap();
    }
});
