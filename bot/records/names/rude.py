"""Whether a name is too rude to show, however it is disguised."""

import json
import re
from functools import cache, lru_cache, reduce
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from unicodedata import category, normalize
from unicodedata import name as unicode_name

_HATE = "1488 14words hitler kkk kuklux nazi siegheil swastika thirdreich whitepower whitepride 卐"
# The library lists these, but they are mild, or ordinary words and names.
_MILD = """arian cowgirl cowgirls crap damn dink dong doofus dopey drunk duche dummy fart fat foobar freex
frigg frigga gae gai ganja gay gays god godamn goddam goddamn goddamned guido he11 hell hemp herp hoar hoare
homey hooch hookah hore hump jerk junkie junky kill lech len lesbians lez lmao lmfao loin loins lust lusty
mams massa maxi meth moron murder nad naked napalm nappy nimrod ninny nob omg opium oral orally organ paddy
pasty pawn pee pimp playboy pms pollock poop pot potty prig pron prude punky racy reich revue rum rump s0b
sandbar screw screwed scum seaman shiz slave sleazy slope snatch sniper snuff sob souse steamy stoned strip
stroke stupid suck tard teat teez teste thrust thug titi toke toots tramp trashy ugly unwed uzi virgin vixen
vodka vomit wad wang weed weirdo whiz willy womb woody wtf xx xxx yury"""
_INNOCENT = re.compile(
    "(?i)analy|analog|basement|canal|cockpit|cocktail|dickens|grape|hancock|[cg]lasses|muffin|peacock|rac+oon"
    "|scunthorpe|shaggy|shooter|space|spic[ey]|spike|spoon|swank|therapist|tycoon|uranus"
)
_LEET = dict(zip("013456789@$!|+vIεп", "oieasgtbgasiitulen", strict=True)) | {"1": "il", "*": "aeiou"}
# In a name's shape, A is a capital, a is a small letter and 0 is a digit. A lone digit may be a letter.
_PART = re.compile(r"0+|A?(?:0?a)+|A(?:0?A)*(?!a)|.")
_LATIN = re.compile(r"(?:LATIN|INDICATOR).*? ([A-Z])(?: WITH .*)?$")


def is_rude(name: str, own_words: tuple[str, ...] = ()) -> bool:
    """`own_words` are the streamer's additions to the list."""
    text, root = _visible(name), _trie(own_words)
    edges = {len(text), *(part.start() for part in _PART.finditer("".join(_read(c)[0] for c in text)))}
    begun: list[tuple[dict[str, Any], str, int]] = []  # Each is a node, its letter and where the word began.
    for at, char in enumerate(text):
        kind, letters = _read(char)
        # English doubles many letters, so early in a word it takes three of those to make a stretch.
        is_stretch = char not in "bdeglmnoprstz" or char * 3 in text[max(at - 2, 0) : at + 3].lower()
        ways = [way for way in begun if way[1] in letters and (is_stretch or at - way[2] > 3)]
        for node, _, start in (*begun, (root, "", at)):
            ways += [(node[letter], letter, start) for letter in letters if letter in node]
        if any("" in node and _stands_out(text, edges, start, at + 1, *node[""]) for node, _, start in ways):
            return True
        begun = list({(id(way[0]), way[2]): way for way in (ways + begun if kind == " " else ways)}.values())
    return False


def _stands_out(text: str, edges: set[int], start: int, end: int, word: str, edges_needed: int) -> bool:
    if not edges.isdisjoint(range(start + 1, end)):  # Two words can spell a third where they meet.
        edges_needed = 2 if edges_needed or start not in edges else 1
    if (start in edges) + (end in edges) < edges_needed or (text[start:end].isdigit() and not word.isdigit()):
        return False
    hosts = _INNOCENT.finditer(text)
    return not any(host.start() <= start and end <= host.end() and host[0].lower() != word for host in hosts)


@lru_cache(maxsize=8)
def _trie(own_words: tuple[str, ...]) -> dict[str, Any]:
    """The key "" holds a word, and how many of its ends must be at the edge of a part of the name."""
    listed = " ".join(map(_key, listed_words()))
    root: dict[str, Any] = {}
    for word in filter(None, (*listed.split(), *_HATE.split(), *map(_key, own_words))):
        # Short words turn up by chance, but one that the list builds many others on is too bad to miss.
        needed = 2 if len(word) < 4 or word.isdigit() else int(len(word) == 4 and listed.count(word) < 6)
        needed *= len(word) < 4 or word not in map(_key, own_words)  # the streamer knows what they mean
        reduce(lambda node, letter: node.setdefault(letter, {}), word, root)[""] = word, needed
    return root


def listed_words() -> list[str]:
    mild = set(_MILD.split())
    return [word for word in _data("better_profanity", "profanity_wordlist.txt") if _key(word) not in mild]


def _key(word: str) -> str:
    return "".join(_read(char)[1][0] for char in _visible(word) if category(char)[0] not in "CPZ")


def _visible(text: str) -> str:
    return "".join(c for c in normalize("NFKC", text) if category(c) not in ("Cf", "Me", "Mn"))


@lru_cache(maxsize=4096)
def _read(char: str) -> tuple[str, str]:
    """Its sign in a shape, and the letters that it may stand for. The first of them ignores case."""
    forms = "".join(_latin(form[0]) for form in (char.casefold(), char, char.upper()))
    kind = {"Lu": "A", "Ll": "a", "Nd": "0", "Lo": "x", "Lm": "x"}.get(category(char), " ")
    return kind, "".join(dict.fromkeys(forms + _LEET.get(char, "") + _LEET.get(forms[0], "")))


def _latin(char: str) -> str:
    bare = normalize("NFD", char)[0] if char.lower() != char.upper() else char
    twins = () if bare.isascii() else _data("confusable_homoglyphs", "confusables.json").get(bare, ())
    named = (_LATIN.search(unicode_name(c, "")) for c in (bare, *(twin["c"][0] for twin in twins)))
    return next((found[1] for found in named if found), bare).lower()


@cache
def _data(package: str, file: str) -> Any:
    """Importing either library would take longer than reading its data."""
    text = Path(find_spec(package).origin).with_name(file).read_text("utf-8")  # type: ignore[arg-type, union-attr]
    return json.loads(text) if file.endswith(".json") else text.lower().splitlines()
