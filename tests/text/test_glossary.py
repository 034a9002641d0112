"""The translations keep to the glossary in docs/languages.md."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TAGS = ("de", "fr", "es")
#: Names are word lists, and a bot's lines are its own way of talking.
FREE = ("names.", "line.")

#: Each word that is kept out, as a pattern, and what to write.
WRONG = {
    "de": {
        r"Handeln?|(ge)?handel(n|t|st|bar)|handle": "Tausch, tauschen",
        r"[Kk]onter\w*": "Gegenangebot",
        r"Pott": "Jackpot",
        r"[Bb]eleih\w+|beliehen": "Hypothek aufnehmen",
        r"Auktion(en)?": "Versteigerung",
        r"Gefängnisstrafe": "Strafe",
        r"Leute": "Teilnehmer",
        r"Regelheft": "Originalregeln",
        r"[Dd]oppeltes Los": "Doppeltes Gehalt auf Los",
        r"Zeit pro Zug|Zugzeit(en)?": "Zeit pro Entscheidung",
        r"Handansicht": "Meine Karten",
        r"Blüte": "Höhepunkt",
        r"Aufzeichnung": "Protokoll",
    },
    "fr": {
        r"[Mm]ise[rz]|[Mm]ises?(?! (à|aux?|en) )": "enchérir, enchère",
        r"[Mm]ise en même temps|[Mm]ise à tour": "enchérit",
        r"[Bb]âti(r|t|e?s?|ss\w+)": "construire",
        r"[Cc]artes? de sortie": "carte « Libéré de prison »",
        r"[Ii]ndices?": "conseil",
        r"[Pp]réréglages?": "mode",
        r"^[Pp]as là": "Absent",
        r"Départ doublé": "Double salaire sur Départ",
        r"Vue en main": "Mon jeu",
        r"Jouer vite": "Jouer maintenant",
    },
    "es": {
        r"[Cc]artas? de salida": "carta «Quedas libre», since Salida is GO",
        r"[Qq]uiebr\w+|[Qq]uebra\w+": "bancarrota",
        r"[Aa]puestas?|[Aa]postar": "puja, pujar",
        r"[Rr]entas?": "alquiler",
        r"[Bb]anco": "banca",
        r"[Dd]eshipotec\w+": "levantar la hipoteca",
        r"caseras?": "de la casa",
        r"Salida doble": "Sueldo doble en la Salida",
        r"[Rr]eloj de turno|tiempos? de turno": "Tiempo por decisión",
        r"Vista de mano": "Mis cartas",
    },
}

#: Labels that are one term of the glossary.
LABELS = {
    "ui.cancel": ("Abbrechen", "Annuler", "Cancelar"),
    "menu.abandon": ("Spiel abbrechen", "Arrêter la partie", "Anular partida"),
    "tool.trade": ("Tauschen", "Échanger", "Negociar"),
    "dock.counter": ("Gegenangebot", "Contre-offre", "Contraoferta"),
    "manage.build": ("Bauen", "Construire", "Construir"),
    "setting.starting_bid": ("Startgebot", "Mise à prix", "Puja inicial"),
    "space.go": ("Los", "Départ", "Salida"),
    "space.chance": ("Ereignisfeld", "Chance", "Suerte"),
    "space.chest": ("Gemeinschaftsfeld", "Caisse de communauté", "Caja de Comunidad"),
    "space.free_parking": ("Frei Parken", "Parc gratuit", "Parking gratuito"),
}


def catalogue(tag):
    path = ROOT / f"src/passgo/text/catalogues/{tag}.json"
    return json.loads(path.read_text(encoding="utf-8"))


def wrong_words(tag, message):
    return [
        f"{found[0]} → {right}"
        for pattern, right in WRONG[tag].items()
        if (found := re.search(rf"\b({pattern})\b", message))
    ]


@pytest.mark.parametrize("tag", TAGS)
def test_no_message_has_a_word_that_the_glossary_replaces(tag):
    found = {
        key: wrong
        for key, message in catalogue(tag).items()
        if not key.startswith(FREE) and (wrong := wrong_words(tag, message))
    }
    assert found == {}


@pytest.mark.parametrize(
    ("tag", "wrong", "right"),
    [
        ("de", "Handeln mit {name}", "Händler"),
        ("fr", "Mise de départ", "Mise à prix"),
        ("fr", "Votre mise", "Elle est mise aux enchères."),
        ("fr", "Bâtissez uniformément", "Vendre des bâtiments"),
        ("es", "Usar la carta de salida.", "Sigue hasta la Salida."),
    ],
)
def test_a_wrong_word_is_told_from_one_like_it(tag, wrong, right):
    assert wrong_words(tag, wrong)
    assert not wrong_words(tag, right)


@pytest.mark.parametrize("tag", TAGS)
def test_labels_are_the_glossarys_terms(tag):
    messages = catalogue(tag)
    manual = (ROOT / "docs/languages.md").read_text(encoding="utf-8").lower()
    wanted = {key: terms[TAGS.index(tag)] for key, terms in LABELS.items()}
    assert {key: messages[key] for key in LABELS} == wanted
    assert [term for term in wanted.values() if term.lower() not in manual] == []
