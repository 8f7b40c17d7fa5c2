//! C99 that needs no library. Every name starts with that of the strategy file, so that trees can be linked
//! together.

use itertools::Itertools;
use oddball_base::text::{Names, shorten};

use super::names::{identifiers, words};
use super::table::Row;
use super::table::{Comparison, Node, Sign, Table, Target};
use super::template::{block, comment, fill, one_line};

const INDENT: &str = "    ";

const TEMPLATE: &str = r#"/*
@header@
 *
 * Call @p@_start, and do as each status says until it is @P@_DONE.
 * Compile or include this file once. Any other file that calls it defines
 * @P@_DECLARATIONS_ONLY, and then includes it.
 */

#ifndef @P@_INCLUDED
#define @P@_INCLUDED

+#include <float.h>
+#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

+#if DBL_MANT_DIG != 53
+#error "the thresholds need a double of 64 bits"
+#endif
+
#ifdef __cplusplus
extern "C" {
#endif

@enums@
typedef enum {
    /* Ask state->question, and give the outcome to @p@_step. */
    @P@_ASK,
+    /* Measure state->reading, and give the number to @p@_step_reading. None is asked for twice. */
+    @P@_MEASURE,
    /* The tree has ended with state->answer. */
    @P@_DONE,
    /* No case of the puzzle gives this outcome here. The state is left as it was. */
    @P@_UNEXPECTED
} @p@_status;

typedef @index@ @p@_index;

typedef struct {
    @p@_question question;
+    @p@_reading reading;
    @p@_answer answer;
    /* The rest is private. */
    @p@_index at;
+    @p@_index outcomes[@P@_N_QUESTIONS + 1]; /* -1 until it is asked. */
+    bool is_known[@P@_N_READINGS];
+    int64_t keys[@P@_N_READINGS];
} @p@_state;

@p@_status @p@_start(@p@_state *state);
@p@_status @p@_step(@p@_state *state, @p@_outcome outcome);
+@p@_status @p@_step_reading(@p@_state *state, double value);
+/* Whether the tree has ended, and a row of its answer can give the readings. */
+bool @p@_fits(const @p@_state *state);

/* Each term as the strategy file writes it, in UTF-8. A NUL is written as U+2400. */
extern const char *const @p@_question_text[@P@_N_QUESTIONS + 1];
+extern const char *const @p@_reading_text[@P@_N_READINGS + 1];
extern const char *const @p@_outcome_text[@P@_N_OUTCOMES + 1];
extern const char *const @p@_answer_text[@P@_N_ANSWERS + 1];

#ifndef @P@_DECLARATIONS_ONLY

@texts@
/* A branch leads to the number of a node, or to an answer. */
#define @P@_END(answer) (-1 - (answer))
+#define @P@_NOWHERE @nowhere@

static const struct @p@_node {
+    @p@_status action;
-    @p@_index question, first, count;
+    @p@_index subject, first, count;
} @p@_nodes[] = {@nodes@
};

static const struct @p@_branch {
    @p@_index outcome, target;
} @p@_branches[] = {@branches@
};

+/*
+ * Numbers are compared by their keys: integers that are in the same order. Flags such as -ffast-math and
+ * -fsingle-precision-constant change what floating-point code means, and cannot touch these.
+ */
+static int64_t @p@_key(double value)
+{
+    uint64_t bits = 0;
+    for (size_t i = 0; i < sizeof bits; i++) {
+        ((unsigned char *)&bits)[i] = ((const volatile unsigned char *)&value)[i];
+    }
+    const int64_t magnitude = (int64_t)(bits & (uint64_t)INT64_MAX);
+    if (magnitude > INT64_C(0x7ff0000000000000)) {
+        return INT64_MAX; /* NaN is in no band. */
+    }
+    return bits >> 63 ? -magnitude : magnitude;
+}
+
+/* Bands rise, each up to its last key. One that leads nowhere is a gap, in which no case lies. */
+static const struct @p@_band {
+    int64_t last;
+    @p@_index target;
+} @p@_bands[] = {@bands@
+};
+
+/* A row is its answer and a stretch of cells. */
+static const struct @p@_row {
+    @p@_index end, first, count;
+} @p@_rows[] = {@rows@
+};
+
+/* An outcome that the row can show for a question, or its least and greatest key for a reading. */
+static const struct @p@_cell {
+    @p@_status action;
+    @p@_index subject;
+    int64_t low, high;
+} @p@_cells[] = {@cells@
+};
+
+static @p@_index @p@_compare(const struct @p@_node *node, int64_t key)
+{
+    for (@p@_index i = 0; i < node->count; i++) {
+        const struct @p@_band *band = &@p@_bands[node->first + i];
+        if (key <= band->last) {
+            return band->target;
+        }
+    }
+    return @P@_NOWHERE;
+}
+
static @p@_status @p@_go(@p@_state *state, @p@_index target)
{
+    while (target >= 0 && @p@_nodes[target].action == @P@_MEASURE) {
+        const struct @p@_node *node = &@p@_nodes[target];
+        if (!state->is_known[node->subject]) {
+            state->at = target;
+            state->reading = (@p@_reading)node->subject;
+            return @P@_MEASURE;
+        }
+        target = @p@_compare(node, state->keys[node->subject]);
+        if (target == @P@_NOWHERE) {
+            return @P@_UNEXPECTED;
+        }
+    }
    state->at = target;
    if (target < 0) {
        state->answer = (@p@_answer)(-1 - target);
        return @P@_DONE;
    }
-    state->question = (@p@_question)@p@_nodes[target].question;
+    state->question = (@p@_question)@p@_nodes[target].subject;
    return @P@_ASK;
}

@p@_status @p@_start(@p@_state *state)
{
    state->question = @P@_N_QUESTIONS;
+    state->reading = @P@_N_READINGS;
    state->answer = @P@_N_ANSWERS;
+    for (int i = 0; i < @P@_N_READINGS; i++) {
+        state->is_known[i] = false;
+        state->keys[i] = 0;
+    }
+    for (int i = 0; i <= @P@_N_QUESTIONS; i++) {
+        state->outcomes[i] = -1;
+    }
    return @p@_go(state, @start@);
}

@p@_status @p@_step(@p@_state *state, @p@_outcome outcome)
{
-    if (state->at >= 0) {
+    if (state->at >= 0 && @p@_nodes[state->at].action == @P@_ASK) {
        const struct @p@_node *node = &@p@_nodes[state->at];
        for (@p@_index i = 0; i < node->count; i++) {
            const struct @p@_branch *branch = &@p@_branches[node->first + i];
            if ((@p@_outcome)branch->outcome == outcome) {
-                return @p@_go(state, branch->target);
+                const @p@_status status = @p@_go(state, branch->target);
+                if (status != @P@_UNEXPECTED) {
+                    state->outcomes[node->subject] = branch->outcome;
+                }
+                return status;
            }
        }
    }
    return @P@_UNEXPECTED;
}
+
+@p@_status @p@_step_reading(@p@_state *state, double value)
+{
+    @p@_status status = @P@_UNEXPECTED;
+    if (state->at >= 0 && @p@_nodes[state->at].action == @P@_MEASURE) {
+        const @p@_index reading = @p@_nodes[state->at].subject;
+        state->is_known[reading] = true;
+        state->keys[reading] = @p@_key(value);
+        status = @p@_go(state, state->at);
+        state->is_known[reading] = status != @P@_UNEXPECTED;
+    }
+    return status;
+}
+
+bool @p@_fits(const @p@_state *state)
+{
+    int given = 0;
+    for (int i = 0; i <= @P@_N_QUESTIONS; i++) {
+        given += state->outcomes[i] >= 0;
+    }
+    for (size_t i = 0; i < sizeof @p@_rows / sizeof *@p@_rows; i++) {
+        const struct @p@_row *row = &@p@_rows[i];
+        bool fits = state->at == row->end;
+        int shown = 0;
+        for (@p@_index j = 0; fits && j < row->count; j++) {
+            const struct @p@_cell *cell = &@p@_cells[row->first + j];
+            if (cell->action == @P@_ASK) {
+                shown += state->outcomes[cell->subject] == cell->low;
+            } else if (state->is_known[cell->subject]) {
+                fits = cell->low <= state->keys[cell->subject] && state->keys[cell->subject] <= cell->high;
+            }
+        }
+        if (fits && shown == given) {
+            return true;
+        }
+    }
+    return false;
+}

#endif /* @P@_DECLARATIONS_ONLY */

#ifdef __cplusplus
}
#endif

#endif /* @P@_INCLUDED */
"#;

/// One of the enums.
struct Enum<'t> {
    /// The type's name, and the constant that counts its values.
    name: String,
    count: String,
    texts: &'t Names,
    constants: Vec<String>,
}

