"""`Game`, the public face: it reads what people type and hands the work to the layers below.

Each subject's methods are in a module of their own. The heavier parts are imported when first
used, to keep the command line quick to start.
"""

from odds.api.formulas import Deriving
from odds.api.hands import Advising
from odds.api.rounds import Valuing
from odds.api.sidebets import SideBetting
from odds.api.simulation import Simulating


class Game(Advising, Valuing, Simulating, SideBetting, Deriving):
    """Rules and a shoe, and every question about them.

    A `Fraction` in an answer is exact; a `float` is not. Bad input raises `OddsError`.

    >>> print(Game("6D H17 DAS").advise("T,6", "T").best)
    hit
    """
