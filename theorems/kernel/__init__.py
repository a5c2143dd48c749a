"""The trusted rules, and the only maker of proved facts.

The logic is classical, and every function is total: x/0 is 0, and a logarithm, root or supremum
outside its domain is some unspecified real. `meaning` turns a statement into a formula of this
logic that spells out definedness, so no rule has to track it. docs/trust.md has the whole argument.
"""

from theorems.kernel.replay import Fact, Proof, certify
from theorems.terms.formulas import Refused

__all__ = ["Fact", "Proof", "Refused", "certify"]
