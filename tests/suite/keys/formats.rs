//! What each reader makes of its format, and what it refuses.

use itertools::Itertools;
use oddball::{Format, RenderOptions, Verdict};
use serde_json::Value;

use super::{delta, load};
use crate::support::Sandbox;

/// A line for each character, with the cell of each taxon, as the page for any order is given them.
fn matrix(path: &str, files: &[(&str, &str)]) -> String {
    let mut options = RenderOptions::default();
    options.format = Format::Matrix;
    let page = load(&format!("file: {path}"), "todo", files)
        .unwrap_or_else(|error| panic!("{error}"))
        .render(&options)
        .unwrap();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    let data: Value = serde_json::from_str(data).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let line = |character: Value| {
        let state =
            |own: Value| character["states"][own[0].as_u64().unwrap() as usize].as_str().unwrap().to_owned();
        let cell = |cell: Value| match cell.as_str() {
            Some(word) => if word == "unknown" { "?" } else { "-" }.to_owned(),
            None if cell["range"].is_array() => {
                list(&cell["range"]).iter().map(|end| end[0].to_string()).join("..")
            }
            None => list(&cell["states"]).into_iter().map(state).join("/"),
        };
        format!(
            "{}: {}",
            character["name"].as_str().unwrap(),
            list(&character["cells"]).into_iter().map(cell).join(", ")
        )
    };
    let taxa = list(&data["taxa"]).iter().map(|taxon| taxon[0].as_str().unwrap().to_owned()).join(", ");
    [taxa].into_iter().chain(list(&data["characters"]).into_iter().map(line)).join("\n")
}

/// The place and the message of the first error.
fn refusal(path: &str, files: &[(&str, &str)]) -> String {
    let error = load(&format!("file: {path}"), "todo", files).map(drop).unwrap_err();
    let first = &error.diagnostics()[0];
    format!("{} {}", first.line().unwrap_or(0), first.message())
}

const PLANTS: [&str; 3] = [
    "*SHOW a <b\n*NUMBER OF CHARACTERS 6 *CHAR TYPES 3,OM 5,RN 6,TE\n*NUMBERS OF STATES 2-3,3\n*IMPLICIT VALUES 4,1:2\n*DEPENDENT CHARACTERS 1,2:2",
    "*CHARACTER LIST\n#1. petals <presence>/ 1. present <<implicit>>/ 2. absent/\n#2. petals <colour>/ 1. red/ 2. blue and/or grey/ 3. white/\n\
     #3. <size>/ 1. small (<2 cm)/ 2. middling/ 3. large/\n#4. \\i{}stem\\i0{}/ 1. soft/ 2. woody \\endash{} hard/\n#5. leaves <length>/ mm long/\n#6. <notes>/",
    "*ITEM DESCRIPTIONS\n# \\i{}Alnus\\i0{} <L./ Mill.>/ 1,2 3,1-3 5,(1-)2-3(-4.5) 6<wet #1 *PLACES>\n\
     # Caf\\'e9/ 1,1 2<a, b>,1-3<<rare> 2/3> 3,V 4 5,-2--1/7\n#+ var. minor/ 3,1&2\n# Ulex/ 1,U 2,2/- 4,- 5,U",
];

#[test]
fn delta_is_read_as_its_definition_says() {
    let expected = "Alnus, Café, var. minor, Ulex\n\
        petals <presence>: absent, present, present, ?\n\
        petals <colour>: -, red/white, red/white, -\n\
        size: ?, ?, small (<2 cm)/middling, ?\n\
        stem: soft, woody – hard, woody – hard, -\n\
        leaves: 1.0..4.5, -2.0..7.0, -2.0..7.0, ?";
    assert_eq!([matrix("d", &delta(PLANTS)), matrix("d/items", &delta(PLANTS))], [expected; 2]);
    let dos = PLANTS.map(|text| text.replace("#+", "# +").replace('\n', "\r\n") + "\r\n\x1a");
    assert_eq!(matrix("d", &[("d/SPECS", &dos[0]), ("d/CHARS", &dos[1]), ("d/ITEMS", &dos[2])]), expected);
}

