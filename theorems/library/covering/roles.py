"""The roles that this chapter adds."""

from theorems.library.role import Role, role

ROLES: list[tuple[str, Role]] = [
    role(
        "covering_number(vectors, eps)",
        "the fewest closed balls of radius eps, centered anywhere, that hold the rows of a table",
        "covers.covering_number",
        exported_as="covers.covering_number",
    ),
    role(
        "packing_number(vectors, eps)",
        "the most rows of a table whose mean absolute differences are all above eps",
        "covers.packing_number",
        exported_as="covers.packing_number",
    ),
]
