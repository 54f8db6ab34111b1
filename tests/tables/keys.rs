use sporran::primitives::table::{Keys, KeysError};

#[test]
fn keys_are_read_as_books_print_them() {
    for (typed, meant) in [
        ("3", "3"),
        ("1–3", "1-3"),
        ("1 — 3", "1-3"),
        ("1--3", "1-3"),
        ("1 to 3", "1-3"),
        ("01-02", "1-2"),
        ("11,12", "11-12"),
        ("1, 3, or 5", "1,3,5"),
        ("6+", "6+"),
        ("6 or More", "6+"),
        (">6", "7+"),
        ("≥ 6", "6+"),
        ("2 or less", "2 or less"),
        ("6-", "6 or less"),
        ("<3", "2 or less"),
        ("97-00", "97-100"),
        ("00", "100"),
        ("9-0", "9-10"),
        ("0", "0"),
        ("00-09", "0-9"),
        ("991-000", "991-1000"),
        ("-8", "-8"),
        ("−8–−5", "-8 to -5"),
        ("-1 to -3", "-3 to -1"),
        ("-1-1", "-1 to 1"),
        ("-2 to 0", "-2 to 0"),
        ("+1 to +3", "1-3"),
        ("4.", "4"),
    ] {
        assert_eq!(Keys::parse(typed).unwrap().to_string(), meant, "{typed}");
        assert_eq!(Keys::parse(meant), Keys::parse(typed));
    }
}

#[test]
fn other_text_is_no_key() {
    for typed in ["", "-", "1st", "3-Jan", "1/3", "1d6", "1,", "1.5", "99999999999999999999"] {
        assert!(matches!(Keys::parse(typed), Err(KeysError::Unreadable(_))), "{typed}");
    }
    assert!(matches!(Keys::parse("5-3"), Err(KeysError::Backwards(_))));
}
