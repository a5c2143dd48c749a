"""Untrusted proof search. Whatever it finds counts only once the kernel has replayed it."""

from theorems.prover.effort import Effort

__all__ = ["Effort"]
