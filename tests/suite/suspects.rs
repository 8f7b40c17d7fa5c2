//! Warnings about a table: each gives what to paste, and pasting it settles the warning.

use itertools::Itertools;
use serde_json::Value;

use crate::support::Sandbox;

/// The code of each finding, with the first settings and flags that it offers.
fn offers(report: &str) -> Vec<(String, Vec<String>, String)> {
    let offer = |finding: &str| {
        let (settings, rest) = finding.split_once("set `")?.1.split_once("`, or pass `")?;
        let settings = settings.split("` and `").map(str::to_owned).collect();
        Some((finding.split_once(']')?.0.to_owned(), settings, rest.split_once('`')?.0.to_owned()))
    };
    report
        .split("warning[")
        .skip(1)
        .filter_map(offer)
        .filter(|offer| offer.0 != "indistinguishable")
        .collect()
}

/// Solves with every flag that is offered until none is, and again with the settings. Gives the codes that
/// were met, the flags, and the last report.
fn follow(table: &str) -> (Vec<String>, String, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("t.data", table);
    let (mut codes, mut flags, mut settings) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..5 {
        let command = format!("solve t.data {}", flags.join(" ").replace('\'', "\""));
        let ran = sandbox.run(&command);
        let offered = offers(&(ran.stdout.clone() + &ran.stderr));
        if offered.is_empty() {
            assert!(
                ran.status == 0 && !ran.stderr.contains("warning"),
                "{command}\n{}{}",
                ran.stdout,
                ran.stderr
            );
            sandbox
                .write("t.yaml", format!("puzzle: {{kind: table, file: t.data, {}}}", settings.join(", ")));
            let (by_flags, by_settings) =
                (sandbox.run(&(command + " --json")).json(), sandbox.run("solve t.yaml --json").json());
            assert_eq!(
                [&by_flags["puzzle"], &by_flags["findings"]],
                [&by_settings["puzzle"], &by_settings["findings"]]
            );
            return (codes, flags.join(" "), by_flags);
        }
        for (code, its_settings, its_flags) in offered {
            codes.push(code);
            let key = |setting: &String| setting.split(':').next().map(str::to_owned);
            settings = its_settings.into_iter().chain(settings).unique_by(key).collect();
            flags = flags.into_iter().chain([its_flags]).unique().collect();
        }
    }
    panic!("the warnings never end: {flags:?}");
}

#[test]
fn each_warning_is_settled_by_what_it_offers() {
    let ids = (1..=8)
        .map(|row| format!("f{},{},{},{},s{row}\n", 9 - row, row & 1, row >> 1 & 1, row >> 2 & 1))
        .join("");
    for (table, code, flags) in [
        ("n,t,u\na,?,x\nb,p,y\nc,#REF!,z\nd,q,y", "unknown-mark", "--unknown '?' --unknown '#REF!'"),
        ("n,t,u\na,\"{0,1}\",x\nb,0,y\nc,1,y", "unknown-mark", r"--unknown '{0\,1}'"),
        ("n,t,u\na,-,x\nb,1,y\nc,2,y\nd,3,y", "unknown-mark", "--unknown=-"),
        ("n,t\na,< 3\nb,3-6", "reading-column", "--readings t"),
        ("n,fan speed,pins\na,800,2\nb,1500,2\nc,3000,3", "reading-column", "--readings 'fan speed'"),
        ("n,t\na,5 V\nb,12 V\nc,24 V", "reading-column", "--readings t"),
        ("n,t,u\na,1.5,2.5\nb,1.6,2.5\nc,1.6,0.5", "decimal-column", "--readings all"),
        ("n,t,u\na,1,x\nb,01,y\nc,2,y", "alike-values", "--readings t"),
        ("n,gene\na,AA\nb,Aa\nc,BB", "alike-values", "--match-case"),
        (",fault,t\n0,bulb,x\n1,fuse,y", "suspect-layout", "--name fault --ignore ''"),
        ("wren,1,0\nowl,1,1\nbat,0,1", "suspect-layout", "--header false"),
        ("wren,y,y\nowl,y,n\nbat,n,y", "suspect-layout", "--header false"),
        ("n,p,t,u\na,0.5,x,k\nb,0.3,y,k\nc,0.2,y,m", "suspect-layout", "--weight p"),
        ("n,t,notes\na,x,seen once\nb,y,rare\nc,z,rare", "suspect-layout", "--ignore notes"),
        (&format!("n,t,u,v,sample\n{ids}"), "suspect-layout", "--ignore sample"),
        ("hot,wet,sort\nyes,no,a\nyes,yes,b\nno,no,c", "suspect-layout", "--name none --answer sort"),
        ("a  1  0\nb  1  1\nc  0  1", "suspect-layout", "--header false"),
    ] {
        let (codes, pasted, _) = follow(table);
        assert_eq!((&*codes[0], &*pasted), (code, flags), "{table}");
    }
}

