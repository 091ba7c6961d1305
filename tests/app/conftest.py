"""One server and one browser for all the browser tests, and the studio without a browser for the rest."""

import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.testing.v1 import AppTest

from benchmarks.server import ROOT, Server, chromium

PATIENCE = 120_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared, so that each model loads once. Its notebook holds other tests' poems too."""
    shared = Server(tmp_path_factory.mktemp("served"))
    yield shared
    shared.kill()


@pytest.fixture
def serve(home):
    """Starts a server for this test alone, to kill or to set up otherwise."""
    servers = []

    def start(**environment):
        servers.append(Server(home, **environment))
        return servers[-1]

    yield start
    for started in servers:
        started.kill()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright)


@pytest.fixture
def visit(request, browser):
    """Opens a page as a new visitor, and fails the test if it shows a dialog or fetches anything from outside."""
    contexts, strays = [], []

    def open_page(address="", at=None, **options):
        url = at or request.getfixturevalue("server").url
        contexts.append(browser.new_context(base_url=url, **{"locale": "en-US"} | options))
        contexts[-1].set_default_timeout(PATIENCE)
        contexts[-1].on("request", lambda sent: sent.url.startswith((url, "data:", "blob:")) or strays.append(sent.url))
        contexts[-1].on("dialog", lambda dialog: (strays.append(dialog.message), dialog.dismiss()))
        page = contexts[-1].new_page()
        page.goto(f"/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert strays == []


@pytest.fixture
def open_page():
    """Runs a page in this process, with this test's own data folder."""

    def run(page, language="en", guest=None, **query):
        app = AppTest.from_file(ROOT / "streamlit_app.py", default_timeout=300)
        app.session_state["diwan-language"] = language
        if guest is not None:
            app.session_state["visitor-is-guest"] = guest
        app.run().switch_page(f"pages/{page}.py")
        app.query_params.update(query)
        return app.run()

    return run


@pytest.fixture
def awkward():
    """Text that means something to HTML, Markdown, TeX, Typst or a spreadsheet."""
    return ["<script>alert(1)</script>", "*stars* and _bars_", "$5 or $6", '#read("x")', "=1+1"]
