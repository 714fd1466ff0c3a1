"""Words for the derived sentences, and their inflections."""

import re

#: Transitive verbs, most of them also nouns or adjectives, with objects that suit them.
TOPICS = {
    "kitchen": {
        "verb": """add arrange bake baste beat blanch blend boil bottle braise bread brown bruise
            brush butter carve char chill chop coat combine cook cool core cover crack cream
            crumble crush cube cut dice dip discard dissolve divide drain dress drizzle dry dust
            fillet flip flour fold freeze fry garnish glaze grate grease grill grind halve heat
            juice knead ladle layer line marinate mash measure melt microwave mince mix oil pat peel
            pepper pickle pit place plate poach pound pour preheat prepare press puree quarter
            reduce refrigerate reheat remove reserve rinse roast roll rub salt sauté scald scatter
            scoop score scrape sear season separate serve shape shell shred sieve sift simmer skewer
            skim skin slice smoke soak soften spoon spread sprinkle squeeze steam steep stew stir
            strain stuff sweeten taste thaw thicken toast top toss trim warm weigh whip whisk zest
            """,
        "noun": """almond apple apricot bean beet biscuit bowl cake carrot chestnut chop clove
            cookie cucumber dumpling egg fig fillet herb leek lemon lentil lime mushroom noodle nut
            olive orange oven pan pancake parsnip pea peach pepper plum pot potato prawn radish roll
            sausage shallot skillet slice steak tomato tray turnip vegetable walnut""",
        "mass": """bacon batter beef bread broth butter cabbage celery cheese chicken chocolate corn
            cream dough fish flour garlic ginger honey juice lamb meat milk mixture oil parsley
            pasta pork salmon salt sauce soup spinach stock sugar syrup tofu vinegar wine yeast""",
        "adjective": "fresh large small ripe hot cold whole raw soft dry thick green red medium",
    },
    "things": {
        "verb": """adjust air align anchor attach bag balance bend bind block bolt borrow box brace
            break bring bundle burn bury buy cap carry catch center chain change charge check clamp
            clean clear clip close coil collect color connect count crate cross dim disconnect drag
            drill drop dump empty examine face fasten feed fetch fill find fit fix flush force frame
            fuel get glue grab grip guard hammer hand hang haul hide hit hold hook hose inflate
            insert inspect iron jack keep kick label lay leave level lift light load lock loosen
            lower mend mop mount move mow nail open pack pad paint park pass patch pick pile pin
            plant plaster plug point polish position power prime prop prune pull pump push put rake
            raise recycle release repair replace return ring rotate sand saw screw scrub seal secure
            set shake sharpen shelve shield ship shovel shut slide slow smooth sort sow spin spray
            square stack stain stamp staple start steady stock stop store strap strip sweep swing
            switch take tape test thread throw tidy tie tighten tilt touch tow trap tune turn twist
            unlock unpack unplug use vacuum wash watch water wax weed wet wheel wind wipe wire wrap
            zip""",
        "noun": """bag basket battery bed bench bike bin blade blanket board bolt boot bottle box
            brake bucket bulb cable car carpet chair crate cup curtain door drawer engine fence
            filter floor frame gate glove handle hinge hose key ladder lamp lever mat mirror nozzle
            panel parcel pipe plant plate rope rug screw seat seed sheet shirt shoe sink switch
            table tank tent tile tire tool towel truck valve wall wheel window wire""",
        "mass": """cardboard clothing dust equipment foam fuel furniture gear glass gravel laundry
            luggage paint paper plastic power pressure sand snow soil trash water wood""",
        "adjective": "old new heavy loose wet dirty spare empty front back left top wooden blue",
    },
    "work": {
        "verb": """accept access address answer approve archive assign audit avoid bill book
            bookmark browse build cache calculate cancel chart choose circle cite click clone code
            commit compare compile complete configure confirm copy correct create crop date debug
            define delete deploy describe design disable discuss display document double download
            draft draw edit email enable enter estimate explain export fax file filter finish flag
            follow fork format forward give google graph group highlight ignore import include index
            install issue launch learn limit link list log mail make map mark match merge message
            model monitor mute name note number order outline parse paste pause pay phone picture
            plan play plot post practice present preview print process program question queue quote
            rank rate read record refresh register reject rename renew repeat report request reset
            restart restore review run sample save scale scan schedule search select send share show
            sign sketch skip solve specify split state stream study submit summarize swipe sync tag
            tap text tick time total trace track transfer translate try type update upgrade upload
            value verify view write""",
        "noun": """account address answer application appointment backup branch budget button change
            chapter chart column comment contract copy detail document draft entry error expense
            field figure file flight folder form image invoice issue item letter link list log
            meeting message name note number option order page password payment photo problem
            program question receipt record report request result room row script server setting
            song task test ticket update value video""",
        "mass": """access advice code content data feedback information mail money music paperwork
            progress research software space text time traffic work""",
        "adjective": "new old final current main next previous full short monthly blank urgent",
    },
    "people": {
        "verb": """alert ask brief call challenge coach comfort contact email escort excuse follow
            greet guide help hire host hug inform interview introduce invite join lead meet message
            notify page pay phone praise protect question remind respect reward ring seat see serve
            support teach tell text thank tip train treat trust visit wake walk warn welcome""",
        "noun": """client coach customer dentist doctor driver friend guest kid landlord manager
            member neighbor nurse owner parent passenger patient player plumber sister student
            supplier teacher user visitor volunteer waiter worker""",
        "mass": "staff security management family support personnel",
        "adjective": "new young local senior other regular old nervous",
    },
}