#[test]
fn raw_measurements_lead_to_a_key() {
    let row = |row: usize| {
        let width = if row == 7 { "?".to_owned() } else { format!("{}.{}", row % 4, row % 7) };
        format!("{}.{},{width},{}\n", 4 + row / 10, row % 5, ["ash", "oak", "elm"][row / 10])
    };
    let (_, flags, report) = follow(&(0..30).map(row).join(""));
    assert!(flags.starts_with("--header false --unknown '?' --name none --answer C"), "{flags}");
    assert_eq!([&report["cases"], &report["worst"]], [30, 2]);
}

#[test]
fn a_row_of_costs_is_offered_as_the_setting() {
    for name in ["cost (minutes)", "effort", "to check"] {
        let ran = Sandbox::new()
            .feed("solve -", &format!("n,look,strip down\na,x,p\nb,x,q\nc,y,q\n{name},1,2.5\n"));
        let offered = offers(&ran.stderr).remove(0);
        assert_eq!(offered.1, ["costs: {look: 1, strip down: 2.5}"]);
        assert_eq!(offered.2, "--costs look=1 --costs 'strip down=2.5'");
    }
}

#[test]
fn what_keeps_a_column_from_being_a_reading_is_named() {
    for (table, cause) in [
        ("n,t\na,1.5\nb,2.5\nc,OL\n", "`OL` is no number"),
        ("n,t\na,5 V\nb,20 mV\n", "`20 mV` is not in `V`"),
    ] {
        let ran = Sandbox::new().feed("solve - --readings all", table);
        assert!(ran.stderr.contains("[reading-column]") && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_clean_table_gets_no_warning() {
    for (table, flags) in [
        ("animal,legs,class\nant,6,x\nspider,8,x\ndog,4,y\nhen,2,y\nworm,0,x\n", ""),
        ("salt,ion,sign\nhalite,Na,+\nsylvite,K,+\nfluorite,K,-\n", ""),
        ("fault,fuse,lamp\na,missing,none\nb,whole,none\nc,whole,lit\n", ""),
        ("fault,status code\na,200\nb,404\nc,500\nd,503\n", ""),
        ("fault,1,2,3\na,1,0,0\nb,0,1,0\nc,0,0,1\nd,0,0,0\n", ""),
        ("bolt,size\nM3,small\nM4,medium\nM5,large\n", ""),
        ("0.5,1.5\na,1\nb,2\n", "--header true"),
        ("id,hot,fix\n1,yes,fan\n2,no,fuse\n3,no,fuse\n", "--answer fix"),
        ("n,t,u\na,?,1.5\nb,x,2.5\nc,y,2.5\n", "--unknown ? --readings u"),
    ] {
        let report = Sandbox::new().feed(&format!("solve - --json {flags}"), table).json();
        let codes = report["findings"].as_array().unwrap().iter().map(|finding| &finding["code"]);
        // A small table has few ways to split.
        assert_eq!(codes.filter(|code| *code != "useless-question").count(), 0, "{table}{report}");
    }
}
