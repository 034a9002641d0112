"""Draws the installed site's icons from the favicon: python -m tools.icons"""

from tools import programs, showroom
from tools.client import WEB

#: Each one's side in pixels, and the share of that which the picture takes.
#: A phone cuts its own shape out of `full`, so that one has a margin and no corners.
ICONS = {"192": (192, 1.0), "512": (512, 1.0), "full": (512, 0.8)}
_FELT = "#0d3b31"


def main() -> None:
    picture = (WEB / "src" / "art" / "favicon.svg").read_text(encoding="utf-8")
    with showroom.browser(programs.chromium() or "chromium") as browser:
        for name, (side, share) in ICONS.items():
            page = browser.new_page(viewport={"width": side, "height": side})
            ground = _FELT if share < 1 else "none"
            style = f"margin: 0; padding: {side * (1 - share) / 2}px; background: {ground}"
            page.set_content(f'<body style="{style}">{picture}</body>')
            page.screenshot(path=WEB / "public" / "icons" / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
