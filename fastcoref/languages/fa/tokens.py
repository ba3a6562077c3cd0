"""How Persian is cut into words and sentences: as in the UD treebank PerDT."""

from fastcoref.languages.language import forms
from fastcoref.languages.token_rules import TokenRules

_NON_JOINER = "\u200c"
_SINGULAR, _PLURAL = ("م", "ت", "ش"), ("مان", "تان", "شان")
_AFTER_VOWEL = ("ام", "ات", "اش")


def _in_both_yehs(endings: list[str]) -> frozenset[str]:
    """Endings are matched by their bytes, and Arabic keyboards have another yeh."""
    return frozenset(endings + [ending.replace("ی", "ي") for ending in endings])


RULES = TokenRules(
    asides=forms("ویرایش یادداشت پانویس خنده") | {"نیازمند منبع"},
    fused=forms("م|را او|ست"),
    spaced_prefixes=forms("می نمی برمی درمی بازمی فرامی برنمی درنمی"),
    spaced_suffixes=forms("""
        ها های هایی هایم هایت هایش هایمان هایتان هایشان تر تری ترین ای ام اند ایم اید ی
    """),
    enclitics=_in_both_yehs(
        [f"های|{clitic}" for clitic in _SINGULAR + _PLURAL]
        + [f"{_NON_JOINER}|{clitic}" for clitic in ("اش", *_PLURAL)]
    ),
    hosted_enclitics=_in_both_yehs([*_SINGULAR, *_PLURAL, *_AFTER_VOWEL]),
    whole=forms("خودش خودشان"),
    openers=forms("این آن او وی من ما شما و در به از که با را"),
    connectives=forms("و یا در به از که با را برای بر تا این یک"),
    speech_verbs=forms("گفت پرسید"),
    not_speakers=forms("""
        از به موضوع تاریخ فرستنده گیرنده رونوشت توجه نکته تذکر هشدار یادداشت منبع منابع مثال عنوان نام نشانی
        آدرس تلفن زمان مکان قیمت خلاصه چکیده مقدمه نتیجه فصل بخش ماده تبصره جدول شکل عکس مرحله
        گفت گفتند گفتم میگوید میگویند افزود میافزاید نوشت مینویسد پرسید فرمود میفرماید کرد کردند میکند داد
        میدهد داشت دارد شد میشود است بود ساخت اظهارداشت اظهارکرد زیر جمله مانند شامل عبارتند
    """),
    talk=forms("من ما تو شما سلام بله آره نه خیر ممنون مرسی باشه لطفا ببخشید خب"),
)
