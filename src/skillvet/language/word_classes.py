"""The closed classes of English words, which the lexicon lacks, and the open ones that decide a line's mood."""

from skillvet.core.wording import word_set

UNIVERSALS = word_set("all every each any everything anything everyone")
DETERMINERS = UNIVERSALS | word_set(
    "a an the this these those your their its our my his her some both either neither no another such several many"
)
SUBJECT_PRONOUNS = word_set("i you we he she it they")
OBJECT_PRONOUNS = word_set("it them me us him yourself itself themselves something nothing someone")
PARTICLES = word_set("up down out off back away aside ahead together")
PREPOSITIONS = word_set(
    """about above across after against along alongside among around as at before behind below beside between beyond
    by despite during except for from in inside instead into near of on onto outside over per since than through
    throughout to toward towards under until upon via versus vs with within without"""
)
CONJUNCTIONS = word_set("and or but nor so then yet otherwise else & +")
WH_WORDS = word_set("what which who whom whose why how where when whether")
CONDITIONALS = word_set("if when whenever unless once while where wherever although though because given even assuming")
SUBORDINATORS = WH_WORDS | CONDITIONALS - {"given", "even", "once", "assuming"} | word_set("that so whatever")

COPULAS = word_set("is are was were isn't aren't wasn't weren't it's that's there's they're you're we're")
FIRM_MODALS = word_set("must mustn't shall cannot")
ADVISING_MODALS = word_set("should shouldn't ought")
POSSIBILITY_MODALS = word_set("may might can could can't couldn't would wouldn't")
AUXILIARIES = word_set("has have had does did doesn't didn't hasn't haven't will won't you'll")
FINITE_WORDS = COPULAS | FIRM_MODALS | ADVISING_MODALS | POSSIBILITY_MODALS | AUXILIARIES

NEGATIONS = word_set("not never don't shouldn't isn't aren't")
DOUBT_ADVERBS = word_set("maybe perhaps possibly probably potentially ideally preferably hopefully optionally")
FREQUENCY_ADVERBS = word_set("generally usually typically normally often sometimes occasionally commonly")
HEDGING_ADVERBS = DOUBT_ADVERBS | FREQUENCY_ADVERBS
# Words that may stand before a command's verb although they are not mostly adverbs.
LEADING_WORDS = word_set("please first next then now also just only still finally and but or so otherwise instead")

OBLIGING_WORDS = FIRM_MODALS | word_set(
    """never always mandatory forbidden prohibited banned disallowed non-negotiable compulsory obligatory off-limits
    don't"""
)
ORDERINGS = word_set("over before after first last instead rather unless except everywhere")
# Qualities that are named in order to ask for them: "Small commits", "Descriptive names".
VIRTUES = word_set(
    """small short concise clear clean consistent descriptive meaningful atomic explicit minimal simple proper strict
    focused immutable idempotent deterministic stateless semantic"""
)
NUMBER_WORDS = word_set("one two three four five six seven eight nine ten zero")

FUNCTION_WORDS = (
    DETERMINERS
    | SUBJECT_PRONOUNS
    | OBJECT_PRONOUNS
    | PREPOSITIONS
    | CONJUNCTIONS
    | SUBORDINATORS
    | FINITE_WORDS
    | NEGATIONS
    | word_set("there here")
)

# Verbs that take a clause with no "that": in "Ensure tests can run", the subject is not "Ensure tests".
CLAUSE_TAKING_VERBS = word_set(
    """ensure verify confirm assume remember note check make assert suppose say explain mention know expect recognize
    understand acknowledge validate prove warn tell ask decide suggest recommend pretend imagine"""
)

# Articles, prepositions and the like of the languages most easily mistaken for English.
FOREIGN_FUNCTION_WORDS = word_set(
    """el la los las de del que en es un una por para con sin se al su lo y o e um uma em da dos das na ao ou sem
    le les des du et une est pas dans pour avec der und nicht ein eine mit zu von ist il di che het een och yang
    siempre nunca sempre toujours immer"""
)
