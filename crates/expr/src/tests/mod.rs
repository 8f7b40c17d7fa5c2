//! The language against a plain reference, and against values that Python gives.

mod random;
mod reference;

use fastrand::Rng;
use oddball_base::document;
use oddball_base::source::Source;
use random::Generator;
use reference::{Object, int};

use super::{Columns, Compiler, Datum, Evaluated, Expr, Machine, Role};

/// `x` is hidden, and `y` and `row` are parameters. `lets` are named `u`, `v`, ...
fn compiled(text: &str, lets: &[&str]) -> Evaluated<(Machine, Expr)> {
    with_hidden(1, text, lets)
}

fn with_hidden(hidden: u128, text: &str, lets: &[&str]) -> Evaluated<(Machine, Expr)> {
    let mut compiler = Compiler::new(Machine::new(Source::new("test", text)));
    (compiler.variables, compiler.hidden) = (["x", "y", "row"].into_iter().collect(), hidden);
    compiler.let_names = ["u", "v"].into_iter().take(lets.len()).collect();
    for text in lets {
        let parsed = compiler.parse(&document::Value::typed(text), Role::Let)?;
        compiler.define(parsed);
    }
    let parsed = compiler.parse(&document::Value::typed(text), Role::Other)?;
    let expr = compiler.compile(parsed, 0b111)?;
    Ok((compiler.machine, expr))
}

fn value(text: &str) -> Evaluated<Datum> {
    let (mut machine, expr) = compiled(text, &[])?;
    let value = machine.start().evaluate(&expr)?;
    machine.heap.export(value)
}

/// One machine serves several values of the variables, as it does in a puzzle, so what it keeps is tried too.
#[test]
fn random_expressions_mean_what_the_reference_says() {
    let (mut values, mut failures) = (0, 0);
    for seed in 0..2500 {
        let mut generator = Generator { rng: Rng::with_seed(seed), numbers: vec!["x", "y"] };
        let named = generator.scalar(2);
        generator.numbers.push("u");
        let (sample, rng) = (generator.any(4), &mut generator.rng);
        let (mut machine, expr) =
            compiled(&sample.text, &[&named.text]).unwrap_or_else(|error| panic!("{error}"));
        for _ in 0..2 {
            let (y, row) = (
                int(rng.i128(-3..5)),
                Object::List((0..rng.u32(..5)).map(|_| int(rng.i128(-1..3))).collect()),
            );
            machine.start();
            for (slot, object) in [(1, &y), (2, &row)] {
                let value = machine.heap.import(&object.datum()).unwrap();
                machine.bind(slot, value);
            }
            let mark = machine.mark();
            for x in [-2, 0, 3] {
                machine.bind(0, super::Value::Int(x));
                machine.release(mark);
                let mut scope = vec![("x", int(x.into())), ("y", y.clone()), ("row", row.clone())];
                scope.extend((named.value)(&scope).map(|value| ("u", value)));
                let found = machine.evaluate(&expr).and_then(|value| machine.heap.export(value));
                let expected = (sample.value)(&scope).map(|object| object.datum());
                assert_eq!(
                    found.ok(),
                    expected,
                    "seed {seed}: {}\nu = {}\n{scope:?}",
                    sample.text,
                    named.text
                );
                *if expected.is_some() { &mut values } else { &mut failures } += 1;
            }
        }
    }
    assert!(values > 8000 && failures > 1000, "{values} {failures}");
}

