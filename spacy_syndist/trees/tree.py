"""The name under which version 0.2.0 and earlier pickled a Tree."""

from ..tree import Tree

__all__ = ["Tree"]
