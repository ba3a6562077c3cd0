"""Persian words around quotations."""

from fastcoref.languages.language import forms
from fastcoref.languages.speech_rules import SpeechRules

RULES = SpeechRules(
    verbs=forms("گفتم گفتیم میگویم پرسیدم پرسیدند نوشته نوشتند فریاد پاسخ جواب ادامه زمزمه"),
    addresses=forms("آقا خانم قربان عزیزم پسرم دخترم مادر پدر مامان بابا دوستان"),
    dashes=forms("— ― – -- - ـ"),
    stops=forms(". ? ؟ ! … ..."),
    colon_opens=True,
)
