import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from kernelscope.errors import InputError
from kernelscope.readers.reading import Reading
from kernelscope.readers.sources import from_paths, from_uploads
from kernelscope.readers.tables import read_grid
from kernelscope.readers.texts import TEXTS, resembles
from kernelscope.readers.texts.plain import read_typed
from tests.support.archives import zipped

FASTA = Path(__file__).parent / "inputs" / "strings-fasta.fasta"
SAID = ["A fine café, and quick", '"Never" again; cold soup', "#1 for lunch", "Too loud to talk in"]
MOODS = ["good", "bad", "good", "bad"]
REVIEWS = pd.DataFrame({"mood": MOODS, "said": SAID})


def read(files, **told):
    files = [(name, each.encode() if isinstance(each, str) else each) for name, each in files.items()]
    texts = TEXTS(from_uploads(files), reading := Reading(told))
    assert all(map(TEXTS.takes, reading.guesses))
    return texts, reading


def lines(form):
    return "".join(form.format(mood=mood, said=said) + "\n" for mood, said in zip(MOODS, SAID, strict=True))


def test_fasta_is_two_texts_whether_it_is_a_file_or_pasted():
    for texts in (TEXTS(from_paths([FASTA]), Reading()), read_typed(FASTA.read_text())):
        assert texts.texts == ["ACGTACGTACGGTTAACC", "T" * 18]
        assert texts.names == ["one made-up sample", "two made-up sample"]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (";old comment\r\n>a\r\nAC\r\n\r\nGT\r\n>b\r\n1 GG CC\r\n", ""),
        (">a\nAC--GT\n>b\nG-GCC-\n", "gaps"),
        (">a\nACGT\n>lost\n>b\nGGCC", "1 empty text: lost"),
        ("@a\nACGT\n+\n@III\n@b\nGGCC\n+b\n>III\n", "FASTQ"),
    ],
    ids=range(4),
)
def test_sequences_are_known_by_their_content(content, note):
    texts, reading = read({"reads.txt": content})
    assert (texts.names, texts.texts) == (["a", "b"], ["ACGT", "GGCC"])
    assert note in " ".join(reading.notes)


