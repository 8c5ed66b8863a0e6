"""Fixtures for the tests that read the built site."""

import json
import os
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[1]


def pytest_collection_modifyitems(items):
    """Start the longest file first, as a worker takes a whole file at a time."""
    items.sort(key=lambda item: item.path.name != "test_notebooks.py")


@pytest.fixture(scope="session")
def site():
    """The folder of the built site: SITE_DIR if that is set, else ./site."""
    folder = Path(os.environ.get("SITE_DIR", ROOT / "site")).resolve()
    if not (folder / "404.html").exists():
        pytest.fail(f"No built site in {folder}. Run `make site`, or set SITE_DIR.", pytrace=False)
    return folder


@pytest.fixture
def quick_checks(site):
    """A function that lists the answer key of each quick check on a built page."""

    def quick_checks(address):
        page = BeautifulSoup((site / address / "index.html").read_text("utf-8"), "html.parser")
        data = [json.loads(tag.text) for tag in page.select("[data-widget=questions] > script")]
        return [check["key"] for widget in data for check in widget.get("checks", [])]

    return quick_checks
