//! Ways through Rhai's syntax tree.

use rhai::{ASTFlags, ASTNode, BinaryExpr, Expr, FnCallExpr, Position, Stmt, StmtBlock};

use crate::fault::Location;

pub fn location(file: &str, text: &str, position: Position) -> Location {
    Location::new(file, text, position.line().unwrap_or(0), position.position().unwrap_or(1))
}

/// Visits `node` and all below it, parents first, for as long as `visit` says to go deeper.
pub fn walk<'a>(node: ASTNode<'a>, visit: &mut impl FnMut(ASTNode<'a>) -> bool) {
    if visit(node) {
        children(node).into_iter().for_each(|child| walk(child, visit));
    }
}

pub fn any<'a>(node: ASTNode<'a>, mut test: impl FnMut(ASTNode<'a>) -> bool) -> bool {
    let mut found = false;
    walk(node, &mut |node| {
        found = found || test(node);
        !found
    });
    found
}

/// The properties and method names in a chain are not nodes of their own: see [`Chain`].
pub fn children(node: ASTNode) -> Vec<ASTNode> {
    fn nodes<'a, T: 'a>(items: impl IntoIterator<Item = &'a T>) -> Vec<ASTNode<'a>>
    where
        &'a T: Into<ASTNode<'a>>,
    {
        items.into_iter().map(Into::into).collect()
    }
    match node {
        ASTNode::Stmt(statement) => match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => {
                [nodes([&flow.expr]), nodes(&flow.body), nodes(&flow.branch)].concat()
            }
            Stmt::TryCatch(flow, _) => [nodes(&flow.body), nodes(&flow.branch)].concat(),
            Stmt::For(parts, _) => [nodes([&parts.2.expr]), nodes(&parts.2.body)].concat(),
            Stmt::Switch(parts, _) => nodes(
                [&parts.0].into_iter().chain(parts.1.expressions.iter().flat_map(|arm| [&arm.lhs, &arm.rhs])),
            ),
            Stmt::Var(parts, ..) => nodes([&parts.1]),
            Stmt::Assignment(parts) => nodes([&parts.1.lhs, &parts.1.rhs]),
            Stmt::FnCall(call, _) => nodes(&call.args),
            Stmt::Block(block) => nodes(&**block),
            Stmt::Expr(value) | Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => {
                nodes([&**value])
            }
            Stmt::Import(parts, _) => nodes([&parts.0]),
            _ => Vec::new(),
        },
        ASTNode::Expr(expr) => match expr {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => nodes(items),
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => nodes(&**items),
            Expr::Map(parts, _) => nodes(parts.0.iter().map(|(_, value)| value)),
            Expr::Stmt(block) => nodes(&**block),
            Expr::FnCall(call, _) => nodes(&call.args),
            _ => Chain::of(expr).map_or(Vec::new(), |chain| {
                nodes([chain.root].into_iter().chain(chain.links.iter().flat_map(Link::operands)))
            }),
        },
        _ => Vec::new(),
    }
}

/// The call that a node is, if it is a call by a plain or qualified name, or of an operator.
pub fn call(node: ASTNode<'_>) -> Option<(&FnCallExpr, Position)> {
    match node {
        ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position)) => {
            Some((call, *position))
        }
        _ => None,
    }
}

/// The name of an unqualified variable.
pub fn variable_name(expr: &Expr) -> Option<&str> {
    if let Expr::Variable(parts, ..) = expr
        && parts.2.is_empty()
    {
        Some(&parts.1)
    } else {
        None
    }
}

/// A variable that is found by its name.
pub fn variable(name: &str, position: Position) -> Expr {
    Expr::Variable(Box::new((None, name.into(), rhai::Namespace::NONE, 0)), None, position)
}

pub fn block(statements: impl IntoIterator<Item = Stmt>) -> Expr {
    Expr::Stmt(Box::new(StmtBlock::new(statements, Position::NONE, Position::NONE)))
}

/// The function behind a closure that captures nothing, or that is about to be given its captures.
pub fn closure_name(node: ASTNode) -> Option<String> {
    let ASTNode::Expr(Expr::DynamicConstant(value, _)) = node else { return None };
    Some(value.read_lock::<rhai::FnPtr>()?.fn_name().into())
}

