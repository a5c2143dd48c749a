"""The roles that this chapter adds."""

from theorems.library.role import Role, role


def _regression_loss(signature: str, formula: str, part: str) -> tuple[str, Role]:
    exported = f"losses.{signature.partition('(')[0]}"
    contract = "risks.regression_loss"
    return role(f"{signature} -> number", formula, contract, part=part, exported_as=exported)


ROLES: list[tuple[str, Role]] = [
    _regression_loss("squared_error(prediction, target)", "(target - prediction)^2", "squared"),
    _regression_loss("absolute_error(prediction, target)", "|target - prediction|", "absolute"),
    _regression_loss(
        "insensitive_loss(prediction, target, eps)",
        "max(|target - prediction| - eps, 0)",
        "insensitive",
    ),
    role(
        "risk(law, rule) -> number",
        "the probability that the rule {x: y} errs, under the law {(x, y): probability}",
        "risks.risk",
    ),
    role(
        "majority_rule(law) -> {x: y}",
        "one likeliest label, the same for each x",
        "rules.majority_rule",
        exported_as="bayes.majority_rule",
    ),
    role(
        "likelihood_rule(law) -> {x: y}",
        "for each x, a label under which x is likeliest",
        "rules.likelihood_rule",
        exported_as="bayes.likelihood_rule",
    ),
    role(
        "multiclass_bayes_rule(law) -> {x: y}",
        "a likeliest label for each x, among any number of labels",
        "rules.multiclass_bayes_rule",
        part="attained",
        exported_as="bayes_rule",
    ),
    role(
        "regression_function(law) -> {x: number}",
        "the mean of y given each x",
        "risks.regression_function",
        exported_as="bayes.regression_function",
    ),
    role(
        "log_loss_risk(law, masses) -> number",
        "-sum_x law[x] log masses[x], over the x of positive probability",
        "risks.log_loss_risk",
        exported_as="densities.log_loss_risk",
    ),
]