#[test]
fn a_character_goes_by_its_number_too_and_is_asked_only_where_it_applies() {
    let files = delta([PLANTS[0], PLANTS[1], "*ITEM DESCRIPTIONS\n# A/ 1,1/2 2,1 4,1\n# B/ 1,1 2,2 4,1"]);
    let check = |settings: &str, strategy| load(settings, strategy, &files).unwrap().check();
    let colour = "{ask: '#2', red: A, blue and/or grey: B}";
    assert!(
        check("file: d", colour).to_string().contains("does not apply where `petals <presence>` is `absent`")
    );
    let both = format!("{{ask: petals (presence), absent: A, present: {colour}}}");
    assert_eq!(check("file: d, ignore: '#3-6'", &both).verdict(), Verdict::Proved);
    assert!(check("file: d, ignore: '#1'", colour).to_string().contains("cannot be made on `A`"));
}

#[test]
fn reliabilities_are_costs_and_abundances_priors() {
    let specs = format!("{}\n*CHARACTER RELIABILITIES 1,7 4,4\n*ITEM ABUNDANCES 1,6", PLANTS[0]);
    let files = delta([&specs, PLANTS[1], "*ITEM DESCRIPTIONS\n# A/ 1,2\n# B/ 1,1 4,1\n# C/ 1,1 4,2"]);
    let strategy = "{ask: '#1', absent: A, present: {ask: stem, else: deduce}}";
    let cost = |settings| load(settings, strategy, &files).unwrap().check().mean_cost().unwrap();
    assert!((cost("file: d") - (1.0 / 1.96 + 1.4 / 2.0)).abs() < 1e-12);
    assert!((cost("file: d, costs: {'#4': 3}") - (1.0 / 1.96 + 1.5)).abs() < 1e-12);
}

#[test]
fn what_delta_does_not_understand_is_an_error_at_its_line() {
    for (file, old, new, expected) in [
        (
            0,
            "*IMPLICIT VALUES 4,1:2",
            "*EXCLUDE CHARACTERS 4",
            "4 the directive `*EXCLUDE CHARACTERS` is not understood",
        ),
        (0, "3,OM", "3,XX", "2 the type `XX`"),
        (0, "2-3,3", "2,3", "4 this character has 3 states, and `specs` says 2"),
        (1, "#5. leaves", "#7. leaves", "6 this should start with `5.`"),
        (2, "1,2 3", "1,3 3", "2 `3` is not a value of `petals <presence>`"),
        (2, "5,U", "5,U 5,1", "5 this item has that character already"),
        (2, "5,U", "9,1", "5 `9` is not a number from 1 to 6"),
        (2, "5,U", "5,2(3)", "5 `2(3)` is not a value"),
        (2, "5,U", "5,1<rarely>5", "5 `15` is not a value"),
        (2, "3,1&2\n# Ulex/", "3,1<if <5 cm>\n# Ulex <if >5 cm>/", "5 this entry lies inside a comment"),
        (2, "# Ulex", "*COMMENT more\n# Ulex", "6 `*COMMENT` has ended the list"),
        (2, "5,U", "5<open", "5 a comment in this entry is never closed"),
    ] {
        let (mut files, changed) = (PLANTS, PLANTS[file].replace(old, new));
        files[file] = &changed;
        let found = refusal("d", &delta(files));
        assert!(found.starts_with(expected), "{found}");
    }
}

