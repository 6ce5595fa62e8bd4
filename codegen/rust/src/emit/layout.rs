//! Formats tokens with prettyplease, item by item, and nests the results in modules.

use std::num::NonZero;
use std::thread;

use proc_macro2::TokenStream;

use super::calls::Call;
use super::context::ident;

const INDENT: &str = "    ";

/// Fewer items are not worth a thread.
const ITEMS_FOR_A_THREAD: usize = 32;

/// Plain Rust, and the calls of macros that follow it.
pub(super) struct Code(pub TokenStream, pub Vec<Call>);

/// Appends `tokens`, formatted and indented `depth` times.
pub(super) fn push(out: &mut String, depth: usize, tokens: TokenStream) {
    let file = syn::parse2(tokens).expect("the emitters write valid Rust");
    // No literal spans lines, so indenting cannot change one.
    for line in prettyplease::unparse(&file).lines() {
        push_line(out, depth, line);
    }
}

pub(super) fn push_line(out: &mut String, depth: usize, line: &str) {
    (0..depth).for_each(|_| out.push_str(INDENT));
    out.push_str(line);
    out.push('\n');
}

/// Appends each of `items` after a blank line. Build scripts run unoptimised, where formatting is
/// most of the generator's time, so it is spread over the cores.
pub(super) fn push_each<T: Sync>(
    out: &mut String,
    depth: usize,
    items: &[T],
    emit: impl Fn(&T) -> Code + Sync,
) {
    let format = |items: &[T]| {
        let mut text = String::new();
        for item in items {
            text.push('\n');
            let Code(tokens, calls) = emit(item);
            push(&mut text, depth, tokens);
            for line in calls.into_iter().flat_map(Call::lines) {
                push_line(&mut text, depth, &line);
            }
        }
        text
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut shares = items.chunks(items.len().div_ceil(cores).max(ITEMS_FOR_A_THREAD));
    thread::scope(|scope| {
        let own = shares.next().unwrap_or_default();
        let spawn = |share| {
            (
                share,
                thread::Builder::new().spawn_scoped(scope, move || format(share)),
            )
        };
        let others: Vec<_> = shares.map(spawn).collect();
        out.push_str(&format(own));
        for (share, thread) in others {
            out.push_str(&match thread {
                Ok(thread) => thread
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(_) => format(share),
            });
        }
    });
}

/// Appends a public module; `docs` is one line of Markdown.
pub(super) fn push_module(
    out: &mut String,
    depth: usize,
    docs: &str,
    name: &str,
    body: impl FnOnce(&mut String),
) {
    out.push('\n');
    push_line(out, depth, &format!("/// {docs}"));
    push_line(out, depth, &format!("pub mod {} {{", ident(name)));
    body(out);
    push_line(out, depth, "}");
}
