import pytest

from tools.benchmark import __main__ as benchmark
from tools.benchmark.row import Row

MET = Row("Launch", "an empty window", 650, 500, "ms", 1.3)
MISSED = Row("Frame", "one sprite", 12.345, 10, "ms", 1.0)


def measuring(monkeypatch, **areas):
    monkeypatch.setattr(benchmark, "measure", areas.__getitem__)


def test_each_row_is_shown_with_its_baseline_ratio_and_target(monkeypatch, capsys):
    measuring(monkeypatch, window=[MET, MISSED])
    assert benchmark.main(["window"]) == 1
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "| Launch | 650 ms | an empty window | 500 ms | 1.3× | ≤ 1.3× | yes |",
        "| Frame | 12.3 ms | one sprite | 10 ms | 1.23× | ≤ 1× | **no** |",
    ]


def test_only_the_areas_named_are_measured(monkeypatch):
    measuring(monkeypatch, window=[MISSED], verify=[MET])
    assert benchmark.main(["verify"]) == 0


def test_an_area_that_fails_is_reported_and_the_rest_are_still_measured(monkeypatch, capsys):
    measuring(monkeypatch, window=[MET], verify=[MET])
    assert benchmark.main([]) == 1
    output, errors = capsys.readouterr()
    assert output.count("| Launch |") == 2 and "network rows couldn't be measured" in errors


def test_an_unknown_area_is_refused_with_the_choices(capsys):
    with pytest.raises(SystemExit):
        benchmark.main(["windows"])
    assert "window, reader, network, verify" in capsys.readouterr().err