/// Where a closure is made.
pub struct Closure<'a> {
    pub name: String,
    /// Every name that it uses and does not declare, constants and `this` included.
    pub captures: Vec<&'a str>,
    pub position: Position,
}

impl<'a> Closure<'a> {
    pub fn of(node: ASTNode<'a>) -> Option<Self> {
        match node {
            ASTNode::Expr(Expr::Stmt(block)) | ASTNode::Stmt(Stmt::Block(block)) => {
                Self::of_block(block.statements())
            }
            _ => Some(Self { name: closure_name(node)?, captures: Vec::new(), position: node.position() }),
        }
    }

    /// Rhai writes one that captures as a block, which shares the variables and then curries them.
    pub fn of_block(statements: &'a [Stmt]) -> Option<Self> {
        let [Stmt::Share(shared), Stmt::Expr(curry)] = statements else { return None };
        let (curry, position) = call((&**curry).into())?;
        let captures = shared.iter().map(|(variable, _)| variable.name.as_str()).collect();
        Some(Self { name: closure_name(curry.args.first()?.into())?, captures, position })
    }
}

/// `root.a[i].b(c)` as a flat list. Rhai nests it to the right.
pub struct Chain<'a> {
    pub root: &'a Expr,
    pub links: Vec<Link<'a>>,
}

#[derive(Clone, Copy)]
pub struct Link<'a> {
    pub is_index: bool,
    /// An index, or else a property or a method call.
    pub expr: &'a Expr,
    pub flags: ASTFlags,
    /// Of the dot or the bracket.
    pub position: Position,
}

impl<'a> Link<'a> {
    pub fn property(&self) -> Option<&'a str> {
        if let Expr::Property(parts, _) = self.expr { Some(&parts.2) } else { None }
    }

    pub fn method(&self) -> Option<&'a FnCallExpr> {
        if let Expr::MethodCall(call, _) = self.expr { Some(call) } else { None }
    }

    /// Whether it is `?.` or `?[`.
    pub fn is_optional(&self) -> bool {
        self.flags.contains(ASTFlags::NEGATED)
    }

    /// The index, or the method's arguments.
    pub fn operands(&self) -> &'a [Expr] {
        if self.is_index {
            std::slice::from_ref(self.expr)
        } else {
            self.method().map_or(&[], |call| &call.args)
        }
    }
}

impl<'a> Chain<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        let split = |expr: &'a Expr| match expr {
            Expr::Dot(pair, flags, position) | Expr::Index(pair, flags, position) => Some((
                &pair.lhs,
                Link {
                    is_index: matches!(expr, Expr::Index(..)),
                    expr: &pair.rhs,
                    flags: *flags,
                    position: *position,
                },
            )),
            _ => None,
        };
        let (root, mut link) = split(expr)?;
        let mut links = Vec::new();
        // The flag tells `a[b[c]]` from `a[b][c]`.
        while let Some((head, next)) =
            split(link.expr).filter(|_| !(link.is_index && link.flags.contains(ASTFlags::BREAK)))
        {
            links.push(Link { expr: head, ..link });
            link = next;
        }
        links.push(link);
        Some(Self { root, links })
    }

    /// Nests `links` again, with `root` in front and `replace`'s answers for their operands.
    pub fn rebuild(root: Expr, links: &[Link], mut replace: impl FnMut(&Expr) -> Expr) -> Expr {
        let mut parts = vec![root];
        parts.extend(links.iter().map(|link| match link.method() {
            Some(call) => Expr::MethodCall(
                Box::new(FnCallExpr { args: call.args.iter().map(&mut replace).collect(), ..call.clone() }),
                link.expr.position(),
            ),
            None if link.is_index => replace(link.expr),
            None => link.expr.clone(),
        }));
        let last = parts.pop().unwrap_or_default();
        links.iter().zip(parts).rev().fold(last, |rhs, (link, lhs)| {
            let pair = Box::new(BinaryExpr { lhs, rhs });
            // An index that is a chain itself must not run on into the chain that it stands in.
            let ends_here = link.is_index && std::ptr::eq(link, &links[links.len() - 1]);
            let flags = if ends_here { link.flags | ASTFlags::BREAK } else { link.flags - ASTFlags::BREAK };
            if link.is_index {
                Expr::Index(pair, flags, link.position)
            } else {
                Expr::Dot(pair, flags, link.position)
            }
        })
    }
}
