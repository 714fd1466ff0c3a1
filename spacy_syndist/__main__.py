"""``python -m spacy_syndist``."""

from .cli import main

if __name__ == "__main__":
    main()