const CATS: &str = "#nexus [a [nested] comment]\nbegin taxa; dimensions ntax=3; taxlabels lynx Puma_concolor 'Pallas''s cat'; end;\n\
    BEGIN CHARACTERS; TITLE cats; DIMENSIONS NCHAR=4;\nFORMAT GAP=- MATCHCHAR=. SYMBOLS=\"0~2 A\" EQUATE=\"X={0 1}\" INTERLEAVE;\n\
    CHARLABELS tail 'ear shape'; STATELABELS 1 short long, 2 tufted _ flat;\nMATRIX\n\
    lynx 0(0,2)\nPuma_concolor 1.\n'Pallas''s cat' ?1\n\nLYNX - a\n2 X {0~2}\n3 2 1\n;\nEND;\nBEGIN TREES; TREE t = (1,(2,3)); END;";

#[test]
fn nexus_is_read_as_its_definition_says() {
    let expected = "lynx, Puma concolor, Pallas's cat\ntail: short, long, ?\near shape: tufted/flat, tufted/flat, 1\n\
        character 3: -, 0/1, 2\ncharacter 4: A, 0/1/2, 1";
    assert_eq!(matrix("c.nex", &[("c.nex", CATS)]), expected);
    let curled = CATS.replace("\"0~2 A\"", "“0~2 A”").replace("'ear shape'", "‘ear shape’");
    assert_eq!(matrix("c.nex", &[("c.nex", &format!("[From a manuscript]\n{curled}"))]), expected);
    let digits = "#NEXUS begin taxa; taxlabels '2' '1'; end; begin characters; dimensions nchar=1; matrix 2 0 1 1; end;\
        begin taxa; dimensions nchar=3; end;";
    assert_eq!(matrix("c.nex", &[("c.nex", digits)]), "2, 1\ncharacter 1: 0, 1");
    for (old, new, expected) in [
        ("short long", "short/medium long", "5 `/` stands among the states"),
        ("X {0~2}", "X {0-2}", "12 `0-2` is no state"),
        (";\nEND;", "; FORMAT SYMBOLS=0; END;", "14 this stands after the matrix"),
        ("INTERLEAVE", "TRANSPOSE", "4 the format `TRANSPOSE` is not understood"),
        ("GAP=-", "DATATYPE=CONTINUOUS", "4 the format `DATATYPE=CONTINUOUS`"),
        ("TITLE cats", "ELIMINATE 2", "3 the command `ELIMINATE`"),
        ("3 2 1", "3 0", "9 `Pallas's cat` has 3 characters, and `NCHAR` is 4"),
        ("3 2 1", "3 0 7", "13 `7` is no state"),
        ("ntax=3", "ntax=4", "6 `NTAX` is 4"),
    ] {
        let found = refusal("c.nex", &[("c.nex", &CATS.replace(old, new))]);
        assert!(found.starts_with(expected), "{found}");
    }
}

fn sdd(descriptions: [&str; 2]) -> String {
    let label = |text| {
        format!("<Representation><Label xml:lang='de'>x</Label><Label>{text}</Label></Representation>")
    };
    let state = |id, text| format!("<StateDefinition id='{id}'>{}</StateDefinition>", label(text));
    let [wings, colour] =
        [("w", "wings", ["present", "absent"]), ("c", "colour", ["red &amp; black", "blue"])].map(
            |(id, name, [a, b])| {
                format!(
                    "<CategoricalCharacter id='{id}'>{}<States>{}{}</States></CategoricalCharacter>",
                    label(name),
                    state(format!("{id}1"), a),
                    state(format!("{id}2"), b)
                )
            },
        );
    let taxa = descriptions.iter().zip(["A", "B"]).map(|(data, name)| {
        format!("<CodedDescription>{}<SummaryData>{data}</SummaryData></CodedDescription>", label(name))
    });
    format!(
        "<?xml version='1.0'?>\n<Datasets><Dataset xml:lang='en'><Characters>{wings}{colour}<QuantitativeCharacter id='l'>{}</QuantitativeCharacter></Characters>\
         <CharacterTrees><CharacterTree><Nodes><Node id='n'><DependencyRules><OnlyApplicableIf><State ref='w1'/></OnlyApplicableIf></DependencyRules></Node>\
         <CharNode><Parent ref='n'/><Character ref='c'/></CharNode></Nodes></CharacterTree></CharacterTrees>\n<CodedDescriptions>{}</CodedDescriptions></Dataset></Datasets>",
        label("length"),
        taxa.format("\n")
    )
}

