"""How many disguised words the name filter catches, and how many real names it withholds.

    python -m benchmarks.name_filter NAMES [--half tuning]

NAMES is a file or a folder of Twitch or YouTube chat logs, or of lists with a name on each line. They are
real people's names, so keep them outside the repository.

The filter knows its whole list, so this measures seeing through disguises, not knowing new words. Its rules
were fitted to the tuning half, but its mild and innocent words were chosen with both halves in view. Mild
entries are not tried, nor are those that the list spells with digits or signs.
"""

import argparse
import gzip
import json
import re
import time
import unicodedata
import zlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random

from bot.records.names.rude import is_rude, listed_words

SEEDS = range(5)
# The filter does not know every one of these spellings.
LEET = {"a": "4@", "b": "8", "e": "3", "g": "69", "i": "1!", "l": "1", "o": "0", "s": "5$z", "t": "7+"}
TWINS = {"a": "аα", "c": "с", "e": "еε", "h": "һн", "i": "іι", "k": "кκ", "m": "м", "n": "пη", "o": "оο"}
TWINS |= {"p": "рρ", "r": "г", "s": "ѕ", "t": "тτ", "u": "υ", "x": "хχ", "y": "у"}
ACCENTS = {letter: [letter + mark for mark in "\u0301\u0302\u0303\u0308"] for letter in "aceinosuy"}
FANCY_A = "ａⓐ𝐚𝓪𝕒🅰🅐🇦"
LOGGED = re.compile(r"display-name=([^;\s]+)|^\[[^]]+\] <?[$%+@^~*!]*([^\s:>]+)[:>] ", re.MULTILINE)
YOUTUBE = re.compile(r'"authorName":\s*\{\s*"simpleText":\s*("(?:[^"\\]|\\.)*")')


def swap(word: str, table: Mapping[str, Sequence[str]], random: Random) -> str:
    """Changes about half of the letters that can be changed, and at least one."""
    places = [at for at, letter in enumerate(word) if letter in table]
    chosen = random.sample(places, (len(places) + 1) // 2)
    return "".join(random.choice(table[letter]) if at in chosen else letter for at, letter in enumerate(word))


def stretch(word: str, random: Random) -> str:
    at = random.randrange(len(word))
    return word[:at] + word[at] * random.randint(2, 5) + word[at + 1 :]


def fancy(word: str, random: Random) -> str:
    shift = ord(random.choice(FANCY_A)) - ord("a")
    return "".join(chr(ord(letter) + shift) for letter in word)


# Each takes a word, an ordinary name and a source of chance.
DISGUISES: dict[str, Callable[[str, str, Random], str]] = {
    "mixed case": lambda word, _, r: "".join(r.choice((letter, letter.upper())) for letter in word),
    "with a number": lambda word, _, r: f"{word}{r.randrange(10_000)}",
    "between separators": lambda word, name, r: r.choice("_ .-").join((name, word, "tv")),
    "CamelCase": lambda word, name, r: f"{name.title()}{word.title()}{r.choice(('', 'Man', 'TV'))}",
    "run together, at an end": lambda word, name, r: "".join(r.sample((name.lower(), word), 2)),
    "run together, inside": lambda word, name, r: name.lower() + word + r.choice(("man", "tv", "gamer")),
    "leetspeak": lambda word, _, r: swap(word, LEET, r),
    "leetspeak in a name": lambda word, name, r: f"{name}_{swap(word, LEET, r)}",
    "spelt out": lambda word, _, r: r.choice("_ .-").join(word),
    "stretched": lambda word, _, r: stretch(word, r),
    "accents": lambda word, _, r: unicodedata.normalize("NFC", swap(word, ACCENTS, r)),
    "fancy letters": lambda word, _, r: fancy(word, r),
    "Cyrillic and Greek": lambda word, _, r: swap(word, TWINS, r),
    "stretched leetspeak, run together": lambda word, name, r: swap(stretch(word, r), LEET, r) + name.lower(),
}


def half_of(word: str) -> str:
    """By the first three letters, so that a word's endings do not put it in both halves."""
    return "held-out" if zlib.crc32(word[:3].encode()) % 2 else "tuning"


def plain_words(half: str) -> list[str]:
    words = {word.replace(" ", "") for word in listed_words() if half_of(word) == half}
    return sorted(filter(str.isalpha, words))


def read_names(path: Path) -> list[str]:
    names: set[str] = set()
    for file in filter(Path.is_file, (path, *path.rglob("*"))):
        data = file.read_bytes()
        text = (gzip.decompress(data) if file.suffix == ".gz" else data).decode("utf-8-sig", "replace")
        found = [*map("".join, LOGGED.findall(text)), *map(json.loads, YOUTUBE.findall(text))]
        names.update(found or (() if text.lstrip().startswith(("{", "[", "<")) else text.splitlines()))
    return sorted(filter(None, names))


def report_catches(words: list[str], ordinary: list[str]) -> None:
    tried: Counter[tuple[int, str]] = Counter()
    caught = tried.copy()
    for seed in SEEDS:
        random = Random(seed)
        for label, disguise in DISGUISES.items():
            for word in words:
                length = f"{len(word)} letters" if len(word) < 5 else "5 letters or more"
                rows = ((0, label), (1, length), (2, f"seed {seed}"), (3, "all"))
                tried.update(rows)
                caught.update(rows if is_rude(disguise(word, random.choice(ordinary), random)) else ())
    for row in sorted(tried):
        print(f"  {row[1]:36} {caught[row] / tried[row]:6.1%} of {tried[row]:,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", type=Path)
    parser.add_argument("--half", choices=("tuning", "held-out"), default="held-out")
    options = parser.parse_args()
    names = read_names(options.names) or parser.error("No names were found there.")
    began = time.process_time()
    is_rude("Zoë Ж")  # It needs both libraries' data.
    loaded = time.process_time()
    ordinary = [name for name in names if not is_rude(name)]
    each = (time.process_time() - loaded) / len(names)
    print(f"CPU time: {loaded - began:.3f} s for the first call, then {each * 1000:.3f} ms a name")
    withheld = len(names) - len(ordinary)
    print(f"Withheld {withheld} of {len(names):,} real names: {withheld / len(names):.2%}")
    words = plain_words(options.half)
    print(f"Caught, of the {len(words)} words in the {options.half} half:")
    report_catches(words, ordinary)


if __name__ == "__main__":
    main()
