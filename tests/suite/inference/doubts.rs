//! What cannot be settled stops the run at its cell, and each way that the error offers settles it.

use itertools::Itertools;

use super::solved;
use crate::support::Sandbox;

/// A table, and the line and column of its first doubt.
const DOUBTFUL: [(&str, [u32; 2]); 44] = [
    ("n,t\na,up\nb,-\nc,down", [3, 3]),
    ("n,t,u\na,yes,p\nb,,q\nc,yes,r", [3, 3]),
    ("n,t,u\na,+,p\nb,-,p\nc,[+],q\nd,+,q", [4, 3]),
    ("n,t\na,800\nb,1500\nc,3000", [2, 3]),
    ("n,t\na,95%\nb,5%\nc,50%", [2, 3]),
    ("n,t\na,3 (60.0)\nb,1 (20.0)", [2, 3]),
    ("n,t\na,1.5\nb,2.5\nc,OL", [4, 3]),
    ("n,t\na,5 V\nb,~3.3", [3, 3]),
    ("n,t\na,5 V\nb,20 mA", [3, 3]),
    ("n,t\na,470\nb,1 kΩ", [2, 3]),
    ("n\tt\tu\na\t1.250\t0,5\nb\t900\t1,5", [2, 3]),
    ("n,gene\na,AA\nb,Aa\nc,BB", [3, 3]),
    ("wren,1,0\nowl,1,1\nbat,0,1", [1, 1]),
    ("code,cause\nE1,fuse\nE2,belt", [1, 1]),
    ("hot,wet,sort\nyes,no,a\nyes,yes,b\nno,no,c", [1, 1]),
    ("n,chance,t\na,3,x\nb,,y", [3, 3]),
    ("n,frequency,t\na,3,x\nb,4,y", [1, 3]),
    ("n,t,u\na,1,2\nb,2,2\ncost,3,4", [4, 1]),
    ("n,t\na,x\nb,y\nTotal:,y", [4, 8]),
    ("n,t\na,6\nb,7\nc,5-8 (in adults)", [4, 3]),
    ("n,t\na,5\nb,4-6\nc,many\nd,none\ne,fused", [3, 3]),
    ("n,t\na,5\nb,7\nc,6-May", [4, 3]),
    ("n,t\na,10³\nb,500\nc,2.5", [2, 3]),
    ("n,t,u\na,red,p\nb,ditto,q", [3, 3]),
    ("n,t\na,+\nb,-\nc,+a\nd,-b\ne,+c", [4, 3]),
    ("Test,ash,oak\nbuds,black,brown\nkeys,yes,no", [1, 1]),
    ("Code,Error\nE1,Door open\nE2,No water", [1, 1]),
    ("fault,t,Action\na,x,Replace fan\nb,y,Call us", [1, 9]),
    ("n,t\na,1\nb,0\nMean,0.5", [4, 1]),
    ("n,t\npartial,1.5\nnone,0.5\nTotal,0.3", [4, 1]),
    ("fault,t,cost\na,x,10\nb,y,5", [1, 9]),
    ("fault,t,solution\na,x,swap\nb,y,call", [1, 9]),
    ("n,t,cure,minutes\na,x,swap,5\nb,y,call,9", [1, 10]),
    ("species,family,t\na,Rosaceae,x\nb,Poaceae,y", [1, 9]),
    ("n,count,t\na,10,x\nb,3,y", [1, 3]),
    ("n,chance,t\na,50%,x\nb,0.5,y\nc,49.5%,z", [3, 3]),
    ("n,chance,t\na,1.250,x\nb,900,y", [2, 3]),
    ("n,t\na,1.5\nb,2.5\nc,-999", [4, 3]),
    ("n,t\na,10\nb,90", [3, 3]),
    // A likely reading is all that would make these impossible.
    ("n,display\na,unknown\nb,ready", [2, 3]),
    ("n,t\na,TRUE\nb,yes", [3, 3]),
    ("n,t\na,white\nb,white or pink", [3, 3]),
    ("n,beeps\na,1-3\nb,2", [2, 3]),
    ("n,t,notes\na,x,hums\nb,x,silent", [2, 5]),
];

