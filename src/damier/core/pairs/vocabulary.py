"""What the usual English and French headings say of their columns."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize


class Role(Enum):
    """What a column holds."""

    QUESTION = "question"
    ANSWER = "answer"
    EITHER = "either"
    CHOICE = "choice"
    ASIDE = "aside"


class Meaning(NamedTuple):
    """A heading's role, and its rank among that role's words: the lower, the surer."""

    role: Role
    rank: int


# Words joined by `|` translate each other: side by side, they are a pair.
_WORDS = {
    Role.ASIDE: """no|num|numero|nr|id|index|rang|rank point|score|mark|bareme
        tag|etiquette note|comment|commentaire|remarque|remark example|exemple
        hint|indice explanation|explication|feedback level|niveau|difficulty|difficulte
        category|categorie theme|topic|subject|matiere type list|liste lesson|lecon
        chapter|chapitre unit|unite week|semaine page time|temps|timer|duree|duration
        image|picture|audio|link|lien|url source gender|genre nature|pos deck
        pronunciation|prononciation|phonetic|phonetique""",
    Role.CHOICE: "choice|choix option|proposition wrong|incorrect|mauvaise|fausse"
    " distractor|distracteur",
    Role.ANSWER: """correct|correcte|bonne answer|reponse|solution|corrige|r
        definition|meaning|sens|signification translation|traduction back|verso
        result|resultat capital|capitale product|produit""",
    Role.QUESTION: """question|enonce|prompt|clue|devinette q term|terme word|mot
        front|recto calculation|calcul|operation|problem|probleme|expression
        country|pays state|etat""",
    Role.EITHER: """english|anglais|en french|francais|fr german|allemand|deutsch
        spanish|espagnol|espanol italian|italien|italiano latin portuguese|portugais
        dutch|neerlandais greek|grec column|colonne|col|field|champ|side|face
        name|nom verb|verbe infinitive|infinitif past|passe|preterit|preterite
        participle|participe present adjective|adjectif adverb|adverbe noun
        singular|singulier plural|pluriel masculine|masculin feminine|feminin
        synonym|synonyme opposite|contraire|antonym|antonyme symbol|symbole element
        formula|formule date year|annee event|evenement author|auteur|writer|ecrivain
        title|titre work|oeuvre book|livre artist|artiste|painter|peintre
        inventor|inventeur invention city|ville|town region department|departement
        prefecture currency|monnaie language|langue animal
        baby|young|petit sound|cri number|nombre|chiffre fraction decimal|decimale
        percent|percentage|pourcentage value|valeur text|texte phrase|sentence
        vocabulary|vocabulaire|vocab concept|notion description function|fonction
        organ|organe abbreviation|abreviation|acronym|sigle character|personnage
        planet|planete monument instrument family|famille flag|drapeau river|fleuve
        continent job|metier scientist|savant composer|compositeur
        nationality|nationalite""",
}
_MEANINGS = {
    word: Meaning(role, rank)
    for role, groups in _WORDS.items()
    for rank, group in enumerate(groups.split())
    for word in group.split("|")
}
_FILLERS = re.compile(
    r"\b(right|your|votre|expected|attendue|de|du|des|d|la|le|l|the|of|in|simple|base|s|[a-h]$)\b|\d+"
)
_CHOICE = re.compile(r"(answer|reponse|rep) ?([a-h]|\d)")


@lru_cache(maxsize=1024)
def meaning(heading: str) -> Meaning | None:
    """Return what a heading stands for, if all its words are those of headings."""
    text = re.split(r"\(| - ", heading.lower().replace("œ", "oe"))[0].strip(" :.*")
    if re.search(r"#$|^n ?[°º]", text):
        return Meaning(Role.ASIDE, 0)
    text = normalize("NFKD", text).encode("ascii", "ignore").decode()
    if _CHOICE.fullmatch(text):
        return Meaning(Role.CHOICE, 0)
    words = re.findall("[a-z]+", _FILLERS.sub(" ", text.replace("_", " ")))
    found = (_MEANINGS.get(x) or _MEANINGS.get(x.removesuffix("s")) for x in words)
    known = [each for each in found if each]
    if not known or len(known) < len(words) or "?" in heading:
        return None
    if words[0] == "question" and words[1:] in (["number"], ["no"]):
        return Meaning(Role.ASIDE, 0)
    if words[0] in ("correct", "bonne"):
        return _MEANINGS["correct"]
    # In "French word", it is the language that tells the column from the others.
    if "word" in words or "mot" in words:
        known = [each for each in known if each.role is Role.EITHER] or known
    return min(known, key=lambda each: (list(_WORDS).index(each.role), each.rank))


def role(heading: str) -> Role | None:
    """Return what a heading says that its column holds."""
    return known.role if (known := meaning(heading)) else None
