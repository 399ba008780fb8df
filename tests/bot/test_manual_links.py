"""Every link in the manual leads somewhere, and so does every file or module that it names."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.+)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        f"{page.name}: {target.name}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# Ana's /roll\n[1](#anas-roll) [2](a.md#bo) [3](b.md) [4](https://b.md)")
    assert broken_links(page) == ["a.md: a.md#bo", "a.md: b.md#"]


def test_every_link_leads_to_a_page_and_a_heading():
    assert [link for page in PAGES for link in broken_links(page)] == []


def test_the_readme_leads_to_every_page():
    readme, *manual = (page.resolve() for page in PAGES)
    assert set(manual) <= {target for target, _ in links_of(readme)}


def test_every_file_and_module_that_is_named_exists():
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    paths = re.findall(r"`((?:bot|rules|tests|benchmarks)/[a-z0-9_/.]*)`", text)
    modules = re.findall(r"python -m ((?:bot|tests|benchmarks)[\w.]*)", text)
    files = [path for path in paths if "__pycache__" not in path]
    assert files
    assert modules
    assert [path for path in files if not (ROOT / path).exists()] == []
    for module in modules:
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module
