//! Which rows are cases and which columns are tests, however the table was saved.

use itertools::Itertools;
use serde_json::{Value, json};

use super::solved;
use crate::support::{Sandbox, figures};

const PUMP: [[&str; 6]; 5] = [
    ["fault", "chance", "lamp", "rail", "hums", "remedy"],
    ["fuse", "50", "off", "< 0.5 V", "no", "Fit a new fuse"],
    ["board", "20", "off or on", "1.5-2.5 V", "no", "Swap the board"],
    ["motor", "20", "on", "4.75 V", "?", "Rewind it"],
    ["belt", "10", "on", "5200 mV", "yes", ""],
];

fn result(table: &str) -> ([Value; 8], Value) {
    let report = solved(table, "");
    assert_eq!(report["status"], "optimal", "{table}\n{report}");
    (figures(&report), report["puzzle"].clone())
}

#[test]
fn a_table_means_the_same_however_it_is_saved() {
    let saved = |order: &[usize], gap: &str| PUMP.map(|row| order.iter().map(|&at| row[at]).join(gap) + "\n");
    let clean = result(&saved(&[0, 1, 2, 3, 4, 5], ",").concat());
    assert_eq!(clean.1, "a table of 4 rows and 3 tests (1 reading), with priors; find the fault");
    for (order, gap) in
        [1, 2, 3, 4, 5].into_iter().permutations(5).step_by(17).zip([",", ";", "\t", "|"].iter().cycle())
    {
        let rows = saved(&[&[0], &order[..]].concat(), gap);
        let total = order.iter().map(|&at| if at == 1 { "100" } else { "" }).join(gap);
        let indexed =
            rows.iter().zip(["", "0", "1", "2", "3"]).map(|(row, index)| format!("{index}{gap}{row}"));
        for table in [
            rows.concat(),
            format!("{}Total{gap}{total}\n", rows.concat()),
            format!("Pump faults{gap}2024-03-01{gap}rev B\n{}", rows.concat()),
            rows[..1].iter().chain(rows[1..].iter().rev()).join(""),
            indexed.collect(),
        ] {
            assert_eq!(result(&table), clean, "{table}");
        }
    }
    let commas = saved(&[0, 1, 2, 3, 4, 5], ";").concat().replace('.', ",");
    assert_eq!(result(&commas), clean);
}

#[test]
fn the_answer_is_found_by_its_heading() {
    for table in [
        "lamp,cause,fan\non,belt,runs\non,motor,still\noff,fuse,still\n",
        "S.No,cause,lamp,fan\n1),belt,on,runs\n2),motor,on,still\n3),fuse,off,still\n",
        "id,lamp,fan,cause\n1,on,runs,belt\n2,on,still,motor\n3,off,still,fuse\n",
    ] {
        assert_eq!(result(table).1, "a table of 3 rows and 2 tests; find the cause");
    }
}

#[test]
fn a_row_of_minutes_gives_the_costs() {
    let report = solved("fault,look,strip\nMinutes,1,10\na,x,p\nb,x,q\nc,y,q\n", "");
    assert_eq!(json!([report["cases"], report["worst_cost"]]), json!([3, 11.0]));
}

#[test]
fn the_roles_are_written_down_and_a_remark_is_shown_with_its_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", PUMP.map(|row| row.join(",")).join("\n"));
    sandbox.output("solve t.csv -o t.yaml");
    sandbox.output("new table t.csv -o starter.yaml");
    for name in ["t.yaml", "starter.yaml"] {
        let written = sandbox.read(name);
        for line in ["weight: chance", "ignore: [remedy]", "show: [remedy]", "readings: [rail]"] {
            assert!(written.contains(&format!("\n  {line}\n")), "{written}");
        }
    }
    for format in ["text", "md", "svg", "html"] {
        assert!(
            sandbox.output(&format!("render t.yaml --format {format}")).contains("Swap the board"),
            "{format}"
        );
    }
    assert!(sandbox.feed("play t.yaml", "2\n").stdout.contains("Swap the board"));
    sandbox.output("render t.yaml -o key.md");
    sandbox.output("import key.md --puzzle t.yaml -o back.yaml");
    sandbox.output("check back.yaml");
}

#[test]
fn a_page_with_several_tables_needs_one_to_be_picked() {
    let page = "# Lamps\n\n|fault|lamp|\n|-|-|\n|a|on|\n|b|off|\n\n# Beeps\n\n|fault|beeps|\n|-|-|\n|c|1|\n|d|2|\n|e|3|\n";
    assert_eq!(solved(page, "")["findings"][0]["code"], "doubtful-table");
    assert_eq!(
        ["1", "2", "beeps"].map(|table| solved(page, &format!("--table {table}"))["cases"].clone()),
        [2, 3, 3]
    );
}

#[test]
fn a_clean_table_needs_nothing() {
    for (table, flags) in [
        ("animal,legs,coat\nant,6,x\nspider,8,x\ndog,4,y\nhen,2,y\nworm,0,x\n", ""),
        ("salt,ion,sign\nhalite,Na,+\nsylvite,K,+\nfluorite,K,-\n", ""),
        ("fault,fuse,lamp\na,missing,none\nb,whole,none\nc,whole,lit\n", ""),
        ("fault,smoke,leak\na,smoke,none\nb,none,leak\nc,none,none\n", ""),
        ("fault,status code\na,200\nb,404\nc,500\nd,503\n", ""),
        ("fault,1,2,3\na,1,0,0\nb,0,1,0\nc,0,0,1\nd,0,0,0\n", ""),
        ("m,cleavage\na,{001}\nb,{110}\nc,{111}\n", ""),
        ("m,system\na,cubic\nb,trigonal\nc,hexagonal\nd,triclinic\ne,2M\nf,2H\ng,1A\n", ""),
        ("# one, two\n# three\nm,a,b,c\nx,+,+,+\ny,-,+,-\n", ""),
        ("bird,body_mass_g\na,3750\nb,3800\nc,5000\n", ""),
        ("bolt,size\nM3,small\nM4,medium\nM5,large\n", ""),
        ("0.5,1.5\na,1\nb,2\n", "--header true"),
        ("id,hot,fix\n1,yes,fan\n2,no,fuse\n3,no,fuse\n", "--answer fix"),
    ] {
        let report = solved(table, flags);
        let codes = report["findings"].as_array().unwrap().iter().map(|finding| &finding["code"]);
        // A small table has few ways to split.
        assert_eq!(codes.filter(|code| *code != "useless-question").count(), 0, "{table}{report}");
    }
}
