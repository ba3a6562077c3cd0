"""English words that matter to the linking of names and descriptions."""

from fastcoref.languages import noun_rules
from fastcoref.languages.language import forms

RULES = noun_rules.NominalRules(
    classes={
        noun_rules.ORGANISATION: forms("""
            firm business manufacturer maker automaker carmaker retailer airline carrier publisher studio
            label brand chain giant conglomerate startup lender insurer operator network channel station
            broadcaster newspaper charity foundation institute institution college academy society league
            federation alliance coalition movement ministry bureau office authority assembly legislature
            regime cabinet force navy regiment division unit orchestra trio duo quartet franchise side inc
            inc. corp corp. ltd ltd. co. tribe dynasty"""),
        noun_rules.COUNTRY: forms("""
            country nation state republic kingdom empire province region territory county colony island
            islands continent peninsula area district prefecture homeland"""),
        noun_rules.TOWN: forms("""
            city town village capital municipality borough suburb settlement hamlet port metropolis parish
            neighborhood neighbourhood resort place"""),
        noun_rules.SITE: forms("""
            building house hall castle palace tower temple cathedral chapel mosque museum library theatre
            theater stadium arena hotel inn hospital prison airport bridge road street highway railway line
            canal dam park garden site campus farm estate mine plant factory facility river lake sea ocean
            bay mountain hill volcano valley forest desert planet star monument"""),
        noun_rules.WORK: forms("""
            book novel story poem play film movie series show programme program episode album record song
            single track opera symphony painting work game magazine journal paper article report study
            document letter bill act law treaty agreement deal plan project language theory website"""),
        noun_rules.EVENT: forms("""
            war battle siege conflict revolution campaign attack operation mission election festival
            tournament championship competition race match conference summit meeting event incident
            accident disaster storm hurricane earthquake crisis trial case ceremony award prize tour"""),
        noun_rules.PRODUCT: forms("""
            ship vessel boat aircraft plane car vehicle train rocket spacecraft satellite probe machine
            device phone console computer system software app platform service product model drug disease
            virus species"""),
        noun_rules.CONTRASTING: forms("""
            other different new next previous former earlier later second third fourth further additional
            similar opposite more"""),
        noun_rules.RESUMING: forms(
            "same said aforementioned aforesaid latter above whole entire present current"
        ),
    },
    role_marker="as",
)
