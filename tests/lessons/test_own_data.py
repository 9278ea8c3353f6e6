import numpy as np
import pandas as pd
import pytest

from helpers import choose_columns, learn_preparation, near_copies, upload


@pytest.fixture
def table():
    generator = np.random.default_rng(0)
    columns = {"area": generator.integers(40, 200, 300), "price": generator.normal(size=300)}
    return pd.DataFrame(columns)


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("n", lambda t: range(1, 301), "index"),
        ("CustomerID", lambda t: np.arange(300)[::-1] * 7, "index"),
        ("owner", lambda t: [f"owner {i}" for i in range(300)], "name"),
        ("street", lambda t: [f"street {i % 60}" for i in range(300)], "too many values"),
        ("country", lambda t: "UK", "constant"),
        ("notes", lambda t: np.nan, "empty"),
        ("size", lambda t: t["area"].astype(float), "copy of area"),
        ("cost", lambda t: t["price"], "copy of price"),
        ("listed", lambda t: [f"{i % 28 + 1}/03/2021" for i in range(300)], "dates"),
        ("sold", lambda t: pd.date_range("2020-01-01", periods=300), "dates"),
    ],
)
def test_it_says_what_it_left_out_and_why(table, name, values, why):
    usable, left_out = choose_columns(table.assign(**{name: values}), "price")
    assert set(usable) == {"area", "price"}
    assert left_out["left out"].tolist() == [name]
    assert why in left_out["why"][0]


def test_real_features_are_not_taken_for_indexes(table):
    table = table.assign(year=range(1700, 2000), acid=table["area"] ** 2 + table["price"])
    assert choose_columns(table, "price")[1].empty


def test_keep_and_leave_out(table):
    usable, _ = choose_columns(table.assign(day=range(300)), "price", ["area"], keep=["day"])
    assert set(usable) == {"day", "price"}


@pytest.mark.parametrize(
    ("change", "target", "message"),
    [
        (lambda t: t, "Prise", "Did you mean 'price'"),
        (lambda t: t.assign(prices="high"), "prices", "holds text.*nearest names: 'price'"),
        (lambda t: t.head(5), "price", "at least 20 rows"),
        (lambda t: t.assign(price=1), "price", "must vary"),
        (lambda t: t.assign(area=1), "price", "No feature is left"),
        (lambda t: t.replace({"area": {t["area"][0]: np.inf}}), "price", "'area' is infinite"),
        (
            lambda t: t.join(pd.DataFrame(np.random.default_rng(0).random((300, 500)))),
            "price",
            "limit is 500",
        ),
    ],
)
def test_refusals_name_the_cause(table, change, target, message):
    with pytest.raises(ValueError, match=message):
        choose_columns(change(table), target)


def test_fills_come_from_the_training_rows():
    train = pd.DataFrame({"area": [1, 2, 90], "zone": pd.Categorical([2, 7, 7]), "price": 0})
    new = pd.DataFrame({"area": [np.nan, 500, 600], "zone": [2.0, np.nan, 9.0]})
    prepared = learn_preparation(train, "price").apply(new)
    assert prepared.to_dict("list") == {"area": [2, 500, 600], "zone": ["2", "7", "7"]}


def test_letter_case_does_not_make_a_new_category():
    train = pd.DataFrame({"garden": ["Yes", "yes", "no"], "promo": [True, True, False], "price": 0})
    new = pd.DataFrame({"garden": ["NO", "yes "], "promo": ["FALSE", "TRUE"]})
    prepared = learn_preparation(train, "price").apply(new)
    assert prepared.to_dict("list") == {"garden": ["no", "Yes"], "promo": ["False", "True"]}


def test_near_copies_are_found_along_curves_and_as_categories(table):
    y = table["price"]
    X = table[["area"]].assign(curved=np.exp(3 * y), band=pd.qcut(y, 10, labels=list("abcdefghij")))
    X["label"] = [f"row {i % 290}" for i in range(300)]
    assert near_copies(X, y).iloc[:, 0].tolist() == ["curved", "band"]


def test_upload_returns_the_newest_copy(colab_files, tmp_path_factory):
    path = tmp_path_factory.mktemp("computer") / "data.csv"
    for version in (1, 2):
        path.write_text(str(version))
        colab_files.choices.append([path])
        assert upload().read_text() == str(version)
    colab_files.choices.append([])
    with pytest.raises(ValueError, match="0 files were chosen"):
        upload()


def test_upload_outside_colab_says_what_to_do():
    with pytest.raises(ValueError, match="drag your file"):
        upload()
