"""English titles, suffixes and other words that have a role in names."""

from fastcoref.languages import name_rules
from fastcoref.languages.language import forms

_ABBREVIATED = """
    mr:mister mrs:mistress ms:ms mme:madame mlle:mademoiselle dr:doctor prof:professor sen:senator
    rep:representative gov:governor capt:captain col:colonel gen:general lt:lieutenant sgt:sergeant
    rev:reverend fr:father st:saint mt:mount ft:fort jr:junior sr:senior univ:university dept:department
    inc:incorporated corp:corporation ltd:limited co:co bros:brothers"""

RULES = name_rules.NameRules(
    roles={
        name_rules.MISTER: forms("mister monsieur herr señor signor master"),
        name_rules.MISTRESS: forms("mistress madam ma'am ma’am madame frau señora signora widow"),
        name_rules.MISS: forms("miss mademoiselle"),
        name_rules.MS: forms("ms"),
        name_rules.NOBLE: forms("sir lord lady dame"),
        name_rules.KIN: forms("""
            aunt auntie uncle cousin brother sister mother father grandmother grandfather grandma grandpa
            granny"""),
        name_rules.COMPANY: forms("incorporated corporation limited co llc llp plc gmbh ag s.a. n.v. l.p."),
        name_rules.GENERATION: forms("junior senior ii iii iv vi vii viii ix xi xii xiii xiv xv xvi"),
        name_rules.EPITHET: forms("""
            poor dear dearest darling good great sweet old young little o oh ah eh hey hi hello well yes no
            thank thanks"""),
        name_rules.PARTICLE: forms("""
            al ap ben bin bint da das de dei del della den der des di do dos du el ibn la le te ten ter van
            von y zu"""),
        name_rules.QUALIFIER: forms("""
            north south east west northern southern eastern western central upper lower inner outer new old
            greater little middle latin"""),
    },
    abbreviations={
        short + stop: word
        for short, word in (pair.split(":") for pair in _ABBREVIATED.split())
        for stop in ("", ".")
    },
)
