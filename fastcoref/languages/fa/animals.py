"""Persian nouns for the animals and creatures of stories, beyond those of the class ANIMAL."""

from fastcoref.languages.language import forms

RULES = forms("""
    آهو اردک اژدها اسب الاغ ببر بره بز بلبل پرنده پروانه پلنگ جغد جوجه خر خرس خرگوش خروس دیو روباه زاغ زنبور
    سگ سنجاب سیمرغ شتر شغال طاووس طوطی عقاب فیل قورباغه کبوتر کلاغ گاو گربه گرگ گنجشک گوسفند لاک‌پشت مار
    ماهی مرغ مورچه موش میمون هدهد""")
