"""Every link in the docs leads somewhere, and every page and picture can be reached."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_heading(page):
    broken = [(to, at) for to, at in links(page) if not to.is_file() or (at and at not in anchors(to))]
    assert broken == []


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {to for to, _ in links(PAGES[0])}


def test_every_picture_is_shown():
    shown = {to for page in PAGES for to, _ in links(page)}
    assert {picture.resolve() for picture in (ROOT / "docs" / "images").iterdir()} <= shown


def test_pages_that_the_source_names_exist():
    files = [file for folder in ("bridge", "rules", "foundry-module") for file in (ROOT / folder).rglob("*.*")]
    sources = [file.read_text(encoding="utf-8") for file in files if file.suffix in {".py", ".mjs", ".ts", ".json"}]
    named = {page for source in sources for page in re.findall(r"docs/[\w/-]+\.md", source)}
    assert named
    assert [page for page in named if not (ROOT / page).is_file()] == []
