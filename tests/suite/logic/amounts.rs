//! What values are worth in arithmetic.

use oddball::Program;
use serde_json::json;

use super::examples::file;
use crate::support::{Sandbox, program};

#[test]
fn arithmetic_goes_by_amount_and_by_rank_only_where_no_value_says_otherwise() {
    for (values, solutions, is_refused) in [
        (["1 000", "2 000", "4 000"], 2, false),
        (["1 inch", "2 inches", "4 inches"], 2, false),
        (["1 foot", "2 feet", "4 feet"], 2, false),
        (["1 calorie", "2 calories", "4 calories"], 2, false),
        (["1st", "2nd", "3rd"], 1, false),
        (["one", "two", "three"], 1, false),
        (["one", "two", "four"], 1, true),
        (["two", "three", "four"], 1, true),
        (["Mon", "Wed", "Fri"], 1, true),
        (["low", "middle", "high"], 1, false),
        (["1st", "2nd", "4th"], 1, true),
        (["March 3", "March 5", "March 7"], 1, true),
        (["900 thousand", "2.1 million", "4.2 million"], 1, true),
        (["none", "R2", "all"], 1, true),
        (["$1", "$2", "4"], 2, false),
        (["$1", "€2", "$4"], 1, true),
        (["1 m", "2 ms", "4 m"], 1, true),
        (["1 mW", "2 mW", "4 MW"], 1, true),
        (["1 ml", "2 mL", "4 ml"], 2, false),
        (["1pm", "2pm", "4pm"], 2, false),
        (["12pm", "1pm", "3pm"], 1, true),
        (["9.00 a.m.", "9.30 a.m.", "10.00 a.m."], 1, true),
        (["1/2", "1", "2"], 1, true),
        (["9:00", "9:30", "10:00"], 1, true),
    ] {
        for (command, count) in [("clues", "count"), ("check", "cases")] {
            let text = file(&values, "x(Ann) = 2 * x(Bo)");
            let report = Sandbox::new().feed(&format!("{command} - --json"), &text).json();
            let found = if is_refused { &report["findings"][0]["code"] } else { &report[count] };
            assert_eq!(*found, if is_refused { json!("bad-clue") } else { json!(solutions) }, "{values:?}");
        }
    }
    let ordered = program(&file(&["9:00", "9:30", "10:00"], "Ann before Bo and Bo before Cy")).check();
    assert!(ordered.findings().is_empty(), "{ordered}");
}

fn dated(amounts: &str, clue: &str) -> String {
    format!(
        "puzzle: {{kind: logic, categories: {{name: A-D, day: [May 3, May 9, May 3, May 5], fee: [$1, $2, $3, $4],
        load: [1 kg, 2 kg, 3 kg, 4 kg], span: {{5 cm: 4}}}}, amounts: {amounts}, clues: [{clue:?}]}}"
    )
}

#[test]
fn amounts_replace_ranks() {
    for amounts in
        ["{day: [3, 9, 5]}", "{Day: [3, 9, 3, 5]}", "{day: [0.5, 6.5, -1]}", "{day: [3 days, 9 days, 1 day]}"]
    {
        let audit = Sandbox::new().feed("clues - --json", &dated(amounts, "day(A) = day(B) + 6")).json();
        assert_eq!(audit["forced"].as_array().unwrap()[0], "A is May 9", "{amounts}");
        assert_eq!(audit["findings"], json!([]), "{amounts}");
    }
}

#[test]
fn wrong_amounts_and_units_are_refused() {
    for (amounts, clue, message) in [
        ("[3, 9, 5]", "A is $1", "not a mapping"),
        ("{days: [3, 9, 5]}", "A is $1", "did you mean `day`"),
        ("{day: 3}", "A is $1", "not a list"),
        ("{day: [3, 9]}", "A is $1", "3 values, but 2 amounts"),
        ("{day: [3, 9, 4, 5]}", "A is $1", "two amounts"),
        ("{day: [3, 9, 9:30]}", "A is $1", "`9:30` is not a number"),
        ("{day: [$3, €9, $5]}", "A is $1", "differ in their unit"),
        ("{day: [3, 9, 5], DAY: [1, 2, 3]}", "A is $1", "duplicate-key"),
        ("{}", "fee(A) = €2", "not in the unit of `fee`"),
        ("{}", "load(A) = 2 cm", "not in the unit of `load`"),
        ("{}", "day(A) = $2", "count by rank"),
    ] {
        let error = Program::parse(&dated(amounts, clue)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn why_refuses_ranks_too() {
    let audit = Sandbox::new()
        .feed("clues - --json --why x(Ann)=3", &file(&["May 3", "May 5", "May 7"], "Ann is May 3"))
        .json();
    assert_eq!(audit["findings"][0]["code"], "bad-clue");
}

#[test]
fn days_and_months_count_by_rank_only_where_that_is_the_same() {
    for (values, clue, is_read) in [
        (["Tuesday", "Wednesday", "Thursday"], "x(Ann) = x(Bo) + 2", true),
        (["Saturday", "Sunday", "Monday"], "abs(x(Ann) - x(Bo)) = 1", true),
        (["Monday", "Wednesday", "Friday"], "x(Ann) < x(Bo)", true),
        (["Monday", "Wednesday", "Friday"], "x(Ann) = x(Bo) + 2", false),
        (["January", "March", "April"], "x(Ann) - x(Bo) = 2", false),
        (["March", "April", "May"], "x(Ann) = 3", false),
        (["ten", "twenty", "thirty"], "x(Ann) = x(Bo) + 1", false),
        (["1985", "1992", "1999"], "Ann before Bo", true),
        (["1999", "1985", "1992"], "Ann before Bo", false),
        (["March 9", "March 3", "March 5"], "Ann before Bo", false),
        (["3rd", "1st", "2nd"], "Ann before Bo", false),
        (["10:00", "9:00", "11:00"], "Ann before Bo", false),
        (["11:30", "12:30", "1:30"], "Ann before Bo", true),
        (["I", "III", "V"], "x(Ann) = x(Bo) + 2", false),
        (["3", "2", "1"], "Ann before Bo", false),
        (["Wednesday", "Monday", "Friday"], "Ann before Bo", false),
    ] {
        let codes = Program::parse(&file(&values, clue)).err().map(|error| error.diagnostics()[0].code());
        assert_eq!(codes, (!is_read).then_some(oddball::Code::BadClue), "{values:?} {clue}");
        let ran = Sandbox::new().feed("clues -", &file(&values, clue));
        assert_eq!([ran.status == 2, !ran.stdout.contains("Ann  ")], [!is_read; 2], "{ran:?}");
    }
}
