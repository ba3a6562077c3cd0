"""Persian words around quotations."""

from fastcoref.languages.language import forms
from fastcoref.languages.speech_rules import SpeechRules

RULES = SpeechRules(
    verbs=forms("گفتم گفتیم میگویم پرسیدم پرسیدند نوشته نوشتند فریاد زمزمه"),
    replying_verbs=forms("پاسخ جواب"),
    continuing_verbs=forms("ادامه افزود"),
    addresses=forms("عزیزم دوستان"),
    polite_addresses=forms("آقا خانم قربان"),
    elder_addresses=forms("مادر پدر مامان بابا"),
    younger_addresses=forms("پسرم دخترم"),
    oaths=forms("خدا خدایا"),
    dashes=forms("— ― – -- - ـ"),
    stops=forms(". ? ؟ ! … ..."),
    colon_opens=True,
)