#[test]
fn a_doubt_names_its_cell_even_with_groups() {
    for ((table, place), flags) in DOUBTFUL.iter().cartesian_product(["", "--ties group"]) {
        let report = solved(table, flags);
        let first = &report["findings"][0];
        assert_eq!([&report["verdict"], &first["code"]], ["invalid", "doubtful-table"], "{table}\n{report}");
        assert_eq!([&first["line"], &first["column"]], *place, "{table}\n{report}");
    }
}

#[test]
fn each_way_that_is_offered_settles_its_doubt_as_a_flag_and_as_a_setting() {
    let mut ways = 0;
    for (table, _) in DOUBTFUL {
        let sandbox = Sandbox::new();
        sandbox.write("t.csv", table);
        let doubt = sandbox.run("solve t.csv --json").json()["findings"][0]["message"].clone();
        let doubt = doubt.as_str().unwrap();
        let cause = doubt.split("; ").next().unwrap();
        for offer in doubt.split("set `").skip(1) {
            let (settings, rest) = offer.split_once("`, or pass `").unwrap();
            let flags = rest.split('`').next().unwrap().replace('\'', "\"");
            let by_flags = sandbox.run(&format!("solve t.csv --json {flags}")).json();
            assert!(!by_flags["findings"].to_string().contains(cause), "{table}\n{flags}\n{by_flags}");
            sandbox.write(
                "t.yaml",
                format!("puzzle: {{kind: table, file: t.csv, {}}}", settings.replace("` and `", ", ")),
            );
            let by_settings = sandbox.run("solve t.yaml --json").json();
            for key in ["status", "puzzle", "worst"] {
                assert_eq!(by_flags[key], by_settings[key], "{table}\n{flags}");
            }
            ways += 1;
        }
    }
    assert!(ways > 40, "{ways}");
}

#[test]
fn one_run_reports_them_all() {
    let report = solved("n,t,u,v\na,up,1.5,95%\nb,-,OL,5%\nc,down,2.5,60%", "");
    assert_eq!(report["findings"].as_array().unwrap().len(), 3, "{report}");
}

#[test]
fn a_sure_reading_can_make_a_table_impossible() {
    assert_eq!(solved("n,t\na,?\nb,ready\nc,busy", "")["status"], "impossible");
}

#[test]
fn a_setting_leaves_these_in_doubt() {
    for (table, flags, place) in [
        ("n,t,u\na,0.9,99\nb,0.1,2\nc,0.95,50", "--odds all", [2, 3]),
        ("n,t,u\na,98,100\nb,2,0", "--odds t", [2, 6]),
        ("n,t\na,90%\nb,1", "--odds all", [3, 3]),
        ("n,cure,t\na,replace inlet/outlet valve,x\nb,reset,y", "--repair cure", [2, 3]),
        ("n,cure,t\na,clean/replace filter,x\nb,clean/replace nozzle,y", "--repair cure", [2, 3]),
        ("n,cure,minutes,t\na,reset,5,x\nb,swap it,9,y", "--repair cure", [1, 8]),
    ] {
        let first = &solved(table, flags)["findings"][0];
        assert_eq!(first["code"], "doubtful-table", "{table}");
        assert_eq!([&first["line"], &first["column"]], place, "{table}");
    }
    let clear =
        "n,cure,t\na,clean filter/replace pump,x\nb,reset/swap the board,y\nc,fit a valve / new hose,z";
    assert!(solved(clear, "--repair cure")["puzzle"].as_str().unwrap().contains("6 repairs"));
}

#[test]
fn odds_may_say_of_how_many_and_are_never_taken_for_outcomes() {
    for cells in [["90% (10)", "10% (10)"], ["90 (n=10)", "10 (n=30)"]] {
        let report = solved(&format!("n,t\na,{}\nb,{}", cells[0], cells[1]), "--odds all --minimize errors");
        assert_eq!(report["error_rate"], 0.1, "{cells:?}");
    }
    assert_eq!(solved("n,t\na,3/5\nb,1/4", "--odds all")["verdict"], "invalid");
    assert_eq!(solved("n,t\na,on\nb,on\x1a", "")["status"], "impossible");
}
