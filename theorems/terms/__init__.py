"""Sorted, immutable terms with nameless bound variables; statements; printing."""

from theorems.terms.term import Term
from theorems.terms.text import to_text

# The printer is made of terms, so the class cannot import it.
Term.__repr__ = to_text  # type: ignore[method-assign, assignment]
