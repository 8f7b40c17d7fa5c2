//! What to say of text that does not parse, much of which is Python beyond the subset.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::text::{closest, quote};

use crate::lex::{Sort, Token, mistake};
use crate::syntax::Signature;

pub fn unexpected(token: Token, wanted: &str) -> Diagnostic {
    let hint = match token.text {
        _ if token.sort == Sort::End => {
            let error = mistake(token.span, format!("the expression ends where {wanted} should follow"));
            return error.hint("if YAML has cut it short at a comma or a `#`, put it in double quotes");
        }
        "=" => "compare with `==`; only `product` takes a named argument, `repeat=`",
        "is" => "compare with `==` or `!=`",
        "&" | "|" | "!" | "~" => "write `and`, `or` and `not`",
        "^" => "write `**` for a power, or `!=` for one condition but not both",
        "<<" | ">>" => "multiply or divide by a power of 2, as in `x // 2 ** i`",
        "{" => "there are no sets or dictionaries; write a list",
        ".." => "`A..B` stands only alone; elsewhere write `range(A, B + 1)`",
        "for" => "put a comprehension in square brackets",
        text if !text.is_ascii() && token.sort == Sort::Symbol => {
            "type plain quotes and operators, such as `'`, `-` and `<=`"
        }
        _ => "expressions are written as in Python",
    };
    mistake(token.span, format!("expected {wanted}, found {}", quote(token.text))).hint(hint)
}

pub fn unknown_function(name: Token, known: &[Signature], is_method: bool) -> Diagnostic {
    let (names, sort) =
        (known.iter().map(|signature| signature.0), if is_method { "method" } else { "function" });
    let hint = match (name.text, closest(name.text, names.clone())) {
        ("list" | "tuple" | "int" | "bool", _) => {
            "leave it out: a range or a tuple is a list, and `True` is 1".into()
        }
        ("set", _) => {
            "the distinct items of `L` are `[v for i, v in enumerate(L) if L.index(v) == i]`".into()
        }
        ("reversed", _) => "write `L[::-1]`".into(),
        (method @ ("count" | "index"), _) => format!("write `L.{method}(v)`"),
        (_, Some(near)) => format!("did you mean `{near}`?"),
        (_, None) => format!("the {sort}s are {}", itertools::join(names.map(quote), ", ")),
    };
    mistake(name.span, format!("there is no {sort} {}", quote(name.text))).hint(hint)
}