impl<'t> Enum<'t> {
    fn new(prefix: &str, noun: &str, texts: &'t Names) -> Self {
        let name = format!("{prefix}_{noun}");
        let constants =
            identifiers(texts, |words| format!("{name}_{}", words.join("_")).to_ascii_uppercase());
        Self { name, count: format!("{prefix}_n_{noun}s").to_ascii_uppercase(), texts, constants }
    }

    fn constant(&self, number: u32) -> &str {
        &self.constants[number as usize]
    }

    fn declaration(&self) -> String {
        let line = |(constant, text)| format!("{constant}, /* \"{}\" */", commentable(&shorten(text, 80)));
        let lines = self.constants.iter().zip(self.texts.iter()).map(line).chain([self.count.clone()]);
        format!("typedef enum {{{}\n}} {};\n", block(INDENT, lines), self.name)
    }

    fn text_table(&self) -> String {
        let lines = self
            .texts
            .iter()
            .map(|text| literal(&text.replace('\0', "\u{2400}")) + ",")
            .chain(["NULL".to_owned()]);
        format!(
            "const char *const {}_text[{} + 1] = {{{}\n}};\n",
            self.name,
            self.count,
            block(INDENT, lines)
        )
    }
}

/// Text that neither opens nor closes a comment, and does not join the next line to its own.
fn commentable(text: &str) -> String {
    one_line(text)
        .replace("*/", "* /")
        .replace("/*", "/ *")
        .replace("??/", "?? /")
        .trim_end_matches(['\\', ' '])
        .into()
}

