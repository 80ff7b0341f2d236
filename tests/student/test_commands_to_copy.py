from types import SimpleNamespace

import pytest

from grader.terminal import console


@pytest.mark.parametrize(
    ("system", "word", "typed"),
    [
        ("nt", r"C:\work\ps1", r"C:\work\ps1"),
        ("nt", r"my work\l'an 1", '"my work\\l\'an 1"'),
        ("nt", "R&D", '"R&D"'),
        ("posix", "my work", "'my work'"),
    ],
)
def test_a_word_is_quoted_for_the_systems_own_shell(monkeypatch, system, word, typed):
    monkeypatch.setattr(console, "os", SimpleNamespace(name=system))
    assert console.quoted(word) == typed
