"""From a card's text to the grammar's words: one for each set of synonyms, and names in «marks»."""

import re
import unicodedata

FILLER = {"the", "also", "additionally", "immediately"}
NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
# The grammar's word, then others that mean the same.
SYNONYMS = """
    a an | access accesses | alert alerts | among amongst | and & | beat beats bypass
    brawn brute | card cards | challenge challenges | choose chooses picks pick wish
    credit credits | destroy destroying | copy copying | steal stealing | die dice | each every
    end ends concludes | equal equals | equipment gear | extra additional | facility facilities
    gain gains get gets earn earns
    go goes | move moves | return returns | have has had having | is are
    least fewest | leave leaves escape leaving | less fewer
    later subsequent following further remaining | lost lose loses fail fails
    lower reduce reduced decrease | otherwise else | play use | prevent avoid
    protection protections | reroll rerolls | roll rolls rolled
    shared share split divide divided distribute distributed spread
    strength strengths | succeed succeeds | success successes | tag tags | heal heals recover
    take takes taking suffer suffers receive receives | technology technologies | wound wounds
    everyone everybody | . ; ! | × * | - – — − | + plus
    runner player | runners players | box boxes | empty unticked | ticked crossed marked
    deal deals inflict | give gives | put puts | place places | discard discards | make makes
    face faces | failure failures | encounter encounters | option options | item items
    stat stats skills | keep keeps | need needs | require requires | count counts | cost costs
    slot slots | activation activations | point points | upgrade upgrades | cancel negate
    installation installations installs | direct directing | spend spending | check test
    raise raises | remove removes | swap exchange | surrender surrenders | draw draws
"""
SAME = {
    other: words[0]
    for words in (group.split() for group in re.split(r"[|\n]", SYNONYMS))
    for other in words[1:]
} | {word: str(number) for number, word in enumerate(NUMBERS)}
PHRASES = {
    r"can['’]?t\b|cannot": "can not",
    r"['’]s\b|['’]": "",
    r"re-roll": "reroll",
    r"\btry again\b": "retry",
    r"(shared?|split|divided|distributed|spread)( out)? (between|across)": "shared among",
    r"\b(one|1)( of)?:": ":",
    r"no[ -]one": "nobody",
    r"security player": "security",
    r"\bdo (?=\d|an? |[a-z]+ (wound|tag))": "deal ",
    r"\bd(\d+)s\b": r"d\1",
    r"\bcreates?\b": "make",
    r"\s*\n\s*": ". ",
}
BOXES = re.compile(r"(?:(?:[☐□◻▢⬜❏]\ufe0f?|\[ ?\]) *)+")

# A name is whatever is quoted or, in these places, capitalised.
_COMMON = "Cyber|Physical|Protection|Cards?|Credits?|Wounds?|Tags?|Alerts?|Security|The|Next|All"
_WORD = rf"(?!(?:{_COMMON})\b)[^\W_a-z][\w'’-]*(?:\.[a-z]+)?"
_NAME = rf"{_WORD}(?: (?:of |the )*{_WORD})*"
_NOT_A_NUMBER = r"(?![\dXN]\b|\d\d\b|Political Will|Notoriety|End the Run|Steal|Destroy)"
NAMED = [
    rf"(?i:\b(?:beats?|bypass|succeeds? against)(?: an?| any| the)?) (?P<name>{_NAME})",
    rf"\bwhere (?P<name>{_NAME})(?= is installed)",
    rf"(?i:\bupgrades? to) (?P<name>{_NAME})",
    rf"(?i:\b(?:makes?|creates?)(?: an?| one| a copy of)?) {_NOT_A_NUMBER}(?P<name>{_NAME})"
    r"(?=(?: card)?(?:[.,;]| for \d|$))",
    rf"(?i:\b(?:gets?|gains?|receives?|takes?) (?:an?|a copy of)) {_NOT_A_NUMBER}(?P<name>{_NAME})"
    r"(?=(?: card)?(?:[.,;]|$))",
    r"(?:\b(?i:each|every|per|an?|more|one|two|three|four|five|eight)|\d) "
    r"(?P<name>[^\W\d_a-z][\w'’-]*(?: (?!of\b|your\b)[\w'’-]+)?)(?= (?i:facilit(?:y|ies))\b)",
]
BOOSTED = re.compile(
    rf"(?:^|(?<=[.,;] ))(?!(?i:you|each|every|everyone|runners?)\b)"
    rf"{_NAME}(?:(?:, | and ){_NAME})*(?= (?:gets?|gains?|ha(?:s|ve)) \+[^.,;]*strength)"
)


def _marked(text: str) -> str:
    text = re.sub(r'["“]([^"”]+)["”]', r"«\1»", text)
    parts = re.split(r"(«[^»]+»)", text)
    for place in range(0, len(parts), 2):
        part = BOOSTED.sub(lambda it: re.sub(_NAME, r"«\g<0>»", it[0]), parts[place])
        for pattern in NAMED:
            part = re.sub(
                pattern, lambda it: f"{it[0].removesuffix(it['name'])}«{it['name']}»", part
            )
        parts[place] = BOXES.sub(lambda it: f". It has {_boxes_in(it[0])} boxes. ", part)
    return "".join(parts)


def _boxes_in(drawn: str) -> int:
    return len(re.sub(r"[\s\ufe0f\]]", "", drawn))


def words_of(text: str) -> list[str]:
    words: list[str] = []
    marked = _marked(unicodedata.normalize("NFKC", text).strip())
    for index, part in enumerate(re.split(r"(«[^»]+»)", marked)):
        if index % 2:
            words.append(part)
            continue
        part = part.casefold()
        for pattern, plain in PHRASES.items():
            part = re.sub(pattern, plain, part)
        for word in re.findall(r"\d+\.\d+|\d+|[^\W\d]+|\S", part):
            word = SAME.get(word, word)
            stray = word in ".," and words[-1:] in ([], ["."], [","])
            if word not in FILLER and not stray:
                words.append(word)
    return words