TABLES = {
    "pandas.csv": REVIEWS.to_csv(),
    "bare.csv": REVIEWS.to_csv(index=False, header=False),
    "excel.csv": ("sep=;\n" + REVIEWS.to_csv(index=False, sep=";")).encode("utf-8-sig"),
    "title.csv": "Our reviews\n\n" + REVIEWS.to_csv(index=False),
    "unicode.txt": REVIEWS.to_csv(index=False, sep="\t").encode("utf-16"),
    "r.csv": REVIEWS.set_axis(range(1, 5)).to_csv(index_label=False),
    "NoExtension": lines("{mood}\t{said}"),
    "last.txt": lines("{said}\t{mood}"),
    "records.jsonl": REVIEWS.to_json(orient="records", lines=True),
    "records.json": json.dumps(REVIEWS.to_dict("records"), indent=2),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_labelled_column_is_read_however_it_was_saved(name):
    texts, reading = read({name: TABLES[name]})
    assert (texts.texts, texts.labels, reading.doubts) == (SAID, MOODS, [])


def test_a_workbook_holds_texts_too():
    book = openpyxl.Workbook()
    for row in [["mood", "said"], *REVIEWS.values.tolist()]:
        book.active.append(row)
    book.save(content := io.BytesIO())
    texts, _ = read({"reviews.xlsx": content.getvalue()})
    assert (texts.texts, texts.labels) == (SAID, MOODS)


@pytest.mark.parametrize("gap", ["\t\t", "    "])
def test_columns_may_be_lined_up_after_their_commas(gap):
    rows = [("+", "S10", "tactagca"), ("+", "AMPC", "tgctatcc"), ("-", "B867", "atatgaac")]
    texts, _ = read({"genes.data": "\n".join(map(f",{gap}".join, rows))})
    assert list(zip(texts.labels, texts.names, texts.texts, strict=True)) == rows


def test_commas_that_nobody_quoted_stay_in_their_text():
    texts, reading = read({"a.csv": "label,text\ngood,Warm, quick\nbad,Cold soup\nbad,Far too loud"})
    assert texts.texts == ["Warm, quick", "Cold soup", "Far too loud"] and "line 2" in reading.doubts[0]


def test_roles_are_said_and_the_controls_win():
    table = {"a.csv": REVIEWS.assign(id=list("wxyz"), town=["Ayr", "Ayr", "Ely", "Rye"]).to_csv(index=False)}
    texts, reading = read(table)
    assert texts.names == list("wxyz") and "Not used: 'town'." in reading.notes
    assert read(table, **{"role.town": "label"})[0].labels == ["Ayr", "Ayr", "Ely", "Rye"]
    assert read(table, **{"role.mood": "text"})[0].texts == MOODS
    assert len(read(table, header="0")[0]) == len(read(table, layout="lines")[0]) == 5


def test_labels_have_one_spelling():
    texts, reading = read({"a.csv": "label,text\ngood,coffee\nGOOD,milk\ngood,tea\nbad,mud"})
    assert texts.labels == ["good"] * 3 + ["bad"]
    assert "taken as one" in " ".join(reading.notes)


def test_prose_is_a_text_a_line_or_a_paragraph():
    assert read({"a.txt": "\n".join(SAID)})[0].texts == SAID
    assert read({"a.txt": "Well, we went\nNo, they did not\nYes, twice"})[0].texts[2] == "Yes, twice"
    wrapped = {"a.txt": "\n\n".join(text.replace(" ", "\n", 1) for text in SAID)}
    assert read(wrapped)[0].texts == SAID
    assert len(read(wrapped, layout="lines")[0]) == 8 and len(read(wrapped, layout="files")[0]) == 1


def test_a_folder_or_a_zip_has_a_text_a_file_labelled_by_folder(tmp_path):
    files = {f"{mood}/{i}.txt": f"{said}\nEnd" for i, (mood, said) in enumerate(REVIEWS.values)}
    files |= {"README.md": "About these", "good/9.txt": "", "bad/scan.pdf": "%PDF"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    for sources in (from_paths([tmp_path]), from_uploads([("all.zip", zipped(files))])):
        texts = TEXTS(sources, reading := Reading())
        found = sorted(zip(texts.names, texts.labels, texts.texts, strict=True))
        assert found == [(f"{i}.txt", MOODS[i], f"{SAID[i]} End") for i in range(4)]
        assert len(reading.skipped) == 2 and "README.md" in " ".join(reading.notes)


def test_files_of_several_texts_are_labelled_by_file():
    files = {"cats.fa": ">a\nAC\n>b\nAG", "dogs.fa": ">a\nTT\n>c\nTG"}
    texts, _ = read(files)
    assert (texts.names, texts.labels) == (["a", "b", "a (2)", "c"], ["cats", "cats", "dogs", "dogs"])
    assert not any(read(files, labels="none")[0].labels)


def test_a_file_of_labels_is_not_taken_for_texts_in_silence():
    _, reading = read({"a.fa": ">a\nAC\n>b\nAG", "labels.csv": "id,label\nab,x\nbc,y"})
    assert "may only name the rows" in reading.doubts[0] and "Only some files" in reading.doubts[1]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n", "empty"),
        ("a.docx", b"PK", "Save it as .txt"),
        ("a.fa.gz", b"\x1f\x8b\x08", "Unpack"),
        ("a.png", bytes(range(256)), "not text"),
        ("a.csv", "x,y\n1,2\n3,4", "No column holds texts"),
        ("a.csv", "text,label\n", "no rows"),
        ("a.json", '{"data": [{"text": "one"}]}', "one JSON record"),
        ("a.json", "[1,", "neither"),
        ("a.txt", "a" * 2_000_001, "limit is 2,000,000"),
        ("a.txt", "a\n" * 200_001, "limit is 200,000"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        read({name: content})


def test_prose_and_sequences_resemble_texts_and_measurements_do_not():
    def judged(text):
        return resembles(read_grid(text.encode(), "file", Reading()))

    assert judged(REVIEWS.to_csv()) and judged(FASTA.read_text())
    assert not judged("town,rain\nAyr,3\nEly,4\nRye,5")


@pytest.mark.parametrize("text", [">>> x in y\nfalse\n>>> x\nnone", "> Are you coming?\nYes."])
def test_a_prompt_or_a_quoted_letter_is_not_fasta(text):
    assert read({"a.txt": text})[0].texts == read_typed(text).texts == text.split("\n")
