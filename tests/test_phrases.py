"""A phrase is English to everything but `read`."""

import json
import pickle

from lantern.phrases import Name, clauses, figure, listed, read, sentences, tr, trc, trn


class Spanish:
    words = {  # noqa: RUF012
        "{who} gains {gain}": "{gain} para {who}",
        ("verb", "Back"): "Atrás",
        ("the end of a list", "{others} and {last}"): "{others} y {last}",
        ("between thousands, as in 1,000", ","): ".",
        ("before decimals, as in 61.1", "."): ",",
    }

    def gettext(self, message):
        return self.words.get(message, message)

    def pgettext(self, context, message):
        return self.words.get((context, message), message)

    def ngettext(self, singular, plural, n):
        return "{n} victoria" if n == 1 else "{n} victorias"


def test_a_phrase_is_its_english_wherever_it_is_not_read():
    phrase = tr("{who} gains {gain}", who=Name("Mei"), gain=1500)
    assert phrase == f"{phrase}" == json.loads(json.dumps(phrase)) == "Mei gains 1,500"
    assert read(phrase, Spanish()) == "1.500 para Mei"


def test_a_phrase_survives_the_trip_from_another_process():
    phrase = tr("{who} gains {gain}", who=Name("Mei"), gain=figure(1234.5, 1))
    assert read(pickle.loads(pickle.dumps(phrase)), Spanish()) == "1.234,5 para Mei"


def test_a_name_is_neither_translated_nor_formatted():
    for name in ("{gain}", "%s {0} {", "{who} gains {gain}", "1,000"):
        phrase = tr("{who} gains {gain}", who=Name(name), gain=10)
        assert (phrase, read(phrase, Spanish())) == (f"{name} gains 10", f"10 para {name}")


def test_plurals_contexts_and_lists():
    wins = [trn("{n} win", "{n} wins", n) for n in (0, 1, 2000)]
    assert wins == ["0 wins", "1 win", "2,000 wins"]
    assert read(listed(wins), Spanish()) == "0 victorias, 1 victoria y 2.000 victorias"
    assert [read(each, Spanish()) for each in (trc("verb", "Back"), tr("Back"))] == [
        "Atrás",
        "Back",
    ]
    assert (listed([]), listed(["A"]), sentences("A.", None, "", "B.")) == ("", "A", "A. B.")


def test_clauses_make_one_sentence_with_a_capital_in_any_language():
    said = clauses([tr("{who} gains {gain}", who="mei", gain="ten"), "so be it"])
    assert (said, read(said, Spanish())) == ("Mei gains ten; so be it.", "Ten para mei; so be it.")
