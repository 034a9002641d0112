"""An empty window of Qt's Chromium, with no screen. It runs in that browser's own environment."""

from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

if __name__ == "__main__":
    application = QApplication(["passgo", "-platform", "offscreen"])
    view = QWebEngineView()
    view.resize(1600, 1200)
    view.load("about:blank")
    view.show()
    application.exec()
