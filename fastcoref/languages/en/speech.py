"""English words around quotations."""

from fastcoref.languages.language import forms
from fastcoref.languages.speech_rules import SpeechRules

RULES = SpeechRules(
    verbs=forms("""
        acknowledged acknowledges asking assured barked began begged begins bellowed blurted breathed called
        calls chimed chuckled commanded complained confessed cries crying declaring demands drawled ejaculated
        enquired entreated exclaims faltered gasped groaned growled grumbled grunted hissed implored
        inquires joked laughed moaned mumbled murmurs mutters ordered panted pleaded proclaimed queried
        questioned quoth remarks repeats roared screamed shouting shouts shrieked sighed sighs snapped snarled
        sneered sobbed spoke stammered telling tweeted urged ventured wailed warns whispering whispers yelled
        yells"""),
    replying_verbs=forms("""
        agreed agrees answer answered answers assented conceded corrected countered echoed interjected
        interposed interrupted interrupts objected protested rejoined remonstrated replied replies reply
        responded responds retorted returned"""),
    continuing_verbs=forms("""
        added adding adds concluded concludes continued continues persisted proceeded pursued resumed"""),
    thinking_verbs=forms("mused reflected thinks thought wondered"),
    addresses=forms("""
        dear darling dearest honey sweetheart love brother sister cousin friend fellow man chap gentlemen
        ladies guys wife husband"""),
    polite_addresses=forms("""
        sir madam madame ma'am ma’am monsieur mademoiselle master mistress miss lord lady doctor captain
        majesty ladyship lordship"""),
    elder_addresses=forms("""
        father mother papa mamma mama mom mum dad daddy aunt uncle
        grandmother grandfather grandma grandpa"""),
    younger_addresses=forms("child boy girl lad son daughter niece nephew"),
    oaths=forms("god gad heaven heavens lord jove christ jesus goodness gracious gosh"),
)
