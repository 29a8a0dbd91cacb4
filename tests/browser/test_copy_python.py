from playwright.sync_api import expect

from kernels import RBF
from kernelscope.models.snippets import snippet

# As over plain HTTP from another machine, and with an answer that comes after the press has lapsed.
LATE_AND_INSECURE = """() => {
    Object.defineProperty(navigator, "clipboard", {value: undefined});
    document.execCommand = () => { delete document.execCommand; return false; };
}"""


def view(board):
    scale = board.slider("scale", "Scale", 1, 0, 9)
    if scale:
        board.offer_python(lambda: snippet(RBF(scale), "X = [0, 1]"))


def test_the_code_reaches_the_clipboard_by_keyboard_and_without_the_clipboard_api(plain):
    board, page = plain.mount(view), plain.page
    share, toast = board.root.get_by_text("Share"), board.root.locator(".ks-toast")

    def press():
        share.press("ArrowDown")
        page.keyboard.press("Enter")

    def pasted():
        (box := page.locator("article input")).clear()
        box.press("Control+V")
        return box.input_value()

    board.control("scale").locator(".ks-value").fill("2.5")
    press()
    expect(toast).to_contain_text("Python copied")
    assert "kernel = RBF(length_scale=2.5)" in pasted()

    page.evaluate(LATE_AND_INSECURE)
    board.type("scale", 4)
    press()
    expect(toast).to_contain_text("again")
    requests = len(plain.sent)
    press()
    expect(toast).to_contain_text("Python copied")
    assert "kernel = RBF(length_scale=4)" in pasted() and len(plain.sent) == requests

    board.type("scale", 0)
    expect(share).to_be_hidden()
