"""Each layout in circulation, with made-up vehicles."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from helpers.datasets import load_auto_mpg, load_fuel_consumption

CARS = pd.DataFrame(
    {
        "mpg": [20.5, 31.0],
        "cylinders": [6, 4],
        "displacement": [210.0, 95.0],
        "horsepower": [101.0, np.nan],
        "weight": [3100.0, 2050.0],
        "acceleration": [15.5, 17.0],
        "model_year": [72, 80],
        "origin": [1, 3],
        "car_name": ["big one", "small 2"],
    }
)
UCI = (
    '20.5   6   210.0  101.0  3100.  15.5  72  1\t"big one"\n'
    '31.0   4   95.00  ?      2050.  17.0  80  3\t"small 2"\n'
)
CAR_ROWS = "20.5,6,210,101,3100,15.5,72,1,big one\n31,4,95,?,2050,17,80,3,small 2\n"
CAR_HEADER = (
    "mpg,cylinders,displacement,horsepower,weight,acceleration,model year,origin,car name\n"
)
CAR_LAYOUTS = {
    "UCI": UCI,
    "UCI's original": UCI.replace("?", "NA").replace(" 6 ", " 6. ").replace("\t", ".\t"),
    "UCI with a header": CAR_HEADER + UCI,
    "commas, no header": CAR_ROWS,
    "Kaggle": CAR_HEADER + CAR_ROWS,
    "seaborn": CAR_HEADER + CAR_ROWS.replace(",1,", ",usa,").replace(",3,", ",japan,"),
    "ISLR": CAR_HEADER.replace("model ", "").replace("car ", "") + CAR_ROWS,
    "short names": "mpg,cyl,displ,hp,weight,accel,yr,origin,name\n" + CAR_ROWS,
    "full years": CAR_HEADER + CAR_ROWS.replace(",72,", ",1972,").replace(",80,", ",1980,"),
    "dates": "Miles_per_Gallon,Cylinders,Displacement,Horsepower,Weight_in_lbs,Acceleration,Year,"
    + "Origin,Name\n"
    + CAR_ROWS.replace(",72,", ",1972-01-01,").replace(",80,", ",1980-01-01,"),
    "reversed, with an index": CARS.iloc[:, ::-1].to_csv(),
}

VEHICLES = pd.DataFrame(
    {
        "model_year": [1995, 1995],
        "make": ["Alpha", "Beta"],
        "model": ["900", "626"],
        "vehicle_class": ["Compact", "Van"],
        "engine_size": [2.0, 3.5],
        "cylinders": [4, 6],
        "transmission": ["M5", "A4"],
        "fuel_type": ["X", "Z"],
        "fuel_city": [10.0, 14.5],
        "fuel_highway": [7.0, 10.5],
        "fuel_combined": [8.7, 12.7],
        "mpg_imperial": [32, 22],
        "co2": [200, 292],
    }
)
VEHICLE_ROWS = VEHICLES.to_csv(header=False, index=False, lineterminator="\n")
UPPER = "MODEL,MAKE,MODEL,VEHICLE CLASS,ENGINE SIZE,CYLINDERS,TRANSMISSION,FUEL,FUEL CONSUMPTION*,"
LITRES = "HWY (L/100 km),COMB (L/100 km),COMB (mpg)"
FUEL_HEADERS = {
    "ours": ",".join(VEHICLES),
    "IBM": "MODELYEAR,MAKE,MODEL,VEHICLECLASS,ENGINESIZE,CYLINDERS,TRANSMISSION,FUELTYPE,"
    "FUELCONSUMPTION_CITY,FUELCONSUMPTION_HWY,FUELCONSUMPTION_COMB,FUELCONSUMPTION_COMB_MPG,"
    "CO2EMISSIONS",
    "current": "Model year,Make,Model,Vehicle class,Engine size (L),Cylinders,Transmission,"
    "Fuel type,City (L/100 km),Highway (L/100 km),Combined (L/100 km),Combined (mpg),"
    "CO₂ emissions (g/km)",
    "French": "Année modèle,Marque,Modèle,Catégorie de véhicule,Cylindrée (L),Cylindres,"
    "Transmission,Type de carburant,Ville (L/100 km),Route (L/100 km),Combinée (L/100 km),"
    "Combinée (mi/gal),Émissions de CO2 (g/km)",
    "older": f"{UPPER},,,CO2 EMISSIONS ,,\nYEAR,,,,(L),,,TYPE,CITY (L/100 km),{LITRES},(g/km),,",
    "older, saved by pandas": UPPER.replace("MAKE,MODEL", "MAKE,MODEL.1")
    + "Unnamed: 9,Unnamed: 10,Unnamed: 11,CO2 EMISSIONS\n"
    + f"YEAR,,,,(L),,,TYPE,CITY (L/100 km),{LITRES},(g/km)",
    "older, on one row": f"{UPPER}{LITRES},CO2 EMISSIONS",
    "Kaggle, 2000 to 2022": f"{UPPER.replace('MODEL', 'YEAR', 1)}{LITRES},EMISSIONS",
    "Kaggle, 2022": "Model Year,Make,Model,Vehicle Class,Engine Size(L),Cylinders,Transmission,"
    "Fuel Type,Fuel Consumption (City (L/100 km),Fuel Consumption(Hwy (L/100 km)),"
    "Fuel Consumption(Comb (L/100 km)),Fuel Consumption(Comb (mpg)),CO2 Emissions(g/km)",
    "underscores": "Model_Year,Make,Model,Vehicle_Class,Engine_Size,Cylinders,Transmission,Fuel,"
    "Fuel_Consumption_in_City(L/100 km),Fuel_Consumption_in_City_Hwy(L/100 km),"
    "Fuel_Consumption_comb(L/100km),Comb_mpg,CO2_Emissions",
}


@pytest.mark.parametrize("layout", CAR_LAYOUTS)
def test_auto_mpg_layouts(saved, layout):
    assert_frame_equal(load_auto_mpg(saved(CAR_LAYOUTS[layout])), CARS)


@pytest.mark.parametrize("legend", ["", ",,\nUnderstanding the table,,\nFuel,X = regular,\n"])
@pytest.mark.parametrize("layout", FUEL_HEADERS)
def test_fuel_layouts(saved, layout, legend):
    path = saved(f"{FUEL_HEADERS[layout]}\n{VEHICLE_ROWS}{legend}")
    assert_frame_equal(load_fuel_consumption(path), VEHICLES)


@pytest.mark.parametrize(
    ("load", "table", "absent"),
    [(load_auto_mpg, CARS, name) for name in CARS]
    + [(load_fuel_consumption, VEHICLES, name) for name in VEHICLES],
)
def test_a_column_that_the_file_lacks_is_missing(saved, load, table, absent):
    loaded = load(saved(table.drop(columns=absent).to_csv(index=False)))
    assert list(loaded) == list(table)
    assert loaded.pop(absent).isna().all()
    assert_frame_equal(loaded, table.drop(columns=absent))


def test_consumption_of_no_stated_kind_is_not_guessed(saved):
    text = "Year,MAKE,ENGINE SIZE,FUEL CONSUMPTION,COEMISSIONS \n2000,Alpha,2,9.5,200\n"
    vehicles = load_fuel_consumption(saved(text))
    assert vehicles["co2"].tolist() == [200]
    assert vehicles[["fuel_city", "fuel_highway", "fuel_combined"]].isna().all(axis=None)


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (load_auto_mpg, VEHICLES.to_csv(), "not the Auto MPG data: its columns"),
        (load_auto_mpg, "mpg,cyl,disp,hp,wt\n21,6,160,110,2.6\n", "weight is typically 2.6"),
        (load_auto_mpg, "1.5,2,3\n4,5,6\n", "no header and 3 columns"),
        (load_auto_mpg, "0.5," * 8 + "1\n", "not the Auto MPG data"),
        (load_auto_mpg, CARS.assign(origin=["usa", "mars"]).to_csv(), "origin has 'mars'"),
        (load_auto_mpg, CARS.assign(hp=1).to_csv(), "'horsepower' and 'hp' both mean"),
        (load_auto_mpg, CARS.assign(weight="heavy").to_csv(), "weight should hold numbers"),
        (load_fuel_consumption, CARS.to_csv(), "not Canada's fuel consumption ratings"),
        (load_fuel_consumption, "make,model,year,city,hwy\na,b,1999,18,29\n", "not Canada's"),
    ],
)
def test_refusals(saved, load, text, message):
    with pytest.raises(ValueError, match=message):
        load(saved(text))


def test_the_advice_for_a_stray_word_works_on_a_loader(saved):
    path = saved(CAR_HEADER + CAR_ROWS.replace("?", "unknown"))
    with pytest.raises(ValueError, match=r"'horsepower'.*row 3 has 'unknown'.*missing=") as refusal:
        load_auto_mpg(path)
    assert "text=" not in str(refusal.value)
    assert_frame_equal(load_auto_mpg(path, missing=["unknown"]), CARS)
