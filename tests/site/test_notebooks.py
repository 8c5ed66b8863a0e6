"""Every lesson, experiment and lab downloads as a notebook that runs."""

from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from browsing import source_addresses

DOCS = Path(__file__).parents[2] / "docs"  # For `from _pages import ...`.
DOCTESTS = """
import doctest, sys
sys.path.append({docs!r})
test, report = doctest.DocTestParser().get_doctest({text!r}, globals(), "Page", None, 0), []
result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, out=report.append)
assert result.attempted and not result.failed, "".join(report)
"""


def doctests(page):
    """Return a cell that runs a page's doctests, so that one run of an experiment serves both."""
    text = "\n\n".join(block.text for block in page.select(".language-pycon code"))
    return nbformat.v4.new_code_cell(DOCTESTS.format(docs=str(DOCS), text=text))


@pytest.mark.parametrize("address", source_addresses("learn/*.md", "deeper/*.md", "*/*.ipynb"))
def test_the_download_runs(site, tmp_path, address):
    page = BeautifulSoup((site / address / "index.html").read_text("utf-8"), "html.parser")
    notebook = nbformat.read(site / address / page.select_one(".kicker a")["href"], as_version=4)
    nbformat.validate(notebook)
    assert "%pip install" in notebook.cells[0].source
    assert "pip install splitlib" not in notebook.cells[0].source
    for left_over in ("{= ", "!!! ", "??? ", ".md)", "\0"):
        assert not [cell.source for cell in notebook.cells if left_over in cell.source]
    if address.startswith("deeper/"):
        notebook.cells.append(doctests(page))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
