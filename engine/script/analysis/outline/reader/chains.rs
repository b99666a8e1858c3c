//! Reads a chain such as `a.b[i].c()`: the fields that it mentions, and whether it changes its variable.

use rhai::Expr;

use super::Reader;
use crate::script::analysis::outline::{
    Argument, Holder, Mention, Original, Owner, Root, Source, Usage, changing_method, only_changes,
};
use crate::script::syntax::{self, Chain};

/// What is done with the end of a chain.
pub(super) enum Ending<'a> {
    Read(Usage),
    /// It stands left of `??`.
    Optional,
    Assigned {
        value: &'a Expr,
        reads_first: bool,
    },
}

impl<'a> Reader<'a> {
    pub(super) fn chain(&mut self, chain: &Chain<'a>, ending: Ending<'a>) -> Source {
        let root = syntax::variable_name(chain.root);
        let mut source = match root {
            Some(_) => self.variable(chain.root),
            None => self.expr(chain.root, Usage::Used),
        };
        let mut receiver = root.map(String::from);
        let mut holders = Vec::new();
        for (link, number) in chain.links.iter().zip(1..) {
            let position = link.expr.position();
            let is_last = number == chain.links.len();
            if let Some(name) = link.property().map(String::from) {
                let owner = match receiver.as_deref() {
                    Some("this") => Owner::This,
                    Some("game") => Owner::Game,
                    Some("camera") => Owner::Camera,
                    _ => Owner::Other,
                };
                holders.push(Holder::OfProperty(source.clone()));
                source = source.item().or(Root::Field(name.clone()).into());
                match ending {
                    Ending::Assigned { value, reads_first: false } if is_last => {
                        self.mention(Mention::Write { owner, name, value: self.argument(value) }, position)
                    }
                    Ending::Assigned { .. } if is_last => {
                        self.mention(
                            Mention::Read { owner, name: name.clone(), is_optional: false },
                            position,
                        );
                        self.mention(Mention::Update { owner, name }, position);
                    }
                    _ => {
                        let is_optional = matches!(ending, Ending::Optional);
                        self.mention(Mention::Read { owner, name, is_optional }, position);
                    }
                }
            } else if let Some(call) = link.method() {
                let known = receiver.clone().map_or(Argument::Unknown, Argument::Path);
                let known = (known, self.location(chain.root.start_position()));
                let usage = match ending {
                    Ending::Read(usage) if is_last => usage,
                    _ => Usage::Used,
                };
                source = self.call(call, Some((known, source)), usage, position);
            } else {
                let index = self.expr(link.expr, Usage::Used);
                self.mention(
                    Mention::Index(self.argument(link.expr).0, index.clone()),
                    link.expr.start_position(),
                );
                holders.push(Holder::OfItem(source.clone(), index));
                source = source.item();
            }
            receiver = receiver.zip(link.property()).map(|(path, name)| format!("{path}.{name}"));
        }
        if let Some(local) = root.and_then(|name| self.local(name)) {
            self.note_chain(local, chain, holders, &ending);
        }
        source
    }

    /// Notes a chain from a local variable as a change to it, or else as a read.
    fn note_chain(&mut self, local: usize, chain: &Chain, holders: Vec<Holder>, ending: &Ending) {
        let position = chain.root.position();
        let methods = chain.links.len() - holders.len();
        let last_method = chain.links.last().and_then(|link| link.method()).map(|call| call.name.as_str());
        match (ending, last_method) {
            (Ending::Assigned { .. }, _) if methods == 0 => {
                self.note_change(local, holders, position);
            }
            (&Ending::Read(usage @ (Usage::Dropped | Usage::Last)), Some(name))
                if methods == 1 && changing_method(name).is_some() =>
            {
                let change = self.note_change(local, holders, position);
                change.method = Some(name.into());
                change.is_result = usage == Usage::Last && !only_changes(name);
            }
            _ => self.note_read(local, false),
        }
    }
}

/// What a variable that is declared as `expr` is a copy of.
pub(super) fn original(expr: &Expr) -> Original {
    let Some(chain) = Chain::of(expr) else { return Original::Nothing };
    let properties = chain.links.iter().map_while(|link| link.property());
    let rest = &chain.links[properties.clone().count()..];
    let Some(root) = syntax::variable_name(chain.root) else { return Original::Nothing };
    let path = Vec::from_iter([root].into_iter().chain(properties)).join(".");
    match rest {
        [] => Original::Field(path),
        _ if rest.iter().all(|link| link.is_index) => Original::Indexed(path),
        _ => Original::Nothing,
    }
}

/// `a.b.c`, if it is only a variable and its properties.
pub(super) fn path(expr: &Expr) -> Option<String> {
    let Some(chain) = Chain::of(expr) else { return syntax::variable_name(expr).map(String::from) };
    chain.links.iter().try_fold(syntax::variable_name(chain.root)?.to_owned(), |path, link| {
        Some(format!("{path}.{}", link.property()?))
    })
}
