"""How English is cut into words and sentences: as in the UD treebanks GUM and EWT."""

from fastcoref.languages.language import forms
from fastcoref.languages.token_rules import TokenRules

RULES = TokenRules(
    abbreviations=forms("""
        etc inc ltd co corp bros plc pty llc dept univ assn govt jr sr esq st ave blvd rd ft hwy al approx est
        jan feb apr aug sep sept oct nov dec tue tues thur thurs fri mon ph.d ed.d m.sc b.sc ll.b ll.d
        calif fla conn ariz colo mich minn okla tenn wis yr yrs lb lbs oz tbsp tsp sq hr hrs eds ibid misc
        attn tel ext spp subsp ssp cit resp incl esp
    """),
    leading_abbreviations=forms("""
        mr mrs ms mx dr drs prof profs messrs mme mlle msgr rev revd hon gen lt lieut col maj capt cpt sgt cpl
        pvt cmdr adm brig gov sen rep reps pres supt insp det fr mt rt e.g i.e eg ie vs viz cf
    """),
    number_abbreviations=forms("""
        no nos p pp c ca b d r fl v vol vols ch chap fig figs eq sec art para pt op ed mar jun jul ex min max
        rs apt ste ref
    """),
    clitics=forms("'s 'm 're 've 'll 'd n't"),
    elisions=forms("'em 'tis 'twas 'twill 'twould 'til 'till 'cause 'cos 'n 'bout 'un 'im 'er 'ere 'kay"),
    fused=forms("""
        can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt ca|nt wo|nt is|nt are|nt was|nt were|nt ai|nt
        has|nt have|nt had|nt could|nt would|nt should|nt i|m i|ve you|re you|ve you|ll they|re they|ve
        they|ll we|ve it|ll he|s she|s that|s there|s what|s
    """),
    hyphen_prefixes=forms("""
        e non pre anti mid re post co pro multi ex sub semi cross neo socio counter intra inter un pan mini
        micro macro proto pseudo quasi ultra bi tri de uh mm hm
    """),
    compound_openers=forms("""
        well ill self half twenty thirty forty fifty sixty seventy eighty ninety two three
    """),
    units=forms("""
        am pm a.m p.m km cm mm m kg mg g lb lbs oz ft mph ml kb mb gb tb k bn hz mhz ghz hr hrs min mins
        minutes hours days weeks months years yr yrs yo
    """),
    domains=forms("it in at no so is to my me us be by do as am an if"),
    asides=forms("""
        note notes nb n fn ref edit update sic vocalsound disfmarker gap pause comment nonvocalsound laughter
        laughs laughing applause inaudible unintelligible crosstalk silence music sighs coughs
    """)
    | {
        "citation needed",
        "clarification needed",
        "who?",
        "when?",
        "which?",
        "by whom?",
        "according to whom?",
    },
    openers=forms("""
        i you he she it we they his her its our their my your this that these those there here the a an
        and but or so yet however then now also thus therefore meanwhile moreover instead still later today
        yesterday if when while although though because since as after before once until unless despite
        in on at by for from with without to of during under according what who why how where which
        is are was were does did do has have had can could would should let please thanks thank yes no not
        some many most all both each every one another other such nobody nothing everyone everything
        well oh ok okay yeah just maybe perhaps sometimes finally unfortunately
    """),
    sure_openers=forms("the this these there we he she they it our if please thanks thank here how what"),
    titles=forms("""
        mr mrs ms miss mister madam dr doctor prof professor president minister premier chairman chairwoman
        director secretary governor mayor senator ambassador judge justice general admiral colonel captain
        officer coach
    """),
    connectives=forms("""
        a an the and or but nor of to in on at by for from with into as than that & his her its their our my
        your is are was were has have had whose which who whom when between
    """),
    speech_verbs=forms("""
        said says asked asks cried replied answered exclaimed shouted whispered muttered murmured demanded
        added called inquired enquired wondered yelled screamed snapped repeated continued
    """),
    not_speakers=forms("""
        from to cc bcc subject date sent re fw fwd attachment attachments importance reply received
        note notes nb n.b. ps p.s. warning caution important tip tips hint update edit correction disclaimer
        example examples source sources reference references see summary abstract overview background
        introduction conclusion conclusions method methods result results objective objectives purpose
        title author authors name address phone tel fax email e-mail website url location time age price cost
        type status description category tags keywords version usage error info debug todo input output
        returns args parameters default pros cons ingredients directions instructions total
        chapter part section book volume act scene step figure fig table appendix article item option phase
        day week lesson rule exercise problem solution reason cause goal definition topic agenda attendees
        present action born died breaking exclusive opinion analysis review photo image caption credit
        theorem lemma proof corollary translation transliteration
        contact copyright first second third finally again
    """),
    talk=forms("""
        i me my we us our you your yes yeah yep no nope ok okay hi hello hey thanks thank please sorry sure
        oh uh um hmm mm-hmm bye lol u
    """),
    foreign_quotation_marks=forms("« » ‹ › „"),
    surnames=forms("he"),
)
