//! The grammar of XPath 2.0. Names are resolved as they are read.

mod operators;
mod paths;
mod tokens;
mod types;

use super::syntax::Expr;

/// How deep brackets, calls and variables may nest, which bounds the stack of every later stage.
const DEEPEST: usize = 64;

/// What the names in an expression mean.
#[derive(Debug, Clone, Copy)]
pub struct Scope<'s> {
    /// Each prefix and its namespace. The empty prefix serves the names of elements and types.
    pub namespaces: &'s [(String, String)],
    /// Whether there is a variable `$value`.
    pub has_value: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    /// In bytes.
    pub offset: usize,
    pub message: String,
}

type Parsed<T> = Result<T, SyntaxError>;

struct Parser<'p> {
    text: &'p str,
    /// Never at white space or a comment.
    place: usize,
    scope: Scope<'p>,
    /// The namespace and local name of each variable in scope, outermost first.
    variables: Vec<(&'p str, &'p str)>,

    depth: usize,
}

pub(super) fn parse(text: &str, scope: Scope) -> Parsed<Expr> {
    // Without `$value`, its place is taken by a name that nobody can write.
    let variables = vec![("", if scope.has_value { "value" } else { "" })];
    let mut parser = Parser {
        text,
        place: 0,
        scope,
        variables,
        depth: 0,
    };
    parser.advance(0);
    let expr = parser.sequence()?;
    match parser.rest() {
        "" => Ok(expr),
        _ => parser.expected("an operator or the end"),
    }
}

impl Parser<'_> {
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return self.fail_at(
                self.place,
                format!("the expression nests more than {DEEPEST} deep"),
            );
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    /// Reads items with `separator` between them. Several become one by `join`.
    fn list(
        &mut self,
        separator: &str,
        read: fn(&mut Self) -> Parsed<Expr>,
        join: fn(Vec<Expr>) -> Expr,
    ) -> Parsed<Expr> {
        let mut items = vec![read(self)?];
        while self.eat(separator) {
            items.push(read(self)?);
        }
        Ok(if items.len() == 1 {
            items.swap_remove(0)
        } else {
            join(items)
        })
    }

    fn sequence(&mut self) -> Parsed<Expr> {
        self.list(",", Self::single, Expr::Sequence)
    }

    fn single(&mut self) -> Parsed<Expr> {
        self.nested(|parser| {
            if parser.eat_before("for", "$") {
                parser.binding("return", Expr::For)
            } else if parser.eat_before("some", "$") {
                parser.binding("satisfies", Expr::Some)
            } else if parser.eat_before("every", "$") {
                parser.binding("satisfies", Expr::Every)
            } else if parser.eat_before("if", "(") {
                parser.conditional()
            } else {
                parser.list(
                    "or",
                    |parser| parser.list("and", Self::comparison, Expr::And),
                    Expr::Or,
                )
            }
        })
    }

    /// Reads `$name in …`, any further bindings, and the body after `keyword`.
    fn binding(&mut self, keyword: &str, make: fn(Box<[Expr; 2]>) -> Expr) -> Parsed<Expr> {
        self.expect("$")?;
        let name = self.expanded_name("")?;
        self.expect("in")?;
        let source = self.single()?;
        self.variables.push(name);
        let body = match self.eat(",") {
            true => self.nested(|parser| parser.binding(keyword, make))?,
            false => self.expect(keyword).and_then(|()| self.single())?,
        };
        self.variables.pop();
        Ok(make(Box::new([source, body])))
    }

    fn conditional(&mut self) -> Parsed<Expr> {
        let mut branches = Vec::new();
        loop {
            self.expect("(")?;
            let condition = self.sequence()?;
            self.expect(")")?;
            self.expect("then")?;
            branches.push([condition, self.single()?]);
            self.expect("else")?;
            if !self.eat_before("if", "(") {
                return Ok(Expr::If(branches, Box::new(self.single()?)));
            }
        }
    }
}
