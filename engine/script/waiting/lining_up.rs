//! Compares two versions of a function, statement by statement, to find where a wait of the old stands in the
//! new. Layout and comments make no difference.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;
use rhai::{ASTNode, Expr, Position, Stmt};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, diff_ratio};

use crate::script::analysis::Function;
use crate::script::syntax::{self, Chain};

/// A function's statements in the order that they are written, each apart from those inside it.
#[derive(Default)]
struct Statements {
    /// Equal for two that say the same.
    fingerprints: Vec<u64>,
    /// Of each call, with the index of its statement.
    calls: Vec<(Position, usize)>,
}

impl Statements {
    fn of(function: &Function) -> Self {
        let mut statements = Self::default();
        statements.add((&function.body).into());
        statements
    }

    fn add(&mut self, statement: ASTNode) {
        let index = self.fingerprints.len();
        self.fingerprints.push(0);
        let mut hasher = FixedState::default().build_hasher();
        self.read(statement, index, &mut hasher);
        self.fingerprints[index] = hasher.finish();
    }

    fn read(&mut self, node: ASTNode, index: usize, hasher: &mut impl Hasher) {
        match node {
            _ if let Some((call, position)) = syntax::call(node) => {
                call.name.hash(hasher);
                self.calls.push((position, index));
            }
            ASTNode::Expr(expr) if let Some(chain) = Chain::of(expr) => {
                for link in &chain.links {
                    link.property().or(link.method().map(|call| call.name.as_str())).hash(hasher);
                    self.calls.push((link.expr.position(), index));
                }
            }
            ASTNode::Expr(Expr::Variable(parts, ..)) => parts.1.hash(hasher),
            ASTNode::Expr(Expr::StringConstant(text, _)) => text.hash(hasher),
            ASTNode::Expr(Expr::IntegerConstant(number, _)) => number.hash(hasher),
            ASTNode::Expr(Expr::FloatConstant(number, _)) => number.hash(hasher),
            ASTNode::Expr(Expr::BoolConstant(flag, _)) => flag.hash(hasher),
            ASTNode::Expr(expr) => std::mem::discriminant(expr).hash(hasher),
            ASTNode::Stmt(Stmt::Var(parts, ..)) => parts.0.name.hash(hasher),
            ASTNode::Stmt(statement) => std::mem::discriminant(statement).hash(hasher),
            _ => {}
        }
        for child in syntax::children(node) {
            match child {
                ASTNode::Stmt(_) => self.add(child),
                _ => self.read(child, index, hasher),
            }
        }
    }

    fn changes_to(&self, new: &Self) -> Vec<DiffOp> {
        capture_diff_slices(Algorithm::Myers, &self.fingerprints, &new.fingerprints)
    }

    /// The indexes of those of `sites` that stand in a range of statements.
    fn holding<T>(&self, sites: &[(Position, T)]) -> impl Fn(std::ops::Range<usize>) -> Vec<usize> {
        let statement_at =
            std::collections::HashMap::<Position, usize>::from_iter(self.calls.iter().copied());
        let mut placed = Vec::from_iter(
            sites.iter().zip(0..).filter_map(|((at, _), site)| Some((*statement_at.get(at)?, site))),
        );
        placed.sort_unstable();
        move |range| {
            let first = placed.partition_point(|&(statement, _)| statement < range.start);
            placed[first..]
                .iter()
                .take_while(|(statement, _)| range.contains(statement))
                .map(|&(_, site)| site)
                .collect()
        }
    }
}

/// From 0 to 1: the share of their statements that two functions have in common.
pub fn likeness(old: &Function, new: &Function) -> f32 {
    // The first of each stands for the whole body, and is the same in all.
    let [old, new] = [old, new].map(|function| Statements::of(function).fingerprints.split_off(1));
    diff_ratio(&capture_diff_slices(Algorithm::Myers, &old, &new), old.len(), new.len())
}

/// For each of the old function's sites, the index of the new one's that takes its place. A site is a position and
/// what it waits for. Those in unchanged statements pair up, and so do those of an edited stretch that still waits
/// for the same things in the same order.
pub fn line_up<T: PartialEq>(
    [old, new]: [&Function; 2],
    [old_sites, new_sites]: [&[(Position, T)]; 2],
) -> Vec<Option<usize>> {
    let mut successors = vec![None; old_sites.len()];
    let mut pair_up = |olds: Vec<usize>, news: Vec<usize>| {
        if olds.iter().map(|&site| &old_sites[site].1).eq(news.iter().map(|&site| &new_sites[site].1)) {
            olds.into_iter().zip(news).for_each(|(old, new)| successors[old] = Some(new));
        }
    };
    let [old, new] = [old, new].map(Statements::of);
    let [old_in, new_in] = [old.holding(old_sites), new.holding(new_sites)];
    // What the statements then say counts for more than this.
    pair_up((0..old_sites.len()).collect(), (0..new_sites.len()).collect());
    for (tag, olds, news) in old.changes_to(&new).iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            olds.zip(news).for_each(|(old, new)| pair_up(old_in(old..old + 1), new_in(new..new + 1)));
        } else {
            pair_up(old_in(olds), new_in(news));
        }
    }
    successors
}
