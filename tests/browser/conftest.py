import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from html_page import BuiltSite
from playwright.sync_api import Error, sync_playwright
from support import REPOSITORY, agent, git, lacking, write

TOPICS = {
    "kubernetes-architect": "Designs Kubernetes clusters and their security policies.",
    "security-auditor": "Audits code for security flaws, in 3 sec per file.",
    "auditor": "Reads the ledgers.",
    "code-reviewer": "Reviews pull requests in C++ and C#.",
    "reviewer-code": "Checks the code of conduct for reviewers.",
    "kiem-thu": "Kiểm thử phần mềm và đánh giá chất lượng.",
    "translator": "翻译技术文档。ドキュメントを翻訳します。문서를 번역합니다.",
    "cafe-critic": "Rates the café's crème brûlée and Straße food.",
    "splicer": "Will fix a rope, or make an authentication token.",
    "markup": "'Shows <img src=x onerror=alert(1)> as text.'",
}
MATERIAL = "site_name: Crew\ntheme: {name: material, font: false}\nuse_directory_urls: false\nplugins: [catalog: {site: {path: crew}}]\n"
INSTANT = """\
site_name: Crew
site_url: %s
theme: {name: material, font: false, palette: {scheme: default}, features: [navigation.instant]}
nav: [Home: index.md, Our crew: crew/index.md, blog/index.md]
extra_javascript: [mermaid.js]
plugins: [search, blog, catalog: {site: {path: crew}}]
"""
# Stands in for Mermaid, with its interface. Like it, it lays a label's markup out in the document.
RENDERER = """window.mermaid = {
  initialize() {},
  async render(id, source) {
    if (!source.startsWith("graph")) throw new Error("No diagram type detected");
    document.body.innerHTML = source;
    await Promise.all([...document.images].map((image) => new Promise((done) => (image.onload = image.onerror = done))));
    return { svg: '<svg viewBox="0 0 120 40"><text y="20">Quay&nbsp;to sea</text></svg>' };
  },
};"""
AWKWARD = f"""\
# Awkward

مرحبا بكم في الميناء.

- البند الأول
- البند الثاني

| العمود | الآخر |
|-|-|
| نعم | لا |

Then English again.

{"항구의 조수표를 확인하고 선박에게 알려드립니다. " * 8}

```python
berth = harbour.find(length=vessel.length, draught=vessel.draught, tide=tables.lowest(vessel.arrival), sheltered=True)
```

|{"".join(f" Column{number} |" for number in range(14))}
|{"-|" * 14}
|{" unbreakable_value |" * 14}

```mermaid
graph LR
  Quay["<img src='/named-by-a-diagram.png'>"] --> Sea
```

```mermaid
no such diagram
```
"""
DESCRIPTIONS = {"awkward": "يفحص جداول المد والجزر.", "long-" + "name" * 12: "Has a long name."}
READING = {
    f".claude/agents/{name}.md": agent(name, body=AWKWARD, description=text) for name, text in DESCRIPTIONS.items()
}


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            yield playwright.chromium.launch(**({"executable_path": found} if found else {"channel": "chrome"}))
        except Error as error:
            lacking(f"Chromium or Chrome is needed, and none could be started: {error.message.splitlines()[0]}")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The examples and a manual page, with a change since the last commit."""
    root = shutil.copytree(REPOSITORY / "examples", tmp_path_factory.mktemp("browser") / "a tree #1")
    files = {f".claude/agents/{name}.md": agent(name, description=text) for name, text in TOPICS.items()}
    for number in range(70):
        body = f"Watch the {'buoys' if number % 3 else 'beacons and security'} of berth {number}. " * (1 + number % 5)
        header = "tools: Read\nmodel: haiku\nskills: [datum]\n" if number % 2 else "skills: [datum]\n"
        files[f".claude/agents/lookout-{number}.md"] = agent(f"lookout-{number}", header, body, "Keeps watch.")
    prompt = (
        "# Datum\n\n"
        + "Filler.\n\n" * 80
        + "## Far down\n\n| | b |\n|-|-|\n| 1 | 2 |\n\n```python\nx = 'a'  # b\n```\n"
    )
    files[".claude/skills/datum/SKILL.md"] = agent("datum", body=f"{prompt}\n[gone](gone.md) {'long' * 60}\n")
    files |= READING
    files["mkdocs.yml"] = "use_directory_urls: false\ntheme: catalog\nplugins: [catalog]\n"
    files["docs/mooring.md"] = "# Mooring guide\n\nMake fast to the bollard.\n\n```\ncode\n```\n"
    for command in (("init", "-qb", "main"), ("add", "-A"), ("commit", "-qm", "Start")):
        git(write(root, files), *command)
    changed = agent("lookout-1", "tools: Read, Bash\nskills: [gone]\n", "Watch the ships of berth 1.\n")
    return BuiltSite.of(root, {".claude/agents/lookout-1.md": changed}, "--base", "main")


@pytest.fixture(scope="session")
def material_site(tmp_path_factory):
    root = shutil.copytree(REPOSITORY / "examples", tmp_path_factory.mktemp("material") / "tree")
    return BuiltSite(BuiltSite.of(root, {"mkdocs.yml": MATERIAL, "docs/index.md": "# Home\n"}).folder / "crew")


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        self.server.asked.append(self.path)


@pytest.fixture(scope="session")
def instant_site(tmp_path_factory):
    """Material with instant navigation, which works only over HTTP. `asked` holds the path of every request."""
    root = shutil.copytree(REPOSITORY / "examples", tmp_path_factory.mktemp("instant") / "tree")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietHandler, directory=root / "site")) as server:
        address, server.asked = f"http://127.0.0.1:{server.server_port}/", []
        links = "[The planner](catalog:planner), [its faults](catalog:planner#troubleshooting), [a heading](catalog:datum#far-down)"
        files = {
            "mkdocs.yml": INSTANT % address,
            "docs/mermaid.js": RENDERER,
            "docs/index.md": f"# Home\n\n{links} and [a search](crew/browse/index.html?q=planner).\n",
            "docs/blog/index.md": "# Blog\n",
            "docs/blog/posts/news.md": f"---\ndate: 2024-03-05\n---\n# News\n\n{links}\n",
            ".claude/skills/datum/SKILL.md": agent("datum", body="Filler.\n\n" * 80 + "## Far down\n\nHere.\n"),
        }
        built = BuiltSite(BuiltSite.of(root, files | READING).folder / "crew")
        built.address, built.asked = f"{address}crew", server.asked
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield built
        server.shutdown()


@pytest.fixture
def visit(browser, site):
    """Opens a page. A script that fails, a file that does not load, or a request to another host fails the test."""
    contexts, faults = [], []

    def failed(request):
        is_refused = request.failure == "csp"  # a diagram's image
        if request.resource_type != "xhr" and "ABORTED" not in request.failure and not is_refused:  # axe uses XHR
            faults.append(request.url)

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def opened(address, within=site, **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("requestfailed", failed)
        page.goto(f"{getattr(within, 'address', None) or within.folder.as_uri()}/{address}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []
