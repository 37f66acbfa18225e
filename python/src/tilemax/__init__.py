"""An exact solver for 2048 without new tiles, for numpy arrays.

>>> import tilemax
>>> tilemax.solve([[2, 2], [0, 4]], depth=2, moves=True)
Result(tile=8, exact=True, bound=8, moves='LU')
>>> tilemax.move([[2, 2], [0, 4]], "LU").tolist()
[[8, 0], [0, 0]]
"""

from ._move import move
from ._query import Query
from ._result import Result
from ._solve import Solver, solve

__all__ = ["Query", "Result", "Solver", "move", "solve"]
