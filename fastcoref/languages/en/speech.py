"""English words around quotations."""

from fastcoref.languages.language import forms
from fastcoref.languages.speech_rules import SpeechRules

RULES = SpeechRules(
    verbs=forms("""
        acknowledged acknowledges agreed agrees answers asking assented assured barked began begged begins
        bellowed blurted breathed called calls chimed chuckled commanded complained conceded concluded
        concludes confessed corrected countered cries crying declaring demands drawled echoed ejaculated
        enquired entreated exclaims faltered gasped groaned growled grumbled grunted hissed implored
        inquires interjected interposed interrupted interrupts joked laughed moaned mumbled murmurs mused
        mutters objected ordered panted persisted pleaded proclaimed protested pursued queried questioned
        quoth rejoined remarks repeats responds resumed retorted roared screamed shouting shouts shrieked
        sighed sighs snapped snarled sneered sobbed spoke stammered telling thinks thought tweeted urged
        ventured wailed warns whispering whispers wondered yelled yells"""),
    addresses=forms("""
        sir madam ma'am ma’am dear darling honey sweetheart love child boy girl lad son father mother papa
        mamma mama mom mum dad daddy aunt uncle brother sister cousin friend fellow man master mistress miss
        lord lady doctor captain gentlemen ladies guys wife husband"""),
)
