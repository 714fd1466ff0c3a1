"""English."""

from .record import LanguageRules

_SPLIT_WORDS = "can|not gon|na wan|na got|ta i|m i|ve you|re they|re that|s what|s"
#: After these, ``'s`` is a word of the next phrase: is, has or us.
_NO_POSSESSIVE = ("he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "let")
_ABBREVIATIONS = """
    abbr acc approx appx appt apt art asst avg ch chap chs col cont dept diam ed eds eq eqn eqs esp
    est excl ext fig figs fl ft gal govt hr hrs ibid incl lb lbs max min mins misc mo nos nr oz
    para pg pkg pop pp pt pts pub qt qty ref refs resp rev sec secs sect sp spp sq stat subsp supp
    suppl tab tbs tbsp tel temp tsp var ver viz vol vols wk wks wt yd yds yr yrs
"""
_SPEECH_VERBS = """
    said says asked asks cried cries shouted shouts replied replies answered answers whispered
    whispers exclaimed exclaims called yelled yells screamed added adds wrote writes demanded
    inquired enquired muttered murmured wondered wonders snapped told tells repeated continued
    insisted gasped sighed laughed roared begged pleaded suggested thought explained warned
"""
_SPEAKER = r"(?!(?:He|She|It|We|They|You|The|A|But|And|Then|So|No\w*)\b)(?:[A-Z][\w.'’-]* +){1,3}"

RULES = LanguageRules(
    "en",
    spaced=False,
    abbreviations=frozenset(_ABBREVIATIONS.split()),
    titles=frozenset({"Ms", "Mx", "Messrs", "Mme", "Fr", "Assoc", "Asst", "vs", "cf", "viz"}),
    attribution=rf"{_SPEAKER}(?:\w+ly +)?(?:{'|'.join(_SPEECH_VERBS.split())})\b",
    articles=frozenset({"a", "an", "the"}),
    clitics=r"n['’]?t|['’](s|m|d|re|ve|ll)",
    split_words=frozenset(tuple(word.split("|")) for word in _SPLIT_WORDS.split()),
    suffixes=frozenset({"n't", "nt", "not", "na", "ta", "'", "'s"}),
    contractions=frozenset((word, "'s") for word in _NO_POSSESSIVE),
)
