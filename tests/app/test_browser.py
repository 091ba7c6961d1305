"""The studio in Chromium, served from a built wheel, away from the checkout."""

import http.client
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", folder / "site", ROOT], check=True
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"PYTHONPATH": str(folder / "site"), "DIWAN_HOME": str(folder), "STREAMLIT_SERVER_HEADLESS": "true"}
    command = [sys.executable, "-m", "poetry_engine", "app", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, env=os.environ | settings) as process:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(server, browser):
    contexts, requested = [], []

    def open_page(address, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(120_000)
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{server}/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [url for url in requested if not url.startswith((server, "data:", "blob:"))] == []


def style(locator, name):
    return locator.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def loaded_fonts(page):
    return page.evaluate(
        "document.fonts.ready.then(all => [...all].filter(f => f.status == 'loaded').map(f => f.family))"
    )


def download(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").click()
    return Path(started.value.path()).read_text(encoding="utf-8").splitlines()


def type_prompt(page, text):
    page.locator("textarea").press_sequentially(text)
    page.locator("textarea").blur()


@pytest.mark.parametrize("locale", ["en-US", "ar-EG", "ur-PK"])
def test_typing_sliding_generating_and_downloading_in_each_language(visit, locale):
    page = visit("arabic", locale=locale)
    type_prompt(page, "يا قمر")
    page.get_by_text("Settings").click()
    slider = page.get_by_test_id("stSlider").filter(has_text="Lines")
    track = slider.locator("[data-orientation] > [data-orientation] > div:first-child")
    value, mirrored = slider.get_by_test_id("stSliderThumbValue"), locale != "en-US"
    for _ in range(10):  # a click can miss while the settings are still sliding open
        slider.hover()
        box = track.bounding_box()
        page.mouse.click(box["x"] + box["width"] * (37 if mirrored else 2) / 39, box["y"] + box["height"] / 2)
        page.wait_for_timeout(500)
        if value.inner_text() == "3":
            break
    assert value.inner_text() == "3"
    assert (style(track, "scale") == "-1 1") == mirrored
    page.get_by_role("button", name="Write").click()
    lines = page.locator(".poem:not(.draft) p")
    poem = download(page)
    assert len(poem) == 3 and poem[0].startswith("يا قمر")
    expect(lines).to_have_text(poem)
    assert style(lines.first, "direction") == style(page.locator("textarea"), "direction") == "rtl"

    page.get_by_role("link", name="Urdu").click()
    expect(page.get_by_role("button", name="Romanize")).to_be_visible()
    expect(page.get_by_role("button", name="Download")).to_have_count(0)
    type_prompt(page, "دل کہاں ہے")
    page.get_by_role("button", name="Romanize").click()
    assert download(page) == ["dil kahan hai"]
    assert {"Amiri", "Noto Nastaliq Urdu"} <= set(loaded_fonts(page))

    page.get_by_role("link", name="Limericks").click()
    expect(page.get_by_role("button", name="Write")).to_be_visible()
    expect(page.get_by_role("button", name="Download")).to_have_count(0)
    type_prompt(page, "A walrus")
    page.get_by_role("button", name="Write").click()
    limerick = download(page)
    assert len(limerick) == 5 and limerick[0].startswith("A walrus")
    page.get_by_text("Measures").click()
    expect(page.locator(".js-plotly-plot").last).to_contain_text("Reading ease")

    page.get_by_role("link", name="Arabic").click()
    expect(lines).to_have_text(poem)
    expect(page.locator("textarea")).to_have_value("يا قمر")


def test_the_poem_appears_as_it_is_found_and_stop_stops_it(visit):
    page = visit("limericks")
    page.get_by_text("Settings").click()
    page.get_by_text("Careful").click()
    page.get_by_role("button", name="Write").click()
    expect(page.locator(".poem.draft")).to_contain_text(re.compile(r"\w"))
    page.get_by_role("button", name="Stop").last.click()
    expect(page.get_by_text("Stopped before the poem was finished")).to_be_visible()
    expect(page.get_by_role("button", name="Download")).to_have_count(0)


def test_a_dark_phone_shows_the_whole_poem(visit):
    page = visit("", viewport={"width": 360, "height": 700}, color_scheme="dark")
    page.get_by_role("button", name="محبت").click()
    box = page.locator(".poem p").first.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 360
    assert style(page.get_by_test_id("stApp"), "backgroundColor") == "rgb(25, 22, 19)"


def test_the_server_keeps_to_loopback_and_its_own_name(server):
    port = int(server.rpartition(":")[2])
    with pytest.raises(OSError):
        socket.create_connection(("127.0.0.2", port), timeout=2)

    def handshake(host):
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        connection = http.client.HTTPConnection("127.0.0.1", port)
        headers = {"Host": host, "Origin": f"http://{host}", "Sec-WebSocket-Key": "A" * 22 + "==", **upgrade}
        connection.request("GET", "/_stcore/stream", headers=headers)
        return connection.getresponse().status

    assert (handshake(f"localhost:{port}"), handshake("elsewhere.invalid")) == (101, 403)
