"""The English data that the shipped weights learn from. ``EnglishData`` gives all of it."""

from .data import EnglishData
from .mixtures import Mixture

__all__ = ["EnglishData", "Mixture"]
