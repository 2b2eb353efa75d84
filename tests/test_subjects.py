"""Which column of a wide table names its rows."""

import pytest
from helpers import public_data, saved
from reading import INPUTS, facts

import dlm4g
from benchmarks import subjects
from dlm4g.sources.read import read


def heads(path, **options):
    return [graph.triples[0].head for graph in dlm4g.read(path, **options)]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tables/wrong-subject.csv", ["Mara Voss", "Tom Reel"]),
        ("tables/record-label.csv", ["Blue Sky"]),
        ("tables/plain-header.csv", ["apple"]),
        ("tables/itemtypevalue.csv", ["Oak Desk", "Brass Lamp"]),
        ("tables/hash-name.csv", ["# 1 Diner", "Orb Cafe"]),
        ("exports/products_typed.csv", ["AquaBoil Electric Kettle", "ErgoFlex Office Chair"]),
    ],
)
def test_a_files_rows_go_by_their_own_names(name, expected):
    assert heads(INPUTS / name)[:2] == expected


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("manager,salary,employee\nIda,5,Mara\nJo,6,Tom", "Mara"),
        ("employee_id,manager_name,salary\n1,Ida,5\n2,Jo,6", "Employee 1"),
        ("id,manager_name,salary\n1,Ida,5\n2,Jo,6", "Id 1"),
        ("employee,title,salary\nIda,Nurse,5\nJo,Cook,6", "Ida"),
        ("director,title,year\nIda,Moss,1990\nJo,Tarn,1991", "Moss"),
        ("Manager First Name,Manager Last Name,First Name,Last Name,pay\nAl,Bo,Cy,Do,5", "Cy Do"),
        ("order_id,buyer,total\n7,Ada,5", "Order 7"),
        ("order_id,product_name,qty\n1,Lamp,2\n1,Desk,1\n2,Lamp,3", "Order 1"),
        ("Invoice No,Customer Name,Shipper,Total\nA7,Ada,Swift,5\nA8,Bo,Slow,6", "A7"),
        ("customer_id,city,age\n1,Rome,5\n2,Oslo,6", "Customer 1"),
        ("id,city,age\n1,Rome,5\n2,Oslo,6", "Id 1"),
        ("id,city,population\n1,Rome,5\n2,Oslo,6", "Rome"),
        ("country,capital_name,area\nPeru,Lima,5", "Peru"),
        ("city,mayor_name,population\nRome,Ann,1\nOslo,Bo,2", "Rome"),
        ("emp,project,salary\nAl,Moss,1\nBo,Tarn,2", "Al"),
        ("Nom,Ville,Salaire\nAda,Paris,5\nBo,Lyon,6", "Ada"),
        ("Date,Description,Amount\n2020-01-01,Tea,5\n2020-01-01,Rent,6", "Tea"),
        ("email,plan,seats\nal@orb.example,pro,5\nbo@orb.example,free,6", "al@orb.example"),
        ("brand,model,price\nFern,Trail,5\nMoss,Peak,6", "Trail"),
        ("region,shop,sales\nNorth,Orb,5\nNorth,Pine,6\nSouth,Elm,1\nSouth,Ash,2", "Orb"),
        ("date,open,close\n2020-01-01,1,2\n2020-01-02,2,3", "2020-01-01"),
        ('"","mpg","cyl"\n"Fern X",21,6\n"Moss",22,4', "Fern X"),
        ('"mpg","cyl"\n"Fern X",21,6\n"Moss",22,4', "Fern X"),
        ('"name","age"\n"1","Ada",6\n"2","Bo",4', "Ada"),
        ("student,subject,type,value\nAda,Maths,exam,80\nBo,Art,essay,70", "Ada"),
        ("subject,type,value,source\nMaths,core,5,board\nArt,elective,3,school", "Maths"),
        ("ticket_id,subject,type,source\n101,Cannot log in,bug,email\n102,Refund,billing,phone", "Ticket 101"),
        ("property,type,value,source\n1 Elm St,flat,5,agent\n2 Oak St,house,6,web", "1 Elm St"),
        ("Player,From,To,Fee\nAda,Rome,Oslo,5\nBo,Oslo,Lima,6", "Ada"),
        ("team,doubles,triples\nHerons,5,2\nOwls,6,1", "Herons"),
    ],
)
def test_the_subject_is_the_column_that_names_the_row(tmp_path, content, expected):
    assert heads(saved(tmp_path / "a.csv", content))[0] == expected


