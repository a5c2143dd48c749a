"""What z3 and cvc5 say of a claim: "proved", "refuted" or "unknown"."""

from tests.benchmarks.smtlib import Problem, Unsupported


def ask_z3(claim, seconds):
    import z3

    def solve(problem, exact):
        solver = z3.SolverFor("QF_NRA") if problem.logic == "QF_NRA" else z3.Solver()
        solver.set(timeout=int(1000 * seconds))
        solver.from_string(problem.text(exact))
        return str(solver.check())

    return _decide(claim, solve, transcendental=False)


def ask_cvc5(claim, seconds):
    import cvc5

    def solve(problem, exact):
        solver = cvc5.Solver(cvc5.TermManager())
        solver.setOption("tlimit-per", str(int(1000 * seconds)))
        solver.setOption("nl-ext-tplanes", "true")
        parser = cvc5.InputParser(solver)
        text = f"(set-logic {problem.logic})\n{problem.text(exact)}"
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, claim.id)
        while not (command := parser.nextCommand()).isNull():
            command.invoke(solver, parser.getSymbolManager())
        return str(solver.checkSat())

    return _decide(claim, solve, transcendental=True)


def _decide(claim, solve, transcendental):
    try:
        problem = Problem(claim.statement, transcendental)
    except Unsupported:
        return "unknown"
    answer = solve(problem, exact=False)
    if answer == "unsat":
        return "proved"
    if answer == "sat" and (not problem.exact_when or solve(problem, exact=True) == "sat"):
        return "refuted"
    return "unknown"
