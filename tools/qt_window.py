"""An empty window of Qt's Chromium, with no screen. It runs in that browser's own environment."""

# mypy: disable-error-code="import-not-found"
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

if __name__ == "__main__":
    application = QApplication(["passgo", "-platform", "offscreen"])
    view = QWebEngineView()
    view.resize(1600, 1200)
    view.loadFinished.connect(lambda: print("loaded", flush=True))
    view.load("about:blank")
    view.show()
    application.exec()
