from pathlib import Path

import cases
import pytest
import report
from python_api import twins
from tables import Row, Table, join, load, save


def table(*rows: Row) -> Table:
    return Table("host", 2, ["a", "b"], list(rows))


def test_a_row_is_the_median_of_the_turns_that_have_it() -> None:
    turns = [{("put", 8): 9.0, ("get", 8): 5.0}, {("put", 8): 1.0}, {("put", 8): 2.0}]
    rows = join({"symra": turns, "a": [{("get", 8): 7.0}, {}]})
    assert rows == [Row("put", 8, {"symra": 2}), Row("get", 8, {"symra": 5, "a": 7})]


def test_rows_are_judged_by_the_better_peer_and_each_set_has_its_mean() -> None:
    alone = Row("alone", 8, {"symra": 1}, ["sweep"])
    won = Row("won", 8, {"symra": 1, "a": 8, "floor": 0.1}, ["published"])
    level = Row("level", 8, {"symra": 1, "a": 1}, ["sweep"])
    lost = Row("lost", 8, {"symra": 2, "a": 9, "b": 1}, ["published", "collectives"])
    rows = table(alone, won, level, lost)
    assert report.by_gap(rows) == [lost, level, won, alone]
    assert report.losses(rows) == [lost]
    assert report.means(rows) == {"published": (pytest.approx(2), 2), "sweep": (1, 1), "collectives": (0.5, 1)}


def test_without_peers_a_row_loses_beyond_twice_its_floor() -> None:
    near, far = (Row("put", 8, {"symra": micros, "rust": 1}) for micros in (1.9, 2.1))
    assert report.losses(Table("python", 2, [], [near, far], floor="rust")) == [far]


def test_a_size_is_flagged_against_any_larger_one_of_its_operation() -> None:
    times = {1: 1.19, 2: 1.3, 3: 1.15, 4: 1.0, 5: 9.0}
    rows = [Row("put", size, {"symra": micros, "a": 100 / size}) for size, micros in times.items()]
    assert report.inversions(table(*rows, Row("get", 9, {"symra": 0.1}))) == [(rows[1], rows[3])]


def test_saved_tables_come_back_with_their_text(tmp_path: Path) -> None:
    tables = [Table('a "µ" $x$', 7, ["a"], [Row("<put>", 8, {"symra": 0.25}, ["b"], "\n")], failures={"a": ["\\"]})]
    save(tables, tmp_path / "new/rows.json")
    assert load(tmp_path / "new/rows.json") == tables


def test_python_is_set_against_rust_on_the_same_kind_of_buffer() -> None:
    python = dict.fromkeys([("scan/symmetric", 8), ("scan/tensor", 8), ("scan/tensor", 4), ("peek", 8)], 9.0)
    assert twins(python, {("scan", 8): 1}, {("scan", 8): 2}) == {("scan/symmetric", 8): 1, ("scan/tensor", 8): 2}


def test_the_published_set_has_33_rows_and_the_sweep_spans_a_byte_to_a_gibibyte() -> None:
    assert len(set(cases.published(cases.SIZES))) == 33
    assert {("put", 1), ("get", 1 << 30)} <= set(cases.sweep(16, 1 << 30))
