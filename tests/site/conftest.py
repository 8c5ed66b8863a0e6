"""A copy of the project to change and build, away from the checkout."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]


@dataclass
class Project:
    folder: Path

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")

    def environment(self, **variables):
        inherited = {k: v for k, v in os.environ.items() if k not in ("SITE_URL", "PACKAGE_URL")}
        return inherited | {"PYTHONUTF8": "1"} | variables

    def run(self, module, *arguments, **variables):
        # With -m, the folder comes first on the path, so the copy's own splitlib is imported.
        return subprocess.run(
            [sys.executable, "-m", module, *arguments],
            cwd=self.folder,
            env=self.environment(**variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def build(self, pages, **variables):
        result = self.run("mkdocs", "build", "--strict", PAGES=pages, **variables)
        assert result.returncode == 0, result.stdout
        return result.stdout

    def read(self, name):
        return (self.folder / "site" / name).read_text(encoding="utf-8")

    def article(self, address):
        return BeautifulSoup(self.read(f"{address}/index.html"), "html.parser").article


@pytest.fixture(scope="session")
def copy_project(tmp_path_factory):
    def copy():
        folder = tmp_path_factory.mktemp("project")
        for name in ("splitlib", "docs"):
            shutil.copytree(ROOT / name, folder / name)
        for name in ("mkdocs.yml", "pyproject.toml", "README.md", "conftest.py"):
            shutil.copy(ROOT / name, folder)
        # No browser opens the copy, so it need not download Python or cut the fonts.
        for hook in ("runtime.py", "fonts.py"):
            (folder / "docs/_hooks" / hook).write_text("")
        return Project(folder)

    return copy


@pytest.fixture
def project(copy_project):
    return copy_project()
