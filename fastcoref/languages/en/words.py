"""English word classes and function words."""

from fastcoref.languages import word_class
from fastcoref.languages.language import forms

CLASSES = {
    word_class.MALE: forms("""
        mr mr. mister sir lord master monsieur m. herr señor signor don fr. man boy gentleman guy lad fellow
        chap bloke dude male father dad daddy papa son brother uncle nephew husband grandfather grandpa
        grandson stepfather stepson stepbrother godfather widower bachelor boyfriend fiancé groom bridegroom
        king prince duke earl baron baronet viscount marquis emperor tsar czar sultan pope monk friar abbot
        squire patriarch schoolboy nobleman clergyman countryman englishman frenchman landlord"""),
    word_class.FEMALE: forms("""
        mrs mrs. ms ms. miss madam madame mme mme. mademoiselle mlle dame lady mistress frau señora signora
        woman girl gal lass female mother mom mum mommy mummy mama mamma daughter sister aunt auntie niece
        wife grandmother grandma granny granddaughter stepmother stepdaughter stepsister godmother widow
        spinster girlfriend fiancée bride maid maiden queen princess duchess countess baroness empress nun
        abbess matriarch goddess heroine actress waitress hostess governess stewardess heiress schoolgirl
        landlady housewife gentlewoman noblewoman businesswoman chairwoman spokeswoman congresswoman
        policewoman"""),
    word_class.PERSON: forms("""
        someone somebody anyone anybody everyone everybody nobody person child kid baby infant friend parent
        cousin sibling spouse partner neighbor neighbour colleague stranger guest visitor companion individual
        nurse teacher student patient author"""),
    word_class.TITLE: forms("""
        dr dr. doctor prof prof. professor president senator sen. representative rep. governor gov. mayor
        minister secretary chancellor judge justice captain capt. colonel col. general gen. lieutenant lt.
        major sergeant sgt. admiral rev. reverend bishop archbishop cardinal rabbi"""),
    word_class.NAME_SUFFIX: forms(
        "inc inc. corp corp. ltd ltd. llc llp plc gmbh s.a. n.v. l.p. jr jr. sr sr."
    ),
    word_class.COLLECTIVE: forms("""
        team family government company group committee band army crowd staff couple class council board party
        firm club crew jury audience community police public administration agency organization organisation
        corporation department court congress parliament senate union bank church school university
        population majority minority generation pair gang squad household association commission"""),
    word_class.ANIMAL: forms("""
        dog cat horse puppy kitten pony mare bird rabbit fox wolf bear lion tiger cow pig sheep goat mouse rat
        fish frog snake monkey elephant animal creature beast pet"""),
    word_class.TIME: forms("""
        second seconds minute minutes hour hours day days week weeks month months year years decade decades
        century centuries moment moments time times morning afternoon evening night nights season period
        o'clock a.m. p.m. noon midnight while"""),
    word_class.DATE: forms("""
        january february march april may june july august september october november december monday tuesday
        wednesday thursday friday saturday sunday today yesterday tomorrow tonight spring summer autumn
        winter"""),
    word_class.MONEY: forms("$ £ € ¥ dollar dollars cent cents euro euros pound pounds yen shillings pence"),
    word_class.MEASURE: forms("""
        % percent inch inches foot feet yard yards mile miles meter meters metre metres km kilometers
        kilometres cm mm gram grams kg kilograms ton tons tonnes ounce ounces liter liters litre litres gallon
        gallons acre acres degrees cup cups"""),
    word_class.PARTITIVE: forms("""
        lot lots number kind kinds sort sorts type types bunch couple rest half part one some many most all
        none each both few several dozens hundreds thousands millions series set variety piece bit"""),
    word_class.DEFINITE: forms("the"),
    word_class.INDEFINITE: forms("a an some another"),
    word_class.DEMONSTRATIVE: forms("this that these those"),
    word_class.QUANTIFIER: forms("""
        each every any no either neither all both someone somebody anyone anybody everyone everybody nobody
        something anything everything nothing"""),
    word_class.RELATIVE: forms("who whom whose which that"),
    word_class.PLURAL_WORD: forms("""
        these those both many several few others people police men women children 'em ’em em two three four
        five six seven eight nine ten"""),
    word_class.SINGULAR_VERB: forms("is was has does 's ’s"),
    word_class.PLURAL_VERB: forms("are were 're ’re"),
    word_class.NEGATION: forms("not n't n’t never no"),
    word_class.SPEECH: forms("""
        say says said saying tell tells told ask asks asked reply replies replied answer answered add adds
        added cry cried exclaim exclaimed shout shouted whisper whispered murmured muttered remark remarked
        observed continue continued returned repeated declare declares declared state states stated write
        writes wrote note notes noted explain explains explained claim claims claimed argue argues argued
        announce announces announced insist insists insisted admit admits admitted recall recalls recalled
        demanded inquired responded commented suggests suggested denied promised warned testified"""),
    word_class.THOUGHT: forms("""
        think thinks thought believe believes believed know knows knew known feel feels felt hope hopes hoped
        realize realized realised decide decides decided wonder wondered fear feared wish wished remember
        remembered suppose supposed expect expected assume assumed understood estimated reported"""),
    word_class.RAISING: forms("""
        seem seems seemed appear appears appeared happen happens happened turn turns turned look looks looked
        sound sounds sounded take takes took taken matter matters follow follows depend depends occurred
        help helps make makes made find finds found become becomes became"""),
    word_class.EVALUATIVE: forms("""
        important necessary possible impossible likely unlikely clear unclear obvious evident true easy easier
        hard harder difficult good better best bad nice great fine okay ok safe useful helpful essential
        crucial vital worth fair wise natural common rare strange odd funny interesting surprising certain
        probable reasonable appropriate wrong right enough time shame pity pleasure honor honour fun"""),
    word_class.WEATHER: forms("""
        rain rains rained raining snow snows snowed snowing hailing drizzling pouring freezing sunny cloudy
        windy rainy foggy stormy chilly cold hot warm dark late early noon midnight o'clock night morning
        evening"""),
    word_class.OPEN_QUOTE: forms("‘ ' ` ``"),
    word_class.CLOSE_QUOTE: forms("’ ' ''"),
    word_class.OPEN_BRACKET: forms("-lrb-"),
    word_class.CLOSE_BRACKET: forms("-rrb-"),
    word_class.COMMA: forms("--"),
}

_FUNCTION_WORDS = """
    , . ; : ? ! - — ( ) the a an this that these those some any no each every all both another other such
    of in to for with on at by from as about into like than after before between through over under against
    without during among upon near around up out off back
    and but or so if when because while although though until since unless once whether where how why then
    what who which there here one something someone everyone nothing everything anything
    is was are were be been being 's ’s 're ’re has have had do does did can could will would should may might
    must not n't n’t also just only very really now still even too well yes oh um uh own
    get got make made say said know think seems takes
"""
FUNCTION_WORDS = tuple(_FUNCTION_WORDS.split())
