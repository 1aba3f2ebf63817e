"""Runs the Chromium 102 in Qt 6.4 with one blank page, for Playwright to drive at the port that is given."""

import os
import sys

if __name__ == "__main__":
    os.environ |= {
        "QT_QPA_PLATFORM": "offscreen",
        "QT_QUICK_BACKEND": "software",
        "QTWEBENGINE_DISABLE_SANDBOX": "1",  # which does not start as root
        "QTWEBENGINE_CHROMIUM_FLAGS": f"--disable-gpu --mute-audio --remote-debugging-port={sys.argv[1]}",
    }
    from PySide6.QtWebEngineWidgets import QWebEngineView
    from PySide6.QtWidgets import QApplication

    application = QApplication([])
    view = QWebEngineView()
    view.resize(1920, 1080)
    view.loadFinished.connect(lambda: print("Loaded", flush=True))
    view.load("about:blank")
    view.show()
    application.exec()
