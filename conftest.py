"""Let pytest run the doctests in the README and the pages, as in `pytest docs`."""

import doctest
import gc
from collections.abc import Iterator

import matplotlib.pyplot as plt
import pytest

from sitekit.pages.running import Session
from sitekit.pages.source import Fence, parse

plt.switch_backend("agg")
gc.set_threshold(50_000)  # By default, a twentieth of a run goes on rescanning what stays alive.


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".md":
        return PageFile.from_parent(parent, path=file_path)
    return None


class PageFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        if self.path.name == "README.md" or "```pycon" in self.path.read_text(encoding="utf-8"):
            yield PageDoctests.from_parent(self, name="doctests")


class PageDoctests(pytest.Item):
    """A page's pycon blocks, in order and in one namespace."""

    def runtest(self):
        session = Session()
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        report = []
        for block in parse(self.path.read_text(encoding="utf-8")):
            if not isinstance(block, Fence):
                continue
            # An experiment is too long to repeat in its doctest, which sees its variables instead.
            if block.kind in ("shown", "exec"):
                session.run(block)
            elif block.language == "pycon":
                test = doctest.DocTestParser().get_doctest(
                    block.code, session.variables, self.path.name, str(self.path), block.line
                )
                runner.run(test, out=report.append, clear_globs=False)
                session.variables.update(test.globs)
        if runner.failures:
            pytest.fail("".join(report), pytrace=False)

    def reportinfo(self):
        return self.path, None, f"doctests of {self.path.name}"
