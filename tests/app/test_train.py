import pytest
from playwright.sync_api import expect

from poetry_engine.jobs import control, ledger
from tests.app.waiting import answered, enter, idle, press, unfold

WORDS = {"دل": "dil", "رات": "raat", "بات": "baat", "ہم": "hum", "شام": "shaam"}
PAIRS = "\n".join(f"{a} اور {b}\t{WORDS[a]} aur {WORDS[b]}" for a in WORDS for b in WORDS)


def test_a_guest_cannot_train(open_page):
    with pytest.raises(ValueError, match="train"):
        open_page("train", guest=True)


def test_a_voice_is_trained_with_the_app_shut_and_then_managed(serve, visit, home, awkward):
    server = serve()
    page = visit("train", at=server.url)
    press(page.get_by_test_id("stRadio").get_by_text("Roman Urdu"))
    poems = {"name": "mine.txt", "mimeType": "text/plain", "buffer": f"{PAIRS}\n\n{awkward[0]}".encode()}
    page.locator("input[type=file]").first.set_input_files(poems)
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("25")
    unfold(page, "Skipped: 1")
    expect(page.get_by_text(awkward[0])).to_be_visible()
    enter(page.get_by_label("A name for the voice").first, "phone")
    page.get_by_role("button", name="Train", exact=True).click()
    try:
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
        server.kill()
        server.start()
        page = visit("train", at=server.url)
        expect(page.get_by_text("It is now in the model menus.")).to_be_visible(timeout=600_000)  # at low priority
    finally:
        for job in ledger.every():
            if job.state in ledger.ACTIVE:
                control.cancel(job.id)
    idle(page)
    expect(page.locator(".st-key-train-job-1").get_by_text("Validation loss")).to_be_visible()
    expect(page.locator(".st-key-train-job-1 .poem")).to_contain_text("aur")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == "phone.zip"
    page.get_by_role("button", name="Rename").click()
    page.get_by_test_id("stPopoverBody").get_by_role("textbox").fill("texting")
    with answered(page):
        page.keyboard.press("Enter")
    expect(page.get_by_text("texting · Roman Urdu")).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    page.get_by_role("button", name="Delete").click()
    press(page.get_by_role("button", name="Delete for good"))
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert not list(home.glob("models/*"))
