//! The marks and headings that have a meaning of their own. Each list is folded, and parted by `|`.

use oddball_base::text::fold;

#[derive(Clone, Copy)]
pub struct Words(&'static str);

impl Words {
    /// `word` is folded already.
    pub fn have(self, word: &str) -> bool {
        // Searching is far quicker than splitting, and a table may have very many columns.
        self.0.contains(word) && self.iter().any(|own| own == word)
    }

    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|')
    }

    /// Whether one of them is the last word of `text`.
    pub fn end(self, text: &str) -> bool {
        text.rsplit([' ', '_']).next().is_some_and(|word| self.have(word))
    }

    /// Whether one of them stands in `text` as a word.
    pub fn are_in(self, text: &str) -> bool {
        fold(text).split(|c: char| !c.is_alphanumeric()).any(|word| self.have(word))
    }
}

// Cells.
pub const NOT_RECORDED: Words = Words(
    "n/a|n.a.|n.a|<na>|nan|n.d.|n.d|n/d|not tested|not recorded|not measured|not determined|not known|#n/a",
);
/// A display may show these.
pub const LIKELY_NOT_RECORDED: Words = Words(
    "unknown|any|variable|varies|various|don't care|don’t care|not applicable|unk|null|tbd|no data|k.a.|\
     not checked|unchecked|untested|unsure|not sure|uncertain|unclear|do not know|don't know|don’t know",
);
/// Only in capitals, as `Na` is sodium and `Nd` is neodymium. These are not folded.
pub const CAPITALS: Words = Words("NA|ND|NT");
pub const DASHES: Words = Words("-|--|---");
pub const TICKS: Words = Words("x|✓|✔|☑|✅|×|●|•|:heavy_check_mark:|:white_check_mark:");
pub const YES: Words = Words("yes|y|true|✓|✔|☑|✅|:heavy_check_mark:|:white_check_mark:");
pub const NO: Words = Words("no|n|false|✗|✘|❌|:x:");
pub const PLUS: Words = Words("+|positive|pos|+ve");
pub const MINUS: Words = Words("-|negative|neg|-ve");
/// In a column of two opposite values.
pub const EITHER: Words = Words("v|d|nd|±|+/-|-/+|+-|+ / -|yes/no|no/yes|y/n");
pub const LIKELY_EITHER: Words = Words("maybe|either|both|some|most|some strains|most strains");
/// Further opposites, each in alphabetical order.
pub const PAIRS: Words = Words("0 1|off on|absent present|n p|high low");
pub const DITTOS: Words = Words("ditto|\"|〃|as above|same as above");
pub const HEDGES: Words =
    Words("usually|mostly|often|sometimes|rarely|typically|generally|commonly|occasionally|probably");
/// Each is followed by the one value that the cell does not show.
pub const EXCEPTIONS: Words =
    Words("any but |anything but |all but |any except |all except |except |other than |never ");
/// What loggers write for a measurement that is missing.
pub const SENTINELS: Words = Words("-99|-99.9|-99.99|-999|-999.9|-999.25|-9999|999|999.9|9999|99999");
/// Between the values that one cell may show. A line break is one too.
pub const SEPARATORS: [&str; 8] = [" and/or ", "/", "|", " or ", " to ", ",", ";", "\n"];
pub const APPROXIMATELY: Words = Words("~|≈|about|around|approx.|approx|ca.|ca|c.");

/// In a column of repairs.
pub const NO_REPAIR: Words = Words("none|nothing|no repair|no action|n/a");
pub const SLASHED: Words = Words("i/o|a/c|a/d|d/a|on/off|and/or|tcp/ip|ac/dc|dc/dc|w/|w/o|s/n");
/// Each needs an object.
pub const VERBS: Words = Words(
    "replace|swap|change|renew|fit|refit|clean|clear|flush|repair|fix|mend|adjust|tighten|check|test|inspect|reseat|\
     reconnect|lubricate|bleed|remove|update|reinstall|service|call",
);
pub const LONE_VERBS: Words =
    Words("reset|restart|reboot|reflash|recharge|recalibrate|refill|wait|retry|new");

// Rows, by their names.
pub const COSTS: Words = Words("cost|costs|minutes|time|price");
pub const TOTALS: Words = Words("total|totals|grand total|sum");
pub const AVERAGES: Words = Words("mean|average|median");
/// How a footnote starts.
pub const FOOTNOTES: Words = Words("* |†|‡|[^|note:|notes:|source:|sources:");

// Columns, by their headings.
pub const INDEXES: Words = Words("id|no.|#");
pub const PRIORS: Words = Words("chance|prior|probability|likelihood|times seen");
/// Both are shown with the answer. In a first column, the second sort names the rows.
pub const ASIDES: Words =
    Words("note|notes|comment|comments|remark|remarks|source|sources|reference|references|url|urls");
pub const ACCOUNTS: Words =
    Words("description|descriptions|remedy|remedies|fix|fixes|repair|repairs|cure|cures");
pub const CURES: Words = Words("remedy|remedies|fix|fixes|repair|repairs|cure|cures");
pub const ANSWERS: Words = Words("fault|cause|diagnosis|problem|species|class");
/// Those that are sought even beside another.
pub const CAUSES: Words = Words("fault|cause|diagnosis");
/// In a heading, these make large whole numbers outcomes.
pub const CODES: [&str; 3] = ["code", "error", "status"];

// These never give a column its role. They only raise a doubt.
/// Over the first column, these say that it lists the tests, or is one.
pub const TESTS: Words = Words("test|tests|feature|features|characteristic|characteristics|trait|traits");
pub const SYMPTOMS: Words = Words("code|beeps|blinks|flashes|symptom|symptoms|flame|streak");
/// In the heading of a column whose cells all differ.
pub const PERHAPS_REMEDIES: Words =
    Words("action|actions|solution|solutions|resolution|fix|remedy|workaround");
/// In the heading of a column of numbers, where there are repairs.
pub const PERHAPS_PRICES: Words = Words("cost|costs|price|minutes|mins|hours|labour|labor");
pub const PERHAPS_PRIORS: Words = Words("prior|priors|probability|prob|chance|likelihood|prevalence");
pub const PERHAPS_TALLIES: Words = Words("count|occurrences|incidence|incidents");
/// Beside a column of faults, and one of species: what a user learns only with the answer.
pub const AFTER_THE_FAULT: Words = Words(
    "action|corrective action|solution|resolution|workaround|part number|part no.|spare part|cost|repair cost|price",
);
pub const AFTER_THE_SPECIES: Words = Words("genus|family|subfamily|tribe|order|common name");
pub const PERHAPS_SHARES: Words = Words("weight|freq|share|percent");
pub const ODDS_IN_WORDS: Words = Words("high|medium|low|common|uncommon|rare|likely|unlikely");
pub const PERHAPS_NAMES: Words = Words("name|id|uuid|serial|sku|formula");
pub const PERHAPS_INDEXES: Words =
    Words("#|no|no.|nr|nr.|index|row|s.no|s.no.|s. no.|sr. no.|sr no|sl no|sl. no.|s/n");
pub const PERHAPS_ANSWERS: Words = Words("target|label|cause|causes|diagnosis|faults|problems|meaning");
