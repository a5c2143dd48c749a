"""Text and `.thm` files to statements."""

from theorems.notation.errors import NotationError, Unreadable
from theorems.notation.files import read_block, read_blocks
from theorems.notation.lines import claim_text, is_block

__all__ = ["NotationError", "Unreadable", "claim_text", "is_block", "read_block", "read_blocks"]
