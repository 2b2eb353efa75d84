"""Which column of a wide table names its rows."""

import pytest
from helpers import public_data, saved
from reading import INPUTS, facts

import dlm4g
from benchmarks import subjects
from dlm4g.errors import Dlm4gError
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
        ("employee_id,manager_name,salary\n1,Ida,5\n2,Jo,6", "1"),
        ("id,manager_name,salary\n1,Ida,5\n2,Jo,6", "1"),
        ("employee,title,salary\nIda,Nurse,5\nJo,Cook,6", "Ida"),
        ("director,title,year\nIda,Moss,1990\nJo,Tarn,1991", "Moss"),
        ("Manager First Name,Manager Last Name,First Name,Last Name,pay\nAl,Bo,Cy,Do,5", "Cy Do"),
        ("order_id,buyer,total\n7,Ada,5", "7"),
        ("order_id,product_name,qty\n1,Lamp,2\n1,Desk,1\n2,Lamp,3", "1"),
        ("Invoice No,Customer Name,Shipper,Total\nA7,Ada,Swift,5\nA8,Bo,Slow,6", "A7"),
        ("customer_id,city,age\n1,Rome,5\n2,Oslo,6", "1"),
        ("id,city,age\n1,Rome,5\n2,Oslo,6", "1"),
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
        ("ticket_id,subject,type,source\n101,Cannot log in,bug,email\n102,Refund,billing,phone", "101"),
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
    ("content", "column"),
    [
        ("manager_name,salary,department\nIda,5,Sales\nIda,6,Works", "manager_name"),
        ("home_team,away_team,score\nHerons,Owls,1\nOwls,Larks,2", "home_team"),
        ("sepal,petal,species\n1,2,a\n2,3,a\n3,4,b\n4,5,b", "species"),
    ],
)
def test_a_table_that_nothing_names_is_refused_with_the_flag_that_settles_it(tmp_path, content, column):
    with pytest.raises(Dlm4gError, match=f"not clear which column.*--columns head={column}"):
        dlm4g.read(saved(tmp_path / "a.csv", content))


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
