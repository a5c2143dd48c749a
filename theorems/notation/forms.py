"""The words and signs of the notation, from the operators' records."""

from theorems.terms.operators import Form, Trait, having, operators, shorthands
from theorems.terms.term import Sort

CALLED = {name: operator for operator in operators().values() for name in operator.names}
_FORMS = [
    (operator, form)
    for operator in operators().values()
    for forms in (operator.forms, *(each.forms for each in shorthands().get(operator.name, ())))
    for form in forms
]
FORMS: dict[str, Form] = {form.word: form for _, form in _FORMS}
GIVES: dict[str, Sort] = {
    **{word: operator.signature.result for word, operator in CALLED.items()},
    **{form.word: operator.signature.result for operator, form in _FORMS},
}
AVERAGES = having(Trait.AVERAGE)
# By its first token, each form that is not written as a call.
OPENED_BY = {form.signs[0]: form for form in FORMS.values() if form.signs}
SIGNS = [form.signs for form in OPENED_BY.values() if not form.signs[0].isalpha()]


def is_constant(word: str) -> bool:
    return word in CALLED and CALLED[word].arity == 0