def test_a_files_name_settles_which_of_two_things_a_row_is(tmp_path):
    content = "album_name,song_name,year\nMoss,Blue Sky,1990\nTarn,Red Sea,1991"
    assert heads(saved(tmp_path / "albums.csv", content)) == ["Moss", "Tarn"]
    assert heads(saved(tmp_path / "songs.csv", content)) == ["Blue Sky", "Red Sea"]


@pytest.mark.parametrize(
    "content",
    [
        "manager_name,salary,department\nIda,5,Sales\nIda,6,Works",
        "home_team,away_team,score\nHerons,Owls,1\nOwls,Larks,2",
        "Team 1,Team 2,score,crowd\nHerons,Owls,1,50\nOwls,Larks,2,60",
        "sepal,petal,species\n1,2,a\n2,3,a\n3,4,b\n4,5,b",
        "species,bill,mass,year\nTern,3,40,2007\nTern,4,41,2007\nTern,5,42,2007\nGull,6,80,2007",
        "time,age,dose,weight\n306,70,1,60\n455,68,2,70\n1010,56,3,80",
        "Number of rooms,floor,rent,area\n1,2,300,20\n2,3,400,30",
        "NO2,ozone,wind,temp\n31,40,7,60\n35,36,8,70",
        "Date,Opponent,Score,Crowd\nApril 3,Owls,1-0,500\nApril 5,Larks,2-1,600",
        "Datum,Ort,Art,Verletzte\n03.01.2020,Ulm,Sturz,1\n14.01.2020,Hof,Brand,0",
    ],
)
def test_rows_that_nothing_names_go_by_their_numbers(tmp_path, capsys, content):
    graphs = dlm4g.read(saved(tmp_path / "a.csv", content))
    assert [graph.triples[0].head for graph in graphs[:2]] == ["Row 1", "Row 2"]
    assert len(graphs[0].triples) == content.partition("\n")[0].count(",") + 1
    assert "--columns head=COLUMN" in capsys.readouterr().err


def test_a_logs_rows_go_by_their_key_and_not_by_a_category(tmp_path):
    causes = ("Ice", "Fog", "Ice", "Speed")
    rows = (f"2020-03-{n + 1:02},{causes[n % 4]},{n % 3},{900 + n}" for n in range(12))
    path = saved(tmp_path / "crashes.csv", "\n".join(["DATE,FAULT OF VEHICLE 1,INJURED,UNIQUE KEY", *rows]))
    assert facts(path)[:3] == [
        "UNIQUE KEY 900 | DATE | 2020-03-01",
        "UNIQUE KEY 900 | FAULT OF VEHICLE 1 | Ice",
        "UNIQUE KEY 900 | INJURED | 0",
    ]


def test_a_name_that_recurs_beside_each_rows_own_id_is_a_kind(tmp_path):
    rows = (f"S{n},{('tart', 'bun')[n % 2]},{n + 2}" for n in range(12))
    assert heads(saved(tmp_path / "a.csv", "\n".join(["id,name,price", *rows])))[:2] == ["S0", "S1"]


@pytest.mark.parametrize(("label", "subject"), [("country", "Peru"), ("Ticker", "ORB")])
def test_a_panel_that_opens_with_one_subject_goes_by_it_and_not_by_its_years(tmp_path, label, subject):
    rows = (f"{subject},{1960 + n},{n},{n + 5}" for n in range(40))
    path = saved(tmp_path / "a.csv", "\n".join([f"{label},year,output,exports", *rows]))
    assert facts(path)[0] == f"{subject} | output [in 1960] | 0"


@pytest.mark.parametrize(
    "cell", ["{} karte.PNG", "/img/{}", "https://orb.example/{}", "#00ff0{}", "POINT (1.{} 2.5)", "(47.{}, 11.25)"]
)
def test_what_a_program_keeps_of_a_thing_does_not_name_it(tmp_path, cell):
    content = f'Bild;Gau;Einwohner;Sitz\n"{cell.format(1)}";Obertal;5;Au\n"{cell.format(2)}";Seegau;6;Ried'
    assert heads(saved(tmp_path / "a.csv", content)) == ["Obertal", "Seegau"]


