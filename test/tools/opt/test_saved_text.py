"""A file of several parts, with expected errors, as different editors save it."""

import pytest

from edgeir.tools.opt import main

TEXT = """\
// Größe
func.func @f(%x: tensor<2xf32>) {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("café")
  %1 = "tfl.neg"(%0) : (tensor<2xf32>) -> tensor<2xf32> loc("日")
  return
}
// -----
func.func @g(%x: tensor<2xf32>) {
  // expected-error @+1 {{result must have shape [2]}}
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<3xf32>
  return
}
// -----
"tfl.nég"() : () -> () // expected-error {{unknown op 'tfl.nég'}}
"""
SAVED = {
    "as it is": TEXT,
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "mixed": TEXT.replace("\n", "\r\n", 7),
    "byte-order mark": "\ufeff" + TEXT,
    "tabs": TEXT.replace("  ", "\t\t").replace(" = ", "\t=\t"),
    "no final newline": TEXT.rstrip(),
    "trailing spaces": TEXT.replace("\n", " \n"),
}


@pytest.fixture
def opt(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        (tmp_path / "é 1.mlir").write_bytes(text.encode("utf-8", "surrogateescape"))
        return main(["é 1.mlir", "--split-input-file", *flags]), *capfd.readouterr()

    return run


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_names_places_and_expectations_are_the_same(opt, text):
    status, out, err = opt(text, "--verify-diagnostics")
    assert (status, err, out.count("// -----\n")) == (0, "", 2)
    assert r'loc("caf\C3\A9")' in out
    assert r'loc("\E6\97\A5")' in out

    status, out, err = opt(text, "--mlir-print-debuginfo")
    places = [line.partition(" error:")[0] for line in err.split("\n") if ": error:" in line]
    assert (status, places) == (1, ["é 1.mlir:10:8:", "é 1.mlir:14:1:"])
    assert r'func.return loc("\C3\A9 1.mlir":5:3)' in out


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("func.func @größe()", "1:14: error: unexpected character 'ö'; outside quotes and"),
        ("module\xa0{}", r"1:7: error: unexpected character '\xa0'; outside quotes and"),
        ("module {}\n\ufeffmodule {}", "2:1: error: unexpected byte-order mark"),
        ("func.func @gr\udcf6e()", "1:14: error: unexpected byte that is not UTF-8"),
    ],
)
def test_a_character_that_mlir_forbids_is_named(opt, text, message):
    status, _, err = opt(text)
    assert status == 1
    assert err.startswith(f"é 1.mlir:{message}")
