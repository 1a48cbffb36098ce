"""Names for what an array holds."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.int64]
"""Multisets of cards, each packed into one integer."""
Rows = NDArray[np.intp]
"""Places in another array, most often the hands of a graph."""
Mask = NDArray[np.bool_]
Counts = NDArray[Any]
"""Whole numbers of cards, orders or ways, in whichever type holds them exactly."""
Values = NDArray[Any]
"""Weights, paybacks and chances: Python numbers where they are exact, and otherwise floats."""
