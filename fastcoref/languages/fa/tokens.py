"""How Persian is cut into words and sentences: as in the UD treebank PerDT."""

import gzip
from pathlib import Path

from fastcoref.languages.language import forms
from fastcoref.languages.token_rules import TokenRules

# Each line is a word and "host" or "whole". recipes/tokeniser/persian_clitics.py learns them.
_TABLE = Path(__file__).parents[2] / "data" / "fa-clitics.tsv.gz"
_LEARNED = [line.split("\t") for line in gzip.decompress(_TABLE.read_bytes()).decode().splitlines()]

_NON_JOINER = "\u200c"
_PLURAL = ("مان", "تان", "شان")
# A final ت is far more often a part of an Arabic noun than "your", so it is cut from these words alone.
_YOURS = forms("""
    خود برای پدر مادر برادر خواهر پسر دختر همسر شوهر دوست اسم دل قلب دست دستان چشم چشمان نگاه جان یاد
    حرف فکر کنار پیش صدای پای
""")
# The resolver knows the first two as pronouns. The rest are nouns of which the corpora say too little.
_WHOLE = forms("""
    خودش خودشان نهایت بینهایت تنش پایش خارش سازش آمیزش نوازش مارش لرزش جوشش رانش غرش کرنش یورش بارش تابش
""")

RULES = TokenRules(
    asides=forms("ویرایش یادداشت پانویس خنده") | {"نیازمند منبع"},
    fused=forms("م|را او|ست") | {f"{host}|ت" for host in _YOURS},
    spaced_prefixes=forms("می نمی برمی درمی بازمی فرامی برنمی درنمی"),
    spaced_suffixes=forms("""
        ها های هایی هایم هایت هایش هایمان هایتان هایشان تر تری ترین ای ام اند ایم اید
    """),
    # Endings are matched by their bytes, so the Arabic yeh is spelled out.
    enclitics=frozenset(
        [f"{plural}|{clitic}" for plural in ("های", "هاي") for clitic in ("م", "ت", "ش", *_PLURAL)]
        + [f"{_NON_JOINER}|{clitic}" for clitic in ("ات", "اش", *_PLURAL)]
    ),
    hosted_enclitics=frozenset(["م", "ش", "ه|اش", "ی|اش", *_PLURAL]),
    hosts=frozenset(word for word, kind in _LEARNED if kind == "host"),
    whole=frozenset(word for word, kind in _LEARNED if kind == "whole") | _WHOLE,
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
