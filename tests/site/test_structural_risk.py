import pytest

from theorems.site.figures.structural_risk import trade_off


def test_only_the_long_sample_selects_the_bayes_rule_and_the_totals_bound_the_risks():
    short, long = trade_off().plots
    assert [plot.curves[-1].xs[0] for plot in (short, long)] == [0, 3]
    assert long.curves[-2].ys[3] == pytest.approx(0.1)
    for totals, *_, risks, _ in (short.curves, long.curves):
        assert all(total > risk for total, risk in zip(totals.ys, risks.ys, strict=True))
