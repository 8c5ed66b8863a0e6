"""What must hold on every page, the labs included."""

import gzip

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from browsing import source_addresses

pytestmark = pytest.mark.real_search
LIGHT = source_addresses("index.md", "learn/*.md")
PHONE = {"width": 360, "height": 740}
UNFOLD = "document.querySelectorAll('article details').forEach((box) => (box.open = true))"
# Two frames, so that whatever watches for a change of size has answered it.
SETTLE = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
TYPICAL_TEXT_SIZES = """[...document.querySelectorAll(".plot svg")]
  .filter((svg) => svg.checkVisibility() && svg.querySelector("text"))
  .map((svg) => [...svg.querySelectorAll("text")]
    .map((text) => parseFloat(getComputedStyle(text).fontSize) * svg.getScreenCTM().a)
    .sort((a, b) => a - b))
  .map((sizes) => sizes[sizes.length >> 1])"""


@pytest.mark.parametrize("address", source_addresses("**/*.md", "*/*.ipynb"))
def test_a_page_is_light_accessible_and_fits_a_phone(site, base_url, new_page, axe, address):
    """The fixture also fails on any logged error, and on any request outside the site."""
    page, requested = new_page(color_scheme="light", reduced_motion="reduce"), set()
    page.context.on("request", lambda request: requested.add(request.url))
    page.goto(address, wait_until="networkidle")
    if address in LIGHT:
        # On a slow machine the network falls idle before the theme's script asks for the index.
        expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
        paths = [site / url.removeprefix(base_url) for url in requested if url.startswith(base_url)]
        files = [path / "index.html" if path.is_dir() else path for path in paths]
        assert site / "search/search_index.json" in files
        assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 400_000

    page.evaluate(UNFOLD)
    page.evaluate(SETTLE)
    assert axe(page) == []

    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE)
    page.wait_for_selector("body[data-md-color-scheme=slate]")
    page.evaluate(SETTLE)
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert min(page.evaluate(TYPICAL_TEXT_SIZES), default=10) > 9.9


def test_the_check_notices_faint_text(page, axe):
    # On white, #777 has a contrast of 4.48 and #767676 of 4.54. The least allowed is 4.5.
    lines = [f'<p style="color: {grey}">Some words</p>' for grey in ("#777", "#767676") * 2]
    page.set_content("".join(lines))
    faint = [found for found in axe(page) if found.startswith("color-contrast")]
    assert faint == [f"color-contrast: {lines[0]}"] * 2


def test_each_page_has_its_own_description(site):
    pages = source_addresses("**/*.md", "*/*.ipynb")
    found = [(site / page / "index.html").read_text("utf-8") for page in pages]
    descriptions = [
        BeautifulSoup(html[:2000], "html.parser").select_one("[name=description]") for html in found
    ]
    assert len({meta["content"] for meta in descriptions}) == len(pages)
    assert all(meta.attrs.keys() == {"name", "content"} for meta in descriptions)
