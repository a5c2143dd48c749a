def test_each_answer_is_printed_with_its_evidence(theorems):
    run = theorems("loss", "max(0, 1 - t)^2")
    assert run.code == 0
    assert "proved      calibrated: yes" in run.out and "proved      psi(u) = u^2" in run.out


def test_json_is_one_object_and_a_loss_may_start_with_a_minus(theorems):
    (answer,) = theorems("loss", "-min(0, t)", "--json").objects
    assert answer["calibrated"]["evidence"] == "refuted"
    assert answer["calibrated"]["counterexample"] == {"p": "3/4"}
    assert answer["psi"]["value"] == "0" and len(answer["table"]) == 11


def test_a_negative_loss_exits_with_2(theorems):
    run = theorems("loss", "1 - t", "--json")
    assert (run.code, run.out) == (2, "") and "never negative" in run.err
