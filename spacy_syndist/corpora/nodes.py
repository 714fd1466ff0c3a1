"""A tree as nested nodes, which is the handy form for rewriting a treebank."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..trees.parse import Parse, Phrase


@dataclass(slots=True, eq=False)
class Node:
    """A phrase with its children, or a tag with its word."""

    label: str
    children: list["Node"] = field(default_factory=list)
    word: str = ""

    def nodes(self) -> Iterator["Node"]:
        """This node and all under it, parents first."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def leaves(self) -> list["Node"]:
        return [node for node in self.nodes() if not node.children]

    def copy(self) -> "Node":
        return Node(self.label, [child.copy() for child in self.children], self.word)

    def wrap(self, start: int, end: int, label: str) -> "Node":
        """Put a new phrase over some of the children, and return it."""
        phrase = Node(label, self.children[start:end])
        self.children[start:end] = [phrase]
        return phrase

    def splice(self, child: "Node") -> None:
        """Put a child's children in its place."""
        at = self.children.index(child)
        self.children[at : at + 1] = child.children

    def bottom_up(self, change: Callable[["Node"], None]) -> None:
        """Change every phrase in place, children first."""
        for node in [node for node in self.nodes() if node.children][::-1]:
            change(node)


def as_node(tree: Parse) -> Node:
    stack = [Node("")]
    for event, i in tree.walk():
        if event == "open":
            stack.append(Node(tree.phrases[i].label))
            stack[-2].children.append(stack[-1])
        elif event == "leaf":
            stack[-1].children.append(Node(tree.tags[i], word=tree.tokens[i]))
        else:
            stack.pop()
    return stack[0].children[0]


def as_parse(root: Node) -> Parse:
    tokens: list[str] = []
    tags: list[str] = []
    phrases: list[Phrase] = []

    def visit(node: Node) -> None:
        if not node.children:
            tokens.append(node.word)
            tags.append(node.label)
            return
        at, start = len(phrases), len(tokens)
        phrases.append(Phrase(start, start))
        for child in node.children:
            visit(child)
        phrases[at] = Phrase(start, len(tokens), node.label)

    visit(root)
    return Parse(tuple(tokens), tuple(tags), tuple(phrases))
