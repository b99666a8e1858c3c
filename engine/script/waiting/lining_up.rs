//! Compares two versions of a function, statement by statement, to find where a wait of the old stands in the
//! new. Layout and comments make no difference.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::quality::FixedState;
use rhai::{ASTNode, Expr, Position, Stmt, StmtBlock};
use similar::{Algorithm, DiffOp, DiffTag, capture_diff_slices, diff_ratio};

use super::lowering::SERIAL_MARK;
use crate::script::analysis::Function;
use crate::script::syntax::{self, Chain};

/// A function's statements in the order that they are written, each apart from those inside it.
#[derive(Default)]
struct Statements {
    /// Equal for two that say the same.
    fingerprints: Vec<u64>,
    /// Of each call, with the index of its statement.
    calls: Vec<(Position, usize)>,
    /// The statements of each branch, arm and bare block.
    blocks: Vec<Range<usize>>,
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

    fn add_block(&mut self, block: &StmtBlock) {
        let first = self.fingerprints.len();
        block.iter().for_each(|statement| self.add(statement.into()));
        self.blocks.push(first..self.fingerprints.len());
    }

    /// Those that are like no other, by their content.
    fn unique_blocks(&self) -> BTreeMap<&[u64], Range<usize>> {
        let mut all = BTreeMap::<_, Vec<_>>::new();
        for block in &self.blocks {
            all.entry(&self.fingerprints[block.clone()]).or_default().push(block.clone());
        }
        all.into_iter()
            .filter(|(_, alike)| alike.len() == 1)
            .map(|(content, alike)| (content, alike[0].clone()))
            .collect()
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
            ASTNode::Expr(Expr::Variable(parts, ..)) => parts.1.split(SERIAL_MARK).next().hash(hasher),
            ASTNode::Expr(Expr::Map(parts, _)) => parts.0.iter().for_each(|(key, _)| key.name.hash(hasher)),
            ASTNode::Expr(Expr::CharConstant(letter, _)) => letter.hash(hasher),
            ASTNode::Expr(Expr::StringConstant(text, _)) => text.hash(hasher),
            ASTNode::Expr(Expr::IntegerConstant(number, _)) => number.hash(hasher),
            ASTNode::Expr(Expr::FloatConstant(number, _)) => number.hash(hasher),
            ASTNode::Expr(Expr::BoolConstant(flag, _)) => flag.hash(hasher),
            ASTNode::Expr(Expr::Stmt(block)) => return self.add_block(block),
            ASTNode::Stmt(Stmt::Block(block)) => return self.add_block(block),
            ASTNode::Stmt(Stmt::If(flow, _)) => {
                "if".hash(hasher);
                self.read((&flow.expr).into(), index, hasher);
                self.add_block(&flow.body);
                return self.add_block(&flow.branch);
            }
            ASTNode::Stmt(Stmt::Assignment(parts)) => {
                parts.0.get_op_assignment_info().map(|info| info.3).hash(hasher)
            }
            ASTNode::Stmt(
                Stmt::Do(_, flags, _) | Stmt::BreakLoop(_, flags, _) | Stmt::Return(_, flags, _),
            ) => flags.hash(hasher),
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
    fn holding<T>(&self, sites: &[(Position, T)]) -> impl Fn(Range<usize>) -> Vec<usize> {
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

pub(super) fn fingerprint(expressions: &[Expr]) -> u64 {
    let mut statements = Statements::default();
    expressions.iter().for_each(|expr| statements.add(expr.into()));
    FixedState::default().hash_one(statements.fingerprints)
}

/// From 0 to 1: the share of their statements that two functions have in common.
pub fn likeness(old: &Function, new: &Function) -> f32 {
    // The first of each stands for the whole body, and is the same in all.
    let [old, new] = [old, new].map(|function| Statements::of(function).fingerprints.split_off(1));
    diff_ratio(&capture_diff_slices(Algorithm::Myers, &old, &new), old.len(), new.len())
}

/// For each of the old function's sites, the index of the new one's that takes its place. A site is a position and
/// what it waits for. From the strongest reason to the weakest, two pair up if:
///
/// 1. They are in one block that is unchanged, wherever that now stands.
/// 2. They are in one unchanged statement.
/// 3. They are in one edited stretch, and wait for the same thing. Any that are left over go to the last such.
/// 4. The function still waits for the same things in the same order, and neither has another partner.
pub fn line_up<T: PartialEq>(
    [old, new]: [&Function; 2],
    [old_sites, new_sites]: [&[(Position, T)]; 2],
) -> Vec<Option<usize>> {
    let [old, new] = [old, new].map(Statements::of);
    let [old_in, new_in] = [old.holding(old_sites), new.holding(new_sites)];
    let mut stretches = Vec::new();
    let one_by_one = |olds: Range<usize>, news: Range<usize>| {
        olds.zip(news).map(|(old, new)| (old..old + 1, new..new + 1))
    };
    for (tag, olds, news) in old.changes_to(&new).iter().map(DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal {
            stretches.extend(one_by_one(olds, news))
        } else {
            stretches.push((olds, news))
        }
    }
    let [old_blocks, new_blocks] = [&old, &new].map(Statements::unique_blocks);
    for (content, olds) in old_blocks {
        stretches.extend(
            new_blocks.get(content).into_iter().flat_map(|news| one_by_one(olds.clone(), news.clone())),
        );
    }

    let mut successors = vec![None; old_sites.len()];
    for (olds, news) in stretches {
        let [olds, news] = [old_in(olds), new_in(news)];
        for (at, &site) in olds.iter().enumerate() {
            let awaited = &old_sites[site].1;
            let earlier = olds[..at].iter().filter(|&&other| old_sites[other].1 == *awaited).count();
            let alike = news.iter().copied().filter(|&new| new_sites[new].1 == *awaited);
            successors[site] = alike.take(earlier + 1).last().or(successors[site]);
        }
    }
    if old_sites.iter().map(|site| &site.1).eq(new_sites.iter().map(|site| &site.1)) {
        let taken = BTreeSet::from_iter(successors.iter().flatten().copied());
        for (site, successor) in successors.iter_mut().enumerate().filter(|(site, _)| !taken.contains(site)) {
            successor.get_or_insert(site);
        }
    }
    successors
}