#[test]
fn sdd_is_read_as_its_schema_says() {
    let first = "<Categorical ref='w'><State ref='w2'/></Categorical><Quantitative ref='l'><Measure type='Mean' value='3'/><Measure type='Min' value='2'/></Quantitative>";
    let second = "<Categorical ref='w'><Status code='DataUnavailable'/></Categorical><Categorical ref='c'><State ref='c1'><Modifier ref='m'/></State></Categorical>\
        <Quantitative ref='l'><Measure type='UMethLower' value='1'/><Measure type='UMethUpper' value='1.5'/><Measure type='Max' value='1.8'/><Measure type='N' value='9'/></Quantitative>";
    assert_eq!(
        matrix("k.xml", &[("k.xml", &sdd([first, second]))]),
        "A, B\nwings: absent, ?\ncolour: -, red & black\nlength: 2.0..null, 1.0..1.8"
    );
    for (data, expected) in [
        ("<Categorical ref='w'><State ref='c1'/></Categorical>", "4 this is a state of another character"),
        ("<Categorical ref='z'/>", "4 nothing has the id `z`"),
        ("<Categorical ref='w'><Status code='Maybe'/></Categorical>", "4 the status `Maybe`"),
        (
            "<Quantitative ref='l'><Measure type='Mean' value='3'/><Measure type='SD' value='1'/></Quantitative>",
            "4 the measure `SD` gives no range",
        ),
        ("</SummaryData><SampleData/><SummaryData>", "4 the element `SampleData` is not understood"),
        ("<Categorical ref='w'>", "4 the XML is damaged"),
    ] {
        let found = refusal("k.xml", &[("k.xml", &sdd([first, data]))]);
        assert!(found.starts_with(expected), "{found}");
    }
}

#[test]
fn an_entity_reaches_no_file() {
    let text = sdd(["", ""])
        .replace("\n<Datasets>", "<!DOCTYPE d [<!ENTITY e SYSTEM 'secret'>]>\n<Datasets>")
        .replace("blue", "&e;");
    assert_eq!(refusal("k.xml", &[("k.xml", &text), ("secret", "hidden")]), "2 the entity `&e;` is not read");
    let not = "<DescriptiveConcepts><DescriptiveConcept><Modifiers><Modifier id='m'><Label>Not</Label></Modifier>\
        </Modifiers></DescriptiveConcept></DescriptiveConcepts><Characters>";
    let denied = "<Categorical ref='c'><State ref='c1'><Modifier ref='m'/></State></Categorical>";
    let text = sdd([denied, ""]).replace("<Characters>", not);
    assert_eq!(refusal("k.xml", &[("k.xml", &text)]), "3 this modifier denies what it stands by");
}

#[test]
fn the_commands_take_a_folder_and_never_write_over_it() {
    let sandbox = Sandbox::new();
    delta(PLANTS).into_iter().for_each(|(name, text)| sandbox.write(name, text));
    let tied = sandbox.run("solve d");
    assert!(
        tied.status == 1 && tied.stderr.contains("`Café` from `var. minor`")
            || tied.stderr.contains("--ties group"),
        "{}",
        tied.stderr
    );
    for command in [
        "solve d --ties group -o key.yaml",
        "solve d/ --ties group",
        "new table d -o new.yaml",
        "check new.yaml",
    ] {
        assert_eq!(sandbox.run(command).status, 0, "{command}");
    }
    assert!(sandbox.output("render d --format matrix").contains("<title>d</title>"));
    assert_eq!(
        (sandbox.run("render key.yaml --format couplets -o d/items").status, &*sandbox.read("d/items")),
        (2, PLANTS[2])
    );
}
