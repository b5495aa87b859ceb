import doctest
import os
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize(
    "page",
    [
        DOCS / "python.md",
        DOCS / "answers.md",
        DOCS / "sizes.md",
        DOCS / "unique.md",
        Path(__file__).parents[1] / "README.md",
    ],
    ids=lambda page: page.name,
)
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    (tmp_path / "samples").symlink_to(DOCS.parent / "samples")
    text = page.read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 2) == (0, True)
