"""The language files are in step with the source, and with each other."""

import pytest

from tests import catalogue

COMMAND = "Run `python -m tests.catalogue`."


def test_the_english_file_has_each_of_the_bridges_sentences():
    stored, said = catalogue.read(catalogue.ENGLISH)[catalogue.SECTION], catalogue.sentences()
    differing = [key for key in stored.keys() | said.keys() if stored.get(key) != said.get(key)]
    assert not differing, COMMAND


@pytest.mark.parametrize("path", catalogue.translations(), ids=lambda path: path.name)
def test_a_translation_has_every_string_with_its_blanks(path):
    english, translated = (catalogue.flat(catalogue.read(each)) for each in (catalogue.ENGLISH, path))
    assert not english.keys() ^ translated.keys(), f"{COMMAND} It lists what is left to translate."
    assert not [key for key, text in english.items() if catalogue.blanks(text) != catalogue.blanks(translated[key])]


def test_the_manifest_lists_every_language():
    manifest = catalogue.read(catalogue.LANGUAGES.parent / "module.json")
    listed = {language["path"] for language in manifest["languages"]}
    assert listed == {f"lang/{path.name}" for path in catalogue.LANGUAGES.glob("*.json")}