/// In ASCII, which every compiler reads alike, and with no trigraph.
fn literal(text: &str) -> String {
    const LONGEST_IN_C99: usize = 4095;
    let is_long = text.len() > LONGEST_IN_C99;
    let mut bytes = [0].into_iter().chain(text.bytes()).tuple_windows().map(|pair| match pair {
        (_, byte @ (b'"' | b'\\')) | (b'?', byte @ b'?') => format!("\\{}", char::from(byte)),
        (_, b'\'') if is_long => "\\'".to_owned(),
        (_, byte @ b' '..=b'~') => char::from(byte).to_string(),
        (_, byte) => format!("\\{byte:03o}"),
    });
    if !is_long {
        return format!("\"{}\"", bytes.join(""));
    }
    let characters = bytes.map(|byte| format!("'{byte}',")).chain(["0".to_owned()]).collect_vec();
    let lines = block(&INDENT.repeat(2), characters.chunks(16).map(|line| line.join(" ")));
    format!("(const char[]){{{lines}\n{INDENT}}}")
}

/// The key of a number, as the generated code makes it.
fn key(number: f64) -> i64 {
    let magnitude = number.abs().to_bits() as i64;
    if number < 0.0 { -magnitude } else { magnitude }
}

fn constant(key: i64) -> String {
    format!("{}INT64_C({:#018x})", if key < 0 { "-" } else { "" }, key.abs())
}

/// The rows of an array, which C does not allow to be empty.
fn rows(lines: Vec<String>, filler: &str) -> String {
    block(INDENT, if lines.is_empty() { vec![format!("{{{filler}}} /* unused */")] } else { lines })
}