WORDS = {
    "name": """Ada Ahmed Alice Ben Carla Chen Dan Elena Frank Grace Hugo Ivan Jack Jane Kate Leo
        Maria Mark Mei Nina Omar Paul Priya Rosa Sam Sara Tom Victor Will Zoe""",
    "surname": """Abbott Baker Castillo Dunn Ellis Fischer Grant Hale Ibarra Jensen Kim Lowe Marsh
        Novak Okafor Price Quinn Rossi Sato Turner Vance Walsh Young Zeller""",
    "firm": """Allied Apex Atlantic Beacon Cascade Continental Crown Delta Empire First Granite
        Harbor Keystone Liberty Meridian National Northern Pacific Pioneer Summit Union United""",
    "trade": """Airlines Bank Brands Capital Chemical Electric Energy Financial Foods Gas Industries
        Insurance Media Mining Motor Paper Savings Securities Steel Systems Technology Trust""",
    "city": "Akron Austin Boston Chicago Dallas Denver Dublin London Madrid Omaha Paris Tokyo",
    "state": "Calif. Colo. Fla. Ill. Mich. N.C. N.Y. Ohio Ore. Pa. Texas Va. Wis.",
    "day": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "month": "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec.",
    "count": "two three four five six eight ten twelve 2 3 4 5 10 15 20 30 45",
    "unit": "seconds minutes minutes minutes hours days weeks",
    "measure": "cups tablespoons teaspoons grams ounces pounds drops pieces",
    "manner": """carefully gently slowly quickly well thoroughly firmly lightly evenly finely again
        now immediately first regularly daily twice here later together often completely""",
    "particle": "up up up out out off off down down in on over away back",
    "preposition": "in in on on with with into from under over at for near onto behind inside",
    "quality": """big old long far tall deep heavy hot cold safe expensive hard wide good bad busy
        late important serious reliable accurate""",
    "result": "clean dry open closed warm cool flat smooth ready safe tender soft golden empty",
    "praise": "great nice good lovely awesome terrible perfect weird funny cool beautiful bad",
    "cry": """oh wow hey hi hello yes yeah yep no nope ok okay well ouch oops ugh hmm lol haha omg
        bye sure sorry alas please huh ah yay""",
    "said": """added asked replied explained wrote whispered shouted
        warned noted argued insisted muttered recalled admitted cried answered""",
    "actor": """board city club college company council court firm government judge mayor minister
        panel police president regulator school senate state team union watchdog""",
    "deed": """back ban bar block boost cap charge clear close cut delay demand drop end eye face
        fight fund halt hit launch mull name open plan probe promise question reject review scrap
        seek slam spark target test unveil urge win""",
    "matter": """bid bill bridge budget charge claim contract cut deal fee hike inquiry law levy
        merger plan project reform report rule scheme strike tax vote""",
    "field": """airport bank border climate energy farm health housing oil pension rail road school
        security tax tourism trade transit wage water""",
    "event": "crash fire flood quake storm raid blast protest riot scandal outage collision",
    "fate": "arrested injured killed rescued charged fined jailed honored evacuated sacked held",
    "move": "rose fell climbed dropped jumped slipped increased declined grew surged eased gained",
    "figure": "revenue profit income output spending volume turnover debt production",
    "figures": "sales earnings exports orders costs shares prices assets imports losses",
    "job": "analyst economist director trader lawyer spokesman partner manager consultant",
    "office": "president chairman treasurer director publisher controller",
    "goods": "chemicals computers engines textiles toys trucks drugs appliances ships cables",
    "deal": "loan contract offer charge loss gain bid order deficit investment fund settlement",
}

_PAST = dict(
    pair.split(":")
    for pair in """began:begin bought:buy broke:break brought:bring built:build came:come
    caught:catch chose:choose did:do does:do drew:draw drove:drive fell:fall felt:feel found:find
    gave:give got:get grew:grow had:have has:have heard:hear held:hold kept:keep knew:know led:lead
    left:leave lost:lose made:make meant:mean met:meet paid:pay ran:run said:say sat:sit saw:see
    sent:send sold:sell spent:spend spoke:speak stood:stand taught:teach thought:think threw:throw
    told:tell took:take went:go won:win wore:wear wrote:write became:become""".split()  # noqa: SIM905
)


def with_s(word: str) -> str:
    """A regular plural, or a verb's third person."""
    if re.search(r"(s|x|z|ch|sh|ato)$", word):
        return word + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + "s"


def base_form(verb: str, known: set[str]) -> str | None:
    """The base of a finite verb, if it is irregular or among the ``known`` ones."""
    guesses = (
        re.sub(r"(?<=e)d$|s$", "", verb),
        re.sub(r"e[ds]$", "", verb),
        re.sub(r"ie[ds]$", "y", verb),
        re.sub(r"(.)\1ed$", r"\1", verb),
    )
    return _PAST.get(verb) or next((guess for guess in guesses if guess in known), None)
