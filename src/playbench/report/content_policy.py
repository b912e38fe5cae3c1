"""What a browser may do with a report: run the one script that sorts its table, and fetch nothing."""

import base64
import hashlib
from importlib.resources import files
from typing import Final

SCRIPT: Final = files("playbench.report").joinpath("templates", "sorting.js").read_text(encoding="utf-8")
_DIGEST: Final = base64.b64encode(hashlib.sha256(SCRIPT.encode()).digest()).decode()
CONTENT_POLICY: Final = f"default-src 'none'; script-src 'sha256-{_DIGEST}'; style-src 'unsafe-inline'; img-src data:"
