"""The manual's links and paths, and the source's paths into the manual, all lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCES = [
    path
    for folder in ("dialects", "passes", "tools", "test", "docs", ".ci")
    for path in (ROOT / folder).rglob("*")
    if path.is_file() and path.suffix in (".py", ".pyi", ".mlir", ".toml", "")
]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text("utf-8"))


def anchors(page):
    """GitHub drops a heading's punctuation, and joins its words with hyphens."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_paths_into_the_manual_resolve():
    broken = [
        (str(file.relative_to(ROOT)), path)
        for file in [*PAGES, *SOURCES]
        for path in re.findall(r"\bdocs/[\w/.#-]*\w", file.read_text("utf-8", "replace"))
        if not resolves(path, ROOT / "README.md")
    ]
    assert broken == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_paths_into_the_source_exist(page):
    pattern = r"[` ]((?:dialects|passes|tools|test|\.ci)/[\w/.-]*\w)"
    paths = re.findall(pattern, page.read_text("utf-8"))
    assert [path for path in paths if not (ROOT / path).exists()] == []