def test_numbers_with_exponents_name_no_row(tmp_path):
    content = "wave,direct,global,diffuse\n280.5,2.5E-26,1,4\n281.5,1.1e-24,2,5"
    assert heads(saved(tmp_path / "a.csv", content)) == ["Row 1", "Row 2"]


def test_the_first_value_of_a_mapping_is_not_the_subject_of_the_others(tmp_path):
    content = '{"tarn": "pool", "fell": "hill", "beck": "brook", "gill": "ravine"}'
    assert facts(saved(tmp_path / "a.json", content))[:2] == ["Row 1 | tarn | pool", "Row 1 | fell | hill"]


def test_a_row_called_units_is_no_subject(tmp_path):
    content = "Name,Span,Tested\nUnits,m,day of test\nOrb,2,spring\nElm,3,autumn"
    assert facts(saved(tmp_path / "a.csv", content))[0] == "Orb | Span (m) | 2"


def test_a_frames_unnamed_index_of_dates_names_its_rows(tmp_path):
    assert heads(saved(tmp_path / "a.csv", ",wind,rain\n2020-01-01,1,2\n2020-01-02,3,4"))[0] == "2020-01-01"


def test_a_row_without_a_name_goes_by_a_first_column_that_names_every_row(tmp_path):
    rows = [f"P{n}/40,{n},Gust {n},{n + 7}" for n in range(5)]
    path = saved(tmp_path / "pumps.csv", "\n".join(["pump_type,id,name,power", *rows, "P9/50,9,,70"]))
    assert facts(path)[-3:] == ["Gust 4 | pump_type | P4/40", "Gust 4 | power | 11", "P9/50 | power | 70"]


def test_a_wide_table_whose_labels_look_like_a_triples_stays_wide(tmp_path):
    content = "Name,City,Country,Lat,Lon,Altitude,DST,Type,source\nOrb Field,Au,Peru,1,2,3,U,small_airport,Atlas"
    assert heads(saved(tmp_path / "a.csv", content)) == ["Orb Field"]


def test_a_header_may_end_in_years_that_have_no_values_yet(tmp_path):
    content = "Country Name,Code,2010,2011,2012,2013\nPeru,PER,1.5,1.6,,\nChad,TCD,2.5,2.6,,"
    assert "Peru | value [in 2011] | 1.6" in facts(saved(tmp_path / "a.csv", content))


@pytest.mark.parametrize("content", ["entity,type,value\nAda,height,165\nBo,city,Rome", "Ada,height,165\nBo,city,Rome"])
def test_rows_whose_middle_cells_are_relations_stay_facts(tmp_path, content):
    assert facts(saved(tmp_path / "a.csv", content)) == ["Ada | height | 165", "Bo | city | Rome"]


def test_a_row_without_a_name_goes_by_its_id_or_its_number(tmp_path, capsys):
    assert heads(saved(tmp_path / "a.csv", "name,age\nAda,3\n,4")) == ["Ada", "Row 2"]
    assert heads(saved(tmp_path / "a.csv", "id,name,age\nE1,Ada,3\nE2,,4")) == ["Ada", "E2"]
    assert "have no name, such as line 3" in capsys.readouterr().err


def test_a_text_column_is_a_reference_only_if_it_speaks_of_the_subject(tmp_path):
    [review] = read(saved(tmp_path / "a.csv", "product,stars,text\nOrb Lamp,5,Loved it"))
    assert (review.graph.relations, review.texts) == (("stars", "text"), ())
    [example] = read(saved(tmp_path / "a.csv", "product,stars,text\nOrb Lamp,5,The Orb Lamp has five stars."))
    assert (example.graph.relations, example.texts) == (("stars",), ("The Orb Lamp has five stars.",))


def test_public_tables_are_read_with_their_naming_column():
    assert [found for found in subjects.of_files(public_data("tables")) if found[1] != "right"] == []
