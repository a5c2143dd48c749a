"""Text and `.thm` files to statements."""

from theorems.notation.errors import NotationError, Unreadable
from theorems.notation.files import claim_text, is_block, read_block, read_blocks

__all__ = ["NotationError", "Unreadable", "claim_text", "is_block", "read_block", "read_blocks"]
