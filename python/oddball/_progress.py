"""A progress bar for a long search in a notebook."""

import math
import sys
from typing import Any

PATIENCE = 1.0
PAUSE = 0.25


class Bar:
    def __init__(self) -> None:
        self._handle: Any = None
        self._due = PATIENCE

    def show(self, seconds: float, allowed: float, best: float | None, bound: float) -> None:
        ipython = sys.modules.get("IPython")
        if seconds < self._due or ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
            return
        from IPython.display import display

        share = f' value="{seconds:.1f}" max="{allowed}"' if math.isfinite(allowed) else ""
        found = "none yet" if best is None else f"{best:.5g}"
        page = {"text/html": f"<progress{share}></progress> {seconds:.0f} s; best {found}, lower bound {bound:.5g}"}
        if self._handle is None:
            self._handle = display(page, raw=True, display_id=True)
        else:
            self._handle.update(page, raw=True)
        self._due = seconds + PAUSE

    def close(self) -> None:
        if self._handle is not None:
            self._handle.update({"text/html": ""}, raw=True)