pub fn generate(table: &Table, header: &[String], stem: &str) -> String {
    let name = words(stem.trim_matches('-'), 20).join("_");
    let prefix = if name.starts_with(char::is_alphabetic) { name } else { format!("tree_{name}") };
    let (prefix, upper) = (prefix.trim_end_matches('_'), prefix.trim_end_matches('_').to_ascii_uppercase());
    let terms = [
        ("question", &table.questions),
        ("reading", &table.readings),
        ("outcome", &table.outcomes),
        ("answer", &table.answers),
    ];
    let [questions, readings, outcomes, answers] = terms.map(|(noun, texts)| Enum::new(prefix, noun, texts));
    let target = |target| match target {
        Target::Node(node) => node.to_string(),
        Target::Answer(answer) => format!("{upper}_END({})", answers.constant(answer)),
    };
    let branch =
        |&(outcome, to): &(u32, Target)| format!("{{{}, {}}},", outcomes.constant(outcome), target(to));
    let band = |Comparison { sign, bound, target: to }: &Comparison| {
        let last = match sign {
            Sign::Below => key(*bound) - 1,
            Sign::AtMost => key(*bound),
            Sign::AtLeast | Sign::Above => key(f64::INFINITY),
        };
        let to = to.map_or(format!("{upper}_NOWHERE"), target);
        format!("{{{}, {to}}}, /* {} {bound:?} */", constant(last), sign.symbol())
    };
    let (mut nodes, mut branches, mut bands) = (Vec::new(), Vec::new(), Vec::new());
    for (number, node) in table.nodes.iter().enumerate() {
        let (action, subject, all, mut own): (_, _, _, Vec<_>) = match node {
            Node::Ask(question, own) => {
                ("ASK", questions.constant(*question), &mut branches, own.iter().map(branch).collect())
            }
            Node::Measure(reading, own) => {
                ("MEASURE", readings.constant(*reading), &mut bands, own.iter().map(band).collect())
            }
        };
        let action = if table.measures() { format!("{upper}_{action}, ") } else { String::new() };
        nodes.push(format!("/* {number} */ {{{action}{subject}, {}, {}}},", all.len(), own.len()));
        own[0].insert_str(0, &format!("/* {number}: {subject} */\n{INDENT}"));
        all.append(&mut own);
    }
    let (mut cases, mut cells) = (Vec::new(), Vec::new());
    for Row { answer, outcomes: shown, ranges } in &table.rows {
        cases.push(format!(
            "{{{}, {}, {}}},",
            target(Target::Answer(*answer)),
            cells.len(),
            shown.len() + ranges.len()
        ));
        cells.extend(shown.iter().map(|&(question, outcome)| {
            format!("{{{upper}_ASK, {}, {}, 0}},", questions.constant(question), outcomes.constant(outcome))
        }));
        cells.extend(ranges.iter().map(|&(reading, [low, high])| {
            let keys = [low, high].map(|end| constant(key(end))).join(", ");
            format!("{{{upper}_MEASURE, {}, {keys}}}, /* {low:?} to {high:?} */", readings.constant(reading))
        }));
    }
    // Every node, outcome and answer has a branch or a band, so these outnumber them.
    let bits = if cells.len().max(branches.len() + bands.len()) < i16::MAX as usize { 16 } else { 32 };
    let enums = [Some(&questions), table.measures().then_some(&readings), Some(&outcomes), Some(&answers)];
    let slots: [(_, &str); 13] = [
        ("header", &comment(" *", &header.iter().map(|line| commentable(line)).collect_vec())),
        ("p", prefix),
        ("P", &upper),
        ("index", &format!("int{bits}_t")),
        ("nowhere", &format!("INT{bits}_MAX")),
        ("enums", &enums.into_iter().flatten().map(Enum::declaration).join("\n")),
        ("texts", &enums.into_iter().flatten().map(Enum::text_table).join("\n")),
        ("start", &target(table.start)),
        ("nodes", &rows(nodes, "0, 0, 0")),
        ("branches", &rows(branches, "0, 0")),
        ("bands", &block(INDENT, bands)),
        ("rows", &block(INDENT, cases)),
        ("cells", &rows(cells, &format!("{upper}_ASK, 0, 0, 0"))),
    ];
    fill(TEMPLATE, table.measures(), &slots)
}
