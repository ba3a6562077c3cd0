"""Where the recipes read and write."""

import os
from pathlib import Path

DATA = Path(os.environ.get("FASTCOREF_DATA", "../shared/data"))
IMAGES = Path(__file__).parent.parent / "docs" / "images"
