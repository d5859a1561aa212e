"""Makes a browser test use Tab, the arrows, Space and Enter where it would click or fill."""

from playwright.sync_api import Locator, expect

MOST_PRESSES = 300

# Tab stops once in a group of radio buttons; the arrows move inside it.
NEXT_KEY = """target => {
    const focused = document.activeElement;
    if (focused === target || focused === target.closest("summary")) return null;
    if (target.type === "radio" && focused.name === target.name) return "ArrowDown";
    const ahead = focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    return ahead ? "Tab" : "Shift+Tab";
}"""

# WCAG 2.4.7 and 2.4.11: the focus is drawn, and nothing covers all of it.
FOCUS_SHOWS = """() => {
    const focused = document.activeElement;
    const whole = focused.closest("label") ?? focused;
    const drawn = [whole, ...whole.querySelectorAll("*")].some(
        part => getComputedStyle(part).outlineStyle !== "none");
    const { x, y, width, height } = whole.getBoundingClientRect();
    return drawn && [0.1, 0.5, 0.9].some(
        down => whole.contains(document.elementFromPoint(x + width / 2, y + height * down)));
}"""

# What has just appeared ignores the pointer for a moment, and so cannot be found under a point.
HEARS_THE_POINTER = """async target => {
    for (let n = 0; n < 20 && getComputedStyle(target).pointerEvents === "none"; n++)
        await new Promise(done => setTimeout(done, 50));
}"""


def reach(target):
    expect(target).to_be_visible()
    for _ in range(MOST_PRESSES):
        if not (key := target.evaluate(NEXT_KEY)):
            target.evaluate(HEARS_THE_POINTER)
            assert target.page.evaluate(FOCUS_SHOWS), f"The focus does not show on {target}"
            return target.page.keyboard
        target.page.keyboard.press(key)
    raise AssertionError(f"The keyboard does not reach {target}")


def _count_as_a_tap(target):
    target.page.evaluate("window.taps++")


def _click(target):
    keys = reach(target)
    expect(target).to_be_enabled()
    _count_as_a_tap(target)
    keys.press("Enter")


def _set(target, checked):
    keys = reach(target)
    _count_as_a_tap(target)
    if target.is_checked() != checked:
        keys.press("Space")


def _fill(target, text):
    keys = reach(target)
    keys.press("Control+A")
    keys.type(text)


def replace_the_pointer(monkeypatch):
    monkeypatch.setattr(Locator, "click", _click)
    monkeypatch.setattr(Locator, "check", lambda target: _set(target, True))
    monkeypatch.setattr(Locator, "uncheck", lambda target: _set(target, False))
    monkeypatch.setattr(Locator, "fill", _fill)
