//! Calls of the runtime's macros, with one row on each line.
//!
//! prettyplease fills the lines of a macro call, so one new row would change all that follow.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// A call that is no longer than this stays on one line.
const SHORT: usize = 92;

/// `rt::name!(head; row, row);`
pub(super) struct Call {
    name: &'static str,
    head: TokenStream,
    rows: Option<Vec<TokenStream>>,
}

impl Call {
    pub fn new(name: &'static str, head: TokenStream) -> Self {
        Self {
            name,
            head,
            rows: None,
        }
    }

    pub fn with_rows(mut self, rows: impl IntoIterator<Item = TokenStream>) -> Self {
        self.rows = Some(rows.into_iter().collect());
        self
    }

    pub fn lines(self) -> Vec<String> {
        let start = format!("rt::{}!({}", self.name, spaced(self.head));
        let Some(rows) = self.rows else {
            return vec![start + ");"];
        };
        let rows: Vec<String> = rows.into_iter().map(spaced).collect();
        if start.len() + rows.iter().map(|row| row.len() + 2).sum::<usize>() <= SHORT {
            return vec![
                format!("{start}; {}", rows.join(", "))
                    .trim_end()
                    .to_owned()
                    + ");",
            ];
        }
        let rows = rows.iter().map(|row| format!("    {row},"));
        [start + ";"]
            .into_iter()
            .chain(rows)
            .chain([");".to_owned()])
            .collect()
    }
}

/// Tokens with spaces where a person would put them.
pub(super) fn spaced(tokens: TokenStream) -> String {
    let (mut out, mut after_word, mut operator) = (String::new(), false, String::new());
    for token in tokens {
        let is_word = matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
        if is_word && after_word {
            out.push(' ');
        }
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                out.extend(["[", &spaced(group.stream()), "]"]);
            }
            TokenTree::Group(group) => out.extend(["(", &spaced(group.stream()), ")"]),
            TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint => {
                operator.push(punct.as_char())
            }
            TokenTree::Punct(punct) => {
                operator.push(punct.as_char());
                match operator.as_str() {
                    "," | ":" | ";" => out.extend([&operator, " "]),
                    "=" | "=>" | "*" => out.extend([" ", &operator, " "]),

                    _ => out.push_str(&operator),
                }
                operator.clear();
            }
            word => out.extend([std::mem::take(&mut operator), word.to_string()]),
        }
        after_word = is_word || out.ends_with(['?', ')']);
    }
    out
}