/// `x` and `row` are hidden here. Columns may give up, but what they give must be right in every case.
#[test]
fn columns_give_what_the_reference_gives_in_each_case() {
    let mut given = 0;
    for seed in 0..6000 {
        let mut generator = Generator { rng: Rng::with_seed(seed), numbers: vec!["x", "y"] };
        let named = generator.scalar(2);
        generator.numbers.push("u");
        let (sample, rng) = (generator.any(2 + seed as u32 % 3), &mut generator.rng);
        let (mut machine, expr) = with_hidden(0b101, &sample.text, &[&named.text]).unwrap();
        let (least, scale) = (rng.i128(-3..2), rng.choice([1, 1, 1, 1 << 14, 1 << 28]).unwrap());
        let (width, is_ragged) = (rng.u32(..5), rng.u32(..4) == 0);
        let case = |number: u32| {
            let row =
                (0..width + number % 2 * u32::from(is_ragged)).map(|_| int(rng.i128(least..4))).collect();
            [int(scale * rng.i128(least..5)), Object::List(row)]
        };
        let cases: Vec<_> = (0..5).map(case).collect();
        let hidden = [0, 1].map(|place| {
            let values = cases.iter().map(|case| machine.heap.import(&case[place].datum()).unwrap());
            (2 * place, values.collect())
        });
        machine.preserve();
        let mut columns = Columns::new(&machine, hidden.into_iter());
        for y in [2, -1, 2] {
            machine.start().bind(1, super::Value::Int(y));
            let (mut data, mut names) = (Vec::new(), Vec::new());
            let name = &mut |machine: &mut Machine, value| {
                data.push(machine.heap.export(value)?);
                Ok(data.len() as u32 - 1)
            };
            if columns.named(&mut machine, &expr, name, &mut names).is_err() {
                continue;
            }
            for ([x, row], name) in cases.iter().zip(names) {
                let mut scope = vec![("x", x.clone()), ("y", int(y.into())), ("row", row.clone())];
                scope.extend((named.value)(&scope).map(|value| ("u", value)));
                let expected = (sample.value)(&scope).map(|object| object.datum());
                assert_eq!(
                    data.get(name as usize),
                    expected.as_ref(),
                    "{}\nu = {}\n{scope:?}",
                    sample.text,
                    named.text
                );
            }
            given += 1;
        }
    }
    assert!(given > 10_000, "{given}");
}

#[test]
fn the_corners_are_as_in_python() {
    let same = [
        ("-7 // 2, -7 % 2, 7 // -2, 7 % -2", "-4, 1, -4, -1"),
        ("-2 ** 2, 2 ** -1, 2 ** 3 ** 2, 0 ** 0", "-4, 0.5, 512, 1"),
        ("0.1 + 0.2 == 0.3, 7.5 % 2, 1e3, 1_000", "True, 1.5, 1000, 1000"),
        ("2 ** 64 // 2 ** 62, (2 ** 63 - 1) + 1 > 0, isqrt(2 ** 100)", "4, True, 1125899906842624"),
        ("not 1 == 2, 1 < 2 > 0 != 1, True + True, 0 or [], 3 and 4", "True, True, 2, [], 4"),
        ("[1, 2, 3][::-1], [1, 2, 3][-9:2], 'abc'[-1], 'bc' in 'abc'", "[3, 2, 1], [1, 2], 'c', True"),
        ("permutations('ab'), subsets([1, 2])", "[('a', 'b'), ('b', 'a')], [[], [1], [2], [1, 2]]"),
        ("sum([[1], [2]], []), enumerate('a', 5), product()", "[1, 2], [[5, 'a']], [[]]"),
        ("any(1 // n for n in [1, 0]), [a + c for a, (b, c) in [(1, (2, 3))]]", "True, [4]"),
    ];
    for (text, expected) in same {
        assert_eq!(value(text).unwrap(), value(expected).unwrap(), "{text}");
    }
    for text in [
        "1 % 0",
        "0 ** -1",
        "[1][1]",
        "[1][-2]",
        "min([])",
        "1 < 'a'",
        "any([1 // n for n in [1, 0]])",
        "2 ** 127",
    ] {
        assert!(value(text).is_err(), "{text}");
    }
}

/// What a written question is checked by, against what a search lists.
#[test]
fn a_domain_has_exactly_the_values_that_it_lists() {
    let everything =
        "range(-1, 4) + ['a', 'ab', 0.5] + [p for n in range(4) for p in product([0, 1, 2, 'a'], repeat=n)]";
    let Datum::List(candidates) = value(everything).unwrap() else { panic!() };
    let domains = "range(3); 1..2; range(2, -1, -2); subsets([2, 0, 1]); subsets([1, 1, 0]); permutations([0, 0, 1]); \
                   permutations(range(3), 2); combinations([1, 0, 1], 2); product(range(2), 'ab'); product([0, 'a'], repeat=3); \
                   [s for s in subsets(range(3)) if sum(s) < 3]; combinations('ab', 1); [n / 2 for n in range(4)]";
    for text in domains.split("; ") {
        let (Datum::List(listed), (mut machine, domain)) =
            (value(text).unwrap(), compiled(text, &[]).unwrap())
        else {
            panic!()
        };
        for candidate in &candidates {
            let value = machine.start().heap.import(candidate).unwrap();
            assert_eq!(
                machine.member(&domain, value).unwrap().is_some(),
                listed.contains(candidate),
                "{text}: {candidate:?}"
            );
        }
    }
}
