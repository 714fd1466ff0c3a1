import pytest

from spacy_syndist.encoder import heap


@pytest.mark.skipif(not heap._trim, reason="needs glibc")
def test_holes_in_the_heap_are_given_back():
    blocks = [b"x" * 60_000 for _ in range(1000)]
    del blocks[:-1]
    before = heap.resident_pages()
    heap.Heap().tidy()
    assert heap.resident_pages() < before


def test_it_trims_only_when_memory_has_grown(monkeypatch):
    trims, own = [], heap.Heap()
    monkeypatch.setattr(heap, "_trim", lambda _: trims.append(heap.resident_pages()))
    for pages in (800, 850, 900, 950, 1000, 700, 1100):
        monkeypatch.setattr(heap, "resident_pages", lambda pages=pages: pages)
        own.tidy()
    assert trims == [800, 950, 1100]
