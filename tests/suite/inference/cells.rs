//! Which values a cell may show.

use itertools::Itertools;

use super::{file, solved};
use crate::support::program;

/// Those of `probes` that the first of the `cells` of a column can show. Each is put to the verifier.
fn shown(cells: &[&str], probes: &[&str]) -> Vec<String> {
    let rows = cells.iter().zip(0..).map(|(cell, row)| format!("r{row}\t{cell}\tk{row}\n")).join("");
    let can_show = |probe: &&&str| {
        let strategy = format!("{{ask: t, {probe:?}: todo, else: {{ask: key, else: deduce}}}}");
        let report = program(&file(&format!("name\tt\tkey\n{rows}"), "", &strategy)).check().to_json();
        assert!(!report.contains("doubtful-table") && report.contains("unfinished"), "{cells:?}: {report}");
        report.contains("\"r0\"")
    };
    probes.iter().filter(can_show).map(ToString::to_string).collect()
}

#[test]
fn a_cell_among_words_shows_what_its_author_meant() {
    let all = ["white", "pink", "red"];
    for (cells, expected) in [
        (
            "?|??|N/A|n.d.|NaN|Not Tested|#REF!|NA|ND|unknown|any|Variable|varies|not checked|untested|unsure|",
            &all[..],
        ),
        ("usually white|mostly pink|sometimes red|white?|typically white", &all),
        ("[white, pink]|{white, pink}|['white', 'pink']|white/pink|White or pink|white to pink", &all[..2]),
        (
            "either white or pink|white and/or pink|white, or pink|white, pink|white; pink|white (rarely pink)|not red|not(red)|any but red|Except red|other than red|never red|white<br>pink",
            &all[..2],
        ),
        (
            "**white**|`white`|white[^1]|white†|white<br>|white*|white (fast)|WHITE|white¹|white<sup>a</sup>",
            &all[..1],
        ),
        ("Na|on/off switch|whorled|*|not blue", &[]),
    ] {
        for cell in cells.split('|') {
            assert_eq!(shown(&[cell, "white", "pink", "red"], &all), expected, "{cell}");
        }
    }
}

#[test]
fn signs_and_truths_have_marks_and_spellings_of_their_own() {
    for (pair, cells, expected) in [
        (["+", "-"], "v|d|nd|±|+/-|V|+ (rarely -)", &["+", "-"][..]),
        (["+", "-"], "+ (fast)|+*|**+**", &["+"]),
        (["+", "-"], "−|–", &["-"]),
        (["yes", "no"], "v|yes/no|Y/N", &["yes", "no"]),
        (["yes", "no"], "TRUE|Y|✓", &["yes"]),
        (["yes", "no"], "FALSE|n|✗", &["no"]),
        (["0", "1"], "{01}|not(2)|0/1", &["0", "1"]),
        (["0", "1"], "01", &["1"]),
        (["on", "off"], "X|±|either|don't care", &["on", "off"]),
        (["+ve", "-ve"], "+/-", &["+ve", "-ve"]),
        (["nonmotile", "grey"], "Non-motile", &["nonmotile"]),
        (["dark green", "green"], "dark red or green", &["dark green", "green"]),
        (["May", "August"], "April to June|Apr-Jul|December to May", &["May"]),
        (["medium", "huge"], "small to large", &["medium"]),
        (["red (solid)", "off"], "red (blinking)|slow (1 s on, 1 s off)", &[]),
    ] {
        for cell in cells.split('|') {
            let third = if pair[0] == "0" { "2" } else { pair[0] };
            assert_eq!(shown(&[cell, pair[0], pair[1], third], &pair), expected, "{cell}");
        }
    }
    assert_eq!(shown(&["", "x", ""], &["x", "blank"]), ["blank"]);
}

#[test]
fn a_measurement_is_a_range_of_numbers_on_one_scale() {
    let bands = ["< 10", "10 to < 30", ">= 30"];
    for (cells, expected) in [
        ("?|-|unknown||(5-)20-25(-35) mm|6+ mm", &bands[..]),
        ("2 cm|20 mm|12–18 mm|20 ± 5 mm|**20 mm**", &bands[1..2]),
        ("< 20 mm|5 to 20 mm|to 20 mm|9½-10½ mm", &bands[..2]),
    ] {
        for cell in cells.split('|') {
            assert_eq!(shown(&[cell, "5 mm", "15.5 mm", "40 mm"], &bands), expected, "{cell}");
        }
    }
}

#[test]
fn the_report_says_what_was_read() {
    let report = solved("fault,chance,lamp,rail\na,3,?,1.5 V\nb,2,on,3 V\nc,1,?,5 V\n", "");
    let expected = [
        "`chance` says how likely each row is",
        "`rail` is measured, and asked by thresholds",
        "`?` is not recorded, in 2 cells",
    ];
    assert_eq!(report["read"], serde_json::json!(expected));
}

#[test]
fn a_separator_that_is_given_cuts_no_word_and_no_mark() {
    let table = "n,leaves,key\na,whorled,p\nb,opposite or whorled,q\nc,n/a,r\n";
    assert_eq!(solved(table, "--either \" or \" --cases combinations")["cases"], 5);
    assert_eq!(solved("n,v,c\na,3 m/s,red/blue\nb,5 m/s,red\n", "--either /")["status"], "optimal");
    assert_eq!(solved("n,t,key\na,x/y,p\nb,z,q\nc,n/a,r\n", "--either / --cases combinations")["cases"], 6);
}
